"""Works every special rule into the numbers of one attack. It needs no board, so any attack can be imagined."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from skirmish.model.attack import AimTerms, ImpactTerms, Modifier, Terms
from skirmish.model.content import COVER_NAMES, Rules, Use
from skirmish.model.traits import Effect, Fact, Hook, TraitRef
from skirmish.rules import stats
from skirmish.rules.effects import Circumstances, Tally, holds, label, rules_on
from skirmish.rules.rules_text import describe_rule
from skirmish.rules.sight import height_gap
from skirmish.rules.stats import Fighter

MOST_BULLET_DICE = 4
MOST_POWER_DICE = 3
# These two have lines of their own in the breakdown; any other effect is listed by its rule's name.
_ITEMISED = (Effect.HIT, Effect.POWER)


class Situation(NamedTuple):
    """A tuple, as are the other cache keys that the AI makes by the thousand."""

    attacker: Fighter
    weapon: str
    target: Fighter
    distance: int
    cover: int = 0
    options: tuple[str, ...] = ()
    moved: bool = False
    charging: bool = False
    engaged_elsewhere: bool = False
    repeat: bool = False  # a weapon of this kind has already attacked this turn
    target_ap: int = 0

    @property
    def range(self) -> int:
        return self.distance + height_gap(self.attacker.flying, self.target.flying)


@lru_cache(maxsize=1024)
def assess(rules: Rules, situation: Situation) -> Terms:
    terms = _unplaced_terms(rules, essentials(rules, situation))
    if terms.aim.dodge_below is not None:
        return evolve(terms, target_ap=situation.target_ap)
    placed = placement_modifiers(rules, situation.range, situation.cover if terms.counts_cover else 0)
    return evolve(
        terms,
        need=terms.need - sum(modifier.amount for modifier in placed),
        hit_modifiers=(terms.hit_modifiers[0], *placed, *terms.hit_modifiers[1:]),
        target_ap=situation.target_ap,
    )


def placement_modifiers(rules: Rules, range_: int, cover: int) -> list[Modifier]:
    """What range and cover do to a to-hit roll."""
    modifiers = []
    if bands := [band for band in rules.ruleset.range_bands if range_ > band.over]:
        farthest = max(bands, key=lambda band: band.over)
        modifiers.append(Modifier(f"Range over {farthest.over}", farthest.hit))
    if cover:
        modifiers.append(Modifier(f"{COVER_NAMES[cover].capitalize()} cover", -cover))
    return modifiers


def essentials(rules: Rules, situation: Situation) -> Situation:
    """The situation less its cover, and less whatever no special rule in it asks about. Many share one."""
    facts, steps = _asked_about(rules, situation.attacker, situation.weapon, situation.target)
    return Situation(
        situation.attacker,
        situation.weapon,
        situation.target,
        distance=steps[bisect_right(steps, situation.distance) - 1],
        options=situation.options,
        moved=situation.moved and Fact.MOVED in facts,
        charging=situation.charging and Fact.CHARGING in facts,
        engaged_elsewhere=situation.engaged_elsewhere,
        repeat=situation.repeat and Fact.REPEAT in facts,
    )


def distance_steps(rules: Rules, situation: Situation) -> tuple[int, ...]:
    """The distances at which a special rule can start or stop holding for this attack."""
    return _asked_about(rules, situation.attacker, situation.weapon, situation.target)[1]


@lru_cache(maxsize=1024)
def _asked_about(rules: Rules, attacker: Fighter, weapon: str, target: Fighter) -> tuple[set[Fact], tuple[int, ...]]:
    melee = rules.weapons[weapon].use is Use.MELEE
    ruled_out = Fact.SHOOTING if melee else Fact.MELEE
    facts = {Fact.MOVED} if melee and target.flying else set()
    ranges, distances = set[int](), {1, 2} if melee else {1}
    for _, _, rule in (
        *rules_on(rules, _attack_traits(rules, attacker, weapon), Hook.ATTACK),
        *rules_on(rules, stats.all_traits(rules, target), Hook.DEFEND),
    ):
        if rule.required or ruled_out not in rule.when:
            facts.update(rule.when, rule.unless)
            ranges.update((rule.min_range or 0, 0 if rule.max_range is None else rule.max_range + 1))
            distances.add((rule.max_distance or 0) + 1)
    if Fact.SHORT_RANGE in facts:
        ranges.add(rules.ruleset.short_range + 1)
    gap = height_gap(attacker.flying, target.flying)
    steps = sorted(distances | {reach - gap for reach in ranges if reach > gap})
    return facts, tuple(steps[:2] if melee else steps)


@lru_cache(maxsize=2048)
def _unplaced_terms(rules: Rules, situation: Situation) -> Terms:
    """The terms before range and cover."""
    weapon = rules.weapons[situation.weapon]
    now = _circumstances(rules, situation)
    in_play = tuple(
        ref
        for ref in _attack_traits(rules, situation.attacker, weapon.id)
        if rules.traits[ref.id].option is None or ref.id in situation.options
    )
    tally = Tally().gather(rules, in_play, Hook.ATTACK, now)
    specials = [m.label for effect, found in tally.modifiers.items() if effect not in _ITEMISED for m in found]
    tally.gather(rules, stats.all_traits(rules, situation.target), Hook.DEFEND, now)

    combat = situation.attacker.pilot.combat
    skill = Modifier(f"Combat {combat} + accuracy {weapon.accuracy}", combat + weapon.accuracy)
    hit_modifiers = () if tally.on(Effect.GUIDED) else (skill, *tally.of(Effect.HIT))
    power_modifiers = [Modifier(weapon.name, weapon.power), *tally.of(Effect.POWER)]
    if weapon.adds_strength:
        power_modifiers.insert(0, Modifier("Strength", rules.machines[situation.attacker.machine].strength))
    power = sum(modifier.amount for modifier in power_modifiers)
    defence = stats.defence(rules, situation.target)
    impact = _impact_terms(rules, situation.target, tally)
    costs = [cost for ref in in_play if (cost := rules.traits[ref.id].option)]
    return Terms(
        aim=_aim_terms(rules, situation.target, tally, impact.armor - impact.penetration - power),
        impact=impact,
        defence=defence,
        need=defence - sum(modifier.amount for modifier in hit_modifiers) if hit_modifiers else 0,
        power=power,
        hit_modifiers=hit_modifiers,
        power_modifiers=tuple(power_modifiers),
        specials=tuple(dict.fromkeys(specials)),
        target_ap=situation.target_ap,
        target_crippled=situation.target.crippled,
        ap_cost=max(0, tally.total(Effect.AP_COST) + sum(cost.ap for cost in costs)),
        reload_cost=sum(cost.reloads for cost in costs),
        lose_reload_on=0 if weapon.reloads is None else max(tally.amounts(Effect.LOSE_RELOAD_ON), default=1),
        splash=tally.total(Effect.SPLASH),
        per_turn=None if weapon.per_turn is None else weapon.per_turn + tally.total(Effect.PER_TURN),
        free=tally.on(Effect.FREE_ATTACK),
        early=weapon.use is Use.SHOOTING or tally.on(Effect.STRIKE_EARLY),
        needs_sight=not tally.on(Effect.IGNORE_SIGHT),
        counts_cover=weapon.use is Use.SHOOTING and not tally.on(Effect.IGNORE_COVER),
        refusal=_refusal(rules, situation, in_play, now),
    )


def blast_terms(rules: Rules, target: Fighter) -> ImpactTerms:
    """A blast can be blocked, but not parried or dodged."""
    now = Circumstances(frozenset({Fact.TARGET_CRIPPLED} if target.crippled else ()))
    tally = Tally().gather(rules, stats.all_traits(rules, target), Hook.DEFEND, now)
    return evolve(_impact_terms(rules, target, tally), parry_on=None)


def options_for(rules: Rules, situation: Situation) -> tuple[str, ...]:
    """The options that would do something if declared for this attack."""
    return _options_for(rules, essentials(rules, situation))


@lru_cache(maxsize=1024)
def _options_for(rules: Rules, situation: Situation) -> tuple[str, ...]:
    now = _circumstances(rules, situation)
    traits = rules_on(rules, _attack_traits(rules, situation.attacker, situation.weapon), Hook.ATTACK)
    return tuple(dict.fromkeys(trait.id for _, trait, rule in traits if trait.option is not None and holds(rule, now)))


def _attack_traits(rules: Rules, attacker: Fighter, weapon: str) -> tuple[TraitRef, ...]:
    return (*stats.own_traits(rules, attacker), *rules.weapons[weapon].traits)


def _circumstances(rules: Rules, situation: Situation) -> Circumstances:
    weapon = rules.weapons[situation.weapon]
    facts = (
        (Fact.SHOOTING, weapon.use is Use.SHOOTING),
        (Fact.MELEE, weapon.use is Use.MELEE),
        (Fact.SHORT_RANGE, situation.range <= rules.ruleset.short_range),
        (Fact.MOVED, situation.moved),
        (Fact.FLYING, situation.attacker.flying),
        (Fact.TARGET_FLYING, situation.target.flying),
        (Fact.ATTACKER_CRIPPLED, situation.attacker.crippled),
        (Fact.TARGET_CRIPPLED, situation.target.crippled),
        (Fact.CHARGING, situation.charging),
        (Fact.ENGAGED_ELSEWHERE, situation.engaged_elsewhere),
        (Fact.HAS_RELOADS, weapon.reloads is not None),
        (Fact.REPEAT, situation.repeat),
    )
    return Circumstances(
        frozenset(fact for fact, true in facts if true), weapon.id, situation.range, situation.distance, weapon.classes
    )


def _aim_terms(rules: Rules, target: Fighter, tally: Tally, boost_to_penetrate: int) -> AimTerms:
    guided = tally.on(Effect.GUIDED)
    return AimTerms(
        dodge_below=(0 if tally.on(Effect.NO_DODGE) else stats.maneuver(rules, target)) if guided else None,
        dodge_penalty=stats.dice_penalty(target.crippled) if guided else 0,
        bullet_dice=min(MOST_BULLET_DICE, max(1, 1 + tally.total(Effect.BULLET_DICE))),
        power_dice=min(MOST_POWER_DICE, max(0, tally.total(Effect.POWER_DICE))),
        power_dice_on_double=min(MOST_POWER_DICE, max(0, tally.total(Effect.POWER_DICE_ON_DOUBLE))),
        reroll_below=max(0, boost_to_penetrate) if tally.on(Effect.REROLL_BULLET) and not guided else None,
    )


def _impact_terms(rules: Rules, target: Fighter, tally: Tally) -> ImpactTerms:
    return ImpactTerms(
        armor=rules.machines[target.machine].armor,
        penetration=tally.total(Effect.PENETRATION),
        parry_on=None if target.flying else min(tally.amounts(Effect.PARRY_ON), default=None),
        parry_bonus=tally.total(Effect.PARRY_ROLL),
        block_bonus=None if target.flying or tally.on(Effect.NO_BLOCK) else tally.total(Effect.BLOCK_ROLL),
        damage_bonus=tally.total(Effect.DAMAGE),
        knock_down=tally.on(Effect.KNOCK_DOWN),
        only_counters=tally.on(Effect.ONLY_COUNTERS),
    )


def _refusal(rules: Rules, situation: Situation, in_play: tuple[TraitRef, ...], now: Circumstances) -> str | None:
    weapon = rules.weapons[situation.weapon]
    if weapon.use is Use.PASSIVE:
        return f"The {weapon.name} cannot attack."
    if weapon.use is Use.MELEE:
        if situation.distance > 1:
            return "Melee reaches only an adjacent enemy."
        if situation.attacker.flying and not situation.target.flying:
            return "A flyer's melee reaches only other flyers."
        if situation.target.flying and not situation.attacker.flying and situation.moved:
            return "A unit that has moved cannot strike a flyer."
    for ref, trait, rule in rules_on(rules, in_play, Hook.ATTACK):
        if rule.required and not holds(rule, now):
            return f"{label(trait, ref.level)}: {describe_rule(rules, rule, ref.level)}"
    if situation.options:
        offered = options_for(rules, situation)
        if unusable := next((option for option in situation.options if option not in offered), None):
            name = rules.traits[unusable].name if unusable in rules.traits else repr(unusable)
            return f"{name} cannot be used with the {weapon.name}."
    return None
