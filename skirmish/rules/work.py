"""What every step's handler is made of."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve, frozen

from skirmish.model.answers import Answer, Decision, Kind, Pass, React, Roll
from skirmish.model.content import Rules
from skirmish.model.events import Change, Changed, Event, MarkersChanged, PointsSpent, TerrainChanged
from skirmish.model.grid import Cell
from skirmish.model.state import Marker, State
from skirmish.model.steps import Step
from skirmish.model.unit import Mark, Unit


class Work:
    """The scratch pad of one call to `apply`. The states that it passes through are all frozen."""

    def __init__(self, rules: Rules, state: State) -> None:
        self.rules = rules
        self.state = state
        self.events: list[Event] = []

    def unit(self, unit_id: int) -> Unit:
        return self.state.units[unit_id]

    def set(self, **changes: Any) -> None:
        self.state = evolve(self.state, **changes)

    def update(self, unit_id: int, **changes: Any) -> None:
        self.state = self.state.with_unit(evolve(self.unit(unit_id), **changes))

    def update_side(self, side: int, **changes: Any) -> None:
        sides = list(self.state.sides)
        sides[side] = evolve(sides[side], **changes)
        self.set(sides=tuple(sides))

    def mark(self, unit_id: int, *marks: Mark) -> None:
        self.update(unit_id, marks=self.unit(unit_id).marks.union(marks))

    def unmark(self, unit_id: int, *marks: Mark) -> None:
        self.update(unit_id, marks=self.unit(unit_id).marks.difference(marks))

    def spend(self, unit_id: int, ap: int = 1) -> None:
        self.update(unit_id, ap=self.unit(unit_id).ap - ap)
        self.emit(PointsSpent(unit_id, ap))

    def push(self, *steps: Step) -> None:
        """Do these next, in the order given."""
        self.set(stack=(*steps, *self.state.stack))

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def change_terrain(self, cells: tuple[Cell, ...], glyph: str) -> None:
        for cell in cells:
            self.set(board=self.state.board.with_glyph(cell, glyph))
        self.emit(TerrainChanged(cells, glyph))

    def set_markers(self, markers: Iterable[Marker]) -> None:
        self.set(markers=tuple(markers))
        self.emit(MarkersChanged(self.state.markers))

    def announce(self, unit_id: int, change: Change) -> None:
        self.emit(Changed(unit_id, change))


@frozen
class Handler:
    """How one kind of step is played.

    `ask` says what the step waits for; when that is nothing, `run` gets None for an answer. `refuse` says why an
    answer is illegal, for steps with too many answers to list or with reasons worth giving.
    """

    run: Callable[[Work, Any, Any], None]
    ask: Callable[[Rules, State, Any], Decision | Roll | None] = lambda rules, state, step: None
    refuse: Callable[[Rules, State, Any, Answer], str | None] | None = None


def rolls(dice: int) -> Callable[[Rules, State, Any], Roll]:
    """An `ask` for a step that always rolls."""
    roll = Roll(dice)
    return lambda rules, state, step: roll


def offer(kind: Kind, unit: Unit) -> Decision:
    """The choice to spend 1 AP on a reaction, or not."""
    return Decision(unit.side, kind, lambda: (React(), Pass()), unit.id)
