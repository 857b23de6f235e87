"""Setting a mission up: sizes, roles, reserves, conditions and what stands on the map."""

from itertools import product

import pytest
from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.errors import SkirmishError
from skirmish.mapgen.fittings import add_road, patches
from skirmish.model.grid import distance
from skirmish.model.record import Request
from skirmish.model.state import SIDES, MarkerKind
from skirmish.play.mission import mission_for
from skirmish.rules import objectives, reach, stats
from skirmish.rules.ground import Stride
from skirmish.rules.paths import UNREACHABLE, ground_routes
from tests.battles import record
from tests.table import board

CATALOG = built_in()


def mission(seed=1, **request):
    return mission_for(CATALOG, Request(**request), seed)


def fighters(battle, side):
    return [unit for unit in battle.state.units if unit.side == side and not unit.asset]


def assets(battle):
    return [unit for unit in battle.state.units if unit.asset]


def test_the_nine_scenarios_and_ten_conditions_are_there():
    scenarios = "pitched-battle dogfight take-and-hold recovery demolition convoy breakthrough rescue attrition"
    conditions = (
        "reserves airborne demolitions bombardment poor-visibility space vacuum light-gravity heavy-gravity fog"
    )
    assert (set(CATALOG.scenarios), set(CATALOG.conditions)) == (set(scenarios.split()), set(conditions.split()))


@pytest.mark.parametrize(
    ("size", "budget", "sides", "units", "rp"),
    [
        ("lunch", None, (26, 18), (3, 4), 1400),
        ("standard", None, (32, 32), (4, 6), 2000),
        ("grand", None, (48, 48), (12, 40), 6000),
        ("grand", 14000, (64, 64), (12, 40), 14000),
    ],
)
def test_a_size_sets_the_map_the_numbers_and_the_budget(size, budget, sides, units, rp):
    battle = record(size=size, budget=budget)
    assert (battle.state.board.width, battle.state.board.height) == sides
    for side in SIDES:
        assert units[0] <= len(fighters(battle, side)) <= units[1]
        assert 0.85 * rp <= sum(unit.cost for unit in fighters(battle, side)) <= rp


@pytest.mark.parametrize(
    ("size", "budget", "reason"), [("lunch", 1500, "always"), ("grand", 5999, "6000 to"), ("grand", 14001, "to 14000")]
)
def test_only_a_grand_budget_can_be_changed_and_only_within_its_range(size, budget, reason):
    with pytest.raises(SkirmishError, match=reason):
        mission(size=size, budget=budget)


def test_a_squadron_is_one_unit_in_a_small_battle_and_several_in_a_grand_one():
    small, grand = (fighters(record(size=size), 0) for size in ("lunch", "grand"))
    assert [unit.squadron for unit in small] == list(range(len(small)))
    assert [unit.squadron for unit in grand[:5]] == [0, 0, 0, 0, 1]


def test_a_lunch_battle_is_west_against_east_unless_another_deployment_is_asked_for():
    assert [(area.x, area.width) for area in record().state.areas] == [(0, 4), (22, 4)]
    assert [(area.y, area.height) for area in record(deployment="head-to-head").state.areas] == [(0, 4), (14, 4)]


def test_a_race_gets_more_turns_and_a_tougher_ward_in_a_larger_battle_but_a_pitched_battle_stays_at_6():
    lunch, grand = (mission(scenario="demolition", size=size).rules for size in ("lunch", "grand"))
    assert grand.scenario.turns > lunch.scenario.turns == CATALOG.scenarios["demolition"].turns
    assert grand.machines["bunker"].structure > lunch.machines["bunker"].structure
    assert mission(size="grand").rules.scenario.turns == 6


def test_each_role_has_its_share_of_the_budget():
    plain = mission(scenario="convoy", attacking=True)
    scenario = plain.rules.scenario
    roles = {"attacker": evolve(scenario.attacker, budget=150), "defender": evolve(scenario.defender, budget=50)}
    uneven = evolve(plain, rules=evolve(plain.rules, scenario=evolve(scenario, **roles)))
    assert [uneven.limits(side).budget for side in SIDES] == [2100, 700]


@pytest.mark.parametrize("attacking", [True, False])
@pytest.mark.parametrize(("scenario", "ward"), [("demolition", "bunker"), ("convoy", "truck"), ("rescue", "courier")])
def test_the_defender_starts_with_its_ward_on_the_board_and_cannot_change_ends(scenario, ward, attacking):
    battle = record(scenario=scenario, attacking=attacking)
    assert {(unit.machine, unit.side, unit.active) for unit in assets(battle)} == {(ward, int(attacking), True)}
    assert battle.state.stack[0].fixed_ends


def test_the_courier_is_tied_to_the_middle_of_the_map():
    battle = record(scenario="rescue", board=board())
    (post,) = battle.state.marked(MarkerKind.POST)
    assert post.cell == assets(battle)[0].cell
    assert distance(post.cell, (13, 9)) <= 1


def test_only_the_attacker_of_a_breakthrough_is_grounded():
    battle = record(scenario="breakthrough", attacking=True, faction="astraea", enemy="astraea")
    assert [{stats.can_fly(battle.rules, unit) for unit in fighters(battle, s)} for s in SIDES] == [{False}, {True}]


@pytest.mark.parametrize(
    ("scenario", "kind", "count"), [("take-and-hold", MarkerKind.BEACON, 3), ("recovery", MarkerKind.CACHE, 6)]
)
def test_a_scenario_has_its_markers_on_separate_cells(scenario, kind, count):
    assert len({marker.cell for marker in record(scenario=scenario).state.marked(kind)}) == count


@pytest.mark.parametrize(
    "request_", [{"conditions": ("reserves",)}, {"conditions": ("airborne",)}, {"scenario": "attrition"}]
)
def test_half_of_each_force_rounded_down_waits_in_reserve(request_):
    for seed, side in product(range(3), SIDES):
        battle = record(seed, size="standard", **request_)
        assert battle.state.sides[side].held_back == len(fighters(battle, side)) // 2


@pytest.mark.parametrize(("size", "group"), [("standard", 2), ("grand", 8)])
def test_a_dogfight_starts_with_one_battle_group_a_side(size, group):
    battle = record(scenario="dogfight", size=size)
    assert [len(fighters(battle, side)) - battle.state.sides[side].held_back for side in SIDES] == [group, group]


def test_in_a_rescue_the_help_starts_off_the_map_and_the_attacker_on_it():
    attacker, defender = record(scenario="rescue", attacking=True).state.sides
    assert attacker.held_back == 0 < defender.held_back


@pytest.mark.parametrize(
    "pair", [("light-gravity", "heavy-gravity"), *(("space", n) for n in ("light-gravity", "heavy-gravity", "vacuum"))]
)
def test_a_pair_that_cannot_work_together_is_refused_with_the_reason_in_either_order(pair):
    for names in (pair, pair[::-1]):
        with pytest.raises(SkirmishError, match=r"cannot go together: .*gravity"):
            mission(conditions=names)


def test_a_condition_named_twice_or_in_another_case_counts_once():
    chosen = mission(conditions=("Airborne", "reserves", "airborne")).rules.conditions
    assert [condition.id for condition in chosen] == ["airborne", "reserves"]


def test_a_rolled_mission_may_be_any_scenario_with_one_condition_or_none():
    rolled = [mission(seed, roll_mission=True).rules for seed in range(80)]
    assert {rules.scenario.id for rules in rolled} == set(CATALOG.scenarios)
    assert {bool(rules.conditions) for rules in rolled} == {True, False}


def test_a_rolled_condition_suits_a_drawn_map():
    rolled = {c.id for seed in range(150) for c in mission(seed, roll_mission=True, board=board()).rules.conditions}
    assert "fog" in rolled
    assert not rolled & {"space", "demolitions"}


def test_a_battle_in_space_gets_a_map_of_space():
    assert record(conditions=("space",)).place == CATALOG.biomes["space"].name


@pytest.mark.parametrize("biome", CATALOG.biomes)
def test_demolitions_has_at_least_6_buildings_and_all_are_mined(biome):
    state = record(conditions=("demolitions",), biome=biome).state
    assert len(state.marked(MarkerKind.TRAP)) == len(patches(state.board, "#")) >= 6


def test_a_drawn_map_with_too_few_buildings_cannot_have_demolitions():
    with pytest.raises(SkirmishError, match=r"needs 6 .* has 1"):
        record(conditions=("demolitions",), board=board({(9, 9): "#", (9, 10): "#"}))


def generated(scenario, biome, seeds):
    for seed, deployment in product(range(seeds), CATALOG.deployments):
        yield record(seed, scenario=scenario, biome=biome, deployment=deployment)


@pytest.mark.parametrize("biome", CATALOG.biomes)
def test_a_ground_unit_of_either_side_can_reach_every_marker(biome):
    for battle in (b for scenario in ("take-and-hold", "recovery", "rescue") for b in generated(scenario, biome, 1)):
        for area in battle.state.areas:
            cost = ground_routes(battle.rules, battle.state.board, (area.middle,)).cost
            assert max(cost[marker.cell[1], marker.cell[0]] for marker in battle.state.markers) < UNREACHABLE


@pytest.mark.parametrize("biome", CATALOG.biomes)
def test_every_truck_can_reach_its_exit(biome):
    for battle in generated("convoy", biome, 2):
        for truck in assets(battle):
            cost = reach.routes(battle.rules, battle.state, truck, flying=False).cost
            assert cost[objectives.exits(battle.rules, battle.state, truck)].min() < UNREACHABLE


def test_a_road_that_fords_a_river_on_the_slant_is_wide_enough_for_a_truck():
    battle = record(scenario="convoy", board=board())
    river = dict.fromkeys(product((12, 13), range(18)), "#") | {(12, 8): "~", (13, 8): "~", (13, 9): "~"}
    paved = add_road(battle.rules, board(river | {(14, 7): "#", (14, 8): "#"}), battle.state.areas)
    assert ground_routes(battle.rules, paved, ((0, 9),), stride=Stride(plods=True)).cost[9, 25] < UNREACHABLE


def test_a_truck_starts_where_it_can_drive_from():
    moat = {(x, y): "~" for x, y in product(range(6), range(6, 12)) if x == 5 or y in (6, 11)}
    battle = record(scenario="convoy", attacking=False, board=board(moat))
    assert all(not 6 <= truck.cell[1] <= 11 or truck.cell[0] > 5 for truck in assets(battle))
