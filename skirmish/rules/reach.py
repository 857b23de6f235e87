"""Where a unit may move or charge, and by which path. Previews and real moves both ask here."""

from collections.abc import Iterator

import numpy as np
from attrs import evolve, frozen

from skirmish.model.answers import Charge, Move
from skirmish.model.content import Rules
from skirmish.model.grid import FACINGS, distance, facing_towards
from skirmish.model.state import State
from skirmish.model.steps import Gait, Journey, TurnOnly
from skirmish.model.unit import Mark, Unit
from skirmish.rules import sight, stats
from skirmish.rules.ground import Mask, cells_of, distances_from, ground, terrain_at
from skirmish.rules.paths import AirRoutes, Routes, ground_routes

RUN_AP = 1
RUN_FACTOR = 2
CHARGE_BONUS = 2


@frozen(eq=False)
class Reach:
    """The cells where a unit can end its move in one mode. `run` has only those that it cannot walk to."""

    walk: Mask
    run: Mask


def routes(rules: Rules, state: State, unit: Unit, flying: bool) -> Routes:
    if flying:
        return AirRoutes(state.board, unit.cell)
    return ground_routes(rules, state.board, (unit.cell,), frozenset(enemy.cell for enemy in state.enemies(unit)))


def free_cells(state: State, unit: Unit) -> Mask:
    """The cells that hold no other unit."""
    free = np.ones((state.board.height, state.board.width), np.bool_)
    for other in state.units:
        if other.active and other.id != unit.id:
            free[other.cell[1], other.cell[0]] = False
    return free


def may_only_turn(state: State, unit: Unit) -> bool:
    return Mark.PINNED in unit.marks or state.stack[:1] == (TurnOnly(unit.id),)


def movers(state: State, side: int) -> list[Unit]:
    """The units that can take the side's next move."""
    if state.stack and isinstance(step := state.stack[0], TurnOnly) and state.units[step.unit].side == side:
        return [state.units[step.unit]]
    return [unit for unit in state.squad(side) if Mark.ACTED not in unit.marks]


def refuse_mode(rules: Rules, state: State, unit: Unit, flying: bool) -> str | None:
    if flying == unit.flying:
        return None
    if may_only_turn(state, unit):
        return f"{unit.name} may only turn."
    machine = rules.machines[unit.machine]
    if machine.flight is None:
        return f"A {machine.name} cannot fly."
    if not flying and not ground(rules, state.board).passable(unit.cell):
        return f"Cannot land here: {terrain_at(rules, state.board, unit.cell).name.lower()}."
    return None


def modes(rules: Rules, state: State, unit: Unit) -> list[bool]:
    """The values of `flying` that a unit may move with."""
    return [flying for flying in (False, True) if refuse_mode(rules, state, unit, flying) is None]


def reach(rules: Rules, state: State, unit: Unit, flying: bool) -> Reach:
    if may_only_turn(state, unit):
        here = distances_from(state.board, unit.cell) == 0
        return Reach(here, np.zeros_like(here))
    ways, free, speed = routes(rules, state, unit, flying), free_cells(state, unit), stats.speed(rules, unit, flying)
    walk = ways.within(speed) & free
    run = ways.within(speed * RUN_FACTOR) & free & ~walk if unit.ap >= RUN_AP else np.zeros_like(walk)
    return Reach(walk, run)


def legal_moves(rules: Rules, state: State, side: int) -> Iterator[Move]:
    for unit in movers(state, side):
        for flying in modes(rules, state, unit):
            cells = reach(rules, state, unit, flying)
            for run, mask in ((False, cells.walk), (True, cells.run)):
                yield from (Move(unit.id, cell, facing, flying, run) for cell in cells_of(mask) for facing in FACINGS)


def refuse_move(rules: Rules, state: State, side: int, move: Move) -> str | None:
    if move.unit not in (unit.id for unit in movers(state, side)):
        return "That unit cannot move now."
    unit = state.units[move.unit]
    if move.facing not in FACINGS:
        return "A facing is 0 to 7."
    if move.cell not in state.board:
        return "That is off the map."
    if reason := refuse_mode(rules, state, unit, move.flying):
        return reason
    cells, (x, y) = reach(rules, state, unit, move.flying), move.cell
    if cells.run[y, x] or cells.walk[y, x]:
        if move.run == cells.run[y, x]:
            return None
        return "That is near enough to walk." if move.run else "That takes a run."
    return _why_out_of_reach(rules, state, unit, move)


def _why_out_of_reach(rules: Rules, state: State, unit: Unit, move: Move) -> str:
    if may_only_turn(state, unit):
        return f"{unit.name} may only turn."
    if occupant := state.unit_at(move.cell):
        return f"{occupant.name} is there."
    if not move.flying and not ground(rules, state.board).passable(move.cell):
        return f"{terrain_at(rules, state.board, move.cell).name} is impassable."
    run = routes(rules, state, unit, move.flying).within(stats.speed(rules, unit, move.flying) * RUN_FACTOR)
    return f"Too far to walk, and a run takes {RUN_AP} AP." if run[move.cell[1], move.cell[0]] else "Out of reach."


def plan_move(rules: Rules, state: State, move: Move) -> Journey:
    ways = routes(rules, state, state.units[move.unit], move.flying)
    cost = int(ways.cost[move.cell[1], move.cell[0]])
    return Journey(move.unit, Gait.RUN if move.run else Gait.WALK, ways.path_to(move.cell), cost, move.facing)


def charge_range(rules: Rules, unit: Unit) -> int:
    return stats.speed(rules, unit) + CHARGE_BONUS


def legal_charges(rules: Rules, state: State, side: int) -> Iterator[Charge]:
    for unit in state.squad(side):
        if unit.flying or not unit.marks.isdisjoint({Mark.ACTED, Mark.PINNED, Mark.DOWN, Mark.FLEEING}):
            continue
        movement = charge_range(rules, unit)
        for target in state.enemies(unit):
            if (
                not target.flying
                and distance(unit.cell, target.cell) <= movement
                and sight.in_arc(unit.cell, unit.facing, target.cell)
                and sight.sees(rules, state.board, unit, target)
            ):
                beside = distances_from(state.board, target.cell) == 1
                ends = beside & routes(rules, state, unit, False).within(movement) & free_cells(state, unit)
                yield from (Charge(unit.id, target.id, cell) for cell in cells_of(ends) if cell != unit.cell)


def plan_charge(rules: Rules, state: State, charge: Charge) -> Journey:
    facing = facing_towards(charge.cell, state.units[charge.target].cell)
    return evolve(
        plan_move(rules, state, Move(charge.unit, charge.cell, facing)), gait=Gait.CHARGE, target=charge.target
    )


def arrived(unit: Unit, journey: Journey) -> Unit:
    """The unit as it is after a journey."""
    if not journey.path:
        return evolve(unit, facing=journey.facing)
    target = unit.charge_target if journey.target is None else journey.target
    moved = having_moved(unit, ran=journey.gait is Gait.RUN)
    return evolve(moved, cell=journey.path[-1], facing=journey.facing, charge_target=target)


def having_moved(unit: Unit, ran: bool = False) -> Unit:
    return evolve(unit, marks=unit.marks - {Mark.DUG_IN} | ({Mark.MOVED, Mark.RAN} if ran else {Mark.MOVED}))


def setting_out(unit: Unit, flying: bool, run: bool) -> Unit:
    """The unit once it has chosen its mode and paid for any run, before it takes a step."""
    return evolve(unit, flying=flying, ap=unit.ap - RUN_AP * run, marks=unit.marks | {Mark.ACTED})


def after_move(rules: Rules, state: State, move: Move) -> State:
    """The battle as it would be if a move came off."""
    unit = setting_out(state.units[move.unit], move.flying, move.run)
    return state.with_unit(arrived(unit, plan_move(rules, state, move)))
