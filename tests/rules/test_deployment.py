"""The roll-off and deployment."""

import pytest

from skirmish.catalog.loader import built_in
from skirmish.model.answers import ChooseGround, Kind, Place, Roll
from skirmish.model.grid import Area
from skirmish.model.steps import Phase
from skirmish.rules.deployment import deployment_areas
from tests.table import BLUE, EAST, RED, WEST, Table, kobold, lightning

WEST_AREA = {(x, y) for x in range(4) for y in range(4, 14)}
EAST_AREA = {(x, y) for x in range(22, 26) for y in range(4, 14)}


def before_the_roll_off(**setup):
    return Table(Phase.DEPLOYMENT, [kobold(), kobold()], lightning(), **setup)


def areas(name, width, height, units=0):
    return deployment_areas(built_in().deployments[name], width, height, units)


def places(table):
    return {place.cell for place in table.offered(Place)}


def test_the_areas_are_10_wide_and_4_deep_and_centred_on_opposite_edges():
    assert areas("distant", 32, 32) == (Area(0, 11, 4, 10), Area(28, 11, 4, 10))
    assert areas("distant", 16, 30) == (Area(3, 0, 10, 4), Area(3, 26, 10, 4))


def test_distant_takes_the_short_edges_and_head_to_head_the_long_ones():
    assert areas("distant", 26, 18) == (Area(0, 4, 4, 10), Area(22, 4, 4, 10))
    assert areas("head-to-head", 26, 18) == (Area(8, 0, 10, 4), Area(8, 14, 10, 4))
    assert areas("head-to-head", 16, 30) == (Area(0, 10, 4, 10), Area(12, 10, 4, 10))


def test_face_off_takes_opposite_corners():
    first, second = areas("face-off", 26, 18)
    assert (0, 0) in first
    assert (25, 17) in second
    assert (first.width, first.height) == (second.width, second.height)


@pytest.mark.parametrize("name", built_in().deployments)
def test_the_areas_grow_to_hold_a_large_force_and_never_meet(name):
    first, second = (set(area.cells()) for area in areas(name, 48, 48, units=40))
    assert len(first) == len(second) >= 2 * 40
    assert not first & second


@pytest.mark.parametrize(("dice", "winner"), [((4, 3), BLUE), ((3, 4), RED)])
def test_the_higher_die_picks_its_area_and_whether_to_deploy_first(dice, winner):
    table = before_the_roll_off().roll(*dice)
    assert table.asks == (winner, Kind.GROUND)
    assert set(table.pending.answers) == {ChooseGround(area, first) for area in (0, 1) for first in (False, True)}


def test_a_tied_roll_off_is_rolled_again():
    assert before_the_roll_off().roll(3, 3).asks == Roll(2)


def test_with_fixed_ends_the_winner_keeps_its_area():
    table = before_the_roll_off(fixed_ends=True).roll(1, 6)
    assert {choice.area for choice in table.offered(ChooseGround)} == {1}


@pytest.mark.parametrize(
    ("area", "first", "side", "cells"),
    [(0, True, BLUE, WEST_AREA), (1, True, BLUE, EAST_AREA), (0, False, RED, EAST_AREA), (1, False, RED, WEST_AREA)],
)
def test_the_loser_gets_the_other_area_and_the_other_place_in_the_order(area, first, side, cells):
    table = before_the_roll_off().roll(6, 1).answer(ChooseGround(area, first))
    assert table.asks == (side, Kind.DEPLOY)
    assert places(table) == cells


def test_a_unit_deploys_on_a_free_passable_cell():
    table = before_the_roll_off(terrain={(0, 4): "#", (1, 4): "&"}).roll(6, 1).answer(ChooseGround(0, True))
    table.answer(Place(1, (3, 8), EAST))
    assert places(table) == WEST_AREA - {(0, 4), (3, 8)}


def test_one_side_deploys_then_the_other_and_the_first_turn_begins():
    table = before_the_roll_off().roll(6, 1).answer(ChooseGround(0, True))
    table.answer(Place(0, (3, 8), EAST), Place(1, (3, 9), WEST), Place(2, (22, 8), WEST))
    assert [(unit.cell, unit.facing) for unit in table.units] == [((3, 8), EAST), ((3, 9), WEST), ((22, 8), WEST)]
    assert (table.state.turn, table.state.phase) == (1, Phase.INITIATIVE)


def test_a_machine_that_can_fly_deploys_on_the_ground():
    table = before_the_roll_off().roll(1, 6).answer(ChooseGround(1, True), Place(2, (22, 8), WEST))
    assert table.red.active
    assert not table.red.flying


@pytest.mark.parametrize(
    ("place", "reason"),
    [
        (Place(2, (3, 8), EAST), "still waiting"),
        (Place(0, (4, 8), EAST), "your own area"),
        (Place(0, (22, 8), EAST), "your own area"),
        (Place(0, (3, 8), 8), "0 to 7"),
    ],
)
def test_a_bad_placement_is_refused_with_its_reason(place, reason):
    assert reason in before_the_roll_off().roll(6, 1).answer(ChooseGround(0, True)).refusal(place)
