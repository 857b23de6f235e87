"""The shapes that a biome's features are drawn in."""

from collections.abc import Callable
from random import Random

from skirmish.model.design import Feature, Shape
from skirmish.model.grid import Area, Board, Cell

SIDEWAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
TRIES = 400


class Canvas:
    def __init__(self, width: int, height: int, ground: str, random: Random) -> None:
        self.width, self.height, self.ground, self.random = width, height, ground, random
        self.area = Area(0, 0, width, height)
        self.cells = dict.fromkeys(self.area.cells(), ground)

    def bare(self, cell: Cell) -> bool:
        return self.cells.get(cell) == self.ground

    def paint(self, cell: Cell, glyph: str) -> None:
        if cell in self.cells:
            self.cells[cell] = glyph

    def anywhere(self) -> Cell:
        return self.random.randrange(self.width), self.random.randrange(self.height)

    def board(self) -> Board:
        return Board(tuple("".join(self.cells[x, y] for x in range(self.width)) for y in range(self.height)))


def _beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in SIDEWAYS]


def _scatter(canvas: Canvas, feature: Feature, draw_one: Callable[[], int]) -> None:
    """Draw pieces until they make up the feature's share of the map."""
    left = canvas.width * canvas.height * feature.percent // 100
    for _ in range(TRIES):
        if left <= 0:
            return
        left -= draw_one()


def _clumps(canvas: Canvas, feature: Feature, glyph: str, core: str) -> None:
    def clump() -> int:
        start = canvas.anywhere()
        if not all(canvas.bare(cell) for cell in (start, *_beside(start)) if cell in canvas.area):
            return 0
        size = canvas.random.randint(feature.size * 2 // 3, feature.size * 4 // 3)
        cells, edge = [start], _beside(start)
        while edge and len(cells) < size:
            # A cell is listed once for each neighbour in the clump, so hollows fill first and clumps come out round.
            cell = edge.pop(int(canvas.random.random() ** 2 * len(edge)))
            if cell not in cells and canvas.bare(cell):
                cells.append(cell)
                edge += _beside(cell)
        for cell in cells:
            canvas.paint(cell, core if all(near in cells for near in _beside(cell)) else glyph)
        return len(cells)

    _scatter(canvas, feature, clump)


def _plot(canvas: Canvas, smallest: int, largest: int, margin: Callable[[Cell], bool]) -> Area | None:
    """A rectangle of bare ground, if the one tried has a fitting margin."""
    x, y = canvas.anywhere()
    plot = Area(x, y, canvas.random.randint(smallest, largest), canvas.random.randint(smallest, largest))
    around = Area(x - 1, y - 1, plot.width + 2, plot.height + 2)
    return plot if all(map(canvas.bare, plot.cells())) and all(map(margin, around.cells())) else None


def _blocks(canvas: Canvas, feature: Feature, glyph: str, core: str) -> None:
    def block() -> int:
        plot = _plot(canvas, min(2, feature.size), feature.size, lambda cell: canvas.cells.get(cell) != glyph)
        cells = list(plot.cells()) if plot else []
        for cell in cells:
            canvas.paint(cell, glyph)
        return len(cells)

    _scatter(canvas, feature, block)


def _walls(canvas: Canvas, feature: Feature, glyph: str, core: str) -> None:
    def hall() -> int:
        plot = _plot(canvas, min(4, feature.size), feature.size, lambda c: canvas.cells.get(c) not in (glyph, core))
        if plot is None:
            return 0
        painted = 0
        for x, y in plot.cells():
            edges = (x in (plot.x, plot.x + plot.width - 1)) + (y in (plot.y, plot.y + plot.height - 1))
            roll = canvas.random.random()
            if edges == 2 or (edges == 1 and roll < 0.8):
                canvas.paint((x, y), core if edges == 2 or roll < 0.3 else glyph)
                painted += 1
        return painted

    _scatter(canvas, feature, hall)


def _wander(canvas: Canvas, length: int, start: int, low: int, high: int, restlessness: float) -> list[int]:
    offsets, drift = [start], canvas.random.choice((-1, 1))
    while len(offsets) < length:
        if canvas.random.random() < 0.25 or not low <= offsets[-1] + drift <= high:
            drift = -drift
        offsets.append(offsets[-1] + (drift if canvas.random.random() < restlessness else 0))
    return offsets


def _river(canvas: Canvas, feature: Feature, glyph: str, core: str) -> None:
    low, high = canvas.width // 4, canvas.width * 3 // 4 - 2
    banks = _wander(canvas, canvas.height, canvas.random.randint(low, high), low, high, 0.5)
    pool = canvas.random.randrange(canvas.height)
    for y, x in enumerate(banks):
        for dx, water in enumerate((glyph, core, glyph) if abs(y - pool) < 3 else (glyph, glyph)):
            canvas.paint((x + dx, y), water)


def _shore(canvas: Canvas, feature: Feature, glyph: str, core: str) -> None:
    north = canvas.random.random() < 0.5
    depth = feature.size * canvas.height // 18
    for x, reach in enumerate(_wander(canvas, canvas.width, depth, depth // 2, depth + 1, 0.6)):
        for y in range(reach):
            canvas.paint((x, y if north else canvas.height - 1 - y), core if y < reach - 2 else glyph)


def _road(canvas: Canvas, feature: Feature, glyph: str, core: str) -> None:
    low, high = canvas.height // 3, canvas.height * 2 // 3
    rows = _wander(canvas, canvas.width, canvas.random.randint(low, high), low, high, 0.15)
    for x, y in enumerate(rows):
        canvas.paint((x, y), glyph)
        canvas.paint((x, rows[max(0, x - 1)]), glyph)


def _streets(canvas: Canvas, feature: Feature, glyph: str, core: str) -> None:
    across, down = (canvas.random.randrange(feature.size) for _ in range(2))
    for x, y in canvas.area.cells():
        if x % feature.size == across or y % feature.size == down:
            canvas.paint((x, y), glyph)


PAINTERS: dict[Shape, Callable[[Canvas, Feature, str, str], None]] = {
    Shape.CLUMPS: _clumps,
    Shape.BLOCKS: _blocks,
    Shape.WALLS: _walls,
    Shape.RIVER: _river,
    Shape.SHORE: _shore,
    Shape.ROAD: _road,
    Shape.STREETS: _streets,
}
