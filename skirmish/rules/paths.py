"""Cheapest paths, on the ground and in the air."""

from functools import cached_property, lru_cache

import numpy as np
import tcod.los
import tcod.path

from skirmish.model.content import Rules
from skirmish.model.grid import DIRECTIONS, Board, Cell, step
from skirmish.rules.ground import Ground, Mask, Numbers, distances_from, ground

UNREACHABLE = 10_000
# A diagonal weighs a hair more than a straight step, so that of equally cheap paths the straightest wins.
_STRAIGHT = 10_000
_DIAGONAL = 10_001


@lru_cache(maxsize=16)
def _open_diagonals(land: Ground) -> dict[Cell, Mask]:
    """For each diagonal, the cells from which it does not squeeze between two impassable cells."""
    height, width = land.going.shape
    passable = np.pad(land.going > 0, 1)

    def shifted(dx: int, dy: int) -> Mask:
        return passable[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]

    return {(dx, dy): shifted(dx, 0) | shifted(0, dy) for dx, dy in DIRECTIONS if dx and dy}


def can_step(rules: Rules, board: Board, cell: Cell, facing: int, flying: bool) -> bool:
    """Whether the terrain allows one step."""
    if step(cell, facing) not in board:
        return False
    land = ground(rules, board)
    gap = _open_diagonals(land).get(DIRECTIONS[facing])
    return flying or (land.passable(step(cell, facing)) and (gap is None or bool(gap[cell[1], cell[0]])))


class GroundRoutes:
    """The cheapest way on foot to every cell, from the nearest of some starting cells."""

    def __init__(self, land: Ground, starts: tuple[Cell, ...], blocked: frozenset[Cell]) -> None:
        self.going = land.going.copy()
        for x, y in blocked:
            self.going[y, x] = 0
        graph = tcod.path.CustomGraph(self.going.shape)
        diagonals = _open_diagonals(land)
        for dx, dy in DIRECTIONS:
            gap = diagonals.get((dx, dy))
            graph.add_edge((dy, dx), _STRAIGHT if gap is None else _DIAGONAL, cost=self.going, condition=gap)
        self._finder = tcod.path.Pathfinder(graph)
        for x, y in starts:
            self._finder.add_root((y, x))
        self._finder.resolve()
        self.cost: Numbers = np.minimum(self._finder.distance // _STRAIGHT, UNREACHABLE).astype(np.int32)

    def within(self, movement: int) -> Mask:
        """A unit may enter a cell while it has any movement left, whatever the cell costs."""
        return self.cost - self.going < movement

    def path_to(self, cell: Cell) -> tuple[Cell, ...]:
        return tuple((x, y) for y, x in self._finder.path_to((cell[1], cell[0])).tolist()[1:])


class AirRoutes:
    """A flyer pays 1 for every cell and crosses anything."""

    def __init__(self, board: Board, start: Cell) -> None:
        self._board = board
        self._start = start

    @cached_property
    def cost(self) -> Numbers:
        return distances_from(self._board, self._start)

    def within(self, movement: int) -> Mask:
        return self.cost <= movement

    def path_to(self, cell: Cell) -> tuple[Cell, ...]:
        return tuple((x, y) for x, y in tcod.los.bresenham(self._start, cell).tolist()[1:])


Routes = GroundRoutes | AirRoutes


@lru_cache(maxsize=64)
def ground_routes(
    rules: Rules, board: Board, starts: tuple[Cell, ...], blocked: frozenset[Cell] = frozenset()
) -> GroundRoutes:
    return GroundRoutes(ground(rules, board), starts, blocked)
