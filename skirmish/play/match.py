"""Drives one battle: rolls its dice, takes its answers and keeps its log."""

import hashlib
from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from skirmish.ai.bots import Bot
from skirmish.model.answers import Answer, Decision, Dice, Finished, Roll
from skirmish.model.content import Rules
from skirmish.model.events import Changed, Event, Moved, Placed, Spotted
from skirmish.model.record import Checkpoint, Record
from skirmish.model.state import State
from skirmish.model.unit import Status
from skirmish.rules import engine, fog

UNDO_DEPTH = 12
PLAYER = 0  # the side whose knowledge the log keeps


def die(seed: int, position: int) -> int:
    """The die at a position in a seed's sequence. A hash, so that it is the same on every machine and every load."""
    digest = hashlib.blake2b(f"{seed} {position}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % 6 + 1


@frozen
class Beat:
    """One answer or roll as the player sees it: what led up to it and what came of it."""

    before: State
    events: tuple[Event, ...]
    told: int  # the length of the log before these events


class Match:
    """Between calls it always rests at a decision, or at the end."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.pending: Decision | Finished
        self._roll_on()

    @property
    def rules(self) -> Rules:
        return self.record.rules

    @property
    def state(self) -> State:
        return self.record.state

    def view(self, side: int) -> State:
        return fog.view(self.state, side)

    def ask(self, bot: Bot) -> Answer:
        """A bot's answer to the present decision, from what its side can see."""
        assert isinstance(self.pending, Decision)
        return bot(self.rules, self.view(self.pending.side), self.pending)

    def answer(self, answer: Answer) -> list[Beat]:
        """Give an answer, and roll whatever dice follow it."""
        beat = self._apply(answer)
        return [beat, *self._roll_on()]

    def checkpoint(self) -> None:
        """Let undo come back to this moment, until a die is rolled or something is discovered."""
        record = self.record
        here = Checkpoint(record.state, len(record.log))
        self.record = evolve(record, undo=(*record.undo, here)[-UNDO_DEPTH:])

    def undo(self) -> bool:
        record = self.record
        if not record.undo:
            return False
        back = record.undo[-1]
        self.record = evolve(record, state=back.state, log=record.log[: back.events], undo=record.undo[:-1])
        self._roll_on()
        return True

    def play_out(self, bots: Sequence[Bot]) -> Finished:
        while isinstance(decision := self.pending, Decision):
            self.answer(self.ask(bots[decision.side]))
        return decision

    def _roll_on(self) -> list[Beat]:
        beats = []
        while isinstance(asked := engine.pending(self.rules, self.state), Roll):
            start = self.record.dice_rolled
            dice = tuple(die(self.record.seed, start + index) for index in range(asked.dice))
            beats.append(self._apply(dice, dice_rolled=start + asked.dice, undo=()))
        self.pending = asked
        return beats

    def _apply(self, answer: Answer | Dice, **changes: Any) -> Beat:
        before = self.view(PLAYER)
        after, happened = engine.apply(self.rules, self.state, answer)
        events = fog.as_seen(self.rules, self.state, happened, PLAYER)
        if any(_discovers(before, event) for event in events):
            changes["undo"] = ()
        self.record = evolve(self.record, state=after, log=self.record.log + events, **changes)
        return Beat(before, events, len(self.record.log) - len(events))


def _discovers(before: State, event: Event) -> bool:
    """While an enemy is hidden, any move is a look round a corner, even one that finds nothing."""
    scouts = isinstance(event, Moved | Placed | Changed) and any(unit.status is Status.HIDDEN for unit in before.units)
    return scouts or isinstance(event, Spotted)
