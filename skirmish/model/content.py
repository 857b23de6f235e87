"""The content that a battle is played with."""

from enum import StrEnum

from attrs import frozen

from skirmish.model.mission import Condition, Scenario, Wave
from skirmish.model.traits import Trait, TraitRef

COVER_NAMES = ("no", "light", "heavy")
BEST_COVER = len(COVER_NAMES) - 1


@frozen
class Terrain:
    id: str
    name: str
    glyph: str
    going: int | None = None  # None is impassable
    cover: int = 0
    blocks_sight: bool = False
    wrecked_glyph: str | None = None  # what a wreck turns it into
    look: str = "ground"  # the screen's palette entry


class Use(StrEnum):
    SHOOTING = "shooting"
    MELEE = "melee"
    PASSIVE = "passive"


@frozen
class Weapon:
    id: str
    name: str
    use: Use
    classes: tuple[str, ...] = ()
    size: int = 1
    power: int = 0
    adds_strength: bool = False
    accuracy: int = 0
    reloads: int | None = None
    traits: tuple[TraitRef, ...] = ()
    uses: int = 1  # attacks a turn with one of these
    per_turn: int | None = None  # attacks a turn with all that a unit carries
    built_in: bool = False  # every machine has it
    price: int = 0


@frozen
class Mode:
    mobility: int
    speed: int


@frozen
class Machine:
    id: str
    name: str
    faction: str  # empty for a machine that only missions field
    role: str
    rp: int  # printed, weapons and a rookie included
    price: int  # by measured worth, bare
    structure: int
    strength: int
    armor: int
    ground: Mode
    slots: int
    mounts: tuple[str, ...]
    stock: tuple[str, ...]
    flight: Mode | None = None
    tags: tuple[str, ...] = ()
    traits: tuple[TraitRef, ...] = ()

    def mode(self, flying: bool) -> Mode:
        return self.flight if flying and self.flight else self.ground


@frozen(cache_hash=True)
class Pilot:
    id: str
    name: str
    piloting: int = 3
    combat: int = 3
    intelligence: int = 3
    persona: int = 3
    fortitude: int = 3
    skills: tuple[TraitRef, ...] = ()
    price: int = 0


@frozen
class RangeBand:
    over: int
    hit: int


@frozen
class RuleSet:
    id: str
    name: str
    alternate_moves: bool
    score_ground: bool
    printed_prices: bool
    short_range: int
    range_bands: tuple[RangeBand, ...]
    traits: tuple[TraitRef, ...]  # borne by every unit
    waves: tuple[Wave, ...]  # how reserves enter


@frozen(eq=False)
class Rules:
    """Everything that stays fixed through a battle. Compared by identity, so that it is a cheap cache key."""

    ruleset: RuleSet
    scenario: Scenario
    gritty: bool
    terrain: dict[str, Terrain]  # by glyph
    machines: dict[str, Machine]
    weapons: dict[str, Weapon]
    traits: dict[str, Trait]
    conditions: tuple[Condition, ...] = ()
