"""The movement phase: charges, then rising and fleeing, then everyone else."""

from itertools import takewhile

import numpy as np

from skirmish.model.answers import Answer, Charge, Decision, Kind, Move, Pass
from skirmish.model.content import Rules
from skirmish.model.events import Change
from skirmish.model.grid import facing_towards
from skirmish.model.state import State, other
from skirmish.model.steps import Charges, ForcedMoves, Gait, Journey, Moves, TurnOnly
from skirmish.model.unit import Mark, Status, Unit
from skirmish.rules import damage, reach, stats, travel
from skirmish.rules.ground import area_mask
from skirmish.rules.paths import UNREACHABLE, ground_routes
from skirmish.rules.work import Handler, Work


def _ask_charges(rules: Rules, state: State, step: Charges) -> Decision | None:
    if not any(reach.legal_charges(rules, state, step.side)):
        return None
    return Decision(step.side, Kind.CHARGE, lambda: (*reach.legal_charges(rules, state, step.side), Pass()))


def _run_charges(work: Work, step: Charges, answer: Charge | Pass | None) -> None:
    if isinstance(answer, Charge):
        journey = reach.plan_charge(work.rules, work.state, answer)
        work.mark(answer.unit, Mark.ACTED)
        work.push(step)
        travel.set_out(work, journey)


def _run_forced_moves(work: Work, step: ForcedMoves, _: None) -> None:
    for side in work.state.order:
        for unit in work.state.squad(side):
            if Mark.DOWN in unit.marks:
                work.update(unit.id, marks=unit.marks - {Mark.DOWN} | {Mark.ACTED})
                work.announce(unit.id, Change.ROSE)
            elif Mark.FLEEING in unit.marks:
                work.mark(unit.id, Mark.ACTED)
                if Mark.PINNED not in unit.marks:
                    _flee(work, unit)
            if not work.state.squad(side):
                return


def _flee(work: Work, unit: Unit) -> None:
    home = work.state.home(unit.side)
    if unit.cell not in home and (journey := _way_home(work.rules, work.state, unit)):
        travel.set_out(work, journey)
    if work.unit(unit.id).cell in home:
        work.announce(unit.id, Change.WITHDREW)
        damage.remove(work, unit.id, Status.WITHDRAWN)


def _way_home(rules: Rules, state: State, unit: Unit) -> Journey | None:
    ways, free = reach.routes(rules, state, unit, unit.flying), reach.free_cells(state, unit)
    goals = area_mask(state.board, state.home(unit.side)) & free
    allowed = ways.within(stats.speed(rules, unit))
    if not (ways.cost[goals] < UNREACHABLE).any():
        # Enemies bar every way, so it gets as far as it can along the way that they are standing on.
        ways = ground_routes(rules, state.board, (unit.cell,))
    costs = np.where(goals, ways.cost, UNREACHABLE)
    y, x = (int(index) for index in np.unravel_index(costs.argmin(), costs.shape))
    if costs[y, x] >= UNREACHABLE:
        return None
    path = list(takewhile(lambda cell: allowed[cell[1], cell[0]], ways.path_to((x, y))))
    while path and not free[path[-1][1], path[-1][0]]:
        path.pop()
    if not path:
        return None
    facing = facing_towards([unit.cell, *path][-2], path[-1])
    return Journey(unit.id, Gait.FLEE, tuple(path), int(ways.cost[path[-1][1], path[-1][0]]), facing)


def _mover_side(state: State, step: Moves | TurnOnly) -> int:
    return step.side if isinstance(step, Moves) else state.units[step.unit].side


def _ask_move(rules: Rules, state: State, step: Moves | TurnOnly) -> Decision | None:
    side = _mover_side(state, step)
    if not reach.movers(state, side):
        return None
    unit = step.unit if isinstance(step, TurnOnly) else None
    return Decision(side, Kind.MOVE, lambda: (*reach.legal_moves(rules, state, side), Pass()), unit)


def _refuse_move(rules: Rules, state: State, step: Moves | TurnOnly, answer: Answer) -> str | None:
    if isinstance(answer, Move):
        return reach.refuse_move(rules, state, _mover_side(state, step), answer)
    return None if isinstance(answer, Pass) else "Move or pass."


def _run_moves(work: Work, step: Moves, answer: Move | Pass | None) -> None:
    if isinstance(answer, Move):
        work.push(Moves(other(step.side)) if work.rules.ruleset.alternate_moves else step)
        _make_move(work, answer)
        return
    for unit in reach.movers(work.state, step.side):
        work.mark(unit.id, Mark.ACTED)
    if reach.movers(work.state, other(step.side)):
        work.push(Moves(other(step.side)))


def _run_turn_only(work: Work, step: TurnOnly, answer: Move | Pass) -> None:
    if isinstance(answer, Move):
        _make_move(work, answer)


def _make_move(work: Work, move: Move) -> None:
    journey = reach.plan_move(work.rules, work.state, move)
    if move.flying != work.unit(move.unit).flying:
        work.announce(move.unit, Change.TOOK_OFF if move.flying else Change.LANDED)
    work.state = work.state.with_unit(reach.setting_out(work.unit(move.unit), move.flying, move.run))
    travel.set_out(work, journey)


HANDLERS: dict[type, Handler] = {
    Charges: Handler(_run_charges, _ask_charges),
    ForcedMoves: Handler(_run_forced_moves),
    Moves: Handler(_run_moves, _ask_move, _refuse_move),
    TurnOnly: Handler(_run_turn_only, _ask_move, _refuse_move),
}
