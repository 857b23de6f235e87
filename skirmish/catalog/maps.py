"""Reads a map: a bare grid of terrain glyphs, one character a cell."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from skirmish.catalog.text_files import read_text
from skirmish.errors import SkirmishError
from skirmish.model.grid import LARGEST_SIDE, SMALLEST_SIDE, Board


def read_map(path: Path, glyphs: Collection[str]) -> Board:
    board, problems = parse_map(read_text(path), glyphs, str(path))
    if problems:
        more = f" ({len(problems) - 1} more)" if len(problems) > 1 else ""
        raise SkirmishError(problems[0] + more)
    return board


def parse_map(text: str, glyphs: Collection[str], source: str) -> tuple[Board, list[str]]:
    """Blank lines and the space around a row mean nothing, and a letter may be in either case."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        return Board(()), [f"{source}: the map is empty."]
    width = Counter(len(line.strip()) for _, line in lines).most_common(1)[0][0]
    problems = []
    rows = []
    for number, line in lines:
        indent = len(line) - len(line.lstrip())
        row = "".join(glyph if glyph in glyphs else glyph.swapcase()[0] for glyph in line.strip())
        unknown = [row.index(glyph) for glyph in dict.fromkeys(row[:LARGEST_SIDE]) if glyph not in glyphs]
        for index in unknown:
            problems.append(
                f"{source}, line {number}, column {indent + index + 1}: unknown glyph {line[indent + index]!r}. "
                f"Terrain is one of {' '.join(glyphs)}"
            )
        if len(row) != width and not unknown:
            problems.append(
                f"{source}, line {number}, column {indent + min(len(row), width) + 1}: "
                f"this row has {len(row)} cells, and the others have {width}."
            )
        rows.append(row)
    if not (min(width, len(rows)) >= SMALLEST_SIDE and max(width, len(rows)) <= LARGEST_SIDE):
        problems.append(
            f"{source}: the map is {width} by {len(rows)}; each side must be {SMALLEST_SIDE} to {LARGEST_SIDE} cells."
        )
    return Board(tuple(rows)), problems
