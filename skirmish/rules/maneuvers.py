"""Advance, Retreat and Take cover, in the resolution phase."""

from collections.abc import Iterator

from attrs import evolve

from skirmish.model.answers import Advance, Decision, Kind, Maneuver, Pass, Retreat, TakeCover
from skirmish.model.content import BEST_COVER, Rules
from skirmish.model.events import Change
from skirmish.model.grid import Cell, opposite, step
from skirmish.model.state import State
from skirmish.model.steps import Gait, Journey, Maneuvers
from skirmish.model.unit import Mark, Unit
from skirmish.rules import fog, reach, stats, travel
from skirmish.rules.paths import can_step
from skirmish.rules.work import Handler, Work

SHIFT_CELLS = 2


def plan_shift(rules: Rules, state: State, shift: Advance | Retreat) -> Journey:
    """Straight ahead or straight back, whatever the going, until something is in the way."""
    unit, forward = state.units[shift.unit], isinstance(shift, Advance)
    heading = unit.facing if forward else opposite(unit.facing)
    path: list[Cell] = []
    cell, footing = unit.cell, reach.footing(rules, state, unit, unit.flying)
    while len(path) < SHIFT_CELLS and Mark.DOWN not in unit.marks and stats.speed(rules, unit):
        if not can_step(rules, state.board, cell, heading, unit.flying, stats.stride(rules, unit)):
            break
        cell = step(cell, heading)
        if not footing[cell[1], cell[0]]:
            break
        path.append(cell)
    return Journey(unit.id, Gait.ADVANCE if forward else Gait.RETREAT, tuple(path), 0, unit.facing)


def plan_maneuver(rules: Rules, state: State, maneuver: Maneuver) -> tuple[Unit, Journey]:
    """The unit as it would be afterwards, and its way there."""
    unit = state.units[maneuver.unit]
    if isinstance(maneuver, TakeCover):
        return evolve(unit, marks=unit.marks | {Mark.DUG_IN}), Journey(unit.id, Gait.WALK, (), 0, unit.facing)
    journey = plan_shift(rules, state, maneuver)
    return reach.arrived(unit, journey), journey


def maneuvers_of(rules: Rules, state: State, unit: Unit) -> Iterator[Maneuver]:
    if not stats.reaction_points(unit) or Mark.MANEUVERED in unit.marks or not stats.speed(rules, unit):
        return
    if not {Mark.STUNNED, Mark.USED_FREE_ATTACK} <= unit.marks:
        yield from (shift for shift in (Advance(unit.id), Retreat(unit.id)) if plan_shift(rules, state, shift).path)
    if not unit.flying and Mark.DUG_IN not in unit.marks and stats.cover(rules, state.board, unit) < BEST_COVER:
        yield TakeCover(unit.id)


def _ask(rules: Rules, state: State, current: Maneuvers) -> Decision | None:
    state = fog.view(state, current.side)
    found = [maneuver for unit in state.squad(current.side) for maneuver in maneuvers_of(rules, state, unit)]
    return Decision(current.side, Kind.MANEUVER, lambda: (*found, Pass())) if found else None


def _run(work: Work, current: Maneuvers, answer: Maneuver | Pass | None) -> None:
    if answer is None or isinstance(answer, Pass):
        return
    work.push(current)
    work.spend(answer.unit)
    work.mark(answer.unit, Mark.MANEUVERED)
    if isinstance(answer, TakeCover):
        work.mark(answer.unit, Mark.DUG_IN)
        work.announce(answer.unit, Change.DUG_IN)
    else:
        travel.set_out(work, plan_shift(work.rules, fog.view(work.state, current.side), answer))


HANDLERS: dict[type, Handler] = {Maneuvers: Handler(_run, _ask)}
