"""The order of a turn, with its initiative and action points."""

from attrs import evolve

from skirmish.model.answers import Decision, Dice, GivePoint, Kind
from skirmish.model.content import Rules
from skirmish.model.events import (
    BattleEnded,
    InitiativeRolled,
    LengthRolled,
    PhaseBegan,
    PointGiven,
    PointsRolled,
    TurnBegan,
)
from skirmish.model.state import SIDES, State
from skirmish.model.steps import (
    AttackRound,
    BeginPhase,
    Bombard,
    Charges,
    EndBattle,
    EndTurn,
    ForcedMoves,
    GoOn,
    HandOut,
    Maneuvers,
    MoraleTest,
    Moves,
    Occasion,
    Phase,
    RollInitiative,
    RollPoints,
    RollWeather,
    Search,
)
from skirmish.model.unit import LASTING_MARKS, Mark, Unit
from skirmish.rules import damage, length, objectives, reserves, scoring, sight, stats
from skirmish.rules.dice import FACES
from skirmish.rules.work import Handler, Work, rolls

AFTER_INITIATIVE = (Phase.TACTICAL, Phase.MOVEMENT, Phase.SHOOTING, Phase.MELEE, Phase.RESOLUTION, Phase.RECOVER)


def _run_begin_phase(work: Work, step: BeginPhase, _: None) -> None:
    work.set(phase=step.phase)
    work.emit(PhaseBegan(step.phase))
    first, second = work.state.order
    match step.phase:
        case Phase.INITIATIVE:
            work.emit(TurnBegan(work.state.turn))
            work.push(RollWeather(), RollInitiative(), *map(BeginPhase, AFTER_INITIATIVE))
        case Phase.TACTICAL:
            shaken = _marked(work.state, Mark.SHAKEN)
            cornered = [unit for unit in shaken if sight.zone_holders(work.rules, work.state, unit)]
            for unit in shaken:
                work.unmark(unit.id, Mark.SHAKEN)
            work.push(*_morale_tests(cornered, Occasion.CORNERED), RollPoints(), Bombard(first), Bombard(second))
        case Phase.MOVEMENT:
            work.push(Charges(first), Charges(second), ForcedMoves(), Moves(first))
        case Phase.SHOOTING | Phase.MELEE:
            work.push(AttackRound(first))
        case Phase.RESOLUTION:
            crippled = _marked(work.state, Mark.NEWLY_CRIPPLED)
            work.push(*_morale_tests(crippled, Occasion.CRIPPLED), Maneuvers(first), Maneuvers(second))
        case Phase.RECOVER:
            work.push(*_morale_tests(_marked(work.state, Mark.FLEEING), Occasion.RALLY), Search(), EndTurn())
            damage.roll_fates(work)
        case Phase.OVER:
            work.push(EndBattle())
            damage.roll_fates(work)


def _marked(state: State, mark: Mark) -> list[Unit]:
    return [unit for side in state.order for unit in state.squad(side) if mark in unit.marks]


def _morale_tests(units: list[Unit], occasion: Occasion) -> list[MoraleTest]:
    return [MoraleTest(unit.id, occasion) for unit in units]


def initiative_bonus(rules: Rules, state: State, side: int) -> int:
    squad = [unit for unit in state.squad(side) if not unit.asset] or state.squad(side)
    command = max((stats.command(rules, unit) for unit in squad), default=stats.LEAST_COMMAND)
    return command + min((stats.speed(rules, unit) for unit in squad), default=0)


def _run_initiative(work: Work, step: RollInitiative, dice: Dice) -> None:
    bonuses = tuple(initiative_bonus(work.rules, work.state, side) for side in SIDES)
    winner = scoring.leader(tuple(die + bonus for die, bonus in zip(dice, bonuses, strict=True)))
    work.emit(InitiativeRolled(dice, bonuses, winner))
    if winner is None:
        work.push(step)
    else:
        work.set(initiative=winner)


def _run_points(work: Work, step: RollPoints, dice: Dice) -> None:
    rules, state = work.rules, work.state
    bonuses = tuple(sum(max(0, stats.rank(rules, unit) - 1) for unit in state.squad(side)) for side in SIDES)
    work.emit(PointsRolled(dice, bonuses))
    work.push(*(reserves.reinforcement(rules, state, side, dice[side] + bonuses[side]) for side in state.order))


def takes_points(state: State, side: int) -> list[Unit]:
    return [unit for unit in state.squad(side) if Mark.FLEEING not in unit.marks]


def _ask_hand_out(rules: Rules, state: State, step: HandOut) -> Decision | None:
    units = takes_points(state, step.side)
    return (
        Decision(step.side, Kind.POINTS, lambda: [GivePoint(unit.id) for unit in units])
        if units and step.points
        else None
    )


def _run_hand_out(work: Work, step: HandOut, answer: GivePoint | None) -> None:
    if answer is not None:
        work.update(answer.unit, ap=work.unit(answer.unit).ap + 1)
        work.emit(PointGiven(answer.unit))
        if step.points > 1:
            work.push(HandOut(step.side, step.points - 1))


def refreshed(unit: Unit) -> Unit:
    """The unit as it starts the next turn."""
    marks = unit.marks & LASTING_MARKS | ({Mark.STUNNED} if Mark.STUNNED_NEXT_TURN in unit.marks else set())
    mounts = tuple(evolve(mount, used=0) if mount.used else mount for mount in unit.mounts)
    return evolve(unit, ap=0, marks=marks, mounts=mounts, charge_target=None)


def _run_end_turn(work: Work, step: EndTurn, _: None) -> None:
    scoring.score_ground(work)
    work.set(units=tuple(map(refreshed, work.state.units)))
    needs = length.roll_to_go_on(work.rules, work.state)
    if needs in FACES[1:]:
        work.push(GoOn(needs))
    else:
        _go_on(work, needs == length.SURELY)


def _run_go_on(work: Work, step: GoOn, dice: Dice) -> None:
    work.emit(LengthRolled(dice[0], step.needs))
    _go_on(work, dice[0] >= step.needs)


def _go_on(work: Work, another_turn: bool) -> None:
    work.set(turn=work.state.turn + another_turn)
    work.push(BeginPhase(Phase.INITIATIVE if another_turn else Phase.OVER))


def _run_end_battle(work: Work, step: EndBattle, _: None) -> None:
    result = objectives.outcome(work.rules, work.state)
    work.emit(BattleEnded(result.winner, result.points))


HANDLERS: dict[type, Handler] = {
    BeginPhase: Handler(_run_begin_phase),
    RollInitiative: Handler(_run_initiative, rolls(2)),
    RollPoints: Handler(_run_points, rolls(2)),
    HandOut: Handler(_run_hand_out, _ask_hand_out),
    EndTurn: Handler(_run_end_turn),
    GoOn: Handler(_run_go_on, rolls(1)),
    EndBattle: Handler(_run_end_battle),
}
