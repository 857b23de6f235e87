"""What a battle's log says of each pilot, and of the dice."""

from collections.abc import Sequence

from attrs import define

from skirmish.model import events
from skirmish.model.attack import Result
from skirmish.model.events import Event, Trial
from skirmish.model.state import State
from skirmish.rules.resolver import COUNTER_RESULTS


@define
class Deeds:
    attacks: int = 0
    hits: int = 0
    damage: int = 0  # hits that left a counter, or worse
    kills: int = 0
    foiled: int = 0  # hits on it that it parried, blocked or dodged
    hits_expected: float = 0.0
    disabling_rolls: int = 0
    disabling_expected: float = 0.0


def deeds_of(state: State, log: Sequence[Event]) -> list[Deeds]:
    """By unit id."""
    deeds = [Deeds() for _ in state.units]
    for event in log:
        match event:
            case events.AttackDeclared():
                deeds[event.unit].attacks += 1
                deeds[event.unit].hits_expected += event.hit_chance
            case events.AttackRolled():
                deeds[event.unit].hits += event.hit
            case events.DamageRolled() if event.unit is not None:
                deeds[event.unit].damage += event.result in (*COUNTER_RESULTS, Result.DISABLING)
                deeds[event.unit].disabling_rolls += event.result is Result.DISABLING
                deeds[event.unit].disabling_expected += event.disabling_chance
            case events.KnockedOut() if event.by is not None:
                deeds[event.by].kills += 1
            case events.Tested(passed=True, trial=Trial.PARRY | Trial.BLOCK | Trial.DODGE):
                deeds[event.unit].foiled += 1
    return deeds
