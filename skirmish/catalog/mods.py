"""Finds mods, and the content files in each."""

import os
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path

from attrs import frozen

from skirmish.catalog.catalog import KINDS, MAPS
from skirmish.catalog.problems import Problems
from skirmish.errors import as_id, suggestion
from skirmish.folders import mods_folder

MOST_FILES = 1000  # in one folder
FILE_NAMES = {f"{kind}.toml": kind for kind in KINDS}


@frozen
class Source:
    kind: str
    path: Path


def sources_in(folder: Path, problems: Problems) -> list[Source]:
    """The files of a mod, or of each mod in a folder of them, in the order in which they apply."""
    paths = _listed(folder, problems)
    inner = [path for path in paths if path.is_dir() and not _is_maps(path) and _is_mod(_listed(path, problems))]
    mods = [paths] * _is_mod(paths) + [_listed(path, problems) for path in inner]
    if paths and not mods and folder != mods_folder():
        problems.add(folder, "no mod here. A mod is a folder with files such as weapons.toml, or with maps/.")
    return [source for mod in mods for source in _unambiguous(_files_of(mod, problems), problems)]


def sources_of(path: Path, problems: Problems) -> list[Source]:
    """Of a folder, or of a file on its own, which is content if it is TOML and otherwise a map."""
    if _is_maps(path):
        return list(_unambiguous(_files_of([path], problems), problems))
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises on a name that is too long)
        return sources_in(path, problems)
    return list(_content_file(path, problems)) if _is_toml(path) else [Source(MAPS, path)]


def sources_around(path: Path) -> list[Source]:
    """The files of the mod that a file or a maps folder is in, if its name and place say that it is in one."""
    part = path.parent if _is_maps(path.parent) else path
    if not (_is_maps(part) or part.name.lower() in FILE_NAMES):
        return []
    return list(_files_of(_listed(part.parent, Problems()), Problems()))


def _listed(folder: Path, problems: Problems) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "__"))]
    except OSError as error:
        problems.add(folder, f"cannot read this mod folder: {error.strerror}.")
        return []
    if len(paths) > MOST_FILES:
        problems.add(folder, f"more than the limit of {MOST_FILES} files in a folder.")
        return []
    return sorted(paths, key=lambda path: (path.name.lower(), path.name))


def _is_toml(path: Path) -> bool:
    # Notepad adds .txt unasked.
    return path.name.lower().removesuffix(".txt").endswith(".toml")


def _is_maps(path: Path) -> bool:
    return path.name.lower() in (MAPS, "map") and path.is_dir()


def _is_mod(paths: list[Path]) -> bool:
    return any(_is_toml(path) or _is_maps(path) for path in paths)


def _files_of(mod: list[Path], problems: Problems) -> Iterator[Source]:
    for path in mod:
        if _is_toml(path):
            yield from _content_file(path, problems)
        elif _is_maps(path):
            if path.name.lower() != MAPS:
                problems.add(path, f"unknown folder. Did you mean '{MAPS}'?")
            for inner in _listed(path, problems):
                if inner.suffix.lower() == ".txt":
                    yield Source(MAPS, inner)
                elif _is_toml(inner):
                    problems.add(inner, f"a content file belongs beside {MAPS}/, not in it.")
                elif inner.suffix.lower() in ("", ".map"):
                    problems.add(inner, f"a map's name ends in .txt. Did you mean '{inner.stem}.txt'?")


def _content_file(path: Path, problems: Problems) -> Iterator[Source]:
    """A near miss is read as what it was meant to be, so that its entries are checked and can be referred to."""
    stem = path.name.lower().partition(".toml")[0]
    meant = get_close_matches(stem, KINDS, n=1, cutoff=0.8)
    if path.name.lower() not in FILE_NAMES:
        advice = suggestion(f"{meant[0]}.toml" if meant else stem, FILE_NAMES)
        problems.add(path, f"unknown content file. {advice}")
    yield from (Source(kind, path) for kind in meant)


def _unambiguous(sources: Iterable[Source], problems: Problems) -> Iterator[Source]:
    seen: dict[tuple[str, str], Path] = {}
    for source in sources:
        first = seen.setdefault((source.kind, as_id(source.path.name)), source.path)
        if first != source.path:
            problems.add(source.path, f"{first.name} has the same name, apart from case or spacing. Keep one.")
        yield source
