"""`skirmish replay`: watch a battle from a file."""

from argparse import Namespace
from pathlib import Path

from skirmish.cli import playing
from skirmish.cli.content import content_for_screen
from skirmish.cli.parsing import Commands


def register(commands: Commands) -> None:
    about = "Watch a finished battle. Each one leaves its replay in replays/, in the saves folder."
    parser = commands.add_parser("replay", help="watch a battle from its file", description=about)
    parser.add_argument("file", type=Path, metavar="FILE", help="a replay, or the save of a finished battle")
    parser.set_defaults(run=watch)


def watch(options: Namespace) -> None:
    from skirmish.storage.replays import read_replay

    replay = read_replay(options.file)
    content = content_for_screen(options, needed=False)
    look = playing.terminal(options)
    from skirmish.ui.launch import launch
    from skirmish.ui.screens.replay import ReplayScreen

    launch(playing.saves_of(options), look, content=content, first_page=lambda: ReplayScreen(replay))
