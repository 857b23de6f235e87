"""What a side sees, and that it is given nothing else."""

from functools import cache
from itertools import product
from random import Random

import pytest
from attrs import evolve

from skirmish.model.answers import Attack, CallStrike, Decision, Kind, Move, Place
from skirmish.model.events import Change, Changed, Moved, Placed, Scattered, Spotted, TrapTested
from skirmish.model.grid import distance
from skirmish.model.state import SIDES, Marker, MarkerKind
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Status
from skirmish.play.match import Match
from skirmish.rules import engine, fog, forecast, objectives, preview, reach
from skirmish.rules.ground import cells_of
from tests.battles import bot, record, record_of
from tests.rules.random_play import moments
from tests.table import BLUE, EAST, RED, WEST, Table, columns, duel, kobold, lightning, mission, under

FOG = under("fog")
WALL = columns("&", 5)


def foggy(blue, red, terrain=None, phase=Phase.MOVEMENT, **setup):
    return Table(phase, blue, red, terrain, **{"rules": FOG} | setup)


def hidden(table):
    """The units that their enemy cannot see."""
    return {unit.id for side in SIDES for unit in fog.view(table.state, side).units if unit.status is Status.HIDDEN}


def told(table, side, answer):
    """Play an answer, and give what a side learns of it."""
    before, count = table.state, len(table.events)
    return fog.as_seen(table.rules, before, tuple(table.answer(answer).events[count:]), side)


def test_both_sides_see_10_cells_and_no_farther_whichever_way_they_face():
    assert hidden(duel(kobold(facing=WEST), kobold(), 10, rules=FOG)) == set()
    assert hidden(duel(kobold(), kobold(), 11, rules=FOG)) == {0, 1}
    assert hidden(duel(kobold(), kobold(), 11)) == set()


def test_an_enemy_out_of_sight_is_hidden_however_near_unless_either_flies():
    assert hidden(foggy(kobold(at=(4, 8)), kobold(at=(6, 8)), WALL)) == {0, 1}
    assert hidden(foggy(kobold(at=(4, 8)), lightning(at=(6, 8), flying=True), WALL)) == set()


def test_what_one_unit_sees_its_whole_side_may_shoot_at():
    gunner, enemy = kobold("gun", at=(2, 8)), kobold(at=(16, 8))
    assert foggy([gunner, kobold(at=(6, 0))], enemy, phase=Phase.SHOOTING).offered(Attack)
    assert not foggy(gunner, enemy, phase=Phase.SHOOTING).offered(Attack)


def test_a_hidden_enemy_cannot_be_named_as_a_target():
    table = foggy(kobold("gun", at=(2, 8)), [kobold(at=(8, 8)), kobold(at=(16, 8))], phase=Phase.SHOOTING)
    assert table.refusal(Attack(0, 0, 2)) == table.refusal(Attack(0, 0, 99)) is not None


def test_a_unit_that_fires_shows_until_the_end_of_the_turn():
    table = foggy([kobold("gun", at=(2, 8)), kobold(at=(6, 0))], kobold(at=(16, 8)), phase=Phase.SHOOTING)
    assert hidden(table) == {0}
    assert hidden(table.miss().on_to(Phase.RESOLUTION)) == set()
    assert hidden(table.on_to(Phase.RECOVER)) == {0}


def test_a_unit_that_is_hit_shows_even_if_it_then_backs_out_of_sight():
    table = duel(kobold("gun"), kobold(counters=2), 10, rules=FOG).strike().damage(5).on_to(Phase.RESOLUTION).roll(6, 6)
    assert (table.red.cell, hidden(table)) == ((14, 8), set())


def test_a_unit_that_searches_shows():
    caches = tuple(Marker(MarkerKind.CACHE, (cell,)) for cell in ((20, 8), (20, 16), (12, 0)))
    table = foggy(kobold(), kobold(at=(20, 8)), None, Phase.RECOVER, rules=mission("recovery", "fog"), markers=caches)
    assert [event.cell for event in told(table, BLUE, (1,)) if isinstance(event, Spotted)] == [(20, 8)]


def test_a_unit_that_tests_a_mined_building_shows_since_both_sides_see_the_test():
    trap = (Marker(MarkerKind.TRAP, ((20, 8),)),)
    table = foggy(kobold(at=(16, 8)), kobold(), {(20, 8): "#"}, rules=under("fog", "demolitions"), markers=trap)
    assert hidden(table.move((18, 8))) == {1}


def test_all_who_are_under_a_blast_show_before_any_is_asked_to_block():
    blue, red = kobold(at=(4, 8)), kobold(at=(6, 8))
    table = foggy(blue, red, WALL, Phase.TACTICAL, rules=under("fog", "bombardment")).roll(1, 1)
    for _ in SIDES:
        table.answer(table.pending.answers[0])
    table.answer(CallStrike((5, 8))).roll(3, 3, 3).roll(4)
    assert (table.asks, hidden(table)) == ((BLUE, Kind.BLOCK), set())


def test_a_hidden_enemy_shows_where_it_was_last_seen_and_its_move_is_not_told():
    table = foggy(kobold(at=(10, 8)), kobold(at=(20, 8)))
    assert told(table, RED, Move(0, (6, 8), WEST)) == (Changed(0, Change.LOST_FROM_SIGHT),)
    assert fog.view(table.state, RED).units[0].cell == (10, 8)


def test_an_enemy_that_comes_into_sight_is_spotted_but_not_the_way_that_it_came():
    table = foggy(kobold(at=(6, 8)), kobold(at=(20, 8)))
    assert [(type(event), event.cell) for event in told(table, RED, Move(0, (10, 8), EAST))] == [(Spotted, (10, 8))]


def test_a_move_that_starts_and_ends_in_sight_is_told():
    table = foggy(kobold(at=(10, 8)), kobold(at=(20, 8)))
    assert told(table, RED, Move(0, (12, 8), EAST)) == (table.last(Moved),)


def test_a_side_is_not_told_whether_it_has_been_seen():
    table = foggy([kobold(at=(2, 8)), kobold(at=(12, 0))], kobold(at=(16, 8)))
    assert told(table, BLUE, Move(0, (6, 8), EAST)) == (table.last(Moved),)
    assert all(unit.last_seen is None for unit in fog.view(table.state, BLUE).squad(BLUE))


def corridor(enemy_at):
    """Blue at (3, 8), in a lane along row 8 whose mouth is screened by forest."""
    terrain = {(x, y): "#" for x in range(3, 12) for y in (7, 9)} | {(4, 8): "&"}
    return foggy(kobold(at=(3, 8), ap=1), kobold(at=enemy_at, facing=EAST), terrain)


@pytest.mark.parametrize("goal", [(7, 8), (9, 8)])
def test_a_unit_stops_short_of_an_enemy_that_it_had_not_seen(goal):
    table = corridor((7, 8)).move(goal, run=True)
    assert (table.blue.cell, table.changes(0), hidden(table)) == ((6, 8), [Change.BUMPED], set())


def test_a_leap_onto_a_hidden_enemy_does_not_end_inside_the_wall():
    table = foggy(kobold(at=(2, 8), traits=["leap"]), kobold(at=(5, 8)), columns("#", 3, 4)).move((5, 8))
    assert (table.blue.cell, table.changes(0)) == ((2, 8), [Change.BUMPED])


def test_a_flyer_passes_over_a_hidden_enemy():
    assert foggy(lightning(at=(4, 8)), kobold(at=(6, 8)), WALL).move((9, 8), flying=True).blue.cell == (9, 8)


def test_a_reserve_that_enters_on_a_hidden_enemy_ends_up_beside_it():
    blue = [kobold(at=(25, 0)), kobold(status=Status.RESERVE)]
    table = foggy(blue, kobold(at=(2, 8)), phase=Phase.TACTICAL, turn=4).roll(1, 1).answer(Place(1, (2, 8), EAST))
    assert distance(table.units[1].cell, (2, 8)) == 1


def can_undo(red, to):
    match = Match(record_of(foggy([kobold(at=(6, 8)), kobold(at=(6, 9))], red)))
    match.checkpoint()
    match.answer(Move(0, to, EAST))
    return match.undo()


def test_undo_stops_at_a_move_that_finds_an_enemy_or_finds_that_none_is_there():
    assert not can_undo(kobold(at=(20, 8)), (10, 8))
    assert not can_undo(kobold(at=(24, 8)), (10, 8))
    assert can_undo(kobold(at=(16, 8)), (8, 8))


# In any battle

MIXES = [
    ("pitched-battle", "airborne", "demolitions"),
    ("take-and-hold", "bombardment"),
    ("recovery", "light-gravity"),
    ("convoy", "poor-visibility"),
    ("rescue", "space"),
    ("breakthrough", "reserves"),
]
mixes = pytest.mark.parametrize("mix", MIXES, ids="+".join)


@cache
def played(mix):
    seed = MIXES.index(mix)
    battle = record(seed, scenario=mix[0], conditions=("fog", *mix[1:]), biome=("city", "forest")[seed % 2])
    return list(moments(battle.rules, battle.state, seed))


def lurkers(state, side):
    return [unit for unit in state.squad(1 - side) if Mark.UNSEEN in unit.marks]


@mixes
def test_either_side_sees_exactly_the_enemies_that_it_watches_or_that_have_shown_themselves(mix):
    for rules, *_, state, _ in played(mix):
        for side in SIDES:
            view, watched = fog.view(state, side), fog.watched(rules, state, side)
            for enemy in state.squad(1 - side):
                near = any(distance(unit.cell, enemy.cell) <= 10 for unit in state.squad(side))
                in_sight = near if enemy.flying else watched[enemy.cell[1], enemy.cell[0]]
                assert view.units[enemy.id].active == bool(in_sight or Mark.EXPOSED in enemy.marks)


def given_to(rules, state, side):
    """All that a player or a bot can learn at a decision."""
    view, asked = fog.view(state, side), engine.pending(rules, state)
    squad, cells = view.squad(side), list(product(range(0, 26, 3), range(0, 18, 3)))
    probes = [Attack(unit.id, 0, enemy.id) for unit in squad for enemy in view.units]
    probes += [Move(unit.id, cell, 0, unit.flying) for unit in squad[:2] for cell in cells]
    probes += [Place(unit.id, cell, 0) for unit in view.units if not unit.active for cell in cells[:12]]
    return (
        view,
        asked,
        asked.answers,
        [engine.refusal(rules, state, probe) for probe in probes],
        [cells_of(reach.reach(rules, view, unit, unit.flying).walk) for unit in squad],
        [forecast.threat_map(rules, view, unit).tolist() for unit in squad],
        [
            (preview.best_attack(rules, view, unit, enemy, True), preview.best_reply(rules, view, enemy, unit))
            for unit in squad
            for enemy in view.enemies(unit)
        ],
        objectives.standings(rules, view),
        bot("veteran")(rules, view, asked),
    )


@mixes
def test_moving_a_hidden_enemy_to_another_hidden_cell_changes_nothing_that_a_side_is_given(mix):
    random, by_kind = Random(0), {}
    for rules, state, asked, *_ in played(mix):
        if isinstance(asked, Decision) and lurkers(state, asked.side):
            by_kind.setdefault((asked.kind, asked.side), []).append((rules, state, asked.side))
    assert {side for _, side in by_kind} == set(SIDES)
    for rules, state, side in map(random.choice, by_kind.values()):
        expected, elsewhere = given_to(rules, state, side), state
        for enemy in lurkers(state, side):
            places = cells_of(reach.footing(rules, elsewhere, enemy, False) & ~fog.watched(rules, state, side))
            nearest = sorted(
                places, key=lambda cell: min((distance(cell, u.cell) for u in state.squad(side)), default=0)
            )
            cell = random.choice(nearest[: random.choice((5, len(places)))] or [enemy.cell])
            elsewhere = elsewhere.with_unit(evolve(enemy, cell=cell, facing=random.randrange(8), flying=False))
        assert given_to(rules, elsewhere, side) == expected


@mixes
def test_the_log_never_gives_away_the_place_of_a_hidden_enemy(mix):
    withheld = 0
    for rules, before, _, _, after, events in played(mix):
        for side in SIDES:
            seen = fog.as_seen(rules, before, events, side)
            shown = {event.unit for event in seen if isinstance(event, Spotted)}
            unseen = {unit.id for unit in lurkers(after, side)}
            withheld += bool(unseen) and len(seen) < len(events)
            for event in seen:
                if isinstance(event, Moved) and event.journey.path and after.turn == before.turn:
                    assert event.journey.unit not in unseen
                if isinstance(event, Moved):
                    assert event.journey.unit in shown or event.journey.unit not in (
                        u.id for u in lurkers(before, side)
                    )
                if isinstance(event, Placed | Scattered):
                    assert event.unit not in unseen
                if isinstance(event, TrapTested):
                    visible = [unit for unit in fog.view(before, side).units if unit.status is not Status.HIDDEN]
                    assert any(distance(unit.cell, cell) <= 2 for unit in visible for cell in event.cells)
    assert withheld
