"""Chooses moves, charges and the maneuvers of the resolution phase."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np
from attrs import evolve

from skirmish.ai import errands
from skirmish.ai.appraisal import Appraisal
from skirmish.ai.outlook import Outlook
from skirmish.ai.positions import Positions
from skirmish.model.answers import Answer, Charge, Maneuver, Move, Pass
from skirmish.model.grid import Cell, distance, facing_towards
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Unit
from skirmish.rules import maneuvers, reach, scoring, sight, stats, travel
from skirmish.rules.forecast import Values
from skirmish.rules.ground import Mask, cells_of, distances_from
from skirmish.rules.turn import refreshed

PIN_WORTH = 1.0  # of stopping an enemy's move, in points
NEXT_TURN = 0.3  # how much of a position still matters once both sides have moved again
LEAST_GAIN = 0.05
NEARLY = 0.5
CHARGERS_WEIGHED = 4


class MoveScores:
    """The score of every move that one unit can make."""

    def __init__(self, appraisal: Appraisal, unit: Unit) -> None:
        self.unit = unit
        self._outlook = Outlook(appraisal, unit)
        self._parts = list(self._score_parts())

    def _score_parts(self) -> Iterator[tuple[bool, bool, Positions, Values]]:
        appraisal, unit = self._outlook.appraisal, self.unit
        rules, state = appraisal.rules, appraisal.state
        here = distances_from(state.board, unit.cell) == 0
        for flying in reach.modes(rules, state, unit):
            cells = reach.reach(rules, state, unit, flying)
            staying = Positions(self._outlook, reach.setting_out(rules, unit, flying, run=False), here)
            yield flying, False, staying, staying.scores
            for run, mask in ((False, cells.walk & ~here), (True, cells.run)):
                if mask.any():
                    starter = reach.setting_out(rules, unit, flying, run)
                    going = Positions(self._outlook, reach.having_moved(starter, run), mask)
                    chance = self._chance_to_get_there(starter, mask)
                    scores = chance * going.scores + (1 - chance) * staying.scores.max()
                    yield flying, run, going, scores - run * self._run_cost(starter)

    def _run_cost(self, starter: Unit) -> float:
        """A free run gains as much ground on any turn, so it is kept for one on which it gains something more."""
        appraisal = self._outlook.appraisal
        if starter.ap < self.unit.ap:
            return appraisal.profile.action_point
        ground_gained = 2 * stats.speed(appraisal.rules, starter) * self._outlook.errand.haste
        return ground_gained * appraisal.profile.approach * 1.2 * (appraisal.turns_left > 1)

    def _chance_to_get_there(self, starter: Unit, mask: Mask) -> Values:
        rules, state = self._outlook.appraisal.rules, self._outlook.appraisal.state
        chance = np.ones(int(mask.sum()))
        for holder in sight.zone_holders(rules, state, starter):
            leaves = ~sight.zone(rules, state.board, holder, starter.flying)[mask]
            chance = np.minimum(chance, np.where(leaves, float(travel.chance_to_leave(rules, starter, [holder])), 1))
        return chance

    def best(self, flying: bool | None = None) -> tuple[float, Move]:
        """The best move, in one mode or in any."""
        parts = [part for part in self._parts if flying in (None, part[0])]
        mode, run, places, scores = max(parts, key=lambda part: part[3].max())
        facing, index = np.unravel_index(scores.argmax(), scores.shape)
        return float(scores.max()), Move(self.unit.id, places.cell(int(index)), int(facing), mode, run)

    def facing_at(self, cell: Cell, flying: bool, rather: int | None = None) -> int | None:
        """The best facing in a cell, if the unit can get there; or `rather`, if that is as good or nearly."""
        for mode, _, places, scores in self._parts:
            if mode == flying and (index := places.index(cell)) is not None:
                best = int(scores[:, index].argmax())
                return rather if rather is not None and scores[best, index] - scores[rather, index] < NEARLY else best
        return None


def next_mover(appraisal: Appraisal) -> Unit:
    """What is escorted goes first; then those far from the enemy, so that the rest see more before they commit."""
    state = appraisal.state

    def remoteness(unit: Unit) -> tuple[bool, int]:
        nearest = min((distance(unit.cell, enemy.cell) for enemy in state.enemies(unit)), default=0)
        return unit.asset, nearest - stats.speed(appraisal.rules, unit)

    return max(reach.movers(appraisal.rules, state, appraisal.side), key=remoteness)


def choose_move(appraisal: Appraisal) -> Answer:
    return MoveScores(appraisal, next_mover(appraisal)).best()[1]


def charge_gains(appraisal: Appraisal, charges: Iterable[Charge]) -> dict[Charge, float]:
    """How much better each charge is than the best move that its unit could make instead."""
    rules, state = appraisal.rules, appraisal.state
    gains = {}
    for unit_id, of_unit in groupby(charges, lambda charge: charge.unit):
        unit = state.units[unit_id]
        otherwise, _ = MoveScores(appraisal, unit).best()
        for target_id, at_target in groupby(of_unit, lambda charge: charge.target):
            target = state.units[target_id]
            pinned = state.with_unit(evolve(target, marks=target.marks | {Mark.PINNED}))
            # Stopping a unit that is in a hurry costs it the whole of its move.
            hurried = (
                min(appraisal.march_of(target), stats.speed(rules, target)) * appraisal.planner.errand(target).haste
            )
            pin = PIN_WORTH + (hurried if appraisal.planner.errand(target).haste > errands.MARCH else 0)
            ends = np.zeros((state.board.height, state.board.width), np.bool_)
            for charge in at_target:
                ends[charge.cell[1], charge.cell[0]] = True
            charger = evolve(reach.having_moved(unit), charge_target=target_id)
            places = Positions(Outlook(Appraisal(rules, pinned, appraisal.profile, unit.side), unit), charger, ends)
            for index, cell in enumerate(cells_of(ends)):
                gain = places.scores[facing_towards(cell, target.cell), index] + pin - otherwise
                charge = Charge(unit_id, target_id, cell)
                chance = travel.journey_chance(rules, state, unit, reach.plan_charge(rules, state, charge))
                stuck = 0 if chance is None else (1 - chance) * abs(gain)
                gains[charge] = float(gain - stuck)
    return gains


def choose_charge(appraisal: Appraisal) -> Answer:
    """Of the charges that could hurt or delay, a few units' at a time, at the nearest targets."""
    rules, state = appraisal.rules, appraisal.state
    charges = [
        c for c in reach.legal_charges(rules, state, appraisal.side) if _could_matter(appraisal, c.unit, c.target)
    ]
    chargers = list(dict.fromkeys(charge.unit for charge in charges))[:CHARGERS_WEIGHED]
    targets = {unit: [e.id for e in appraisal.nearest_enemies(state.units[unit])[:3]] for unit in chargers}
    gains = charge_gains(appraisal, (c for c in charges if c.target in targets.get(c.unit, ())))
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] > 0 else Pass()


def _could_matter(appraisal: Appraisal, unit: int, target: int) -> bool:
    if appraisal.planner.errand(appraisal.state.units[target]).haste > errands.HURRY:
        return True
    charger = appraisal.shooter(appraisal.state.units[unit])._replace(moved=True, charging=True)
    return bool(appraisal.volleys(charger, appraisal.state.units[target])[-1, 0, 1])


def choose_maneuver(appraisal: Appraisal) -> Answer:
    """A maneuver is worth the ground that it takes now, and some of what it does for the next turn."""
    rules, state = appraisal.rules, appraisal.state
    coming = evolve(state, units=tuple(map(refreshed, state.units)), turn=state.turn + 1, phase=Phase.TACTICAL)
    next_turn = Appraisal(rules, coming, appraisal.profile, appraisal.side)

    def worth(unit: Unit, outlook: Outlook | None) -> float:
        lead = scoring.leader(scoring.holders(rules, state.with_unit(unit)))
        now: float = 0 if lead is None else scoring.ground_points(rules, state.turn) * (1 if lead == unit.side else -1)
        errand = appraisal.planner.errand(state.units[unit.id])
        now += errand.reward_for(unit) * bool(errand.goal[unit.cell[1], unit.cell[0]])
        if outlook is None:
            return now
        place = Positions(outlook, refreshed(unit), distances_from(state.board, unit.cell) == 0)
        return now + NEXT_TURN * float(place.scores.max())

    best: tuple[float, Answer] = (LEAST_GAIN, Pass())
    for unit in state.squad(appraisal.side):
        if options := list(maneuvers.maneuvers_of(rules, state, unit)):
            outlook = Outlook(next_turn, unit) if appraisal.turns_left else None
            idle = worth(unit, outlook)
            for maneuver in options:
                after, chance = _after(appraisal, unit, maneuver)
                if (gain := (worth(after, outlook) - idle) * chance) > best[0]:
                    best = gain, maneuver
    return best[1]


def _after(appraisal: Appraisal, unit: Unit, maneuver: Maneuver) -> tuple[Unit, float]:
    after, journey = maneuvers.plan_maneuver(appraisal.rules, appraisal.state, maneuver)
    chance = travel.journey_chance(appraisal.rules, appraisal.state, unit, journey)
    return after, 1.0 if chance is None else float(chance)
