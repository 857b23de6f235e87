"""The roll-off, and setting the two sides down."""

from collections.abc import Iterator

from skirmish.model.answers import Answer, ChooseGround, Decision, Dice, Kind, Place
from skirmish.model.content import Rules
from skirmish.model.events import GroundChosen, Placed, RolledOff
from skirmish.model.grid import FACINGS, Area, Board, Cell
from skirmish.model.state import State, other
from skirmish.model.steps import Deploy, PickGround, RollOff
from skirmish.model.unit import Status, Unit
from skirmish.rules.ground import ground
from skirmish.rules.scoring import leader
from skirmish.rules.work import Handler, Work, rolls

AREA_WIDTH = 10
AREA_DEPTH = 4


def deployment_areas(width: int, height: int) -> tuple[Area, Area]:
    """Centred on opposite edges: west and east, unless the board is taller than it is wide."""
    if height > width:
        left = (width - AREA_WIDTH) // 2
        return Area(left, 0, AREA_WIDTH, AREA_DEPTH), Area(left, height - AREA_DEPTH, AREA_WIDTH, AREA_DEPTH)
    top = (height - AREA_WIDTH) // 2
    return Area(0, top, AREA_DEPTH, AREA_WIDTH), Area(width - AREA_DEPTH, top, AREA_DEPTH, AREA_WIDTH)


def standing_room(rules: Rules, board: Board, area: Area) -> list[Cell]:
    land = ground(rules, board)
    return [cell for cell in area.cells() if land.passable(cell)]


def waiting(state: State, side: int) -> list[Unit]:
    return [unit for unit in state.units if unit.side == side and unit.status is Status.WAITING]


def free_places(rules: Rules, state: State, side: int) -> list[Cell]:
    taken = {unit.cell for unit in state.units if unit.active}
    return [cell for cell in standing_room(rules, state.board, state.home(side)) if cell not in taken]


def _run_roll_off(work: Work, step: RollOff, dice: Dice) -> None:
    winner = leader(dice)
    work.emit(RolledOff(dice, winner))
    work.push(step if winner is None else PickGround(winner, step.fixed_ends))


def _ask_ground(rules: Rules, state: State, step: PickGround) -> Decision:
    own = state.sides[step.side].area
    areas = (own,) if step.fixed_ends else (own, 1 - own)
    return Decision(step.side, Kind.GROUND, lambda: [ChooseGround(a, first) for a in areas for first in (False, True)])


def _run_ground(work: Work, step: PickGround, answer: ChooseGround) -> None:
    work.update_side(step.side, area=answer.area)
    work.update_side(other(step.side), area=1 - answer.area)
    work.emit(GroundChosen(step.side, answer.area, answer.first))
    first = step.side if answer.first else other(step.side)
    work.push(Deploy(first), Deploy(other(first)))


def _placements(rules: Rules, state: State, side: int) -> Iterator[Place]:
    cells = free_places(rules, state, side)
    return (Place(unit.id, cell, facing) for unit in waiting(state, side) for cell in cells for facing in FACINGS)


def _ask_deploy(rules: Rules, state: State, step: Deploy) -> Decision | None:
    if not waiting(state, step.side):
        return None
    return Decision(step.side, Kind.DEPLOY, lambda: _placements(rules, state, step.side))


def _refuse_deploy(rules: Rules, state: State, step: Deploy, answer: Answer) -> str | None:
    if not isinstance(answer, Place) or answer.unit not in (unit.id for unit in waiting(state, step.side)):
        return "Place a unit that is still waiting."
    if answer.facing not in FACINGS:
        return "A facing is 0 to 7."
    if answer.cell not in free_places(rules, state, step.side):
        return "Deploy on a free, passable cell of your own area."
    return None


def _run_deploy(work: Work, step: Deploy, answer: Place | None) -> None:
    if answer is not None:
        work.update(answer.unit, status=Status.ACTIVE, cell=answer.cell, facing=answer.facing)
        work.emit(Placed(answer.unit, answer.cell, answer.facing))
        work.push(step)


HANDLERS: dict[type, Handler] = {
    RollOff: Handler(_run_roll_off, rolls(2)),
    PickGround: Handler(_run_ground, _ask_ground),
    Deploy: Handler(_run_deploy, _ask_deploy, _refuse_deploy),
}
