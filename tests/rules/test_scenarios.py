"""Each scenario's ways to win, lose and draw, and how long it lasts. Blue attacks unless a test says otherwise."""

from functools import cache
from math import ceil

import pytest
from attrs import evolve

from skirmish.model.answers import Kind, Move, React, Roll
from skirmish.model.events import Change, LengthRolled, Tested, Trial
from skirmish.model.grid import Area
from skirmish.model.state import Marker, MarkerKind
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Status
from skirmish.rules import objectives
from skirmish.rules.ground import cells_of
from tests.table import (
    BLUE,
    RED,
    WEST,
    Table,
    bunker,
    courier,
    duel,
    jager,
    kobold,
    lightning,
    mission,
    truck,
)

OUT = kobold(status=Status.OUT)
WEST_CORNER, EAST_CORNER = kobold(at=(0, 0)), kobold(at=(25, 17))


def markers(kind, *cells):
    return tuple(Marker(kind, (cell,)) for cell in cells)


def at_the_end(scenario, blue=WEST_CORNER, red=EAST_CORNER, **setup):
    return Table(Phase.RECOVER, blue, red, rules=mission(scenario), turn=99, **setup)


def goes_on(table):
    return table.state.phase is not Phase.OVER


def shoot_out(table, on):
    """Blue's CO puts a unit out of action that is crippled, or that can be disabled outright."""
    table.strike(on=on).damage(12).roll(1)
    assert table.units[on].status is Status.OUT
    return table


# Length


@cache
def lasting(scenario, turns):
    rules = mission(scenario)
    return evolve(rules, scenario=evolve(rules.scenario, turns=turns))


def after_turn(turn, rules, **setup):
    return Table(Phase.RECOVER, WEST_CORNER, EAST_CORNER, rules=rules, turn=turn, **setup)


@pytest.mark.parametrize("scenario", ["pitched-battle", "recovery", "demolition", "rescue"])
def test_a_battle_of_fixed_length_ends_with_its_last_turn(scenario):
    assert after_turn(4, lasting(scenario, 5)).state.turn == 5
    assert not goes_on(after_turn(5, lasting(scenario, 5)))


@pytest.mark.parametrize("scenario", ["dogfight", "take-and-hold"])
@pytest.mark.parametrize(("turn", "needs"), [(4, 3), (5, 5), (6, 5)])
def test_a_battle_of_variable_length_goes_on_at_3_and_then_at_5(scenario, turn, needs):
    ended, longer = (after_turn(turn, lasting(scenario, 4)).roll(die) for die in (needs - 1, needs))
    assert (goes_on(ended), ended.state.turn) == (False, turn)
    assert (goes_on(longer), longer.state.turn) == (True, turn + 1)
    assert longer.last(LengthRolled) == LengthRolled(needs, needs)


def test_a_battle_of_variable_length_has_its_4_turns_surely_and_never_more_than_7():
    assert after_turn(3, lasting("dogfight", 4)).state.turn == 4
    assert not goes_on(after_turn(7, lasting("dogfight", 4)))


def test_an_open_battle_ends_after_three_turns_with_no_damage():
    assert goes_on(after_turn(22, mission("attrition"), last_damage=20))
    assert not goes_on(after_turn(23, mission("attrition"), last_damage=20))


@pytest.mark.parametrize(("roll", "last_damage"), [(2, 0), (3, 0), (5, 9), (8, 9)])
def test_a_counter_is_damage_and_a_stun_is_not(roll, last_damage):
    assert duel(kobold("gun"), kobold(), turn=9).strike().damage(roll).state.last_damage == last_damage


def test_a_disabling_hit_is_damage():
    assert shoot_out(duel(kobold("gun"), kobold(), turn=9), 1).state.last_damage == 9


# Dogfight


def test_a_dogfight_is_won_on_points_and_drawn_without_any():
    assert at_the_end("dogfight", red=[EAST_CORNER, OUT]).winner == BLUE
    assert at_the_end("dogfight", blue=[WEST_CORNER, OUT]).winner == RED
    assert at_the_end("dogfight", blue=kobold(at=(12, 8))).winner is None


def moving(scenario, blue):
    red = [kobold(at=(24, y)) for y in range(3)]
    return Table(Phase.MOVEMENT, blue, red, rules=mission(scenario)).no_charges()


def next_to_move(table):
    return {move.unit for move in table.offered(Move)}


def test_a_squadron_finishes_moving_before_the_enemy_moves():
    table = moving("pitched-battle", [kobold(at=(1, y), squadron=y // 2) for y in range(4)]).move((2, 3), by=3)
    assert next_to_move(table) == {2}
    assert table.move((2, 2), by=2).asks == (RED, Kind.MOVE)


@pytest.mark.parametrize("scenario", ["dogfight", "attrition"])
def test_a_battle_group_is_two_squadrons_which_move_together(scenario):
    table = moving(scenario, [kobold(at=(1, y)) for y in range(4)]).move((2, 0))
    assert next_to_move(table) == {1}
    assert table.move((2, 1), by=1).asks == (RED, Kind.MOVE)


# Take and hold

BEACONS = markers(MarkerKind.BEACON, (12, 2), (12, 9), (12, 16))


def beacons_held(blue, red=EAST_CORNER):
    table = at_the_end("take-and-hold", blue, red, markers=BEACONS)
    return objectives.standings(table.rules, table.state)[0].counts


def test_a_ground_unit_holds_a_beacon_from_within_2():
    assert beacons_held(kobold(at=(10, 4))) == (1, 0)
    assert beacons_held(kobold(at=(9, 4))) == (0, 0)


def test_a_flyer_holds_no_beacon():
    assert beacons_held(lightning(at=(12, 2), flying=True)) == (0, 0)


def test_one_enemy_within_2_contests_a_beacon_against_any_number():
    two = [kobold(at=(12, 2)), kobold(at=(11, 2))]
    assert beacons_held(two, kobold(at=(14, 2))) == (0, 0)
    assert beacons_held(two, kobold(at=(15, 2))) == (1, 0)


def test_more_beacons_win_whatever_the_points():
    blue = [kobold(at=(12, 2)), kobold(at=(12, 9)), OUT]
    assert at_the_end("take-and-hold", blue, kobold(at=(12, 16)), markers=BEACONS).winner == BLUE


def test_with_as_many_beacons_each_points_decide_or_it_is_a_draw():
    blue, red = kobold(at=(12, 2)), kobold(at=(12, 16))
    assert at_the_end("take-and-hold", [blue, OUT], red, markers=BEACONS).winner == RED
    assert at_the_end("take-and-hold", blue, red, markers=BEACONS).winner is None


# Recovery

CACHES = markers(MarkerKind.CACHE, (12, 2), (12, 9), (12, 16))


def searching(blue, red=EAST_CORNER, found=CACHES, **setup):
    return Table(Phase.RECOVER, blue, red, rules=mission("recovery"), markers=found, **setup)


def test_a_search_finds_the_prize_on_5_and_clears_the_other_caches():
    table = searching(kobold(at=(11, 8))).roll(5)
    assert (table.state.carrier, table.state.markers, table.changes(0)) == (0, (), [Change.TOOK_PRIZE])


def test_a_failed_search_empties_that_cache():
    table = searching(kobold(at=(11, 8))).roll(4)
    assert (table.state.carrier, table.state.markers) == (None, (CACHES[0], CACHES[2]))
    assert table.last(Tested) == Tested(0, Trial.SEARCH, (4,), 0, 5, False)


def test_the_last_cache_always_has_the_prize():
    assert searching(kobold(at=(11, 2)), found=CACHES[:1]).state.carrier == 0


@pytest.mark.parametrize(
    "unit", [kobold(at=(10, 2)), lightning(at=(12, 2), flying=True), kobold(at=(12, 2), marks=[Mark.DOWN])]
)
def test_it_takes_a_unit_on_its_feet_within_1_cell_to_search(unit):
    assert searching(unit, found=CACHES[:1]).state.carrier is None


def test_the_nearer_unit_searches_and_of_equals_the_one_with_initiative():
    assert searching(kobold(at=(11, 2)), kobold(at=(12, 2)), CACHES[:1]).state.carrier == 1
    assert searching(kobold(at=(11, 2)), kobold(at=(13, 2)), CACHES[:1], initiative=RED).state.carrier == 1


def carrying(unit, red):
    return searching(unit, red, markers(MarkerKind.CACHE, unit.cell))


def test_the_carrier_attacks_once_a_turn_at_most():
    table = carrying(kobold("gun", "gun", at=(12, 8)), kobold(at=(18, 8))).on_to(Phase.SHOOTING).change(0, ap=3)
    assert "only once" in table.miss().why_not(1)


def test_a_disabled_carrier_drops_the_prize_where_it_stood_and_it_is_picked_up_with_no_roll():
    red = [kobold(at=(8, 8)), EAST_CORNER]
    table = Table(Phase.SHOOTING, kobold("gun", at=(7, 8)), red, rules=mission("recovery"), carrier=1)
    shoot_out(table, 1)
    assert (table.state.carrier, table.state.markers) == (None, markers(MarkerKind.PRIZE, (8, 8)))
    assert table.on_to(Phase.RECOVER).state.carrier == 0


def test_the_prize_wins_for_the_side_whose_deployment_area_it_is_in_whoever_carries_it():
    assert at_the_end("recovery", lightning(at=(3, 8), flying=True), carrier=0).winner == BLUE
    assert at_the_end("recovery", kobold(at=(3, 8)), carrier=0).winner == BLUE
    assert at_the_end("recovery", red=kobold(at=(22, 8)), carrier=1).winner == RED
    assert at_the_end("recovery", kobold(at=(4, 8)), carrier=0).winner is None
    assert at_the_end("recovery", kobold(at=(22, 8)), carrier=0).winner == RED


def test_a_prize_that_lies_in_a_deployment_area_wins_for_that_side():
    assert at_the_end("recovery", markers=markers(MarkerKind.PRIZE, (3, 8))).winner == BLUE


def test_with_the_prize_unfound_it_is_a_draw_whatever_the_points_unless_a_side_is_wiped_out():
    assert at_the_end("recovery", red=[EAST_CORNER, OUT], markers=CACHES).winner is None
    assert shoot_out(duel(kobold("gun"), kobold(), rules=mission("recovery")), 1).winner == BLUE


# Demolition and rescue

WARDS = pytest.mark.parametrize(("scenario", "ward"), [("demolition", bunker), ("rescue", courier)])


def assault(scenario, ward, weapon="gun"):
    return Table(Phase.SHOOTING, kobold(weapon, at=(2, 8)), [EAST_CORNER, ward], rules=mission(scenario))


@WARDS
def test_the_attacker_wins_the_moment_that_the_ward_falls(scenario, ward):
    assert shoot_out(assault(scenario, ward(at=(8, 8), counters=3)), 2).winner == BLUE


@WARDS
def test_the_defender_wins_if_the_ward_lasts_even_alone_and_crippled(scenario, ward):
    assert at_the_end(scenario, red=[OUT, ward(at=(8, 8), counters=3)]).winner == RED
    assert at_the_end(scenario, blue=[OUT, ward(at=(8, 8), counters=3)], attacker=RED).winner == BLUE


@pytest.mark.parametrize(("scenario", "ward"), [("demolition", bunker), ("rescue", courier), ("convoy", truck)])
@pytest.mark.parametrize("roll", [8, 12])
def test_a_bunker_courier_or_truck_takes_single_counters_and_is_never_knocked_down(scenario, ward, roll):
    table = assault(scenario, ward(at=(8, 8))).strike(on=2).damage(roll)
    assert (table.units[2].counters, table.units[2].active, Mark.DOWN in table.units[2].marks) == (1, True, False)


def test_a_crippled_ward_tests_no_morale():
    table = assault("demolition", bunker(at=(8, 8), counters=2)).strike(on=2).damage(5)
    assert table.on_to(Phase.RESOLUTION).asks is None


def test_the_bunker_cannot_dodge_a_missile():
    table = assault("demolition", bunker(at=(8, 8)), "missile-pack").attack(on=2, bullet=6)
    assert table.roll(1, 2).hit


def test_the_bunker_shoots_down_missiles_but_not_bullets():
    table = assault("demolition", bunker(at=(8, 8), ap=1), "missile-pack").attack(on=2, bullet=6).roll(1, 2)
    assert (table.parry(4, 4).asks, table.units[2].counters) == (None, 0)
    assert assault("demolition", bunker(at=(8, 8), ap=1)).terms(on=2).impact.parry_on is None


def test_the_bunker_can_block():
    table = assault("demolition", bunker(at=(8, 8), ap=1)).strike(on=2).block(6)
    assert (table.last(Tested).passed, table.units[2].counters) == (True, 0)


def test_the_bunker_never_moves_and_has_no_zone():
    table = Table(Phase.MOVEMENT, [kobold(at=(7, 8))], [EAST_CORNER, bunker(at=(8, 8))], rules=mission("demolition"))
    assert table.move((3, 8)).blue.cell == (3, 8)
    assert next_to_move(table) == {1}


def test_the_courier_is_tied_to_within_3_of_its_post_even_at_a_run():
    post = markers(MarkerKind.POST, (12, 8))
    table = Table(Phase.MOVEMENT, courier(at=(11, 8), ap=1), EAST_CORNER, rules=mission("rescue"), markers=post)
    assert table.destinations() | table.destinations(run=True) == set(Area(9, 5, 7, 7).cells())


# Convoy


def convoy(*blue, red=EAST_CORNER):
    return Table(Phase.MOVEMENT, blue, red, rules=mission("convoy"), attacker=RED)


def test_the_defender_wins_the_moment_that_a_truck_reaches_the_attackers_edge():
    assert goes_on(convoy(WEST_CORNER, truck(at=(22, 1))).move((24, 1), by=1))
    table = convoy(WEST_CORNER, truck(at=(22, 1)), truck(at=(1, 1))).move((25, 1), by=1)
    assert (table.units[1].status, table.winner) == (Status.EXITED, BLUE)


def test_only_a_truck_leaves():
    assert convoy(kobold(at=(22, 1)), truck(at=(1, 1))).move((25, 1)).blue.active


def test_the_attacker_wins_if_no_truck_has_left_in_time():
    assert at_the_end("convoy", [WEST_CORNER, OUT], [EAST_CORNER, truck(at=(1, 8))]).winner == BLUE


def ambush(*red):
    return Table(Phase.SHOOTING, kobold("gun", at=(2, 8)), red, rules=mission("convoy"))


def test_the_attacker_wins_the_moment_that_the_last_truck_is_stopped():
    assert goes_on(shoot_out(ambush(EAST_CORNER, truck(at=(8, 8), counters=3), truck(at=(20, 2))), 2))
    assert shoot_out(ambush(EAST_CORNER, truck(at=(8, 8), counters=3), truck(status=Status.OUT)), 2).winner == BLUE


def test_a_unit_within_2_may_take_a_trucks_hit_for_no_ap():
    table = ambush(kobold(at=(10, 10)), truck(at=(8, 8))).strike(on=2)
    assert table.asks == (RED, Kind.GUARD)
    table.answer(React()).damage(5)
    assert [unit.counters for unit in table.units] == [0, 1, 0]


def test_each_guard_is_asked_best_armoured_first_and_if_all_decline_the_truck_is_hit():
    table = ambush(kobold(at=(10, 10)), jager(at=(10, 9)), truck(at=(8, 8))).strike(on=3)
    assert table.pending.unit == 2
    assert table.decline().pending.unit == 1
    assert table.decline().damage(5).units[3].counters == 1


@pytest.mark.parametrize("guard", [kobold(at=(11, 8)), truck(at=(9, 8)), kobold(at=(9, 8), marks=[Mark.RAN])])
def test_a_unit_that_is_farther_or_ran_or_is_a_truck_cannot_guard(guard):
    assert ambush(guard, truck(at=(8, 8))).strike(on=2).asks == Roll(2)


def test_nobody_guards_an_ordinary_unit():
    assert ambush(kobold(at=(9, 8)), kobold(at=(8, 8)), truck(at=(20, 2))).strike(on=2).asks == Roll(2)


def test_a_truck_runs_free_once_and_then_for_1_ap():
    table = convoy(truck(at=(1, 8), ap=1)).move((9, 8), run=True)
    assert table.blue.ap == 1
    table.on_to(Phase.RECOVER).on_to(Phase.MOVEMENT)
    assert not table.destinations(run=True)
    assert table.change(0, ap=1).move((17, 8), run=True).blue.ap == 0


# Breakthrough


def breaking_through(*blue, **setup):
    return Table(Phase.MOVEMENT, blue, EAST_CORNER, rules=mission("breakthrough"), **setup)


NEEDED_OF_4 = ceil(4 * mission("breakthrough").scenario.objectives[0].percent / 100)


@pytest.mark.parametrize("short_by", [0, 1])
def test_the_attacker_wins_the_moment_that_enough_units_have_left_by_the_far_edge(short_by):
    size = 8
    needed = ceil(size * mission("breakthrough").scenario.objectives[0].percent / 100)
    gone = [kobold(status=Status.EXITED)] * (needed - 1 - short_by)
    table = breaking_through(kobold(at=(22, 1)), *gone, *(kobold(at=(1, y)) for y in range(size - 1 - len(gone))))
    assert table.move((25, 1)).blue.status is Status.EXITED
    assert goes_on(table) if short_by else table.winner == BLUE


def test_an_attacker_whose_last_unit_leaves_has_won_and_is_not_wiped_out():
    assert breaking_through(kobold(at=(22, 1))).move((25, 1)).pending.points == (0, 0)
    assert breaking_through(kobold(at=(22, 1))).move((25, 1)).winner == BLUE


def test_the_defender_wins_if_too_few_have_left_in_time():
    assert at_the_end("breakthrough", kobold(at=(24, 8)), [EAST_CORNER, OUT]).winner == RED


def test_the_defender_wins_the_moment_that_too_few_are_left_to_get_through():
    red = [kobold(at=(8, 8)), *(kobold(at=(24, y)) for y in range(NEEDED_OF_4 - 1)), *[OUT] * (4 - NEEDED_OF_4)]
    table = Table(Phase.SHOOTING, kobold("gun", at=(2, 8)), red, rules=mission("breakthrough"), attacker=RED)
    assert shoot_out(table, 1).winner == BLUE


def test_neither_the_defender_nor_a_flyer_leaves():
    assert breaking_through(kobold(at=(22, 1)), attacker=RED).move((25, 1), WEST).blue.active
    assert breaking_through(lightning(at=(22, 1), flying=True)).move((25, 1)).blue.active


def test_against_a_corner_the_far_edge_is_the_border_of_that_corner():
    state = evolve(breaking_through(WEST_CORNER).state, areas=(Area(0, 0, 2, 2), Area(24, 16, 2, 2)))
    assert set(cells_of(objectives.far_edge(state, BLUE))) == {(25, 16), (24, 17), (25, 17)}


# Attrition


def attrition(*red):
    return Table(Phase.SHOOTING, kobold("gun", at=(2, 8)), red, rules=mission("attrition"))


def test_a_side_that_loses_three_quarters_of_its_units_loses_at_once():
    assert goes_on(shoot_out(attrition(EAST_CORNER, kobold(at=(8, 8)), OUT, kobold(at=(24, 0))), 2))
    withdrawn = kobold(status=Status.WITHDRAWN)
    assert shoot_out(attrition(EAST_CORNER, kobold(at=(8, 8)), OUT, withdrawn), 2).winner == BLUE


def test_a_side_that_loses_every_leader_loses_at_once():
    assert shoot_out(attrition(kobold(at=(8, 8)), EAST_CORNER, kobold(at=(24, 0))), 1).winner == BLUE


def test_an_officer_leads_on_when_the_co_falls_even_from_reserve():
    assert goes_on(shoot_out(attrition(kobold(at=(8, 8)), EAST_CORNER, kobold(officer=1, status=Status.RESERVE)), 1))


def test_a_stalled_battle_of_attrition_goes_to_points():
    assert at_the_end("attrition", red=[EAST_CORNER, OUT]).winner == BLUE
    assert at_the_end("attrition").winner is None


# Who is ahead


def ahead(scenario, blue, red, **setup):
    table = Table(Phase.SHOOTING, blue, red, rules=lasting(scenario, 6), **setup)
    return objectives.ahead(table.rules, table.state)


def test_the_side_that_carries_the_prize_is_ahead():
    assert ahead("recovery", WEST_CORNER, kobold(at=(12, 8)), carrier=1) == RED


def test_in_a_race_the_runner_is_ahead_while_it_keeps_up_with_the_clock():
    assert [ahead("breakthrough", kobold(at=(13, 9)), EAST_CORNER, turn=turn) for turn in (1, 2, 6)] == [
        None,
        BLUE,
        RED,
    ]
    half_down = [EAST_CORNER, bunker(at=(20, 8), counters=2)]
    assert [ahead("demolition", WEST_CORNER, half_down, turn=turn) for turn in (2, 6)] == [BLUE, RED]
