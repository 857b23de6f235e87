"""`skirmish`, `skirmish quick` and `skirmish continue`: the commands that open the screen."""

from argparse import Namespace
from typing import TYPE_CHECKING

from skirmish.cli.battle import add_battle_flags, battle_request
from skirmish.cli.content import content_for_screen
from skirmish.cli.parsing import Commands
from skirmish.errors import SkirmishError
from skirmish.folders import command_line, saves_folder

if TYPE_CHECKING:
    from skirmish.catalog.catalog import Catalog
    from skirmish.model.record import Record
    from skirmish.storage.saves import SaveFolder
    from skirmish.ui.terminal.probe import Display


def register(commands: Commands) -> None:
    parser = commands.add_parser("quick", help="straight into a new battle", description="Start a new battle.")
    add_battle_flags(parser)
    parser.add_argument("--ai", metavar="LEVEL", help="the opponent: veteran (the default), random, rusher or camper")
    parser.add_argument("--daily", action="store_true", help="today's battle, the same for everyone")
    parser.set_defaults(run=quick)
    about = "Go back to the latest save, at the decision where it stopped."
    commands.add_parser("continue", help="straight back to the latest save", description=about).set_defaults(run=resume)


def title(options: Namespace) -> None:
    content = content_for_screen(options)
    look = terminal(options)
    from skirmish.ui.launch import launch

    launch(saves_of(options), look, content=content)


def quick(options: Namespace) -> None:
    # Mods play no part in the daily battle, so a broken one is no reason to miss it.
    content = content_for_screen(options, needed=not options.daily)
    record = _daily(options) if options.daily else _requested(content(), options)
    look, saves = terminal(options), saves_of(options)
    from skirmish.ui.launch import launch

    launch(saves, look, (saves.create(record), record), content=content)


def _requested(catalog: "Catalog", options: Namespace) -> "Record":
    from attrs import evolve

    from skirmish.play.setup import new_record

    return new_record(catalog, evolve(battle_request(catalog, options), opponent=options.ai, roll_mission=True))


def _daily(options: Namespace) -> "Record":
    from skirmish.catalog.loader import built_in
    from skirmish.model.record import Request
    from skirmish.play.daily import daily_record, today

    if options.ai or battle_request(built_in(), options) != Request():
        raise SkirmishError("The daily battle is the same for everyone, so --daily takes no flag that changes it.")
    return daily_record(built_in(), today())


def resume(options: Namespace) -> None:
    saves = saves_of(options)
    battles = saves.battles()
    if not battles:
        raise SkirmishError(f"There is no battle to continue in {saves.path}. Start one with: {command_line('quick')}")
    content = content_for_screen(options, needed=False)
    look = terminal(options)
    opened = saves.open(battles[0].path)
    from skirmish.ui.launch import launch

    launch(saves, look, opened, content=content)


def terminal(options: Namespace) -> "Display":
    """This comes before Textual is imported, because Textual reads the environment then."""
    from skirmish.ui.terminal.probe import prepare_terminal

    return prepare_terminal(only_ascii="ascii" in options, mouse="no_mouse" not in options)


def saves_of(options: Namespace) -> "SaveFolder":
    from skirmish.storage.saves import SaveFolder

    return SaveFolder(saves_folder(getattr(options, "saves", None)))
