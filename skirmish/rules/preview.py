"""What a position would lead to: the attacks that it opens, and the ones that it invites."""

from attrs import evolve

from skirmish.model.answers import Attack
from skirmish.model.content import Rules, Use
from skirmish.model.grid import distance, facing_towards
from skirmish.model.state import State
from skirmish.model.unit import Unit
from skirmish.rules import forecast, sight, targeting
from skirmish.rules.odds import Odds, attack_odds


def best_attack(rules: Rules, state: State, attacker: Unit, target: Unit, may_pivot: bool = False) -> Odds | None:
    """The odds of the plain attack, in either round, that is most likely to do damage."""
    state = targeting.between_rounds(state)
    faced = sight.in_arc(attacker.cell, attacker.facing, target.cell)
    if not (faced or may_pivot):
        return None
    pivot = None if faced else facing_towards(attacker.cell, target.cell)
    adjacent = distance(attacker.cell, target.cell) == 1
    plans = (
        targeting.plan_attack(rules, state, Attack(attacker.id, index, target.id, (), pivot))
        for index in targeting.ready_weapons(rules, attacker)
        if adjacent or rules.weapons[attacker.mounts[index].weapon].use is not Use.MELEE
    )
    return max((attack_odds(plan.terms) for plan in plans if not plan.refusal), key=lambda o: o.harms, default=None)


def best_reply(rules: Rules, state: State, enemy: Unit, unit: Unit) -> Odds | None:
    """The same for an enemy, from where it stands, turning to face the unit if it still can."""
    if forecast.may_still_turn(state, enemy):
        enemy = evolve(enemy, facing=facing_towards(enemy.cell, unit.cell))
        state = state.with_unit(enemy)
    return best_attack(rules, state, enemy, unit, may_pivot=True)
