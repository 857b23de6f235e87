"""Who may attack whom, with what, and at what cost."""

from collections.abc import Iterator
from itertools import combinations

from attrs import evolve, frozen

from skirmish.model.answers import Attack
from skirmish.model.attack import Terms
from skirmish.model.content import Rules, Use
from skirmish.model.grid import FACINGS, distance, facing_towards
from skirmish.model.state import State
from skirmish.model.steps import Bystander, Phase
from skirmish.model.traits import Effect, Hook
from skirmish.model.unit import Mark, Unit
from skirmish.rules import sight, stats
from skirmish.rules.effects import rules_on
from skirmish.rules.terms import Situation, assess, options_for

PIVOT_AP = 1
EXTRA_ATTACK_AP = 1
MOST_REACTIONS = 3  # a reroll, a parry and a block


@frozen
class Plan:
    """An attack as it would be made. `refusal` says why it cannot be."""

    attack: Attack
    situation: Situation
    terms: Terms
    ap: int
    refusal: str | None


def situation_of(rules: Rules, state: State, attacker: Unit, attack: Attack) -> Situation:
    target = state.units[attack.target]
    weapon = attacker.mounts[attack.weapon].weapon
    engaged = sight.engaged_with(rules, state, attacker)
    return Situation(
        attacker=stats.fighter(rules, attacker),
        weapon=weapon,
        target=stats.fighter(rules, target),
        distance=distance(attacker.cell, target.cell),
        cover=stats.cover(rules, state.board, target),
        options=attack.options,
        moved=Mark.MOVED in attacker.marks,
        charging=attacker.charge_target == target.id,
        engaged_elsewhere=bool(engaged) and all(enemy.id != target.id for enemy in engaged),
        repeat=_fired(attacker, weapon) > 0,
        target_ap=min(MOST_REACTIONS, stats.reaction_points(target)),
    )


def plan_attack(rules: Rules, state: State, attack: Attack) -> Plan:
    """Outside the two attack rounds, this is the attack as it would be in the round that suits it."""
    attacker = _pivoted(state, attack)
    situation = situation_of(rules, state, attacker, attack)
    terms = assess(rules, situation)
    ap = terms.ap_cost + (0 if attack.pivot is None else PIVOT_AP)
    if not (terms.free or stats.has_free_attack(attacker)):
        ap += EXTRA_ATTACK_AP
    return Plan(attack, situation, terms, ap, _refusal(rules, state, attacker, attack, terms, ap))


def between_rounds(state: State) -> State:
    """The battle as if neither round had begun, to look at the attacks of both."""
    return evolve(state, phase=Phase.MOVEMENT)


def refuse_attack(rules: Rules, state: State, side: int, attack: Attack) -> str | None:
    """Why an attack is illegal, even one that names no real unit or weapon."""
    if attack.unit not in (unit.id for unit in state.squad(side)):
        return "That is not one of your active units."
    attacker = state.units[attack.unit]
    if attack.target not in (enemy.id for enemy in state.enemies(attacker)):
        return "That is not an active enemy."
    if attack.weapon not in range(len(attacker.mounts)):
        return f"{attacker.name} has no such weapon."
    if attack.pivot is not None and (attack.pivot not in FACINGS or attack.pivot == attacker.facing):
        return "A pivot needs a new facing, from 0 to 7."
    if len(set(attack.options)) < len(attack.options):
        return "An option can be declared only once."
    return plan_attack(rules, state, attack).refusal


def refuse_attacker(rules: Rules, unit: Unit) -> str | None:
    if Mark.FLEEING in unit.marks:
        return f"{unit.name} is fleeing."
    if Mark.RAN in unit.marks:
        return f"{unit.name} ran this turn."
    if Mark.ATTACKED in unit.marks and stats.standing(rules, unit).on(Effect.ONE_ATTACK):
        return f"{unit.name} can attack only once a turn."
    return None


def ready_weapons(rules: Rules, unit: Unit) -> list[int]:
    """The mounts that have not been used up, this turn or for good."""
    return [index for index in range(len(unit.mounts)) if _refuse_mount(rules, unit, index) is None]


def attacks_by(
    rules: Rules, state: State, unit: Unit, every_pivot: bool = True, targets: list[Unit] | None = None
) -> Iterator[Plan]:
    """Every legal attack of one unit; or, without `every_pivot`, those that pivot only when they must, and squarely."""
    if refuse_attacker(rules, unit) or not (unit.ap or stats.has_free_attack(unit) or _has_bonus_attacks(rules, unit)):
        return
    weapons = ready_weapons(rules, unit)
    for target in state.enemies(unit) if targets is None else targets:
        adjacent = distance(unit.cell, target.cell) == 1
        if state.phase is Phase.MELEE and not adjacent:
            continue
        pivots: list[int | None] = [None] if sight.in_arc(unit.cell, unit.facing, target.cell) else []
        if unit.ap >= PIVOT_AP and every_pivot:
            pivots += [facing for facing in sight.facings_with(unit.cell, target.cell) if facing != unit.facing]
        elif unit.ap >= PIVOT_AP and not pivots:
            pivots = [facing_towards(unit.cell, target.cell)]
        for weapon in weapons:
            if adjacent or rules.weapons[unit.mounts[weapon].weapon].use is not Use.MELEE:
                for pivot in pivots:
                    yield from _with_options(rules, state, Attack(unit.id, weapon, target.id, (), pivot))


def legal_attacks(rules: Rules, state: State, side: int) -> Iterator[Plan]:
    return (plan for unit in state.squad(side) for plan in attacks_by(rules, state, unit))


def bystanders(rules: Rules, state: State, plan: Plan) -> tuple[Bystander, ...]:
    """The other enemies that a splash would hit, lowest id first."""
    if not plan.terms.splash:
        return ()
    attacker, target = _pivoted(state, plan.attack), state.units[plan.attack.target]
    near = [
        enemy
        for enemy in state.enemies(attacker)
        if distance(enemy.cell, target.cell) == 1 and not _refuse_line(rules, state, attacker, enemy, plan.terms)
    ]
    return tuple(
        Bystander(enemy.id, plan_attack(rules, state, evolve(plan.attack, target=enemy.id)).terms.impact)
        for enemy in near[: plan.terms.splash]
    )


def _with_options(rules: Rules, state: State, plain: Attack) -> Iterator[Plan]:
    plan = plan_attack(rules, state, plain)
    if plan.refusal:
        return
    yield plan
    spare = state.units[plain.unit].ap - plan.ap
    offered = options_for(rules, plan.situation)
    for count in range(1, len(offered) + 1):
        for options in combinations(offered, count):
            if sum(cost.ap for option in options if (cost := rules.traits[option].option)) <= spare:
                dearer = plan_attack(rules, state, evolve(plain, options=options))
                if not dearer.refusal:
                    yield dearer


def _has_bonus_attacks(rules: Rules, unit: Unit) -> bool:
    borne = rules_on(rules, stats.all_traits(rules, stats.fighter(rules, unit)), Hook.ATTACK)
    return any(Effect.FREE_ATTACK in rule.effects for _, _, rule in borne)


def guards(rules: Rules, state: State, attack: Attack) -> tuple[Bystander, ...]:
    """The target's friends that may take its hit, best armoured first."""
    target = state.units[attack.target]
    reach = stats.standing(rules, target).highest(Effect.GUARDED_WITHIN)
    near = [
        unit
        for unit in (state.squad(target.side) if reach else ())
        if not unit.asset and unit.id != target.id and distance(unit.cell, target.cell) <= reach
        if unit.marks.isdisjoint({Mark.RAN, Mark.DOWN, Mark.FLEEING})
    ]
    found = [
        Bystander(unit.id, plan_attack(rules, state, evolve(attack, target=unit.id)).terms.impact) for unit in near
    ]
    return tuple(sorted(found, key=lambda guard: -guard.terms.armor))


def _pivoted(state: State, attack: Attack) -> Unit:
    unit = state.units[attack.unit]
    return unit if attack.pivot is None else evolve(unit, facing=attack.pivot)


def _fired(unit: Unit, weapon: str) -> int:
    return sum(mount.used for mount in unit.mounts if mount.weapon == weapon)


def _refuse_mount(rules: Rules, unit: Unit, index: int) -> str | None:
    mount = unit.mounts[index]
    weapon = rules.weapons[mount.weapon]
    if weapon.use is Use.PASSIVE:
        return f"The {weapon.name} cannot attack."
    if mount.reloads == 0:
        return f"The {weapon.name} is empty."
    if mount.used >= weapon.uses:
        return f"{weapon.name}: already used this turn."
    return None


def _refuse_line(rules: Rules, state: State, attacker: Unit, target: Unit, terms: Terms) -> str | None:
    if terms.needs_sight and not sight.sees(rules, state.board, attacker, target):
        return "No line of sight."
    if not sight.in_arc(attacker.cell, attacker.facing, target.cell):
        return f"Outside {attacker.name}'s arc."
    return None


def _refusal(rules: Rules, state: State, attacker: Unit, attack: Attack, terms: Terms, ap: int) -> str | None:
    if reason := refuse_attacker(rules, attacker) or _refuse_mount(rules, attacker, attack.weapon):
        return reason
    mount = attacker.mounts[attack.weapon]
    weapon = rules.weapons[mount.weapon]
    if state.phase is Phase.SHOOTING and not terms.early:
        return "Melee comes after the shooting."
    if state.phase is Phase.MELEE and weapon.use is not Use.MELEE:
        return "The shooting is over for this turn."
    if terms.per_turn is not None and _fired(attacker, weapon.id) >= terms.per_turn:
        return f"Only {terms.per_turn} {weapon.name} a turn."
    if attack.pivot is not None and Mark.DOWN in attacker.marks:
        return f"{attacker.name} is down and cannot pivot."
    if reason := terms.refusal or _refuse_line(rules, state, attacker, state.units[attack.target], terms):
        return reason
    if terms.reload_cost > (mount.reloads or 0):
        return f"Needs {terms.reload_cost} Reloads."
    if ap > attacker.ap:
        return f"Needs {ap} AP; {attacker.name} has {attacker.ap or 'none'}."
    return None
