"""Demolitions, bombardment, weather, space and gravity."""

from functools import cache

import pytest
from attrs import evolve

from skirmish.model.answers import CallStrike, Kind, Roll
from skirmish.model.content import Mode
from skirmish.model.events import ArmorStruck, Exploded, TrapTested
from skirmish.model.state import Marker, MarkerKind
from skirmish.model.steps import Phase
from skirmish.rules import hazards, scoring, stats
from tests.table import BLUE, RED, Table, board, columns, duel, kobold, lightning, truck, under

FAR = kobold(at=(25, 17))


def farthest_east(unit, *conditions, terrain=None, red=FAR):
    """How many cells."""
    table = Table(Phase.MOVEMENT, evolve(unit, cell=(2, 8)), red, terrain, rules=under(*conditions))
    return max(x for x, _ in table.destinations()) - 2


def struck(table):
    """Let every hit do nothing, and list who took one."""
    while table.asks == Roll(2):
        table.damage(2)
    return [event.target for event in table.all(ArmorStruck)]


# Demolitions

MINED = (((8, 8), (9, 8)), ((20, 2),))


def mined(*others, **setup):
    terrain = {cell: "#" for cells in MINED for cell in cells}
    traps = tuple(Marker(MarkerKind.TRAP, cells) for cells in MINED)
    blue = [kobold(at=(3, 8)), *others]
    return Table(Phase.MOVEMENT, blue, FAR, terrain, rules=under("demolitions"), markers=traps, **setup)


def test_a_building_is_tested_when_a_unit_stops_within_2():
    assert mined().move((5, 8)).asks == (RED, Kind.MOVE)
    assert mined().move((6, 8)).asks == Roll(1)


@pytest.mark.parametrize(("sprung", "needs"), [(0, 4), (1, 5), (2, 6)])
def test_the_first_building_explodes_on_4_the_next_on_5_and_the_third_on_6(sprung, needs):
    quiet, loud = (mined(traps_sprung=sprung).move((6, 8)).roll(die) for die in (needs - 1, needs))
    assert (quiet.state.board.glyph((9, 8)), quiet.state.traps_sprung) == ("#", sprung)
    assert (loud.state.board.glyph((9, 8)), loud.state.traps_sprung) == ("%", sprung + 1)


def test_after_the_third_explosion_no_building_is_mined():
    assert len(mined(traps_sprung=1).move((6, 8)).roll(6).state.markers) == 1
    assert mined(traps_sprung=2).move((6, 8)).roll(6).state.markers == ()


def test_a_building_is_tested_only_once():
    table = mined(kobold(at=(3, 9))).move((6, 8)).roll(1).decline().move((6, 9), by=1)
    assert (table.asks, len(table.all(TrapTested))) == (None, 1)


def test_an_explosion_hits_all_within_2_of_any_part_of_the_building():
    assert struck(mined(kobold(at=(11, 10)), kobold(at=(12, 8))).move((6, 8)).roll(4).roll(6)) == [0, 1]


# Bombardment


def bombardment(blue=FAR, red=FAR):
    table = Table(Phase.TACTICAL, blue, red, rules=under("bombardment")).roll(1, 1)
    while table.asks[1] is Kind.POINTS:
        table.answer(table.pending.answers[0])
    return table


def test_each_side_aims_one_strike_a_turn():
    table = bombardment(kobold())
    assert table.asks == (BLUE, Kind.STRIKE)
    assert "cell of the map" in table.refusal(CallStrike((26, 0)))
    assert table.answer(CallStrike((12, 8))).roll(3, 3, 3).roll(1).asks == (RED, Kind.STRIKE)
    assert table.decline().asks is None


def test_a_strike_scatters_and_hits_friend_and_foe_under_it():
    blue = [kobold(), kobold(at=(13, 7)), kobold(at=(10, 8))]
    table = bombardment(blue, [FAR, kobold(at=(14, 8))]).answer(CallStrike((10, 8))).roll(6, 3, 6).roll(6)
    assert table.last(Exploded).cells == ((13, 8),)
    assert struck(table) == [1, 4]


def test_a_strike_can_be_blocked_but_not_dodged_or_parried():
    table = bombardment(kobold(), kobold("chaff", at=(12, 8))).answer(CallStrike((12, 8))).roll(3, 3, 3).roll(4)
    assert table.asks == (RED, Kind.BLOCK)
    assert (table.block(6).asks, table.red.counters) == ((RED, Kind.STRIKE), 0)


def test_the_chance_of_being_under_a_strike_is_the_share_of_scatters_that_land_near():
    land, blast, faces = board(), hazards.strike_of(under("bombardment")), (1, 3, 5)
    for aim in ((1, 1), (2, 3), (4, 1)):
        landings = [hazards.scattered(land, aim, (a, b, c)) for a in faces for b in faces for c in faces]
        share = sum(max(abs(x - 1), abs(y - 1)) <= blast.radius for x, y in landings) / 27
        assert hazards.chance_under_strike(land, blast, (1, 1))[aim[1], aim[0]] == pytest.approx(share)


# Poor visibility


def weather(die, distance=6, weapon="gun"):
    return duel(kobold(weapon), kobold(), distance, phase=Phase.INITIATIVE, rules=under("poor-visibility")).roll(die)


@pytest.mark.parametrize(("die", "penalty"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_the_weather_die_spoils_shooting_but_not_melee(die, penalty):
    assert weather(die).terms().need == 10 + penalty
    assert weather(die, 1, "lance").terms().need == 10


@pytest.mark.parametrize(("die", "most"), [(3, 18), (5, 12), (6, 9)])
def test_bad_weather_limits_range(die, most):
    assert weather(die, most).why_not() is None
    assert weather(die, most + 1).why_not() is not None


@pytest.mark.parametrize("die", [1, 2, 4])
def test_other_weather_does_not(die):
    assert weather(die, 22).why_not() is None


@pytest.mark.parametrize(("die", "cells"), [(5, 4), (6, 2)])
def test_in_the_worst_weather_open_ground_is_rough(die, cells):
    assert max(x for x, _ in weather(die, 20).on_to(Phase.MOVEMENT).destinations()) == 2 + cells


def test_the_weather_is_rolled_afresh_each_turn():
    table = weather(6).on_to(Phase.RECOVER).roll(1)
    assert (table.state.turn, table.terms().need) == (2, 10)


# Space and vacuum


def test_in_space_a_machine_moves_at_its_flight_speed_with_no_flight_mode():
    assert (farthest_east(lightning(), "space"), farthest_east(kobold(), "space")) == (8, 4)
    table = Table(Phase.MOVEMENT, lightning(), FAR, rules=under("space"))
    assert not table.destinations(flying=True)
    assert stats.defence(table.rules, table.blue) == 3 + 6 + 10


def test_in_space_a_machine_pays_for_terrain():
    assert farthest_east(lightning(), "space", terrain=columns(",", *range(3, 12))) == 4


def test_in_space_a_machine_crosses_anything_but_cannot_stop_on_the_impassable():
    assert farthest_east(kobold(), "space", terrain=columns("#", 3)) == 2
    assert farthest_east(kobold(), "space", terrain=columns("#", 3, 4)) == 0
    assert farthest_east(kobold(), "space", red=[kobold(at=(3, y)) for y in range(18)]) == 4


def test_in_space_a_machine_keeps_its_cover_and_holds_ground():
    assert duel(kobold("gun"), kobold(), ground='"', rules=under("space")).terms().need == 11
    table = Table(Phase.RECOVER, lightning(at=(12, 8)), FAR, rules=under("space"), turn=2)
    assert scoring.points(table.rules, table.state) == (15, 0)


@pytest.mark.parametrize("condition", ["space", "vacuum"])
def test_with_no_air_nobody_can_block(condition):
    assert duel(kobold("gun"), kobold(ap=1)).strike().asks == (RED, Kind.BLOCK)
    assert duel(kobold("gun"), kobold(ap=1), rules=under(condition)).strike().asks == Roll(2)


def test_a_vacuum_changes_no_movement():
    assert farthest_east(lightning(), "vacuum") == 5
    assert Table(Phase.MOVEMENT, lightning(), FAR, rules=under("vacuum")).destinations(flying=True)


# Gravity


@pytest.mark.parametrize(("unit", "cells"), [(kobold(), 4 + 3), (lightning(), 5), (truck(), 4)])
def test_light_gravity_gives_leap_to_those_that_neither_fly_nor_are_cumbersome(unit, cells):
    assert farthest_east(unit, "light-gravity") == cells


@cache
def heavy_gravity_with_a_kobold_of(speed):
    rules = under("heavy-gravity")
    return evolve(rules, machines=rules.machines | {"kobold": evolve(rules.machines["kobold"], ground=Mode(4, speed))})


@pytest.mark.parametrize(("speed", "halved"), [(4, 2), (5, 2), (1, 1), (0, 0)])
def test_heavy_gravity_halves_speed_to_1_at_least(speed, halved):
    assert stats.speed(heavy_gravity_with_a_kobold_of(speed), kobold()) == halved


def test_in_heavy_gravity_flight_becomes_leap():
    assert farthest_east(lightning(), "heavy-gravity", terrain=columns("#", 3)) == 3 + 2
    assert not Table(Phase.MOVEMENT, lightning(), FAR, rules=under("heavy-gravity")).destinations(flying=True)


def test_in_heavy_gravity_hover_and_leap_are_lost():
    assert farthest_east(kobold(traits=["leap"]), "heavy-gravity") == 2
    assert farthest_east(kobold(traits=["hover"]), "heavy-gravity", terrain=columns(",", 3, 4)) == 1
