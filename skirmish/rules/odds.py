"""Exact odds, found by walking the resolver over every roll and merging the states that are equal."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from attrs import frozen

from skirmish.model.answers import Dice, Kind
from skirmish.model.attack import Aim, AimStage, AimTerms, Impact, ImpactTerms, Result, Terms
from skirmish.rules import resolver
from skirmish.rules.dice import throws

S = TypeVar("S")
E = TypeVar("E")

# Chances are whole shares of this, which stays exact for more dice than one attack can roll.
WHOLE = 6**24

Reactions = frozenset[Kind]
"""The reactions that the target takes whenever they are on offer."""

NO_REACTION: Reactions = frozenset()
BLOCKING: Reactions = frozenset({Kind.BLOCK})
DEFENDING: Reactions = frozenset({Kind.BLOCK, Kind.REROLL})


@frozen
class Odds:
    """Chances from 0 to 1, as exact fractions."""

    hit: Fraction
    penetrate: Fraction  # hits, is not parried, and POW is enough for the Armor
    damage: Fraction  # a counter, or worse
    disable: Fraction  # out of action
    knockdown: Fraction
    stun: Fraction
    splash: Fraction
    lose_reload: Fraction

    @cached_property
    def harms(self) -> tuple[float, float, float, float]:
        return float(self.damage), float(self.disable), float(self.knockdown), float(self.stun)


def attack_odds(terms: Terms, reactions: Reactions = NO_REACTION, need: int | None = None) -> Odds:
    """The odds of an attack, or of the same attack if it needed another score to hit."""
    return _attack_odds(
        terms.aim,
        terms.need if need is None else need,
        terms.impact,
        terms.power,
        terms.target_ap if reactions else 0,
        reactions if terms.target_ap else NO_REACTION,
        terms.target_crippled,
        terms.lose_reload_on,
        terms.splash > 0,
    )


def impact_odds(terms: ImpactTerms, impact: Impact, crippled: bool, reactions: Reactions = NO_REACTION) -> Odds:
    """The odds from the middle of a hit."""
    return _summed(_impact_ends(terms, impact, reactions), crippled)


def aim_odds(terms: Terms, aim: Aim, reactions: Reactions = NO_REACTION) -> Odds:
    """The odds from the middle of an aim."""
    ends = _aim_ends(terms.aim, aim, Kind.REROLL in reactions)
    return _summed(_results(ends, terms.impact, terms.power, reactions), terms.target_crippled)


@lru_cache(maxsize=8192)
def _attack_odds(
    aim: AimTerms,
    need: int,
    impact: ImpactTerms,
    power: int,
    ap: int,
    reactions: Reactions,
    crippled: bool,
    lose_reload_on: int,
    splashes: bool,
) -> Odds:
    # An aim that cannot spend the target's AP is walked once, whatever the AP.
    rerolls = Kind.REROLL in reactions and aim.dodge_below is not None
    ends = _aim_ends(aim, resolver.begin_aim(aim, need, ap if rerolls else 0), rerolls)
    splash = sum(share for end, share in ends if splashes and end.hit and end.bullet == resolver.SPLASH_BULLET)
    lose_reload = sum(share for end, share in ends if end.bullet <= lose_reload_on)
    return _summed(_results(ends, impact, power, reactions, 0 if rerolls else ap), crippled, splash, lose_reload)


class _AimEnd(NamedTuple):
    hit: bool
    bullet: int
    boost: int
    ap: int


@lru_cache(maxsize=8192)
def _aim_ends(terms: AimTerms, aim: Aim, rerolls: bool) -> tuple[tuple[_AimEnd, int], ...]:
    if aim.stage in resolver.AIM_ENDS:
        hit = aim.stage is AimStage.HIT
        return ((_AimEnd(hit, aim.bullets[-1], aim.boost if hit else 0, aim.ap), WHOLE),)
    if aim.stage is AimStage.OFFER_REROLL:
        return _aim_ends(terms, resolver.react_to_aim(terms, aim, rerolls), rerolls)
    count = resolver.aim_dice(terms, aim)
    return _merged(count, lambda dice: resolver.roll_aim(terms, aim, dice), lambda a: _aim_ends(terms, a, rerolls))


def _merged(
    count: int, roll: Callable[[Dice], S], ends_of: Callable[[S], Iterable[tuple[E, int]]]
) -> tuple[tuple[E, int], ...]:
    """The ends of every throw of `count` dice, with their shares."""
    ways_to: dict[S, int] = defaultdict(int)
    for dice, ways in throws(count):
        ways_to[roll(dice)] += ways
    ends: dict[E, int] = defaultdict(int)
    for state, ways in ways_to.items():
        for end, share in ends_of(state):
            ends[end] += share * ways
    return tuple((end, share // 6**count) for end, share in ends.items())


@lru_cache(maxsize=4096)
def _impact_ends(terms: ImpactTerms, impact: Impact, reactions: Reactions) -> tuple[tuple[Result, int], ...]:
    if impact.result is not None:
        return ((impact.result, WHOLE),)
    if offer := resolver.IMPACT_OFFERS.get(impact.stage):
        return _impact_ends(terms, resolver.react_to_impact(terms, impact, offer in reactions), reactions)
    return _merged(
        resolver.IMPACT_DICE[impact.stage],
        lambda dice: resolver.roll_impact(terms, impact, dice),
        lambda after: _impact_ends(terms, after, reactions),
    )


@lru_cache(maxsize=4096)
def _hit_ends(terms: ImpactTerms, power: int, ap: int, reactions: Reactions) -> tuple[tuple[Result, int], ...]:
    return _impact_ends(terms, resolver.begin_impact(terms, power, ap), reactions)


def _results(
    ends: Iterable[tuple[_AimEnd, int]], terms: ImpactTerms, power: int, reactions: Reactions, more_ap: int = 0
) -> Iterable[tuple[Result, int]]:
    hits: dict[tuple[int, int], int] = defaultdict(int)
    for end, share in ends:
        if end.hit:
            hits[power + end.boost, end.ap + more_ap] += share
    for (total_power, ap), share in hits.items():
        for result, part in _hit_ends(terms, total_power, ap, reactions):
            yield result, share * part // WHOLE


def _summed(results: Iterable[tuple[Result, int]], crippled: bool, splash: int = 0, lose_reload: int = 0) -> Odds:
    shares = dict.fromkeys(Result, 0)
    for result, share in results:
        shares[result] += share
    hit = sum(shares.values())
    counter = sum(shares[result] for result in resolver.COUNTER_RESULTS)
    disable = sum(shares[result] for result in resolver.OUT_RESULTS[crippled])
    return Odds(
        hit=Fraction(hit, WHOLE),
        penetrate=Fraction(hit - shares[Result.PARRIED] - shares[Result.HELD], WHOLE),
        damage=Fraction(counter + shares[Result.DISABLING], WHOLE),
        disable=Fraction(disable, WHOLE),
        knockdown=Fraction(0 if crippled else shares[Result.KNOCKDOWN], WHOLE),
        stun=Fraction(shares[Result.STUNNED], WHOLE),
        splash=Fraction(splash, WHOLE),
        lose_reload=Fraction(lose_reload, WHOLE),
    )
