"""What the mission wants of each unit: where to be, how soon, and what that is worth."""

from collections.abc import Callable
from math import ceil

import numpy as np
from attrs import evolve, frozen

from skirmish.model.content import Rules, Use
from skirmish.model.grid import Cell, distance
from skirmish.model.mission import Goal, Objective
from skirmish.model.state import Marker, MarkerKind, State, other
from skirmish.model.unit import Status, Unit
from skirmish.rules import fog, length, objectives, prize, scoring, sight, stats
from skirmish.rules.ground import Mask, Numbers, area_mask, cells_of, distances_from, ground, within
from skirmish.rules.paths import UNREACHABLE, movement_to

# In battle points: for each cell of movement, and for getting there.
STROLL, MARCH, HURRY, DASH = 0.15, 1.0, 2.0, 5.0
BEACON, CACHE, PRIZE, WAY_OUT = 30.0, 14.0, 60.0, 120.0
DECISIVE = 260.0  # for a unit whose loss decides the battle
GUN_RANGE = 7
SIDE_SHOW = 0.3  # what points are worth when they do not decide the battle


@frozen(eq=False)
class Errand:
    goal: Mask
    march: Numbers  # [y, x]: the movement still needed from each cell
    haste: float
    reward: float = 0.0  # for ending the turn in the goal
    on_foot: bool = True  # whether that takes being on the ground

    def reward_for(self, unit: Unit) -> float:
        return 0.0 if unit.flying and self.on_foot else self.reward


def decisive_worth(rules: Rules, state: State, unit: Unit) -> float:
    """What it is worth to the mission to put a unit out of action, over and above its guns and its points."""
    if unit.asset:
        return DECISIVE / max(1, sum(other.asset and other.in_play for other in state.units))
    if unit.id == state.carrier:
        return 3 * PRIZE
    squad = [friend for friend in state.units if friend.side == unit.side and friend.in_play and not friend.asset]
    if rules.scenario.objective(Goal.LOSSES):
        leaders = [friend.id for friend in squad if objectives.is_leader(rules, friend)]
        return DECISIVE / 2 / (len(leaders) if unit.id in leaders else max(1, len(squad)) * 2)
    return WAY_OUT / 2 if objectives.exits(rules, state, unit) is not None else 0.0


def points_worth(rules: Rules) -> float:
    return 1.0 if rules.scenario.objectives[0].kind in (Goal.KILLS, Goal.CENTRE) else SIDE_SHOW


def has_gun(rules: Rules, unit: Unit) -> bool:
    return any(mount.reloads != 0 and rules.weapons[mount.weapon].use is Use.SHOOTING for mount in unit.mounts)


def suspects(state: State, side: int) -> list[Unit]:
    """The enemies that a side knows to be coming but cannot see, each at its best guess of where."""
    home = state.home(other(side)).middle
    return [
        evolve(unit, status=Status.ACTIVE, cell=unit.cell if unit.status is Status.HIDDEN else home)
        for unit in state.units
        if unit.side != side and unit.in_play and not unit.active
    ]


class Planner:
    """Errands for the units of either side, from one side's view."""

    def __init__(self, rules: Rules, state: State) -> None:
        self.rules, self.state, self.board = rules, state, state.board
        self.turns_left = length.turns_to_expect(rules, state)
        self._errands: dict[tuple[int, Cell], Errand] = {}

    def errand(self, unit: Unit) -> Errand:
        if (key := (unit.id, unit.cell)) not in self._errands:
            planners: dict[Goal, Callable[[Unit, Objective], Errand | None]] = {
                Goal.CENTRE: self._centre,
                Goal.BEACONS: self._beacons,
                Goal.PRIZE: self._prize,
                Goal.PROTECT: self._protect,
                Goal.ESCORT: self._escort,
                Goal.BREAK_OUT: self._break_out,
            }
            plans = (planners[o.kind](unit, o) for o in self.rules.scenario.objectives if o.kind in planners)
            self._errands[key] = next((plan for plan in plans if plan), None) or self._fight(unit)
        return self._errands[key]

    def _to(self, unit: Unit, goal: Mask, haste: float, reward: float = 0.0) -> Errand:
        passable = goal & (ground(self.rules, self.board).going > 0)
        cells = tuple(cells_of(passable if passable.any() else goal)) or (unit.cell,)
        march = movement_to(self.rules, self.board, cells, stats.stride(self.rules, unit)) + 1
        # Where no way leads, getting nearer as the crow flies still brings the goal in range.
        crow = self.board.width + distances_from(self.board, cells[len(cells) // 2])
        return Errand(goal, np.where(march < UNREACHABLE, march, crow) * ~goal, haste, reward)

    def _by_deadline(self, unit: Unit, goal: Mask, reward: float) -> Errand:
        """The less time there is to spare, the more each step is worth."""
        errand = self._to(unit, goal, HURRY, reward)
        turns = errand.march[unit.cell[1], unit.cell[0]] / max(1, stats.speed(self.rules, unit, flying=False))
        return evolve(errand, haste=HURRY + (DASH - HURRY) * min(1.0, float(turns) / (self.turns_left + 1)) ** 2)

    def _in_range_of(self, unit: Unit, target: Unit, haste: float, gun_range: int = GUN_RANGE) -> Errand:
        near = distances_from(self.board, target.cell) <= (gun_range if has_gun(self.rules, unit) else 1)
        return self._to(unit, near & sight.lines_from(self.rules, self.board, target), haste)

    def _fight(self, unit: Unit) -> Errand:
        """Seek out the nearest enemy that matters, unless the side is winning by waiting."""
        leading = objectives.ahead(self.rules, self.state) == unit.side
        # The longer nothing happens, the more a side that is not ahead must make something happen.
        haste = STROLL if leading else min(DASH, MARCH * max(1, self.state.turn - self.state.last_damage) ** 1.5)
        if enemies := [e for e in self.state.enemies(unit) if e.mounts]:
            quarry = min(enemies, key=lambda e: distance(e.cell, unit.cell) + GUN_RANGE * (not has_gun(self.rules, e)))
            return self._in_range_of(unit, quarry, haste)
        return self._to(unit, within(self.board, [self._unsearched(unit)], 2), haste)

    def _unsearched(self, unit: Unit) -> Cell:
        """The nearest place where an enemy may be that the side is not looking at now."""
        watched = fog.watched(self.rules, self.state, unit.side)
        leads = sorted((s.cell for s in suspects(self.state, unit.side)), key=lambda cell: distance(cell, unit.cell))
        middle = self.board.centred(1, 1).middle
        corners = [(x, y) for x in (2, self.board.width - 3) for y in (2, self.board.height - 3)]
        places = [*leads, middle, *corners[self.state.turn // 4 % 4 :]]
        return next((cell for cell in places if not watched[cell[1], cell[0]]), middle)

    def _centre(self, unit: Unit, objective: Objective) -> Errand | None:
        area = scoring.ground_to_hold(self.rules, self.state)
        return None if area is None else self._to(unit, area_mask(self.board, area), MARCH * bool(self.turns_left))

    def _claimed(self, unit: Unit, markers: list[Marker], wanted: int) -> tuple[Marker, bool]:
        """Pair units off with the markers nearest to them; those left over help at the nearest that is paired."""
        squad = [friend for friend in self.state.squad(unit.side) if not friend.asset and friend.id != unit.id] + [unit]
        pairs = sorted((distance(u.cell, m.cell), u.id, index) for u in squad for index, m in enumerate(markers))
        claims: dict[int, int] = {}
        for _, unit_id, index in pairs:
            if unit_id not in claims and index not in claims.values() and len(claims) < wanted:
                claims[unit_id] = index
        if unit.id in claims:
            return markers[claims[unit.id]], True
        enemies = self.state.enemies(unit)
        contested = [m for m in markers if any(distance(e.cell, m.cell) <= GUN_RANGE for e in enemies)]
        return min(contested or markers, key=lambda marker: distance(marker.cell, unit.cell)), False

    def _beacons(self, unit: Unit, objective: Objective) -> Errand | None:
        if not (beacons := self.state.marked(MarkerKind.BEACON)):
            return None
        beacon, first = self._claimed(unit, beacons, len(beacons))
        late = self.state.turn >= self.rules.scenario.turns - 1
        reward = BEACON * (1 if late else 0.25) * (1 if first else 0.3)
        return self._to(unit, within(self.board, [beacon.cell], objective.radius), HURRY if first else MARCH, reward)

    def _prize(self, unit: Unit, objective: Objective) -> Errand | None:
        state = self.state
        if state.carrier == unit.id:
            return evolve(self._by_deadline(unit, area_mask(self.board, state.home(unit.side)), PRIZE), on_foot=False)
        if state.carrier is not None:
            carrier = state.units[state.carrier]
            if carrier.side != unit.side:
                return self._in_range_of(unit, carrier, HURRY)
            return self._to(unit, within(self.board, [carrier.cell], self.rules.ruleset.short_range), HURRY)
        if not (sought := [marker for marker in state.markers if marker.kind in prize.SOUGHT]):
            return None
        if sought[0].kind is MarkerKind.PRIZE and sought[0].cell in state.home(unit.side):
            return self._to(unit, within(self.board, [sought[0].cell], prize.SEARCH_RADIUS), HURRY, CACHE)
        marker, first = self._claimed(unit, sought, len(sought))
        reward = max(CACHE, PRIZE / len(sought)) * first
        return self._to(unit, within(self.board, [marker.cell], prize.SEARCH_RADIUS), HURRY, reward)

    def _assets(self) -> list[Unit]:
        return [unit for unit in self.state.units if unit.asset and unit.in_play]

    def _protect(self, unit: Unit, objective: Objective) -> Errand | None:
        if not (wards := self._assets()):
            return None
        if unit.side == self.state.attacker:
            return self._in_range_of(unit, wards[0], HURRY, self.rules.ruleset.short_range)
        return self._to(unit, within(self.board, [wards[0].cell], GUN_RANGE), MARCH)

    def _escort(self, unit: Unit, objective: Objective) -> Errand | None:
        if (exits := objectives.exits(self.rules, self.state, unit)) is not None:
            return self._by_deadline(unit, exits, DECISIVE)
        if not (trucks := self._assets()):
            return None
        goal = self.state.home(self.state.attacker).middle
        lead = min(trucks, key=lambda truck: distance(truck.cell, goal))
        if unit.side == self.state.attacker:
            return self._in_range_of(unit, lead, MARCH) if lead.active else self._watch_the_way(unit)
        return self._to(unit, within(self.board, [lead.cell], 2), MARCH, CACHE / 2)

    def _break_out(self, unit: Unit, objective: Objective) -> Errand | None:
        if (exits := objectives.exits(self.rules, self.state, unit)) is not None:
            return self._by_deadline(unit, exits, WAY_OUT)
        goal = self.state.home(unit.side).middle
        if runners := sorted(self.state.enemies(unit), key=lambda enemy: distance(enemy.cell, goal)):
            coming = distance(runners[0].cell, goal) < distance(unit.cell, goal) + GUN_RANGE
            return self._in_range_of(unit, runners[0], MARCH if coming else STROLL)
        return self._watch_the_way(unit)

    def _watch_the_way(self, unit: Unit) -> Errand:
        """They have to come past, so wait a little ahead of home."""
        home = self.state.home(unit.side)
        return self._to(unit, within(self.board, home.cells(), ceil(GUN_RANGE / 2)), STROLL)
