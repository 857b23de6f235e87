"""The one widget: a rectangle of lines that repaints only what has changed."""

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from skirmish.ui.palette import printable, style_of
from skirmish.ui.terminal.probe import Display
from skirmish.ui.text import Line, fit


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(self, name: str, look: Display) -> None:
        super().__init__(id=name)
        self.lines: list[Line] = []
        self.place = Region()
        self._look = look
        self._strips: dict[int, Strip] = {}

    def show(self, place: Region, lines: list[Line]) -> None:
        lines = [*lines[: place.height], *([] for _ in range(place.height - len(lines)))]
        old, self.lines = self.lines, lines
        if place != self.place:
            self.place = place
            self.display = place.area > 0
            self.styles.offset = place.offset
            self.styles.width, self.styles.height = place.size
            self._strips.clear()
            self.refresh(layout=True)
            return
        dirty = [
            self._changed(y, before, now)
            for y, (before, now) in enumerate(zip(old, lines, strict=True))
            if before != now
        ]
        if dirty:
            self.refresh(*dirty)

    def _changed(self, y: int, before: Line, now: Line) -> Region:
        self._strips.pop(y, None)
        left = 0
        for old, new in zip(before, now, strict=False):
            if old != new:
                break
            left += cell_len(new[0])
        return Region(left, y, self.place.width - left, 1)

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            line = fit(self.lines[y] if y < len(self.lines) else [], self.place.width)
            segments = [
                Segment(printable(text, self._look.ascii), style_of(roles, self._look.colours)) for text, roles in line
            ]
            self._strips[y] = Strip(segments, self.place.width)
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        """A pane has no border, padding or tint, so Textual's costly pass to add them is left out."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
