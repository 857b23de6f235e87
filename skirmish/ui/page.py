"""What every screen has in common: panes to draw in, and a table of commands."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.message import Message
from textual.screen import Screen

from skirmish.ui import keys
from skirmish.ui.keys import Command
from skirmish.ui.pane import Pane
from skirmish.ui.text import Line, fit, paragraph, spread

if TYPE_CHECKING:
    from skirmish.ui.app import SkirmishApp

SMALLEST = Size(80, 24)
Drawing = dict[str, tuple[Region, list[Line]]]


class Page(Screen[None], inherit_bindings=False):
    """A screen's state is its own attributes, so it can take keys before Textual has mounted it."""

    PANES: ClassVar[tuple[str, ...]] = ("page",)
    TAKES_KEYS_TYPED_AHEAD: ClassVar[bool] = True

    def __init__(self) -> None:
        super().__init__()
        self.panes = {name: Pane(name, self.game.look) for name in dict.fromkeys((*self.PANES, "page"))}
        self.opened_at = Message().time  # on the clock that stamps keys
        self._repaint_due = False

    @property
    def game(self) -> "SkirmishApp":
        return cast("SkirmishApp", self.app)

    @property
    def room(self) -> Size:
        return self.game.size

    @property
    def cramped(self) -> bool:
        return self.room.width < SMALLEST.width or self.room.height < SMALLEST.height

    @property
    def typing(self) -> bool:
        """While the player types text, q is a letter."""
        return False

    def commands(self) -> Iterable[Command]:
        raise NotImplementedError

    def draw(self) -> Drawing:
        raise NotImplementedError

    def press(self, key: str) -> None:
        if command := keys.find(self.commands(), key):
            command.action()

    def click_at(self, x: int, y: int) -> None:
        """A screen with nothing to click ignores the mouse."""

    def wheel(self, down: bool) -> None:
        self.press("down" if down else "up")

    def compose(self) -> ComposeResult:
        yield from self.panes.values()

    def on_mount(self) -> None:
        self.repaint()

    def on_screen_resume(self) -> None:
        self.repaint()

    def on_resize(self, event: events.Resize) -> None:
        self.repaint()

    def repaint_soon(self) -> None:
        """A burst of keys is painted once."""
        if not self._repaint_due and self.is_mounted:
            self._repaint_due = True
            self.call_later(self.repaint)

    def repaint(self) -> None:
        self._repaint_due = False
        drawing = self._too_small() if self.cramped else self.draw()
        for name, pane in self.panes.items():
            pane.show(*drawing.get(name, (Region(), [])))

    def _too_small(self) -> Drawing:
        width, height = self.room
        words = f"Please enlarge the window to {SMALLEST.width}×{SMALLEST.height}: it is {width}×{height}. q quits."
        return {"page": (self.room.region, paragraph(words, width, "warning"))}

    def framed(self, title: str, body: list[Line], corner: str = "") -> Drawing:
        """A whole page: a title bar, the body and the footer."""
        width, height = self.room
        bar = spread([(f" {title}", "bar title")], [(f"{corner} ", "bar faint")], width, "bar")
        rows = [*body[: height - 2], *([] for _ in range(height - 2 - len(body)))]
        return {"page": (self.room.region, [bar, *rows, fit(keys.footer(self.commands(), width), width)])}
