"""Runs the app on a real terminal, and has the last word when it ends."""

import gc
import sys
from collections.abc import Callable

from skirmish.catalog.catalog import Catalog
from skirmish.catalog.loader import built_in
from skirmish.errors import SkirmishError
from skirmish.folders import command_line, saves_folder
from skirmish.storage.saves import SaveFolder, Slot
from skirmish.ui.app import Opened, SkirmishApp
from skirmish.ui.page import Page
from skirmish.ui.terminal.driver import exit_on_hang_up
from skirmish.ui.terminal.probe import Display


def launch(
    saves: SaveFolder,
    look: Display,
    opened: Opened | None = None,
    *,
    content: Callable[[], Catalog] = built_in,
    first_page: Callable[[], Page] | None = None,
) -> None:
    exit_on_hang_up(sys.stdin.fileno())
    app = SkirmishApp(saves, look, opened, content, first_page)
    # What is loaded by now stays for good, and the collector's passes over it would show as lag.
    gc.freeze()
    app.run(mouse=look.mouse)
    if app.crash:
        raise app.crash
    if app.save_problem:
        raise SkirmishError(f"{app.save_problem} The last save that worked is kept.")
    if app.slot and app.slot.path.exists():
        print(farewell(saves, app.slot))


def farewell(saves: SaveFolder, slot: Slot) -> str:
    command = command_line("continue", *(() if saves.path == saves_folder() else ("--saves", saves.path)))
    if any(battle.path == slot.path and battle.summary.finished for battle in saves.battles()):
        return f"The battle is over. To see how it ended: {command}"
    return f"Saved. To go back to this battle: {command}"
