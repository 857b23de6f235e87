"""The line above the map: the turn, the phase, the objective and who is ahead."""

from skirmish.model.content import Rules
from skirmish.model.mission import Length
from skirmish.model.state import State
from skirmish.model.steps import Phase
from skirmish.ui.battle import briefing
from skirmish.ui.text import Line, spread, width_of

PHASE_NAMES = {Phase.OVER: "The end"}


def draw_header(rules: Rules, state: State, width: int) -> Line:
    scenario = rules.scenario
    limit = {Length.FIXED: f"/{scenario.turns}", Length.VARIABLE: f"/{scenario.turns}+", Length.OPEN: ""}
    left: Line = [
        (f" Turn {state.turn}{limit[scenario.length]}", "title"),
        (f"  {PHASE_NAMES.get(state.phase, state.phase.capitalize()):<12}", "strong"),
        (briefing.goal_of(rules, state), "text"),
    ]
    right = [*briefing.score_line(rules, state), (" ", "text")]
    for name in (state.weather or c.name if c.weather else c.name for c in rules.conditions):
        if width_of(left + right) + len(name) + 3 < width:
            left.append((f", {name.lower()}", "dusk"))
    return [(text, f"bar {role}".removesuffix(" text")) for text, role in spread(left, right, width)]
