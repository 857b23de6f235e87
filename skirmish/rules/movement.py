"""The movement phase: charges, then rising and fleeing, then everyone else."""

from itertools import takewhile

import numpy as np

from skirmish.model.answers import Answer, Charge, Decision, Kind, Move, Pass
from skirmish.model.content import Rules
from skirmish.model.events import Change, PointsSpent, Waited
from skirmish.model.grid import facing_towards
from skirmish.model.state import State, other
from skirmish.model.steps import Charges, ForcedMoves, Gait, Journey, Moves, TurnOnly
from skirmish.model.unit import Mark, Status, Unit
from skirmish.rules import damage, fog, reach, stats, travel
from skirmish.rules.ground import area_mask
from skirmish.rules.paths import UNREACHABLE, ground_routes
from skirmish.rules.work import Handler, Work


def _ask_charges(rules: Rules, state: State, step: Charges) -> Decision | None:
    state = fog.view(state, step.side)
    if not any(reach.legal_charges(rules, state, step.side)):
        return None
    return Decision(step.side, Kind.CHARGE, lambda: (*reach.legal_charges(rules, state, step.side), Pass()))


def _run_charges(work: Work, step: Charges, answer: Charge | Pass | None) -> None:
    if isinstance(answer, Charge):
        journey = reach.plan_charge(work.rules, fog.view(work.state, step.side), answer)
        work.mark(answer.unit, Mark.ACTED)
        work.push(step)
        travel.set_out(work, journey)


def _run_forced_moves(work: Work, step: ForcedMoves, _: None) -> None:
    """One unit at a time, since a flight may set off a trap or end the battle."""
    for unit in (unit for side in work.state.order for unit in reach.yet_to_move(work.state, side)):
        if Mark.DOWN in unit.marks:
            work.update(unit.id, marks=unit.marks - {Mark.DOWN} | {Mark.ACTED})
            work.announce(unit.id, Change.ROSE)
        elif not stats.speed(work.rules, unit):
            work.mark(unit.id, Mark.ACTED)
            work.emit(Waited(unit.id))
        elif Mark.FLEEING in unit.marks:
            work.mark(unit.id, Mark.ACTED)
            work.emit(Waited(unit.id))
            if Mark.PINNED not in unit.marks:
                work.push(step)
                _flee(work, unit)
                return


def _flee(work: Work, unit: Unit) -> None:
    home = work.state.home(unit.side)
    if unit.cell not in home and (journey := _way_home(work.rules, fog.view(work.state, unit.side), unit)):
        travel.set_out(work, journey)
    if work.unit(unit.id).active and work.unit(unit.id).cell in home:
        work.announce(unit.id, Change.WITHDREW)
        damage.remove(work, unit.id, Status.WITHDRAWN)


def _way_home(rules: Rules, state: State, unit: Unit) -> Journey | None:
    ways, free = reach.routes(rules, state, unit, unit.flying), reach.footing(rules, state, unit, unit.flying)
    goals = area_mask(state.board, state.home(unit.side)) & free
    allowed = ways.within(stats.speed(rules, unit))
    if not (ways.cost[goals] < UNREACHABLE).any():
        # Enemies bar every way, so it gets as far as it can along the way that they are standing on.
        ways = ground_routes(rules, state.board, (unit.cell,), stride=stats.stride(rules, unit))
    costs = np.where(goals, ways.cost, UNREACHABLE)
    y, x = (int(index) for index in np.unravel_index(costs.argmin(), costs.shape))
    if costs[y, x] >= UNREACHABLE:
        return None
    way, jump = ways.path_to((x, y)), ways.jump_to((x, y))
    path = [*way[:jump], *takewhile(lambda cell: allowed[cell[1], cell[0]], way[jump:])]
    while path and not free[path[-1][1], path[-1][0]]:
        path.pop()
    if not path:
        return None
    facing = facing_towards([unit.cell, *path][-2], path[-1])
    cost = int(ways.cost[path[-1][1], path[-1][0]])
    return Journey(unit.id, Gait.FLEE, tuple(path), cost, facing, jump=min(jump, len(path)))


def _mover_side(state: State, step: Moves | TurnOnly) -> int:
    return step.side if isinstance(step, Moves) else state.units[step.unit].side


def _ask_move(rules: Rules, state: State, step: Moves | TurnOnly) -> Decision | None:
    side = _mover_side(state, step)
    state = fog.view(state, side)
    if not reach.movers(rules, state, side):
        return None
    unit = step.unit if isinstance(step, TurnOnly) else None
    return Decision(side, Kind.MOVE, lambda: (*reach.legal_moves(rules, state, side), Pass()), unit)


def _refuse_move(rules: Rules, state: State, step: Moves | TurnOnly, answer: Answer) -> str | None:
    if isinstance(answer, Move):
        side = _mover_side(state, step)
        return reach.refuse_move(rules, fog.view(state, side), side, answer)
    return None if isinstance(answer, Pass) else "Move or pass."


def _run_moves(work: Work, step: Moves, answer: Move | Pass | None) -> None:
    if isinstance(answer, Move):
        alternate = work.rules.ruleset.alternate_moves
        work.push(Moves(step.side, reach.group_of(work.rules, work.unit(answer.unit))) if alternate else step)
        _make_move(work, answer)
        return
    for unit in reach.yet_to_move(work.state, step.side) if answer else ():
        work.mark(unit.id, Mark.ACTED)
        work.emit(Waited(unit.id))
    if sides := [side for side in (other(step.side), step.side) if reach.yet_to_move(work.state, side)]:
        work.push(Moves(sides[0]))


def _run_turn_only(work: Work, step: TurnOnly, answer: Move | Pass) -> None:
    if isinstance(answer, Move):
        _make_move(work, answer)


def _make_move(work: Work, move: Move) -> None:
    journey = reach.plan_move(work.rules, fog.view(work.state, work.unit(move.unit).side), move)
    if move.run and (cost := reach.run_cost(work.rules, work.unit(move.unit))):
        work.emit(PointsSpent(move.unit, cost))
    if move.flying != work.unit(move.unit).flying:
        work.announce(move.unit, Change.TOOK_OFF if move.flying else Change.LANDED)
    work.state = work.state.with_unit(reach.setting_out(work.rules, work.unit(move.unit), move.flying, move.run))
    travel.set_out(work, journey)


HANDLERS: dict[type, Handler] = {
    Charges: Handler(_run_charges, _ask_charges),
    ForcedMoves: Handler(_run_forced_moves),
    Moves: Handler(_run_moves, _ask_move, _refuse_move),
    TurnOnly: Handler(_run_turn_only, _ask_move, _refuse_move),
}
