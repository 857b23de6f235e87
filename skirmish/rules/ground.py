"""The board as arrays, all indexed [y, x]."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from skirmish.model.content import Rules, Terrain
from skirmish.model.grid import LARGEST_SIDE, Area, Board, Cell

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int32]
T = TypeVar("T", bound=np.generic)

OPEN, ROUGH, DIFFICULT = 1, 2, 3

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


class Stride(NamedTuple):
    """How a unit pays for terrain."""

    skims: bool = False
    plods: bool = False
    open_is_rough: bool = False
    drifts: bool = False


ON_FOOT = Stride()


@lru_cache(maxsize=32)
def underfoot(land: Ground, stride: Stride) -> Ground:
    """The ground with the going that one kind of unit finds."""
    going = land.going
    if stride.skims:
        going = np.minimum(going, OPEN)
    if stride.open_is_rough and not stride.skims:
        going = np.where(going == OPEN, ROUGH, going)
    if stride.plods:
        going = np.select([going >= DIFFICULT, going == ROUGH], [0, DIFFICULT], going)
    if stride.drifts:
        going = np.where(going == 0, DIFFICULT, going)
    return land if going is land.going else Ground(going.astype(np.int32), land.cover, land.transparent)


def nearest(mask: Mask, cell: Cell) -> Cell | None:
    """The nearest cell of a mask; of equals, the straightest and then the first in reading order."""
    ys, xs = np.nonzero(mask)
    if not len(xs):
        return None
    across, down = abs(xs - cell[0]), abs(ys - cell[1])
    index = (np.maximum(across, down) * 2 * LARGEST_SIDE + across + down).argmin()
    return int(xs[index]), int(ys[index])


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


def within(board: Board, cells: Iterable[Cell], radius: int) -> Mask:
    mask = np.zeros((board.height, board.width), np.bool_)
    for x, y in cells:
        mask[max(0, y - radius) : y + radius + 1, max(0, x - radius) : x + radius + 1] = True
    return mask


def cells_of(mask: Mask) -> list[Cell]:
    ys, xs = np.nonzero(mask)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))
