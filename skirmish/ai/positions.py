"""Scores cells and facings for one unit, all at once, by named considerations."""

from functools import cached_property
from math import tanh

import numpy as np
from attrs import evolve

from skirmish.ai.outlook import Outlook
from skirmish.model.grid import FACINGS, Cell
from skirmish.model.unit import Mark, Unit
from skirmish.rules import hazards, scoring, stats
from skirmish.rules.forecast import Shooter, Values
from skirmish.rules.ground import Mask, Numbers, area_mask

# Guesses about play.
SWING = 0.9  # how surely a lead of one unit on the ground to hold lasts until it scores
LANDING = 1.0
OTHER_TARGETS = 0.6  # what is left of an attack on someone else while engaged


class Positions:
    """Some cells for a unit, given as it would be after getting there: its mode, its marks, its AP."""

    def __init__(self, outlook: Outlook, unit: Unit, cells: Mask) -> None:
        self.outlook, self.appraisal, self.unit = outlook, outlook.appraisal, unit
        self.rules, self.state = self.appraisal.rules, self.appraisal.state
        self.numbers = np.flatnonzero(cells)
        self._cover: Numbers = stats.cover_map(self.rules, self.state.board, unit).take(self.numbers)
        self._bearings = outlook.bearings(unit.flying)
        self._distances = self._bearings.distances.take(self.numbers, axis=1)
        self._ghosts = np.arange(len(outlook.ghosts))[:, np.newaxis]

    def cell(self, index: int) -> Cell:
        y, x = divmod(int(self.numbers[index]), self.state.board.width)
        return x, y

    def index(self, cell: Cell) -> int | None:
        found = np.flatnonzero(self.numbers == cell[1] * self.state.board.width + cell[0])
        return int(found[0]) if len(found) else None

    @cached_property
    def scores(self) -> Values:
        """[facing, cell]"""
        profile = self.appraisal.profile
        considerations = (
            (profile.damage, self._damage()),
            (profile.arcs, self._bearings.squareness.take(self.numbers, axis=1)),
            (profile.prospects, self._prospects()),
            (profile.risk, -self._risk()),
            (profile.objective, self._ground_held()),
            (profile.objective, self._errand_done()),
            (profile.risk, -self._traps()),
            (profile.approach, -self._way_to_go()),
            (profile.cover, self._cover * min(1, self.appraisal.turns_left)),
            (profile.cohesion, -self.outlook.isolation.take(self.numbers)),
        )
        total = np.zeros((len(FACINGS), len(self.numbers)))
        for weight, value in considerations:
            total += weight * value
        return total

    def _shots(self, attacker: Shooter, defended: bool | None) -> Values:
        """[ghost, distance]"""
        shots = []
        for ghost, cover in zip(self.outlook.ghosts, self.outlook.covers, strict=True):
            charging = attacker._replace(charging=ghost.unit.id == self.unit.charge_target)
            shots.append(self.appraisal.volleys(charging, ghost.unit, defended)[-1, cover])
        return np.array(shots)

    def _damage(self) -> Values | float:
        """The best attack this turn."""
        attacker = self.appraisal.shooter(self.unit)
        if not attacker.ready:
            return 0.0
        shots = self._shots(attacker, None)[self._ghosts, self._distances][:, np.newaxis]
        engaged = self._bearings.engaged.take(self.numbers, axis=2)
        distraction = np.where(engaged.any(axis=0) & ~engaged, OTHER_TARGETS, 1)
        by_ghost = shots * self._bearings.aimed.take(self.numbers, axis=2) * distraction
        best: Values = np.add.reduceat(by_ghost, self.outlook.first_of_each).max(axis=0)
        return best

    def _prospects(self) -> Values | float:
        """The best attack next turn, after one more move."""
        if not self.appraisal.turns_left:
            return 0.0
        later = self.appraisal.shooter(evolve(self.unit, marks=frozenset({Mark.MOVED}), ap=0))
        distances = np.maximum(2, self._distances - stats.speed(self.rules, self.unit))
        best: Values = self._shots(later, False)[self._ghosts, distances].max(axis=0)
        return best

    def _risk(self) -> Values:
        """What the enemy gains by having this unit to shoot at, over the targets that it has anyway."""
        crowd = self.appraisal.profile.crowd_risk
        tables = np.array([self.appraisal.volleys(enemy, self.unit)[-1] for enemy in self.outlook.shooters])
        fire = tables[self._ghosts, self._cover, self._distances]
        counted = crowd * fire + (1 - crowd) * np.maximum(0, fire - self.outlook.other_shots)
        risk: Values = (counted * self._bearings.exposure.take(self.numbers, axis=1)).sum(axis=0)
        return risk

    def _ground_held(self) -> Values | float:
        area = scoring.ground_to_hold(self.rules, self.state)
        points = scoring.ground_points(self.rules, self.state.turn)
        if area is None or not points or self.unit.flying:
            return 0.0
        swing = tanh(SWING * (self.outlook.lead + 1)) - tanh(SWING * self.outlook.lead)
        held: Values = area_mask(self.state.board, area).take(self.numbers) * points * swing
        return held

    def _errand_done(self) -> Values | float:
        errand = self.outlook.errand
        return np.where(errand.goal.take(self.numbers), errand.reward_for(self.unit), 0.0)

    def _way_to_go(self) -> Values:
        """The movement still needed. What one more move can cover counts for less than what lies beyond it."""
        errand = self.outlook.errand
        march = errand.march.take(self.numbers)
        speed = stats.speed(self.rules, self.unit, flying=False)
        # A flyer that has somewhere to stand must spend a move on landing there.
        aloft = LANDING * (errand.reward_for(self.unit) < errand.reward)
        way: Values = errand.haste * (np.minimum(march, speed) * 0.5 + np.maximum(0, march - speed) * 2.0 + aloft)
        return way

    def _traps(self) -> Values | float:
        """What stopping near an untested trap may cost."""
        traps = hazards.traps_of(self.rules)
        if traps is None or Mark.MOVED not in self.unit.marks:
            return 0.0
        harm = np.mean(
            [self.appraisal.stakes(self.unit).of(o) for o in hazards.blast_odds(self.rules, traps.blast, self.unit)]
        )
        return hazards.trap_risk(self.rules, self.state).take(self.numbers) * float(harm)
