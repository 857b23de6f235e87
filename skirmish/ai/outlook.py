"""Where the enemy is likely to be when the shooting starts, as one unit sees it."""

from functools import cached_property
from typing import Any

import numpy as np
from attrs import evolve, frozen

from skirmish.ai.appraisal import Appraisal
from skirmish.ai.errands import suspects
from skirmish.model.grid import FACINGS, distance
from skirmish.model.unit import Unit
from skirmish.rules import forecast, reach, scoring, sight, stats
from skirmish.rules.forecast import Values
from skirmish.rules.ground import OFFSETS, Mask, Numbers, around, distances_from, ground

# Guesses about play.
STAYS_PUT = 0.45  # the chance that an enemy which has yet to move does not come on
WILL_HOLD = 0.7  # the chance that a unit which can reach the ground to hold goes there
HIDDEN_RISK = 0.3  # the chance that an enemy which has yet to move finds a line that it lacks now
PIVOT_RISK = 0.7
CLOSE_ORDER = 4
FAR_OFF = 24  # cells; where so distant an enemy will go hardly matters
UNSEEN_THERE = 0.15  # the chance that an enemy out of sight is where the side guesses
FRIENDS_WEIGHED = 3

# [facing, dy, dx], from an enemy to a cell: 1 for looking straight at it, down to 0 for turning one's back.
# Near enemies count for more.
SQUARENESS = (1 - np.cos(np.arctan2(OFFSETS[1], -OFFSETS[0]) - np.array(FACINGS)[:, None, None] * np.pi / 4)) / (
    2 + np.maximum(abs(OFFSETS[0]), abs(OFFSETS[1])) / 4
)


@frozen
class Ghost:
    """One place where an enemy may be when the shooting starts."""

    unit: Unit
    chance: float
    settled: bool


@frozen(eq=False)
class Bearings:
    """How each ghost stands to each cell, for a unit in one mode. Cells are numbered row by row."""

    distances: Numbers  # [ghost, cell]
    aimed: Values  # [ghost, facing, cell]: the ghost's chance, where it is in arc and sight
    engaged: Mask  # [ghost, facing, cell]
    exposure: Values  # [ghost, cell]: the chance that the ghost is there and can fire on the cell
    squareness: Values  # [facing, cell]


class Outlook:
    """Where the nearest enemies are likely to be. One serves all the choices of a unit."""

    def __init__(self, appraisal: Appraisal, unit: Unit) -> None:
        self.appraisal, self.unit = appraisal, unit
        self.errand = appraisal.planner.errand(unit)
        self.ghosts = [ghost for enemy in appraisal.nearest_enemies(unit) for ghost in self._ghosts(enemy)]
        unseen = sorted(suspects(appraisal.state, unit.side), key=lambda enemy: distance(enemy.cell, unit.cell))
        self.ghosts += [Ghost(enemy, UNSEEN_THERE, settled=False) for enemy in unseen[: 1 + (not self.ghosts)]]
        ids = [ghost.unit.id for ghost in self.ghosts]
        self.first_of_each = [ids.index(enemy_id) for enemy_id in dict.fromkeys(ids)]
        self.covers = [stats.cover(appraisal.rules, appraisal.state.board, ghost.unit) for ghost in self.ghosts]
        self.shooters = [appraisal.shooter(ghost.unit) for ghost in self.ghosts]
        self._bearings: dict[bool, Bearings] = {}

    def bearings(self, flying: bool) -> Bearings:
        if flying not in self._bearings:
            self._bearings[flying] = self._take_bearings(flying)
        return self._bearings[flying]

    def _take_bearings(self, flying: bool) -> Bearings:
        rules, state, board = self.appraisal.rules, self.appraisal.state, self.appraisal.state.board
        rows: list[tuple[Any, ...]] = []
        for ghost in self.ghosts:
            enemy = ghost.unit
            distances, lines = distances_from(board, enemy.cell), sight.lines_from(rules, board, enemy, flying)
            aimed = sight.arcs_onto(board, enemy.cell) & lines
            if ghost.settled:
                faced = sight.field_of_fire(rules, board, enemy, flying)
                exposure = np.where(faced, 1.0, forecast.covered_cells(rules, state, enemy, flying) * PIVOT_RISK)
            else:
                exposure = np.where(lines, ghost.chance, ghost.chance * HIDDEN_RISK)
            near = distances <= (sight.ZONE_RANGE - sight.height_gap(enemy.flying, flying)) * ghost.settled
            squareness = ghost.chance * around(SQUARENESS, board, enemy.cell)
            rows.append((distances, aimed * ghost.chance, aimed & near, exposure, squareness))
        flat: list[Any] = [array.reshape(*array.shape[:-2], -1) for array in map(np.array, zip(*rows, strict=True))]
        return Bearings(flat[0], flat[1], flat[2], flat[3], flat[4].sum(axis=0))

    def _ghosts(self, enemy: Unit) -> list[Ghost]:
        appraisal = self.appraisal
        if appraisal.has_moved(enemy) or not stats.speed(appraisal.rules, enemy):
            return [Ghost(enemy, 1.0, settled=True)]
        rules, state = appraisal.rules, appraisal.state
        if distance(enemy.cell, self.unit.cell) > FAR_OFF:
            return [Ghost(enemy, 1.0, settled=False)]
        cells = reach.reach(rules, state, enemy, enemy.flying).walk
        nearest = min(state.enemies(enemy), key=lambda unit: distance(unit.cell, enemy.cell), default=enemy)
        appeal = (
            ground(rules, state.board).cover * 1.5
            - appraisal.planner.errand(enemy).march * min(2.0, appraisal.planner.errand(enemy).haste)
            - 0.5 * np.maximum(distances_from(state.board, nearest.cell), rules.ruleset.short_range)
            - 0.01 * distances_from(state.board, enemy.cell)
        )
        y, x = np.unravel_index(np.where(cells, appeal, -np.inf).argmax(), cells.shape)
        ahead = evolve(reach.having_moved(enemy), cell=(int(x), int(y)))
        if ahead.cell == enemy.cell:
            return [Ghost(enemy, 1.0, settled=False)]
        return [Ghost(enemy, STAYS_PUT, settled=False), Ghost(ahead, 1 - STAYS_PUT, settled=False)]

    @cached_property
    def other_shots(self) -> Values:
        """[ghost, 1]: the most that each could do to one of this unit's friends."""
        appraisal = self.appraisal
        friends = [friend for friend in appraisal.state.squad(self.unit.side) if friend.id != self.unit.id]
        best = []
        for ghost, attacker in zip(self.ghosts, self.shooters, strict=True):
            enemy = ghost.unit
            shots = (
                float(appraisal.volley_at(attacker, enemy.cell, friend)[-1])
                for friend in sorted(friends, key=lambda friend: distance(friend.cell, enemy.cell))[:FRIENDS_WEIGHED]
                if not ghost.settled or not appraisal.has_moved(friend) or appraisal.bears_on(enemy, friend)
            )
            best.append([max(shots, default=0.0)])
        return np.array(best)

    @cached_property
    def isolation(self) -> Numbers:
        """[y, x]: how far each cell is beyond close order with the nearest friend."""
        state = self.appraisal.state
        gaps = [distances_from(state.board, u.cell) for u in state.squad(self.unit.side) if u.id != self.unit.id]
        return np.maximum(0, np.min(gaps, axis=0) - CLOSE_ORDER) if gaps else np.zeros_like(self.errand.march)

    @cached_property
    def lead(self) -> float:
        """How many more units than the enemy the side is likely to have on the ground to hold, without this one."""
        appraisal, lead = self.appraisal, 0.0
        for unit in appraisal.state.units:
            if unit.active and unit.id != self.unit.id:
                if appraisal.has_moved(unit):
                    holds = float(scoring.holds_ground(appraisal.rules, appraisal.state, unit))
                else:
                    holds = WILL_HOLD * (
                        self.errand.march[unit.cell[1], unit.cell[0]]
                        <= stats.speed(appraisal.rules, unit, flying=False)
                    )
                lead += holds if unit.side == self.unit.side else -holds
        return lead
