"""What next, and apply. Both are pure: dice come in as answers."""

from skirmish.errors import IllegalAnswerError
from skirmish.model.answers import Answer, Decision, Dice, Finished, Pending, Roll
from skirmish.model.content import Rules
from skirmish.model.events import Event
from skirmish.model.grid import Area, Board
from skirmish.model.state import Side, State
from skirmish.model.steps import BeginPhase, Phase, RollOff
from skirmish.model.unit import Unit
from skirmish.rules import (
    combat,
    damage,
    deployment,
    fog,
    hazards,
    maneuvers,
    morale,
    movement,
    objectives,
    prize,
    reserves,
    travel,
    turn,
)
from skirmish.rules.dice import FACES
from skirmish.rules.work import Work

HANDLERS = (
    deployment.HANDLERS
    | turn.HANDLERS
    | movement.HANDLERS
    | travel.HANDLERS
    | combat.HANDLERS
    | damage.HANDLERS
    | morale.HANDLERS
    | maneuvers.HANDLERS
    | reserves.HANDLERS
    | hazards.HANDLERS
    | prize.HANDLERS
)


def begin(
    board: Board, areas: tuple[Area, Area], names: tuple[str, str], units: tuple[Unit, ...], fixed_ends: bool = False
) -> State:
    """A battle before its roll-off. With `fixed_ends`, the winner of that cannot change ends."""
    sides = Side(names[0], area=0), Side(names[1], area=1)
    return State(board, areas, sides, units, stack=(RollOff(fixed_ends), BeginPhase(Phase.INITIATIVE)))


def pending(rules: Rules, state: State) -> Pending:
    """Who must answer, and with what."""
    if not state.stack:
        return objectives.outcome(rules, state)
    asked = _ask(rules, state)
    assert asked is not None, "apply always stops at a step that asks"
    return asked


def refusal(rules: Rules, state: State, answer: Answer | Dice) -> str | None:
    """Why an answer is illegal now, or None if it is legal."""
    asked = pending(rules, state)
    if isinstance(asked, Finished):
        return "The battle is over."
    if isinstance(asked, Roll):
        fits = isinstance(answer, tuple) and len(answer) == asked.dice and all(die in FACES for die in answer)
        return None if fits else f"This takes {asked.dice} dice, each from 1 to 6."
    step = state.stack[0]
    if not isinstance(answer, tuple) and (refuse := HANDLERS[type(step)].refuse):
        return refuse(rules, state, step, answer)
    return None if answer in asked.answers else f"{answer!r} is not a legal answer to this {asked.kind} decision."


def apply(rules: Rules, state: State, answer: Answer | Dice) -> tuple[State, tuple[Event, ...]]:
    """Play an answer, and then every step that needs none."""
    if reason := refusal(rules, state, answer):
        raise IllegalAnswerError(reason)
    work = Work(rules, state)
    _run(work, answer)
    return _settled(work)


def settle(rules: Rules, state: State) -> tuple[State, tuple[Event, ...]]:
    """Play on from a state that was built by hand, until a step asks for something."""
    return _settled(Work(rules, state))


def _settled(work: Work) -> tuple[State, tuple[Event, ...]]:
    while work.state.stack and _ask(work.rules, work.state) is None:
        _run(work, None)
    return work.state, tuple(work.events)


def _ask(rules: Rules, state: State) -> Decision | Roll | None:
    step = state.stack[0]
    return HANDLERS[type(step)].ask(rules, state, step)


def _run(work: Work, answer: Answer | Dice | None) -> None:
    step = work.state.stack[0]
    work.set(stack=work.state.stack[1:])
    before = work.state
    HANDLERS[type(step)].run(work, step, answer)
    if work.state.units is not before.units or work.state.board is not before.board:
        fog.look_around(work)
