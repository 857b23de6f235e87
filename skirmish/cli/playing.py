"""`skirmish`, `skirmish quick` and `skirmish continue`: the commands that open the screen."""

from argparse import Namespace
from typing import TYPE_CHECKING

from skirmish.cli.parsing import Commands, add_battle_flags, battle_request
from skirmish.errors import SkirmishError

if TYPE_CHECKING:
    from skirmish.storage.saves import SaveFolder
    from skirmish.ui.terminal.probe import Display


def register(commands: Commands) -> None:
    parser = commands.add_parser("quick", help="straight into a new battle", description="Start a new battle.")
    add_battle_flags(parser)
    parser.add_argument("--ai", metavar="LEVEL", help="the opponent: veteran (the default), random, rusher or camper")
    parser.set_defaults(run=quick)
    about = "Go back to the latest save, at the decision where it stopped."
    commands.add_parser("continue", help="straight back to the latest save", description=about).set_defaults(run=resume)


def title(options: Namespace) -> None:
    look = _terminal(options)
    from skirmish.ui.launch import launch

    launch(_saves(options), look)


def quick(options: Namespace) -> None:
    from attrs import evolve

    from skirmish.catalog.loader import built_in
    from skirmish.play.setup import new_record

    record = new_record(built_in(), evolve(battle_request(built_in(), options), opponent=options.ai))
    look, saves = _terminal(options), _saves(options)
    from skirmish.ui.launch import launch

    launch(saves, look, (saves.create(record), record))


def resume(options: Namespace) -> None:
    saves = _saves(options)
    battles = saves.battles()
    if not battles:
        raise SkirmishError(f"There is no battle to continue in {saves.path}. Start one with: skirmish quick")
    look = _terminal(options)
    opened = saves.open(battles[0].path)
    from skirmish.ui.launch import launch

    launch(saves, look, opened)


def _terminal(options: Namespace) -> "Display":
    """This comes before Textual is imported, because Textual reads the environment then."""
    from skirmish.ui.terminal.probe import prepare_terminal

    return prepare_terminal(only_ascii="ascii" in options, mouse="no_mouse" not in options)


def _saves(options: Namespace) -> "SaveFolder":
    from skirmish.folders import saves_folder
    from skirmish.storage.saves import SaveFolder

    return SaveFolder(saves_folder(getattr(options, "saves", None)))
