"""Range, arcs, lines of sight and zones."""

from functools import lru_cache

import numpy as np
import tcod.constants
import tcod.map
from numpy.typing import NDArray

from skirmish.model.content import Rules
from skirmish.model.grid import DIRECTIONS, FACINGS, LARGEST_SIDE, Board, Cell, distance
from skirmish.model.state import State
from skirmish.model.unit import Unit
from skirmish.rules.ground import OFFSETS, Mask, around, distances_from, ground

HEIGHT_RANGE = 2
ZONE_RANGE = 3


def height_gap(flying: bool, other_flying: bool) -> int:
    """What flight adds to the distance between two units to make their range."""
    return HEIGHT_RANGE if flying != other_flying else 0


def range_between(a: Unit, b: Unit) -> int:
    return distance(a.cell, b.cell) + height_gap(a.flying, b.flying)


def _arc_table() -> Mask:
    """[facing, dy, dx], with no offset at the middle."""
    dy, dx = OFFSETS
    return np.array([fx * dx + fy * dy >= abs(fx * dy - fy * dx) for fx, fy in DIRECTIONS])


_ARCS = _arc_table()


def in_arc(origin: Cell, facing: int, cell: Cell) -> bool:
    return bool(_ARCS[facing, cell[1] - origin[1] + LARGEST_SIDE, cell[0] - origin[0] + LARGEST_SIDE])


def facings_with(origin: Cell, cell: Cell) -> list[int]:
    """The facings from `origin` that have `cell` in their arc."""
    return [facing for facing in FACINGS if in_arc(origin, facing, cell)]


def arcs_from(board: Board, origin: Cell) -> Mask:
    """[facing, y, x]: the cells in each arc from `origin`."""
    return around(_ARCS, board, origin)


def arcs_onto(board: Board, target: Cell) -> Mask:
    """[facing, y, x]: the cells from which each facing has `target` in its arc."""
    return around(_ARCS[:, ::-1, ::-1], board, target)


@lru_cache(maxsize=16)
def _lines(rules: Rules, board: Board) -> NDArray[np.uint8]:
    transparent = ground(rules, board).transparent
    return _mutual_lines(transparent.tobytes(), board.height, board.width)


@lru_cache(maxsize=2)
def _mutual_lines(transparent_bytes: bytes, height: int, width: int) -> NDArray[np.uint8]:
    """[cell, cell] in bits, cells numbered row by row. Keyed on what blocks sight, which a wreck does not change."""
    transparent = np.frombuffer(transparent_bytes, np.bool_).reshape(height, width)
    lines = np.empty((height * width, height * width), np.bool_)
    for number, place in enumerate(np.ndindex(height, width)):
        pov = (place[0], place[1])
        lines[number] = tcod.map.compute_fov(
            transparent, pov, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        ).ravel()
    return np.packbits(lines, axis=1) | np.packbits(lines, axis=0).T


def has_line(rules: Rules, board: Board, a: Cell, b: Cell) -> bool:
    width = board.width
    byte, bit = divmod(b[1] * width + b[0], 8)
    return bool(_lines(rules, board).item(a[1] * width + a[0], byte) << bit & 0x80)


def sees(rules: Rules, board: Board, a: Unit, b: Unit) -> bool:
    return a.flying or b.flying or has_line(rules, board, a.cell, b.cell)


def lines_from(rules: Rules, board: Board, unit: Unit, to_flyer: bool = False) -> Mask:
    """The cells where a unit, on the ground or flying, would have a line to this one."""
    if unit.flying or to_flyer:
        return np.ones((board.height, board.width), np.bool_)
    bits = _lines(rules, board)[unit.cell[1] * board.width + unit.cell[0]]
    return np.unpackbits(bits, count=board.height * board.width).view(np.bool_).reshape(board.height, board.width)


def field_of_fire(rules: Rules, board: Board, unit: Unit, to_flyer: bool = False) -> Mask:
    """The cells in a unit's arc and sight."""
    field: Mask = arcs_from(board, unit.cell)[unit.facing] & lines_from(rules, board, unit, to_flyer)
    return field


def zone(rules: Rules, board: Board, unit: Unit, to_flyer: bool = False) -> Mask:
    ranges = distances_from(board, unit.cell) + height_gap(unit.flying, to_flyer)
    return field_of_fire(rules, board, unit, to_flyer) & (ranges <= ZONE_RANGE) & bool(unit.mounts)


def in_zone(rules: Rules, board: Board, holder: Unit, unit: Unit) -> bool:
    """A unit that cannot fight at all has no zone."""
    return (
        range_between(holder, unit) <= ZONE_RANGE
        and bool(holder.mounts)
        and in_arc(holder.cell, holder.facing, unit.cell)
        and sees(rules, board, holder, unit)
    )


def zone_holders(rules: Rules, state: State, unit: Unit) -> list[Unit]:
    """The enemies whose zone this unit stands in."""
    return [enemy for enemy in state.enemies(unit) if in_zone(rules, state.board, enemy, unit)]


def engaged_with(rules: Rules, state: State, unit: Unit) -> list[Unit]:
    """The nearest enemies in this unit's zone."""
    near = [enemy for enemy in state.enemies(unit) if in_zone(rules, state.board, unit, enemy)]
    nearest = min((range_between(unit, enemy) for enemy in near), default=0)
    return [enemy for enemy in near if range_between(unit, enemy) == nearest]
