"""Points and winning."""

import pytest

from skirmish.model.answers import Finished, Pass
from skirmish.model.events import BattleEnded
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Status
from skirmish.rules import scoring
from tests.table import BLUE, RED, Table, duel, jager, kobold, lightning


def after_the_last_turn(blue=(), red=()):
    """Each side also has an unhurt unit in a corner."""
    return Table(Phase.RECOVER, [kobold(at=(0, 0)), *blue], [kobold(at=(25, 17)), *red], turn=6)


def ground_scored(blue, red, turn=2):
    table = Table(Phase.RECOVER, blue, red, turn=turn)
    return scoring.points(table.rules, table.state)


@pytest.mark.parametrize(("cost", "points"), [(350, 35), (351, 36)])
def test_an_enemy_out_of_action_scores_a_tenth_of_its_cost_rounded_up(cost, points):
    assert after_the_last_turn(red=[kobold(cost=cost, status=Status.OUT)]).pending == Finished(BLUE, (points, 0))


@pytest.mark.parametrize("counters", [0, 3])
def test_an_enemy_that_has_withdrawn_scores_half_of_that_rounded_up(counters):
    assert after_the_last_turn(blue=[kobold(status=Status.WITHDRAWN, counters=counters)]).pending == Finished(
        RED, (0, 18)
    )


@pytest.mark.parametrize(
    ("machine", "counters", "points"),
    [(kobold, 1, 0), (kobold, 2, 18), (lightning, 1, 23), (jager, 2, 0), (jager, 3, 60)],
)
def test_an_enemy_with_counters_of_half_its_structure_scores_half(machine, counters, points):
    assert after_the_last_turn(red=[machine(at=(20, 0), counters=counters)]).pending.points == (points, 0)


def test_the_higher_sum_wins():
    table = after_the_last_turn([kobold(status=Status.OUT)] * 2, [lightning(status=Status.OUT, counters=2)])
    assert table.pending == Finished(RED, (45, 70))
    assert table.last(BattleEnded) == BattleEnded(RED, (45, 70))


def test_equal_scores_draw():
    assert after_the_last_turn([kobold(status=Status.OUT)], [kobold(status=Status.OUT)]).pending == Finished(
        None, (35, 35)
    )


def test_a_side_with_no_active_unit_loses_at_once_whatever_the_score():
    table = Table(Phase.SHOOTING, [kobold("gun", at=(2, 8)), jager(status=Status.OUT)], kobold(at=(8, 8)))
    table.strike().damage(10).roll(1)
    assert (table.state.phase, table.pending) == (Phase.OVER, Finished(BLUE, (35, 120)))


def test_a_side_whose_last_unit_withdraws_loses_at_once():
    table = duel(kobold(marks=[Mark.FLEEING]), kobold(), distance=20, phase=Phase.MOVEMENT)
    assert table.pending == Finished(RED, (0, 18))
    assert table.refusal(Pass()) == "The battle is over."


@pytest.mark.parametrize(("turn", "points"), [(1, 0), (2, 15), (6, 15)])
def test_from_turn_2_the_centre_scores_15(turn, points):
    assert ground_scored(kobold(at=(12, 8)), kobold(at=(25, 8)), turn) == (points, 0)


@pytest.mark.parametrize(
    ("cell", "points"), [((10, 6), 15), ((15, 11), 15), ((9, 8), 0), ((16, 8), 0), ((12, 5), 0), ((12, 12), 0)]
)
def test_the_centre_is_6_by_6(cell, points):
    assert ground_scored(kobold(at=(0, 0)), kobold(at=cell)) == (0, points)


def test_only_the_side_with_more_units_in_the_centre_scores():
    assert ground_scored(kobold(at=(10, 8)), kobold(at=(15, 8))) == (0, 0)
    assert ground_scored(kobold(at=(10, 8)), [kobold(at=(15, 8)), kobold(at=(15, 9))]) == (0, 15)


def test_neither_a_flyer_nor_a_wreck_holds_the_centre():
    red = [lightning(at=(15, 8), flying=True), kobold(at=(15, 9), status=Status.OUT, cost=0)]
    assert ground_scored(kobold(at=(10, 8)), red) == (15, 0)


def test_the_centre_scores_every_turn_and_adds_to_the_kills():
    table = Table(Phase.RECOVER, kobold(at=(12, 8)), [kobold(at=(25, 8)), kobold(status=Status.OUT)], turn=5)
    assert table.on_to(Phase.RECOVER).pending == Finished(BLUE, (15 + 15 + 35, 0))
