"""Loads the content folder."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, get_args

import attrs

from skirmish import codec
from skirmish.catalog.catalog import Catalog
from skirmish.catalog.checks import mistakes_in
from skirmish.catalog.maps import read_map
from skirmish.catalog.text_files import read_text
from skirmish.errors import SkirmishError
from skirmish.folders import content_folder
from skirmish.model.design import DrawnMap

KINDS: dict[str, Any] = {field.name: get_args(field.type)[1] for field in attrs.fields(Catalog) if field.name != "maps"}


@cache
def built_in() -> Catalog:
    return load(content_folder())


def load(folder: Path) -> Catalog:
    problems: list[str] = []
    tables = {kind: _read_table(folder / f"{kind}.toml", entry, problems) for kind, entry in KINDS.items()}
    glyphs = [terrain.glyph for terrain in tables["terrain"].values()]
    paths = sorted(folder.glob("maps/*.txt")) if not problems else []
    maps = {p.stem: DrawnMap(p.stem, p.stem.replace("-", " ").capitalize(), read_map(p, glyphs)) for p in paths}
    catalog = Catalog(**tables, maps=maps)
    if not problems:
        problems = [f"{folder / kind}.toml: {key}: {cause}" for kind, key, cause in mistakes_in(catalog)]
    if problems:
        raise SkirmishError("\n".join(problems))
    return catalog


def _read_table(path: Path, entry: Any, problems: list[str]) -> dict[str, Any]:
    try:
        data = tomllib.loads(read_text(path))
    except (SkirmishError, tomllib.TOMLDecodeError) as error:
        problems.append(str(error) if isinstance(error, SkirmishError) else f"{path}: {error}.")
        return {}
    table = {}
    for name, fields in data.items():
        try:
            table[name] = codec.read({**fields, "id": name} if isinstance(fields, dict) else fields, entry)
        except codec.DataError as error:
            problems += [f"{path}: {f'{name}.{key}'.rstrip('.')}: {cause}" for key, cause in error.problems]
    return table
