"""What the field itself does: weather, bombardment and traps."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from skirmish.model.answers import Answer, CallStrike, Decision, Dice, Kind, Pass, Roll
from skirmish.model.content import Rules
from skirmish.model.events import Exploded, Scattered, TrapTested, WeatherRolled
from skirmish.model.grid import Area, Board, Cell, distance
from skirmish.model.mission import Blast, Traps, Weather
from skirmish.model.state import MarkerKind, State
from skirmish.model.steps import Bombard, Bystander, Explode, RollWeather, Splash, TestTrap
from skirmish.model.unit import Unit
from skirmish.rules import fog, resolver, stats
from skirmish.rules.dice import FACES, chance, d3
from skirmish.rules.ground import within
from skirmish.rules.odds import BLOCKING, Odds, impact_odds
from skirmish.rules.terms import blast_terms
from skirmish.rules.work import Handler, Work, rolls

SCATTER_DICE = 3


def strike_of(rules: Rules) -> Blast | None:
    return next((condition.strike for condition in rules.conditions if condition.strike), None)


def traps_of(rules: Rules) -> Traps | None:
    return next((condition.traps for condition in rules.conditions if condition.traps), None)


def weather_of(rules: Rules) -> tuple[Weather, ...]:
    return next((condition.weather for condition in rules.conditions if condition.weather), ())


def _offset(dice: Dice) -> Cell:
    """One d3 for west, neither or east; one for north, neither or south; and one for how far."""
    across, down, far = map(d3, dice)
    return (across - 2) * far, (down - 2) * far


def scattered(board: Board, cell: Cell, dice: Dice) -> Cell:
    dx, dy = _offset(dice)
    return min(max(cell[0] + dx, 0), board.width - 1), min(max(cell[1] + dy, 0), board.height - 1)


@cache
def _offsets() -> dict[Cell, float]:
    counts = Counter(map(_offset, product(FACES, repeat=SCATTER_DICE)))
    return {offset: count / counts.total() for offset, count in counts.items()}


def chance_under_strike(board: Board, blast: Blast, cell: Cell) -> NDArray[np.float64]:
    """[y, x]: for each point of aim, the chance that the strike comes down on `cell`."""
    ys, xs = np.ogrid[: board.height, : board.width]
    under = np.zeros((board.height, board.width))
    for (dx, dy), share in _offsets().items():
        across = abs(np.clip(xs + dx, 0, board.width - 1) - cell[0]) <= blast.radius
        under += share * (across & (abs(np.clip(ys + dy, 0, board.height - 1) - cell[1]) <= blast.radius))
    return under


def blast_odds(rules: Rules, blast: Blast, unit: Unit) -> list[Odds]:
    """For each face of the blast's die, what it does to a unit under it that blocks if it can."""
    who = stats.fighter(rules, unit)
    terms = blast_terms(rules, who)
    impacts = (resolver.begin_impact(terms, blast.power + die, stats.reaction_points(unit)) for die in FACES)
    return [impact_odds(terms, impact, who.crippled, BLOCKING) for impact in impacts]


def _ask_weather(rules: Rules, state: State, step: RollWeather) -> Roll | None:
    return Roll(1) if weather_of(rules) else None


def _run_weather(work: Work, step: RollWeather, dice: Dice | None) -> None:
    if dice is not None:
        table = weather_of(work.rules)
        today, any_day = table[(dice[0] - 1) * len(table) // len(FACES)], {ref for day in table for ref in day.traits}
        units = (
            evolve(u, traits=(*(ref for ref in u.traits if ref not in any_day), *today.traits))
            for u in work.state.units
        )
        work.set(weather=today.name, units=tuple(units))
        work.emit(WeatherRolled(dice[0], today.name))


def _ask_bombard(rules: Rules, state: State, step: Bombard) -> Decision | Roll | None:
    if not strike_of(rules):
        return None
    if step.cell is not None:
        return Roll(SCATTER_DICE)
    everywhere = Area(0, 0, state.board.width, state.board.height)
    return Decision(step.side, Kind.STRIKE, lambda: (*map(CallStrike, everywhere.cells()), Pass()))


def _refuse_bombard(rules: Rules, state: State, step: Bombard, answer: Answer) -> str | None:
    legal = isinstance(answer, Pass) or (isinstance(answer, CallStrike) and answer.cell in state.board)
    return None if legal else "Aim the strike at a cell of the map, or pass."


def _run_bombard(work: Work, step: Bombard, answer: CallStrike | Pass | Dice | None) -> None:
    if isinstance(answer, CallStrike):
        work.push(evolve(step, cell=answer.cell))
    elif isinstance(answer, tuple) and step.cell and (blast := strike_of(work.rules)):
        landed = scattered(work.state.board, step.cell, answer)
        work.emit(Scattered(step.side, answer, step.cell, landed))
        work.push(Explode((landed,), blast))


def come_near(work: Work, unit: Unit) -> None:
    """Test the traps that a unit has just stopped near. Both sides see the test, so the unit shows."""
    if traps := traps_of(work.rules):
        for trap in work.state.marked(MarkerKind.TRAP):
            if any(distance(cell, unit.cell) <= traps.blast.radius for cell in trap.cells):
                fog.expose(work, unit.id)
                work.push(TestTrap(trap.cells))


def trap_needs(rules: Rules, state: State) -> int | None:
    """The score on which the next trap goes off."""
    traps = traps_of(rules)
    return traps.go_off_on[state.traps_sprung] if traps and state.traps_sprung < len(traps.go_off_on) else None


def trap_risk(rules: Rules, state: State) -> NDArray[np.float64]:
    """[y, x]: the chance that a trap goes off when a move ends in each cell."""
    traps, needs = traps_of(rules), trap_needs(rules, state)
    if traps is None or needs is None:
        return np.zeros((state.board.height, state.board.width))
    mined = (cell for trap in state.marked(MarkerKind.TRAP) for cell in trap.cells)
    return np.where(within(state.board, mined, traps.blast.radius), float(chance(1, lambda d: d[0] >= needs)), 0.0)


def _ask_trap(rules: Rules, state: State, step: TestTrap) -> Roll | None:
    return Roll(1) if any(trap.cells == step.cells for trap in state.marked(MarkerKind.TRAP)) else None


def _run_trap(work: Work, step: TestTrap, dice: Dice | None) -> None:
    traps, needs = traps_of(work.rules), trap_needs(work.rules, work.state)
    if dice is None or traps is None or needs is None:
        return
    work.emit(TrapTested(step.cells, dice[0], needs))
    if dice[0] >= needs:
        work.set(traps_sprung=work.state.traps_sprung + 1)
        work.change_terrain(step.cells, next(t.glyph for t in work.rules.terrain.values() if t.id == traps.becomes))
        work.push(Explode(step.cells, traps.blast))
    live = trap_needs(work.rules, work.state) is not None
    work.set_markers(m for m in work.state.markers if m.kind is not MarkerKind.TRAP or (live and m.cells != step.cells))


def _run_explode(work: Work, step: Explode, dice: Dice) -> None:
    power = step.blast.power + dice[0]
    work.emit(Exploded(step.cells, step.blast.radius, dice[0], power))
    under = [
        u for u in work.state.units if u.active and any(distance(u.cell, c) <= step.blast.radius for c in step.cells)
    ]
    for unit in under:
        fog.expose(work, unit.id)
    struck = (Bystander(unit.id, blast_terms(work.rules, stats.fighter(work.rules, unit))) for unit in under)
    work.push(*(Splash(None, bystander, power) for bystander in struck))


HANDLERS: dict[type, Handler] = {
    RollWeather: Handler(_run_weather, _ask_weather),
    Bombard: Handler(_run_bombard, _ask_bombard, _refuse_bombard),
    TestTrap: Handler(_run_trap, _ask_trap),
    Explode: Handler(_run_explode, rolls(1)),
}
