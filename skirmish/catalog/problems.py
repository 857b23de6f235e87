"""Collects mistakes, so that one run can report them all."""

from collections.abc import Collection
from pathlib import Path

from skirmish.errors import SkirmishError

MOST_PROBLEMS = 500  # past this, finding the nearest name for each takes too long

Key = tuple[str | int, ...]
"""The way to a value in a file: an id, then keys and list indices."""


def dotted(key: Key) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key).removeprefix(".")


class Problems:
    def __init__(self) -> None:
        self.found: dict[str, Path] = {}  # each message, and the file that it is about

    def add(self, path: Path, cause: str, line: int | None = None) -> None:
        self.add_message(path, f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")

    def add_message(self, path: Path, message: str) -> None:
        if len(self.found) >= MOST_PROBLEMS:
            raise SkirmishError("\n".join((*self.found, f"The check stops at {MOST_PROBLEMS} mistakes.")))
        self.found[message] = path

    def forget(self, paths: Collection[Path]) -> None:
        self.found = {message: path for message, path in self.found.items() if path not in paths}

    def in_order(self) -> list[str]:
        """File by file."""
        return sorted(self.found, key=self.found.__getitem__)
