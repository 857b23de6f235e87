"""A long text that scrolls."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from skirmish.ui import keys
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing, Page
from skirmish.ui.text import Line, indented

WIDEST = 100
FAR = 10**6


class ReaderScreen(Page):
    def __init__(
        self, heading: str, write: Callable[[int], list[Line]], from_end: bool = False, toggle: str = ""
    ) -> None:
        """`write` lays the text out for a width. The `toggle` key, which opened the screen, closes it too."""
        super().__init__()
        self._heading, self._toggle = heading, toggle
        self._write = lru_cache(maxsize=1)(lambda room: write(min(WIDEST, room.width - 2)))
        self._top = FAR if from_end else 0

    @property
    def _lines(self) -> list[Line]:
        return self._write(self.room)

    @property
    def _rows(self) -> int:
        return self.room.height - 2

    def commands(self) -> Iterator[Command]:
        yield from self.scrolling()
        yield Command(("b",), partial(self._scroll, 1 - self._rows))
        yield Command((*keys.BACK, *keys.ENTER, self._toggle), self.game.pop_screen, "back")

    def scrolling(self) -> Iterator[Command]:
        long = len(self._lines) > self._rows
        yield from keys.stepping(self._scroll, "scroll" * long)
        yield Command((" ", "pagedown"), partial(self._scroll, self._rows - 1), "next page" * long, minor=True)
        yield Command(("pageup",), partial(self._scroll, 1 - self._rows))
        yield Command(("home",), partial(self._scroll, -FAR))
        yield Command(("end",), partial(self._scroll, FAR))

    def _scroll(self, by: int) -> None:
        last = max(0, len(self._lines) - self._rows)
        self._top = max(0, min(last, min(last, self._top) + by))

    def in_view(self) -> list[Line]:
        return self._lines[self._top : self._top + self._rows]

    def draw(self) -> Drawing:
        self._scroll(0)
        shown = self.in_view()
        place = f"lines {self._top + 1}-{self._top + len(shown)} of {len(self._lines)}"
        return self.framed(
            self._heading, [indented(line, 1) for line in shown], place if len(self._lines) > self._rows else ""
        )
