"""The mission on screen: how it stands, and the briefing."""

from skirmish.model.content import Rules
from skirmish.model.mission import Goal
from skirmish.model.state import MarkerKind, State, other
from skirmish.model.unit import Status
from skirmish.rules import mission_text, objectives
from skirmish.rules.objectives import Standing
from skirmish.ui.battle import names, sheets
from skirmish.ui.battle.names import PLAYER
from skirmish.ui.text import Line, counted, paragraph, rule, wrap


def goal_of(rules: Rules, state: State) -> str:
    return objectives.role_of(rules, state, PLAYER).goal or rules.scenario.name


def score_line(rules: Rules, state: State) -> Line:
    """The first objective in a few columns, and who is ahead."""
    ahead = objectives.ahead(rules, state)
    lead = ("= level", "faint") if ahead is None else ("▲ ahead", "good") if ahead == PLAYER else ("▼ behind", "bad")
    return [*_figures(rules, state, objectives.standings(rules, state)[0]), ("  ", "text"), lead]


def _figures(rules: Rules, state: State, standing: Standing) -> Line:
    own, theirs = standing.counts[PLAYER], standing.counts[other(PLAYER)]
    done, needed, objective = own + theirs, sum(standing.of), standing.objective
    match objective.kind:
        case Goal.KILLS | Goal.CENTRE:
            return _versus("Points", str(own), str(theirs))
        case Goal.BEACONS:
            return _versus("Held", str(own), str(theirs))
        case Goal.LOSSES:
            return _versus("Lost", f"{own}/{standing.of[PLAYER]}", f"{theirs}/{standing.of[other(PLAYER)]}")
        case Goal.PROTECT:
            return [
                (f"{rules.machines[objective.machine or ''].name} ", "faint"),
                (f"{max(0, needed - done - 1)}/{needed - 1}", "strong"),
            ]
        case Goal.ESCORT | Goal.BREAK_OUT:
            return [("Through ", "faint"), (f"{done}/{needed}", "strong")]
        case Goal.PRIZE:
            return _prize(state, standing)


def _versus(label: str, own: str, theirs: str) -> Line:
    return [(f"{label} ", "faint"), (f"you {own}", "friend"), (" : ", "strong"), (theirs, "enemy")]


def _prize(state: State, standing: Standing) -> Line:
    if state.carrier is not None:
        carrier = state.units[state.carrier]
        return [("Prize with ", "faint"), (names.letter(state, carrier), names.side_role(carrier.side))]
    caches = state.marked(MarkerKind.CACHE)
    return [(f"{counted(len(caches), 'cache')} left" if caches else "Prize dropped", "faint")]


def opening_words(rules: Rules, state: State) -> str:
    """A few lines, for the first decision of a battle."""
    named = [condition.name.lower() for condition in rules.conditions]
    field = " and ".join(named) if len(named) <= 2 else counted(len(named), "condition")
    part = f" Your part: {goal_of(rules, state).lower()}." * rules.scenario.sided
    return f"{rules.scenario.brief}{part}{f' With {field}.' if field else ''} Press i for more."


def briefing(rules: Rules, state: State, width: int) -> list[Line]:
    scenario, role = rules.scenario, objectives.role_of(rules, state, PLAYER)
    part = ("You attack: " if state.attacker == PLAYER else "You defend: ") * scenario.sided
    lines = [[], rule([(part + goal_of(rules, state), "title")], width), *paragraph(scenario.brief, width), []]
    for index, objective in enumerate(scenario.objectives):
        lead_in = "Failing that: " * (index > 0 and objective.kind is not Goal.CENTRE)
        lines += wrap(
            [("• ", "objective"), (lead_in + mission_text.describe_objective(rules, objective), "text")], width, 2
        )
        if objective.trait:
            lines += _bullet(sheets.trait_lines(rules, (objective.trait,), width - 2))
    ending = f"{mission_text.describe_length(scenario)} A side with no unit left loses at once."
    lines += wrap([("• ", "objective"), (ending, "text")], width, 2)
    lines += _bullet(sheets.trait_lines(rules, role.traits, width - 2))
    if state.sides[PLAYER].held_back:
        waiting = sum(unit.status is Status.RESERVE for unit in state.units if unit.side == PLAYER)
        words = f"{mission_text.describe_waves(rules, role)}{f' You have {waiting} waiting.' if waiting else ''}"
        lines += wrap([("• ", "objective"), (words, "text")], width, 2)
    for condition in rules.conditions:
        lines += [
            [],
            rule([(condition.name, "title")], width),
            *paragraph(mission_text.describe_condition(condition), width),
        ]
        today = next((day for day in condition.weather if day.name == state.weather), None)
        lines += paragraph(f"Now: {today.name.lower()}.", width, "strong") if today else []
        lines += sheets.trait_lines(rules, condition.traits + (today.traits if today else ()), width)
    return lines


def _bullet(lines: list[Line]) -> list[Line]:
    return [[("  ", "text"), *line] for line in lines]
