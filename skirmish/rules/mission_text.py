"""Puts a mission into words, from the same entries that the engine reads."""

from skirmish.model.content import Rules
from skirmish.model.mission import Condition, Goal, Length, Objective, Role, Scenario, Wave
from skirmish.rules import length
from skirmish.rules.prize import SEARCH_RADIUS


def describe_objective(rules: Rules, objective: Objective) -> str:
    machine = rules.machines[objective.machine].name.lower() if objective.machine in rules.machines else ""
    match objective.kind:
        case Goal.KILLS:
            return (
                "More points wins. An enemy out of action scores a tenth of its cost; one that has fled, or has lost "
                "half its Structure, scores half of that."
            )
        case Goal.CENTRE:
            if not rules.ruleset.score_ground:
                return "Under these rules the centre scores nothing."
            return f"From turn {objective.from_turn}, more ground units in the centre scores {objective.points} a turn."
        case Goal.BEACONS:
            return (
                f"Holding more of the {objective.count} beacons at the end wins. To hold one takes a ground unit "
                f"within {objective.radius} cells, and no enemy in that range."
            )
        case Goal.PRIZE:
            return (
                f"Having the prize in your deployment area at the end wins. A ground unit "
                f"that ends a turn within {SEARCH_RADIUS} cell of one of the {objective.count} caches searches it, "
                f"and finds the prize on {objective.find_on}+, or surely in the last. A dropped prize is picked up "
                "from as near, with no roll."
            )
        case Goal.PROTECT:
            return f"The attacker wins by putting the {machine} out of action, and the defender if it lasts."
        case Goal.ESCORT:
            return f"The defender escorts, and wins if a {machine} ends a move on the attacker's edge."
        case Goal.BREAK_OUT:
            return (
                f"The attacker wins once {objective.percent}% of its units have ended a move on the far edge, on the "
                "ground. Otherwise the defender wins."
            )
        case Goal.LOSSES:
            return (
                f"A side that loses {objective.percent}% of its units, or its commander and every officer, is beaten."
            )


def describe_length(scenario: Scenario) -> str:
    if scenario.length is Length.OPEN:
        return f"It goes on until {length.QUIET_TURNS} turns pass with no damage."
    if scenario.length is Length.VARIABLE:
        rolls = ", then ".join(f"{needs}+" for needs in length.EXTRA_TURNS_ON)
        return f"It lasts {scenario.turns} turns, and then goes on for one more on a d6 of {rolls}."
    return f"It lasts {scenario.turns} turns."


def describe_waves(rules: Rules, role: Role) -> str:
    def share(wave: Wave) -> str:
        who = "all" if wave.percent >= 100 else f"{wave.percent}% of those waiting"
        return f"turn {wave.turn}, {f'up to {who} for {wave.ap} AP each' if wave.ap else who}"

    return f"Reserves enter: {'; '.join(map(share, role.waves or rules.ruleset.waves))}."


def describe_condition(condition: Condition) -> str:
    """What its `about` and its traits leave out."""
    words = [condition.about]
    if condition.drop_on:
        words.append(f"A drop lands true on d6 + the side's best Piloting of {condition.drop_on} or more.")
    if traps := condition.traps:
        scores = ", then ".join(f"{needs}+" for needs in traps.go_off_on)
        words.append(f"Each is tested once, and goes off on {scores}, with POW {traps.blast.power} + d6.")
    if strike := condition.strike:
        words.append(f"It hits all within {strike.radius} cell with POW {strike.power} + d6, and can be blocked.")
    if condition.weather:
        words.append(f"By a d6: {', '.join(day.name.lower() for day in condition.weather)}.")
    return " ".join(words)
