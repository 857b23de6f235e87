"""Leaving an enemy's zone."""

from fractions import Fraction

import pytest

from skirmish.model.answers import Advance, Charge, Kind, Move, Retreat, Roll
from skirmish.model.events import Tested
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark
from skirmish.rules import reach, travel
from tests.table import BLUE, EAST, NORTH, RED, WEST, Table, jager, kobold, lightning

START, AWAY = (8, 8), (4, 8)


def cornered(mover=kobold, *enemies, phase=Phase.MOVEMENT, **details):
    """Two cells in front of an enemy, whose zone is columns 7-9."""
    return Table(phase, mover(at=START, **details), enemies or kobold(at=(10, 8)))


@pytest.mark.parametrize(("dice", "cell"), [((3, 3), AWAY), ((3, 4), START)])
def test_leaving_a_zone_takes_a_roll_below_man(dice, cell):
    assert cornered().move(AWAY).roll(*dice).blue.cell == cell


def test_a_crippled_unit_adds_1_to_the_dice():
    assert cornered(counters=3).move(AWAY).roll(3, 3).blue.cell == START
    assert cornered(counters=3).move(AWAY).roll(2, 3).blue.cell == AWAY


def test_on_a_failure_the_unit_may_only_turn_and_that_is_its_move():
    table = cornered(lightning).move(AWAY).roll(6, 6)
    assert set(table.offered(Move)) == {Move(0, START, facing) for facing in range(8)}
    assert table.move(START, NORTH).blue.facing == NORTH
    assert Mark.MOVED not in table.blue.marks
    assert table.decline().asks is None


@pytest.mark.parametrize("cell", [START, (7, 8), (9, 7)])
def test_ending_in_the_same_zone_takes_no_test(cell):
    assert cornered().move(cell, NORTH).asks == (RED, Kind.MOVE)


def test_the_cells_between_do_not_matter():
    table = Table(Phase.MOVEMENT, kobold(at=(9, 6)), kobold(at=(10, 8))).move((9, 10))
    assert table.blue.cell == (9, 10)


def test_standing_behind_an_enemy_takes_no_test():
    assert cornered(kobold, kobold(at=(10, 8), facing=EAST)).move(AWAY).blue.cell == AWAY


def test_leaving_two_zones_takes_one_test():
    assert cornered(kobold, kobold(at=(10, 8)), kobold(at=(10, 9))).move(AWAY).roll(1, 1).blue.cell == AWAY


def test_leaving_one_zone_for_another_still_takes_the_test():
    assert cornered(kobold, kobold(at=(10, 8)), kobold(at=(2, 8), facing=EAST)).move(AWAY).asks == Roll(2)


def test_1_ap_rerolls_a_failed_test():
    table = cornered(ap=1).move(AWAY).roll(6, 6).reroll(1, 2)
    assert (table.blue.cell, table.blue.ap) == (AWAY, 0)


def test_no_test_is_rerolled_twice():
    table = cornered(ap=3).move(AWAY).roll(6, 6).reroll(6, 5)
    assert (table.asks, table.destinations(), table.blue.ap) == ((BLUE, Kind.MOVE), {START}, 2)


def test_a_declined_reroll_costs_nothing():
    table = cornered(ap=1).move(AWAY).roll(6, 6).decline()
    assert (table.destinations(), table.blue.ap) == ({START}, 1)


def test_a_run_is_paid_for_even_if_the_unit_does_not_get_away():
    table = cornered(ap=1).move((1, 8), run=True).roll(6, 6)
    assert (table.blue.cell, table.blue.ap) == (START, 0)


def test_a_unit_changes_mode_before_the_zone_is_checked():
    assert cornered(lightning).move(AWAY, flying=True).blue.cell == AWAY


def test_a_flyer_next_to_an_enemy_tests_with_its_flight_mobility():
    table = cornered(lightning, kobold(at=(9, 8))).move(AWAY, flying=True).roll(4, 4)
    assert (table.last(Tested).against, table.blue.cell) == (9, AWAY)


def test_a_charge_out_of_a_zone_takes_the_test_and_a_failed_one_pins_nobody():
    table = cornered(kobold, kobold(at=(10, 8)), kobold(at=(3, 8)), facing=WEST)
    table.answer(Charge(0, 2, AWAY)).roll(6, 6).decline()
    assert table.blue.cell == START
    assert len(table.destinations(by=2)) > 1


@pytest.mark.parametrize(("dice", "cell"), [((3, 3), (6, 8)), ((3, 4), START)])
def test_an_advance_out_of_a_zone_takes_the_test(dice, cell):
    assert cornered(phase=Phase.RESOLUTION, facing=WEST, ap=1).answer(Advance(0)).roll(*dice).blue.cell == cell


def test_retreating_takes_no_test():
    assert cornered(phase=Phase.RESOLUTION, ap=1).answer(Retreat(0)).blue.cell == (6, 8)


def test_fleeing_takes_no_test():
    assert cornered(marks=[Mark.FLEEING]).no_charges().blue.cell[0] == AWAY[0]


def test_against_grapple_a_unit_first_rolls_4_or_more_and_then_tests():
    table = cornered(kobold, jager("claw", at=(10, 8))).move(AWAY).roll(4)
    assert table.blue.cell == START
    assert table.roll(3, 3).blue.cell == AWAY


def test_a_unit_held_by_grapple_may_only_turn_and_has_no_reroll():
    table = cornered(kobold, jager("claw", at=(10, 8)), ap=1).move(AWAY).roll(3)
    assert (table.asks, table.destinations()) == ((BLUE, Kind.MOVE), {START})


@pytest.mark.parametrize(
    ("weapons", "cell", "chance"),
    [((), AWAY, Fraction(15, 36)), (("claw",), AWAY, Fraction(15, 72)), (("claw",), (7, 8), None)],
)
def test_the_previewed_chance_of_getting_away(weapons, cell, chance):
    table = cornered(kobold, jager(*weapons, at=(10, 8))).no_charges()
    journey = reach.plan_move(table.rules, table.state, Move(0, cell, EAST))
    assert travel.journey_chance(table.rules, table.state, table.blue, journey) == chance
