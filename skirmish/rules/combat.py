"""The combat phase: the two attack rounds, and each attack from declaration to ammunition."""

from attrs import evolve

from skirmish.model.answers import Answer, Attack, Decision, Dice, Kind, Pass, React, Roll
from skirmish.model.attack import AimStage, Impact, ImpactStage, ImpactTerms, Result
from skirmish.model.content import Rules
from skirmish.model.events import (
    ArmorStruck,
    AttackDeclared,
    AttackRolled,
    Change,
    DamageRolled,
    ReloadLost,
    Tested,
    Trial,
)
from skirmish.model.state import State, other
from skirmish.model.steps import Aiming, AttackRound, Bystander, Guarding, LoseReload, Phase, Splash, Striking
from skirmish.model.unit import Mark
from skirmish.rules import damage, fog, resolver, stats, targeting
from skirmish.rules.dice import chance, d3
from skirmish.rules.odds import attack_odds
from skirmish.rules.work import Handler, Work, offer


def _ask_round(rules: Rules, state: State, step: AttackRound) -> Decision | None:
    state = fog.view(state, step.side)
    if not any(targeting.legal_attacks(rules, state, step.side)):
        return None
    kind = Kind.SHOOT if state.phase is Phase.SHOOTING else Kind.MELEE
    return Decision(
        step.side, kind, lambda: (*(plan.attack for plan in targeting.legal_attacks(rules, state, step.side)), Pass())
    )


def _refuse_round(rules: Rules, state: State, step: AttackRound, answer: Answer) -> str | None:
    if isinstance(answer, Attack):
        return targeting.refuse_attack(rules, fog.view(state, step.side), step.side, answer)
    return None if isinstance(answer, Pass) else "Attack or pass."


def _run_round(work: Work, step: AttackRound, answer: Attack | Pass | None) -> None:
    if isinstance(answer, Attack):
        work.push(step if step.other_passed else AttackRound(other(step.side)))
        _declare(work, answer)
    elif not step.other_passed:
        work.push(AttackRound(other(step.side), other_passed=True))


def _declare(work: Work, attack: Attack) -> None:
    plan = targeting.plan_attack(work.rules, work.state, attack)
    terms, unit = plan.terms, work.unit(attack.unit)
    bystanders = targeting.bystanders(work.rules, work.state, plan)
    facing = unit.facing if attack.pivot is None else attack.pivot
    fog.expose(work, unit.id)
    marks = (
        work.unit(unit.id).marks | {Mark.ATTACKED} | ({Mark.USED_FREE_ATTACK} if stats.has_free_attack(unit) else set())
    )
    work.update(unit.id, ap=unit.ap - plan.ap, facing=facing, marks=marks)
    _use_mount(work, unit.id, attack.weapon, uses=1, reloads=terms.reload_cost)
    hit_chance = float(attack_odds(terms).hit)
    declared = AttackDeclared(
        unit.id, plan.situation.weapon, attack.target, attack.options, facing, plan.ap, hit_chance
    )
    work.emit(evolve(declared, mount=attack.weapon, reloads=terms.reload_cost))
    aim = resolver.begin_aim(terms.aim, terms.need, terms.target_ap)
    work.push(Aiming(unit.id, attack.weapon, attack.target, terms, bystanders, aim, attack.options))


def _use_mount(work: Work, unit_id: int, index: int, uses: int, reloads: int) -> None:
    mounts = list(work.unit(unit_id).mounts)
    mount = mounts[index]
    left = None if mount.reloads is None else mount.reloads - reloads
    mounts[index] = evolve(mount, used=mount.used + uses, reloads=left)
    work.update(unit_id, mounts=tuple(mounts))


def _ask_aiming(rules: Rules, state: State, step: Aiming) -> Decision | Roll:
    if step.aim.stage is AimStage.OFFER_REROLL:
        return offer(Kind.REROLL, state.units[step.target])
    return Roll(resolver.aim_dice(step.terms.aim, step.aim))


def _run_aiming(work: Work, step: Aiming, answer: Dice | React | Pass) -> None:
    terms, stage = step.terms.aim, step.aim.stage
    if not isinstance(answer, tuple):
        if spend := isinstance(answer, React):
            work.spend(step.target)
            work.announce(step.target, Change.REROLLED)
        aim = resolver.react_to_aim(terms, step.aim, spend)
    else:
        aim = resolver.roll_aim(terms, step.aim, answer)
        if stage is AimStage.WHITE:
            step = evolve(step, white=answer)
        elif stage is AimStage.REROLL:
            step = evolve(step, rerolled=(step.aim.bullets[0], answer[0]))
        elif stage in (AimStage.DODGE, AimStage.DODGE_AGAIN):
            dodged = resolver.dodges(terms, answer)
            work.emit(Tested(step.target, Trial.DODGE, answer, terms.dodge_penalty, terms.dodge_below or 0, dodged))
    step = evolve(step, aim=aim)
    if aim.stage in resolver.AIM_ENDS:
        _end_aim(work, step)
    else:
        work.push(step)


def _end_aim(work: Work, step: Aiming) -> None:
    aim, terms = step.aim, step.terms
    hit = aim.stage is AimStage.HIT
    defence = terms.defence if terms.aim.dodge_below is None else None
    bonus = sum(modifier.amount for modifier in terms.hit_modifiers)
    work.emit(
        AttackRolled(step.unit, step.target, step.white, aim.bullets, step.rerolled, aim.extra, bonus, defence, hit)
    )
    if aim.bullets[-1] <= terms.lose_reload_on:
        work.push(LoseReload(step.unit, step.mount))
    if hit:
        power = terms.power + aim.boost
        if aim.bullets[-1] == resolver.SPLASH_BULLET:
            work.push(*(Splash(step.unit, bystander, power) for bystander in step.bystanders))
        guards = targeting.guards(work.rules, work.state, Attack(step.unit, step.mount, step.target, step.options))
        work.push(Guarding(step.unit, Bystander(step.target, terms.impact), guards, power))


def _ask_guarding(rules: Rules, state: State, step: Guarding) -> Decision | None:
    harmless = not resolver.penetrates(step.target.terms, step.power)
    return None if harmless or not step.guards else offer(Kind.GUARD, state.units[step.guards[0].unit])


def _run_guarding(work: Work, step: Guarding, answer: React | Pass | None) -> None:
    if isinstance(answer, Pass):
        work.push(evolve(step, guards=step.guards[1:]))
        return
    struck = step.target if answer is None else step.guards[0]
    fog.expose(work, struck.unit)
    if answer is not None:
        work.announce(struck.unit, Change.GUARDED)
    _strike(work, step.unit, struck.unit, struck.terms, step.power)


def _run_splash(work: Work, step: Splash, _: None) -> None:
    if not work.unit(step.bystander.unit).active:
        return
    fog.expose(work, step.bystander.unit)
    work.announce(step.bystander.unit, Change.SPLASHED)
    _strike(work, step.unit, step.bystander.unit, step.bystander.terms, step.power)


def _strike(work: Work, unit: int | None, target: int, terms: ImpactTerms, power: int) -> None:
    impact = resolver.begin_impact(terms, power, stats.reaction_points(work.unit(target)))
    work.emit(ArmorStruck(target, power, terms.penetration, terms.armor, impact.result is not Result.HELD))
    if impact.result is None:
        work.push(Striking(unit, target, terms, impact))


def _ask_striking(rules: Rules, state: State, step: Striking) -> Decision | Roll:
    if kind := resolver.IMPACT_OFFERS.get(step.impact.stage):
        return offer(kind, state.units[step.target])
    return Roll(resolver.IMPACT_DICE[step.impact.stage])


def _run_striking(work: Work, step: Striking, answer: Dice | React | Pass) -> None:
    if isinstance(answer, tuple):
        impact = resolver.roll_impact(step.terms, step.impact, answer)
        _report_impact(work, step, answer, impact)
    else:
        if spend := isinstance(answer, React):
            work.spend(step.target)
        impact = resolver.react_to_impact(step.terms, step.impact, spend)
    if impact.result is None:
        work.push(evolve(step, impact=impact))
    else:
        damage.suffer(work, step.target, impact.result, by=step.unit)


def _report_impact(work: Work, step: Striking, dice: Dice, after: Impact) -> None:
    terms, stopped = step.terms, after.result is not None
    if step.impact.stage is ImpactStage.PARRY:
        work.emit(Tested(step.target, Trial.PARRY, dice, terms.parry_bonus, terms.parry_on or 0, stopped))
    elif step.impact.stage is ImpactStage.BLOCK:
        bonus = terms.armor + (terms.block_bonus or 0)
        work.emit(Tested(step.target, Trial.BLOCK, (d3(dice[0]),), bonus, step.impact.power, stopped))
    elif after.result is not None:
        disabling = float(chance(2, lambda throw: resolver.damage_result(terms, throw) is Result.DISABLING))
        work.emit(DamageRolled(step.unit, step.target, dice, terms.damage_bonus, after.result, disabling))


def _run_lose_reload(work: Work, step: LoseReload, _: None) -> None:
    mount = work.unit(step.unit).mounts[step.mount]
    if mount.reloads:
        _use_mount(work, step.unit, step.mount, uses=0, reloads=1)
        work.emit(ReloadLost(step.unit, mount.weapon, mount.reloads - 1, step.mount))


HANDLERS: dict[type, Handler] = {
    AttackRound: Handler(_run_round, _ask_round, _refuse_round),
    Aiming: Handler(_run_aiming, _ask_aiming),
    Striking: Handler(_run_striking, _ask_striking),
    Guarding: Handler(_run_guarding, _ask_guarding),
    Splash: Handler(_run_splash),
    LoseReload: Handler(_run_lose_reload),
}
