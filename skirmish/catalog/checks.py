"""The mistakes in content that its shape alone does not show."""

from collections.abc import Collection, Iterable, Iterator

from skirmish.catalog.catalog import Catalog
from skirmish.errors import suggestion
from skirmish.model.traits import LEVEL, TraitRef

Finding = tuple[str, str]
"""A key, and what is wrong with it."""


def mistakes_in(catalog: Catalog) -> Iterator[tuple[str, str, str]]:
    """The kind of content, the key and the cause of each mistake."""
    for kind, findings in (
        ("traits", _traits(catalog)),
        ("weapons", (f for w in catalog.weapons.values() for f in _borne(catalog, f"{w.id}.traits", w.traits))),
        ("machines", _machines(catalog)),
        ("pilots", (f for p in catalog.pilots.values() for f in _borne(catalog, f"{p.id}.skills", p.skills))),
        ("rulesets", (f for r in catalog.rulesets.values() for f in _borne(catalog, f"{r.id}.traits", r.traits))),
        ("biomes", _biomes(catalog)),
    ):
        yield from ((kind, key, cause) for key, cause in findings)


def _known(key: str, kind: str, names: Iterable[str | None], table: Collection[str]) -> Iterator[Finding]:
    for name in names:
        if name is not None and name not in table:
            yield key, f"unknown {kind} {name!r}. {suggestion(name, table)}"


def _borne(catalog: Catalog, key: str, refs: Iterable[TraitRef]) -> Iterator[Finding]:
    for ref in refs:
        yield from _known(key, "trait", [ref.id], catalog.traits)
        if trait := catalog.traits.get(ref.id):
            levelled = any(LEVEL in rule.effects.values() for rule in trait.rules)
            if levelled != bool(ref.level):
                yield key, f'{ref.id} needs a number, as in "{ref.id} 2".' if levelled else f"{ref.id} takes no number."


def _traits(catalog: Catalog) -> Iterator[Finding]:
    for trait in catalog.traits.values():
        for index, rule in enumerate(trait.rules):
            yield from _known(f"{trait.id}.rules[{index}].weapons", "weapon", rule.weapons, catalog.weapons)


def _machines(catalog: Catalog) -> Iterator[Finding]:
    for machine in catalog.machines.values():
        yield from _known(f"{machine.id}.faction", "faction", [machine.faction or None], catalog.factions)
        yield from _known(f"{machine.id}.mounts", "weapon", machine.mounts, catalog.weapons)
        yield from _known(f"{machine.id}.stock", "mount", machine.stock, machine.mounts)
        yield from _borne(catalog, f"{machine.id}.traits", machine.traits)
        size = sum(catalog.weapons[weapon].size for weapon in machine.stock if weapon in catalog.weapons)
        if size > machine.slots:
            yield f"{machine.id}.stock", f"takes {size} slots, and the machine has {machine.slots}."


def _biomes(catalog: Catalog) -> Iterator[Finding]:
    for biome in catalog.biomes.values():
        yield from _known(f"{biome.id}.ground", "terrain", [biome.ground], catalog.terrain)
        for index, feature in enumerate(biome.features):
            key = f"{biome.id}.features[{index}]"
            yield from _known(key, "terrain", [feature.terrain, feature.core], catalog.terrain)
