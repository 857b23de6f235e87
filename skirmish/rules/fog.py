"""What each side can see. Whoever makes a decision, player or bot, is given a view and never the state."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np
from attrs import evolve

from skirmish.model import events
from skirmish.model.content import Rules
from skirmish.model.events import Change, Event
from skirmish.model.grid import distance
from skirmish.model.state import SIDES, State, other
from skirmish.model.unit import Mark, Status, Unit
from skirmish.rules import sight
from skirmish.rules.ground import Mask, distances_from
from skirmish.rules.work import Work

PUBLIC_CHANGES = (Change.HELD_BACK, Change.WITHDREW, Change.EXITED, Change.TOOK_PRIZE, Change.DROPPED_PRIZE)


def limit(rules: Rules) -> int | None:
    """How far a unit can see an enemy, if there is fog."""
    return min((condition.sight for condition in rules.conditions if condition.sight), default=None)


def view(state: State, side: int) -> State:
    """The battle with the enemies that a side cannot see hidden, each where it was last seen."""
    if not any(Mark.UNSEEN in unit.marks and unit.side != side for unit in state.units):
        return _as_if_in_sight(state, side)
    guess = state.home(other(side)).middle
    units = (_hidden(unit, guess) if Mark.UNSEEN in unit.marks and unit.side != side else unit for unit in state.units)
    return _as_if_in_sight(evolve(state, units=tuple(units)), side)


def _hidden(unit: Unit, guess: tuple[int, int]) -> Unit:
    cell = unit.last_seen or guess
    return evolve(unit, status=Status.HIDDEN, cell=cell, facing=0, flying=False, marks=frozenset(), free_runs_used=0)


def _as_if_in_sight(state: State, side: int) -> State:
    """A side does not know which of its own units the enemy can see."""
    known = [u for u in state.units if u.side == side and (Mark.UNSEEN in u.marks or u.last_seen)]
    for unit in known:
        state = state.with_unit(evolve(unit, marks=unit.marks - {Mark.UNSEEN}, last_seen=None))
    return state


def watched(rules: Rules, state: State, side: int) -> Mask:
    """The cells in which a side would see an enemy on the ground."""
    cells = np.zeros((state.board.height, state.board.width), np.bool_)
    if (reach := limit(rules)) is None:
        return ~cells
    for unit in state.squad(side):
        cells |= sight.lines_from(rules, state.board, unit) & (distances_from(state.board, unit.cell) <= reach)
    return cells


def look_around(work: Work) -> None:
    """Bring each side's knowledge up to date."""
    if (reach := limit(work.rules)) is None:
        return
    rules, state = work.rules, work.state
    for side in SIDES:
        watchers = state.squad(other(side))
        for unit in state.squad(side):
            seen = Mark.EXPOSED in unit.marks or any(
                distance(unit.cell, watcher.cell) <= reach and sight.sees(rules, state.board, watcher, unit)
                for watcher in watchers
            )
            if seen:
                _sight(work, unit)
            elif Mark.UNSEEN not in unit.marks:
                work.mark(unit.id, Mark.UNSEEN)
                work.announce(unit.id, Change.LOST_FROM_SIGHT)


def expose(work: Work, unit_id: int) -> None:
    """A unit that attacks, is hit or otherwise gives itself away shows for the rest of the turn."""
    if limit(work.rules):
        work.mark(unit_id, Mark.EXPOSED)
        _sight(work, work.unit(unit_id))


def _sight(work: Work, unit: Unit) -> None:
    marks = unit.marks - {Mark.UNSEEN}
    if Mark.UNSEEN in unit.marks:
        work.emit(events.Spotted(unit.id, unit.cell, unit.facing, unit.flying, marks))
    if Mark.UNSEEN in unit.marks or unit.last_seen != unit.cell:
        work.update(unit.id, marks=marks, last_seen=unit.cell)


def as_seen(rules: Rules, before: State, happened: tuple[Event, ...], side: int) -> tuple[Event, ...]:
    """The events of one `apply` that a side learns of. It follows a move only if it sees both ends."""
    return happened if limit(rules) is None else tuple(_seen(before, happened, side))


def _seen(before: State, happened: tuple[Event, ...], side: int) -> Iterator[Event]:
    unseen = {unit.id for unit in before.units if Mark.UNSEEN in unit.marks or not unit.active}
    for index, event in enumerate(happened):
        unit = event.journey.unit if isinstance(event, events.Moved) else getattr(event, "unit", None)
        sighting = isinstance(event, events.Spotted) or event == _lost(unit)
        if unit is None or before.units[unit].side == side:
            if not sighting:
                yield event
        elif sighting:
            (unseen.discard if isinstance(event, events.Spotted) else unseen.add)(unit)
            yield event
        elif _is_public(event) or (unit not in unseen and not _vanishes(event, unit, happened[index:])):
            yield event


def _lost(unit: int | None) -> Event | None:
    return None if unit is None else events.Changed(unit, Change.LOST_FROM_SIGHT)


def _vanishes(event: Event, unit: int, rest: tuple[Event, ...]) -> bool:
    same_phase = takewhile(lambda later: not isinstance(later, events.PhaseBegan), rest)
    return isinstance(event, events.Moved) and bool(event.journey.path) and _lost(unit) in list(same_phase)


def _is_public(event: Event) -> bool:
    if isinstance(event, events.Changed):
        return event.change in PUBLIC_CHANGES
    if isinstance(event, events.Tested):
        return event.trial in (events.Trial.ESCAPE, events.Trial.FORTITUDE)
    return isinstance(event, events.PointGiven | events.FateDecided)
