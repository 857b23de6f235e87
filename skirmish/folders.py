"""Where the game and its files are."""

import os
import shlex
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
SAVES_VARIABLE = "SKIRMISH_SAVES"
COMMAND_VARIABLE = "SKIRMISH_COMMAND"


def checkout() -> Path | None:
    """The source tree that the game runs from, unless it was installed."""
    return None if (PACKAGE / "_content").is_dir() else PACKAGE.parent


def content_folder() -> Path:
    root = checkout()
    return root / "content" if root else PACKAGE / "_content"


def expanded(path: str | os.PathLike[str]) -> Path:
    """With any ~ spelt out. Path.expanduser raises on the name of no user."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def saves_folder(chosen: Path | None = None) -> Path:
    if chosen is not None:
        return expanded(chosen)
    if named := os.environ.get(SAVES_VARIABLE):
        return expanded(named)
    return (checkout() or platformdirs.user_data_path("skirmish")) / "saves"


def mods_folder() -> Path:
    return platformdirs.user_data_path("skirmish") / "mods"


def command_line(*words: str | Path) -> str:
    """A command to suggest, starting with whatever the game was started as."""
    return shlex.join((os.environ.get(COMMAND_VARIABLE) or "skirmish", *map(str, words)))
