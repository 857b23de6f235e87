"""Lays a picture of the battle out in the screen's panes."""

from collections.abc import Callable, Sequence

from attrs import define, field
from textual.geometry import Region, Size

from skirmish.model.content import Rules
from skirmish.model.events import Event
from skirmish.model.grid import Cell
from skirmish.model.state import State
from skirmish.ui import keys
from skirmish.ui.battle.header import draw_header
from skirmish.ui.battle.layout import SHORTEST_LOG, lay_out
from skirmish.ui.battle.map_view import Viewport, draw_map
from skirmish.ui.battle.narration import Narrator, without_dice
from skirmish.ui.battle.roster import draw_roster
from skirmish.ui.battle.scene import Scene
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing
from skirmish.ui.text import Line, Span, fit, indented, paragraph, wrap

DETAIL_ROWS = 8
"""Kept for the details however short they are, so that the roster seldom changes its form."""
TALL_DETAIL_ROWS = 13


@define
class Picture:
    scene: Scene
    log: Sequence[Event]
    prompt: Line = field(factory=list)
    details: Callable[[int], list[Line]] = lambda width: []
    show_roster: bool = True
    banner: Span | None = None  # a hint or an alarm, over the log
    legend: Line | None = None


class Painter:
    def __init__(self, rules: Rules, state: State) -> None:
        self._rules = rules
        self._narrator = Narrator(rules, state)
        self._viewport = Viewport()
        self._map = self._details = Region()

    def paint(self, picture: Picture, commands: list[Command], room: Size) -> Drawing:
        scene = picture.scene
        places = lay_out(room, scene.state.board)
        self._map = places.map
        footer = [indented(picture.prompt, 1), keys.footer(commands, places.footer.width)]
        return {
            "page": (room.region, []),
            "header": (places.header, [draw_header(self._rules, scene.actual or scene.state, places.header.width)]),
            "map": (places.map, draw_map(self._rules, scene, self._viewport.follow(scene, places.map.size))),
            "panel": (places.panel, self._panel(picture, places.panel)),
            "log": (places.log, self._log(picture, places.log)),
            "footer": (places.footer, footer),
        }

    def cell_at(self, x: int, y: int) -> Cell | None:
        return self._viewport.cell_at(x - self._map.x, y - self._map.y) if self._map.contains(x, y) else None

    def detail_at(self, x: int, y: int) -> int | None:
        return y - self._details.y if self._details.contains(x, y) else None

    def whole_log(self, log: Sequence[Event], width: int) -> list[Line]:
        return [line for entry in self._narrator.entries(log) for line in wrap(entry, width, 2)]

    def _panel(self, picture: Picture, place: Region) -> list[Line]:
        gutter = 1 if place.width < 32 else 2
        width = place.width - 2 * gutter + 1
        details = picture.details(width)
        kept = DETAIL_ROWS if place.height < 24 else TALL_DETAIL_ROWS
        room = place.height - max(kept, len(details))
        roster = (
            draw_roster(self._rules, picture.scene, width, room)
            if picture.show_roster or room >= TALL_DETAIL_ROWS
            else []
        )
        if roster and len(roster) + len(details) < place.height and len(roster) < room:
            roster.append([])
        self._details = Region(place.x, place.y + len(roster), place.width, len(details))
        lines = [*roster, *details, *([] for _ in range(place.height))]
        return [[("│".ljust(gutter), "frame"), *line] for line in lines[: place.height]]

    def _log(self, picture: Picture, place: Region) -> list[Line]:
        over: list[Line] = [indented(picture.legend, 1)] if picture.legend else []
        if picture.banner:
            words, role = picture.banner
            over += [fit([(" ", role), *line], place.width, role) for line in paragraph(words, place.width - 2, role)]
        rows = max(0, place.height - len(over))
        lines: list[Line] = []
        for entry in reversed(self._narrator.entries(picture.log)[-3 * place.height :]):
            told = entry if place.height > SHORTEST_LOG else without_dice(entry)
            wrapped = wrap(told, place.width - 1, 2) if told else []
            if len(wrapped) + len(lines) > rows:
                # Only whole entries show, but the latest always does, even if it is cut.
                lines = lines or [
                    *wrapped[: rows - 1],
                    *[fit([*wrapped[rows - 1], (" …", "faint")], place.width - 1)][:rows],
                ]
                break
            lines = wrapped + lines
        blanks: list[Line] = [[] for _ in range(rows - len(lines))]
        return [*blanks, *(indented(line, 1) for line in lines), *over][: place.height]
