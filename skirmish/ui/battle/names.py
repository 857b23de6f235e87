"""What the screen calls units. Friends are capitals and enemies small letters, so colour never has to."""

from string import ascii_lowercase

from skirmish.model.content import Rules
from skirmish.model.state import State
from skirmish.model.unit import Mark, Status, Unit
from skirmish.rules import stats
from skirmish.ui.text import Span

PLAYER = 0
ARROWS = "↑↗→↘↓↙←↖"
LETTERS = ascii_lowercase.replace("w", "")  # w is water

# Most urgent first.
MARK_WORDS = {
    Mark.FLEEING: "fleeing",
    Mark.DOWN: "down",
    Mark.STUNNED: "stunned",
    Mark.STUNNED_NEXT_TURN: "stunned",
    Mark.SHAKEN: "shaken",
    Mark.PINNED: "pinned",
    Mark.RAN: "ran",
    Mark.DUG_IN: "dug in",
}
ABSENCES = {Status.WITHDRAWN: "fled", Status.EXITED: "through", Status.RESERVE: "reserve", Status.HIDDEN: "unseen"}


def letter(state: State, unit: Unit) -> str:
    """A squadron shares one."""
    name = LETTERS[unit.squadron % len(LETTERS)]
    return name.upper() if unit.side == PLAYER else name


def side_role(side: int) -> str:
    return "friend" if side == PLAYER else "enemy"


def chip(state: State, unit: Unit) -> Span:
    """A unit as the map shows it."""
    role = f"{side_role(unit.side)}-{'flyer' if unit.flying else 'unit'}"
    return letter(state, unit) + ARROWS[unit.facing], role


def called(rules: Rules, state: State, unit: Unit) -> Span:
    """The player knows their own pilots by name, and the enemy by machine."""
    name = unit.name if unit.side == PLAYER or unit.asset else rules.machines[unit.machine].name
    return f"{letter(state, unit)} {name}", side_role(unit.side)


def side_name(state: State, side: int) -> Span:
    return "You" if side == PLAYER else state.sides[side].name, side_role(side)


def conditions(rules: Rules, unit: Unit) -> list[str]:
    """What is the matter with a unit, most urgent first."""
    if unit.loss:
        return [unit.loss.wreck.value]
    if unit.status in ABSENCES:
        return [ABSENCES[unit.status]]
    words = [word for mark, word in MARK_WORDS.items() if mark in unit.marks]
    return list(dict.fromkeys(words + ["crippled"] * stats.crippled(rules, unit) + ["flying"] * unit.flying))
