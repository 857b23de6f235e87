"""The content that a command runs with: the built-in, and the mods that the player has or names."""

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.errors import SkirmishError, printable
from skirmish.folders import command_line, expanded, mods_folder

if TYPE_CHECKING:
    from skirmish.catalog.catalog import Catalog


def named_mods(options: Namespace) -> list[Path]:
    """From before the command, then from after it."""
    return [expanded(path) for key in ("mods", "later_mods") for path in getattr(options, key, ())]


def mod_folders(options: Namespace) -> list[Path]:
    """The installed mods come first, so that those named can override them."""
    return [mods_folder()] * mods_folder().is_dir() + named_mods(options)


def chosen_catalog(options: Namespace) -> "Catalog":
    from skirmish.catalog.loader import with_mods

    try:
        return with_mods(mod_folders(options))
    except SkirmishError as error:
        first, *rest = str(error).split("\n")
        more = f"\nAnd {len(rest)} more. To see them all: {command_line('check', *named_mods(options))}"
        raise SkirmishError(first + more * bool(rest)) from None


def content_for_screen(options: Namespace, needed: bool = True) -> Callable[[], "Catalog"]:
    """Mods load now, while a mistake can be a plain line. A save or a replay has no need of them."""
    from skirmish.catalog.loader import built_in

    try:
        catalog = chosen_catalog(options) if mod_folders(options) else None
    except SkirmishError as error:
        if needed:
            raise
        print(printable(f"Going on without mods. {error}"), file=sys.stderr)
        catalog = None
    return lambda: catalog or built_in()
