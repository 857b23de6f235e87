"""What the set-up screen shows of a battle: its ground, its objectives and its two forces."""

from skirmish.model.grid import Cell
from skirmish.model.record import Record
from skirmish.model.state import SIDES, MarkerKind
from skirmish.rules import scoring
from skirmish.ui.battle import names
from skirmish.ui.screens.thumbnail import draw_board, roll_call
from skirmish.ui.text import Line, Span, fit

AREA_ROLES = ("reach", "zone")
MARKERS = {MarkerKind.BEACON: "◆", MarkerKind.CACHE: "?"}


def draw_field(record: Record, width: int, height: int) -> list[Line]:
    """The map, with its key on the last line."""
    rules, state = record.rules, record.state
    marks: dict[Cell, Span] = {}
    key: dict[str, Span] = {}

    def mark(cell: Cell, span: Span, meaning: str) -> None:
        marks[cell] = key[meaning] = span

    if centre := scoring.ground_to_hold(rules, state):
        for cell in centre.cells():
            mark(cell, ("+", "objective"), "centre")
    for marker in state.markers:
        if marker.kind in MARKERS:
            mark(marker.cell, (MARKERS[marker.kind], "targeted"), marker.kind)
    for unit in state.units:
        if unit.asset:
            name = rules.machines[unit.machine].name
            letter = name[0].upper() if unit.side == names.PLAYER else name[0].lower()
            mark(unit.cell, (letter, f"{names.side_role(unit.side)}-unit"), name.lower())
    # Unless the mission has roles, the roll-off decides who starts where.
    fixed = rules.scenario.sided
    washes = [(state.home(side), AREA_ROLES[side * fixed]) for side in SIDES]
    areas = {"you": (".", AREA_ROLES[0]), "enemy": (".", AREA_ROLES[1])} if fixed else {"deploy": (".", AREA_ROLES[0])}
    legend = [span for meaning, sample in (areas | key).items() for span in (sample, (f" {meaning}  ", "faint"))]
    return [*draw_board(rules.terrain.values(), state.board, width, height - 1, washes, marks), legend]


def draw_forces(record: Record, width: int) -> list[Line]:
    state, machines = record.state, record.rules.machines
    lines = []
    for side, squad in enumerate(state.sides):
        called = roll_call(machines[unit.machine].name for unit in state.units if unit.side == side and not unit.asset)
        lines.append(fit([(f"{squad.name} ", names.side_role(side)), (called, "text")], width))
    return lines
