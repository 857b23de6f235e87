import pytest

from skirmish.catalog.loader import built_in
from skirmish.mapgen.fittings import patches
from skirmish.model.grid import Board
from skirmish.rules.ground import ground
from skirmish.rules.paths import UNREACHABLE, ground_routes
from tests.battles import record

CATALOG = built_in()


@pytest.mark.parametrize("drawn", CATALOG.maps)
@pytest.mark.parametrize("deployment", CATALOG.deployments)
def test_a_drawn_map_takes_every_scenario_and_can_be_walked_all_over(drawn, deployment):
    for scenario in CATALOG.scenarios:
        battle = record(map=drawn, deployment=deployment, scenario=scenario, size="standard")
    rules, board = battle.rules, battle.state.board
    passable = ground(rules, board).going > 0
    start = next((x, y) for x, y in battle.state.areas[0].cells() if passable[y, x])
    assert ((ground_routes(rules, board, (start,)).cost < UNREACHABLE) == passable).all()


@pytest.mark.parametrize("deployment", CATALOG.deployments)
@pytest.mark.parametrize(("drawn", "row"), [("the-ford", 8), ("burning-bridge", 15)])
def test_a_river_parts_the_sides_but_for_one_crossing(drawn, row, deployment):
    battle = record(map=drawn, deployment=deployment)
    board, (home, away) = battle.state.board, battle.state.areas

    def dry_way(rows):
        dry = Board(tuple(line.replace("w", "!").replace("~", "!") for line in rows))
        x, y = away.middle
        return ground_routes(battle.rules, dry, (home.middle,)).cost[y, x] < UNREACHABLE

    assert dry_way(board.rows)
    assert not dry_way(line.replace("=", "!") if y in (row, row + 1) else line for y, line in enumerate(board.rows))


def test_the_town_has_buildings_enough_to_mine():
    battle = record(map="old-town", conditions=("demolitions",))
    assert len(battle.state.markers) == len(patches(battle.state.board, "#")) >= 6
