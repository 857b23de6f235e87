"""A list to choose from, by arrows, hot keys or mouse."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from attrs import frozen

from skirmish.ui import keys
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing, Page
from skirmish.ui.text import Line, fit, indented, paragraph, width_of

T = TypeVar("T")

MARGIN = 3


@frozen
class Item:
    """`choose` runs on Enter. An item with a `value` is a setting, and `turn` steps it either way."""

    label: str
    choose: Callable[[], object] | None = None
    hot_key: str = ""
    value: str = ""
    turn: Callable[[int], object] | None = None
    about: str = ""
    verb: str = "select"  # what the footer calls Enter
    role: str = ""  # of the value, if not the usual one


class MenuPage(Page):
    HEADING = ""
    LABEL_WIDTH = 22

    def __init__(self) -> None:
        super().__init__()
        self.index = 0
        self.message: str | None = None
        self._rows: dict[int, int] = {}

    def items(self) -> list[Item]:
        raise NotImplementedError

    def current(self) -> Item:
        items = self.items()
        return items[min(self.index, len(items) - 1)]

    def commands(self) -> Iterator[Command]:
        item = self.current()
        yield Command((*keys.ENTER, *keys.SPACE), partial(self._choose, item), item.verb if item.choose else "")
        for other in self.items():
            if other.hot_key:
                yield Command((other.hot_key,), partial(self._choose, other))
        yield from keys.stepping(self._step)
        if item.turn:
            yield Command(keys.LEFT, partial(item.turn, -1), "change")
            yield Command(keys.RIGHT, partial(item.turn, 1))
        yield from self.extras()
        yield from self.exits()

    def extras(self) -> Iterator[Command]:
        """A screen's own keys."""
        yield from ()

    def exits(self) -> Iterator[Command]:
        yield Command(keys.BACK, self.game.go_back, "back")

    def press(self, key: str) -> None:
        self.message = None
        super().press(key)

    def _step(self, by: int) -> None:
        self.index = (self.index + by) % len(self.items())

    def _choose(self, item: Item) -> None:
        if item.choose:
            problem = item.choose()
            self.message = problem if isinstance(problem, str) else None
        elif item.turn:
            item.turn(1)

    def click_at(self, x: int, y: int) -> None:
        if y in self._rows:
            self.index = self._rows[y]
            self._choose(self.current())

    def menu_lines(self, top: int, width: int, height: int) -> list[Line]:
        """The items that fit, scrolled to the chosen one. `top` is the screen row that they start on."""
        items = self.items()
        first = max(0, min(self.index - height // 2, len(items) - height))
        shown = range(first, min(len(items), first + height))
        keyed = any(item.hot_key for item in items)
        self._rows = {top + index - first: index for index in shown}
        return [self._item_line(items[index], index == self.index, width, keyed) for index in shown]

    def _item_line(self, item: Item, chosen: bool, width: int, keyed: bool) -> Line:
        role = "chosen" if chosen else "text"
        line: Line = [("▸ " if chosen else "  ", role)]
        if keyed:
            line.append((f"{item.hot_key or ' '}  ", f"{role} key"))
        if not item.value:
            return fit([*line, (item.label, role)], width, role)
        line += fit([(item.label, role)], self.LABEL_WIDTH, role)
        if chosen and item.turn:
            room = width - width_of(line) - 4
            value: Line = [(item.value, role)]
            line += [("← ", role), *fit(value, min(room, width_of(value))), (" →", role)]
        else:
            line.append((f"  {item.value}", role if chosen else item.role or ("strong" if item.turn else "faint")))
        return fit(line, width, role)

    def note(self, width: int) -> list[Line]:
        """What went wrong, or else what the chosen item means."""
        return (
            paragraph(self.message, width, "bad") if self.message else paragraph(self.current().about, width, "faint")
        )

    def draw(self) -> Drawing:
        width = min(self.room.width, 100) - 2 * MARGIN
        body = [[], *self.menu_lines(2, width, self.room.height - 8), [], *self.note(width)]
        return self.framed(self.HEADING, [indented(line, MARGIN) for line in body])


def turned(values: list[T], now: T, by: int) -> T:
    return values[(values.index(now) + by) % len(values)] if now in values else values[0]
