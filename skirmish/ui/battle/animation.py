"""Turns events into a few short frames."""

from collections.abc import Iterator

from attrs import evolve, frozen

from skirmish.model import events
from skirmish.model.attack import Result
from skirmish.model.events import Change, Event, Trial
from skirmish.model.grid import DIRECTIONS, Cell, facing_towards
from skirmish.model.state import State
from skirmish.model.steps import Gait, Journey
from skirmish.model.unit import Status
from skirmish.rules.ground import cells_of, within
from skirmish.rules.paths import AirRoutes
from skirmish.ui.battle import names
from skirmish.ui.battle.scene import Scene
from skirmish.ui.text import Span

# Seconds
STRIDE = 0.05
TRACER = 0.04
BLAST = 0.07
PAUSE = 0.2
CAPTION = 0.5

TRACER_FRAMES = 5
TRACERS = "|/-\\|/-\\"
SAVES = {Trial.PARRY: "parried", Trial.BLOCK: "blocked"}
HARM = {
    Result.NO_EFFECT: "no effect",
    Result.STUNNED: "stunned",
    Result.DAMAGED: "damaged",
    Result.KNOCKDOWN: "knockdown",
}
NEWS = {
    Change.CRIPPLED: "crippled",
    Change.SHAKEN: "shaken",
    Change.FLEEING: "flees",
    Change.RALLIED: "rallies",
    Change.TOOK_PRIZE: "the prize",
    Change.EXITED: "through",
    Change.GUARDED: "guards",
}


@frozen
class Frame:
    scene: Scene
    seconds: float
    told: int  # how many of the log's events have happened by now


def frames_of(before: State, happened: tuple[Event, ...], told: int, previewed: bool = True) -> Iterator[Frame]:
    """`told` is the length of the log before these events. A move that the player has `previewed` is not shown."""
    state = before
    for count, event in enumerate(happened, told + 1):
        for scene, seconds in () if previewed and _is_own_move(state, event) else _scenes(state, event):
            yield Frame(scene, seconds, count)
        state = _after(state, event)


def _is_own_move(state: State, event: Event) -> bool:
    if not isinstance(event, events.Moved) or event.journey.gait in (Gait.RETREAT, Gait.FLEE, Gait.FALL):
        return False
    return state.units[event.journey.unit].side == names.PLAYER


def _after(state: State, event: Event) -> State:
    """As much of an event as later frames of the same answer need to show."""
    match event:
        case events.Moved(journey=journey):
            unit = state.units[journey.unit]
            return state.with_unit(evolve(unit, cell=(unit.cell, *journey.path)[-1], facing=journey.facing))
        case events.Spotted() | events.Placed():
            return state.with_unit(
                evolve(state.units[event.unit], status=Status.ACTIVE, cell=event.cell, facing=event.facing)
            )
        case events.Changed(change=Change.TOOK_OFF | Change.LANDED):
            return state.with_unit(evolve(state.units[event.unit], flying=event.change is Change.TOOK_OFF))
    return state


def _scenes(state: State, event: Event) -> Iterator[tuple[Scene, float]]:
    match event:
        case events.Moved():
            yield from _walk(state, event.journey)
        case events.AttackDeclared():
            yield from _shot(state.with_unit(evolve(state.units[event.unit], facing=event.facing)), event)
        case events.AttackRolled(hit=False):
            yield _caption(state, event.target, "miss", "cursor")
        case events.ArmorStruck(through=False):
            yield _caption(state, event.target, "armor holds", "cursor")
        case events.Tested(passed=True) if event.trial in SAVES:
            yield _caption(state, event.unit, SAVES[event.trial], "cursor")
        case events.Tested(passed=False, trial=Trial.BREAK_AWAY | Trial.GRIP):
            yield _caption(state, event.unit, "held", "flash")
        case events.DamageRolled():
            yield from _blast(state, event.target, big=False)
            if event.result in HARM:
                yield _caption(state, event.target, HARM[event.result], "fire")
        case events.KnockedOut():
            yield from _blast(state, event.unit, big=True)
            yield _caption(state, event.unit, event.wreck.value, "fire")
        case events.Changed() if event.change in NEWS:
            yield _caption(state, event.unit, NEWS[event.change], "flash")
        case events.Spotted():
            yield _caption(_after(state, event), event.unit, "contact", "flash")
        case events.Placed(from_reserve=True):
            yield _caption(_after(state, event), event.unit, "arrives", "flash")
        case events.Tested(trial=Trial.SEARCH, passed=False):
            yield _caption(state, event.unit, "empty", "cursor")
        case events.Exploded():
            under = cells_of(within(state.board, event.cells, event.radius))
            for span in (("**", "flash"), ("##", "fire"), ("**", "tracer"), ("::", "smoke")):
                yield Scene(state, focus=event.cells[0], marks=dict.fromkeys(under, span)), 2 * BLAST
        case events.GroundScored() | events.LengthRolled() | events.BattleEnded():
            yield Scene(state), 2 * CAPTION


def _walk(state: State, journey: Journey) -> Iterator[tuple[Scene, float]]:
    unit = state.units[journey.unit]
    trail: dict[Cell, Span] = {}
    end = (unit.cell, *journey.path)[-1]
    for cell in journey.path:
        trail = trail | {unit.cell: ("•", names.side_role(unit.side))}
        heading = unit.facing if journey.gait is Gait.RETREAT else facing_towards(unit.cell, cell)
        unit = evolve(unit, cell=cell, facing=heading)
        yield Scene(state.with_unit(unit), focus=end, trail=trail), STRIDE
    yield Scene(state.with_unit(evolve(unit, facing=journey.facing)), focus=end, trail=trail), PAUSE


def line_between(state: State, start: Cell, end: Cell) -> tuple[Cell, ...]:
    return AirRoutes(state.board, start).path_to(end)[:-1]


def _shot(state: State, event: events.AttackDeclared) -> Iterator[tuple[Scene, float]]:
    start, end = state.units[event.unit].cell, state.units[event.target].cell
    base = Scene(state, focus=end, also_show=start, selected=event.unit, target=event.target)
    yield base, PAUSE
    line, glyph = line_between(state, start, end), TRACERS[facing_towards(start, end)]
    stride = max(1, -(-len(line) // TRACER_FRAMES))
    for head in range(0, len(line), stride):
        shot = dict.fromkeys(line[head : head + stride], (glyph * 2 if glyph == "-" else f"{glyph} ", "tracer"))
        yield evolve(base, trail=dict.fromkeys(line[:head], ("·", "smoke")), marks=shot), TRACER


def _blast(state: State, unit: int, big: bool) -> Iterator[tuple[Scene, float]]:
    x, y = cell = state.units[unit].cell
    stages = [({cell: ("**", "flash")}), {cell: ("##", "fire")}]
    if big:
        ring = {(x + dx, y + dy): TRACERS[facing] for facing, (dx, dy) in enumerate(DIRECTIONS)}
        stages += [
            {cell: ("@@", "flash")} | {near: (glyph * 2, "fire") for near, glyph in ring.items()},
            {cell: ("##", "fire")} | dict.fromkeys(ring, ("**", "tracer")),
            {cell: ("##", "fire")} | dict.fromkeys(ring, ("::", "smoke")),
        ]
    return ((Scene(state, focus=cell, marks=marks), BLAST) for marks in stages)


def _caption(state: State, unit: int, words: str, role: str) -> tuple[Scene, float]:
    """A word over a unit's head, kept on the board."""
    x, y = cell = state.units[unit].cell
    text = f" {words} " + " " * (len(words) % 2)
    cells = len(text) // 2
    left, row = max(0, min(state.board.width - cells, x - cells // 2)), y - 1 if y else y + 1
    marks = {(left + index, row): (text[2 * index : 2 * index + 2], role) for index in range(cells)}
    return Scene(state, focus=cell, also_show=(left, row), target=unit, marks=marks), CAPTION
