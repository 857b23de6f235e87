"""Searching for the prize, carrying it and dropping it."""

from skirmish.model.answers import Dice, Roll
from skirmish.model.content import Rules
from skirmish.model.events import Change, Tested, Trial
from skirmish.model.grid import distance
from skirmish.model.mission import Goal
from skirmish.model.state import Marker, MarkerKind, State
from skirmish.model.steps import Search
from skirmish.model.unit import Mark, Unit
from skirmish.rules import fog, reach
from skirmish.rules.work import Handler, Work

SEARCH_RADIUS = 1
SOUGHT = (MarkerKind.CACHE, MarkerKind.PRIZE)


def can_search(unit: Unit) -> bool:
    return not (unit.flying or unit.asset) and unit.marks.isdisjoint({Mark.FLEEING, Mark.DOWN})


def _next_search(state: State) -> tuple[Marker, Unit] | None:
    """The nearest unit searches a marker; of equals, the one whose side has the initiative."""
    units = [unit for side in state.order for unit in state.squad(side) if can_search(unit)]
    for marker in state.markers:
        near = [u for u in units if marker.kind in SOUGHT and distance(u.cell, marker.cell) <= SEARCH_RADIUS]
        if near:
            return marker, min(near, key=lambda unit: distance(unit.cell, marker.cell))
    return None


def _ask(rules: Rules, state: State, step: Search) -> Roll | None:
    return Roll(1) if len(state.marked(MarkerKind.CACHE)) > 1 and _next_search(state) else None


def _run(work: Work, step: Search, dice: Dice | None) -> None:
    objective, found = work.rules.scenario.objective(Goal.PRIZE), _next_search(work.state)
    if objective is None or found is None:
        return
    marker, unit = found
    fog.expose(work, unit.id)
    if dice is not None:
        work.emit(Tested(unit.id, Trial.SEARCH, dice, 0, objective.find_on, dice[0] >= objective.find_on))
        if dice[0] < objective.find_on:
            work.set_markers(kept for kept in work.state.markers if kept != marker)
            work.push(step)
            return
    work.set_markers(kept for kept in work.state.markers if kept.kind not in SOUGHT)
    work.set(carrier=unit.id)
    work.update(unit.id, traits=(*unit.traits, objective.trait) if objective.trait else unit.traits)
    work.announce(unit.id, Change.TOOK_PRIZE)


def drop(work: Work, unit_id: int) -> None:
    """The carrier has left the battle, and the prize stays where it was."""
    if work.state.carrier == unit_id:
        unit = work.unit(unit_id)
        cell = reach.nearest_footing(work.rules, work.state, unit, unit.cell)
        work.set(carrier=None)
        work.announce(unit_id, Change.DROPPED_PRIZE)
        work.set_markers((*work.state.markers, Marker(MarkerKind.PRIZE, (cell,))))


HANDLERS: dict[type, Handler] = {Search: Handler(_run, _ask)}
