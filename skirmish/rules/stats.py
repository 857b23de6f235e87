"""A unit's derived figures."""

from functools import lru_cache

import numpy as np
from attrs import frozen

from skirmish.model.content import BEST_COVER, Pilot, Rules
from skirmish.model.grid import Board
from skirmish.model.traits import Effect, Fact, Hook, TraitRef
from skirmish.model.unit import Mark, Unit
from skirmish.rules.effects import Circumstances, Tally
from skirmish.rules.ground import Ground, Numbers, Stride, ground

DEFENCE_BASE = 10
LEAST_COMMAND = 3
LEAST_MORALE = 6


@frozen(eq=False)
class Fighter:
    """What an attack needs to know of a unit, wherever it stands. Alike units share one, and so share cached odds."""

    machine: str
    pilot: Pilot
    weapons: tuple[str, ...]
    flying: bool
    crippled: bool
    traits: tuple[TraitRef, ...] = ()


@lru_cache(maxsize=512)
def fighter(rules: Rules, unit: Unit) -> Fighter:
    weapons = tuple(mount.weapon for mount in unit.mounts)
    return _shared_fighter(unit.machine, unit.pilot, weapons, unit.flying, crippled(rules, unit), unit.traits)


# Caches compare keys much faster when equal ones are the same object.
_shared_fighter = lru_cache(maxsize=512)(Fighter)


@lru_cache(maxsize=512)
def own_traits(rules: Rules, who: Fighter) -> tuple[TraitRef, ...]:
    """The traits that a unit bears whatever weapon it uses."""
    of_the_field = (ref for condition in rules.conditions for ref in condition.traits)
    return (*rules.ruleset.traits, *of_the_field, *rules.machines[who.machine].traits, *who.pilot.skills, *who.traits)


@lru_cache(maxsize=512)
def all_traits(rules: Rules, who: Fighter) -> tuple[TraitRef, ...]:
    return (*own_traits(rules, who), *(ref for weapon in who.weapons for ref in rules.weapons[weapon].traits))


@lru_cache(maxsize=512)
def _standing(rules: Rules, who: Fighter) -> Tally:
    facts = frozenset({Fact.CAN_FLY} if rules.machines[who.machine].flight else ())
    return Tally().gather(rules, all_traits(rules, who), Hook.ALWAYS, Circumstances(facts))


def standing(rules: Rules, who: Unit | Fighter) -> Tally:
    """What always holds for a unit."""
    return _standing(rules, who if isinstance(who, Fighter) else fighter(rules, who))


def speed(rules: Rules, unit: Unit, flying: bool | None = None) -> int:
    effects = standing(rules, unit)
    aloft = (unit.flying if flying is None else flying) or effects.on(Effect.DRIFT)
    full = rules.machines[unit.machine].mode(aloft).speed
    return min(full, max(1, full // 2)) if effects.on(Effect.HALF_SPEED) else full


def can_fly(rules: Rules, unit: Unit) -> bool:
    return rules.machines[unit.machine].flight is not None and not standing(rules, unit).on(Effect.GROUNDED)


def jump(rules: Rules, unit: Unit) -> int:
    effects = standing(rules, unit)
    return 0 if effects.on(Effect.NO_JUMP) or not speed(rules, unit) else effects.highest(Effect.JUMP)


def stride(rules: Rules, unit: Unit) -> Stride:
    on = standing(rules, unit).on
    return Stride(
        on(Effect.SKIM) and not on(Effect.NO_SKIM), on(Effect.PLOD), on(Effect.OPEN_IS_ROUGH), on(Effect.DRIFT)
    )


def rank(rules: Rules, unit: Unit) -> int:
    """Above 0 for an officer."""
    return standing(rules, unit).highest(Effect.RANK)


def maneuver(rules: Rules, who: Unit | Fighter) -> int:
    aloft = who.flying or standing(rules, who).on(Effect.DRIFT)
    return who.pilot.piloting + rules.machines[who.machine].mode(aloft).mobility


def defence(rules: Rules, who: Unit | Fighter) -> int:
    return maneuver(rules, who) + DEFENCE_BASE


def crippled(rules: Rules, unit: Unit) -> bool:
    return unit.counters >= rules.machines[unit.machine].structure


def dice_penalty(is_crippled: bool) -> int:
    """What is added to the dice of a unit's tests."""
    return int(is_crippled)


def cover_map(rules: Rules, board: Board, unit: Unit) -> Numbers:
    """[y, x]: the cover that a unit, as it is now, would have in each cell."""
    return _cover_map(ground(rules, board), unit.flying, Mark.DUG_IN in unit.marks)


@lru_cache(maxsize=16)
def _cover_map(land: Ground, flying: bool, dug_in: bool) -> Numbers:
    return np.zeros_like(land.cover) if flying else np.minimum(BEST_COVER, land.cover + dug_in)


def cover(rules: Rules, board: Board, unit: Unit) -> int:
    return int(cover_map(rules, board, unit)[unit.cell[1], unit.cell[0]])


def reaction_points(unit: Unit) -> int:
    """The AP that a unit can still spend: none after a run."""
    return 0 if Mark.RAN in unit.marks else unit.ap


def has_free_attack(unit: Unit) -> bool:
    return Mark.ATTACKED not in unit.marks and not {Mark.STUNNED, Mark.MOVED} <= unit.marks


def command(rules: Rules, unit: Unit) -> int:
    level = standing(rules, unit).total(Effect.COMMAND)
    return max(LEAST_COMMAND, unit.pilot.persona + level if level else 0)


def morale(rules: Rules, unit: Unit) -> int:
    return max(LEAST_MORALE, unit.pilot.persona + standing(rules, unit).total(Effect.COMMAND))


def grip(rules: Rules, unit: Unit) -> int | None:
    """What an enemy must roll on a d6 before it can try to leave this unit's zone."""
    return max(standing(rules, unit).amounts(Effect.GRIP_ON), default=None)
