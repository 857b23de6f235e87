"""The result of a battle, and its reason, in words."""

from skirmish.model.content import Rules
from skirmish.model.mission import Goal
from skirmish.model.state import State, other
from skirmish.rules import objectives, scoring
from skirmish.rules.objectives import Standing
from skirmish.ui.text import counted

PLAYER = 0
VERDICT_ROLES = {"Victory": "good", "Defeat": "bad", "Draw": "warning"}

# By side.
WHO = ("You", "The enemy")
WHOSE = ("your", "the enemy's")


def verdict(winner: int | None) -> str:
    return "Draw" if winner is None else "Victory" if winner == PLAYER else "Defeat"


def reason(rules: Rules, state: State) -> str:
    """Why a finished battle came out as it did."""
    settled, beaten = objectives.deciding(rules, state), objectives.wiped_out(state)
    if settled is None and beaten:
        words = ("You have no unit left.", "No enemy is left.")
        return words[beaten[0]] if len(beaten) == 1 else "Neither side has a unit left."
    if settled and settled.final:
        return _account(rules, state, settled)
    # Those before the one that settled it were level, which is part of the reason.
    stands = objectives.standings(rules, state)
    told = stands[: stands.index(settled) + 1] if settled else stands
    return " ".join(dict.fromkeys(_account(rules, state, standing) for standing in told))


def _account(rules: Rules, state: State, standing: Standing) -> str:
    words = _words(rules, state, standing)
    return words[:1].upper() + words[1:]


def _words(rules: Rules, state: State, standing: Standing) -> str:
    objective, winner, (own, theirs) = standing.objective, standing.winner, standing.counts
    attacker, defender = state.attacker, other(state.attacker)
    machine = rules.machines[objective.machine].name.lower() if objective.machine in rules.machines else "unit"
    match objective.kind:
        case Goal.KILLS | Goal.CENTRE:
            own, theirs = scoring.points(rules, state)
            score = f"{own} points each" if winner is None else f"{own} points to {theirs}"
            return f"{score}, after {counted(state.turn, 'turn')}."
        case Goal.BEACONS if winner is None:
            return f"Each side held {counted(own, 'beacon')}." if own else "Nobody held a beacon."
        case Goal.BEACONS:
            return f"You held {counted(own, 'beacon')} at the end, and the enemy {theirs or 'none'}."
        case Goal.PRIZE:
            return _of_the_prize(state, winner)
        case Goal.PROTECT:
            fate = "was put out of action" if winner == attacker else "survived"
            return f"{WHOSE[defender]} {machine} {fate}."
        case Goal.ESCORT if winner == defender:
            return f"One of {WHOSE[defender]} {machine}s got through."
        case Goal.ESCORT:
            return f"None of {WHOSE[defender]} {machine}s {'is left' if standing.final else 'got through in time'}."
        case Goal.BREAK_OUT:
            gone, needed = standing.counts[attacker], standing.of[attacker]
            if winner == attacker:
                return f"{gone} of {WHOSE[attacker]} units broke through, which was enough."
            why = "too few are left" if standing.final else "time ran out"
            return f"{WHO[attacker]} got {gone} of the {counted(needed, 'unit')} needed through, and {why}."
        case Goal.LOSSES if winner is None:
            return "Neither side broke."
        case Goal.LOSSES:
            loser = PLAYER if winner else other(PLAYER)
            if standing.counts[loser] < standing.of[loser]:
                return f"{WHO[loser]} lost every leader, and the force broke."
            fielded = sum(unit.side == loser and not unit.asset for unit in state.units)
            return f"{WHO[loser]} lost {standing.counts[loser]} of {counted(fielded, 'unit')}, and the force broke."


def _of_the_prize(state: State, winner: int | None) -> str:
    if winner is not None:
        return f"The prize ended in {WHOSE[winner]} deployment area."
    if state.carrier is not None:
        return f"{WHO[state.units[state.carrier].side]} had the prize, but did not get it home."
    return "The prize was left lying on the field." if objectives.prize_cell(state) else "Nobody found the prize."
