"""The dice of an attack, one roll at a time. Battles and odds both go through here, so they cannot disagree.

An attack is an *aim*, which ends in a hit or a miss, and then an *impact* on each unit that is hit. No result
depends on the order of the dice in one roll.
"""

from skirmish.model.answers import Dice, Kind
from skirmish.model.attack import Aim, AimStage, AimTerms, Impact, ImpactStage, ImpactTerms, Result
from skirmish.rules.dice import d3, passes_below

LEAST_GUIDED_BULLET = 2
SPLASH_BULLET = 6
DAMAGE_TABLE = ((10, Result.DISABLING), (8, Result.KNOCKDOWN), (5, Result.DAMAGED), (3, Result.STUNNED))
COUNTER_RESULTS = (Result.DAMAGED, Result.KNOCKDOWN)
OUT_RESULTS = {False: (Result.DISABLING,), True: (Result.DISABLING, *COUNTER_RESULTS)}
"""What puts a unit out of action, by whether it is crippled."""

AIM_ENDS = (AimStage.HIT, AimStage.MISS)
IMPACT_OFFERS = {ImpactStage.OFFER_PARRY: Kind.PARRY, ImpactStage.OFFER_BLOCK: Kind.BLOCK}
IMPACT_DICE = {ImpactStage.PARRY: 2, ImpactStage.BLOCK: 1, ImpactStage.DAMAGE: 2}


def begin_aim(terms: AimTerms, need: int, target_ap: int) -> Aim:
    return Aim(AimStage.WHITE, target_ap, need) if terms.dodge_below is None else Aim(AimStage.BULLET, target_ap)


def aim_dice(terms: AimTerms, aim: Aim) -> int:
    match aim.stage:
        case AimStage.BULLET:
            return terms.bullet_dice
        case AimStage.POWER:
            return terms.power_dice + (terms.power_dice_on_double if aim.double else 0)
        case AimStage.REROLL:
            return 1
    return 2


def roll_aim(terms: AimTerms, aim: Aim, dice: Dice) -> Aim:
    stage, ap = aim.stage, aim.ap
    if stage is AimStage.REROLL:
        bullets = tuple(sorted((*aim.bullets[1:], dice[0])))
        return _judge(terms, ap, aim.need, bullets, aim.extra, may_reroll=False)
    if stage is AimStage.POWER:
        return _judge(terms, ap, aim.need, aim.bullets, sum(dice), may_reroll=True)
    if stage is AimStage.BULLET:
        bullets = tuple(sorted(dice))
        if terms.dodge_below is None:
            return _add_power(terms, ap, aim.need, aim.double, bullets)
        return Aim(AimStage.DODGE if bullets[-1] >= LEAST_GUIDED_BULLET else AimStage.MISS, ap, bullets=bullets)
    double = bool(terms.power_dice_on_double) and dice[0] == dice[1]
    if stage is AimStage.WHITE:
        return Aim(AimStage.BULLET, ap, min(max(0, aim.need - sum(dice)), 6 * terms.bullet_dice + 1), double)
    if dodges(terms, dice):
        return Aim(AimStage.MISS, ap, bullets=aim.bullets)
    if stage is AimStage.DODGE and ap and dodges(terms, (1, 1)):
        return Aim(AimStage.OFFER_REROLL, ap, 0, double, aim.bullets)
    return _add_power(terms, ap, 0, double, aim.bullets)


def react_to_aim(terms: AimTerms, aim: Aim, spend: bool) -> Aim:
    if spend:
        return Aim(AimStage.DODGE_AGAIN, aim.ap - 1, bullets=aim.bullets)
    return _add_power(terms, aim.ap, 0, aim.double, aim.bullets)


def dodges(terms: AimTerms, dice: Dice) -> bool:
    return passes_below(dice, terms.dodge_penalty, terms.dodge_below or 0)


def _add_power(terms: AimTerms, ap: int, need: int, double: bool, bullets: Dice) -> Aim:
    may_hit = terms.reroll_below is not None or sum(bullets) >= need
    if may_hit and (terms.power_dice or double):
        return Aim(AimStage.POWER, ap, need, double, bullets)
    return _judge(terms, ap, need, bullets, 0, may_reroll=True)


def _judge(terms: AimTerms, ap: int, need: int, bullets: Dice, extra: int, may_reroll: bool) -> Aim:
    hit = sum(bullets) >= need
    if may_reroll and terms.reroll_below is not None and (not hit or bullets[-1] + extra < terms.reroll_below):
        return Aim(AimStage.REROLL, ap, need, False, bullets, extra)
    return Aim(AimStage.HIT if hit else AimStage.MISS, ap, 0, False, bullets, extra)


def penetrates(terms: ImpactTerms, power: int) -> bool:
    return power + terms.penetration >= terms.armor


def parries(terms: ImpactTerms, dice: Dice) -> bool:
    return terms.parry_on is not None and sum(dice) + terms.parry_bonus >= terms.parry_on


def blocks(terms: ImpactTerms, power: int, die: int) -> bool:
    return terms.block_bonus is not None and terms.armor + d3(die) + terms.block_bonus >= power


def damage_result(terms: ImpactTerms, dice: Dice) -> Result:
    total = sum(dice) + terms.damage_bonus
    result = next((result for least, result in DAMAGE_TABLE if total >= least), Result.NO_EFFECT)
    if terms.only_counters:
        return Result.DAMAGED if result in OUT_RESULTS[True] else Result.NO_EFFECT
    return Result.KNOCKDOWN if result is Result.DAMAGED and terms.knock_down else result


def begin_impact(terms: ImpactTerms, power: int, target_ap: int) -> Impact:
    """A reaction is offered only when it could change something: the dice are open, so the POW is known."""
    if not penetrates(terms, power):
        return Impact(ImpactStage.DONE, result=Result.HELD)
    if target_ap and parries(terms, (6, 6)):
        return Impact(ImpactStage.OFFER_PARRY, power, target_ap)
    return _after_parry(terms, power, target_ap)


def react_to_impact(terms: ImpactTerms, impact: Impact, spend: bool) -> Impact:
    parrying = impact.stage is ImpactStage.OFFER_PARRY
    if spend:
        return Impact(ImpactStage.PARRY if parrying else ImpactStage.BLOCK, impact.power, impact.ap - 1)
    return _after_parry(terms, impact.power, impact.ap) if parrying else Impact(ImpactStage.DAMAGE)


def roll_impact(terms: ImpactTerms, impact: Impact, dice: Dice) -> Impact:
    if impact.stage is ImpactStage.PARRY:
        if parries(terms, dice):
            return Impact(ImpactStage.DONE, result=Result.PARRIED)
        return _after_parry(terms, impact.power, impact.ap)
    if impact.stage is ImpactStage.BLOCK:
        if blocks(terms, impact.power, dice[0]):
            return Impact(ImpactStage.DONE, result=Result.BLOCKED)
        return Impact(ImpactStage.DAMAGE)
    return Impact(ImpactStage.DONE, result=damage_result(terms, dice))


def _after_parry(terms: ImpactTerms, power: int, ap: int) -> Impact:
    return Impact(ImpactStage.OFFER_BLOCK, power, ap) if ap and blocks(terms, power, 6) else Impact(ImpactStage.DAMAGE)
