"""Draws a biome, and keeps the first drawing that makes a fair battlefield."""

from itertools import count
from random import Random

from skirmish.errors import SkirmishError
from skirmish.mapgen import fittings
from skirmish.mapgen.shapes import PAINTERS, Canvas
from skirmish.model.content import Rules
from skirmish.model.design import Biome
from skirmish.model.grid import Board
from skirmish.rules.ground import area_mask, ground
from skirmish.rules.paths import UNREACHABLE, ground_routes

CENTRE = 6
LEAST_OPEN_CENTRE = 0.75
MOST_HEAD_START = 1
FUSSY_CELLS = 12_000  # how much is drawn in search of a fair map, before any connected one will do
MOST_TRIES = 60


def generate(rules: Rules, biome: Biome, width: int, height: int, areas: fittings.Areas, seed: int) -> Board:
    random = Random(f"map {seed}")
    for attempt in count():
        board = fittings.add_buildings(rules, _draw(rules, biome, width, height, areas, random), areas, random)
        if _connected(rules, board, areas) and (attempt * width * height >= FUSSY_CELLS or _fair(rules, board, areas)):
            return fittings.add_road(rules, board, areas)
        if attempt >= MOST_TRIES:
            break
    raise SkirmishError(f"The biome {biome.id!r} leaves no way across the map. Give it less impassable terrain.")


def _draw(rules: Rules, biome: Biome, width: int, height: int, areas: fittings.Areas, random: Random) -> Board:
    glyphs = {terrain.id: glyph for glyph, terrain in rules.terrain.items()}
    canvas = Canvas(width, height, glyphs[biome.ground], random)
    for feature in biome.features:
        if random.randrange(100) < feature.chance:
            PAINTERS[feature.shape](canvas, feature, glyphs[feature.terrain], glyphs[feature.core or feature.terrain])
    for cell in (cell for area in areas for cell in area.cells()):
        if rules.terrain[canvas.cells[cell]].going is None:
            canvas.paint(cell, canvas.ground)
    return canvas.board()


def _connected(rules: Rules, board: Board, areas: fittings.Areas) -> bool:
    """A ground unit can get to every cell that it could stand on."""
    reached = ground_routes(rules, board, (areas[0].middle,)).cost < UNREACHABLE
    return bool((reached == (ground(rules, board).going > 0)).all())


def _fair(rules: Rules, board: Board, areas: fittings.Areas) -> bool:
    centre = area_mask(board, board.centred(CENTRE, CENTRE))
    marches = [ground_routes(rules, board, tuple(area.cells())).cost[centre].min() for area in areas]
    open_centre = (ground(rules, board).going[centre] > 0).mean()
    return bool(open_centre >= LEAST_OPEN_CENTRE and max(marches) - min(marches) <= MOST_HEAD_START)
