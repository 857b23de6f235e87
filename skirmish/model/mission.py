"""What a battle is about, and what the field is like: scenarios and conditions."""

from enum import StrEnum

from attrs import frozen

from skirmish.model.traits import TraitRef


class Goal(StrEnum):
    """The kinds of objective, each with the keys of `Objective` that it reads."""

    KILLS = "kills"  # more points
    CENTRE = "centre"  # `points` a turn `from_turn`, for more ground units in a square of `size`
    BEACONS = "beacons"  # holds more of `count` markers, from within `radius`
    PRIZE = "prize"  # has the prize at home; `count` markers, found on `find_on`; the carrier bears `trait`
    PROTECT = "protect"  # the defender's `machine`, `percent` of the way to the attacker, survives
    ESCORT = "escort"  # one of the defender's `count` of `machine` leaves by the attacker's edge
    BREAK_OUT = "break-out"  # `percent` of the attacker's units leave by the far edge
    LOSSES = "losses"  # a side that loses `percent` of its units, or every leader, loses


SIDED_GOALS = (Goal.PROTECT, Goal.ESCORT, Goal.BREAK_OUT)


@frozen
class Objective:
    kind: Goal
    count: int = 1
    size: int = 6
    radius: int = 2
    points: int = 0
    from_turn: int = 1
    percent: int = 50
    find_on: int = 5
    machine: str | None = None
    trait: TraitRef | None = None


@frozen
class Wave:
    """A share of the units still in reserve that enters on a turn. One that costs AP is optional."""

    turn: int
    percent: int
    round_up: bool = True
    ap: int = 0


@frozen
class Role:
    """One side's part in a scenario."""

    goal: str = ""  # a few words for the header
    budget: int = 100  # percent of the size's
    waiting: int = 0  # percent of its units that start in reserve, rounded down
    starting_groups: int | None = None  # or else, how many battle groups do not
    waves: tuple[Wave, ...] = ()  # the rule set's, if empty
    traits: tuple[TraitRef, ...] = ()


class Length(StrEnum):
    FIXED = "fixed"
    VARIABLE = "variable"  # dice may add up to three turns
    OPEN = "open"  # until three turns pass with no damage; `turns` is only what the AI plans for


@frozen
class Scenario:
    """At the end, the first objective that favours a side decides."""

    id: str
    name: str
    brief: str
    turns: int
    objectives: tuple[Objective, ...]
    length: Length = Length.FIXED
    stretch: bool = False  # more turns on a larger map
    deployment: str | None = None
    conditions: tuple[str, ...] = ()
    battle_groups: bool = False  # squadrons move two at a time
    attacker: Role = Role()
    defender: Role | None = None  # the same as the attacker, if left out

    def objective(self, kind: Goal) -> Objective | None:
        return next((objective for objective in self.objectives if objective.kind is kind), None)

    def role(self, attacking: bool) -> Role:
        return self.attacker if attacking else self.defender or self.attacker

    @property
    def sided(self) -> bool:
        """Whether attacking is any different from defending."""
        return self.defender is not None or any(objective.kind in SIDED_GOALS for objective in self.objectives)


class Edges(StrEnum):
    LONG = "long"
    SHORT = "short"
    CORNERS = "corners"


@frozen
class Deployment:
    """Two areas, which grow if the forces need more room."""

    id: str
    name: str
    edges: Edges
    width: int = 10
    depth: int = 4


@frozen
class Blast:
    """Hits every unit within `radius` with a POW of `power` + d6."""

    power: int
    radius: int


@frozen
class Traps:
    """Each patch of `terrain` is tested once, when a unit first ends a move within the blast's radius."""

    terrain: str
    becomes: str
    least: int  # patches that the map must have
    go_off_on: tuple[int, ...]  # the score for the first explosion, the second…
    blast: Blast


@frozen
class Weather:
    name: str
    traits: tuple[TraitRef, ...] = ()


@frozen
class Condition:
    id: str
    name: str
    about: str
    traits: tuple[TraitRef, ...] = ()  # borne by every unit
    includes: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    because: str = ""  # why it excludes them
    biome: str | None = None
    stay_home: tuple[str, ...] = ()  # tags of machines that cannot take part
    waiting: int = 0  # as a Role's
    drop_on: int | None = None  # d6 + best Piloting, for a reserve to land where it was meant to
    traps: Traps | None = None
    strike: Blast | None = None
    weather: tuple[Weather, ...] = ()  # by a d6, each turn
    sight: int | None = None  # how far a side can see the enemy
