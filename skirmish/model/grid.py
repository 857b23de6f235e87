"""Cells, facings and the board."""

import math
from collections.abc import Iterator

from attrs import frozen

Cell = tuple[int, int]
"""(x, y), from the north-west corner."""

DIRECTIONS: tuple[Cell, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""A facing is an index into this: 0 is north, and on clockwise."""

SMALLEST_SIDE = 16
LARGEST_SIDE = 64

FACINGS = range(len(DIRECTIONS))
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def distance(a: Cell, b: Cell) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def step(cell: Cell, facing: int) -> Cell:
    dx, dy = DIRECTIONS[facing]
    return cell[0] + dx, cell[1] + dy


def opposite(facing: int) -> int:
    return (facing + 4) % 8


def facing_towards(origin: Cell, target: Cell) -> int:
    """The facing that points most nearly at `target`."""
    return round(math.atan2(target[0] - origin[0], origin[1] - target[1]) / (math.pi / 4)) % 8


@frozen(cache_hash=True)
class Area:
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    def __contains__(self, cell: Cell) -> bool:
        return self.x <= cell[0] < self.x + self.width and self.y <= cell[1] < self.y + self.height

    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.y, self.y + self.height) for x in range(self.x, self.x + self.width))

    @property
    def middle(self) -> Cell:
        return self.x + self.width // 2, self.y + self.height // 2


@frozen(cache_hash=True)
class Board:
    """Terrain glyphs, one a cell."""

    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.rows[0]) and 0 <= cell[1] < len(self.rows)

    def glyph(self, cell: Cell) -> str:
        return self.rows[cell[1]][cell[0]]

    def with_glyph(self, cell: Cell, glyph: str) -> "Board":
        x, y = cell
        row = self.rows[y]
        return Board((*self.rows[:y], row[:x] + glyph + row[x + 1 :], *self.rows[y + 1 :]))

    def centred(self, width: int, height: int) -> Area:
        return Area((self.width - width) // 2, (self.height - height) // 2, width, height)
