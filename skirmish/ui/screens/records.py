"""The record: every finished battle, newest first."""

import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.storage.replays import Past, ReplayFolder, read_replay
from skirmish.ui import keys
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing, Page
from skirmish.ui.text import Line, counted, fit, indented, paragraph, rule

WIDEST = 110
TOP = 4  # the screen row of the first battle
NOTE_ROWS = 4
RESULTS = {0: ("Won", "good"), 1: ("Lost", "bad"), None: ("Drawn", "warning")}


def whereabouts(path: Path, width: int) -> list[Line]:
    """How to watch or share a replay. A long path is broken, and never cut short."""
    full, home = path.absolute(), Path.home()
    text = str(Path("~") / full.relative_to(home) if full.is_relative_to(home) and home != home.parent else full)
    label = "Replay file: "
    room = width - len(label)
    rows = [text[start : start + room] for start in range(0, len(text), room)]
    return [[(" " * len(label) if index else label, "faint"), (row, "text")] for index, row in enumerate(rows)]


class RecordsScreen(Page):
    def __init__(self) -> None:
        super().__init__()
        self._battles = ReplayFolder(self.game.saves.path).battles()
        self._index = self._first = 0
        self._problem: str | None = None

    @property
    def _rows(self) -> int:
        return self.room.height - TOP - NOTE_ROWS - 2

    def commands(self) -> Iterator[Command]:
        if self._battles:
            yield Command((*keys.ENTER, "r"), self._watch, "watch")
            yield from keys.stepping(self._step)
            yield Command(("pagedown", " "), partial(self._step, self._rows))
            yield Command(("pageup",), partial(self._step, -self._rows))
            yield Command(("home",), partial(self._step, -len(self._battles)))
            yield Command(("end",), partial(self._step, len(self._battles)))
        yield Command((*keys.BACK, *keys.ENTER), self.game.pop_screen, "back")

    def _step(self, by: int) -> None:
        self._index, self._problem = max(0, min(len(self._battles) - 1, self._index + by)), None

    def click_at(self, x: int, y: int) -> None:
        index = self._first + y - TOP
        if 0 <= y - TOP < self._rows and index < len(self._battles):
            if index == self._index:
                self._watch()
            else:
                self._step(index - self._index)

    def _watch(self) -> None:
        # Imported late, so that the title does not wait for tcod.
        from skirmish.ui.screens.replay import ReplayScreen

        try:
            self.game.push_screen(ReplayScreen(read_replay(self._battles[self._index].path)))
        except SkirmishError as error:
            self._problem = str(error)

    def draw(self) -> Drawing:
        width = min(WIDEST, self.room.width - 2)
        if not self._battles:
            words = "No battle has been finished yet. Each one that you finish is listed here, with its replay."
            return self.framed("Records", [[], *(indented(line, 1) for line in paragraph(words, width, "faint"))])
        if not self._first <= self._index < self._first + self._rows:
            # A page at a time, since a list that slides is redrawn whole at every key.
            self._first = self._index - self._index % self._rows
        shown = range(self._first, min(len(self._battles), self._first + self._rows))
        heads = _columns([(head, "faint") for head in ("Date", "Mission", "Sides", "Result", "Points", "Seed")], width)
        body = [self._tally(), [], heads, *(self._row(index, width) for index in shown)]
        body += [[] for _ in range(self._rows - len(shown))]
        body += self._note(self._battles[self._index], width)
        corner = f"{self._index + 1} of {len(self._battles)}"
        return self.framed("Records", [indented(line, 1) for line in body], corner)

    def _tally(self) -> Line:
        counts = Counter(past.result.winner for past in self._battles if past.result)
        parts = [(f"   {counts[winner]} {word.lower()}", role) for winner, (word, role) in RESULTS.items()]
        return [(f"  {counted(counts.total(), 'battle')}", "strong"), *parts]

    def _row(self, index: int, width: int) -> Line:
        past = self._battles[index]
        if result := past.result:
            cells = [
                (time.strftime("%Y-%m-%d", time.localtime(result.ended)), "faint"),
                (result.mission, "text"),
                (" v ".join(result.sides), "faint"),
                RESULTS.get(result.winner, RESULTS[None]),
                ("{}:{}".format(*result.points), "text"),
                (str(result.seed), "faint"),
            ]
            line = _columns(cells, width)
        else:
            line = fit([("  ", "text"), (f"Unreadable: {past.path.name}", "faint")], width)
        return [("▸ ", "chosen"), *((text, "chosen") for text, _ in line[1:])] if index == self._index else line

    def _note(self, past: Past, width: int) -> list[Line]:
        if self._problem:
            return [[], *paragraph(self._problem, width, "bad")]
        facts = [past.path.name]
        if result := past.result:
            hour = time.strftime("%H:%M", time.localtime(result.ended))
            facts = [
                hour,
                result.place,
                *result.conditions,
                counted(result.turns, "turn"),
                f"against {result.opponent}",
            ]
            facts.append(f"seed {result.seed}")
        title = [(result.mission if result else "Unreadable", "title")]
        return [rule(title, width), [(" · ".join(dict.fromkeys(facts)), "text")], *whereabouts(past.path, width)]


def _columns(cells: Line, width: int) -> Line:
    spare = (width - 78) // 3
    widths = (11, 18 + spare, 21 + spare, 7, 10, 9 + spare)
    line = [span for cell, room in zip(cells, widths, strict=True) for span in (*fit([cell], room - 1), (" ", "text"))]
    return fit([("  ", "text"), *line], width)
