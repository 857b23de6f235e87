"""What the engine asks, and what can be answered."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cached_property

from attrs import field, frozen

from skirmish.model.grid import Cell


@frozen
class ChooseGround:
    """The roll-off winner's pick: deployment area 0 or 1, and whether to deploy first."""

    area: int
    first: bool


@frozen
class Place:
    unit: int
    cell: Cell
    facing: int


@frozen
class GivePoint:
    """Hand one action point to a unit."""

    unit: int


@frozen
class CallStrike:
    """Where to aim this turn's bombardment."""

    cell: Cell


@frozen
class Charge:
    unit: int
    target: int
    cell: Cell


@frozen
class Move:
    """A unit's move. To turn on the spot, give its own cell."""

    unit: int
    cell: Cell
    facing: int
    flying: bool = False
    run: bool = False


@frozen
class Attack:
    """`weapon` is an index into the unit's weapons; `pivot` is a new facing, for 1 AP."""

    unit: int
    weapon: int
    target: int
    options: tuple[str, ...] = ()
    pivot: int | None = None


@frozen
class React:
    """Take the reaction on offer: a parry, block or reroll for 1 AP, or a hit that was meant for another."""


@frozen
class Advance:
    unit: int


@frozen
class Retreat:
    unit: int


@frozen
class TakeCover:
    unit: int


@frozen
class Pass:
    """Decline a reaction, or end this phase or round for the whole side."""


Maneuver = Advance | Retreat | TakeCover
Answer = ChooseGround | Place | GivePoint | CallStrike | Charge | Move | Attack | React | Maneuver | Pass
Dice = tuple[int, ...]


class Kind(StrEnum):
    GROUND = "ground"
    DEPLOY = "deploy"
    POINTS = "points"
    CHARGE = "charge"
    MOVE = "move"
    SHOOT = "shoot"
    MELEE = "melee"
    PARRY = "parry"
    BLOCK = "block"
    REROLL = "reroll"
    MANEUVER = "maneuver"
    ARRIVE = "arrive"
    STRIKE = "strike"
    GUARD = "guard"


REACTIONS = (Kind.PARRY, Kind.BLOCK, Kind.REROLL, Kind.GUARD)


@frozen(slots=False)
class Decision:
    """A side must choose. `unit` is set when the choice is about one unit only."""

    side: int
    kind: Kind
    _list_answers: Callable[[], Iterable[Answer]] = field(eq=False, repr=False)
    unit: int | None = None

    @cached_property
    def answers(self) -> tuple[Answer, ...]:
        """Every legal answer. Listed on first use, since a move can have thousands."""
        return tuple(self._list_answers())


@frozen
class Roll:
    """The engine needs this many d6."""

    dice: int


@frozen
class Finished:
    winner: int | None
    points: tuple[int, int]


Pending = Decision | Roll | Finished
