"""The outlook that is shown with a parry, a block or a reroll."""

from fractions import Fraction

from skirmish.model.events import Trial
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark
from skirmish.rules.reactions import reaction_outlook
from tests.table import duel, kobold, lightning

FIVE_OR_MORE, TEN_OR_MORE = Fraction(30, 36), Fraction(6, 36)


def outlook(table):
    return reaction_outlook(table.rules, table.state)


def test_a_block_shows_the_pow_its_chance_and_the_odds_either_way():
    seen = outlook(duel(kobold("gun"), kobold(ap=1)).strike())
    assert (seen.unit, seen.attacker, seen.trial, seen.power, seen.chance) == (1, 0, Trial.BLOCK, 10, Fraction(2, 3))
    assert (seen.if_taken.damage, seen.if_taken.disable) == (FIVE_OR_MORE / 3, TEN_OR_MORE / 3)
    assert (seen.if_declined.damage, seen.if_declined.disable) == (FIVE_OR_MORE, TEN_OR_MORE)


def test_a_parry_with_the_last_ap_is_weighed_against_the_block_that_it_gives_up():
    seen = outlook(duel(kobold("heavy-mg"), kobold("assault-shield", ap=1)).strike())
    assert (seen.trial, seen.chance) == (Trial.PARRY, Fraction(3, 36))
    assert (seen.if_taken.damage, seen.if_declined.damage) == (FIVE_OR_MORE * Fraction(33, 36), FIVE_OR_MORE / 3)


def test_a_parry_with_ap_to_spare_counts_the_block_after_it():
    seen = outlook(duel(kobold("heavy-mg"), kobold("assault-shield", ap=2)).strike())
    assert seen.if_taken.damage == FIVE_OR_MORE * Fraction(33, 36) / 3


def test_any_counter_would_put_a_crippled_unit_out():
    seen = outlook(duel(kobold("gun"), kobold(ap=1, counters=3)).strike())
    assert (seen.chance, seen.if_declined.disable) == (Fraction(1, 3), FIVE_OR_MORE)


def test_a_second_dodge_has_the_chance_of_a_maneuver_test():
    seen = outlook(duel(lightning("missile-pack"), kobold(ap=1)).attack(bullet=6).roll(6, 5))
    assert (seen.trial, seen.chance) == (Trial.DODGE, Fraction(15, 36))
    assert (seen.if_taken.damage, seen.if_declined.damage) == (FIVE_OR_MORE * Fraction(21, 36), FIVE_OR_MORE / 3)


def test_a_second_try_at_breaking_away_has_the_chance_of_a_maneuver_test():
    seen = outlook(duel(lightning(ap=1), kobold(), distance=3, phase=Phase.MOVEMENT).move((0, 8)).roll(6, 6))
    assert (seen.unit, seen.trial, seen.chance, seen.if_taken) == (0, Trial.BREAK_AWAY, Fraction(21, 36), None)


def test_a_second_morale_test_counts_the_penalty_for_being_crippled():
    crippled = kobold(ap=1, counters=3, marks=[Mark.NEWLY_CRIPPLED])
    seen = outlook(duel(crippled, kobold(), phase=Phase.RESOLUTION).roll(6, 6))
    assert (seen.unit, seen.trial, seen.chance) == (0, Trial.MORALE, Fraction(10, 36))
