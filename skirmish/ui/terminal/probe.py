"""Finds out what the terminal can do, before Textual is imported and reads the environment."""

import os
import sys
from enum import StrEnum

from attrs import frozen

from skirmish.errors import SkirmishError

FEW_COLOUR_TERMINALS = ("linux", "ansi", "cons25", "xterm-color", "xterm-16color", "rxvt")


class Colours(StrEnum):
    MANY = "256"
    FEW = "16"
    NONE = "none"


@frozen
class Display:
    colours: Colours = Colours.MANY
    ascii: bool = False
    mouse: bool = True


def prepare_terminal(only_ascii: bool, mouse: bool) -> Display:
    if not (sys.stdin and sys.stdin.isatty()):
        raise SkirmishError("Skirmish needs a terminal to play on. Over SSH, use: ssh -t HOST skirmish")
    if not (sys.stderr and sys.stderr.isatty()):
        raise SkirmishError("Skirmish draws on standard error, which is redirected. Run it without 2>.")
    if os.name != "posix":
        raise SkirmishError("Skirmish plays on Linux and macOS terminals. On Windows, use WSL or SSH.")
    terminal = os.environ.get("TERM", "")
    if terminal == "dumb":
        raise SkirmishError("This terminal cannot move its cursor (TERM is 'dumb').")
    for stale in ("COLUMNS", "LINES"):
        os.environ.pop(stale, None)
    if os.environ.pop("NO_COLOR", "") or terminal.startswith("vt"):
        colours = Colours.NONE
    else:
        colours = Colours.FEW if terminal in FEW_COLOUR_TERMINALS else Colours.MANY
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "256" if colours is Colours.MANY else "standard"
    # A killed game cannot switch this protocol off again, and a shell is unusable with it on.
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
    return Display(colours, only_ascii or not _speaks_unicode(), mouse)


def _speaks_unicode() -> bool:
    """Python writes UTF-8 even under LANG=C, and then sets LC_CTYPE to say so. Only the user's own words count."""
    names = [os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] == "C.UTF-8" and names[2]:
        names[1] = ""
    locale = next((name for name in names if name), "")
    return "utf" in locale.lower()
