from itertools import product

import pytest
from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.errors import SkirmishError
from skirmish.rules import length
from tests.battles import record
from tests.table import board, columns


def squad(battle, side):
    return [unit for unit in battle.state.units if unit.side == side]


@pytest.mark.parametrize(("size", "classic"), list(product(("lunch", "standard"), (False, True))))
def test_a_rolled_force_is_legal_mixed_and_near_its_budget(size, classic):
    catalog, limits, loadouts = built_in(), built_in().sizes[size], set()
    for seed, side in product(range(8), (0, 1)):
        battle = record(seed, size=size, classic=classic)
        units = squad(battle, side)
        assert (battle.state.board.width, battle.state.board.height) == (limits.width, limits.height)
        assert limits.fewest_units <= len(units) <= limits.most_units
        assert 0.85 * limits.budget <= sum(unit.cost for unit in units) <= limits.budget
        assert classic or len({unit.machine for unit in units}) > 1
        assert [unit.commander for unit in units].count(True) == 1
        assert len({unit.name for unit in battle.state.units}) == len(battle.state.units)
        for unit in units:
            machine = catalog.machines[unit.machine]
            carried = [weapon for mount in unit.mounts if not (weapon := catalog.weapons[mount.weapon]).built_in]
            assert {weapon.id for weapon in carried} <= set(machine.mounts)
            assert sum(weapon.size for weapon in carried) <= machine.slots
            parts = machine.price + unit.pilot.price + sum(weapon.price for weapon in carried)
            assert unit.cost == (machine.rp if classic else parts)
            loadouts.add((unit.machine, unit.mounts))
    assert len(loadouts) > 12


def test_a_seed_always_gives_the_same_battle():
    assert record(5).state == record(5).state != record(6).state


def test_a_mirror_gives_both_sides_one_force():
    own, theirs = ([(u.machine, u.mounts, u.pilot) for u in squad(record(3, mirror=True), side)] for side in (0, 1))
    assert own == theirs


def test_the_other_faction_is_the_enemy_unless_told_otherwise():
    assert [side.name for side in record(faction="Astraea").state.sides] == ["Astraea", "Grunwald"]
    assert [side.name for side in record(enemy="astraea").state.sides] == ["Grunwald", "Astraea"]
    assert [side.name for side in record(faction="astraea", enemy="astraea").state.sides] == ["Astraea"] * 2


def test_a_map_with_no_room_to_deploy_is_refused():
    with pytest.raises(SkirmishError, match=r"room for 0 units.*columns 1-4, rows 5-14"):
        record(board=board(columns("#", 0, 1, 2, 3)))


def test_on_a_large_map_the_turns_of_closing_do_not_count_as_quiet():
    def goes_on_after(turn, **request):
        battle = record(scenario="attrition", **request)
        return length.roll_to_go_on(battle.rules, evolve(battle.state, turn=turn)) == length.SURELY

    assert not goes_on_after(3)
    assert goes_on_after(4, size="grand")
    assert not goes_on_after(5, size="grand")


def test_a_rolled_unit_has_a_gun_for_any_range_and_no_pack_that_it_could_not_fire():
    units = [unit for seed in range(30) for unit in record(seed).state.units]
    carried = [(unit.machine, [mount.weapon for mount in unit.mounts]) for unit in units]
    assert all(len(weapons) > 2 or "bomb-dispenser" not in weapons for _, weapons in carried)
    assert all(weapons.count("missile-pack") < 2 or machine == "stormrider" for machine, weapons in carried)


def test_under_heavy_gravity_there_is_still_time_to_cross_the_map():
    def turns(scenario, *conditions):
        return record(scenario=scenario, conditions=conditions).rules.scenario.turns

    assert all(turns(name, "heavy-gravity") == 2 * turns(name) for name in ("convoy", "breakthrough"))
    assert turns("pitched-battle", "heavy-gravity") == turns("pitched-battle")
