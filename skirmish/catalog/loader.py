"""Loads the content folder, with any mods laid over it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache, partial, reduce
from pathlib import Path
from typing import Any

import attrs

from skirmish.catalog.catalog import KINDS, MAPS, Catalog
from skirmish.catalog.checks import CHECKS, Content, Table
from skirmish.catalog.drafts import Draft, Reader, UnreadError, finished
from skirmish.catalog.maps import parse_map
from skirmish.catalog.mission_checks import MISSION_CHECKS
from skirmish.catalog.mods import Source, sources_in
from skirmish.catalog.problems import Key, Problems, dotted
from skirmish.catalog.schema import BASELINES, Ids
from skirmish.catalog.text_files import read_text
from skirmish.catalog.toml_files import Layer, read_layers
from skirmish.errors import SkirmishError, as_id, suggestion
from skirmish.folders import content_folder
from skirmish.model.design import DrawnMap

FIXED_KINDS = ("rulesets", "hints")  # the game asks for these by id, so a new one would never be used
OPTIONAL_KINDS = ("conditions", "hints", "training")


@cache
def built_in() -> Catalog:
    return load(content_folder())


def with_mods(folders: Sequence[Path]) -> Catalog:
    """Modded content is read afresh and shares nothing, so it cannot leak into another game."""
    return load(content_folder(), folders) if folders else built_in()


def load(folder: Path, mods: Sequence[Path] = ()) -> Catalog:
    problems = Problems()
    catalog = Loading(folder, [source for mod in mods for source in sources_in(mod, problems)], problems).catalog()
    if catalog is None:
        raise SkirmishError("\n".join(problems.in_order()))
    return catalog


class Loading:
    """One reading of the content in `folder`, and of the files laid over it."""

    def __init__(self, folder: Path, mods: Iterable[Source], problems: Problems) -> None:
        self._folder, self._problems = folder, problems
        self._layers: dict[str, dict[str, list[Layer]]] = {kind: {} for kind in KINDS}
        self._maps: list[Path] = []
        self._unread: set[str] = set()
        for source in sources_in(folder, problems):
            self._add(source, modded=False)
        self._looks = self._looks_in_use()
        # A mod that is named twice applies once, in its last place.
        for source in reversed({source.path.absolute(): source for source in reversed(list(mods))}.values()):
            self._add(source, modded=True)

    def catalog(self) -> Catalog | None:
        """None if there is any mistake."""
        self._refuse_gaps()
        if not all(self._layers[kind] for kind in KINDS if kind not in OPTIONAL_KINDS):
            return None
        content, drafts = self._read_entries()
        for draft in drafts:
            for check in (*CHECKS.get(draft.model_class, ()), *MISSION_CHECKS.get(draft.model_class, ())):
                with suppress(UnreadError):
                    check(content, draft)
        maps = self._read_maps(content["terrain"])
        if self._problems.found:
            return None
        tables = {kind: {name: finished(draft) for name, draft in table.items()} for kind, table in content.items()}
        return Catalog(**tables, maps=maps)

    def report(self, kind: str, name: str, key: Key, cause: str) -> None:
        """Of the mods that touch an entry, the last to give the key is blamed."""
        if kind == MAPS:
            self._problems.add(next(path for path in reversed(self._maps) if as_id(path.stem) == name), cause)
            return
        layers = self._layers[kind][name]
        modded = [layer for layer in layers if layer.path.parent != self._folder]
        layer = max(reversed(modded or layers), key=partial(_depth, key))
        self._problems.add(layer.path, f"{dotted((name, *key))}: {cause}", layer.line_of(key))

    def _add(self, source: Source, modded: bool) -> None:
        if source.kind == MAPS:
            self._maps.append(source.path)
            return
        entries, layers = self._layers[source.kind], read_layers(source.path, self._problems)
        if layers is None:
            self._unread.add(source.kind)
        for layer in layers or ():
            if modded and source.kind in FIXED_KINDS and layer.id not in entries:
                cause = f"{layer.id}: a mod can change {source.kind}, but not add one. {suggestion(layer.id, entries)}"
                self._problems.add(source.path, cause, layer.line_of(()))
            else:
                entries.setdefault(layer.id, []).append(layer)

    def _looks_in_use(self) -> list[str]:
        """The built-in terrain uses every look that the palette has."""
        looks = ((layers[0].data or {}).get("look") for layers in self._layers["terrain"].values())
        return sorted({"ground", *(look for look in looks if isinstance(look, str))})

    def _refuse_gaps(self) -> None:
        for kind, entries in self._layers.items():
            wanted = {"standard", "classic"} - entries.keys() if kind == "rulesets" else ()
            if kind not in self._unread and (wanted or not (entries or kind in OPTIONAL_KINDS)):
                self._problems.add(
                    self._folder / f"{kind}.toml", f"needs {' and '.join(sorted(wanted)) or 'an entry'}."
                )

    def _read_entries(self) -> tuple[Content, list[Draft]]:
        known = {kind.removesuffix("s"): list(self._layers[kind]) for kind in KINDS if kind not in self._unread}
        opponents = {"opponent": [*known["profile"], *BASELINES]} if "profile" in known else {}
        ids = Ids({**known, **opponents, "look": self._looks, "map": [as_id(path.stem) for path in self._maps]})
        content, drafts = {kind: Table() for kind in KINDS}, []
        for kind, entries in self._layers.items():
            content[kind].complete = kind not in self._unread
            for name, layers in entries.items():
                reader = Reader(ids, partial(self.report, kind, name))
                data = reduce(_merged, (layer.data or {} for layer in layers))
                whole = all(layer.data is not None for layer in layers)
                if meant := self._meant_instead(kind, name, data):
                    cause = f"this is new, and lacks keys that a new entry needs. Did you mean to change {meant!r}?"
                    self.report(kind, name, (), cause)
                    whole = False
                content[kind][name] = reader.entry(KINDS[kind], name, data, whole)
                drafts += reader.drafts
        return content, drafts

    def _meant_instead(self, kind: str, name: str, data: dict[str, Any]) -> str | None:
        """The id that a mod has probably mistyped: its entry is new, nearly has that name, and is far from whole."""
        built_in_ids = [other for other, layers in self._layers[kind].items() if layers[0].path.parent == self._folder]
        needed = {field.name for field in attrs.fields(KINDS[kind]) if field.default is attrs.NOTHING} - {"id"}
        partial_entry = name not in built_in_ids and data and 2 * len(needed - data.keys()) > len(needed)
        return next(iter(get_close_matches(name, built_in_ids, n=1, cutoff=0.75)), None) if partial_entry else None

    def _read_maps(self, terrain: Table) -> dict[str, DrawnMap]:
        maps = {}
        for path in self._maps:
            try:
                text = read_text(path)
            except SkirmishError as error:
                self._problems.add_message(path, str(error))
                continue
            try:
                glyphs = [entry.glyph for entry in terrain.every()]
            except UnreadError:
                glyphs = list(set(text))
            board, messages = parse_map(text, glyphs, str(path))
            for message in messages:
                self._problems.add_message(path, message)
            name = as_id(path.stem)
            title = "".join(c for c in name if c.isprintable()).replace("-", " ").capitalize()
            maps[name] = DrawnMap(name, title, board)
        return maps


def _merged(under: Any, over: Any) -> Any:
    """Tables merge key by key, and anything else is replaced."""
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _merged(under.get(key), value) for key, value in over.items()}
    return over


def _depth(key: Key, layer: Layer) -> int:
    """How much of a key a layer gives."""
    data: Any = layer.data
    for depth, part in enumerate(key):
        if not isinstance(data, dict) or part not in data:
            return depth
        data = data[part]
    return len(key)
