"""The title screen."""

from collections.abc import Iterator
from functools import partial

from skirmish import __version__
from skirmish.model.record import Request
from skirmish.ui import keys
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing
from skirmish.ui.screens import art
from skirmish.ui.screens.menu import Item, MenuPage
from skirmish.ui.screens.saved import SavedBattlesScreen, when
from skirmish.ui.screens.settings import SettingsScreen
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

    def items(self) -> list[Item]:
        game = self.game
        items = [
            Item(
                "Quick battle",
                partial(game.start_battle, Request()),
                "b",
                about="A fresh map, two squads, ten minutes.",
            ),
            Item("Custom battle", self._customise, "n", about="Choose the size, the sides, the ground and the rules."),
            Item(
                "Settings",
                lambda: game.push_screen(SettingsScreen()),
                "o",
                about="Animations, hints and standing orders.",
            ),
            Item("How to play", self._help, "?", about="The keys and the rules, on a few pages."),
            Item("Quit", game.exit, "q"),
        ]
        if len(self._saved) > 1:
            about = f"All {len(self._saved)} battles that you have not finished."
            items.insert(2, Item("Saved battles", lambda: game.push_screen(SavedBattlesScreen()), "s", about=about))
        if self._saved:
            latest = self._saved[0]
            about = f"{latest.summary.title}. {latest.summary.detail}. Saved {when(latest.saved_at)}."
            items.insert(0, Item("Continue", partial(game.resume_battle, latest.path), "c", about=about))
        return items

    def exits(self) -> Iterator[Command]:
        yield Command(("q",), self.game.exit, "quit")

    def _customise(self) -> None:
        from skirmish.ui.screens.custom import CustomBattleScreen

        self.game.push_screen(CustomBattleScreen())

    def _help(self) -> None:
        from skirmish.catalog.loader import built_in
        from skirmish.ui.screens.help import help_screen

        self.game.push_screen(help_screen(built_in().rules()))

    def draw(self) -> Drawing:
        width, height = self.room
        top = (height - 1 - HEIGHT) // 2
        logo = art.big_word("Skirmish", double=True)
        lines: list[Line] = [[] for _ in range(top + 1)]
        lines += [centred([(row, role)], width) for row, role in zip(logo, LOGO_ROLES, strict=True)]
        lines += [[], centred([("Mecha tactics on the planet Proserpina", "faint")], width)]
        menu = [[], *self.menu_lines(len(lines) + 1, MENU_WIDTH, 10)]
        left = (width - PICTURE_WIDTH - MENU_WIDTH) // 2
        lines += [indented(line, left) for line in beside(art.machine_picture(), PICTURE_WIDTH, menu)]
        lines += [[], *(centred(line, width) for line in self.note(width - 4))]
        lines += [[] for _ in range(height - len(lines))]
        lines[height - 1] = spread(keys.footer(self.commands(), width), [(f"{__version__} ", "frame")], width)
        return {"page": (self.room.region, lines)}
