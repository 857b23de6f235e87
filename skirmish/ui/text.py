"""Lines of styled text. A style is a palette role, and no text is ever read as markup."""

import re
from collections.abc import Iterable
from fractions import Fraction

from rich.cells import cell_len, set_cell_size

Span = tuple[str, str]
"""Some text, and its roles in the palette, separated by spaces."""

Line = list[Span]

_WORDS = re.compile(r"\S+\s*|\s+")


def plain(line: Line) -> str:
    return "".join(text for text, _ in line)


def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def fit(line: Line, width: int, fill: str = "text") -> Line:
    """Exactly `width` columns: padded, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, (" " * spare, fill)] if spare else line
    kept: Line = []
    room = width - 1
    for text, role in line if width > 0 else ():
        if cell_len(text) > room:
            return [*kept, (set_cell_size(text, room) + "…", role)]
        kept.append((text, role))
        room -= cell_len(text)
    return kept


def spread(left: Line, right: Line, width: int, fill: str = "text") -> Line:
    """One part at each end of a line. The left one gives way."""
    return [*fit(left, max(0, width - width_of(right) - 1), fill), (" ", fill), *right]


def centred(line: Line, width: int) -> Line:
    return indented(line, (width - width_of(line)) // 2)


def indented(line: Line, columns: int) -> Line:
    return [(" " * max(0, columns), "text"), *line]


def wrap(line: Line, width: int, hang: int = 0) -> list[Line]:
    """Break at spaces. Lines after the first are indented by `hang`."""
    lines: list[Line] = [[]]
    used = 0
    for text, role in line:
        for word in _WORDS.findall(text):
            joined = bool(lines[-1]) and not lines[-1][-1][0].endswith(" ") and word[0] in ",.:;)"
            if used + cell_len(word.rstrip()) > width and used > hang and not joined:
                lines.append([(" " * hang, "text")] if hang else [])
                used, word = hang, word.lstrip()
            lines[-1].append((word, role))
            used += cell_len(word)
    return [[*row[:-1], (row[-1][0].rstrip(), row[-1][1])] if row else row for row in lines]


def paragraph(text: str, width: int, role: str = "text") -> list[Line]:
    return [line for part in text.split("\n") for line in wrap([(part, role)], width)]


def rule(title: Line, width: int) -> Line:
    """A heading, with a line drawn on to the edge."""
    spare = width - width_of(title) - 1
    return [*title, (" " + "─" * spare, "frame")] if spare > 0 else fit(title, width)


def percent(chance: Fraction | float) -> str:
    """Only the certain is 100%, and only the impossible 0%."""
    rounded = round(float(chance) * 100)
    if rounded == 0 and chance > 0:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def bar(chance: Fraction | float, width: int, role: str) -> Line:
    filled = round(float(chance) * width)
    return [("█" * filled, role), ("░" * (width - filled), "frame")]


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def beside(left: Iterable[Line], left_width: int, right: Iterable[Line]) -> list[Line]:
    """Two columns of lines."""
    lefts, rights = list(left), list(right)
    rows = range(max(len(lefts), len(rights)))
    return [
        [*fit(lefts[y] if y < len(lefts) else [], left_width), *(rights[y] if y < len(rights) else [])] for y in rows
    ]
