"""The manual's screen: a search line, the topics and the chosen one's page."""

from collections.abc import Iterator
from functools import partial

from skirmish.catalog.catalog import Catalog
from skirmish.ui import keys
from skirmish.ui.field import TextField
from skirmish.ui.keys import Command
from skirmish.ui.manual.topics import highlighted, search, topics_of
from skirmish.ui.page import Drawing, Page
from skirmish.ui.text import Line, beside, counted, fit, paragraph, rule, spread

LIST_WIDTH = 24
WIDEST_TEXT = 84
TOP = 2  # the screen row that the list and the page start on


class ManualScreen(Page):
    def __init__(self, catalog: Catalog) -> None:
        super().__init__()
        self._topics = self._found = topics_of(catalog)
        self._query = TextField()
        self._index = 0
        self._first = 0  # the list's first row on screen
        self._top = 0  # the page's

    @property
    def typing(self) -> bool:
        return True

    @property
    def _rows(self) -> int:
        return self.room.height - TOP - 1

    @property
    def _width(self) -> int:
        return min(WIDEST_TEXT, self.room.width - LIST_WIDTH - 3)

    def press(self, key: str) -> None:
        if key == " " and not self._query.text:
            self._read_on()
        elif key == "/" and not self._query.text:
            return  # the key that opens the manual, pressed again from habit
        elif self._query.press(key):
            self._search()
        else:
            super().press(key)

    def commands(self) -> Iterator[Command]:
        long = len(self._page()) > self._rows
        yield Command(("up",), partial(self._step, -1), "topic")
        yield Command(("down",), partial(self._step, 1))
        yield from keys.cycling(self._next_section, "section")
        yield Command(keys.ENTER, self._read_on, "read on" if long else "")
        yield Command(("left", "pageup"), partial(self._scroll, 2 - self._rows), "scroll" * long)
        yield Command(("right", "pagedown"), partial(self._scroll, self._rows - 2))
        yield Command(("home",), partial(self._choose, 0))
        yield Command(("end",), partial(self._choose, len(self._found) - 1))
        yield Command(keys.BACK, self._back, "clear" if self._query.text else "back")

    def _search(self) -> None:
        self._found = search(self._topics, self._query.text)
        self._choose(0)

    def _back(self) -> None:
        if not self._query.text:
            self.game.pop_screen()
            return
        chosen = self._found[self._index] if self._found else self._topics[0]
        self._query.text, self._found = "", self._topics
        self._choose(self._topics.index(chosen))

    def _choose(self, index: int) -> None:
        self._index, self._top = max(0, index), 0
        page = self._page()
        matches = [y for y, line in enumerate(page) if any(role == "targeted" for _, role in line)]
        if matches and matches[0] >= self._rows - 1:
            self._scroll(matches[0] - 2)

    def _step(self, by: int) -> None:
        self._choose((self._index + by) % max(1, len(self._found)))

    def _next_section(self, by: int) -> None:
        found = self._found
        if starts := [i for i, topic in enumerate(found) if not i or topic.section != found[i - 1].section]:
            here = sum(start <= self._index for start in starts) - 1
            self._choose(starts[(here + by) % len(starts)])

    def _scroll(self, by: int) -> None:
        self._top = max(0, min(len(self._page()) - self._rows, self._top + by))

    def _read_on(self) -> None:
        """Down the page and, from its end, on to the next topic."""
        if self._top + self._rows < len(self._page()):
            self._scroll(self._rows - 2)
        else:
            self._step(1)

    def click_at(self, x: int, y: int) -> None:
        shown = self._listing()[self._first : self._first + self._rows]
        if x < LIST_WIDTH and 0 <= y - TOP < len(shown) and isinstance(index := shown[y - TOP], int):
            self._choose(index)

    def _listing(self) -> list[int | str]:
        """Each row of the list: the name of a section, or the index of a topic."""
        rows: list[int | str] = []
        for index, topic in enumerate(self._found):
            rows += [index] if index and topic.section == self._found[index - 1].section else [topic.section, index]
        return rows

    def _page(self) -> list[Line]:
        if not self._found:
            return paragraph("No page has all of those words. Try fewer, or shorter ones.", self._width, "faint")
        topic = self._found[self._index]
        lines = [rule([(topic.title, "title")], self._width), *topic.write(self._width)]
        return [highlighted(line, self._query.text) for line in lines]

    def _list_line(self, row: int | str) -> Line:
        if isinstance(row, str):
            return [(f" {row}", "title")]
        marker, role = (" ▸ ", "chosen") if row == self._index else ("   ", "text")
        return fit([(marker + self._found[row].title, role)], LIST_WIDTH, role)

    def draw(self) -> Drawing:
        self._scroll(0)
        listing, page, rows = self._listing(), self._page(), self._rows
        at = listing.index(self._index) if listing else 0
        if not self._first < at < self._first + rows:
            self._first = max(0, min(at - rows // 2, len(listing) - rows))
        text = page[self._top : self._top + rows]
        if self._top + rows < len(page):
            text[-1] = spread([], [("▼ more", "key")], self._width)
        text += [[] for _ in range(rows - len(text))]
        left = map(self._list_line, listing[self._first : self._first + rows])
        columns = beside(left, LIST_WIDTH, ([("│ ", "frame"), *line] for line in text))
        prompt = [(" Search: ", "key"), *self._query.line()] + [(" type any word", "frame")] * (not self._query.text)
        return self.framed("Manual", [prompt, *columns], counted(len(self._found), "topic"))
