"""Random legal play that is quick, since it picks an answer without listing the thousands that there are."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from skirmish.model.answers import Answer, CallStrike, Decision, Dice, Finished, Kind, Move, Pass, Pending, Place, Roll
from skirmish.model.content import Rules
from skirmish.model.events import Event
from skirmish.model.grid import distance, facing_towards
from skirmish.model.state import State, other
from skirmish.rules import deployment, engine, fog, objectives, reach, reserves, targeting
from skirmish.rules.ground import cells_of

MOST_STEPS = 30_000


class Moment(NamedTuple):
    rules: Rules
    before: State
    asked: Pending
    answer: Answer | Dice
    after: State
    events: tuple[Event, ...]


def moments(rules: Rules, state: State, seed: int) -> Iterator[Moment]:
    random = Random(seed)
    for _ in range(MOST_STEPS):
        if isinstance(asked := engine.pending(rules, state), Finished):
            return
        if isinstance(asked, Roll):
            answer = tuple(random.randint(1, 6) for _ in range(asked.dice))
        else:
            answer = quick_answer(rules, fog.view(state, asked.side), asked, random)
        after, events = engine.apply(rules, state, answer)
        yield Moment(rules, state, asked, answer, after, events)
        state = after
    raise AssertionError("the battle did not end")


def quick_answer(rules: Rules, view: State, asked: Decision, random: Random) -> Answer:
    match asked.kind:
        case Kind.MOVE:
            return Pass() if random.random() < 0.02 else _move(rules, view, asked.side, random)
        case Kind.DEPLOY:
            unit = random.choice(deployment.waiting(view, asked.side))
            return Place(unit.id, random.choice(deployment.free_places(rules, view, asked.side)), random.randrange(8))
        case Kind.ARRIVE:
            unit = random.choice(reserves.in_reserve(view, asked.side))
            if cells := cells_of(reserves.entry_cells(rules, view, unit)):
                return Place(unit.id, random.choice(cells), random.randrange(8))
        case Kind.SHOOT | Kind.MELEE:
            return Pass() if random.random() < 0.05 else _attack(rules, view, asked.side, random)
        case Kind.STRIKE:
            return CallStrike(random.choice(view.units).cell)
    return random.choice(asked.answers)


def _attack(rules: Rules, view: State, side: int, random: Random) -> Answer:
    pairs = [(unit, enemy) for unit in view.squad(side) for enemy in view.enemies(unit)]
    for unit, enemy in random.sample(pairs, len(pairs)):
        if plans := list(targeting.attacks_by(rules, view, unit, every_pivot=False, targets=[enemy])):
            return random.choice(plans).attack
    return Pass()


def _move(rules: Rules, view: State, side: int, random: Random) -> Move:
    """Most moves make for an enemy or an objective, or random play would seldom come to either."""
    unit = random.choice(reach.movers(rules, view, side))
    modes = reach.modes(rules, view, unit)
    flying = random.choice(modes) if random.random() < 0.4 else modes[0]
    cells = reach.reach(rules, view, unit, flying)
    ends = [(cell, False) for cell in cells_of(cells.walk)]
    if unit.asset or random.random() < 0.3:
        ends += [(cell, True) for cell in cells_of(cells.run)]
    if not ends:
        return Move(unit.id, unit.cell, unit.facing, unit.flying)
    foe = min(
        (enemy.cell for enemy in view.enemies(unit)),
        key=lambda cell: distance(cell, unit.cell),
        default=view.home(other(side)).middle,
    )
    goals = [foe]
    if (exits := objectives.exits(rules, view, unit)) is not None:
        goals = cells_of(exits)
    elif view.markers and unit.id % 2:
        goals = [marker.cell for marker in view.markers]
    goal = min(goals, key=lambda cell: distance(cell, unit.cell))
    cell, run = min(random.choices(ends, k=random.choice((1, 12, 30))), key=lambda end: distance(end[0], goal))
    return Move(unit.id, cell, facing_towards(cell, foe) if random.random() < 0.9 else random.randrange(8), flying, run)


def check_invariants(rules: Rules, state: State) -> None:
    active = [unit for unit in state.units if unit.active]
    assert len({unit.cell for unit in active}) == len(active)
    assert all(unit.cell in state.board for unit in active)
    assert all(unit.flying or rules.terrain[state.board.glyph(unit.cell)].going for unit in active)
    assert all(rules.machines[unit.machine].flight for unit in active if unit.flying)
    assert all(unit.ap >= 0 and unit.counters <= rules.machines[unit.machine].structure for unit in state.units)
    assert all((mount.reloads or 0) >= 0 for unit in state.units for mount in unit.mounts)
    assert state.carrier is None or state.units[state.carrier].active
