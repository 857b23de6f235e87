"""The saves folder: one file a battle, each open in one game at a time."""

import os
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from attrs import frozen
from filelock import FileLock, Timeout

from skirmish.errors import SkirmishError
from skirmish.model.record import Record
from skirmish.storage import save_format
from skirmish.storage.atomic import backup_of, write_atomically
from skirmish.storage.envelope import DamagedSaveError
from skirmish.storage.replays import ReplayFolder
from skirmish.storage.save_format import Summary

FINISHED = "finished"
LOCK_WAIT = 2.0  # seconds: long enough for a game that has just lost its terminal to go


@frozen
class Listed:
    path: Path
    saved_at: float
    summary: Summary


class Slot:
    """One battle's file, locked until it is closed. The system frees the lock of a game that dies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notice: str | None = None  # something that the player should be told
        self._encoder = save_format.Encoder()
        self._lock = FileLock(path.with_suffix(".lock"))
        self._holder = path.with_suffix(".pid")
        try:
            self._lock.acquire(timeout=LOCK_WAIT)
        except Timeout:
            raise SkirmishError(f"That battle is open in another Skirmish. {self._how_to_close()}") from None
        except OSError as error:
            raise SkirmishError(
                f"Cannot save in {path.parent}: {error.strerror}. Choose a folder with --saves."
            ) from None
        with suppress(OSError):
            self._holder.write_text(str(os.getpid()))

    def _how_to_close(self) -> str:
        with suppress(OSError, ValueError):
            return f"Quit it, or if its link has dropped run: kill {int(self._holder.read_text())}"
        return "Quit it first."

    def write(self, record: Record) -> None:
        try:
            write_atomically(self.path, self._encoder.encode(record), keep_backup=True)
        except OSError as error:
            raise SkirmishError(f"Cannot save in {self.path.parent}: {error.strerror}.") from None
        if not record.state.stack:
            with suppress(SkirmishError):  # the debrief tries again, and says what is wrong
                self.keep_replay(record)

    def keep_replay(self, record: Record) -> Path:
        """The replay of this finished battle, written now unless it is there already."""
        return ReplayFolder(self.path.parent).keep(self.path.stem.removeprefix("battle-"), record)

    def read(self) -> Record:
        """The battle or, if its file is damaged, the last good copy. A damaged file is kept aside."""
        try:
            return self._decoded(self.path)
        except DamagedSaveError as damage:
            try:
                record = self._decoded(backup_of(self.path))
            except SkirmishError:
                aside = self._set_aside(self.path)
                raise SkirmishError(f"{damage} It has no good copy, and is kept as {aside.name}.") from None
            aside = self._set_aside(self.path)
            self.notice = f"The save was damaged, so this is its last good copy. The other is kept as {aside.name}."
            self.write(record)
            return record

    @staticmethod
    def _decoded(path: Path) -> Record:
        try:
            return save_format.decode(_text_of(path))
        except DamagedSaveError as error:
            raise DamagedSaveError(f"{path} is damaged: {error}.") from None
        except SkirmishError as error:
            raise SkirmishError(f"Cannot open {path}: {error}.") from None

    @staticmethod
    def _set_aside(path: Path) -> Path:
        aside = next(name for n in count(1) if not (name := path.with_suffix(f".damaged-{n}")).exists())
        try:
            return path.rename(aside)
        except OSError as error:
            raise SkirmishError(f"{path} is damaged, and cannot be moved aside: {error.strerror}.") from None

    def archive(self) -> None:
        """Move a finished battle out of the way of `continue`. If that fails, it simply stays listed."""
        with suppress(OSError):
            (self.path.parent / FINISHED).mkdir(exist_ok=True)
            self.path.replace(self.path.parent / FINISHED / self.path.name)
            backup_of(self.path).unlink(missing_ok=True)
        self.close()

    def close(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                self._holder.unlink()
                if not self.path.exists():
                    Path(self._lock.lock_file).unlink()
            self._lock.release()


class SaveFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def create(self, record: Record) -> Slot:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise SkirmishError(f"Cannot save in {self.path}: {cause}. Choose a folder with --saves.") from None
        stem = f"battle-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}"
        names = (f"{stem}.json" if n == 1 else f"{stem}-{n}.json" for n in count(1))
        name = next(n for n in names if not (self.path / n).exists() and not (self.path / FINISHED / n).exists())
        slot = Slot(self.path / name)
        try:
            slot.write(record)
        except SkirmishError:
            slot.close()
            raise
        return slot

    def open(self, path: Path) -> tuple[Slot, Record]:
        slot = Slot(path)
        try:
            return slot, slot.read()
        except SkirmishError:
            slot.close()
            raise

    def battles(self) -> list[Listed]:
        """The battles that `continue` can go back to, latest first."""
        found = []
        for path in self.path.glob("battle-*.json"):
            with suppress(OSError):
                found.append(Listed(path, path.stat().st_mtime, _summary(path)))
        return sorted(found, key=lambda listed: (listed.saved_at, listed.path.name), reverse=True)


def _summary(path: Path) -> Summary:
    for candidate in (path, backup_of(path)):
        with suppress(SkirmishError):
            return save_format.read_summary(_text_of(candidate))
    return Summary("Unreadable save", path.name, finished=False)


def _text_of(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig", errors="replace")
    except OSError as error:
        raise SkirmishError(str(error.strerror)) from None
