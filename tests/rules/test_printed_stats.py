"""The content against the rulebook's tables. Prices under the standard rules are tuned, and so are not here."""

import pytest

from skirmish.catalog.loader import built_in
from skirmish.model.content import Use
from tests.rules.printed import MACHINES, MAY_MOUNT, STOCK, TERRAIN, UNARMED, WEAPONS


@pytest.mark.parametrize("name", MACHINES)
def test_a_machine_has_its_printed_stats(name):
    machine = built_in().machines[name]
    modes = [mode for mode in (machine.ground, machine.flight) if mode]
    mobility, speed = tuple(mode.mobility for mode in modes), tuple(mode.speed for mode in modes)
    body = machine.faction, machine.rp, machine.structure, machine.strength, machine.armor
    assert (*body, mobility, speed, machine.slots) == MACHINES[name]


@pytest.mark.parametrize("name", MACHINES)
def test_a_machine_mounts_and_stocks_its_printed_weapons(name):
    machine = built_in().machines[name]
    assert sorted(machine.mounts) == sorted(MAY_MOUNT[name].split())
    assert sorted(machine.stock) == sorted(STOCK[name].split())


@pytest.mark.parametrize(("name", "printed"), [*WEAPONS.items(), ("unarmed", UNARMED)], ids=[*WEAPONS, "unarmed"])
def test_a_weapon_has_its_printed_stats(name, printed):
    weapon = built_in().weapons[name]
    power = f"{'+' * weapon.adds_strength}{weapon.power}"
    assert (" ".join(weapon.classes), weapon.size, power, weapon.accuracy, weapon.reloads) == printed[:5]
    shield = {"shield": 0} if "shield" in printed.classes else {}
    assert {ref.id: ref.level for ref in weapon.traits} == printed.levels | shield
    assert weapon.use is (Use.MELEE if "melee" in printed.classes else Use.PASSIVE if shield else Use.SHOOTING)


@pytest.mark.parametrize("glyph", TERRAIN)
def test_terrain_has_its_printed_going_cover_and_sight(glyph):
    terrain = built_in().rules().terrain[glyph]
    assert (terrain.going, terrain.cover, terrain.blocks_sight) == TERRAIN[glyph]


def test_a_rookie_has_3_in_everything():
    rookie = built_in().pilots["rookie"]
    assert {rookie.piloting, rookie.combat, rookie.intelligence, rookie.persona, rookie.fortitude} == {3}
    assert rookie.skills == ()


def test_a_standard_board_is_32_by_32():
    size = built_in().sizes["standard"]
    assert (size.width, size.height) == (32, 32)
