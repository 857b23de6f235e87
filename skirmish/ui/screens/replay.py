"""Watches a finished battle: it plays, pauses and steps either way."""

from collections.abc import Iterator
from functools import partial

from skirmish.model.replay import Replay
from skirmish.model.steps import Phase
from skirmish.play.replay import Timeline
from skirmish.rules import fog
from skirmish.storage.settings import Pace
from skirmish.ui import keys
from skirmish.ui.battle import names, sheets
from skirmish.ui.battle.animation import Frame, frames_of
from skirmish.ui.battle.painter import Painter, Picture
from skirmish.ui.battle.scene import Scene
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing, Page
from skirmish.ui.screens.reader import ReaderScreen
from skirmish.ui.screens.verdict import VERDICT_ROLES, reason, verdict
from skirmish.ui.text import Line, bar, paragraph, rule

SPEEDS = (0.5, 1, 2, 4, 8)
REST = 0.6  # seconds after each action, at speed 1
FASTEST_ANIMATED = 4


class ReplayScreen(Page):
    PANES = ("page", "header", "map", "panel", "log", "footer")

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self.timeline = Timeline(replay)
        self.index = 0  # the moment on screen, or the one that the frames lead to
        self.playing = True
        self._replay = replay
        self._painter = Painter(replay.rules, replay.opening)
        self._speed = SPEEDS.index(1)
        self._frames: Iterator[Frame] = iter(())
        self._frame: Frame | None = None
        self._tick = 0  # a timer from before the last jump finds this changed, and does nothing
        self._unit: int | None = None

    def on_mount(self) -> None:
        self._rest()

    # Playing

    def _wait(self, seconds: float) -> None:
        self._tick += 1
        self.set_timer(seconds / SPEEDS[self._speed], partial(self._time_up, self._tick))

    def _time_up(self, tick: int) -> None:
        if tick == self._tick:
            (self._next_frame if self._frame else self._forward)()
            self.repaint_soon()

    def _rest(self) -> None:
        self.playing &= self.index < self.timeline.last
        if self.playing and self.is_running:
            self._wait(REST)

    def _next_frame(self) -> None:
        self._frame = next(self._frames, None)
        if self._frame:
            self._wait(self._frame.seconds)
        else:
            self._rest()

    def _forward(self) -> None:
        if self.index == self.timeline.last:
            return
        self.index += 1
        animated = self.game.settings.now.animations is not Pace.OFF and SPEEDS[self._speed] <= FASTEST_ANIMATED
        action = self.timeline.action(self.index) if animated and self.is_mounted else ()
        self._frames = (frame for state, event, told in action for frame in frames_of(state, (event,), told, False))
        self._next_frame()

    # Input

    def commands(self) -> Iterator[Command]:
        timeline, index = self.timeline, self.index
        playing = "pause" if self.playing else "again" if index == timeline.last else "play"
        yield Command((*keys.SPACE, *keys.ENTER), self._toggle, playing)
        yield Command(("left", "h", "4", ","), partial(self._go, index - 1), "step")
        yield Command(("right", "l", "6", "."), self._step)
        yield Command((*keys.UP, "pageup"), partial(self._go, timeline.previous_turn(index)), "turn")
        yield Command((*keys.DOWN, "pagedown"), partial(self._go, timeline.next_turn(index)))
        yield Command(("home", "g"), partial(self._go, 0), "jump", "Home End")
        yield Command(("end", "G"), partial(self._go, timeline.last))
        yield Command(("+", "="), partial(self._change_speed, 1), "speed", "+ -")
        yield Command(("-", "_"), partial(self._change_speed, -1))
        yield from keys.cycling(self._next_unit, "unit")
        yield Command(("m",), self._show_log, "log", minor=True)
        yield Command(keys.BACK, self._back, "back")

    def _go(self, index: int) -> None:
        self.index = max(0, min(self.timeline.last, index))
        self.playing, self._frame = False, None
        self._tick += 1

    def _step(self) -> None:
        self._go(self.index)
        self._forward()

    def _toggle(self) -> None:
        was_playing = self.playing
        self._go(0 if self.index == self.timeline.last and not was_playing else self.index)
        if not was_playing:
            self.playing, self._unit = True, None
            self._forward()

    def _change_speed(self, by: int) -> None:
        self._speed = max(0, min(len(SPEEDS) - 1, self._speed + by))

    def _next_unit(self, by: int) -> None:
        self._go(self.index)
        ring = [None, *(unit.id for unit in self.timeline.moments[self.index].state.units if unit.active)]
        self._unit = ring[((ring.index(self._unit) if self._unit in ring else 0) + by) % len(ring)]

    def click_at(self, x: int, y: int) -> None:
        if cell := self._painter.cell_at(x, y):
            self._go(self.index)
            unit = self.timeline.moments[self.index].state.unit_at(cell)
            self._unit = unit.id if unit else None

    def wheel(self, down: bool) -> None:
        self._go(self.index + (1 if down else -1))

    def _show_log(self) -> None:
        self._go(self.index)
        log = partial(self._painter.whole_log, self._replay.log[: self.timeline.moments[self.index].told])
        self.game.push_screen(ReaderScreen("Replay: the log so far", log, from_end=True, toggle="m"))

    def _back(self) -> None:
        self._go(self.index)
        if self._unit is not None:
            self._unit = None
        elif len(self.game.screen_stack) > 2:
            self.game.pop_screen()
        else:
            self.game.exit()  # it was opened from the command line

    # Output

    def draw(self) -> Drawing:
        moment, log = self.timeline.moments[self.index], self._replay.log
        picture = Picture(Scene(moment.state, focus=moment.focus), log[: moment.told], self._status(), self._about)
        if self._frame:
            picture.scene, picture.log = self._frame.scene, log[: self._frame.told]
        elif self._unit is not None and (unit := moment.state.units[self._unit]).active:
            picture.scene = Scene(moment.state, focus=unit.cell, selected=unit.id)
            picture.details = partial(sheets.unit_summary, self._replay.rules, moment.state, unit)
        if fog.limit(self._replay.rules) and picture.scene.state.phase is not Phase.DEPLOYMENT:
            picture.scene.lit = fog.watched(self._replay.rules, picture.scene.state, names.PLAYER)
        return self._painter.paint(picture, list(self.commands()), self.room)

    def _status(self) -> Line:
        last = self.timeline.last
        doing = "Playing" if self.playing else "The end" if self.index == last else "Paused"
        return [
            (f"{doing:<8}", "good" if self.playing else "strong"),
            *bar(self.index / last, 30, "friend"),
            (f"  Action {self.index} of {last}", "text"),
            (f"  Speed ×{SPEEDS[self._speed]}", "faint"),
        ]

    def _about(self, width: int) -> list[Line]:
        replay, state = self._replay, self.timeline.moments[self.index].state
        lines = [rule([("Replay", "title")], width)]
        if self.index == self.timeline.last and not self._frame:
            word = verdict(replay.ending.winner)
            return [*lines, [(word, f"strong {VERDICT_ROLES[word]}")], *paragraph(reason(replay.rules, state), width)]
        sides = f"{state.sides[names.PLAYER].name} against {state.sides[1 - names.PLAYER].name}"
        facts = ", ".join(dict.fromkeys((replay.place, *(condition.name for condition in replay.rules.conditions))))
        lines += paragraph(replay.title, width, "strong") + paragraph(sides, width)
        return lines + paragraph(f"{facts}\nSeed {replay.seed}", width, "faint")
