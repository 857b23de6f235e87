"""Morale: shaken, fleeing and rallied."""

from fractions import Fraction

from attrs import evolve

from skirmish.model.answers import Decision, Dice, Kind, Pass, React, Retreat, Roll
from skirmish.model.content import Rules
from skirmish.model.events import Change, Tested, Trial
from skirmish.model.grid import distance
from skirmish.model.state import State
from skirmish.model.steps import Attempt, MoraleTest, Occasion
from skirmish.model.traits import Effect
from skirmish.model.unit import Mark, Unit
from skirmish.rules import stats, travel
from skirmish.rules.dice import chance, passes_morale
from skirmish.rules.maneuvers import plan_shift
from skirmish.rules.work import Handler, Work, offer

COMMANDER_REACH = 4


def morale_chance(rules: Rules, unit: Unit) -> Fraction:
    penalty = stats.dice_penalty(stats.crippled(rules, unit))
    return chance(2, lambda dice: passes_morale(dice, penalty, stats.morale(rules, unit)))


def _may_reroll(state: State, unit: Unit) -> bool:
    return stats.reaction_points(unit) > 0 and any(
        friend.commander and distance(friend.cell, unit.cell) <= COMMANDER_REACH for friend in state.squad(unit.side)
    )


def _ask(rules: Rules, state: State, step: MoraleTest) -> Decision | Roll | None:
    unit = state.units[step.unit]
    if not unit.active or stats.standing(rules, unit).on(Effect.FEARLESS):
        return None
    return offer(Kind.REROLL, state.units[step.unit]) if step.attempt is Attempt.OFFER_REROLL else Roll(2)


def _run(work: Work, step: MoraleTest, answer: Dice | React | Pass | None) -> None:
    if answer is None:
        return
    unit = work.unit(step.unit)
    if isinstance(answer, React):
        work.spend(unit.id)
        work.announce(unit.id, Change.REROLLED)
        work.push(evolve(step, attempt=Attempt.SECOND))
        return
    if isinstance(answer, Pass):
        _fail(work, step)
        return
    penalty, score = stats.dice_penalty(stats.crippled(work.rules, unit)), stats.morale(work.rules, unit)
    passed = passes_morale(answer, penalty, score)
    work.emit(Tested(unit.id, Trial.MORALE, answer, penalty, score, passed))
    if passed:
        if step.occasion is Occasion.RALLY:
            work.unmark(unit.id, Mark.FLEEING)
            work.announce(unit.id, Change.RALLIED)
    elif step.attempt is Attempt.FIRST and _may_reroll(work.state, unit):
        work.push(evolve(step, attempt=Attempt.OFFER_REROLL))
    else:
        _fail(work, step)


def _fail(work: Work, step: MoraleTest) -> None:
    if step.occasion is Occasion.CRIPPLED:
        work.mark(step.unit, Mark.SHAKEN)
        work.announce(step.unit, Change.SHAKEN)
        journey = plan_shift(work.rules, work.state, Retreat(step.unit))
        if journey.path:
            travel.set_out(work, journey)
    elif step.occasion is Occasion.CORNERED:
        work.mark(step.unit, Mark.FLEEING)
        work.announce(step.unit, Change.FLEEING)


HANDLERS: dict[type, Handler] = {MoraleTest: Handler(_run, _ask)}
