"""The line above the map: the turn, the phase, the mission and the points."""

from skirmish.model.content import Rules
from skirmish.model.state import State
from skirmish.model.steps import Phase
from skirmish.rules import scoring
from skirmish.ui.battle import names
from skirmish.ui.text import Line, spread

PHASE_NAMES = {Phase.SHOOTING: "Combat: shooting", Phase.MELEE: "Combat: melee", Phase.OVER: "The end"}


def draw_header(rules: Rules, state: State, width: int) -> Line:
    own, enemy = scoring.points(rules, state)
    left: Line = [
        (f" Turn {state.turn}/{rules.scenario.turns}", "title"),
        (f"  {PHASE_NAMES.get(state.phase, state.phase.capitalize()):<17}", "strong"),
        (rules.scenario.name, "faint"),
    ]
    right: Line = [
        ("Points ", "faint"),
        ("You ", "friend"),
        (f"{own} : {enemy}", "strong"),
        (f" {state.sides[1 - names.PLAYER].name} ", "enemy"),
    ]
    return [(text, f"bar {role}".removesuffix(" text")) for text, role in spread(left, right, width)]
