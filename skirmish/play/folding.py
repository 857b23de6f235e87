"""What each event does to the picture of a battle. Nothing is decided here: the events say what happened."""

from typing import Any

from attrs import evolve

from skirmish.model import events
from skirmish.model.attack import Result
from skirmish.model.content import Rules
from skirmish.model.events import Change, Event, Trial
from skirmish.model.mission import Goal
from skirmish.model.state import State, other
from skirmish.model.steps import Gait, Journey, Phase
from skirmish.model.unit import Loss, Mark, Status, Unit
from skirmish.rules import hazards, reach, stats
from skirmish.rules.resolver import COUNTER_RESULTS
from skirmish.rules.turn import refreshed

MARKS_GAINED = {
    Change.SHAKEN: Mark.SHAKEN,
    Change.FLEEING: Mark.FLEEING,
    Change.DUG_IN: Mark.DUG_IN,
    Change.ROSE: Mark.ACTED,
}
MARKS_LOST = {Change.RALLIED: Mark.FLEEING, Change.ROSE: Mark.DOWN}
DEPARTURES = {Change.WITHDREW: Status.WITHDRAWN, Change.EXITED: Status.EXITED}


def after(rules: Rules, state: State, event: Event) -> State:
    match event:
        case events.GroundChosen():
            state = _with_side(state, event.side, area=event.area)
            return _with_side(state, other(event.side), area=1 - event.area)
        case events.GroundScored() if event.side is not None:
            return _with_side(state, event.side, ground_points=state.sides[event.side].ground_points + event.points)
        case events.TurnBegan():
            return evolve(state, turn=event.turn)
        case events.PhaseBegan():
            return _in_phase(state, event.phase)
        case events.InitiativeRolled() if event.winner is not None:
            return evolve(state, initiative=event.winner)
        case events.WeatherRolled():
            return _in_weather(rules, state, event.name)
        case events.TrapTested():
            return evolve(state, traps_sprung=state.traps_sprung + (event.die >= event.needs))
        case events.MarkersChanged():
            return evolve(state, markers=event.markers)
        case events.TerrainChanged():
            for cell in event.cells:
                state = evolve(state, board=state.board.with_glyph(cell, event.glyph))
            return state
        case events.Moved():
            return _moved(state, event.journey)
        case events.Changed():
            return _changed(rules, state, state.units[event.unit], event.change)
        case events.DamageRolled():
            return _damaged(rules, state, state.units[event.target], event.result)
        case events.KnockedOut():
            unit = evolve(_gone(state.units[event.unit], Status.OUT), loss=Loss(event.die, event.wreck))
            return evolve(state.with_unit(unit), last_damage=state.turn)
    changed = _unit_after(state, event)
    return state.with_unit(changed) if changed else state


def _unit_after(state: State, event: Event) -> Unit | None:
    """For the events that change one unit and nothing else."""
    units = state.units
    match event:
        case events.EnteredFog():
            unit = units[event.entrant]
            return evolve(unit, status=Status.HIDDEN, cell=state.home(unit.side).middle)
        case events.Placed():
            return evolve(units[event.unit], status=Status.ACTIVE, cell=event.cell, facing=event.facing)
        case events.Spotted():
            unit = evolve(units[event.unit], status=Status.ACTIVE, cell=event.cell, last_seen=event.cell)
            return evolve(unit, facing=event.facing, flying=event.flying, marks=event.marks)
        case events.PointGiven():
            return evolve(units[event.unit], ap=units[event.unit].ap + 1)
        case events.PointsSpent():
            return evolve(units[event.spender], ap=units[event.spender].ap - event.ap)
        case events.Waited() | events.Tested(trial=Trial.GRIP | Trial.BREAK_AWAY) if state.phase is Phase.MOVEMENT:
            return _marked(units[event.unit], Mark.ACTED)
        case events.AttackDeclared():
            unit = _short_of(units[event.unit], event.mount, event.reloads)
            return evolve(unit, facing=event.facing, ap=unit.ap - event.ap)
        case events.ReloadLost():
            return _short_of(units[event.unit], event.mount, 1)
        case events.FateDecided() if loss := units[event.unit].loss:
            return evolve(units[event.unit], loss=evolve(loss, fate=event.fate))
    return None


def _with_side(state: State, side: int, **changes: Any) -> State:
    changed = evolve(state.sides[side], **changes)
    return evolve(state, sides=(state.sides[0], changed) if side else (changed, state.sides[1]))


def _marked(unit: Unit, mark: Mark) -> Unit:
    return evolve(unit, marks=unit.marks | {mark})


def _gone(unit: Unit, status: Status) -> Unit:
    return evolve(unit, status=status, ap=0, marks=frozenset())


def _short_of(unit: Unit, index: int, reloads: int) -> Unit:
    mounts = list(unit.mounts)
    if (left := mounts[index].reloads) is not None:
        mounts[index] = evolve(mounts[index], reloads=left - reloads)
    return evolve(unit, mounts=tuple(mounts))


def _in_phase(state: State, phase: Phase) -> State:
    units = state.units
    if state.phase is Phase.RECOVER:
        units = tuple(map(refreshed, units))
    elif phase is Phase.TACTICAL:
        units = tuple(evolve(unit, marks=unit.marks - {Mark.SHAKEN}) for unit in units)
    return evolve(state, phase=phase, units=units)


def _in_weather(rules: Rules, state: State, name: str) -> State:
    days = {day.name: day.traits for day in hazards.weather_of(rules)}
    past = days.get(state.weather, ())
    units = (evolve(u, traits=(*(ref for ref in u.traits if ref not in past), *days[name])) for u in state.units)
    return evolve(state, weather=name, units=tuple(units))


def _moved(state: State, journey: Journey) -> State:
    unit = state.units[journey.unit]
    if journey.gait is Gait.FALL:
        return state.with_unit(evolve(unit, flying=False, cell=(unit.cell, *journey.path)[-1]))
    unit = reach.arrived(unit, journey)
    state = state.with_unit(_marked(unit, Mark.ACTED) if state.phase is Phase.MOVEMENT else unit)
    return state if journey.target is None else state.with_unit(_marked(state.units[journey.target], Mark.PINNED))


def _changed(rules: Rules, state: State, unit: Unit, change: Change) -> State:
    match change:
        case Change.TOOK_OFF | Change.LANDED:
            unit = evolve(unit, flying=change is Change.TOOK_OFF)
        case Change.HELD_BACK:
            unit = evolve(unit, status=Status.RESERVE)
        case Change.LOST_FROM_SIGHT:
            unit = evolve(unit, status=Status.HIDDEN, last_seen=unit.cell, facing=0, flying=False, marks=frozenset())
        case Change.TOOK_PRIZE:
            prize = rules.scenario.objective(Goal.PRIZE)
            unit = evolve(unit, traits=(*unit.traits, prize.trait)) if prize and prize.trait else unit
            state = evolve(state, carrier=unit.id)
        case Change.DROPPED_PRIZE:
            state = evolve(state, carrier=None)
        case _ if change in DEPARTURES:
            unit = _gone(unit, DEPARTURES[change])
    if change in MARKS_LOST:
        unit = evolve(unit, marks=unit.marks - {MARKS_LOST[change]})
    return state.with_unit(_marked(unit, MARKS_GAINED[change]) if change in MARKS_GAINED else unit)


def _damaged(rules: Rules, state: State, unit: Unit, result: Result) -> State:
    if result is Result.STUNNED:
        return state.with_unit(_marked(unit, Mark.STUNNED_NEXT_TURN))
    if result not in COUNTER_RESULTS or stats.crippled(rules, unit):
        return state  # if it is out of action, the next event says so
    unit = evolve(_marked(unit, Mark.DOWN) if result is Result.KNOCKDOWN else unit, counters=unit.counters + 1)
    return evolve(state.with_unit(unit), last_damage=state.turn)
