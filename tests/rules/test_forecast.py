"""The forecast tables agree with the odds of each single attack."""

import numpy as np
import pytest

from skirmish.model.steps import Phase
from skirmish.model.unit import Mark
from skirmish.rules import forecast, stats
from skirmish.rules.forecast import Stakes
from skirmish.rules.odds import DEFENDING, attack_odds
from skirmish.rules.terms import Situation, assess
from tests.rules.printed import WEAPONS
from tests.table import NORTH, STANDARD, Table, columns, duel, kobold, lightning, stormrider

STAKES = Stakes(damage=1, disable=3, knockdown=0.5, stun=0.25)
DAMAGE = Stakes(damage=1)


def volleys(attacker, target, stakes=DAMAGE, defended=False, phase=Phase.SHOOTING):
    shooter = forecast.shooter(STANDARD, duel(attacker, target, phase=phase).state, attacker)
    return forecast.volleys(STANDARD, shooter, stats.fighter(STANDARD, target), defended, stakes)


def worth(attacker, weapon, target, distance, stakes=DAMAGE, **details):
    situation = Situation(
        stats.fighter(STANDARD, attacker), weapon, stats.fighter(STANDARD, target), distance, **details
    )
    terms = assess(STANDARD, situation)
    return 0 if terms.refusal else stakes.of(attack_odds(terms, DEFENDING))


@pytest.mark.parametrize("weapon", WEAPONS)
@pytest.mark.parametrize(
    ("flying", "target_flying", "defended"), [(False, False, True), (True, False, False), (False, True, True)]
)
def test_a_free_attack_is_worth_the_best_weapons_odds_at_each_cover_and_distance(
    weapon, flying, target_flying, defended
):
    attacker, target = stormrider(weapon, flying=flying), lightning(flying=target_flying)
    ways = [(weapon, ()), ("unarmed", ())] + [(weapon, ("airburst",))] * ("airburst" in WEAPONS[weapon].levels)

    def best(cover, distance):
        details = {"cover": 0 if target_flying else cover, "target_ap": int(defended)}
        return max(
            worth(attacker, name, target, distance, STAKES, options=options, **details) for name, options in ways
        )

    expected = [[best(cover, distance) for distance in range(1, 24)] for cover in range(3)]
    assert volleys(attacker, target, STAKES, defended)[0, :, 1:24] == pytest.approx(np.array(expected))


def test_each_ap_goes_on_whichever_of_an_option_and_another_attack_is_worth_more():
    attacker, target = lightning("rail-rifle", "machine-gun", ap=2), kobold()

    def shot(weapon, *options):
        return worth(attacker, weapon, target, 10, options=options)

    rail, gun = shot("rail-rifle"), shot("machine-gun")
    better_rail, better_gun = (
        max(shot("rail-rifle", "precise"), shot("rail-rifle", "ammo-burn")),
        shot("machine-gun", "ammo-burn"),
    )
    assert volleys(attacker, target)[:, 0, 10] == pytest.approx(
        [
            max(rail, gun),
            max(rail + gun, better_rail, better_gun),
            max(better_rail + gun, rail + better_gun, shot("rail-rifle", "ammo-burn", "precise")),
        ]
    )


def test_a_heavy_weapon_is_worth_nothing_after_a_move_without_ap():
    attacker = kobold("bazooka", marks=[Mark.MOVED], ap=1)
    assert volleys(attacker, kobold())[:, 0, 6] == pytest.approx([0, worth(attacker, "bazooka", kobold(), 6)])


@pytest.mark.parametrize(("machine", "packs"), [(lightning, 1), (stormrider, 2)])
def test_only_link_fire_counts_a_second_missile_pack(machine, packs):
    attacker = machine("missile-pack", "missile-pack")
    assert volleys(attacker, kobold())[0, 0, 6] == pytest.approx(packs * worth(attacker, "missile-pack", kobold(), 6))


@pytest.mark.parametrize(
    "attacker",
    [kobold("gun", reloads=0), *(kobold("gun", marks=[mark]) for mark in (Mark.RAN, Mark.FLEEING, Mark.ATTACKED))],
    ids=["empty", "ran", "fleeing", "has attacked"],
)
def test_a_unit_that_cannot_shoot_is_no_threat_from_afar(attacker):
    assert not volleys(attacker, kobold())[:, :, 2:].any()


def test_guns_are_no_threat_in_the_melee_round():
    assert not volleys(kobold("gun"), kobold(), phase=Phase.MELEE)[:, :, 2:].any()


def test_the_threat_to_a_cell_is_the_sum_of_every_enemys_chance_of_damage_there():
    red = [kobold("gun", at=(8, 8)), kobold("heavy-mg", at=(12, 9))]
    table = Table(Phase.SHOOTING, kobold(at=(2, 8)), red, {(2, 8): "%"})
    expected = sum(attack_odds(table.terms(by=enemy)).damage for enemy in (1, 2))
    assert forecast.threat_map(STANDARD, table.state, table.blue)[8, 2] == pytest.approx(float(expected))


@pytest.mark.parametrize(
    ("phase", "ap", "wall", "threatened"),
    [
        (Phase.SHOOTING, 0, ".", False),
        (Phase.SHOOTING, 1, ".", True),
        (Phase.MOVEMENT, 0, ".", True),
        (Phase.MOVEMENT, 1, "#", False),
    ],
    ids=["facing away", "may pivot", "may still turn", "behind a wall"],
)
def test_an_enemy_threatens_the_cells_that_it_can_see_and_still_face(phase, ap, wall, threatened):
    table = duel(kobold(), kobold("gun", facing=NORTH, ap=ap), phase=phase, terrain=columns(wall, 5))
    assert (forecast.threat_map(STANDARD, table.state, table.blue)[8, 2] > 0) == threatened
