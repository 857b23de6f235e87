"""The list of unfinished battles."""

import time
from functools import partial

from skirmish.ui.screens.menu import Item, MenuPage
from skirmish.ui.text import counted


def when(moment: float) -> str:
    age = time.time() - moment
    for seconds, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if age >= seconds:
            return f"{counted(int(age // seconds), unit)} ago"
    return "just now"


class SavedBattlesScreen(MenuPage):
    HEADING = "Saved battles"
    LABEL_WIDTH = 26

    def __init__(self) -> None:
        super().__init__()
        self._items = [
            Item(
                listed.summary.title,
                partial(self.game.resume_battle, listed.path),
                value=listed.summary.detail,
                about=f"Saved {when(listed.saved_at)}, as {listed.path.name}.",
            )
            for listed in self.game.saves.battles()
        ]

    def items(self) -> list[Item]:
        return self._items or [Item("There are none", self.game.pop_screen)]
