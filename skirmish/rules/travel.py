"""Makes a journey, with the tests that it takes to leave an enemy's zone."""

from fractions import Fraction
from math import prod

from attrs import evolve

from skirmish.model.answers import Decision, Dice, Kind, Pass, React, Roll
from skirmish.model.content import Rules
from skirmish.model.events import Change, Moved, Tested, Trial
from skirmish.model.state import State
from skirmish.model.steps import Attempt, BreakAway, Gait, Journey, TurnOnly
from skirmish.model.unit import Mark, Status, Unit
from skirmish.rules import damage, hazards, objectives, reach, sight, stats
from skirmish.rules.dice import chance, passes_below
from skirmish.rules.work import Handler, Work, offer


def set_out(work: Work, journey: Journey) -> None:
    """Make a journey that was planned on what its side could see."""
    if holders := _to_break_from(work.rules, work.state, work.unit(journey.unit), journey):
        work.push(BreakAway(journey, _grips(work.rules, holders)))
    else:
        _arrive(work, journey)


def _arrive(work: Work, planned: Journey) -> None:
    journey = _cut_short(work.rules, work.state, planned)
    work.state = work.state.with_unit(reach.arrived(work.unit(journey.unit), journey))
    if journey.target is not None:
        work.mark(journey.target, Mark.PINNED)
    work.emit(Moved(journey))
    if journey is not planned:
        work.announce(journey.unit, Change.BUMPED)
    unit = work.unit(journey.unit)
    exits = objectives.exits(work.rules, work.state, unit)
    if exits is not None and exits[unit.cell[1], unit.cell[0]] and not unit.flying:
        work.announce(unit.id, Change.EXITED)
        damage.remove(work, unit.id, Status.EXITED)
    elif journey.path:
        hazards.come_near(work, unit)


def _cut_short(rules: Rules, state: State, journey: Journey) -> Journey:
    """A unit stops short of an enemy that it had not seen."""
    unit = state.units[journey.unit]
    lurking = {enemy.cell for enemy in state.enemies(unit) if Mark.UNSEEN in enemy.marks}
    passes_over = unit.flying or stats.stride(rules, unit).drifts
    last = len(journey.path) - 1
    stops = (i for i, cell in enumerate(journey.path) if i == last or not (passes_over or i < journey.jump - 1))
    end = next((i for i in stops if journey.path[i] in lurking), None) if lurking else None
    if end is None:
        return journey
    path, footing = list(journey.path[:end]), reach.footing(rules, state, unit, unit.flying)
    while path and not footing[path[-1][1], path[-1][0]]:
        path.pop()
    return evolve(journey, path=tuple(path), target=None, jump=min(journey.jump, len(path)))


def maneuver_chance(rules: Rules, unit: Unit) -> Fraction:
    return chance(2, lambda dice: passes_below(dice, _penalty(rules, unit), stats.maneuver(rules, unit)))


def journey_chance(rules: Rules, state: State, unit: Unit, journey: Journey) -> Fraction | None:
    """The chance that a unit, in its mode for the journey, gets away with no reroll; None if that takes no test."""
    holders = _to_break_from(rules, state, unit, journey)
    return chance_to_leave(rules, unit, holders) if holders else None


def chance_to_leave(rules: Rules, unit: Unit, holders: list[Unit]) -> Fraction:
    return maneuver_chance(rules, unit) * prod(_slip_chance(grip) for grip in _grips(rules, holders))


def _to_break_from(rules: Rules, state: State, unit: Unit, journey: Journey) -> list[Unit]:
    """The enemies whose zone the unit starts in and ends outside."""
    if not journey.path or journey.gait in (Gait.RETREAT, Gait.FLEE):
        return []
    there = evolve(unit, cell=journey.path[-1])
    holders = sight.zone_holders(rules, state, unit)
    return [enemy for enemy in holders if not sight.in_zone(rules, state.board, enemy, there)]


def _slips(dice: Dice, grip: int) -> bool:
    return dice[0] >= grip


def _slip_chance(grip: int) -> Fraction:
    return chance(1, lambda dice: _slips(dice, grip))


def _grips(rules: Rules, holders: list[Unit]) -> tuple[int, ...]:
    return tuple(grip for holder in holders if (grip := stats.grip(rules, holder)))


def _penalty(rules: Rules, unit: Unit) -> int:
    return stats.dice_penalty(stats.crippled(rules, unit))


def _ask(rules: Rules, state: State, step: BreakAway) -> Decision | Roll:
    if step.attempt is Attempt.OFFER_REROLL:
        return offer(Kind.REROLL, state.units[step.journey.unit])
    return Roll(1 if step.grips else 2)


def _run(work: Work, step: BreakAway, answer: Dice | React | Pass) -> None:
    unit = work.unit(step.journey.unit)
    if isinstance(answer, React):
        work.spend(unit.id)
        work.announce(unit.id, Change.REROLLED)
        work.push(evolve(step, attempt=Attempt.SECOND))
    elif isinstance(answer, Pass):
        work.push(TurnOnly(unit.id))
    elif step.grips:
        passed = _slips(answer, step.grips[0])
        work.emit(Tested(unit.id, Trial.GRIP, answer, 0, step.grips[0], passed))
        work.push(evolve(step, grips=step.grips[1:]) if passed else TurnOnly(unit.id))
    else:
        penalty, score = _penalty(work.rules, unit), stats.maneuver(work.rules, unit)
        passed = passes_below(answer, penalty, score)
        work.emit(Tested(unit.id, Trial.BREAK_AWAY, answer, penalty, score, passed))
        if passed:
            _arrive(work, step.journey)
        elif step.attempt is Attempt.FIRST and unit.ap:
            work.push(evolve(step, attempt=Attempt.OFFER_REROLL))
        else:
            work.push(TurnOnly(unit.id))


HANDLERS: dict[type, Handler] = {BreakAway: Handler(_run, _ask)}
