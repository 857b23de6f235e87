"""Chooses where reserves enter, and where a strike falls."""

import numpy as np
from attrs import evolve

from skirmish.ai.appraisal import Appraisal
from skirmish.ai.errands import suspects
from skirmish.ai.outlook import Outlook
from skirmish.ai.positions import Positions
from skirmish.model.answers import Answer, CallStrike, Pass, Place
from skirmish.model.unit import Status, Unit
from skirmish.rules import hazards, objectives, reserves
from skirmish.rules.forecast import Values
from skirmish.rules.ground import area_mask

STILL_THERE = 0.2  # the chance that a hidden enemy is where it was last seen
DROP_RISK = 1.0  # points


def next_reserve(appraisal: Appraisal) -> Unit:
    """The dearest first, but a leader whose loss would end the battle comes last."""
    rules, state = appraisal.rules, appraisal.state
    waiting = [u for u in reserves.in_reserve(state, appraisal.side) if reserves.entry_cells(rules, state, u).any()]
    return max(waiting, key=lambda unit: (not objectives.is_leader(rules, unit), unit.cost))


def best_entry(appraisal: Appraisal, unit: Unit) -> Place:
    state = appraisal.state
    cells = reserves.entry_cells(appraisal.rules, state, unit)
    entered = evolve(unit, status=Status.ACTIVE, cell=state.home(unit.side).middle)
    places = Positions(Outlook(appraisal, entered), entered, cells)
    scores = places.scores - DROP_RISK * ~area_mask(state.board, state.home(unit.side)).take(places.numbers)
    facing, index = np.unravel_index(scores.argmax(), scores.shape)
    return Place(unit.id, places.cell(int(index)), int(facing))


def choose_arrival(appraisal: Appraisal) -> Answer:
    """A unit on the board is always worth more than the AP that brings it on early."""
    return best_entry(appraisal, next_reserve(appraisal))


def strike_worths(appraisal: Appraisal) -> Values:
    """[y, x]: the harm to the enemy, less the harm to friends, of aiming at each cell."""
    rules, state = appraisal.rules, appraisal.state
    worth = np.zeros((state.board.height, state.board.width))
    seen = [(unit, -1.0 if unit.side == appraisal.side else 1.0) for unit in state.units if unit.active]
    hidden = [
        (unit, STILL_THERE) for unit in suspects(state, appraisal.side) if state.units[unit.id].status is Status.HIDDEN
    ]
    if blast := hazards.strike_of(rules):
        for unit, weight in seen + hidden:
            harm = np.mean([appraisal.stakes(unit).of(odds) for odds in hazards.blast_odds(rules, blast, unit)])
            worth += weight * harm * hazards.chance_under_strike(state.board, blast, unit.cell)
    return worth


def choose_strike(appraisal: Appraisal) -> Answer:
    worth = strike_worths(appraisal)
    y, x = np.unravel_index(worth.argmax(), worth.shape)
    return CallStrike((int(x), int(y))) if worth.max() > 0 else Pass()
