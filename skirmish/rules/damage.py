"""What a damage roll does to a machine, and what becomes of its pilot."""

from attrs import evolve

from skirmish.model.answers import Dice, Roll
from skirmish.model.attack import Result
from skirmish.model.content import Rules
from skirmish.model.events import Change, FateDecided, KnockedOut, Moved, Tested, Trial
from skirmish.model.state import State
from skirmish.model.steps import BeginPhase, Escape, Gait, Journey, KnockOut, LoseReload, Phase, Survive
from skirmish.model.unit import Fate, Loss, Mark, Status, Wreck
from skirmish.rules import objectives, prize, reach, resolver, stats
from skirmish.rules.dice import passes_below
from skirmish.rules.ground import terrain_at
from skirmish.rules.work import Handler, Work, rolls

# By the out-of-action die: the machine, and the scores that its pilot must roll to be safe (None: killed).
LOSSES: dict[int, tuple[Wreck, tuple[int, ...] | None]] = {
    1: (Wreck.DISABLED, ()),
    2: (Wreck.DISABLED, ()),
    3: (Wreck.WRECKED, (5,)),
    4: (Wreck.WRECKED, (5,)),
    5: (Wreck.DESTROYED, (6, 5)),
    6: (Wreck.DESTROYED, None),
}


def suffer(work: Work, unit_id: int, result: Result, by: int | None) -> None:
    unit = work.unit(unit_id)
    if result in resolver.OUT_RESULTS[stats.crippled(work.rules, unit)]:
        work.push(KnockOut(unit_id, by))
    elif result is Result.STUNNED:
        work.mark(unit_id, Mark.STUNNED_NEXT_TURN)
    elif result in resolver.COUNTER_RESULTS:
        work.update(unit_id, counters=unit.counters + 1)
        work.set(last_damage=max(work.state.turn, work.state.last_damage))
        if result is Result.KNOCKDOWN:
            work.mark(unit_id, Mark.DOWN)
            if unit.flying:
                _fall(work, unit_id)
        if stats.crippled(work.rules, work.unit(unit_id)):
            work.mark(unit_id, Mark.NEWLY_CRIPPLED)
            work.announce(unit_id, Change.CRIPPLED)


def _fall(work: Work, unit_id: int) -> None:
    unit = work.unit(unit_id)
    cell = reach.nearest_footing(work.rules, work.state, unit, unit.cell)
    work.update(unit_id, flying=False, cell=cell)
    work.emit(Moved(Journey(unit_id, Gait.FALL, () if cell == unit.cell else (cell,), 0, unit.facing)))


def remove(work: Work, unit_id: int, status: Status) -> None:
    """Take a unit off the board. That may end the battle at once, but the last shot is still paid for."""
    work.update(unit_id, status=status, ap=0, marks=frozenset())
    prize.drop(work, unit_id)
    if objectives.decided(work.rules, work.state):
        ammunition = [step for step in work.state.stack if isinstance(step, LoseReload)]
        work.set(stack=(*ammunition, BeginPhase(Phase.OVER)))


def _run_knock_out(work: Work, step: KnockOut, dice: Dice) -> None:
    wreck, _ = LOSSES[dice[0]]
    cell = work.unit(step.unit).cell
    work.update(step.unit, loss=Loss(dice[0], wreck))
    work.set(last_damage=max(work.state.turn, work.state.last_damage))
    if glyph := terrain_at(work.rules, work.state.board, cell).wrecked_glyph:
        work.change_terrain((cell,), glyph)
    work.emit(KnockedOut(step.unit, step.by, dice[0], wreck))
    remove(work, step.unit, Status.OUT)


def roll_fates(work: Work) -> None:
    """Settle every pilot whose machine is out of action and whose fate is still open."""
    escapes = []
    for unit in work.state.units:
        if unit.loss and unit.loss.fate is None:
            _, needs = LOSSES[unit.loss.die]
            if needs is None:
                _decide(work, unit.id, Fate.KILLED)
            else:
                escapes.append(Escape(unit.id, needs))
    work.push(*escapes)


def _ask_escape(rules: Rules, state: State, step: Escape) -> Roll | None:
    return Roll(1) if step.needs else None


def _run_escape(work: Work, step: Escape, dice: Dice | None) -> None:
    if dice is None:
        _decide(work, step.unit, Fate.SAFE)
        return
    passed = dice[0] >= step.needs[0]
    work.emit(Tested(step.unit, Trial.ESCAPE, dice, 0, step.needs[0], passed))
    if passed:
        work.push(Escape(step.unit, step.needs[1:]))
    elif work.rules.gritty:
        _decide(work, step.unit, Fate.KILLED)
    else:
        work.push(Survive(step.unit))


def _run_survive(work: Work, step: Survive, dice: Dice) -> None:
    fortitude = work.unit(step.unit).pilot.fortitude
    passed = passes_below(dice, 0, fortitude)
    work.emit(Tested(step.unit, Trial.FORTITUDE, dice, 0, fortitude, passed))
    _decide(work, step.unit, Fate.WOUNDED if passed else Fate.KILLED)


def _decide(work: Work, unit_id: int, fate: Fate) -> None:
    loss = work.unit(unit_id).loss
    assert loss is not None
    work.update(unit_id, loss=evolve(loss, fate=fate))
    work.emit(FateDecided(unit_id, fate))


HANDLERS: dict[type, Handler] = {
    KnockOut: Handler(_run_knock_out, rolls(1)),
    Escape: Handler(_run_escape, _ask_escape),
    Survive: Handler(_run_survive, rolls(1)),
}
