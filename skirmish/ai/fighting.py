"""Chooses attacks, and whether to react."""

from itertools import islice

from skirmish.ai.appraisal import Appraisal
from skirmish.model.answers import Answer, Decision, Kind, Pass, React
from skirmish.model.content import Use
from skirmish.model.events import Trial
from skirmish.model.grid import distance
from skirmish.model.steps import Phase
from skirmish.model.unit import Unit
from skirmish.rules import resolver, stats, targeting
from skirmish.rules.odds import DEFENDING, Odds, attack_odds, impact_odds
from skirmish.rules.reactions import reaction_outlook
from skirmish.rules.targeting import Plan

# Guesses about play.
SHOT_DENIED = 0.12  # of a unit's worth, for disabling it before it has attacked
RELOAD_NEED = (1.0, 0.45, 0.2, 0.05)  # how likely the first, second… Reload left is to be needed over five more turns
SECOND_TRY = 2.0  # points, for a second try at getting away or at keeping one's nerve
LEAST_WORTH = 0.01
ATTACKERS_WEIGHED = 6
SPARE_TARGETS = 2


def attack_gains(appraisal: Appraisal, units: list[Unit]) -> list[tuple[float, Plan]]:
    """Each legal attack of these units, best first, with how much better it is than holding fire."""
    gains = [gain for unit in units for gain in _gains_of(appraisal, unit)]
    return sorted(gains, key=lambda gain: -gain[0])


def choose_attack(appraisal: Appraisal) -> Answer:
    """The best attack of the first few units that have one worth making."""
    squad = sorted(appraisal.state.squad(appraisal.side), key=lambda unit: not stats.has_free_attack(unit))
    for first in range(0, len(squad), ATTACKERS_WEIGHED):
        gains = attack_gains(appraisal, squad[first : first + ATTACKERS_WEIGHED])
        if gains and gains[0][0] > LEAST_WORTH:
            return gains[0][1].attack
    return Pass()


def _shortlist(appraisal: Appraisal, unit: Unit) -> list[Unit]:
    """The nearest enemies, and beyond them the nearest that it has in its sights."""
    near = appraisal.nearest_enemies(unit)
    farther = sorted(
        (e for e in appraisal.state.enemies(unit) if e not in near), key=lambda e: distance(e.cell, unit.cell)
    )
    in_sights = sum(appraisal.bears_on(unit, enemy) for enemy in near) if farther else 0
    return near + list(islice((e for e in farther if appraisal.bears_on(unit, e)), max(0, SPARE_TARGETS - in_sights)))


def _gains_of(appraisal: Appraisal, unit: Unit) -> list[tuple[float, Plan]]:
    rules = appraisal.rules
    plans = list(targeting.attacks_by(rules, appraisal.state, unit, False, _shortlist(appraisal, unit)))
    if not plans:
        return []
    attacker, block = appraisal.shooter(unit), appraisal.block_worth(unit) if unit.ap else 0.0
    melee = [weapon for weapon in attacker.ready if rules.weapons[weapon].use is Use.MELEE]
    later = attacker._replace(ready=tuple(melee) if appraisal.state.phase is Phase.SHOOTING else ())
    holding = appraisal.best_use(appraisal.attacks_left(unit, later), block, unit.ap)
    follow_ups = {}
    for weapon in dict.fromkeys(plan.situation.weapon for plan in plans):
        rest = list(attacker.ready)
        rest.remove(weapon)
        follow_ups[weapon] = appraisal.attacks_left(unit, attacker._replace(ready=tuple(rest), free_attack=False))
    gains = []
    for plan in plans:
        worth = _worth(appraisal, unit, plan)
        rest_of_turn = appraisal.best_use(follow_ups[plan.situation.weapon], block, unit.ap - plan.ap)
        gains.append((worth + rest_of_turn - holding if worth > 0 else -holding, plan))
    return gains


def _worth(appraisal: Appraisal, unit: Unit, plan: Plan) -> float:
    target = appraisal.state.units[plan.attack.target]
    odds, stakes = attack_odds(plan.terms, DEFENDING), appraisal.stakes(target)
    harm = stakes.of(odds)
    worth = harm + _splash_worth(appraisal, plan, odds)
    if stats.has_free_attack(target):
        worth += float(odds.disable) * (stakes.damage + stakes.disable) * SHOT_DENIED
    return worth - appraisal.profile.ammunition * _ammunition_cost(appraisal, unit, plan, odds)


def _splash_worth(appraisal: Appraisal, plan: Plan, odds: Odds) -> float:
    worth = 0.0
    for bystander in targeting.bystanders(appraisal.rules, appraisal.state, plan):
        unit = appraisal.state.units[bystander.unit]
        power = plan.terms.power + resolver.SPLASH_BULLET
        impact = resolver.begin_impact(bystander.terms, power, stats.reaction_points(unit))
        hit = impact_odds(bystander.terms, impact, stats.crippled(appraisal.rules, unit), DEFENDING)
        worth += float(odds.splash) * appraisal.stakes(unit).of(hit)
    return worth


def _ammunition_cost(appraisal: Appraisal, unit: Unit, plan: Plan, odds: Odds) -> float:
    """The later shots that this one may cost, each reckoned as a plain shot at middle range."""
    reloads = unit.mounts[plan.attack.weapon].reloads
    if reloads is None or not appraisal.turns_left:
        return 0.0
    target = appraisal.state.units[plan.attack.target]
    attacker = appraisal.shooter(unit)._replace(ap=0, free_attack=True, moved=False)
    middle_range = appraisal.rules.ruleset.short_range + 1

    def shot(ready: tuple[str, ...]) -> float:
        return float(appraisal.volleys(attacker._replace(ready=ready), target, False)[0, 1, middle_range])

    spare = tuple(m.weapon for index, m in enumerate(unit.mounts) if index != plan.attack.weapon and m.reloads != 0)
    lost_shot = max(0.0, shot((plan.situation.weapon,)) - 0.8 * shot(spare))

    def need(left: int) -> float:
        if left < 1:
            return 0.0
        return RELOAD_NEED[min(left, len(RELOAD_NEED)) - 1] * (min(5, appraisal.turns_left) / 5) ** min(left - 1, 1)

    burnt = sum(need(reloads - spent) for spent in range(plan.terms.reload_cost))
    at_risk = float(odds.lose_reload) * need(reloads - plan.terms.reload_cost)
    return (burnt + at_risk) * lost_shot * min(5, appraisal.turns_left) * 0.5


def choose_reaction(appraisal: Appraisal, decision: Decision) -> Answer:
    outlook = reaction_outlook(appraisal.rules, appraisal.state)
    unit = appraisal.state.units[outlook.unit]
    if outlook.ward is not None and outlook.if_taken and outlook.if_declined:
        spared = appraisal.stakes(appraisal.state.units[outlook.ward]).of(outlook.if_declined)
        return React() if spared > appraisal.stakes(unit).of(outlook.if_taken) else Pass()
    if outlook.if_taken is None or outlook.if_declined is None:
        errand = appraisal.planner.errand(unit)
        held_up = errand.haste * min(appraisal.march_of(unit), stats.speed(appraisal.rules, unit))
        gain = (SECOND_TRY + held_up * (outlook.trial is Trial.BREAK_AWAY)) * float(outlook.chance)
    else:
        stakes = appraisal.stakes(unit)
        gain = stakes.of(outlook.if_declined) - stakes.of(outlook.if_taken)
    attacks = appraisal.attacks_left(unit, appraisal.shooter(unit))
    block = appraisal.block_worth(unit) if decision.kind is not Kind.REROLL or outlook.if_taken else 0.0
    cost = appraisal.best_use(attacks, block, unit.ap) - appraisal.best_use(attacks, block, unit.ap - 1)
    return React() if gain > cost else Pass()
