"""Distance and range, arcs, lines of sight, zones and engagement."""

import pytest

from skirmish.model.grid import FACINGS, distance
from skirmish.model.steps import Phase
from skirmish.rules import sight
from skirmish.rules.ground import cells_of
from tests.rules.printed import TERRAIN
from tests.table import (
    EAST,
    NORTH_EAST,
    STANDARD,
    WEST,
    Table,
    board,
    columns,
    duel,
    kobold,
    lightning,
)


def test_distance_is_the_longer_of_the_two_offsets():
    assert [distance((5, 5), cell) for cell in ((8, 5), (8, 8), (4, 1), (5, 5))] == [3, 3, 4, 0]


@pytest.mark.parametrize(
    ("one", "other", "range_"), [(False, False, 3), (True, False, 5), (False, True, 5), (True, True, 3)]
)
def test_range_is_2_more_when_exactly_one_unit_flies(one, other, range_):
    assert sight.range_between(lightning(at=(2, 2), flying=one), lightning(at=(5, 3), flying=other)) == range_


@pytest.mark.parametrize(
    ("facing", "picture"),
    [(EAST, "....x ...xx ..@xx ...xx ....x"), (NORTH_EAST, "..xxx ..xxx ..@xx ..... .....")],
)
def test_an_arc_is_the_90_degrees_in_front_with_both_edges(facing, picture):
    def mark(cell):
        return "@" if cell == (2, 2) else "x" if sight.in_arc((2, 2), facing, cell) else "."

    assert " ".join("".join(mark((x, y)) for x in range(5)) for y in range(5)) == picture


@pytest.mark.parametrize("facing", FACINGS)
def test_the_arc_masks_agree_with_the_arc_of_each_cell(facing):
    land, here = board(), (7, 5)
    cells = [(x, y) for y in range(land.height) for x in range(land.width)]
    assert cells_of(sight.arcs_from(land, here)[facing]) == [c for c in cells if sight.in_arc(here, facing, c)]
    assert cells_of(sight.arcs_onto(land, here)[facing]) == [c for c in cells if sight.in_arc(c, facing, here)]


@pytest.mark.parametrize("glyph", TERRAIN)
def test_only_dense_forest_crags_and_buildings_block_sight(glyph):
    assert sight.has_line(STANDARD, board({(5, 8): glyph}), (2, 8), (8, 8)) == (glyph not in "&^#")


def test_a_blocking_cell_can_be_seen_into_and_out_of_but_not_through():
    wood = board(columns("&", 5, 6))
    assert sight.has_line(STANDARD, wood, (2, 8), (5, 8))
    assert sight.has_line(STANDARD, wood, (5, 8), (2, 8))
    assert not sight.has_line(STANDARD, wood, (2, 8), (6, 8))


def test_units_do_not_block_sight():
    table = Table(Phase.SHOOTING, [kobold("gun", at=(2, 8)), kobold(at=(3, 8))], [kobold(at=(7, 8)), kobold(at=(8, 8))])
    assert table.why_not(on=3) is None


@pytest.mark.parametrize(("attacker", "target"), [(True, False), (False, True)])
def test_a_flyer_has_a_line_to_every_cell(attacker, target):
    fight = duel(lightning("gun", flying=attacker), lightning(flying=target), terrain=columns("#", 5))
    assert fight.why_not() is None


def test_a_zone_is_the_arc_out_to_range_3():
    zone = set(cells_of(sight.zone(STANDARD, board(), kobold(at=(5, 8), facing=EAST)))) - {(5, 8)}
    assert zone == {(5 + ahead, 8 + aside) for ahead in (1, 2, 3) for aside in range(-ahead, ahead + 1)}


@pytest.mark.parametrize(
    ("cell", "flying", "inside"),
    [
        ((8, 8), False, True),
        ((9, 8), False, False),
        ((4, 8), False, False),
        ((6, 8), True, True),
        ((7, 8), True, False),
    ],
)
def test_a_unit_is_in_a_zone_by_arc_and_range(cell, flying, inside):
    holder = kobold(at=(5, 8), facing=EAST)
    assert sight.in_zone(STANDARD, board(), holder, lightning(at=cell, flying=flying)) == inside
    assert sight.zone(STANDARD, board(), holder, to_flyer=flying)[cell[1], cell[0]] == inside


def test_a_zone_does_not_reach_through_a_wall():
    holder, walled = kobold(at=(6, 8), facing=WEST), board(columns("#", 5))
    assert not sight.in_zone(STANDARD, walled, holder, kobold(at=(4, 8)))
    assert not sight.zone(STANDARD, walled, holder)[8, 4]


@pytest.mark.parametrize(
    ("enemies", "engaged"),
    [([(8, 8), (7, 8)], [2]), ([(7, 7), (7, 9)], [1, 2]), ([(4, 8), (8, 8)], [2]), ([(9, 8)], [])],
    ids=["the nearest", "either of equals", "not one behind", "none beyond 3"],
)
def test_a_unit_is_engaged_with_the_nearest_enemy_in_its_zone(enemies, engaged):
    table = Table(Phase.SHOOTING, kobold(at=(5, 8)), [kobold(at=cell) for cell in enemies])
    assert [enemy.id for enemy in sight.engaged_with(STANDARD, table.state, table.blue)] == engaged


@pytest.mark.parametrize(("flying", "to_flyer"), [(True, False), (False, True)])
def test_no_wall_cuts_short_a_field_of_fire_from_a_flyer_or_at_one(flying, to_flyer):
    holder = lightning(at=(2, 8), facing=EAST, flying=flying)
    assert sight.field_of_fire(STANDARD, board(columns("#", 5)), holder, to_flyer)[8, 9]
