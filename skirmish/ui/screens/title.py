"""The title screen."""

from collections.abc import Callable, Iterator
from functools import partial

from skirmish import __version__
from skirmish.catalog.loader import built_in
from skirmish.ui import keys
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing, Page
from skirmish.ui.screens import art
from skirmish.ui.screens.menu import Item, MenuPage
from skirmish.ui.screens.saved import SavedBattlesScreen, when
from skirmish.ui.screens.settings import SettingsScreen
from skirmish.ui.screens.training import TrainingScreen
from skirmish.ui.text import Line, beside, centred, indented, spread

LOGO_ROLES = ("strong", "title", "warning", "dusk", "wreck")
PICTURE_WIDTH = 46
MENU_WIDTH = 30
HEIGHT = 23


class TitleScreen(MenuPage):
    def __init__(self) -> None:
        super().__init__()
        self._saved = self.game.saves.battles()
        self.message = self.game.settings.problem

    def on_screen_resume(self) -> None:
        self._saved = self.game.saves.battles()

    @property
    def _newcomer(self) -> bool:
        now = self.game.settings.now
        return not (self._saved or now.had_quick_battle or now.lessons_fought)

    def items(self) -> list[Item]:
        game = self.game
        quick = "two squads" if not game.settings.now.had_quick_battle else "a rolled mission"
        items = [
            Item("Quick battle", game.quick_battle, "b", about=f"A fresh map, {quick}, ten minutes."),
            Item("Training", self._opener(TrainingScreen), "t", about="Short battles that teach the game as you play."),
            Item("Daily battle", self._daily, "d", about="Today's map, mission and dice are the same for everyone."),
            Item("Custom battle", self._customise, "n", about="Choose the mission and the ground, and build a force."),
            Item("Records", self._records, "r", about="The battles that you have fought, and their replays."),
            Item("Manual", self._manual, "m", about="Every key, rule, machine and mission, with a search."),
            Item("Settings", self._opener(SettingsScreen), "o", about="Animations, hints and standing orders."),
            Item("Quit", game.exit, "q"),
        ]
        if len(self._saved) > 1:
            about = f"All {len(self._saved)} battles that you have not finished."
            items.insert(4, Item("Saved battles", self._opener(SavedBattlesScreen), "s", about=about))
        if self._saved:
            latest = self._saved[0]
            about = f"{latest.summary.title}. {latest.summary.detail}. Saved {when(latest.saved_at)}."
            items.insert(0, Item("Continue", partial(game.resume_battle, latest.path), "c", about=about))
        return items

    def exits(self) -> Iterator[Command]:
        yield Command(("?",), self._manual)
        yield Command(("q",), self.game.exit, "quit")

    def _opener(self, page: Callable[[], Page]) -> Callable[[], object]:
        return lambda: self.game.push_screen(page())

    # These import late, so that the title does not wait for the engine.

    def _daily(self) -> str | None:
        from skirmish.play.daily import daily_record, daily_title, today

        day = today()
        for listed in self._saved:
            if listed.summary.detail.startswith(daily_title(day)):
                return self.game.resume_battle(listed.path)
        return self.game.start_record(lambda: daily_record(built_in(), day))

    def _customise(self) -> None:
        from skirmish.ui.screens.custom import CustomBattleScreen

        self.game.push_screen(CustomBattleScreen())

    def _records(self) -> None:
        from skirmish.ui.screens.records import RecordsScreen

        self.game.push_screen(RecordsScreen())

    def _manual(self) -> None:
        from skirmish.ui.manual import ManualScreen

        self.game.push_screen(ManualScreen(self.game.catalog))

    def draw(self) -> Drawing:
        width, height = self.room
        top = (height - 1 - HEIGHT) // 2
        logo = art.big_word("Skirmish", double=True)
        lines: list[Line] = [[] for _ in range(top + 1)]
        lines += [centred([(row, role)], width) for row, role in zip(logo, LOGO_ROLES, strict=True)]
        lines += [[], centred([("Mecha tactics on the planet Proserpina", "faint")], width)]
        menu = [[], *self.menu_lines(len(lines) + 1, MENU_WIDTH, 10)]
        if self._newcomer:
            menu += [[], [("  New here? Press ", "good"), ("t", "key"), (" to train.", "good")]]
        left = (width - PICTURE_WIDTH - MENU_WIDTH) // 2
        lines += [indented(line, left) for line in beside(art.machine_picture(), PICTURE_WIDTH, menu)]
        lines += [[], *(centred(line, width) for line in self.note(width - 4))]
        lines += [[] for _ in range(height - len(lines))]
        lines[height - 1] = spread(keys.footer(self.commands(), width), [(f"{__version__} ", "frame")], width)
        return {"page": (self.room.region, lines)}
