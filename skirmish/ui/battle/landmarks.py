"""What the mission puts on the map."""

from skirmish.model.content import Rules
from skirmish.model.grid import Area, Cell
from skirmish.model.mission import Goal
from skirmish.model.state import MarkerKind, State
from skirmish.model.unit import Status
from skirmish.rules import hazards, objectives, scoring
from skirmish.rules.ground import cells_of, ground
from skirmish.ui.battle import names
from skirmish.ui.text import Span

GLYPHS = {MarkerKind.BEACON: "◆", MarkerKind.CACHE: "?", MarkerKind.PRIZE: "★"}


def outlines(rules: Rules, state: State) -> dict[Cell, Span]:
    """Marks for a cell's second column: the rims of the areas that matter, exits, mines and wrecks."""
    trail: dict[Cell, Span] = {}
    for area, role in _areas(rules, state):
        inner, land = Area(area.x + 1, area.y + 1, area.width - 2, area.height - 2), ground(rules, state.board)
        trail |= {c: ("+", role) for c in area.cells() if c in state.board and c not in inner and land.passable(c)}
    for unit in {unit.side: unit for unit in state.units if objectives.exits(rules, state, unit) is not None}.values():
        trail |= dict.fromkeys(cells_of(objectives.far_edge(state, unit.side)), ("»", "objective"))
    trail |= {cell: ("*", "threat") for trap in state.marked(MarkerKind.TRAP) for cell in trap.cells}
    return trail | {unit.cell: ("×", "wreck") for unit in state.units if unit.status is Status.OUT}


def _areas(rules: Rules, state: State) -> list[tuple[Area, str]]:
    areas = [(centre, "objective")] if (centre := scoring.ground_to_hold(rules, state)) else []
    if beacons := rules.scenario.objective(Goal.BEACONS):
        reach = beacons.radius
        for beacon in state.marked(MarkerKind.BEACON):
            holder = objectives.beacon_holder(state, beacon, reach)
            square = Area(beacon.cell[0] - reach, beacon.cell[1] - reach, 2 * reach + 1, 2 * reach + 1)
            areas.append((square, "objective" if holder is None else names.side_role(holder)))
    if objectives.prize_cell(state):
        areas += [(state.home(side), names.side_role(side)) for side in (0, 1)]
    return areas


def tokens(rules: Rules, state: State) -> dict[Cell, Span]:
    """Marks for both columns, under any unit: markers, and enemies where they were last seen."""
    marks = {
        unit.cell: (names.letter(state, unit) + "?", "last-seen")
        for unit in state.units
        if unit.status is Status.HIDDEN and unit.last_seen
    }
    return marks | {
        marker.cell: (GLYPHS[marker.kind] + " ", "marker") for marker in state.markers if marker.kind in GLYPHS
    }


def explain(rules: Rules, state: State, cell: Cell) -> list[str]:
    """What look mode says of the mission at a cell."""
    words = []
    area, hold = scoring.ground_to_hold(rules, state), rules.scenario.objective(Goal.CENTRE)
    if area and hold and cell in area:
        words.append(f"The centre: from turn {hold.from_turn}, {hold.points} points a turn for more ground units.")
    meanings = {
        MarkerKind.BEACON: "A beacon. Hold it from the ground inside its rim, with no enemy there.",
        MarkerKind.CACHE: "A cache. A ground unit on or next to it searches it as the turn ends.",
        MarkerKind.PRIZE: "The prize. A ground unit on or next to it picks it up as the turn ends.",
        MarkerKind.TRAP: f"Mined: it goes off on {hazards.trap_needs(rules, state)}+ when a unit first stops near.",
    }
    words += [meanings[marker.kind] for marker in state.markers if cell in marker.cells and marker.kind in meanings]
    if outlines(rules, state).get(cell, ("",))[0] == "»":
        words.append("The way out: end a move here, on the ground.")
    for unit in (unit for unit in state.units if unit.cell == cell):
        machine = rules.machines[unit.machine].name
        words += [f"The wreck of {unit.name}'s {machine}."] * (unit.status is Status.OUT)
        words += [f"A {machine} was last seen here."] * (unit.status is Status.HIDDEN and unit.last_seen is not None)
    return words
