"""The damage table, going out of action, and pilots' fates."""

import pytest

from skirmish.model.answers import Advance, Attack, Charge, Kind, Retreat, Roll, TakeCover
from skirmish.model.attack import Result
from skirmish.model.events import Change, DamageRolled
from skirmish.model.steps import Phase
from skirmish.model.unit import Fate, Mark, Status, Wreck
from tests.table import EAST, GRITTY, NORTH_WEST, RED, STANDARD, WEST, Table, duel, jager, kobold, lightning

HERE = (8, 8)


def shot(roll, target=kobold, *weapons, terrain=None, rules=STANDARD, **details):
    """Red's CO takes a damage roll. It has a friend far away, so that the battle goes on."""
    red = [target(*weapons, at=HERE, **details), kobold(at=(25, 0))]
    table = Table(Phase.SHOOTING, jager("bazooka", at=(2, 8), combat=6), red, terrain, rules)
    return table.strike().damage(roll)


@pytest.mark.parametrize(
    ("rolls", "result", "counters"),
    [
        ([2], Result.NO_EFFECT, 0),
        ([3, 4], Result.STUNNED, 0),
        ([5, 6, 7], Result.DAMAGED, 1),
        ([8, 9], Result.KNOCKDOWN, 1),
        ([10, 11, 12], Result.DISABLING, 0),
    ],
)
def test_the_damage_table(rolls, result, counters):
    assert {(table.last(DamageRolled).result, table.red.counters) for table in map(shot, rolls)} == {(result, counters)}


def stunned_last_turn(**changes):
    return shot(3, kobold, "gun").on_to(Phase.MOVEMENT).change(1, **changes).no_charges().decline()


def test_a_stun_waits_for_the_next_turn():
    assert shot(3, kobold, "gun", marks=[Mark.MOVED]).why_not(by=1) is None


def test_a_stunned_unit_that_moves_has_no_free_attack():
    table = stunned_last_turn().move((9, 8), WEST, by=1).on_to(Phase.SHOOTING)
    assert table.why_not(by=1) == "Needs 1 AP; Kobold has none."


def test_a_stunned_unit_that_only_turns_has_its_free_attack():
    assert stunned_last_turn().move(HERE, NORTH_WEST, by=1).on_to(Phase.SHOOTING).why_not(by=1) is None


def test_ap_still_buys_a_stunned_unit_attacks():
    table = stunned_last_turn(ap=1).move((9, 8), WEST, by=1).on_to(Phase.SHOOTING).decline().miss(by=1)
    assert table.red.ap == 0


def test_a_stunned_unit_that_used_its_free_attack_cannot_advance_or_retreat():
    table = stunned_last_turn(ap=1).on_to(Phase.SHOOTING).decline().miss(by=1).on_to(Phase.RESOLUTION)
    assert (table.offered(Advance), table.offered(Retreat), table.offered(TakeCover)) == ([], [], [TakeCover(1)])


def test_a_stunned_unit_that_held_its_fire_may_advance():
    assert stunned_last_turn(ap=1).on_to(Phase.RESOLUTION).offered(Advance) == [Advance(1)]


def test_a_stun_lasts_one_turn():
    table = stunned_last_turn().on_to(Phase.MOVEMENT).no_charges().decline().move((9, 8), WEST, by=1)
    assert table.on_to(Phase.SHOOTING).why_not(by=1) is None


def test_a_unit_that_is_down_still_attacks_but_cannot_pivot():
    table = shot(8, kobold, "gun", ap=1)
    assert {attack.pivot for attack in table.offered(Attack)} == {None}
    assert table.why_not(by=1, pivot=NORTH_WEST) == "Kobold is down and cannot pivot."


def test_a_unit_that_is_down_still_blocks():
    assert duel(kobold("gun"), kobold(ap=1, marks=[Mark.DOWN])).strike().asks == (RED, Kind.BLOCK)


def test_a_unit_that_is_down_cannot_advance_or_retreat():
    table = shot(8, ap=1).on_to(Phase.RESOLUTION)
    assert table.offered(Advance) + table.offered(Retreat) == []


def test_a_unit_that_is_down_spends_its_next_movement_phase_rising():
    table = shot(8).on_to(Phase.MOVEMENT).decline()
    assert not table.offered(Charge)
    assert table.changes(1) == [Change.ROSE]
    assert not table.decline().destinations(by=1)
    assert table.on_to(Phase.MOVEMENT).no_charges().decline().destinations(by=1)


def test_rising_is_not_moving_and_a_unit_that_has_risen_may_pivot():
    table = duel(jager("bazooka", ap=1, facing=WEST, marks=[Mark.DOWN]), kobold(), phase=Phase.MOVEMENT)
    assert table.on_to(Phase.SHOOTING).why_not(pivot=EAST) is None


def test_a_knockdown_lands_a_flyer_but_damage_does_not():
    assert (shot(8, lightning, flying=True).red.flying, shot(7, lightning, flying=True).red.flying) == (False, True)
    assert shot(8, lightning, flying=True).red.cell == HERE


def test_a_flyer_falls_on_the_nearest_free_passable_cell():
    lake = {(x, y): "!" for x in range(6, 11) for y in range(6, 11)} | {(7, 8): ".", (10, 10): "."}
    red = [lightning(at=HERE, flying=True), kobold(at=(7, 8))]
    table = Table(Phase.SHOOTING, jager("gun", at=(2, 8)), red, lake).strike().damage(8)
    assert table.red.cell == (10, 10)


@pytest.mark.parametrize(("before", "changes"), [(1, []), (2, [Change.CRIPPLED])])
def test_a_unit_with_as_many_counters_as_structure_is_crippled(before, changes):
    table = shot(7, counters=before)
    assert (table.changes(1), table.red.active) == (changes, True)


@pytest.mark.parametrize(("roll", "counters"), [(5, 3), (8, 3), (10, 0)])
def test_one_counter_more_or_a_disabling_hit_puts_a_unit_out_of_action(roll, counters):
    assert shot(roll, counters=counters).roll(1).red.status is Status.OUT


@pytest.mark.parametrize("roll", [2, 4])
def test_a_crippled_unit_survives_a_roll_that_gives_no_counter(roll):
    table = shot(roll, counters=3)
    assert (table.asks, table.red.active) == (None, True)


def test_a_d6_says_what_is_left_of_the_machine():
    wrecks = [shot(10).roll(die).red.loss.wreck for die in range(1, 7)]
    assert wrecks == [Wreck.DISABLED] * 2 + [Wreck.WRECKED] * 2 + [Wreck.DESTROYED] * 2


@pytest.mark.parametrize(("glyph", "after"), [(".", "%"), ("=", "%"), (";", ";"), ('"', '"'), ("w", "w")])
def test_a_machine_put_out_of_action_turns_open_ground_or_road_into_rubble(glyph, after):
    assert shot(10, terrain={HERE: glyph}).roll(1).state.board.glyph(HERE) == after


def test_a_wreck_holds_no_cell_and_no_zone():
    table = shot(10).roll(1).change(0, cell=(7, 8)).on_to(Phase.MOVEMENT)
    assert table.move(HERE).blue.cell == HERE


def fate(die, *rolls, **setup):
    table = shot(10, **setup).roll(die).on_to(Phase.RECOVER)
    for roll in rolls:
        assert table.red.loss.fate is None
        table.roll(roll)
    return table.red.loss.fate


@pytest.mark.parametrize(
    ("dice", "end"),
    [
        ((1,), Fate.SAFE),
        ((2,), Fate.SAFE),
        ((3, 5), Fate.SAFE),
        ((3, 4), Fate.KILLED),
        ((4, 5), Fate.SAFE),
        ((4, 4), Fate.KILLED),
        ((5, 6, 5), Fate.SAFE),
        ((5, 6, 4), Fate.KILLED),
        ((5, 5), Fate.KILLED),
        ((6,), Fate.KILLED),
    ],
)
def test_under_gritty_rules_a_pilot_who_is_not_safe_is_killed(dice, end):
    assert fate(*dice, rules=GRITTY) is end


@pytest.mark.parametrize(
    ("dice", "end"),
    [
        ((3, 5), Fate.SAFE),
        ((3, 4, 2), Fate.WOUNDED),
        ((4, 4, 3), Fate.KILLED),
        ((5, 5, 2), Fate.WOUNDED),
        ((5, 6, 4, 1), Fate.WOUNDED),
        ((6,), Fate.KILLED),
    ],
)
def test_under_cinematic_rules_a_fortitude_test_may_leave_that_pilot_only_wounded(dice, end):
    assert fate(*dice) is end


def test_the_fortitude_test_is_the_pilots_own():
    assert fate(3, 1, 4, fortitude=5) is Fate.WOUNDED


def test_fates_wait_for_the_recover_phase_and_are_rolled_once():
    table = shot(10).roll(3).on_to(Phase.RESOLUTION)
    assert (table.asks, table.red.loss.fate) == (None, None)
    assert table.on_to(Phase.RECOVER).roll(5).on_to(Phase.RECOVER).state.turn == 3


def test_fates_are_still_rolled_when_the_battle_ends_at_once():
    fight = duel(kobold("gun"), kobold()).strike().damage(10).roll(3)
    assert fight.asks == Roll(1)
    assert fight.roll(5).red.loss.fate is Fate.SAFE
