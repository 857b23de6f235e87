"""The content that battles are set up from, and that the rules never read."""

from enum import StrEnum

from attrs import frozen

from skirmish.model.grid import Board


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
    squadron: int = 1  # units that share a letter and move together
    largest_budget: int | None = None  # if the budget can be raised; the map grows with it
    largest_side: int | None = None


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
    rolled: bool = True  # false for one that comes only when it is asked for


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


@frozen
class DrawnMap:
    id: str
    name: str
    board: Board


@frozen
class Pick:
    """One unit of a force, by ids. With no weapons it has the stock ones, and with no pilot a rookie."""

    machine: str
    weapons: tuple[str, ...] | None = None
    pilot: str | None = None


@frozen
class Note:
    """A lesson's hint, for the first decision of its `moment` from `turn` on. Moments are the ids of hints."""

    moment: str
    text: str
    turn: int = 1


@frozen
class Lesson:
    """A training battle."""

    id: str
    name: str
    brief: str
    scenario: str
    map: str
    seed: int
    opponent: str
    force: tuple[Pick, ...]
    enemy_force: tuple[Pick, ...]
    notes: tuple[Note, ...]
    attacking: bool = True
