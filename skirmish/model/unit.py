"""A pilot in a machine."""

from enum import StrEnum

from attrs import frozen

from skirmish.model.content import Pilot
from skirmish.model.grid import Cell
from skirmish.model.traits import TraitRef


class Status(StrEnum):
    WAITING = "waiting"  # not yet deployed
    ACTIVE = "active"
    OUT = "out"
    WITHDRAWN = "withdrawn"
    RESERVE = "reserve"
    EXITED = "exited"  # left by the edge that it was making for
    HIDDEN = "hidden"  # only in a side's view: somewhere on the board


class Mark(StrEnum):
    """Something to remember about a unit."""

    ACTED = "acted"  # has had its go in the movement phase
    MOVED = "moved"
    RAN = "ran"
    PINNED = "pinned"  # was charged
    ATTACKED = "attacked"
    USED_FREE_ATTACK = "used-free-attack"
    MANEUVERED = "maneuvered"
    NEWLY_CRIPPLED = "newly-crippled"
    STUNNED = "stunned"
    STUNNED_NEXT_TURN = "stunned-next-turn"
    DOWN = "down"
    SHAKEN = "shaken"
    FLEEING = "fleeing"
    DUG_IN = "dug-in"
    UNSEEN = "unseen"  # by its enemy, in fog
    EXPOSED = "exposed"  # has attacked or been hit, so fog does not hide it


LASTING_MARKS = frozenset({Mark.DOWN, Mark.SHAKEN, Mark.FLEEING, Mark.DUG_IN, Mark.UNSEEN})
"""The marks that outlive a turn."""


class Wreck(StrEnum):
    DISABLED = "disabled"
    WRECKED = "wrecked"
    DESTROYED = "destroyed"


class Fate(StrEnum):
    SAFE = "safe"
    WOUNDED = "wounded"
    KILLED = "killed"


@frozen
class Mount:
    weapon: str
    reloads: int | None = None
    used: int = 0  # this turn


@frozen
class Loss:
    """How a unit went out of action."""

    die: int
    wreck: Wreck
    fate: Fate | None = None


@frozen(cache_hash=True)
class Unit:
    id: int
    side: int
    name: str
    pilot: Pilot
    machine: str
    mounts: tuple[Mount, ...]
    cost: int
    commander: bool = False
    status: Status = Status.WAITING
    cell: Cell = (0, 0)
    facing: int = 0
    flying: bool = False
    counters: int = 0
    ap: int = 0
    marks: frozenset[Mark] = frozenset()
    charge_target: int | None = None
    loss: Loss | None = None
    squadron: int = 0  # counted within its side
    asset: bool = False  # what the mission is fought over
    traits: tuple[TraitRef, ...] = ()  # from its role, the weather or what it carries
    free_runs_used: int = 0
    last_seen: Cell | None = None  # by its enemy, in fog

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def in_play(self) -> bool:
        """On the board, or still to come."""
        return self.status not in (Status.OUT, Status.WITHDRAWN, Status.EXITED)
