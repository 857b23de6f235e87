"""Where the parts of the battle screen go."""

from attrs import frozen
from textual.geometry import Region, Size

from skirmish.model.grid import Board
from skirmish.ui.battle.map_view import CELL_WIDTH

NARROWEST_PANEL = 28
WIDEST_PANEL = 50
SHORTEST_LOG = 3
WIDEST_SCREEN = 140  # beyond this, unless the map needs it, the rest is margin
WIDE_LOG = 72


@frozen
class Layout:
    header: Region
    map: Region
    panel: Region
    log: Region
    footer: Region  # the prompt and the keys


def lay_out(room: Size, board: Board) -> Layout:
    map_width = min(board.width * CELL_WIDTH, (room.width - NARROWEST_PANEL) // CELL_WIDTH * CELL_WIDTH)
    body = room.height - 3
    map_height = min(board.height, body - SHORTEST_LOG)
    width = min(room.width, max(WIDEST_SCREEN, map_width + WIDEST_PANEL))
    panel_width = min(WIDEST_PANEL, width - map_width)
    column = width - panel_width
    left = (room.width - width) // 2
    # With room for a log under the map alone, the panel runs the whole way down.
    tall = body - map_height >= 2 * SHORTEST_LOG or column >= WIDE_LOG
    return Layout(
        header=Region(left, 0, width, 1),
        map=Region(left + (column - map_width) // 2, 1, map_width, map_height),
        panel=Region(left + column, 1, panel_width, body if tall else map_height),
        log=Region(left, 1 + map_height, column if tall else width, body - map_height),
        footer=Region(left, room.height - 2, width, 2),
    )
