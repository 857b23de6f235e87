"""The work that a battle still has to do. Each `tag` is the step's name in a save, and never changes."""

from enum import StrEnum
from typing import ClassVar

from attrs import frozen

from skirmish.model.answers import Dice
from skirmish.model.attack import Aim, Impact, ImpactTerms, Terms
from skirmish.model.grid import Cell
from skirmish.model.mission import Blast


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    INITIATIVE = "initiative"
    TACTICAL = "tactical"
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    MELEE = "melee"
    RESOLUTION = "resolution"
    RECOVER = "recover"
    OVER = "over"


class Gait(StrEnum):
    WALK = "walk"
    RUN = "run"
    CHARGE = "charge"
    ADVANCE = "advance"
    RETREAT = "retreat"
    FLEE = "flee"
    FALL = "fall"


@frozen
class Journey:
    """A move as it will be made. The path leaves out the starting cell, so a turn on the spot has none."""

    unit: int
    gait: Gait
    path: tuple[Cell, ...]
    cost: int
    facing: int
    target: int | None = None
    jump: int = 0  # how many of the first cells are leapt


class Attempt(StrEnum):
    FIRST = "first"
    OFFER_REROLL = "offer-reroll"
    SECOND = "second"


class Occasion(StrEnum):
    """Why Morale is tested."""

    CRIPPLED = "crippled"
    CORNERED = "cornered"
    RALLY = "rally"


@frozen
class RollOff:
    tag: ClassVar[str] = "roll-off"
    fixed_ends: bool = False


@frozen
class PickGround:
    tag: ClassVar[str] = "pick-ground"
    side: int
    fixed_ends: bool = False


@frozen
class Deploy:
    tag: ClassVar[str] = "deploy"
    side: int


@frozen
class BeginPhase:
    tag: ClassVar[str] = "begin-phase"
    phase: Phase


@frozen
class RollInitiative:
    tag: ClassVar[str] = "roll-initiative"


@frozen
class RollPoints:
    tag: ClassVar[str] = "roll-points"


@frozen
class HandOut:
    tag: ClassVar[str] = "hand-out"
    side: int
    points: int


@frozen
class Charges:
    tag: ClassVar[str] = "charges"
    side: int


@frozen
class ForcedMoves:
    tag: ClassVar[str] = "forced-moves"


@frozen
class Moves:
    tag: ClassVar[str] = "moves"
    side: int
    group: int | None = None  # one that has begun to move, and must finish


@frozen
class BreakAway:
    """The rolls between a unit and its move: first each enemy's grip, then a Maneuver test."""

    tag: ClassVar[str] = "break-away"
    journey: Journey
    grips: tuple[int, ...] = ()
    attempt: Attempt = Attempt.FIRST


@frozen
class TurnOnly:
    tag: ClassVar[str] = "turn-only"
    unit: int


@frozen
class AttackRound:
    tag: ClassVar[str] = "attack-round"
    side: int
    other_passed: bool = False


@frozen
class Bystander:
    """An enemy that the attack may splash."""

    unit: int
    terms: ImpactTerms


@frozen
class Aiming:
    tag: ClassVar[str] = "aiming"
    unit: int
    mount: int
    target: int
    terms: Terms
    bystanders: tuple[Bystander, ...]
    aim: Aim
    options: tuple[str, ...] = ()
    white: Dice = ()
    rerolled: tuple[int, int] | None = None


@frozen
class Striking:
    tag: ClassVar[str] = "striking"
    unit: int | None  # None for a blast
    target: int
    terms: ImpactTerms
    impact: Impact


@frozen
class Splash:
    tag: ClassVar[str] = "splash"
    unit: int | None
    bystander: Bystander
    power: int


@frozen
class LoseReload:
    tag: ClassVar[str] = "lose-reload"
    unit: int
    mount: int


@frozen
class KnockOut:
    tag: ClassVar[str] = "knock-out"
    unit: int
    by: int | None


@frozen
class MoraleTest:
    tag: ClassVar[str] = "morale-test"
    unit: int
    occasion: Occasion
    attempt: Attempt = Attempt.FIRST


@frozen
class Maneuvers:
    tag: ClassVar[str] = "maneuvers"
    side: int


@frozen
class Escape:
    """A pilot's rolls to get clear; `needs` are the scores still to make."""

    tag: ClassVar[str] = "escape"
    unit: int
    needs: tuple[int, ...]


@frozen
class Survive:
    tag: ClassVar[str] = "survive"
    unit: int


@frozen
class Guarding:
    """A hit that a neighbour of the target may take instead. They are asked in turn."""

    tag: ClassVar[str] = "guarding"
    unit: int
    target: Bystander
    guards: tuple[Bystander, ...]
    power: int


@frozen
class Reinforce:
    """Up to `count` reserves enter for `ap` each, out of `points`; with no cost, they must."""

    tag: ClassVar[str] = "reinforce"
    side: int
    points: int
    count: int
    ap: int


@frozen
class Drop:
    tag: ClassVar[str] = "drop"
    unit: int
    cell: Cell
    facing: int
    scattering: bool = False


@frozen
class RollWeather:
    tag: ClassVar[str] = "roll-weather"


@frozen
class Bombard:
    tag: ClassVar[str] = "bombard"
    side: int
    cell: Cell | None = None  # once it is aimed


@frozen
class TestTrap:
    tag: ClassVar[str] = "test-trap"
    __test__: ClassVar[bool] = False
    cells: tuple[Cell, ...]


@frozen
class Explode:
    tag: ClassVar[str] = "explode"
    cells: tuple[Cell, ...]
    blast: Blast


@frozen
class Search:
    tag: ClassVar[str] = "search"


@frozen
class GoOn:
    """The roll for another turn."""

    tag: ClassVar[str] = "go-on"
    needs: int


@frozen
class EndTurn:
    tag: ClassVar[str] = "end-turn"


@frozen
class EndBattle:
    tag: ClassVar[str] = "end-battle"


Step = (
    RollOff
    | PickGround
    | Deploy
    | BeginPhase
    | RollInitiative
    | RollPoints
    | HandOut
    | Charges
    | ForcedMoves
    | Moves
    | BreakAway
    | TurnOnly
    | AttackRound
    | Aiming
    | Striking
    | Splash
    | LoseReload
    | KnockOut
    | MoraleTest
    | Maneuvers
    | Escape
    | Survive
    | Guarding
    | Reinforce
    | Drop
    | RollWeather
    | Bombard
    | TestTrap
    | Explode
    | Search
    | GoOn
    | EndTurn
    | EndBattle
)
