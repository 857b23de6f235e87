"""Where the game's files are."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
SAVES_VARIABLE = "SKIRMISH_SAVES"


def checkout() -> Path | None:
    """The source tree that the game runs from, unless it was installed."""
    return None if (PACKAGE / "_content").is_dir() else PACKAGE.parent


def content_folder() -> Path:
    root = checkout()
    return root / "content" if root else PACKAGE / "_content"


def saves_folder(chosen: Path | None = None) -> Path:
    if chosen is not None:
        return chosen.expanduser()
    if named := os.environ.get(SAVES_VARIABLE):
        return Path(named).expanduser()
    return (checkout() or platformdirs.user_data_path("skirmish")) / "saves"
