"""Who attacks when, with what, and for how much AP."""

import pytest

from skirmish.model.answers import Attack, Kind
from skirmish.model.steps import Phase
from tests.table import BLUE, EAST, NORTH, NORTH_EAST, RED, SOUTH, Table, columns, duel, kobold, lightning, stormrider


def firing_lines():
    blue, red = ([kobold("gun", at=(x, y)) for y in (7, 8, 9)] for x in (2, 8))
    return Table(Phase.SHOOTING, blue, red)


def test_the_sides_alternate_single_attacks():
    table = firing_lines()
    assert [table.miss(by=attacker).asks[0] for attacker in (1, 5, 0, 3)] == [RED, BLUE, RED, BLUE]


def test_a_side_that_passes_is_done_for_the_round_and_the_other_goes_on():
    table = firing_lines().decline()
    assert [table.miss(by=attacker).asks for attacker in (3, 4, 5)] == [(RED, Kind.SHOOT), (RED, Kind.SHOOT), None]


def test_a_side_that_passed_the_shooting_still_fights_in_melee():
    assert duel(kobold("gun"), kobold(), distance=1).decline().on_to(Phase.MELEE).asks == (BLUE, Kind.MELEE)


def test_guns_fire_only_in_the_shooting_round_and_melee_comes_only_after_it():
    fight = duel(kobold("gun", "baton"), kobold(), distance=1)
    assert {attack.weapon for attack in fight.offered(Attack)} == {0}
    assert {attack.weapon for attack in fight.on_to(Phase.MELEE).offered(Attack)} == {1, 2}


def test_results_apply_at_once_so_a_unit_put_out_never_fires_back():
    table = firing_lines().strike(on=3).damage(10).roll(1)
    assert {attack.unit for attack in table.offered(Attack)} == {4, 5}


def test_the_first_attack_is_free_and_another_costs_1_ap():
    fight = duel(kobold("gun", "smg", ap=2), kobold())
    assert fight.miss("gun").blue.ap == 2
    assert fight.miss("smg").blue.ap == 1


def test_without_ap_there_is_no_second_attack_even_in_the_other_round():
    fight = duel(kobold("gun", "baton"), kobold(), distance=1).miss().on_to(Phase.MELEE)
    assert fight.why_not("baton") == "Needs 1 AP; Kobold has none."


def test_a_weapon_attacks_once_a_turn_but_two_of_a_kind_are_two_weapons():
    fight = duel(kobold("gun", "gun", ap=3), kobold()).miss(0)
    assert fight.why_not(0) == "Gun: already used this turn."
    assert fight.why_not(1) is None


def test_every_machine_fights_unarmed_with_its_strength_and_accuracy_2():
    terms = duel(kobold(), kobold(), distance=1).terms("unarmed")
    assert (terms.need, terms.power) == (17 - 3 - 2, 3)


def test_a_machine_fights_unarmed_twice_a_turn_the_second_as_another_attack():
    fight = duel(kobold(ap=3), kobold(facing=EAST), distance=1).miss().miss()
    assert fight.blue.ap == 2
    assert fight.asks is None


def test_the_target_must_be_in_arc():
    assert duel(kobold("gun", facing=NORTH), kobold()).why_not() == "Outside Kobold's arc."
    assert duel(kobold("gun", facing=NORTH_EAST), kobold()).why_not() is None


def test_the_target_must_be_in_sight():
    assert duel(kobold("gun"), kobold(), terrain=columns("#", 5)).why_not() == "No line of sight."


def test_melee_needs_an_adjacent_target_in_arc():
    assert duel(kobold("baton"), kobold(), distance=2).why_not() == "Melee reaches only an adjacent enemy."
    assert duel(kobold("baton", facing=SOUTH), kobold(), distance=1).why_not() == "Outside Kobold's arc."
    assert Table(Phase.MELEE, kobold("baton", at=(2, 8)), kobold(at=(3, 9))).why_not() is None


def test_1_ap_pivots_as_part_of_an_attack_and_the_unit_stays_so():
    fight = duel(kobold("gun", facing=SOUTH, ap=1), kobold()).miss(pivot=NORTH_EAST)
    assert (fight.blue.facing, fight.blue.ap) == (NORTH_EAST, 0)


def test_a_pivot_must_bring_the_target_into_arc():
    fight = duel(kobold("gun", facing=SOUTH, ap=1), kobold())
    assert {attack.pivot for attack in fight.offered(Attack)} == {1, 2, 3}


def test_there_is_no_pivot_without_ap():
    assert duel(kobold("gun", facing=SOUTH), kobold()).why_not(pivot=EAST) == "Needs 1 AP; Kobold has none."


def test_ap_spends_add_up():
    fight = duel(kobold("gun", "rail-rifle", ap=5), kobold()).miss("gun")
    assert fight.attack("rail-rifle", "ammo-burn", "precise", pivot=NORTH_EAST).blue.ap == 1


def test_a_unit_fires_one_missile_pack_a_turn():
    fight = duel(lightning("missile-pack", "missile-pack", ap=3), kobold()).attack(0, bullet=1)
    assert fight.why_not(1) == "Only 1 Missile Pack a turn."


def test_link_fire_gives_a_stormrider_a_second_missile_pack_for_no_ap_but_no_third():
    fight = duel(stormrider(*["missile-pack"] * 3, ap=1), kobold()).attack(0, bullet=1).attack(1, bullet=1)
    assert fight.blue.ap == 1
    assert fight.why_not(2) == "Only 2 Missile Pack a turn."


def test_link_fire_needs_a_second_missile_pack():
    assert duel(stormrider("missile-pack", ap=1), kobold()).attack(bullet=1).asks is None


@pytest.mark.parametrize(("first", "second"), [("gun", "missile-pack"), ("gun", "gun")])
def test_link_fire_makes_no_other_attack_free(first, second):
    assert duel(stormrider(first, second, ap=1), kobold()).miss(0).attack(1).blue.ap == 0


def test_a_flyers_melee_reaches_only_other_flyers():
    blade = lightning("plasma-blade", flying=True)
    assert duel(blade, kobold(), distance=1).why_not() == "A flyer's melee reaches only other flyers."
    assert duel(blade, lightning(flying=True), distance=1).attack(white=(4, 4), bullet=4).hit


def test_a_ground_unit_strikes_an_adjacent_flyer_at_minus_2():
    fight = duel(kobold("baton"), lightning(flying=True), distance=1)
    assert fight.why_not() is None
    assert fight.terms().need == 19 - 6 + 2


def test_a_ground_unit_that_has_moved_cannot_strike_a_flyer():
    fight = duel(kobold("baton"), lightning(flying=True), distance=2, phase=Phase.MOVEMENT).move((3, 8))
    assert fight.on_to(Phase.MELEE).why_not() == "A unit that has moved cannot strike a flyer."
