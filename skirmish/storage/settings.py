"""The player's preferences and progress in training, kept beside the saves."""

import json
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

import attrs
from attrs import evolve, frozen

from skirmish import codec
from skirmish.storage.atomic import write_atomically

FILE_NAME = "settings.json"


class Order(StrEnum):
    """A standing order for a reaction."""

    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"


class Pace(StrEnum):
    NORMAL = "normal"
    FAST = "fast"
    OFF = "off"


@frozen
class Settings:
    animations: Pace = Pace.NORMAL
    hints: bool = True
    hints_seen: frozenset[str] = frozenset()
    parry: Order = Order.ASK
    block: Order = Order.ASK
    reroll: Order = Order.ASK
    guard: Order = Order.ASK
    had_quick_battle: bool = False
    lessons_fought: frozenset[str] = frozenset()
    lessons_won: frozenset[str] = frozenset()


class SettingsFile:
    """No preference is worth stopping a game for: a value that cannot be read is named, and keeps its default."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self.problem: str | None = None
        self.now = self._load()

    def change(self, **changes: object) -> None:
        self.now = evolve(self.now, **changes)  # type: ignore[arg-type]
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, json.dumps(codec.write(self.now), indent=2) + "\n", keep_backup=True)

    def note_lesson(self, lesson: str, won: bool) -> None:
        victories = self.now.lessons_won | {lesson} if won else self.now.lessons_won
        self.change(lessons_fought=self.now.lessons_fought | {lesson}, lessons_won=victories)

    def _load(self) -> Settings:
        try:
            data = json.loads(self._path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return Settings()
        except (OSError, ValueError, RecursionError) as error:
            self.problem = f"{FILE_NAME} cannot be read, so the defaults hold: {error}"
            return Settings()
        if not isinstance(data, dict):
            self.problem = f"{FILE_NAME} is not a table of settings, so the defaults hold."
            return Settings()
        good = {}
        for key, value in data.items():
            try:
                good[key] = attrs.asdict(codec.read({key: value}, Settings), recurse=False)[key]
            except codec.DataError as error:
                self.problem = f"{FILE_NAME}: {error}"
        return Settings(**good)
