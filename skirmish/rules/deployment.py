"""The roll-off, and setting the two sides down."""

from collections.abc import Iterator
from math import ceil, sqrt

from skirmish.model.answers import Answer, ChooseGround, Decision, Dice, Kind, Place
from skirmish.model.content import Rules
from skirmish.model.events import Change, EnteredFog, GroundChosen, Placed, RolledOff
from skirmish.model.grid import FACINGS, Area, Board, Cell
from skirmish.model.mission import Deployment, Edges
from skirmish.model.state import State, other
from skirmish.model.steps import Deploy, PickGround, RollOff
from skirmish.model.unit import Mark, Status, Unit
from skirmish.rules import fog, reach
from skirmish.rules.ground import ground
from skirmish.rules.scoring import leader
from skirmish.rules.work import Handler, Work, rolls

ROOM_PER_UNIT = 2.5  # cells


def deployment_areas(deployment: Deployment, width: int, height: int, units: int = 0) -> tuple[Area, Area]:
    """Opposite each other, and large enough for `units`. On a square board the short edges are west and east."""
    room = units * ROOM_PER_UNIT
    if deployment.edges is Edges.CORNERS:
        across = min(width // 2, max(deployment.width, ceil(sqrt(room))))
        down = min(height // 2, max(deployment.depth, ceil(sqrt(room))))
        return Area(0, 0, across, down), Area(width - across, height - down, across, down)
    north_south = (height > width) == (deployment.edges is Edges.SHORT)
    edge, span = (width, height) if north_south else (height, width)
    depth = min(span // 2, deployment.depth)
    length = min(edge, max(deployment.width, ceil(room / depth)))
    start = (edge - length) // 2
    if north_south:
        return Area(start, 0, length, depth), Area(start, height - depth, length, depth)
    return Area(0, start, depth, length), Area(width - depth, start, depth, length)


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
    if len(waiting(state, step.side)) <= state.sides[step.side].held_back:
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
        set_down(work, answer.unit, answer.cell, answer.facing)
        work.push(step)
        return
    for unit in waiting(work.state, step.side):
        work.update(unit.id, status=Status.RESERVE)
        work.announce(unit.id, Change.HELD_BACK)


def set_down(work: Work, unit_id: int, cell: Cell, facing: int) -> None:
    """On a cell or, if that turns out to be taken, as near to it as can be."""
    unit = work.unit(unit_id)
    cell = reach.nearest_footing(work.rules, work.state, unit, cell)
    marks = unit.marks | {Mark.UNSEEN} if fog.limit(work.rules) else unit.marks
    work.update(unit_id, status=Status.ACTIVE, cell=cell, facing=facing, marks=marks)
    if fog.limit(work.rules):
        work.emit(EnteredFog(unit_id))
    work.emit(Placed(unit_id, cell, facing, unit.status is Status.RESERVE))


HANDLERS: dict[type, Handler] = {
    RollOff: Handler(_run_roll_off, rolls(2)),
    PickGround: Handler(_run_ground, _ask_ground),
    Deploy: Handler(_run_deploy, _ask_deploy, _refuse_deploy),
}
