"""Advance, Retreat and Take cover."""

import pytest

from skirmish.model.answers import Advance, Retreat, TakeCover
from skirmish.model.steps import Phase
from tests.table import EAST, NORTH, NORTH_EAST, Table, columns, kobold, lightning

HERE = (8, 8)


def resolving(*friends, machine=kobold, terrain=None, enemy=(16, 8), ap=1, **details):
    return Table(Phase.RESOLUTION, [machine(at=HERE, ap=ap, **details), *friends], kobold("gun", at=enemy), terrain)


def need_against_blue(table):
    return table.on_to(Phase.SHOOTING).terms(by=1).need


@pytest.mark.parametrize(
    ("maneuver", "facing", "cell"),
    [(Advance, EAST, (10, 8)), (Retreat, EAST, (6, 8)), (Advance, NORTH_EAST, (10, 6)), (Retreat, NORTH_EAST, (6, 10))],
)
def test_1_ap_moves_2_cells_straight_ahead_or_back_and_keeps_the_facing(maneuver, facing, cell):
    mover = resolving(facing=facing).answer(maneuver(0)).blue
    assert (mover.cell, mover.facing, mover.ap) == (cell, facing, 0)


def test_the_going_does_not_matter():
    assert resolving(terrain=columns("w", 9, 10)).answer(Advance(0)).blue.cell == (10, 8)


def test_an_advance_stops_at_impassable_ground_a_friend_or_an_enemy():
    tables = resolving(terrain={(10, 8): "!"}), resolving(kobold(at=(10, 8))), resolving(enemy=(10, 8))
    assert [table.answer(Advance(0)).blue.cell for table in tables] == [(9, 8)] * 3


def test_a_retreat_stops_at_the_edge_of_the_board():
    assert Table(Phase.RESOLUTION, kobold(at=(1, 8), ap=1), kobold(at=(16, 8))).answer(Retreat(0)).blue.cell == (0, 8)


def test_an_advance_does_not_squeeze_between_two_impassable_cells():
    assert not resolving(facing=NORTH_EAST, terrain={(9, 8): "!", (8, 7): "!"}).offered(Advance)


def test_a_flyer_advances_over_anything():
    assert resolving(machine=lightning, flying=True, terrain=columns("#", 9, 10)).answer(Advance(0)).blue.cell == (
        10,
        8,
    )


def test_there_is_no_maneuver_without_ap():
    assert resolving(ap=0).asks is None


@pytest.mark.parametrize("maneuver", [Advance, Retreat, TakeCover])
def test_each_unit_makes_one_of_the_three(maneuver):
    table = resolving(kobold(at=(2, 2), ap=1), ap=3).answer(maneuver(0))
    assert table.blue.ap == 2
    assert table.pending.answers[:-1] == (Advance(1), Retreat(1), TakeCover(1))


@pytest.mark.parametrize(("glyph", "need"), [(".", 11), ("%", 12)])
def test_taking_cover_is_one_grade_better_than_the_cell(glyph, need):
    assert need_against_blue(resolving(terrain={HERE: glyph}).answer(TakeCover(0))) == need


def test_cover_is_heavy_at_most_so_there_is_none_to_take_in_heavy_cover():
    assert not resolving(terrain={HERE: "w"}).offered(TakeCover)


def test_cover_cannot_be_taken_twice_over():
    table = resolving().answer(TakeCover(0)).on_to(Phase.MOVEMENT).change(0, ap=1).on_to(Phase.RESOLUTION)
    assert table.offered(Advance)
    assert not table.offered(TakeCover)


def test_a_flyer_cannot_take_cover():
    assert not resolving(machine=lightning, flying=True).offered(TakeCover)


@pytest.mark.parametrize(("cell", "need"), [(HERE, 11), ((9, 8), 10)], ids=["turned", "moved"])
def test_cover_that_was_taken_lasts_until_the_unit_next_moves(cell, need):
    assert need_against_blue(resolving().answer(TakeCover(0)).on_to(Phase.MOVEMENT).move(cell, NORTH)) == need


def test_a_retreat_gives_up_cover_that_was_taken():
    table = resolving(enemy=(14, 8)).answer(TakeCover(0)).on_to(Phase.MOVEMENT).change(0, ap=1)
    assert need_against_blue(table.on_to(Phase.RESOLUTION).answer(Retreat(0))) == 10
