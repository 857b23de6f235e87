"""Cuts Textual's output down to the cells that have changed. Left alone it resends whole regions."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import get_character_cell_size

_TOKEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([0-9;]*)m|(\r?\n)|([^\x1b\r\n]+)")
_NOT_A_FRAME = re.compile(r"\x1b(?!\[[0-9;]*[Hm])")
SAFE_COLUMNS = 80
MOST_TOURED = 120
_SHOWS_ON_A_SPACE = {"4", "7", "9"}  # underline, reverse, strike


class Ink(NamedTuple):
    """A cell's style, as SGR parameters. A plain space has no foreground: None."""

    foreground: str | None = "39"
    background: str = "49"
    effects: tuple[str, ...] = ()


Cells = dict[tuple[int, int], tuple[str, Ink]]


class Run(NamedTuple):
    """Changed cells that stand side by side and share a style."""

    row: int
    column: int
    width: int
    text: str
    ink: Ink


@lru_cache(maxsize=1024)
def _restyled(ink: Ink, parameters: str) -> tuple[Ink, Ink]:
    """The style after an SGR sequence, and the same as a space has it."""
    foreground, background, effects = ink
    codes = parameters.split(";")
    while codes:
        code = codes.pop(0)
        if code in ("38", "48"):
            length = 2 if codes[:1] == ["5"] else 4
            code, codes = ";".join((code, *codes[:length])), codes[length:]
        if code in ("", "0"):
            foreground, background, effects = Ink()
        elif len(code) > 1 and code[0] in "39":
            foreground = code
        elif len(code) > 1 and code.startswith(("4", "10")):
            background = code
        else:
            effects = (*effects, code)
    ink = Ink(foreground, background, effects)
    return ink, ink if _SHOWS_ON_A_SPACE.intersection(effects) else Ink(None, background)


@lru_cache(maxsize=2048)
def _switch(now: Ink | None, wanted: Ink) -> tuple[str, Ink]:
    """The shortest sequence from one style to another, and the style that it leaves."""
    if wanted.foreground is None:
        harmless = now is not None and not _SHOWS_ON_A_SPACE.intersection(now.effects)
        wanted = (now if now and harmless else Ink())._replace(background=wanted.background)
    codes = []
    if now is None or not set(now.effects) <= set(wanted.effects):
        codes, now = ["0"], Ink()
    codes += [effect for effect in wanted.effects if effect not in now.effects]
    codes += [new for old, new in zip(now[:2], wanted[:2], strict=True) if new and new != old]
    return f"\x1b[{';'.join(codes)}m" if codes else "", wanted


class FrameDiffer:
    """Keeps a copy of what the terminal shows."""

    def __init__(self) -> None:
        self._shown: Cells = {}
        self._ink: Ink | None = None

    def forget(self) -> None:
        """The terminal may show anything: it was resized, or lent to the shell."""
        self._shown = {}
        self._ink = None

    def reduce(self, data: str) -> str:
        if not data.startswith("\x1b[") or _NOT_A_FRAME.search(data):
            return data
        runs = _runs(self._changes(data))
        # Scattered cells are cheapest one style at a time, and text in reading order.
        by_style = sorted(runs, key=lambda run: (run.ink.background, run.ink.effects, run.ink.foreground or "~"))
        text, self._ink = min(self._written(runs), self._written(_toured(by_style)), key=lambda way: len(way[0]))
        return text

    def _changes(self, data: str) -> Cells:
        shown, changed = self._shown, {}
        row = column = 1
        ink, blank = _restyled(Ink(), "0")
        for to_row, to_column, parameters, newline, text in _TOKEN.findall(data):
            if text:
                for glyph in text if text.isascii() else _glyphs(text):
                    cell = (glyph, blank if glyph == " " else ink)
                    if shown.get((row, column)) != cell:
                        shown[row, column] = changed[row, column] = cell
                    column += 1
            elif to_row:
                row, column = int(to_row), int(to_column)
            elif newline:
                row, column = row + 1, 1
            else:
                ink, blank = _restyled(ink, parameters)
        return changed

    def _written(self, runs: list[Run]) -> tuple[str, Ink | None]:
        out, ink = [], self._ink
        row = column = 0
        for run in runs:
            way = _cursor_move(row, column, run.row, run.column)
            if ink and run.row == row and 0 < run.column - column < len(way):
                # Writing a few cells again can be shorter than stepping over them.
                gap = [self._shown.get((row, between), ("", Ink())) for between in range(column, run.column)]
                if all(len(glyph.encode()) == 1 and _continues(ink, wanted) for glyph, wanted in gap):
                    way = "".join(glyph for glyph, _ in gap)
            sequence, ink = _switch(ink, run.ink)
            out.append(way + sequence + run.text)
            row, column = run.row, run.column + run.width
        return "".join(out), ink


def _continues(ink: Ink, wanted: Ink) -> bool:
    return ink == wanted or (wanted.foreground is None and not _switch(ink, wanted)[0])


def _runs(changes: Cells) -> list[Run]:
    runs: list[Run] = []
    for (row, column), (glyph, ink) in changes.items():
        last = runs[-1] if runs else None
        if last and (last.row, last.column + last.width) == (row, column) and _continues(last.ink, ink):
            runs[-1] = Run(row, last.column, last.width + 1, last.text + glyph, last.ink)
        elif glyph:
            runs.append(Run(row, column, 1, glyph, ink))
    return runs


def _toured(runs: list[Run]) -> list[Run]:
    """Within each style, go to the nearest run next. A frame of many runs is not worth the search."""
    if len(runs) > MOST_TOURED:
        return runs
    tour: list[Run] = []
    for _, alike in groupby(runs, lambda run: run.ink):
        left = list(alike)
        while left:
            row, column = (tour[-1].row, tour[-1].column + tour[-1].width) if tour else (0, 0)
            lengths = [len(_cursor_move(row, column, run.row, run.column)) for run in left]
            tour.append(left.pop(lengths.index(min(lengths))))
    return tour


def _cursor_move(row: int, column: int, to_row: int, to_column: int) -> str:
    """The shortest way. Terminals differ on where the cursor is after their last column, which may be the 80th."""
    rows, columns = to_row - row, to_column - column
    if row and (column <= SAFE_COLUMNS or (not rows and columns >= 0)) and len(way := _shift(rows, columns)) < 8:
        return way
    return f"\x1b[{to_row};{to_column}H"


@lru_cache(maxsize=4096)
def _shift(rows: int, columns: int) -> str:
    down = f"\x1b[{abs(rows)}{'B' if rows > 0 else 'A'}" if abs(rows) > 2 else "\x1bD" * rows + "\x1bM" * -rows
    if columns > 0:
        return down + ("\x1b[C" if columns == 1 else f"\x1b[{columns}C")
    return down + ("\b" * -columns if columns > -4 else f"\x1b[{-columns}D")


def _glyphs(text: str) -> Iterable[str]:
    """One item a column: a wide character is followed by an empty one, and an accent stays with its letter."""
    glyphs: list[str] = []
    for character in text:
        width = get_character_cell_size(character)
        if width:
            glyphs += [character, ""][:width]
        elif glyphs:
            glyphs[-1 if glyphs[-1] else -2] += character
    return glyphs
