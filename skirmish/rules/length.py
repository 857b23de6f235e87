"""How long a battle lasts."""

from skirmish.model.content import Rules
from skirmish.model.grid import Board
from skirmish.model.mission import Length
from skirmish.model.state import State

SURELY, NEVER = 1, 7
EXTRA_TURNS_ON = (3, 5, 5)
QUIET_TURNS = 3
CLOSE_SPAN = 32
CELLS_A_TURN = 8


def turns_to_close(board: Board) -> int:
    """On a large map the sides need some turns to meet, and those do not count as quiet."""
    return max(0, max(board.width, board.height) - CLOSE_SPAN) // CELLS_A_TURN


def roll_to_go_on(rules: Rules, state: State) -> int:
    """The score on a d6 for there to be a turn after this one."""
    scenario = rules.scenario
    if scenario.length is Length.OPEN:
        return NEVER if state.turn - state.last_damage >= QUIET_TURNS else SURELY
    over = state.turn - scenario.turns
    if over < 0:
        return SURELY
    return EXTRA_TURNS_ON[over] if scenario.length is Length.VARIABLE and over < len(EXTRA_TURNS_ON) else NEVER


def turns_to_expect(rules: Rules, state: State) -> int:
    """About how many turns will follow this one."""
    planned = max(0, rules.scenario.turns - state.turn)
    if rules.scenario.length is Length.OPEN:
        return max(planned, QUIET_TURNS - 1)
    return planned + (rules.scenario.length is Length.VARIABLE and state.turn <= rules.scenario.turns)
