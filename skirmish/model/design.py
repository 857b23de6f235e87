"""The content that battles are set up from, and that the rules never read."""

from enum import StrEnum

from attrs import frozen


@frozen
class Faction:
    id: str
    name: str
    about: str
    pilot_names: tuple[str, ...]


@frozen
class Size:
    id: str
    name: str
    width: int
    height: int
    fewest_units: int
    most_units: int
    budget: int
    minutes: int


class Shape(StrEnum):
    CLUMPS = "clumps"
    RIVER = "river"
    ROAD = "road"
    BLOCKS = "blocks"
    WALLS = "walls"
    STREETS = "streets"
    SHORE = "shore"


@frozen
class Feature:
    """One layer of a generated map. `core` is the terrain deep inside it."""

    shape: Shape
    terrain: str
    core: str | None = None
    percent: int = 0  # of the map, for clumps, blocks and walls
    size: int = 6
    chance: int = 100


@frozen
class Biome:
    id: str
    name: str
    ground: str
    features: tuple[Feature, ...]


@frozen
class Profile:
    """What a utility-scored AI cares about. Every weight turns a consideration into battle points."""

    id: str
    name: str
    damage: float  # damage expected this turn
    risk: float  # damage risked this turn
    crowd_risk: float  # the share of an enemy's fire that counts although it has a better target
    objective: float  # ground held this turn
    approach: float  # each step nearer to the ground to hold
    prospects: float  # damage expected next turn
    cover: float
    arcs: float  # keeping enemies in front
    cohesion: float
    ammunition: float
    caution: float  # extra risk for a crippled machine, to get its pilot home
    fighting_worth: float  # of a unit for each turn left, as a share of its points
    action_point: float  # the least that an AP is worth while it can still be spent


@frozen
class Hint:
    """Shown once, the first time that the moment named by its id comes up."""

    id: str
    text: str
