"""Writes a file so that a crash at any moment leaves either the old one or the new one."""

import os
from contextlib import suppress
from pathlib import Path


def backup_of(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


def write_atomically(path: Path, text: str, keep_backup: bool = False) -> None:
    draft = path.with_name(f"{path.name}.tmp")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if keep_backup and path.exists():
            _keep(path)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(path.parent)


def _keep(path: Path) -> None:
    backup = backup_of(path)
    backup.unlink(missing_ok=True)
    try:
        backup.hardlink_to(path)
    except OSError:
        # Some file systems have no links.
        backup.write_bytes(path.read_bytes())


def _sync_folder(folder: Path) -> None:
    """Make the rename itself durable, where the system allows that."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
