"""Leap, Hover, Cumbersome and officers."""

import pytest

from skirmish.model.answers import Kind
from skirmish.model.events import Moved
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Status
from tests.table import BLUE, Table, columns, kobold

FAR = kobold(at=(25, 17))


def farthest_east(trait, terrain=None, red=FAR, run=False):
    """For a Kobold, of Speed 4, from column 2."""
    table = Table(Phase.MOVEMENT, kobold(at=(2, 8), traits=[trait], ap=1), red, terrain)
    return max(x for x, _ in table.destinations(run=run))


def test_a_leap_adds_3_cells_to_a_move_and_only_3_to_a_run():
    assert farthest_east("leap") == 2 + 3 + 4
    assert farthest_east("leap", run=True) == 2 + 3 + 8


def test_a_leap_clears_anything_2_cells_wide():
    assert farthest_east("leap", columns("#", 3) | columns("!", 4)) == 9
    assert farthest_east("leap", columns("#", 3, 4, 5)) == 2
    assert farthest_east("leap", red=[kobold(at=(3, y)) for y in range(18)]) == 9


def test_a_leap_comes_only_at_the_start_of_a_move():
    assert farthest_east("leap", columns("#", 5)) == 4


def test_a_move_says_how_much_of_it_was_leapt():
    table = Table(Phase.MOVEMENT, kobold(at=(2, 8), traits=["leap"]), FAR, columns("#", 3)).move((7, 8))
    journey = table.last(Moved).journey
    assert (journey.path, journey.jump, journey.cost) == (tuple((x, 8) for x in range(3, 8)), 3, 2)


def test_a_fleeing_unit_leaps_what_is_in_its_way():
    table = Table(Phase.MOVEMENT, kobold(at=(14, 8), traits=["leap"], marks=[Mark.FLEEING]), FAR, columns("#", 13))
    assert table.blue.cell[0] == 14 - 3 - 4


@pytest.mark.parametrize("glyph", ',;"%~w&^')
def test_hover_pays_1_for_any_passable_cell(glyph):
    assert farthest_east("hover", columns(glyph, *range(3, 9))) == 6


@pytest.mark.parametrize("glyph", "#!_")
def test_hover_does_not_cross_the_impassable(glyph):
    assert farthest_east("hover", columns(glyph, 4)) == 3


@pytest.mark.parametrize("glyph", "~w&^")
def test_a_cumbersome_machine_cannot_enter_difficult_terrain(glyph):
    assert farthest_east("cumbersome", columns(glyph, 4)) == 3


def test_a_cumbersome_machine_pays_3_for_rough_terrain():
    assert farthest_east("cumbersome", columns(",", 3)) == 4
    assert farthest_east("cumbersome") == 6


@pytest.mark.parametrize(
    ("officers", "points"),
    [
        ([kobold(officer=1)], 2),
        ([kobold(officer=3)], 4),
        ([kobold(officer=2), kobold(at=(0, 1), officer=2)], 4),
        ([kobold(officer=3, status=Status.OUT)], 2),
        ([kobold(officer=3, status=Status.RESERVE)], 2),
    ],
)
def test_each_officer_on_the_board_gives_its_side_its_rank_less_1_more_ap(officers, points):
    table = Table(Phase.TACTICAL, [kobold(at=(5, 5)), *officers], FAR).roll(2, 1)
    while table.asks == (BLUE, Kind.POINTS):
        table.answer(table.pending.answers[0])
    assert table.blue.ap == points
