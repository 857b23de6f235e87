"""The tests that dice are put to, and their chances."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product

from skirmish.model.answers import Dice

FACES = range(1, 7)


def d3(die: int) -> int:
    return (die + 1) // 2


def passes_below(dice: Dice, penalty: int, score: int) -> bool:
    """A characteristic, skill or Maneuver test: below the score, and all sixes fail."""
    return sum(dice) + penalty < score and min(dice) < 6


def passes_morale(dice: Dice, penalty: int, score: int) -> bool:
    return sum(dice) + penalty <= score


@cache
def throws(count: int) -> tuple[tuple[Dice, int], ...]:
    """Every throw of `count` dice, lowest die first, with the number of ways to make it."""
    return tuple(Counter(tuple(sorted(dice)) for dice in product(FACES, repeat=count)).items())


def chance(count: int, passes: Callable[[Dice], bool]) -> Fraction:
    return Fraction(sum(ways for dice, ways in throws(count) if passes(dice)), 6**count)
