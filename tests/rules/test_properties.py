"""What holds in any battle and on any board."""

import ast
import copy
import heapq
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest
from attrs import evolve, fields
from hypothesis import given, settings
from hypothesis import strategies as st

import skirmish.rules
from skirmish.catalog.loader import built_in
from skirmish.errors import IllegalAnswerError
from skirmish.model.answers import (
    Advance,
    Answer,
    Attack,
    CallStrike,
    Charge,
    ChooseGround,
    Decision,
    Finished,
    GivePoint,
    Kind,
    Move,
    Pass,
    Place,
    React,
    Retreat,
    Roll,
    TakeCover,
)
from skirmish.model.content import Rules
from skirmish.model.events import Moved
from skirmish.model.grid import DIRECTIONS
from skirmish.model.record import Request
from skirmish.model.state import State
from skirmish.model.steps import Phase
from skirmish.play.setup import new_record
from skirmish.rules import engine, reach, sight
from tests.rules.printed import MACHINES, TERRAIN
from tests.rules.random_play import Moment, moments
from tests.table import STANDARD, Table, board, kobold

SIDE = 16
CELLS = list(product(range(SIDE), repeat=2))
seeds = st.integers(0, 10**6)
quick = settings(derandomize=True, deadline=None, database=None, max_examples=25)

# The seed, whether the rules are classic, and the size.
BATTLES = [(seed, *setup) for seed, setup in enumerate(2 * list(product((False, True), ("lunch", "standard"))))]
# Then the scenario and its conditions.
MISSIONS = [
    (seed, False, "lunch", "convoy", "airborne", "bombardment", *more) for seed, more in enumerate(([], ["fog"]))
]
battles = pytest.mark.parametrize("battle", BATTLES + MISSIONS, ids=str)
plain_battles = pytest.mark.parametrize("battle", BATTLES, ids=str)


@cache
def played(seed, classic, size, scenario=None, *conditions) -> list[Moment]:
    request = Request(seed, size, scenario, classic=classic, gritty=seed % 3 == 0, conditions=conditions)
    record = new_record(built_in(), request)
    return list(moments(record.rules, record.state, seed))


def decisions(battle, most_of_a_kind=4) -> Iterator[tuple[Rules, State, Decision]]:
    for kind in Kind:
        found = [m for m in played(*battle) if isinstance(m.asked, Decision) and m.asked.kind is kind]
        for moment in Random(kind).sample(found, min(len(found), most_of_a_kind)):
            yield moment.rules, moment.before, engine.pending(moment.rules, moment.before)


@plain_battles
def test_random_play_ends_within_six_turns_with_every_fate_decided(battle):
    rules, *_, end, _ = played(*battle)[-1]
    assert isinstance(engine.pending(rules, end), Finished)
    assert (end.phase, end.turn <= 6) == (Phase.OVER, True)
    assert all(unit.loss.fate for unit in end.units if unit.loss)


def test_the_random_battles_meet_every_kind_of_decision():
    met = {m.asked.kind for battle in BATTLES + MISSIONS for m in played(*battle) if isinstance(m.asked, Decision)}
    assert met == set(Kind)


@plain_battles
def test_no_unit_is_ever_where_it_cannot_be_or_has_less_than_nothing(battle):
    for state in (moment.after for moment in played(*battle)):
        active = [unit for unit in state.units if unit.active]
        assert len({unit.cell for unit in active}) == len(active)
        assert all(unit.cell in state.board for unit in active)
        assert all(unit.flying or TERRAIN[state.board.glyph(unit.cell)][0] for unit in active)
        assert all(len(MACHINES[unit.machine].speed) == 2 for unit in active if unit.flying)
        assert all(unit.ap >= 0 and unit.counters <= MACHINES[unit.machine].structure for unit in state.units)
        assert all((mount.reloads or 0) >= 0 for unit in state.units for mount in unit.mounts)


@battles
def test_listed_answers_are_distinct_and_accepted(battle):
    random = Random(0)
    for rules, state, asked in decisions(battle):
        assert len(set(asked.answers)) == len(asked.answers) > 0
        for answer in random.sample(asked.answers, min(len(asked.answers), 25)):
            assert engine.apply(rules, state, answer)[0] != state


def near_misses(state, answer, random) -> Iterator[Answer]:
    """The answer with each of its parts changed in turn, and an answer of every other class."""
    unit = random.randint(-1, len(state.units))
    cell = random.randint(-1, state.board.width), random.randint(-1, state.board.height)
    for field in fields(type(answer)):
        value = getattr(answer, field.name)
        if field.name == "cell":
            others = [cell, *((value[0] + dx, value[1] + dy) for dx, dy in random.sample(DIRECTIONS, 2))]
        elif field.name == "options":
            others = [(), ("ammo-burn",), ("precise",), ("airburst",), ("burst",)]
        else:
            others = [not value] if isinstance(value, bool) else [-1, random.randrange(8), random.randrange(4), 12]
        yield from (evolve(answer, **{field.name: other}) for other in others)
    yield from (Pass(), React(), GivePoint(unit), Advance(unit), Retreat(unit), TakeCover(unit), ChooseGround(0, True))
    yield from (Place(unit, cell, 0), Move(unit, cell, 0), Charge(unit, 0, cell), Attack(unit, 0, 0), CallStrike(cell))


@battles
def test_answers_that_are_not_listed_are_refused(battle):
    random = Random(0)
    for rules, state, asked in decisions(battle):
        listed = set(asked.answers)
        for answer in random.choices(asked.answers, k=2):
            for wrong in (miss for miss in near_misses(state, answer, random) if miss not in listed):
                with pytest.raises(IllegalAnswerError):
                    engine.apply(rules, state, wrong)


@battles
def test_apply_leaves_its_state_alone_and_always_gives_the_same_result(battle):
    for rules, before, _, answer, after, events in played(*battle)[::-7]:
        kept = copy.deepcopy(before)
        assert engine.apply(rules, before, answer) == engine.apply(rules, kept, answer) == (after, events)
        assert before == kept


def rough_ground(random):
    glyphs = random.choices([*TERRAIN, *"..##!"], k=len(CELLS))
    return dict(zip(CELLS, glyphs, strict=True))


@quick
@given(seeds)
def test_sight_is_mutual(seed):
    random = Random(seed)
    land = board({cell: glyph for cell, glyph in rough_ground(random).items() if random.random() < 0.4}, SIDE, SIDE)
    pairs = [random.sample(CELLS, 2) for _ in range(300)]
    lines = [sight.has_line(STANDARD, land, a, b) for a, b in pairs]
    assert lines == [sight.has_line(STANDARD, land, b, a) for a, b in pairs]
    assert set(lines) == {True, False}


def steps_from(cell, terrain, enemies):
    """Each cell that one step on foot leads to, with its going."""

    def going(x, y):
        return TERRAIN[terrain.get((x, y), "#")][0]

    x, y = cell
    return {
        (x + dx, y + dy): going(x + dx, y + dy)
        for dx, dy in DIRECTIONS
        if going(x + dx, y + dy) and (x + dx, y + dy) not in enemies and (going(x + dx, y) or going(x, y + dy))
    }


def costs_within(movement, start, terrain, enemies):
    """Dijkstra's algorithm, going on from a cell only while there is movement left."""
    costs, frontier = {}, [(0, start)]
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if cell not in costs:
            costs[cell] = cost
            for onto, going in steps_from(cell, terrain, enemies).items() if cost < movement else ():
                heapq.heappush(frontier, (cost + going, onto))
    return costs


@quick
@given(seeds)
def test_a_move_reaches_and_costs_what_dijkstra_says_and_is_made_as_previewed(seed):
    random = Random(seed)
    start, friend, *enemies = random.sample(list(product(range(4, 12), repeat=2)), 5)
    terrain = rough_ground(random) | dict.fromkeys((start, friend, *enemies), ".")
    blue, red = [kobold(at=start, ap=1), kobold(at=friend)], [kobold(at=cell) for cell in enemies]
    table = Table(Phase.MOVEMENT, blue, red, board(terrain, SIDE, SIDE))
    walks, costs = (costs_within(movement, start, terrain, enemies) for movement in (4, 8))
    assert table.destinations() == set(walks) - {friend}
    assert table.destinations(run=True) == set(costs) - set(walks) - {friend}

    for move in random.choices([move for move in table.offered(Move) if move.unit == 0], k=12):
        preview = reach.plan_move(STANDARD, table.state, move)
        path = (start, *preview.path)
        walked = sum(steps_from(cell, terrain, enemies)[onto] for cell, onto in zip(path, preview.path, strict=False))
        assert (path[-1], walked, preview.cost) == (move.cell, costs[move.cell], costs[move.cell])

        state, events = engine.apply(STANDARD, table.state, move)
        if isinstance(engine.pending(STANDARD, state), Roll):
            state, events = engine.apply(STANDARD, state, (1, 1))
        assert events[-1] == Moved(preview)
        assert state.units == reach.after_move(STANDARD, table.state, move).units


def test_the_rules_name_no_content_id():
    catalog = built_in()
    tables = catalog.terrain, catalog.traits, catalog.weapons, catalog.machines, catalog.pilots, catalog.factions
    ids = set().union(*tables, catalog.rulesets, catalog.scenarios, catalog.conditions, catalog.deployments)
    named = [
        (path.name, node.value)
        for path in Path(skirmish.rules.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and node.value in ids
    ]
    assert named == []
