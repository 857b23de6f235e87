"""Dice, tests, and the figures that they are rolled against."""

from fractions import Fraction

import pytest

from skirmish.rules import stats
from skirmish.rules.dice import chance, d3, passes_below, passes_morale
from tests.table import STANDARD, duel, kobold, lightning


def test_a_d3_is_a_d6_halved_and_rounded_up():
    assert [d3(die) for die in range(1, 7)] == [1, 1, 2, 2, 3, 3]


def test_a_characteristic_test_passes_below_the_characteristic():
    assert [die for die in range(1, 7) if passes_below((die,), 0, 3)] == [1, 2]


def test_a_6_fails_any_characteristic_test():
    assert [die for die in range(1, 7) if not passes_below((die,), 0, 9)] == [6]


def test_a_maneuver_test_passes_below_the_score_and_not_at_it():
    assert passes_below((3, 3), 0, 7)
    assert not passes_below((3, 4), 0, 7)


def test_a_12_fails_any_maneuver_test_but_one_6_does_not():
    assert not passes_below((6, 6), 0, 14)
    assert passes_below((6, 5), 0, 14)


def test_a_morale_test_passes_at_the_score_too():
    assert passes_morale((3, 3), 0, 6)
    assert not passes_morale((3, 4), 0, 6)


def test_a_chance_counts_every_way_to_make_a_throw():
    assert chance(2, lambda dice: sum(dice) == 7) == Fraction(1, 6)
    assert chance(3, lambda dice: sum(dice) >= 9) == Fraction(20, 27)


def test_man_is_piloting_plus_mobility_and_def_is_10_more():
    ace = kobold(piloting=5)
    assert (stats.maneuver(STANDARD, ace), stats.defence(STANDARD, ace)) == (9, 19)


@pytest.mark.parametrize(("flying", "defence", "speed"), [(False, 18, 5), (True, 19, 8)])
def test_the_mode_sets_mobility_and_speed(flying, defence, speed):
    machine = lightning(flying=flying)
    assert (stats.defence(STANDARD, machine), stats.speed(STANDARD, machine)) == (defence, speed)


@pytest.mark.parametrize(("persona", "leadership", "morale"), [(3, 0, 6), (4, 1, 6), (5, 2, 7), (6, 3, 9)])
def test_morale_is_persona_plus_leadership_or_6_if_that_is_higher(persona, leadership, morale):
    assert stats.morale(STANDARD, kobold(persona=persona, leadership=leadership)) == morale


@pytest.mark.parametrize("dice", [(), (3,), (3, 3, 3), (0, 3), (3, 7)])
def test_a_roll_takes_the_right_number_of_real_dice(dice):
    assert duel(kobold("gun"), kobold()).attack().refusal(dice) == "This takes 2 dice, each from 1 to 6."
