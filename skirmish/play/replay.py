"""A replay cut into actions, with the picture after each, so that it can be walked either way."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from attrs import evolve, frozen

from skirmish.model import events
from skirmish.model.content import Rules
from skirmish.model.events import Change, Event, Trial
from skirmish.model.grid import FACINGS, Cell
from skirmish.model.replay import Replay
from skirmish.model.state import SIDES, State
from skirmish.model.steps import Gait, Phase
from skirmish.play.folding import after

LEAD_INS = (events.PhaseBegan, events.PointsSpent, events.EnteredFog)
"""These belong to the action that follows them."""


@frozen
class Moment:
    state: State
    told: int  # how many of the log's events have happened
    focus: Cell | None = None  # where the last action took place


class Timeline:
    """Moment 0 is the opening, and moment n follows the nth action."""

    def __init__(self, replay: Replay) -> None:
        self._rules, self._log = replay.rules, replay.log
        state = evolve(replay.opening, stack=())
        self.moments = [Moment(state, 0)]
        for start, end in pairwise([0, *_cuts(state, replay.log), len(replay.log)]):
            focus = self.moments[-1].focus
            for event in replay.log[start:end]:
                state = after(self._rules, state, event)
                focus = _place(state, event) or focus
            self.moments.append(Moment(state, end, focus))
        self.last = len(self.moments) - 1
        turns = [0 if moment.state.phase is Phase.DEPLOYMENT else moment.state.turn for moment in self.moments]
        self._stops = [0, *(index for index in range(1, self.last) if turns[index] != turns[index - 1]), self.last]

    def next_turn(self, index: int) -> int:
        return self._stops[min(bisect_right(self._stops, index), len(self._stops) - 1)]

    def previous_turn(self, index: int) -> int:
        """The start of this turn or, from there, of the one before."""
        return self._stops[max(0, bisect_left(self._stops, index) - 1)]

    def action(self, index: int) -> Iterator[tuple[State, Event, int]]:
        """Each event that leads to a moment, with the picture and the length of the log before it."""
        state = self.moments[index - 1].state
        for told in range(self.moments[index - 1].told, self.moments[index].told):
            yield state, self._log[told], told
            state = after(self._rules, state, self._log[told])


def _cuts(opening: State, log: Sequence[Event]) -> Iterator[int]:
    """Where each action but the first starts."""
    current: Hashable = None
    settled = 0  # the end of the last event that is not a lead-in
    for index, event in enumerate(log):
        topic = _topic(opening, event, index)
        if topic is not None and topic != current and settled:
            yield settled
        current = None if isinstance(event, events.PhaseBegan) else topic or current
        if not isinstance(event, LEAD_INS):
            settled = index + 1


def _topic(opening: State, event: Event, index: int) -> Hashable:
    """Events in a row on one topic are one action. One with none is a result of what came before it."""
    match event:
        case events.RolledOff():
            return "roll-off"
        case events.Placed(from_reserve=False):
            return "deploying", opening.units[event.unit].side
        case events.Moved() if event.journey.gait is not Gait.FALL:
            return "unit", event.journey.unit
        case (
            events.Placed()
            | events.Changed(change=Change.TOOK_OFF | Change.LANDED | Change.ROSE | Change.DUG_IN | Change.TOOK_PRIZE)
            | events.Tested(trial=Trial.GRIP | Trial.BREAK_AWAY | Trial.MORALE | Trial.DROP | Trial.SEARCH)
        ):
            return "unit", event.unit
        case events.Tested(trial=Trial.ESCAPE) | events.FateDecided():
            return "pilot", event.unit
        case (
            events.TurnBegan()
            | events.PointsRolled()
            | events.AttackDeclared()
            | events.Scattered(unit=None)
            | events.TrapTested()
            | events.GroundScored()
            | events.LengthRolled()
            | events.BattleEnded()
        ):
            return "alone", index
    return None


def _place(state: State, event: Event) -> Cell | None:
    match event:
        case events.Moved():
            return state.units[event.journey.unit].cell
        case events.AttackDeclared():
            return state.units[event.target].cell
        case events.Placed() | events.Spotted() | events.Tested() | events.KnockedOut():
            return state.units[event.unit].cell
        case events.Exploded() | events.TrapTested():
            return event.cells[0]
    return None


def holds_together(replay: Replay) -> bool:
    """Whether a replay from elsewhere names only units, content and cells that it has."""
    rules, state = replay.rules, replay.opening
    try:
        return (
            isinstance(replay.log[-1], events.BattleEnded)
            and len({len(row) for row in state.board.rows}) == 1
            and all(unit.id == index for index, unit in enumerate(state.units))
            and all(_names_what_there_is(rules, state, event) for event in replay.log)
            and all(_can_be_drawn(moment.state) for moment in Timeline(replay).moments)
            and _has_its_content(rules, state)
        )
    except LookupError:
        return False


def _names_what_there_is(rules: Rules, state: State, event: Event) -> bool:
    units = (getattr(event, name, None) for name in ("unit", "target", "by"))
    return (
        all(unit is None or 0 <= unit < len(state.units) for unit in units)
        and all(getattr(event, name, None) in (None, *SIDES) for name in ("side", "winner"))
        and (not isinstance(event, events.AttackDeclared | events.ReloadLost) or event.weapon in rules.weapons)
        and (not isinstance(event, events.AttackDeclared) or rules.traits.keys() >= set(event.options))
        and (not isinstance(event, events.TerrainChanged) or event.glyph in rules.terrain)
    )


def _can_be_drawn(state: State) -> bool:
    return all(unit.cell in state.board and unit.facing in FACINGS for unit in state.units)


def _has_its_content(rules: Rules, state: State) -> bool:
    machines = [rules.machines[unit.machine] for unit in state.units]
    weapons = [rules.weapons[mount.weapon] for unit in state.units for mount in unit.mounts]
    borne = [rules.ruleset.traits, *(m.traits for m in machines), *(w.traits for w in weapons)]
    borne += [unit.traits + unit.pilot.skills for unit in state.units]
    traits = {ref.id for refs in borne for ref in refs}
    return rules.traits.keys() >= traits and rules.terrain.keys() >= set("".join(state.board.rows))
