"""Reads a content file into plain entries. A syntax error costs only the entry that it is in."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from attrs import frozen

from skirmish.catalog.problems import Key, Problems, dotted
from skirmish.catalog.text_files import read_text
from skirmish.errors import SkirmishError, as_id

DEEPEST = 8
MOST_ENTRIES = 500
LONGEST_ID = 40

_QUOTED = re.compile(r'"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)|"(?:\\.|[^"\\\n])*"?|\'[^\'\n]*\'?|#.*')
_NESTING = re.compile(rf"[\[\]{{}}]|(?:\.[ \t]*[\w-]+[ \t]*){{{DEEPEST}}}")
_HEADER = re.compile(r"""[ \t]*\[\[?[ \t]*["']?(\w[\w -]*)(?!["']?[\w -]*["']?[ \t]*,)""")
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)


@frozen
class Layer:
    """What one file says of one entry."""

    id: str
    path: Path
    lines: list[str]  # of the whole file
    data: dict[str, Any] | None  # None if it could not be read

    def line_of(self, key: Key) -> int | None:
        """The line of a key of this entry, or else of its header. tomllib keeps no positions, so this is a search."""
        name = re.escape(str(key[0])) if key else "(?!)"
        wanted = re.compile(rf"""\s*(\[+[^.\]]*\.)?["']?{name}["']?\s*[=.\]]""", re.IGNORECASE)
        for found, start, end in _sections(self.lines):
            if found == self.id:
                return 1 + next((index for index in range(start, end) if wanted.match(self.lines[index])), start)
        return None


def read_layers(path: Path, problems: Problems) -> list[Layer] | None:
    """None if there is no telling what the file holds."""
    try:
        text = read_text(path)
        _refuse_excess(path, text)
    except SkirmishError as error:
        problems.add_message(path, str(error))
        return None
    lines = text.split("\n")
    layers: dict[str, Layer] = {}
    entries = list(_entries(path, lines, problems))
    if len(entries) > MOST_ENTRIES:
        problems.add(path, f"more than the limit of {MOST_ENTRIES} entries.")
        return None
    for name, data in entries:
        key = as_id(name)
        if data is not None and not isinstance(data, dict):
            problems.add(path, f"{name}: expected an entry, which starts with its id in single brackets: [my-id].")
            data = None
        if not re.fullmatch(rf"\w[\w-]{{0,{LONGEST_ID - 1}}}", key):
            problems.add(path, f"{name[:LONGEST_ID]!r}: an id is 1 to {LONGEST_ID} letters, digits and hyphens.")
        elif key in layers:
            problems.add(path, f"{name}: {key} is here twice. Letter case, spaces and hyphens do not tell ids apart.")
        else:
            layers[key] = Layer(key, path, lines, _lowered(data, (key,), path, problems))
    return list(layers.values())


def _refuse_excess(path: Path, text: str) -> None:
    """Before parsing, which takes a time that grows with the square of the depth."""
    bare = _QUOTED.sub(lambda quoted: "q" + "\n" * quoted[0].count("\n"), text)
    depth = 0
    for mark in _NESTING.finditer(bare):
        depth = depth + 1 if mark[0] in "[{" else max(0, depth - 1)
        if depth > DEEPEST or len(mark[0]) > 1:
            line = bare.count("\n", 0, mark.start()) + 1
            raise SkirmishError(f"{path}, line {line}: nested deeper than the limit of {DEEPEST} levels.")


def _sections(lines: list[str]) -> list[tuple[str, int, int]]:
    """Each entry's id and its span of lines. What comes before the first has no id."""
    starts = [("", 0)]
    for index, line in enumerate(lines):
        if (header := _HEADER.match(line[:200])) and as_id(header[1]) != starts[-1][0]:
            starts.append((as_id(header[1]), index))
    return [(name, start, end) for (name, start), (_, end) in pairwise((*starts, ("", len(lines))))]


def _entries(path: Path, lines: list[str], problems: Problems) -> Iterator[tuple[str, Any]]:
    try:
        yield from tomllib.loads("\n".join(lines)).items()
        return
    except ValueError as error:
        whole = error
    explained = False
    for name, start, end in _sections(lines):
        try:
            yield from tomllib.loads("\n".join(lines[start:end])).items()
        except ValueError as error:
            explained = True
            _report_syntax(path, error, lines[start:end], start, problems)
            yield from [(name, None)] if name else []
    if not explained:
        _report_syntax(path, whole, lines, 0, problems)


def _report_syntax(path: Path, error: ValueError, lines: list[str], start: int, problems: Problems) -> None:
    place = _PLACE.fullmatch(str(error))
    if place is None:
        problems.add(path, "a number in this entry is too long.", start + 1)
    elif place[2]:
        line, column = int(place[2]), int(place[3])
        # Word processors put in curly quotes and no-break spaces, which look right.
        there = lines[line - 1][column - 1 : column]
        odd = "" if there.isascii() else f" The character there is a {unicodedata.name(there, 'control').lower()}."
        problems.add_message(path, f"{path}, line {start + line}, column {column}: not TOML: {place[1]}.{odd}")
    else:
        problems.add(path, f"not TOML: {place[1]}.", start + len(lines))


def _lowered(value: Any, key: Key, path: Path, problems: Problems) -> Any:
    """With every key in lower case."""
    if isinstance(value, list):
        return [_lowered(item, (*key, index), path, problems) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table = {}
    for name, item in value.items():
        inner = (*key, name.lower())
        if name.lower() in table:
            problems.add(path, f"{dotted(inner)}: this key is here twice, in different letter case.")
        table[name.lower()] = _lowered(item, inner, path, problems)
    return table
