"""The errors that reach a player or a bot's author as a plain message."""

from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")

MOST_NAMES_LISTED = 8


class SkirmishError(Exception):
    """Bad input. The message names the cause and is fit to show as it is."""


class IllegalAnswerError(SkirmishError):
    """An answer that the rules do not allow. The battle is unchanged."""


def printable(message: str) -> str:
    """A message may quote a file's name or text, and neither may control the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else "?" for c in message)


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that points from a wrong name to the right ones."""
    names = list(known)
    if close := get_close_matches(name.lower(), names, n=1, cutoff=0.6):
        return f"Did you mean '{close[0]}'?"
    if len(names) > MOST_NAMES_LISTED:
        return f"The nearest is '{get_close_matches(name.lower(), names, n=1, cutoff=0)[0]}'."
    return f"Choose from: {', '.join(names)}." if names else "There are none."


def as_id(name: str) -> str:
    """A name may be in any letter case, and have spaces or underscores for hyphens."""
    return "-".join(name.lower().replace("_", " ").split())


def spelt(kind: str, name: str, known: Collection[str]) -> str:
    """The id that a person means by `name`."""
    key = as_id(name)
    if key not in known:
        raise SkirmishError(f"Unknown {kind} {name!r}. {suggestion(key, known)}")
    return key


def look_up(kind: str, name: str, table: Mapping[str, T]) -> T:
    return table[spelt(kind, name, table)]
