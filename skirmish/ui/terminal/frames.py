"""Cuts Textual's output down to the cells that have changed. Left alone it resends whole regions."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.cells import get_character_cell_size

_TOKEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([0-9;]*)m|(\r?\n)|([^\x1b\r\n]+)")
_NOT_A_FRAME = re.compile(r"\x1b(?!\[[0-9;]*[Hm])")
_SHOWS_ON_A_SPACE = {"4", "7", "9"}  # underline, reverse, strike


class Ink(NamedTuple):
    """A cell's style, as SGR parameters. A plain space has no foreground: None."""

    foreground: str | None = "39"
    background: str = "49"
    effects: tuple[str, ...] = ()


Change = tuple[int, int, str, Ink]  # row, column, character, style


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
        self._shown: dict[tuple[int, int], tuple[str, Ink]] = {}
        self._ink: Ink | None = None

    def forget(self) -> None:
        """The terminal may show anything: it was resized, or lent to the shell."""
        self._shown = {}
        self._ink = None

    def reduce(self, data: str) -> str:
        if not data.startswith("\x1b[") or _NOT_A_FRAME.search(data):
            return data
        changes = self._changes(data)
        # Scattered cells are cheapest one style at a time, and runs of text in reading order.
        by_style = sorted(changes, key=lambda change: (change[3].background, change[3].foreground or "~"))
        text, self._ink = min(self._written(changes), self._written(by_style), key=lambda way: len(way[0]))
        return text

    def _changes(self, data: str) -> list[Change]:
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
        return [(*place, *cell) for place, cell in changed.items() if cell[0]]

    def _written(self, changes: list[Change]) -> tuple[str, Ink | None]:
        out, ink = [], self._ink
        at_row = at_column = 0
        for row, column, glyph, wanted in changes:
            if row != at_row or column < at_column:
                out.append(f"\x1b[{row};{column}H")
            elif column > at_column:
                out.append("\x1b[C" if column == at_column + 1 else f"\x1b[{column - at_column}C")
            sequence, ink = _switch(ink, wanted)
            out.append(sequence + glyph)
            at_row, at_column = row, column + get_character_cell_size(glyph[0])
        return "".join(out), ink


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
