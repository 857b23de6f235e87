"""Where a unit may move or charge, and by which path. Previews and real moves both ask here."""

from collections.abc import Iterator

import numpy as np
from attrs import evolve, frozen

from skirmish.model.answers import Charge, Move
from skirmish.model.content import Rules
from skirmish.model.grid import FACINGS, Cell, distance, facing_towards
from skirmish.model.state import MarkerKind, State
from skirmish.model.steps import Gait, Journey, Moves, TurnOnly
from skirmish.model.traits import Effect
from skirmish.model.unit import Mark, Unit
from skirmish.rules import sight, stats
from skirmish.rules.ground import Mask, cells_of, distances_from, ground, nearest, terrain_at, underfoot, within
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
    blocked = frozenset(enemy.cell for enemy in state.enemies(unit))
    return ground_routes(rules, state.board, (unit.cell,), blocked, stats.stride(rules, unit), stats.jump(rules, unit))


def free_cells(state: State, unit: Unit) -> Mask:
    """The cells that hold no other unit."""
    free = np.ones((state.board.height, state.board.width), np.bool_)
    for other in state.units:
        if other.active and other.id != unit.id:
            free[other.cell[1], other.cell[0]] = False
    return free


def footing(rules: Rules, state: State, unit: Unit, flying: bool) -> Mask:
    """The cells that a unit could stop in, if it got there."""
    cells = free_cells(state, unit)
    if not flying:
        cells &= underfoot(ground(rules, state.board), stats.stride(rules, unit)._replace(drifts=False)).going > 0
    if (tether := stats.standing(rules, unit).highest(Effect.TETHER)) and (posts := state.marked(MarkerKind.POST)):
        cells &= within(state.board, (post.cell for post in posts), tether)
    if unit.active:
        cells[unit.cell[1], unit.cell[0]] |= flying == unit.flying
    return cells


def nearest_footing(rules: Rules, state: State, unit: Unit, cell: Cell) -> Cell:
    """Where a unit that comes down at `cell` ends up."""
    return nearest(footing(rules, state, unit, flying=False), cell) or cell


def run_cost(rules: Rules, unit: Unit) -> int:
    return 0 if unit.free_runs_used < stats.standing(rules, unit).total(Effect.FREE_RUNS) else RUN_AP


def group_of(rules: Rules, unit: Unit) -> int:
    """Units of one group move one after another."""
    return unit.squadron // 2 if rules.scenario.battle_groups else unit.squadron


def may_only_turn(state: State, unit: Unit) -> bool:
    return Mark.PINNED in unit.marks or state.stack[:1] == (TurnOnly(unit.id),)


def movers(rules: Rules, state: State, side: int) -> list[Unit]:
    """The units that can take the side's next move."""
    if state.stack and isinstance(step := state.stack[0], TurnOnly) and state.units[step.unit].side == side:
        return [state.units[step.unit]]
    left = yet_to_move(state, side)
    if state.stack and isinstance(step := state.stack[0], Moves) and step.side == side and step.group is not None:
        return [unit for unit in left if group_of(rules, unit) == step.group]
    return left


def yet_to_move(state: State, side: int) -> list[Unit]:
    return [unit for unit in state.squad(side) if Mark.ACTED not in unit.marks]


def refuse_mode(rules: Rules, state: State, unit: Unit, flying: bool) -> str | None:
    if flying == unit.flying:
        return None
    if may_only_turn(state, unit):
        return f"{unit.name} may only turn."
    machine = rules.machines[unit.machine]
    if machine.flight is None:
        return f"A {machine.name} cannot fly."
    if flying and not stats.can_fly(rules, unit):
        return f"{unit.name} cannot take off: {stats.standing(rules, unit).of(Effect.GROUNDED)[0].label}."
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
    ways, free, speed = (
        routes(rules, state, unit, flying),
        footing(rules, state, unit, flying),
        stats.speed(rules, unit, flying),
    )
    walk = ways.within(speed) & free
    run = ways.within(speed * RUN_FACTOR) & free & ~walk if unit.ap >= run_cost(rules, unit) else np.zeros_like(walk)
    return Reach(walk, run)


def legal_moves(rules: Rules, state: State, side: int) -> Iterator[Move]:
    for unit in movers(rules, state, side):
        for flying in modes(rules, state, unit):
            cells = reach(rules, state, unit, flying)
            for run, mask in ((False, cells.walk), (True, cells.run)):
                yield from (Move(unit.id, cell, facing, flying, run) for cell in cells_of(mask) for facing in FACINGS)


def refuse_move(rules: Rules, state: State, side: int, move: Move) -> str | None:
    if move.unit not in (unit.id for unit in movers(rules, state, side)):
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
    if not footing(rules, state, unit, move.flying)[move.cell[1], move.cell[0]]:
        return f"{unit.name} cannot go there."
    run = routes(rules, state, unit, move.flying).within(stats.speed(rules, unit, move.flying) * RUN_FACTOR)
    return f"Too far to walk, and a run takes {RUN_AP} AP." if run[move.cell[1], move.cell[0]] else "Out of reach."


def plan_move(rules: Rules, state: State, move: Move) -> Journey:
    ways = routes(rules, state, state.units[move.unit], move.flying)
    cost = int(ways.cost[move.cell[1], move.cell[0]])
    gait = Gait.RUN if move.run else Gait.WALK
    return Journey(move.unit, gait, ways.path_to(move.cell), cost, move.facing, jump=ways.jump_to(move.cell))


def charge_range(rules: Rules, unit: Unit) -> int:
    return stats.speed(rules, unit) + CHARGE_BONUS


def legal_charges(rules: Rules, state: State, side: int) -> Iterator[Charge]:
    for unit in state.squad(side):
        if unit.flying or unit.asset or not unit.marks.isdisjoint({Mark.ACTED, Mark.PINNED, Mark.DOWN, Mark.FLEEING}):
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
                ends = beside & routes(rules, state, unit, False).within(movement) & footing(rules, state, unit, False)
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


def after_move(rules: Rules, state: State, move: Move) -> State:
    """The battle as it would be if a move came off."""
    unit = setting_out(rules, state.units[move.unit], move.flying, move.run)
    return state.with_unit(arrived(unit, plan_move(rules, state, move)))


def setting_out(rules: Rules, unit: Unit, flying: bool, run: bool) -> Unit:
    """The unit once it has chosen its mode and paid for any run, before it takes a step."""
    cost = run_cost(rules, unit) * run
    used = unit.free_runs_used + (run and not cost)
    return evolve(unit, flying=flying, ap=unit.ap - cost, free_runs_used=used, marks=unit.marks | {Mark.ACTED})
