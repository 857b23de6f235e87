"""The short help page: the keys, this battle's mission and the map's symbols. The rest is in the manual."""

from collections.abc import Iterator
from functools import partial

from skirmish.model.content import Rules
from skirmish.ui.keys import Command
from skirmish.ui.manual import ManualScreen, pages
from skirmish.ui.manual.entries import mission_lines
from skirmish.ui.screens.reader import ReaderScreen
from skirmish.ui.text import Line, rule


class HelpScreen(ReaderScreen):
    def commands(self) -> Iterator[Command]:
        yield Command(("/",), lambda: self.game.push_screen(ManualScreen(self.game.catalog)), "search the manual")
        yield from super().commands()


def help_screen(rules: Rules) -> ReaderScreen:
    return HelpScreen("How to play", partial(_help, rules), toggle="?")


def _help(rules: Rules, width: int) -> list[Line]:
    sections = {
        "Keys": pages.key_lines(width),
        f"The mission: {rules.scenario.name}": mission_lines(rules, width),
        "The map": pages.symbol_lines(rules, width),
    }
    return [line for title, lines in sections.items() for line in (rule([(title, "title")], width), *lines, [])][:-1]
