"""Points: for damage, and for the centre."""

from math import ceil

from skirmish.model.content import Rules
from skirmish.model.events import GroundScored
from skirmish.model.grid import Area
from skirmish.model.mission import Goal
from skirmish.model.state import SIDES, State
from skirmish.model.unit import Status, Unit
from skirmish.rules.work import Work

COST_PER_POINT = 10


def full_points(unit: Unit) -> int:
    """What a unit scores for the enemy when it is out of action."""
    return ceil(unit.cost / COST_PER_POINT)


def points_for(rules: Rules, unit: Unit) -> int:
    """What a unit scores for the enemy as things stand."""
    if unit.status is Status.OUT:
        return full_points(unit)
    if unit.status is Status.WITHDRAWN or 2 * unit.counters >= rules.machines[unit.machine].structure:
        return ceil(full_points(unit) / 2)
    return 0


def points(rules: Rules, state: State) -> tuple[int, int]:
    blue, red = (
        state.sides[side].ground_points + sum(points_for(rules, unit) for unit in state.units if unit.side != side)
        for side in SIDES
    )
    return blue, red


def ground_to_hold(rules: Rules, state: State) -> Area | None:
    hold = rules.scenario.objective(Goal.CENTRE)
    return state.board.centred(hold.size, hold.size) if hold and rules.ruleset.score_ground else None


def ground_points(rules: Rules, turn: int) -> int:
    """What the ground is worth at the end of a turn."""
    hold = rules.scenario.objective(Goal.CENTRE)
    return hold.points if hold and rules.ruleset.score_ground and hold.from_turn <= turn else 0


def holds_ground(rules: Rules, state: State, unit: Unit) -> bool:
    area = ground_to_hold(rules, state)
    return area is not None and unit.active and not unit.flying and unit.cell in area


def holders(rules: Rules, state: State) -> tuple[int, int]:
    blue, red = (sum(holds_ground(rules, state, unit) for unit in state.squad(side)) for side in SIDES)
    return blue, red


def leader(scores: tuple[int, ...]) -> int | None:
    """The side with the higher score, if there is one."""
    return None if scores[0] == scores[1] else int(scores[1] > scores[0])


def score_ground(work: Work) -> None:
    if worth := ground_points(work.rules, work.state.turn):
        counts = holders(work.rules, work.state)
        side = leader(counts)
        if side is not None:
            work.update_side(side, ground_points=work.state.sides[side].ground_points + worth)
        work.emit(GroundScored(counts, side, 0 if side is None else worth))
