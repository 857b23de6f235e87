"""The board as arrays, all indexed [y, x]."""

from functools import lru_cache

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from skirmish.model.content import Rules, Terrain
from skirmish.model.grid import Area, Board, Cell

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int32]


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


def distances_from(board: Board, cell: Cell) -> Numbers:
    ys, xs = np.ogrid[: board.height, : board.width]
    return np.asarray(np.maximum(abs(xs - cell[0]), abs(ys - cell[1])), np.int32)


def cells_of(mask: Mask) -> list[Cell]:
    ys, xs = np.nonzero(mask)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))
