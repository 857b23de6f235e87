"""Reserves: when they enter, and where."""

from collections.abc import Iterator
from fractions import Fraction

from attrs import evolve

from skirmish.model.answers import Answer, Decision, Dice, Kind, Pass, Place, Roll
from skirmish.model.content import Rules
from skirmish.model.events import Scattered, Tested, Trial
from skirmish.model.grid import FACINGS
from skirmish.model.state import State
from skirmish.model.steps import Drop, HandOut, Reinforce
from skirmish.model.unit import Status, Unit
from skirmish.rules import deployment, fog, hazards, objectives, reach, stats
from skirmish.rules.dice import chance
from skirmish.rules.ground import OPEN, Mask, area_mask, cells_of, ground
from skirmish.rules.work import Handler, Work


def in_reserve(state: State, side: int) -> list[Unit]:
    return [unit for unit in state.units if unit.side == side and unit.status is Status.RESERVE]


def reinforcement(rules: Rules, state: State, side: int, points: int) -> Reinforce:
    """This turn's wave. Whoever is left after the last one enters at once."""
    waves = objectives.role_of(rules, state, side).waves or rules.ruleset.waves
    waiting = len(in_reserve(state, side))
    if wave := next((wave for wave in waves if wave.turn == state.turn), None):
        return Reinforce(side, points, (waiting * wave.percent + 99 * wave.round_up) // 100, wave.ap)
    return Reinforce(side, points, waiting * all(wave.turn < state.turn for wave in waves), 0)


def _drop_on(rules: Rules) -> int | None:
    return next((condition.drop_on for condition in rules.conditions if condition.drop_on), None)


def entry_cells(rules: Rules, state: State, unit: Unit) -> Mask:
    """Its deployment area, and any open ground if it can drop."""
    cells = area_mask(state.board, state.home(unit.side))
    stride = stats.stride(rules, unit)
    if _drop_on(rules) and (stats.can_fly(rules, unit) or stats.jump(rules, unit) or stride.skims or stride.drifts):
        cells |= ground(rules, state.board).going == OPEN
    if (exits := objectives.exits(rules, state, unit)) is not None:
        cells &= ~exits
    return cells & reach.footing(rules, state, unit, flying=False)


def _best_piloting(state: State, side: int) -> int:
    return max(unit.pilot.piloting for unit in state.units if unit.side == side and unit.in_play)


def drop_chance(rules: Rules, state: State, side: int) -> Fraction:
    return chance(1, lambda dice: dice[0] + _best_piloting(state, side) >= (_drop_on(rules) or 0))


def _entries(rules: Rules, state: State, step: Reinforce) -> Iterator[Answer]:
    for unit in in_reserve(state, step.side):
        yield from (Place(unit.id, cell, f) for cell in cells_of(entry_cells(rules, state, unit)) for f in FACINGS)
    if step.ap:
        yield Pass()


def _ask(rules: Rules, state: State, step: Reinforce) -> Decision | None:
    if not step.count or step.ap > step.points:
        return None
    seen = fog.view(state, step.side)
    if not any(entry_cells(rules, seen, unit).any() for unit in in_reserve(seen, step.side)):
        return None
    return Decision(step.side, Kind.ARRIVE, lambda: _entries(rules, seen, step))


def _refuse(rules: Rules, state: State, step: Reinforce, answer: Answer) -> str | None:
    if isinstance(answer, Pass):
        return None if step.ap else "These reserves must enter now."
    if not isinstance(answer, Place) or answer.unit not in (unit.id for unit in in_reserve(state, step.side)):
        return "Place a unit that is in reserve."
    if answer.facing not in FACINGS or answer.cell not in state.board:
        return "That is off the map, or no facing."
    cells = entry_cells(rules, fog.view(state, step.side), state.units[answer.unit])
    return None if cells[answer.cell[1], answer.cell[0]] else "A reserve cannot enter there."


def _run(work: Work, step: Reinforce, answer: Place | Pass | None) -> None:
    if not isinstance(answer, Place):
        work.push(HandOut(step.side, step.points))
        return
    work.push(evolve(step, points=step.points - step.ap, count=step.count - 1))
    if answer.cell in work.state.home(step.side):
        deployment.set_down(work, answer.unit, answer.cell, answer.facing)
    else:
        work.push(Drop(answer.unit, answer.cell, answer.facing))


def _ask_drop(rules: Rules, state: State, step: Drop) -> Roll:
    return Roll(hazards.SCATTER_DICE if step.scattering else 1)


def _run_drop(work: Work, step: Drop, dice: Dice) -> None:
    side, cell = work.unit(step.unit).side, step.cell
    if step.scattering:
        cell = hazards.scattered(work.state.board, step.cell, dice)
        work.emit(Scattered(side, dice, step.cell, cell, step.unit))
    else:
        bonus, needs = _best_piloting(work.state, side), _drop_on(work.rules) or 0
        work.emit(Tested(step.unit, Trial.DROP, dice, bonus, needs, dice[0] + bonus >= needs))
        if dice[0] + bonus < needs:
            work.push(evolve(step, scattering=True))
            return
    deployment.set_down(work, step.unit, cell, step.facing)
    hazards.come_near(work, work.unit(step.unit))


HANDLERS: dict[type, Handler] = {Reinforce: Handler(_run, _ask, _refuse), Drop: Handler(_run_drop, _ask_drop)}
