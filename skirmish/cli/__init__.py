"""The command line. Each command imports what it needs when it runs, so that `--help` and the title start fast."""

import io
import os
import sys
from collections.abc import Sequence

from skirmish import __version__
from skirmish.cli import check, listing, odds, playing, replay, simulate
from skirmish.cli.parsing import Parser, add_shared_flags
from skirmish.errors import SkirmishError, printable
from skirmish.folders import saves_folder
from skirmish.storage.crashes import report_crash

BUG = 1
BAD_INPUT = 2
INTERRUPTED = 130


def build_parser() -> Parser:
    parser = Parser(
        prog="skirmish",
        description="A solo mecha tactics game for the terminal. With no command, it opens the title screen.",
    )
    parser.add_argument("--version", action="version", version=f"skirmish {__version__}")
    add_shared_flags(parser, "mods")
    parser.set_defaults(run=playing.title)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for module in (playing, simulate, odds, listing, check, replay):
        module.register(commands)
    for command in commands.choices.values():
        add_shared_flags(command, "later_mods")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    # numpy's arrays here are tiny, and a pool of threads for them only costs start-up time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a mod's names may be beyond the locale
    options = None
    try:
        options = build_parser().parse_args(arguments)
        options.run(options)
        sys.stdout.flush()
    except SkirmishError as error:
        print(printable(str(error)), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as crash:
        print(printable(report_crash(crash, saves_folder(getattr(options, "saves", None)))), file=sys.stderr)
        return BUG
    return 0
