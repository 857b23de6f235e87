"""Commands: what a key does, and how the footer names it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import frozen

from skirmish.ui.text import Line, width_of

ENTER = ("enter",)
BACK = ("escape", "backspace")
SPACE = (" ",)

# By facing: arrows, vi keys, the numpad as digits and the numpad as Home, End…
DIRECTION_KEYS = (
    ("up", "k", "8"),
    ("pageup", "u", "9"),
    ("right", "l", "6"),
    ("pagedown", "n", "3"),
    ("down", "j", "2"),
    ("end", "b", "1"),
    ("left", "h", "4"),
    ("home", "y", "7"),
)
UP, _, RIGHT, _, DOWN, _, LEFT, _ = DIRECTION_KEYS

_KEY_NAMES = {"enter": "Enter", "escape": "Esc", " ": "Space", "tab": "Tab", "up": "↑↓", "left": "←→"}


@frozen
class Command:
    """One with no label works, but the footer leaves it out."""

    keys: tuple[str, ...]
    action: Callable[[], object]
    label: str = ""
    shown_as: str = ""
    minor: bool = False  # the first to go from a full footer


def directions(action: Callable[[int], object], label: str = "") -> Iterator[Command]:
    for facing, keys in enumerate(DIRECTION_KEYS):
        yield Command(keys, partial(action, facing), "" if facing else label, "Arrows")


def cycling(action: Callable[[int], object], label: str) -> Iterator[Command]:
    yield Command(("tab",), partial(action, 1), label)
    yield Command(("shift+tab",), partial(action, -1))


def stepping(action: Callable[[int], object], label: str = "choose") -> Iterator[Command]:
    """Up and down a list."""
    yield Command((*UP, "shift+tab"), partial(action, -1), label)
    yield Command((*DOWN, "tab"), partial(action, 1))


def find(commands: Iterable[Command], key: str) -> Command | None:
    return next((command for command in commands if key in command.keys), None)


def footer(commands: Iterable[Command], width: int) -> Line:
    """As many as fit, in order. The last always shows, since it is the way to help or the way out."""
    labelled = [command for command in commands if command.label]
    entries: list[Line] = [
        [(" " + (c.shown_as or _KEY_NAMES.get(c.keys[0], c.keys[0])), "key"), (f" {c.label}", "faint")]
        for c in labelled
    ]
    room, shown = width + 1, []
    for index in sorted(range(len(entries)), key=lambda i: (i != len(entries) - 1, labelled[i].minor)):
        if width_of(entries[index]) < room:
            room -= width_of(entries[index]) + 1
            shown.append(index)
    return [span for index in sorted(shown) for span in (*entries[index], (" ", "text"))][:-1]
