"""A finished battle, as it is kept to be watched."""

from attrs import frozen

from skirmish.errors import SkirmishError
from skirmish.model.content import Rules
from skirmish.model.events import BattleEnded, Event
from skirmish.model.record import Record
from skirmish.model.state import State


@frozen
class Replay:
    """What the player saw: the field before the roll-off, and every event after it."""

    seed: int
    title: str
    place: str
    opponent: str
    rules: Rules
    opening: State
    log: tuple[Event, ...]

    @property
    def ending(self) -> BattleEnded:
        last = self.log[-1]
        assert isinstance(last, BattleEnded)
        return last


def replay_of(record: Record) -> Replay:
    if record.opening is None or not record.log or not isinstance(record.log[-1], BattleEnded):
        raise SkirmishError("only a finished battle has a replay")
    title = record.title or record.rules.scenario.name
    return Replay(record.seed, title, record.place, record.opponent, record.rules, record.opening, record.log)
