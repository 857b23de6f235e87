"""The odds of the reaction that is on offer."""

from fractions import Fraction

from attrs import frozen

from skirmish.model.attack import ImpactStage
from skirmish.model.content import Rules
from skirmish.model.events import Trial
from skirmish.model.state import State
from skirmish.model.steps import Aiming, BreakAway, Bystander, Guarding, MoraleTest, Striking
from skirmish.rules import morale, resolver, stats, travel
from skirmish.rules.dice import chance
from skirmish.rules.odds import BLOCKING, Odds, aim_odds, impact_odds


@frozen
class ReactionOutlook:
    """In an attack, the odds either way assume that the unit goes on to block if it still can."""

    unit: int
    trial: Trial | None
    chance: Fraction
    attacker: int | None = None
    power: int | None = None
    if_taken: Odds | None = None
    if_declined: Odds | None = None
    may_block: bool = False
    ward: int | None = None  # whose hit it would take; `if_declined` is then about that unit


def reaction_outlook(rules: Rules, state: State) -> ReactionOutlook:
    step = state.stack[0]
    if isinstance(step, Striking):
        return _against_a_hit(rules, state, step)
    if isinstance(step, Guarding):
        taken, declined = (_hit_on(rules, state, who, step.power) for who in (step.guards[0], step.target))
        return ReactionOutlook(
            step.guards[0].unit, None, Fraction(1), step.unit, step.power, taken, declined, ward=step.target.unit
        )
    if isinstance(step, Aiming):
        taken, declined = (
            aim_odds(step.terms, resolver.react_to_aim(step.terms.aim, step.aim, spend), BLOCKING)
            for spend in (True, False)
        )
        return ReactionOutlook(step.target, Trial.DODGE, 1 - taken.hit, step.unit, None, taken, declined)
    if isinstance(step, BreakAway):
        unit = state.units[step.journey.unit]
        return ReactionOutlook(unit.id, Trial.BREAK_AWAY, travel.maneuver_chance(rules, unit))
    assert isinstance(step, MoraleTest), "no reaction is on offer"
    return ReactionOutlook(step.unit, Trial.MORALE, morale.morale_chance(rules, state.units[step.unit]))


def _hit_on(rules: Rules, state: State, who: Bystander, power: int) -> Odds:
    unit = state.units[who.unit]
    impact = resolver.begin_impact(who.terms, power, stats.reaction_points(unit))
    return impact_odds(who.terms, impact, stats.crippled(rules, unit), BLOCKING)


def _against_a_hit(rules: Rules, state: State, step: Striking) -> ReactionOutlook:
    terms, power, crippled = step.terms, step.impact.power, stats.crippled(rules, state.units[step.target])
    taken, declined = (
        impact_odds(terms, resolver.react_to_impact(terms, step.impact, spend), crippled, BLOCKING)
        for spend in (True, False)
    )
    if step.impact.stage is ImpactStage.OFFER_PARRY:
        trial, works = Trial.PARRY, chance(2, lambda dice: resolver.parries(terms, dice))
    else:
        trial, works = Trial.BLOCK, chance(1, lambda dice: resolver.blocks(terms, power, dice[0]))
    return ReactionOutlook(
        step.target, trial, works, step.unit, power, taken, declined, resolver.blocks(terms, power, 6)
    )
