"""All the content that the game knows."""

from typing import Any, TypeVar, get_args

from attrs import fields, frozen

from skirmish.errors import look_up
from skirmish.model.content import Machine, Pilot, Rules, RuleSet, Terrain, Weapon
from skirmish.model.design import Biome, DrawnMap, Faction, Hint, Lesson, Profile, Size
from skirmish.model.mission import Condition, Deployment, Scenario
from skirmish.model.traits import Trait

T = TypeVar("T")


@frozen(eq=False)
class Catalog:
    """One table for each content file, of the same name, by id."""

    terrain: dict[str, Terrain]
    traits: dict[str, Trait]
    weapons: dict[str, Weapon]
    machines: dict[str, Machine]
    pilots: dict[str, Pilot]
    factions: dict[str, Faction]
    rulesets: dict[str, RuleSet]
    scenarios: dict[str, Scenario]
    sizes: dict[str, Size]
    biomes: dict[str, Biome]
    profiles: dict[str, Profile]
    hints: dict[str, Hint]
    conditions: dict[str, Condition]
    deployments: dict[str, Deployment]
    training: dict[str, Lesson]
    maps: dict[str, DrawnMap]  # from the folder of that name

    def ruleset(self, classic: bool) -> RuleSet:
        return self.rulesets["classic" if classic else "standard"]

    def rules(
        self, classic: bool = False, scenario: str | None = None, gritty: bool = False, conditions: tuple[str, ...] = ()
    ) -> Rules:
        return Rules(
            ruleset=self.ruleset(classic),
            scenario=named_or_first("scenario", scenario, self.scenarios),
            gritty=gritty,
            terrain={terrain.glyph: terrain for terrain in self.terrain.values()},
            machines=self.machines,
            weapons=self.weapons,
            traits=self.traits,
            conditions=tuple(self.conditions[name] for name in conditions),
        )


MAPS = "maps"
KINDS: dict[str, Any] = {field.name: get_args(field.type)[1] for field in fields(Catalog) if field.name != MAPS}
"""The class of each content file's entries."""


def named_or_first(kind: str, name: str | None, table: dict[str, T]) -> T:
    """The first entry of a content file is its default."""
    return next(iter(table.values())) if name is None else look_up(kind, name, table)
