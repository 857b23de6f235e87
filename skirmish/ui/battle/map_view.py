"""Draws a scene, two columns a cell."""

from functools import lru_cache

import numpy as np
from textual.geometry import Size

from skirmish.model.content import Rules
from skirmish.model.grid import Area, Board, Cell, facing_towards
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Unit
from skirmish.rules.ground import cells_of
from skirmish.ui.battle import landmarks, names
from skirmish.ui.battle.scene import Scene
from skirmish.ui.text import Line, Span

CELL_WIDTH = 2
SCROLL_MARGIN = 2


class Viewport:
    """The part of the board on screen. It stays put until the focus nears an edge, and then jumps."""

    def __init__(self) -> None:
        self.area = Area(0, 0, 0, 0)

    def follow(self, scene: Scene, room: Size) -> Area:
        board = scene.state.board
        width, height = min(board.width, room.width // CELL_WIDTH), min(board.height, room.height)
        focus = scene.focus or self.area.middle
        other = scene.also_show or focus
        self.area = Area(
            _scrolled(self.area.x, width, board.width, focus[0], other[0]),
            _scrolled(self.area.y, height, board.height, focus[1], other[1]),
            width,
            height,
        )
        return self.area

    def cell_at(self, column: int, row: int) -> Cell | None:
        cell = self.area.x + column // CELL_WIDTH, self.area.y + row
        return cell if cell in self.area else None


def _scrolled(start: int, length: int, whole: int, focus: int, other: int) -> int:
    if abs(other - focus) >= length - 2 * SCROLL_MARGIN:
        other = focus
    low, high = max(0, min(focus, other) - SCROLL_MARGIN), min(whole - 1, max(focus, other) + SCROLL_MARGIN)
    if low < start or high >= start + length:
        start = (focus + other + 1 - length) // 2
    return max(0, min(whole - length, start))


@lru_cache(maxsize=4)
def _terrain(rules: Rules, board: Board) -> list[list[tuple[str, str, str]]]:
    """Each cell's two characters, its role lit and its role unlit. What blocks sight fills both columns."""
    looks = {
        glyph: (glyph + (glyph if terrain.blocks_sight else " "), terrain.look, f"{terrain.look}-unlit")
        for glyph, terrain in rules.terrain.items()
    }
    return [[looks[glyph] for glyph in row] for row in board.rows]


def draw_map(rules: Rules, scene: Scene, view: Area) -> list[Line]:
    board = scene.state.board
    shape = (board.height, board.width)
    lit = (np.ones(shape, np.bool_) if scene.lit is None else scene.lit).tolist()
    wash_index = np.zeros(shape, np.int8)
    for index, (mask, _) in enumerate(scene.washes, 1):
        wash_index[mask] = index
    washes = wash_index.tolist()
    wash_roles = [
        (f" {role}", f" {role} {role}-lit" if scene.lit is not None else f" {role}") for _, role in scene.washes
    ]
    terrain, trail, marks = _terrain(rules, board), _trail(rules, scene), _marks(rules, scene, view)
    lines = []
    for y in range(view.y, view.y + view.height):
        line: Line = []
        for x in range(view.x, view.x + view.width):
            text, bright, dim = terrain[y][x]
            role = bright if lit[y][x] else dim
            if wash := washes[y][x]:
                # Terrain has to stay legible on a wash, so there it is the wash that dims.
                role = bright + wash_roles[wash - 1][lit[y][x]]
            if (x, y) in marks:
                line.append(marks[x, y])
            elif (x, y) == scene.cursor:
                line.append((text, scene.cursor_role))
            elif (x, y) in trail:
                line += [(text[0], role), (trail[x, y][0], f"{role} {trail[x, y][1]}")]
            elif line and line[-1][1] == role:
                line[-1] = (line[-1][0] + text, role)
            else:
                line.append((text, role))
        lines.append(line)
    return lines


def _trail(rules: Rules, scene: Scene) -> dict[Cell, Span]:
    dots = {} if scene.dots is None else dict.fromkeys(cells_of(scene.dots), ("·", "run"))
    return dots | _outlines(rules, scene.actual or scene.state) | scene.trail


_outlines = lru_cache(maxsize=2)(landmarks.outlines)


def _marks(rules: Rules, scene: Scene, view: Area) -> dict[Cell, Span]:
    units = [unit for unit in scene.state.units if unit.active]
    marks = {_edge_cell(unit.cell, view): _off_screen(scene, unit, view) for unit in units if unit.cell not in view}
    tokens = landmarks.tokens(rules, scene.state)
    marks |= {_edge_cell(cell, view): (text, "objective") for cell, (text, role) in tokens.items() if role == "marker"}
    marks |= {
        cell: (text, scene.cursor_role if cell == scene.cursor else role) for cell, (text, role) in tokens.items()
    }
    if scene.cursor and scene.cursor not in tokens:
        marks.pop(scene.cursor, None)
    for unit in units:
        text, role = names.chip(scene.state, unit)
        if unit.cell == scene.cursor and scene.cursor_role == "refused":
            role += " refused"
        elif unit.id == scene.target:
            role += " targeted"
        elif unit.id == scene.selected or unit.cell == scene.cursor:
            role += " selected"
        elif unit.side == names.PLAYER and scene.state.phase is Phase.MOVEMENT and Mark.ACTED in unit.marks:
            role += " spent"
        # The prize takes the place of its carrier's facing, which the roster still shows.
        marks[unit.cell] = text[0] + "★" if unit.id == scene.state.carrier else text, role
    return marks | scene.marks


def _edge_cell(cell: Cell, view: Area) -> Cell:
    return min(max(cell[0], view.x), view.x + view.width - 1), min(max(cell[1], view.y), view.y + view.height - 1)


def _off_screen(scene: Scene, unit: Unit, view: Area) -> Span:
    """An arrow first, and no background, so that it is not taken for the unit itself."""
    arrow = names.ARROWS[facing_towards(_edge_cell(unit.cell, view), unit.cell)]
    return arrow + names.letter(scene.state, unit), f"strong {names.side_role(unit.side)}"
