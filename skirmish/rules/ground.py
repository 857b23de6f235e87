"""The board as arrays, all indexed [y, x]."""

from functools import lru_cache
from typing import TypeVar

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from skirmish.model.content import Rules, Terrain
from skirmish.model.grid import LARGEST_SIDE, Area, Board, Cell

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int32]
T = TypeVar("T", bound=np.generic)

OFFSETS = np.ogrid[-LARGEST_SIDE : LARGEST_SIDE + 1, -LARGEST_SIDE : LARGEST_SIDE + 1]
"""dy and dx, from a cell to every other of the largest board."""
_DISTANCES: Numbers = np.maximum(abs(OFFSETS[0]), abs(OFFSETS[1])).astype(np.int32)


@frozen(eq=False)
class Ground:
    going: Numbers  # 0 is impassable
    cover: Numbers
    transparent: Mask

    def passable(self, cell: Cell) -> bool:
        return bool(self.going[cell[1], cell[0]])


@lru_cache(maxsize=16)
def ground(rules: Rules, board: Board) -> Ground:
    cells = [[rules.terrain[glyph] for glyph in row] for row in board.rows]
    return Ground(
        going=np.array([[terrain.going or 0 for terrain in row] for row in cells], np.int32),
        cover=np.array([[terrain.cover for terrain in row] for row in cells], np.int32),
        transparent=np.array([[not terrain.blocks_sight for terrain in row] for row in cells]),
    )


def terrain_at(rules: Rules, board: Board, cell: Cell) -> Terrain:
    return rules.terrain[board.glyph(cell)]


def area_mask(board: Board, area: Area) -> Mask:
    mask = np.zeros((board.height, board.width), np.bool_)
    mask[area.y : area.y + area.height, area.x : area.x + area.width] = True
    return mask


def around(table: NDArray[T], board: Board, cell: Cell) -> NDArray[T]:
    """The part of a table over OFFSETS that lies on the board, when its middle is put on `cell`."""
    top, left = LARGEST_SIDE - cell[1], LARGEST_SIDE - cell[0]
    return table[..., top : top + board.height, left : left + board.width]


def distances_from(board: Board, cell: Cell) -> Numbers:
    return around(_DISTANCES, board, cell)


def cells_of(mask: Mask) -> list[Cell]:
    ys, xs = np.nonzero(mask)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))
