"""A battle at one moment. It holds no dice to come, so either side may see all of it."""

from enum import StrEnum

from attrs import evolve, frozen

from skirmish.model.grid import Area, Board, Cell
from skirmish.model.steps import Phase, Step
from skirmish.model.unit import Status, Unit

SIDES = (0, 1)


def other(side: int) -> int:
    return 1 - side


@frozen
class Side:
    name: str
    area: int  # an index into State.areas
    ground_points: int = 0
    held_back: int = 0  # how many of its units start in reserve


class MarkerKind(StrEnum):
    BEACON = "beacon"
    CACHE = "cache"  # may hide the prize
    PRIZE = "prize"  # lying on the ground
    TRAP = "trap"  # a patch of terrain that has not been tested
    POST = "post"  # what a tethered unit is tied to


@frozen
class Marker:
    kind: MarkerKind
    cells: tuple[Cell, ...]

    @property
    def cell(self) -> Cell:
        return self.cells[0]


@frozen
class State:
    board: Board
    areas: tuple[Area, Area]
    sides: tuple[Side, Side]
    units: tuple[Unit, ...]  # a unit's id is its index
    stack: tuple[Step, ...]  # the next step first
    turn: int = 1
    phase: Phase = Phase.DEPLOYMENT
    initiative: int = 0
    attacker: int = 0  # the side in that role
    markers: tuple[Marker, ...] = ()
    carrier: int | None = None  # of the prize
    weather: str = ""
    traps_sprung: int = 0
    last_damage: int = 0  # the turn of it, or the last of those allowed for closing with the enemy

    @property
    def order(self) -> tuple[int, int]:
        """The sides, the one with initiative first."""
        return self.initiative, other(self.initiative)

    def home(self, side: int) -> Area:
        return self.areas[self.sides[side].area]

    def squad(self, side: int) -> list[Unit]:
        """A side's active units."""
        return [unit for unit in self.units if unit.side == side and unit.status is Status.ACTIVE]

    def marked(self, kind: MarkerKind) -> list[Marker]:
        return [marker for marker in self.markers if marker.kind is kind]

    def enemies(self, unit: Unit) -> list[Unit]:
        return self.squad(other(unit.side))

    def unit_at(self, cell: Cell) -> Unit | None:
        return next((unit for unit in self.units if unit.cell == cell and unit.active), None)

    def with_unit(self, unit: Unit) -> "State":
        return evolve(self, units=(*self.units[: unit.id], unit, *self.units[unit.id + 1 :]))
