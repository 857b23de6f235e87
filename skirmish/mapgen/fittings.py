"""What a mission needs on its map: markers, a road, buildings to mine."""

from itertools import pairwise
from random import Random

import numpy as np

from skirmish.model.content import Rules
from skirmish.model.grid import Area, Board, Cell
from skirmish.model.mission import Goal, Traps
from skirmish.model.state import Marker, MarkerKind
from skirmish.rules import hazards
from skirmish.rules.ground import OPEN, ROUGH, Mask, area_mask, cells_of, ground, nearest, within
from skirmish.rules.paths import UNREACHABLE, ground_routes

Areas = tuple[Area, Area]
SIDEWAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
BUILDING_TRIES = 300


def patches(board: Board, glyph: str) -> list[tuple[Cell, ...]]:
    """The separate patches of one terrain. Cells that meet only at a corner are apart."""
    left = {(x, y) for y, row in enumerate(board.rows) for x, here in enumerate(row) if here == glyph}
    found = []
    while left:
        patch = [min(left)]
        left.remove(patch[0])
        for x, y in patch:
            beside = left.intersection((x + dx, y + dy) for dx, dy in SIDEWAYS)
            patch += sorted(beside)
            left -= beside
        found.append(tuple(patch))
    return found


def trap_patches(rules: Rules, board: Board, traps: Traps) -> list[tuple[Cell, ...]]:
    return patches(board, next(t.glyph for t in rules.terrain.values() if t.id == traps.terrain))


def add_buildings(rules: Rules, board: Board, areas: Areas, random: Random) -> Board:
    """Small ones, until a condition that mines them has enough."""
    if (traps := hazards.traps_of(rules)) is None:
        return board
    glyph = next(t.glyph for t in rules.terrain.values() if t.id == traps.terrain)
    wanted = traps.least - len(patches(board, glyph))
    for _ in range(BUILDING_TRIES if wanted > 0 else 0):
        plot = Area(random.randrange(board.width - 1), random.randrange(board.height - 1), 2, 2)
        around = [cell for cell in Area(plot.x - 1, plot.y - 1, 4, 4).cells() if cell in board]
        if wanted and all(rules.terrain[board.glyph(c)].going and not any(c in area for area in areas) for c in around):
            wanted -= 1
            for cell in plot.cells():
                board = board.with_glyph(cell, glyph)
    return board


def add_road(rules: Rules, board: Board, areas: Areas) -> Board:
    """For a convoy, pave the cheapest way from edge to edge, bridging what is in its way."""
    if not rules.scenario.objective(Goal.ESCORT):
        return board
    easy = [t.glyph for t in rules.terrain.values() if t.going == OPEN]
    common = max(easy, key="".join(board.rows).count)
    road = next((t.glyph for t in rules.terrain.values() if t.look == "road" and common == easy[0]), common)
    start, end = (_back_of(board, area) for area in areas)
    ways = ground_routes(rules, board, (start,))
    way = [start, *ways.path_to(end)] if ways.cost[end[1], end[0]] < UNREACHABLE else []
    for (x0, y0), (x1, y1) in pairwise(tuple(way)):
        # A cumbersome machine cannot squeeze between two difficult cells, so such a bend is widened.
        corners = [(going, cell) for cell in ((x0, y1), (x1, y0)) if (going := ways.going[cell[1], cell[0]])]
        if min(corners)[0] > ROUGH:
            way.append(min(corners)[1])
    for cell in way:
        board = board.with_glyph(cell, road)
    return board


def _back_of(board: Board, area: Area) -> Cell:
    """The cell of the board's border that is nearest to the middle of an area."""
    border = area_mask(board, area) & ~area_mask(board, Area(1, 1, board.width - 2, board.height - 2))
    return nearest(border, area.middle) or area.middle


def spot(rules: Rules, board: Board, areas: Areas, along: float, across: float, taken: list[Cell]) -> Cell:
    """A free cell that both sides can walk to, if there is one, `along` the way from area 0 to area 1."""
    (x0, y0), (x1, y1) = ((area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2) for area in areas)
    length = float(np.hypot(x1 - x0, y1 - y0))
    side_x, side_y = (y0 - y1) / length * board.width / 2, (x1 - x0) / length * board.height / 2
    wanted = round(x0 + (x1 - x0) * along + side_x * across), round(y0 + (y1 - y0) * along + side_y * across)
    free: Mask = (ground(rules, board).going > 0) & ~within(board, taken, 1)
    reached = [ground_routes(rules, board, tuple(area.cells())).cost < UNREACHABLE for area in areas]
    return nearest(free & reached[0] & reached[1], wanted) or nearest(free, wanted) or cells_of(~free)[0]


def markers_for(rules: Rules, board: Board, areas: Areas, seed: int) -> tuple[Marker, ...]:
    """Objectives lie in pairs, each the mirror of the other through the middle, so that neither side is nearer."""
    random, markers = Random(f"markers {seed}"), list[Marker]()
    for goal, kind, depth in ((Goal.BEACONS, MarkerKind.BEACON, 0.15), (Goal.PRIZE, MarkerKind.CACHE, 0.22)):
        count = objective.count if (objective := rules.scenario.objective(goal)) else 0
        places = [(0.0, 0.0)] * (count % 2)
        for pair in range(count // 2):
            along, across = random.uniform(-depth, depth), 0.65 * (pair + 1) / (count // 2) - 0.1 * (count % 2 == 0)
            places += [(along, across), (-along, -across)]
        for along, across in places:
            markers.append(Marker(kind, (spot(rules, board, areas, 0.5 + along, across, [m.cell for m in markers]),)))
    if traps := hazards.traps_of(rules):
        markers += [Marker(MarkerKind.TRAP, cells) for cells in trap_patches(rules, board, traps)]
    return tuple(markers)
