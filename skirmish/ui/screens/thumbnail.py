"""A battle in small: its whole map in whatever room there is, and a force in a line."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from skirmish.model.content import Terrain
from skirmish.model.grid import Area, Board, Cell
from skirmish.ui.text import Line, Span


def roll_call(machines: Iterable[str]) -> str:
    return ", ".join(name if many == 1 else f"{many} {name}" for name, many in Counter(machines).most_common())


def draw_board(
    terrain: Iterable[Terrain],
    board: Board,
    width: int,
    height: int,
    washes: Sequence[tuple[Area, str]] = (),
    marks: Mapping[Cell, Span] | None = None,
) -> list[Line]:
    """Two columns a cell, as in a battle, if that fits; else one; else cells are skipped, but never a mark."""
    kinds = {kind.glyph: kind for kind in terrain}
    double = 2 * board.width <= width and board.height <= height
    rows, columns = min(board.height, height), min(board.width * (1 + double), width)
    placed = {(x * columns // board.width, y * rows // board.height): mark for (x, y), mark in (marks or {}).items()}
    commonest = max(kinds, key="".join(board.rows).count)
    lines = []
    for row in range(rows):
        line: Line = []
        for column in range(columns):
            cell = (2 * column + 1) * board.width // (2 * columns), (2 * row + 1) * board.height // (2 * rows)
            kind = kinds[board.glyph(cell)]
            # Open ground is thinned out even when cells are narrow, or it would drown the rest.
            thin = not kind.blocks_sight if double else kind.glyph == commonest
            glyph = " " if thin and column % 2 else kind.glyph
            role = " ".join([kind.look, *(wash for area, wash in washes if cell in area)])
            if mark := placed.get((column, row)):
                glyph, role = mark[0], f"{role} {mark[1]}"
            if line and line[-1][1] == role:
                line[-1] = line[-1][0] + glyph, role
            else:
                line.append((glyph, role))
        lines.append(line)
    return lines
