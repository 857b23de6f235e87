"""How each kind of objective stands, and who has won."""

from collections.abc import Callable
from math import ceil

import numpy as np
from attrs import frozen

from skirmish.model.answers import Finished
from skirmish.model.content import Rules
from skirmish.model.grid import Cell, distance
from skirmish.model.mission import Goal, Objective, Role
from skirmish.model.state import SIDES, Marker, MarkerKind, State, other
from skirmish.model.unit import Status, Unit
from skirmish.rules import scoring, sight, stats
from skirmish.rules.ground import Mask, area_mask


@frozen
class Standing:
    """One objective, as things are. `counts` and `of` are in its own terms: beacons held, units lost…"""

    objective: Objective
    counts: tuple[int, int]
    winner: int | None  # if the battle ended now
    ahead: int | None  # allowing for the turns that are left
    final: bool = False  # it ends the battle at once
    of: tuple[int, int] = (0, 0)


def role_of(rules: Rules, state: State, side: int) -> Role:
    return rules.scenario.role(attacking=side == state.attacker)


def is_leader(rules: Rules, unit: Unit) -> bool:
    return unit.commander or stats.rank(rules, unit) > 0


def far_edge(state: State, side: int) -> Mask:
    """The enemy's edge of the board or, if it deploys in a corner, the edges of that corner."""
    board, area = state.board, state.home(other(side))
    touched = (area.x == 0, area.x + area.width == board.width, area.y == 0, area.y + area.height == board.height)
    west, east, north, south = touched
    edge = np.zeros((board.height, board.width), np.bool_)
    edge[:, 0] |= west
    edge[:, -1] |= east
    edge[0] |= north
    edge[-1] |= south
    return edge if sum(touched) == 1 else edge & area_mask(board, area)


def exits(rules: Rules, state: State, unit: Unit) -> Mask | None:
    """The cells by which a unit leaves the battle, on the ground, if its mission is to leave."""
    attacking = unit.side == state.attacker
    leaving = rules.scenario.objective(Goal.BREAK_OUT if attacking else Goal.ESCORT) and (attacking or unit.asset)
    return far_edge(state, unit.side) if leaving else None


def beacon_holder(state: State, beacon: Marker, radius: int) -> int | None:
    """The side with a ground unit in range of a beacon, if no enemy is."""
    near = [
        unit
        for unit in state.units
        if unit.active and distance(unit.cell, beacon.cell) + sight.height_gap(unit.flying, False) <= radius
    ]
    sides = {unit.side for unit in near}
    return sides.pop() if len(sides) == 1 and not all(unit.flying for unit in near) else None


def prize_cell(state: State) -> Cell | None:
    if state.carrier is not None:
        return state.units[state.carrier].cell
    return next((marker.cell for marker in state.marked(MarkerKind.PRIZE)), None)


def _pair(count: Callable[[int], int]) -> tuple[int, int]:
    return count(0), count(1)


def _level(objective: Objective, counts: tuple[int, int]) -> Standing:
    return Standing(objective, counts, scoring.leader(counts), scoring.leader(counts))


def _kills(rules: Rules, state: State, objective: Objective) -> Standing:
    return _level(objective, scoring.points(rules, state))


def _beacons(rules: Rules, state: State, objective: Objective) -> Standing:
    holders = [beacon_holder(state, beacon, objective.radius) for beacon in state.marked(MarkerKind.BEACON)]
    return _level(objective, _pair(holders.count))


def _prize(rules: Rules, state: State, objective: Objective) -> Standing:
    cell = prize_cell(state)
    carrying = None if state.carrier is None else state.units[state.carrier].side
    home = next((side for side in SIDES if cell and cell in state.home(side)), None)
    return Standing(objective, _pair(lambda side: int(side == home)), home, carrying if home is None else home)


def _race(
    rules: Rules, state: State, objective: Objective, done: int, needed: int, runner: int, progress: float
) -> Standing:
    """One side wins the moment that it has done enough, and the other if it never does."""
    on_pace = progress > (state.turn - 1) / rules.scenario.turns
    ahead = None if state.turn == 1 else runner if on_pace else other(runner)
    winner = runner if done >= needed else other(runner)
    counts, of = _pair(lambda side: done * (side == runner)), _pair(lambda side: needed * (side == runner))
    return Standing(objective, counts, winner, runner if done >= needed else ahead, done >= needed, of)


def _protect(rules: Rules, state: State, objective: Objective) -> Standing:
    wards = [unit for unit in state.units if unit.asset and unit.machine == objective.machine]
    whole = rules.machines[wards[0].machine].structure + 1 if wards else 1
    done = max((unit.counters if unit.in_play else whole for unit in wards), default=0)
    return _race(rules, state, objective, done, whole, state.attacker, done / whole)


def _leaving(rules: Rules, state: State, objective: Objective) -> Standing:
    escort = objective.kind is Goal.ESCORT
    side = other(state.attacker) if escort else state.attacker
    units = [u for u in state.units if u.side == side and (u.machine == objective.machine if escort else not u.asset)]
    needed = 1 if escort else max(1, ceil(len(units) * objective.percent / 100))
    start, end = state.home(side).middle, state.home(other(side)).middle
    gone = sum(unit.status is Status.EXITED for unit in units)
    ways = [1 - distance(u.cell, end) / distance(start, end) if u.active else 0.0 for u in units if u.in_play]
    best = sorted([1.0] * gone + ways, reverse=True)
    if len(best) < needed:
        standing = _race(rules, state, objective, gone, needed, side, 0)
        return Standing(objective, standing.counts, other(side), other(side), True, standing.of)
    return _race(rules, state, objective, gone, needed, side, sum(best[:needed]) / needed)


def _losses(rules: Rules, state: State, objective: Objective) -> Standing:
    squads = [[unit for unit in state.units if unit.side == side and not unit.asset] for side in SIDES]
    lost = _pair(lambda side: sum(unit.status in (Status.OUT, Status.WITHDRAWN) for unit in squads[side]))
    limits = _pair(lambda side: max(1, ceil(len(squads[side]) * objective.percent / 100)))
    broken = [s for s in SIDES if lost[s] >= limits[s] or not any(u.in_play and is_leader(rules, u) for u in squads[s])]
    winner = other(broken[0]) if broken else None
    ahead = scoring.leader((lost[1] * limits[0], lost[0] * limits[1])) if winner is None else winner
    return Standing(objective, lost, winner, ahead, bool(broken), limits)


_JUDGES: dict[Goal, Callable[[Rules, State, Objective], Standing]] = {
    Goal.KILLS: _kills,
    Goal.CENTRE: _kills,
    Goal.BEACONS: _beacons,
    Goal.PRIZE: _prize,
    Goal.PROTECT: _protect,
    Goal.ESCORT: _leaving,
    Goal.BREAK_OUT: _leaving,
    Goal.LOSSES: _losses,
}


def standings(rules: Rules, state: State) -> list[Standing]:
    return [_JUDGES[objective.kind](rules, state, objective) for objective in rules.scenario.objectives]


def ahead(rules: Rules, state: State) -> int | None:
    return next((standing.ahead for standing in standings(rules, state) if standing.ahead is not None), None)


def wiped_out(state: State) -> list[int]:
    return [side for side in SIDES if not any(unit.in_play for unit in state.units if unit.side == side)]


def decided(rules: Rules, state: State) -> bool:
    """Whether the battle ends at once."""
    return bool(wiped_out(state)) or any(standing.final for standing in standings(rules, state))


def deciding(rules: Rules, state: State) -> Standing | None:
    """The objective that settles a battle which ends now; None if a side is wiped out, or if none favours a side."""
    stands = standings(rules, state)
    if final := next((standing for standing in stands if standing.final), None):
        return final
    return None if wiped_out(state) else next((standing for standing in stands if standing.winner is not None), None)


def outcome(rules: Rules, state: State) -> Finished:
    standing, beaten = deciding(rules, state), wiped_out(state)
    winner = standing.winner if standing else other(beaten[0]) if len(beaten) == 1 else None
    return Finished(winner, scoring.points(rules, state))
