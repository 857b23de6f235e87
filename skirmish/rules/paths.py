"""Cheapest paths, on the ground and in the air."""

from functools import cached_property, lru_cache

import numpy as np
import tcod.los
import tcod.path

from skirmish.model.content import Rules
from skirmish.model.grid import DIRECTIONS, Area, Board, Cell, distance, step
from skirmish.rules.ground import ON_FOOT, Ground, Mask, Numbers, Stride, distances_from, ground, underfoot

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


def can_step(rules: Rules, board: Board, cell: Cell, facing: int, flying: bool, stride: Stride) -> bool:
    """Whether the terrain allows one step."""
    if step(cell, facing) not in board:
        return False
    land = underfoot(ground(rules, board), stride._replace(drifts=False))
    gap = _open_diagonals(land).get(DIRECTIONS[facing])
    return flying or (land.passable(step(cell, facing)) and (gap is None or bool(gap[cell[1], cell[0]])))


class GroundRoutes:
    """The cheapest way on foot to every cell, from the nearest of some starting cells, or from a jump off the first."""

    def __init__(self, land: Ground, starts: tuple[Cell, ...], blocked: frozenset[Cell], jump: int) -> None:
        self._start = starts[0]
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
        self._jump = jump
        for x, y in Area(starts[0][0] - jump, starts[0][1] - jump, 2 * jump + 1, 2 * jump + 1).cells() if jump else ():
            if 0 <= y < len(self.going) and 0 <= x < len(self.going[0]) and self.going[y, x] and (x, y) != self._start:
                self._finder.add_root((y, x), abs(x - self._start[0]) + abs(y - self._start[1]))
        self._finder.resolve()
        self.cost: Numbers = np.minimum(self._finder.distance // _STRAIGHT, UNREACHABLE).astype(np.int32)

    def within(self, movement: int) -> Mask:
        """A unit may enter a cell while it has any movement left, whatever the cell costs."""
        return self.cost - self.going < movement

    def path_to(self, cell: Cell) -> tuple[Cell, ...]:
        root, *walked = self._walk_to(cell)
        return (*(_line(self._start, root) if self._jump else ()), *walked)

    def jump_to(self, cell: Cell) -> int:
        """How many cells of the path are leapt."""
        return distance(self._start, self._walk_to(cell)[0]) if self._jump else 0

    def _walk_to(self, cell: Cell) -> list[Cell]:
        return [(x, y) for y, x in self._finder.path_to((cell[1], cell[0])).tolist()]


def _line(start: Cell, end: Cell) -> tuple[Cell, ...]:
    return tuple((x, y) for x, y in tcod.los.bresenham(start, end).tolist()[1:])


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
        return _line(self._start, cell)

    def jump_to(self, cell: Cell) -> int:
        return 0


Routes = GroundRoutes | AirRoutes


@lru_cache(maxsize=48)
def ground_routes(
    rules: Rules,
    board: Board,
    starts: tuple[Cell, ...],
    blocked: frozenset[Cell] = frozenset(),
    stride: Stride = ON_FOOT,
    jump: int = 0,
) -> GroundRoutes:
    return GroundRoutes(
        underfoot(ground(rules, board), stride), starts, frozenset() if stride.drifts else blocked, jump
    )


def movement_to(rules: Rules, board: Board, goals: tuple[Cell, ...], stride: Stride = ON_FOOT) -> Numbers:
    """[y, x]: the movement from each cell to the nearest goal, less the cost of entering that."""
    ways = ground_routes(rules, board, goals, stride=stride)
    return np.where(ways.cost < UNREACHABLE, np.maximum(0, ways.cost - ways.going), UNREACHABLE)
