"""The battle screen: it shows one mode at a time, and plays what happens between two decisions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from attrs import frozen
from textual.timer import Timer

from skirmish.errors import SkirmishError
from skirmish.model.answers import Answer, Decision
from skirmish.model.design import Hint, Note
from skirmish.model.record import Record
from skirmish.model.unit import Unit
from skirmish.play.match import Beat
from skirmish.storage.saves import Slot
from skirmish.storage.settings import Pace
from skirmish.ui import keys
from skirmish.ui.battle import briefing, sheets, teaching
from skirmish.ui.battle.animation import Frame, frames_of
from skirmish.ui.battle.modes import mode_for
from skirmish.ui.battle.modes.base import Mode
from skirmish.ui.battle.modes.look import LookMode
from skirmish.ui.battle.painter import Painter, Picture
from skirmish.ui.battle.scene import Scene
from skirmish.ui.battle.session import Session
from skirmish.ui.battle.threat import show_threat
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing, Page
from skirmish.ui.screens.debrief import DebriefScreen
from skirmish.ui.screens.help import help_screen
from skirmish.ui.screens.reader import ReaderScreen
from skirmish.ui.screens.settings import SettingsScreen
from skirmish.ui.terminal.probe import Colours

PACES = {Pace.NORMAL: 1.0, Pace.FAST: 0.4}
GLIMPSE = 0.03  # seconds
COMMITTING_KEYS = ("enter", " ", "a", "A", "g", ".", "5")
"""When one of these skips an animation it does no more, since the player has not yet seen what it would confirm."""


@frozen
class Question:
    words: str
    yes: Callable[[], None]


class BattleScreen(Page):
    PANES = ("page", "header", "map", "panel", "log", "footer")

    def __init__(self, slot: Slot, record: Record) -> None:
        super().__init__()
        self.session = Session(record, self._save, self.game.settings)
        self.mode: Mode | None = None
        self._slot = slot
        self._painter = Painter(self.session.rules, self.session.state)
        self._look: LookMode | None = None
        self._question: Question | None = None
        self._warning: str | None = None
        self._notice = slot.notice
        self._hint: Hint | Note | None = None
        self._threat = False
        self._glimpsed = record.state.phase
        self._frames: Iterator[Frame] = iter(())
        self._frame: Frame | None = None
        self._timer: Timer | None = None
        self._beats: Iterator[Beat] = self.session.play_on()
        self._drain()

    def on_mount(self) -> None:
        self._leave_if_over()

    def on_screen_resume(self) -> None:
        """A standing order may have changed."""
        if self.mode and (beat := next(beats := self.session.play_on(), None)):
            self._play([beat, *beats])

    # What a mode may ask for

    def commit(self, answers: Sequence[Answer]) -> None:
        if isinstance(self._hint, Note):
            self.session.use_note(self._hint)
        elif self._hint and self._hint.id:
            self.game.settings.change(hints_seen=self.game.settings.now.hints_seen | {self._hint.id})
        self._notice = None
        self._play(self.session.commit(answers))

    def warn(self, words: str) -> None:
        self._warning = words

    def ask_first(self, question: str, answers: Sequence[Answer]) -> None:
        self._question = Question(question, partial(self.commit, answers))

    # Between two decisions

    def _save(self, record: Record) -> None:
        try:
            self._slot.write(record)
        except SkirmishError as error:
            self.game.save_problem = str(error)
        else:
            self.game.save_problem = None

    def _play(self, beats: Iterable[Beat]) -> None:
        self.mode = self._look = None
        self._beats = chain(beats, self.session.play_on())
        self._frames = (frame for beat in self._beats for frame in self._frames_of(beat))
        self._next_frame()

    def _frames_of(self, beat: Beat) -> Iterator[Frame]:
        """When the advisor has the whole battle, only a glimpse of each phase is shown."""
        if not self.session.autopilot:
            yield from frames_of(beat.before, beat.events, beat.told)
        elif beat.before.phase is not self._glimpsed:
            self._glimpsed = beat.before.phase
            yield Frame(Scene(beat.before), GLIMPSE, beat.told)

    def _next_frame(self) -> None:
        pace = PACES.get(self.game.settings.now.animations)
        self._frame = next(self._frames, None) if pace and self.is_mounted else None
        if self._frame and pace:
            self._timer = self.set_timer(self._frame.seconds * pace, partial(self._frame_done, self._frame))
        else:
            self._skip()
        self.repaint_soon()

    def _frame_done(self, frame: Frame) -> None:
        if frame is self._frame:
            self._next_frame()

    def _skip(self) -> None:
        if self._timer:
            self._timer.stop()
        self._drain()
        self._leave_if_over()

    def _drain(self) -> None:
        for _ in self._beats:
            pass
        self._frame = None
        self._ask()

    def _ask(self) -> None:
        decision = self.session.match.pending
        self.mode = mode_for(self, decision) if isinstance(decision, Decision) else None
        record, settings = self.session.match.record, self.game.settings.now
        self._hint = teaching.due(self.game.catalog.hints, record, settings, self.mode.hints() if self.mode else [])

    def _leave_if_over(self) -> None:
        if not isinstance(self.session.match.pending, Decision) and self.game.screen is self:
            self.game.go_to(DebriefScreen(self._slot, self.session.match.record))

    # Input

    def press(self, key: str) -> None:
        self._warning = None
        if self._frame:
            if key in keys.BACK:
                self.session.autopilot = False
            self._skip()
            if key in COMMITTING_KEYS or key in keys.BACK:
                return
        question, self._question = self._question, None
        if question:
            if key in ("enter", " ", "y", "Y"):
                question.yes()
        elif self.mode:
            super().press(key)

    def click_at(self, x: int, y: int) -> None:
        mode = self._look or self.mode
        if self._frame or self._question or not mode:
            self.press("click")
        elif cell := self._painter.cell_at(x, y):
            self._warning = None
            mode.click_cell(cell)
        elif (row := self._painter.detail_at(x, y)) is not None:
            mode.click_detail(row)

    def commands(self) -> Iterator[Command]:
        if self._question:
            yield Command(keys.ENTER, self._question.yes, "yes")
            yield Command(keys.BACK, self.repaint_soon, "no")
        elif self._frame:
            yield Command(keys.BACK, self._skip, "take back command" * self.session.autopilot)
            yield Command(keys.ENTER, self._skip, "skip", "Any key")
        elif mode := self._look or self.mode:
            yield from mode.commands()
            yield from self._standing_commands()

    def _standing_commands(self) -> Iterator[Command]:
        if not self._look:
            yield Command(("z",), self._undo, "undo" * bool(self.session.match.record.undo))
            yield Command(("x",), self._start_looking, "look")
            yield Command(("A",), self._offer_autopilot)
        yield Command(("t",), self._toggle_threat, "threat")
        if not self._look:
            yield Command(("a",), lambda: self.commit(self.session.advice()), "advisor")
            yield Command(("g",), self._delegate, "advisor: whole phase", minor=True)
        yield Command(("i",), self._show_briefing, "mission", minor=True)
        yield Command(("m",), self._show_log, "log", minor=True)
        yield Command(("o",), lambda: self.game.push_screen(SettingsScreen()), "settings", minor=True)
        yield Command(("T",), self.game.go_to_title)
        yield Command(("q",), self.game.exit, "quit", minor=True)
        yield Command(("?", "f1"), lambda: self.game.push_screen(help_screen(self.session.rules)), "help")

    def _undo(self) -> None:
        if self.session.undo():
            self._play([])
        else:
            self.warn("Nothing to undo: it goes back only as far as the last die roll or discovery.")

    def _delegate(self) -> None:
        self.session.delegate_phase()
        self._play([])

    def _show_briefing(self) -> None:
        rules, state = self.session.rules, self.session.state
        heading = f"Turn {state.turn}: {self.session.match.record.title or rules.scenario.name}"
        self.game.push_screen(ReaderScreen(heading, partial(briefing.briefing, rules, state), toggle="i"))

    def _toggle_threat(self) -> None:
        self._threat = not self._threat

    def _offer_autopilot(self) -> None:
        def hand_over() -> None:
            self.session.autopilot = True
            self._play([])

        self._question = Question("Let the advisor fight the rest of the battle?", hand_over)

    def _start_looking(self) -> None:
        assert self.mode is not None
        scene = self.mode.scene()

        def leave() -> None:
            self._look = None

        def open_sheet(unit: Unit) -> None:
            sheet = partial(sheets.unit_sheet, self.session.rules, scene.actual or scene.state, unit)
            self.game.push_screen(ReaderScreen(f"Turn {scene.state.turn}: {unit.name}", sheet))

        self._look = LookMode(self, scene, leave, open_sheet)

    def _show_log(self) -> None:
        log = partial(self._painter.whole_log, self.session.match.record.log)
        self.game.push_screen(ReaderScreen(f"Turn {self.session.state.turn}: the log", log, from_end=True, toggle="m"))

    # Output

    def draw(self) -> Drawing:
        log = self.session.match.record.log
        mode = self._look or self.mode
        if self._frame:
            picture = Picture(self._frame.scene, log[: self._frame.told])
        elif mode:
            picture = Picture(mode.scene(), log, mode.prompt(), mode.details, show_roster=not self._look)
            if self._hint and not (self._look or self._question or self._threat):
                picture.banner = (self._hint.text, "hint")
            if self._threat:
                picture.legend = show_threat(
                    self.session.rules, picture.scene, self.game.look.colours is not Colours.NONE
                )
        else:
            picture = Picture(Scene(self.session.state), log)
        if self._question:
            picture.prompt = [(self._question.words, "warning")]
        elif self._warning:
            picture.prompt = [(self._warning, "bad")]
        if self.game.save_problem:
            picture.banner = (f"{self.game.save_problem} Each answer tries again.", "alarm")
        elif self._notice:
            picture.banner = (self._notice, "alarm")
        return self._painter.paint(picture, list(self.commands()), self.room)
