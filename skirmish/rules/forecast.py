"""The resolver's odds laid out by cover and distance, so that a whole map of attacks can be weighed at once."""

from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from skirmish.model.content import BEST_COVER, Rules, Use
from skirmish.model.grid import LARGEST_SIDE
from skirmish.model.state import State
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Unit
from skirmish.rules import sight, stats, targeting
from skirmish.rules.ground import Mask, distances_from
from skirmish.rules.odds import DEFENDING, Odds, attack_odds
from skirmish.rules.stats import Fighter
from skirmish.rules.terms import Situation, assess, distance_steps, essentials, options_for, placement_modifiers

Values = NDArray[np.float64]
MOST_AP = 3
"""More AP than this in one unit adds too little to be worth forecasting."""


class Stakes(NamedTuple):
    """What each end of an attack is worth to whoever asks."""

    damage: float = 0.0
    disable: float = 0.0  # on top of damage
    knockdown: float = 0.0
    stun: float = 0.0

    def of(self, odds: Odds) -> float:
        return sum(weight * chance for weight, chance in zip(self, odds.harms, strict=True))


class Shooter(NamedTuple):
    """An attacker, wherever it stands."""

    fighter: Fighter
    ready: tuple[str, ...]
    ap: int
    free_attack: bool
    moved: bool
    charging: bool = False


def shooter(rules: Rules, state: State, unit: Unit) -> Shooter:
    """What a unit can still do this turn."""
    return _shooter(rules, unit, state.phase is Phase.MELEE)


@lru_cache(maxsize=512)
def _shooter(rules: Rules, unit: Unit, melee_only: bool) -> Shooter:
    mounts = [] if targeting.refuse_attacker(rules, unit) else targeting.ready_weapons(rules, unit)
    ready = [unit.mounts[index].weapon for index in mounts]
    return Shooter(
        stats.fighter(rules, unit),
        tuple(weapon for weapon in ready if not melee_only or rules.weapons[weapon].use is Use.MELEE),
        min(MOST_AP, unit.ap),
        stats.has_free_attack(unit),
        Mark.MOVED in unit.marks,
    )


@lru_cache(maxsize=1024)
def volleys(rules: Rules, attacker: Shooter, target: Fighter, defended: bool, stakes: Stakes) -> Values:
    """[AP, cover, distance]: the worth of the best attacks that one unit can make on another for that much AP."""
    budget = attacker.ap + attacker.free_attack
    best = np.zeros((budget + 1, BEST_COVER + 1, LARGEST_SIDE))
    weights = np.array(stakes)
    for index, weapon in enumerate(attacker.ready):
        fired = attacker.ready[:index].count(weapon)
        situation = Situation(
            attacker.fighter,
            weapon,
            target,
            distance=1,
            moved=attacker.moved,
            charging=attacker.charging,
            repeat=fired > 0,
        )
        before = best.copy()
        for cost, chances in _tables(rules, essentials(rules, situation), defended, attacker.ap, fired):
            if cost <= budget:
                np.maximum(best[cost:], before[: budget + 1 - cost] + chances @ weights, out=best[cost:])
    return best[int(attacker.free_attack) :]


@lru_cache(maxsize=1024)
def _tables(rules: Rules, situation: Situation, defended: bool, ap: int, fired: int) -> list[tuple[int, Values]]:
    """For each way to make an attack, its cost (counting a free attack as 1 AP) and [cover, distance, chance]."""
    offered = options_for(rules, situation) if ap else ()
    return [
        way
        for count in range(min(ap, len(offered)) + 1)
        for options in combinations(offered, count)
        for way in _table(rules, situation._replace(options=options, target_ap=int(defended)), fired)
    ]


@lru_cache(maxsize=1024)
def _table(rules: Rules, situation: Situation, fired: int) -> list[tuple[int, Values]]:
    by_cost: dict[int, Values] = {}
    gap = sight.height_gap(situation.attacker.flying, situation.target.flying)
    for near, far in pairwise((*distance_steps(rules, situation), LARGEST_SIDE)):
        terms = assess(rules, situation._replace(distance=near))
        if terms.refusal or (terms.per_turn is not None and fired >= terms.per_turn):
            continue
        cost = terms.ap_cost + (0 if terms.free else targeting.EXTRA_ATTACK_AP)
        if cost not in by_cost:
            by_cost[cost] = np.zeros((BEST_COVER + 1, LARGEST_SIDE, len(Stakes())))
        if terms.aim.dodge_below is None:
            shifts, index = _need_shifts(rules, gap, near, far, terms.counts_cover and not situation.target.flying)
            chances = np.array([attack_odds(terms, DEFENDING, terms.need + shift).harms for shift in shifts])
            by_cost[cost][:, near:far] = chances[index]
        else:
            by_cost[cost][:, near:far] = attack_odds(terms, DEFENDING).harms
    return list(by_cost.items())


@lru_cache(maxsize=128)
def _need_shifts(rules: Rules, gap: int, near: int, far: int, cover: bool) -> tuple[list[int], NDArray[np.intp]]:
    """How much harder a to-hit roll gets than at `near` in the open, and which of those each [cover, distance] is."""
    penalties = np.array(
        [
            [-sum(m.amount for m in placement_modifiers(rules, d + gap, grade * cover)) for d in range(near, far)]
            for grade in range(BEST_COVER + 1)
        ]
    )
    shifts, index = np.unique(penalties - penalties[0, 0], return_inverse=True)
    return shifts.tolist(), index.reshape(penalties.shape)


def may_still_turn(state: State, unit: Unit) -> bool:
    """Whether a unit gets to choose a facing before the next shooting round."""
    if state.phase is Phase.MOVEMENT:
        return Mark.ACTED not in unit.marks and Mark.DOWN not in unit.marks
    return state.phase not in (Phase.SHOOTING, Phase.MELEE)


def covered_cells(rules: Rules, state: State, enemy: Unit, flying: bool) -> Mask:
    """The cells that an enemy can bring under fire from where it stands."""
    can_pivot = enemy.ap >= targeting.PIVOT_AP and Mark.DOWN not in enemy.marks
    if may_still_turn(state, enemy) or can_pivot:
        return sight.lines_from(rules, state.board, enemy, flying)
    return sight.field_of_fire(rules, state.board, enemy, flying)


def threat_map(rules: Rules, state: State, unit: Unit) -> Values:
    """[y, x]: the damaging hits that a unit could expect in each cell, if every enemy fired from where it stands."""
    target = stats.fighter(rules, unit)
    cover = stats.cover_map(rules, state.board, evolve(unit, marks=unit.marks - {Mark.DUG_IN}))
    threat = np.zeros(cover.shape)
    for enemy in state.enemies(unit):
        table = volleys(rules, shooter(rules, state, enemy), target, False, Stakes(damage=1))[-1]
        fire = table[cover, distances_from(state.board, enemy.cell)]
        threat += fire * covered_cells(rules, state, enemy, unit.flying)
    return threat
