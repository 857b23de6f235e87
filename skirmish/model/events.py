"""What has happened, for the screen to show. Each `tag` is the event's name in a save, and never changes."""

from enum import StrEnum
from typing import ClassVar

from attrs import frozen

from skirmish.model.answers import Dice
from skirmish.model.attack import Result
from skirmish.model.grid import Cell
from skirmish.model.state import Marker
from skirmish.model.steps import Journey, Phase
from skirmish.model.unit import Fate, Mark, Wreck


class Trial(StrEnum):
    """A roll that is passed or failed."""

    GRIP = "grip"
    BREAK_AWAY = "break-away"
    DODGE = "dodge"
    PARRY = "parry"
    BLOCK = "block"
    MORALE = "morale"
    ESCAPE = "escape"
    FORTITUDE = "fortitude"
    DROP = "drop"
    SEARCH = "search"


class Change(StrEnum):
    TOOK_OFF = "took-off"
    LANDED = "landed"
    ROSE = "rose"
    CRIPPLED = "crippled"
    SHAKEN = "shaken"
    FLEEING = "fleeing"
    RALLIED = "rallied"
    WITHDREW = "withdrew"
    DUG_IN = "dug-in"
    REROLLED = "rerolled"
    SPLASHED = "splashed"
    GUARDED = "guarded"
    HELD_BACK = "held-back"
    EXITED = "exited"
    TOOK_PRIZE = "took-prize"
    DROPPED_PRIZE = "dropped-prize"
    BUMPED = "bumped"  # into an enemy that it had not seen
    LOST_FROM_SIGHT = "lost-from-sight"


@frozen
class RolledOff:
    tag: ClassVar[str] = "rolled-off"
    dice: Dice
    winner: int | None


@frozen
class GroundChosen:
    tag: ClassVar[str] = "ground-chosen"
    side: int
    area: int
    first: bool


@frozen
class Placed:
    tag: ClassVar[str] = "placed"
    unit: int
    cell: Cell
    facing: int
    from_reserve: bool = False


@frozen
class EnteredFog:
    """A unit is somewhere on the board. Both sides learn that much, so its field is not one that fog filters by."""

    tag: ClassVar[str] = "entered-fog"
    entrant: int


@frozen
class Spotted:
    """A unit has come into its enemy's sight."""

    tag: ClassVar[str] = "spotted"
    unit: int
    cell: Cell
    facing: int
    flying: bool
    marks: frozenset[Mark]


@frozen
class WeatherRolled:
    tag: ClassVar[str] = "weather-rolled"
    die: int
    name: str


@frozen
class Scattered:
    """A side's strike, or one of its drops, has come down."""

    tag: ClassVar[str] = "scattered"
    side: int
    dice: Dice
    aimed: Cell
    landed: Cell
    unit: int | None = None


@frozen
class TrapTested:
    tag: ClassVar[str] = "trap-tested"
    cells: tuple[Cell, ...]
    die: int
    needs: int


@frozen
class Exploded:
    tag: ClassVar[str] = "exploded"
    cells: tuple[Cell, ...]
    radius: int
    die: int
    power: int


@frozen
class TerrainChanged:
    tag: ClassVar[str] = "terrain-changed"
    cells: tuple[Cell, ...]
    glyph: str


@frozen
class MarkersChanged:
    tag: ClassVar[str] = "markers-changed"
    markers: tuple[Marker, ...]


@frozen
class LengthRolled:
    tag: ClassVar[str] = "length-rolled"
    die: int
    needs: int


@frozen
class TurnBegan:
    tag: ClassVar[str] = "turn-began"
    turn: int


@frozen
class PhaseBegan:
    tag: ClassVar[str] = "phase-began"
    phase: Phase


@frozen
class InitiativeRolled:
    tag: ClassVar[str] = "initiative-rolled"
    dice: Dice
    bonuses: tuple[int, ...]
    winner: int | None


@frozen
class PointsRolled:
    tag: ClassVar[str] = "points-rolled"
    dice: Dice
    bonuses: tuple[int, ...] = (0, 0)  # for officers


@frozen
class PointGiven:
    tag: ClassVar[str] = "point-given"
    unit: int


@frozen
class PointsSpent:
    """On anything but an attack. AP is public, so its field is not one that fog filters by."""

    tag: ClassVar[str] = "points-spent"
    spender: int
    ap: int


@frozen
class Waited:
    """A unit's go in the movement phase is used up, with no move of its own choosing."""

    tag: ClassVar[str] = "waited"
    unit: int


@frozen
class Moved:
    tag: ClassVar[str] = "moved"
    journey: Journey


@frozen
class Changed:
    tag: ClassVar[str] = "changed"
    unit: int
    change: Change


@frozen
class Tested:
    tag: ClassVar[str] = "tested"
    __test__: ClassVar[bool] = False
    unit: int
    trial: Trial
    dice: Dice
    bonus: int
    against: int
    passed: bool


@frozen
class AttackDeclared:
    tag: ClassVar[str] = "attack-declared"
    unit: int
    weapon: str
    target: int
    options: tuple[str, ...]
    facing: int
    ap: int
    hit_chance: float
    mount: int = 0
    reloads: int = 0  # spent on options


@frozen
class AttackRolled:
    """`defence` is None for a guided attack."""

    tag: ClassVar[str] = "attack-rolled"
    unit: int
    target: int
    white: Dice
    bullets: Dice
    rerolled: tuple[int, int] | None
    extra_power: int
    bonus: int
    defence: int | None
    hit: bool


@frozen
class ArmorStruck:
    tag: ClassVar[str] = "armor-struck"
    target: int
    power: int
    penetration: int
    armor: int
    through: bool


@frozen
class DamageRolled:
    tag: ClassVar[str] = "damage-rolled"
    unit: int | None  # None for a blast
    target: int
    dice: Dice
    bonus: int
    result: Result
    disabling_chance: float


@frozen
class ReloadLost:
    tag: ClassVar[str] = "reload-lost"
    unit: int
    weapon: str
    left: int
    mount: int = 0


@frozen
class KnockedOut:
    tag: ClassVar[str] = "knocked-out"
    unit: int
    by: int | None
    die: int
    wreck: Wreck


@frozen
class FateDecided:
    tag: ClassVar[str] = "fate-decided"
    unit: int
    fate: Fate


@frozen
class GroundScored:
    tag: ClassVar[str] = "ground-scored"
    holders: tuple[int, int]
    side: int | None
    points: int


@frozen
class BattleEnded:
    tag: ClassVar[str] = "battle-ended"
    winner: int | None
    points: tuple[int, int]


Event = (
    RolledOff
    | GroundChosen
    | Placed
    | EnteredFog
    | Spotted
    | WeatherRolled
    | Scattered
    | TrapTested
    | Exploded
    | TerrainChanged
    | MarkersChanged
    | LengthRolled
    | TurnBegan
    | PhaseBegan
    | InitiativeRolled
    | PointsRolled
    | PointGiven
    | PointsSpent
    | Waited
    | Moved
    | Changed
    | Tested
    | AttackDeclared
    | AttackRolled
    | ArmorStruck
    | DamageRolled
    | ReloadLost
    | KnockedOut
    | FateDecided
    | GroundScored
    | BattleEnded
)
