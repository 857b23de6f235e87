"""What the battle screen needs from a mode, and what a mode may ask of it."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from skirmish.model.answers import Answer
from skirmish.model.grid import Board, Cell, step
from skirmish.model.unit import Unit
from skirmish.ui.battle import names
from skirmish.ui.battle.scene import Scene
from skirmish.ui.battle.session import Session
from skirmish.ui.keys import Command
from skirmish.ui.text import Line, Span


class Host(Protocol):
    session: Session

    def commit(self, answers: Sequence[Answer]) -> None: ...

    def warn(self, words: str) -> None: ...

    def ask_first(self, question: str, answers: Sequence[Answer]) -> None: ...


class Mode:
    """One decision, while the player makes up their mind."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.session = host.session
        self.rules, self.state = host.session.rules, host.session.state

    def commands(self) -> Iterable[Command]:
        raise NotImplementedError

    def scene(self) -> Scene:
        raise NotImplementedError

    def details(self, width: int) -> list[Line]:
        """The lines under the roster."""
        raise NotImplementedError

    def prompt(self) -> Line:
        raise NotImplementedError

    def hints(self) -> list[str]:
        """The ids of the hints that fit this moment, most pressing first."""
        return []

    def click_cell(self, cell: Cell) -> None:
        """A mode with nothing to pick on the map ignores a click there."""

    def click_detail(self, row: int) -> None:
        """Likewise for a line of the details."""

    def name(self, unit: Unit | int) -> Span:
        return names.called(self.rules, self.state, self.state.units[unit] if isinstance(unit, int) else unit)


def nudged(board: Board, cell: Cell, facing: int) -> Cell:
    x, y = step(cell, facing)
    return min(max(x, 0), board.width - 1), min(max(y, 0), board.height - 1)


def next_in(items: Sequence[int], now: int | None, by: int) -> int:
    return items[(items.index(now) + by) % len(items)] if now in items else items[0]
