"""The app: it passes input to the screen on top, and moves between screens."""

import asyncio
import signal
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from textual import events
from textual.app import App
from textual.driver import Driver

from skirmish.catalog.catalog import Catalog
from skirmish.catalog.loader import built_in
from skirmish.errors import SkirmishError
from skirmish.model.record import Record, Request
from skirmish.storage.saves import SaveFolder, Slot
from skirmish.storage.settings import SettingsFile
from skirmish.ui.page import Page
from skirmish.ui.screens.title import TitleScreen
from skirmish.ui.screens.training import TrainingScreen
from skirmish.ui.terminal.driver import FrugalDriver
from skirmish.ui.terminal.probe import Display

QUIT_KEYS = ("q", "Q", "ctrl+c", "ctrl+q")

Opened = tuple[Slot, Record]


class SkirmishApp(App[None], inherit_bindings=False):
    CSS_PATH = "skirmish.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        saves: SaveFolder,
        look: Display,
        opened: Opened | None = None,
        content: Callable[[], Catalog] = built_in,
        first_page: Callable[[], Page] | None = None,
    ) -> None:
        """It opens on the `opened` battle, or else on `first_page`, or else on the title."""
        super().__init__(ansi_color=True)
        self.saves = saves
        self.look = look
        self.settings = SettingsFile(saves.path)
        self.slot: Slot | None = None
        self.save_problem: str | None = None
        self.crash: Exception | None = None
        self._opened = opened
        self._content = content
        self._first_page = first_page or TitleScreen

    @cached_property
    def catalog(self) -> Catalog:
        return self._content()

    def get_driver_class(self) -> type[Driver]:
        return FrugalDriver

    def on_mount(self) -> None:
        if not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit)
        self.app_resume_signal.subscribe(self, lambda _: self.redraw())
        self.push_screen(self._battle_screen(self._opened) if self._opened else self._first_page())

    def on_unmount(self) -> None:
        if self.slot:
            self.slot.close()

    async def on_event(self, event: events.Event) -> None:
        """Input skips Textual's queues, so that a key typed ahead meets the screen that the last key led to."""
        if isinstance(event, events.Resize):
            FrugalDriver.differ.forget()
        if not isinstance(event, events.InputEvent):
            await super().on_event(event)
        elif self.screen_stack and isinstance(page := self.screen, Page) and not self._exit:
            self._deliver(page, event)
            page.repaint_soon()

    def _deliver(self, page: Page, event: events.InputEvent) -> None:
        if isinstance(event, events.Key):
            key = event.character if event.is_printable and event.character else event.key
            if key in QUIT_KEYS and not (page.typing and len(key) == 1):
                self.exit()
            elif key == "ctrl+z":
                self.action_suspend_process()
            elif key == "ctrl+l":
                self.redraw()
            elif not page.cramped and (page.TAKES_KEYS_TYPED_AHEAD or event.time >= page.opened_at):
                page.press("enter" if key == "ctrl+j" else key)
        elif page.cramped:
            return
        elif isinstance(event, events.MouseDown):
            page.click_at(event.screen_x, event.screen_y)
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            page.wheel(isinstance(event, events.MouseScrollDown))

    def redraw(self) -> None:
        FrugalDriver.differ.forget()
        self.screen.refresh(layout=True)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable and exit 0; the command line writes a crash log instead."""
        self.crash = self.crash or error
        super()._handle_exception(error)
        self._exit_renderables.clear()

    def quick_battle(self) -> str | None:
        """A player's very first is the plain one; the rest roll their mission."""
        problem = self.start_battle(Request(roll_mission=self.settings.now.had_quick_battle))
        if problem is None:
            self.settings.change(had_quick_battle=True)
        return problem

    def start_battle(self, request: Request) -> str | None:
        """Leave for a new battle, or say why not."""
        # The engine is imported late, so that the title does not wait for tcod.
        from skirmish.play.setup import new_record

        return self.start_record(lambda: new_record(self.catalog, request))

    def start_record(self, make: Callable[[], Record]) -> str | None:
        def create() -> Opened:
            record = make()
            return self.saves.create(record), record

        return self._enter_battle(create)

    def resume_battle(self, path: Path) -> str | None:
        return self._enter_battle(lambda: self.saves.open(path))

    def _enter_battle(self, open_it: Callable[[], Opened]) -> str | None:
        try:
            opened = open_it()
        except SkirmishError as error:
            return str(error)
        self._put_battle_away()
        self.go_to(self._battle_screen(opened))
        return None

    def _battle_screen(self, opened: Opened) -> Page:
        from skirmish.ui.battle.screen import BattleScreen

        self.slot, record = opened
        return BattleScreen(self.slot, record)

    def _put_battle_away(self) -> None:
        if self.slot:
            self.slot.close()
        self.slot = None

    def go_to_title(self) -> None:
        self._put_battle_away()
        self.go_to(TitleScreen())

    def finish_lesson(self, record: Record) -> None:
        """Note how a lesson's battle went, and offer the next one."""
        from skirmish.play.training import won

        if record.lesson:
            self.settings.note_lesson(record.lesson, won(record))
        self.go_to_title()
        self.push_screen(TrainingScreen(after=record.lesson))

    def go_back(self) -> None:
        """Close the screen on top. Behind the last one is the title."""
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.go_to_title()

    def go_to(self, page: Page) -> None:
        """Replace every open screen with this one."""
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(page)
