"""Scores cells and facings for one unit, all at once, by named considerations."""

from functools import cached_property

import numpy as np
from attrs import evolve, frozen

from skirmish.ai.appraisal import Appraisal
from skirmish.model.grid import FACINGS, Cell, distance
from skirmish.model.state import other
from skirmish.model.unit import Mark, Unit
from skirmish.rules import forecast, reach, scoring, sight, stats
from skirmish.rules.forecast import Values
from skirmish.rules.ground import Mask, Numbers, area_mask, cells_of, distances_from, ground

# Guesses about play.
STAYS_PUT = 0.45  # the chance that an enemy which has yet to move does not come on
WILL_HOLD = 0.7  # the chance that a unit which can reach the ground to hold goes there
SWING = 0.9  # how surely a lead of one unit on that ground lasts until it scores
OTHER_TARGETS = 0.6  # what is left of an attack on someone else while engaged
HIDDEN_RISK = 0.3  # the chance that an enemy which has yet to move finds a line that it lacks now
PIVOT_RISK = 0.7
CLOSE_ORDER = 4

FACING_ANGLES = np.array(FACINGS)[:, np.newaxis] * np.pi / 4


@frozen
class Ghost:
    """One place where an enemy may be when the shooting starts."""

    unit: Unit
    chance: float
    settled: bool


class Outlook:
    """Where the enemy is likely to be. One serves all the choices of a decision."""

    def __init__(self, appraisal: Appraisal) -> None:
        self.appraisal = appraisal
        self.ghosts = [self._ghosts(enemy) for enemy in appraisal.state.squad(other(appraisal.side))]

    def _ghosts(self, enemy: Unit) -> list[Ghost]:
        appraisal = self.appraisal
        if appraisal.has_moved(enemy):
            return [Ghost(enemy, 1.0, settled=True)]
        rules, state = appraisal.rules, appraisal.state
        cells = reach.reach(rules, state, enemy, enemy.flying).walk
        nearest = min(state.enemies(enemy), key=lambda unit: distance(unit.cell, enemy.cell), default=enemy)
        appeal = (
            ground(rules, state.board).cover * 1.5
            - appraisal.march
            - 0.5 * np.maximum(distances_from(state.board, nearest.cell), rules.ruleset.short_range)
            - 0.01 * distances_from(state.board, enemy.cell)
        )
        y, x = np.unravel_index(np.where(cells, appeal, -np.inf).argmax(), cells.shape)
        ahead = evolve(reach.having_moved(enemy), cell=(int(x), int(y)))
        if ahead.cell == enemy.cell:
            return [Ghost(enemy, 1.0, settled=False)]
        return [Ghost(enemy, STAYS_PUT, settled=False), Ghost(ahead, 1 - STAYS_PUT, settled=False)]

    def best_other_shot(self, ghost: Ghost, unit: Unit) -> float:
        """The most that an enemy could do to any of this unit's friends."""
        appraisal, enemy = self.appraisal, ghost.unit
        friends = [friend for friend in appraisal.state.squad(unit.side) if friend.id != unit.id]
        friends.sort(key=lambda friend: distance(friend.cell, enemy.cell))
        attacker = appraisal.shooter(enemy)
        shots = (
            float(appraisal.volley_at(attacker, enemy.cell, friend)[-1])
            for friend in friends[:CLOSE_ORDER]
            if not ghost.settled or not appraisal.has_moved(friend) or appraisal.bears_on(enemy, friend)
        )
        return max(shots, default=0.0)

    def likely_holders(self, side: int, without: Unit) -> float:
        appraisal, count = self.appraisal, 0.0
        for unit in appraisal.state.squad(side):
            if unit.id != without.id:
                if appraisal.has_moved(unit):
                    count += scoring.holds_ground(appraisal.rules, appraisal.state, unit)
                elif appraisal.march_of(unit) <= stats.speed(appraisal.rules, unit, flying=False):
                    count += WILL_HOLD
        return count


class Positions:
    """Some cells for a unit, given as it would be after getting there: its mode, its marks, its AP."""

    def __init__(self, outlook: Outlook, unit: Unit, cells: Mask) -> None:
        self.outlook, self.appraisal, self.unit = outlook, outlook.appraisal, unit
        self.rules, self.state = self.appraisal.rules, self.appraisal.state
        self.cells: list[Cell] = cells_of(cells)
        self._ys, self._xs = np.nonzero(cells)
        self._cover: Numbers = stats.cover_map(self.rules, self.state.board, unit)[self._ys, self._xs]

    @cached_property
    def scores(self) -> Values:
        """[facing, cell]"""
        profile = self.appraisal.profile
        damage, arcs, prospects = self._attacks()
        considerations = (
            (profile.damage, damage),
            (profile.arcs, arcs),
            (profile.prospects, prospects),
            (profile.risk, -self._risk()),
            (profile.objective, self._ground_held()),
            (profile.approach, -self._way_to_go()),
            (profile.cover, self._cover * min(1, self.appraisal.turns_left)),
            (profile.cohesion, -self._isolation()),
        )
        total = np.zeros((len(FACINGS), len(self.cells)))
        for weight, value in considerations:
            total += weight * value
        return total

    def _distances(self, cell: Cell) -> Numbers:
        return np.maximum(abs(self._xs - cell[0]), abs(self._ys - cell[1])).astype(np.int32)

    def _squareness(self, cell: Cell) -> Values:
        """[facing, cell]: 1 for looking straight at `cell`, down to 0 for turning one's back on it."""
        bearings = np.arctan2(cell[0] - self._xs, self._ys - cell[1])
        squareness: Values = (1 + np.cos(bearings - FACING_ANGLES)) / 2
        return squareness

    def _attacks(self) -> tuple[Values, Values, Values]:
        """The best attack this turn, how squarely the enemy is faced, and the best attack next turn."""
        appraisal, board, shape = self.appraisal, self.state.board, (len(FACINGS), len(self.cells))
        attacker = appraisal.shooter(self.unit)
        later = evolve(appraisal.shooter(evolve(self.unit, marks=frozenset(), ap=0)), moved=True)
        speed = stats.speed(self.rules, self.unit)
        shots, near, arcs, prospects = [], [], np.zeros(shape), np.zeros(len(self.cells))
        for ghosts in self.outlook.ghosts:
            shot, in_zone = np.zeros(shape), np.zeros(shape, np.bool_)
            for ghost in ghosts:
                enemy = ghost.unit
                distances, cover = self._distances(enemy.cell), stats.cover(self.rules, board, enemy)
                faced = sight.arcs_onto(board, enemy.cell)[:, self._ys, self._xs]
                aimed = faced & sight.lines_from(self.rules, board, enemy, self.unit.flying)[self._ys, self._xs]
                charging = evolve(attacker, charging=True) if self.unit.charge_target == enemy.id else attacker
                shot += ghost.chance * aimed * appraisal.volleys(charging, enemy)[-1, cover, distances]
                arcs += ghost.chance * self._squareness(enemy.cell) / (1 + distances / 8)
                if ghost.settled:
                    in_zone = aimed & (distances + sight.height_gap(enemy.flying, self.unit.flying) <= sight.ZONE_RANGE)
                if appraisal.turns_left:
                    reach_next = np.maximum(2, distances - speed)
                    np.maximum(prospects, appraisal.volleys(later, enemy, False)[-1, cover, reach_next], out=prospects)
            shots.append(shot)
            near.append(in_zone)
        if not shots:
            return arcs, arcs, prospects
        distracted = np.any(near, axis=0) & ~np.array(near)
        return (np.array(shots) * np.where(distracted, OTHER_TARGETS, 1)).max(axis=0), arcs, prospects

    def _risk(self) -> Values:
        """What the enemy gains by having this unit to shoot at, over the targets that it has anyway."""
        appraisal, board, crowd = self.appraisal, self.state.board, self.appraisal.profile.crowd_risk
        risk = np.zeros(len(self.cells))
        for ghost in (ghost for ghosts in self.outlook.ghosts for ghost in ghosts):
            enemy = ghost.unit
            fire = appraisal.volleys(appraisal.shooter(enemy), self.unit)[-1, self._cover, self._distances(enemy.cell)]
            if ghost.settled:
                faced = sight.field_of_fire(self.rules, board, enemy, self.unit.flying)[self._ys, self._xs]
                covered = forecast.covered_cells(self.rules, self.state, enemy, self.unit.flying)[self._ys, self._xs]
                exposure = np.where(faced, 1.0, covered * PIVOT_RISK)
            else:
                seen = sight.lines_from(self.rules, board, enemy, self.unit.flying)[self._ys, self._xs]
                exposure = np.where(seen, 1.0, HIDDEN_RISK)
            gain = np.maximum(0, fire - self.outlook.best_other_shot(ghost, self.unit))
            risk += ghost.chance * exposure * (crowd * fire + (1 - crowd) * gain)
        return risk

    def _ground_held(self) -> Values | float:
        area = scoring.ground_to_hold(self.rules, self.state)
        points = scoring.ground_points(self.rules, self.state.turn)
        if area is None or not points or self.unit.flying:
            return 0.0
        side, holders = self.unit.side, self.outlook.likely_holders
        lead = holders(side, self.unit) - holders(other(side), self.unit)
        swing = np.tanh(SWING * (lead + 1)) - np.tanh(SWING * lead)
        held: Values = area_mask(self.state.board, area)[self._ys, self._xs] * points * swing
        return held

    def _way_to_go(self) -> Values | Numbers | float:
        """The movement still needed: to the ground to hold or, with none, to a fight that the side has to seek."""
        appraisal = self.appraisal
        if not appraisal.turns_left:
            return 0.0
        if scoring.ground_to_hold(self.rules, self.state):
            march = appraisal.march[self._ys, self._xs]
            speed = stats.speed(self.rules, self.unit, flying=False)
            return np.minimum(march, speed) * 0.5 + np.maximum(0, march - speed) * 2.0
        if scoring.leader(scoring.points(self.rules, self.state)) == self.unit.side or not self.outlook.ghosts:
            return 0.0
        nearest = np.min([self._distances(ghosts[0].unit.cell) for ghosts in self.outlook.ghosts], axis=0)
        gap: Numbers = np.maximum(0, nearest - 2 * self.rules.ruleset.short_range)
        return gap

    def _isolation(self) -> Numbers | float:
        friends = [friend for friend in self.state.squad(self.unit.side) if friend.id != self.unit.id]
        if not friends:
            return 0.0
        gap: Numbers = np.maximum(0, np.min([self._distances(friend.cell) for friend in friends], axis=0) - CLOSE_ORDER)
        return gap
