"""Reserves, waves and airborne drops."""

import pytest
from attrs import evolve

from skirmish.model.answers import ChooseGround, Kind, Pass, Place, Roll
from skirmish.model.events import Change
from skirmish.model.grid import distance
from skirmish.model.steps import Phase
from skirmish.model.unit import Status
from tests.table import BLUE, EAST, RED, WEST, Table, courier, kobold, lightning, mission, under

WAITING = kobold(status=Status.RESERVE)
HOME = {(x, y) for x in range(4) for y in range(4, 14)}


def tactical(turn, *reserves, ap=6, rules=None, **setup):
    """Blue has its CO on the board, and has just rolled `ap`."""
    blue, red = [kobold(at=(0, 0)), *reserves], kobold(at=(25, 17))
    return Table(Phase.TACTICAL, blue, red, rules=rules or under("reserves"), turn=turn, **setup).roll(ap, 1)


def bring_on(table):
    """As many as may come."""
    count = 0
    while table.asks == (BLUE, Kind.ARRIVE):
        table.answer(table.offered(Place)[0])
        count += 1
    return count


def points_left(table):
    count = 0
    while table.asks == (BLUE, Kind.POINTS):
        table.answer(table.pending.answers[0])
        count += 1
    return count


def places(table):
    return {place.cell for place in table.offered(Place)}


def test_a_side_picks_who_waits_by_deploying_the_others():
    table = Table(Phase.DEPLOYMENT, [kobold(), kobold()], kobold())
    table.state = evolve(table.state, sides=(evolve(table.state.sides[BLUE], held_back=1), table.state.sides[RED]))
    table.roll(6, 1).answer(ChooseGround(0, True), Place(1, (3, 8), EAST))
    assert (table.blue.status, table.changes(0), table.asks) == (Status.RESERVE, [Change.HELD_BACK], (RED, Kind.DEPLOY))


@pytest.mark.parametrize(("turn", "enter", "ap"), [(1, 0, 6), (2, 2, 4), (3, 3, 6), (4, 5, 6), (5, 5, 6)])
def test_of_5_reserves_2_enter_on_turn_2_for_1_ap_each_3_on_turn_3_and_all_from_turn_4(turn, enter, ap):
    table = tactical(turn, *[WAITING] * 5)
    assert (bring_on(table), points_left(table)) == (enter, ap)


def test_no_more_enter_on_turn_2_than_there_is_ap_for():
    table = tactical(2, *[WAITING] * 4, ap=1)
    assert (bring_on(table), points_left(table)) == (1, 0)


def test_reserves_may_stay_out_on_turn_2_but_not_on_turn_3():
    assert points_left(tactical(2, WAITING, WAITING).decline()) == 6
    assert "must enter" in tactical(3, WAITING).refusal(Pass())


def test_a_reserve_enters_in_its_deployment_area_and_can_be_given_ap():
    table = tactical(4, lightning(status=Status.RESERVE), terrain={(0, 4): "#"})
    assert places(table) == HOME - {(0, 4)}
    assert "cannot enter there" in table.refusal(Place(1, (4, 8), EAST))
    assert "in reserve" in table.refusal(Place(0, (3, 8), EAST))
    table.answer(Place(1, (3, 8), WEST))
    assert (table.units[1].active, table.units[1].cell, table.units[1].facing) == (True, (3, 8), WEST)
    assert {answer.unit for answer in table.pending.answers} == {0, 1}


def test_a_reserve_with_no_room_to_enter_waits():
    table = tactical(4, WAITING, terrain=dict.fromkeys(HOME, "#"))
    assert (table.asks, table.units[1].status) == ((BLUE, Kind.POINTS), Status.RESERVE)


def test_a_side_with_units_in_reserve_is_not_wiped_out():
    table = Table(Phase.SHOOTING, kobold("gun", at=(2, 8)), [kobold(at=(8, 8)), WAITING], rules=under("reserves"))
    table.strike().damage(12).roll(1)
    assert (table.red.status, table.state.phase) == (Status.OUT, Phase.SHOOTING)


def test_help_comes_to_a_rescue_in_waves_of_its_own_and_for_no_ap():
    rules, waiting, came = mission("rescue"), 8, []
    for turn in range(1, rules.scenario.turns + 1):
        table = tactical(turn, *[WAITING] * waiting, courier(at=(12, 8)), rules=rules, attacker=RED)
        came.append(bring_on(table))
        waiting -= came[-1]
        assert points_left(table) == 6
    assert waiting == 0
    assert sum(map(bool, came)) > 1


def dropping(unit, *friends, conditions=(), **setup):
    return tactical(4, evolve(unit, status=Status.RESERVE), *friends, rules=under("airborne", *conditions), **setup)


@pytest.mark.parametrize("unit", [lightning(), kobold(traits=["hover"]), kobold(traits=["leap"])])
def test_a_reserve_that_flies_hovers_or_leaps_may_drop_on_any_open_ground(unit):
    cells = places(dropping(unit, terrain={(20, 2): '"', (20, 3): "="}))
    assert {(20, 1), (20, 3)} <= cells
    assert not {(20, 2), (25, 17)} & cells


def test_a_reserve_that_only_walks_cannot_drop():
    assert places(dropping(kobold())) == HOME


def test_in_space_any_reserve_may_drop_since_all_move_as_in_flight():
    assert (20, 1) in places(dropping(lightning(), conditions=["space"]))


def test_a_drop_lands_true_on_d6_and_the_sides_best_piloting_of_7():
    aim = Place(1, (15, 8), EAST)
    assert dropping(lightning()).answer(aim).roll(4).units[1].cell == (15, 8)
    assert dropping(lightning()).answer(aim).roll(3).asks == Roll(3)
    assert dropping(lightning(), kobold(at=(0, 1), piloting=4)).answer(aim).roll(3).units[1].cell == (15, 8)


@pytest.mark.parametrize(("dice", "cell"), [((1, 6, 6), (12, 11)), ((6, 3, 1), (16, 8)), ((3, 4, 6), (15, 8))])
def test_a_failed_drop_scatters_by_three_d3(dice, cell):
    assert dropping(lightning()).answer(Place(1, (15, 8), EAST)).roll(1).roll(*dice).units[1].cell == cell


def test_a_drop_never_scatters_off_the_map_or_into_a_building():
    assert dropping(lightning()).answer(Place(1, (25, 1), EAST)).roll(1).roll(6, 1, 6).units[1].cell == (25, 0)
    table = dropping(lightning(), terrain={(16, 8): "#"}).answer(Place(1, (15, 8), EAST)).roll(1).roll(6, 3, 1)
    assert distance(table.units[1].cell, (16, 8)) == 1


def test_entering_at_home_takes_no_roll():
    assert dropping(lightning()).answer(Place(1, (3, 8), EAST)).asks == (BLUE, Kind.POINTS)
