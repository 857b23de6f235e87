"""The player's side of a battle: it saves every answer, and plays on until there is a real decision."""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from skirmish.ai.appraisal import Appraisal
from skirmish.ai.bots import make_bot
from skirmish.ai.utility import UtilityBot
from skirmish.model.answers import REACTIONS, Answer, Decision, Kind, Pass, React
from skirmish.model.content import Rules
from skirmish.model.design import Note
from skirmish.model.record import Record
from skirmish.model.state import State
from skirmish.model.steps import Phase
from skirmish.play.match import Beat, Match
from skirmish.rules import engine, fog, length, targeting
from skirmish.rules.odds import attack_odds
from skirmish.rules.reactions import reaction_outlook
from skirmish.storage.settings import Order, SettingsFile
from skirmish.ui.battle.names import PLAYER

IN_PARTS = (Kind.DEPLOY, Kind.POINTS)
"""The engine asks for these one unit or point at a time, and the player answers them whole."""


class Session:
    def __init__(self, record: Record, save: Callable[[Record], None], settings: SettingsFile) -> None:
        self.match = Match(record)
        self.settings = settings
        self.autopilot = False
        self._delegated: tuple[int, Phase] | None = None
        self._save = save
        self._advisor = UtilityBot(record.advisor_profile)
        profiles = {record.opponent_profile.id: record.opponent_profile}
        self._opponent = make_bot(record.opponent, profiles, record.seed)

    @property
    def rules(self) -> Rules:
        return self.match.rules

    @property
    def state(self) -> State:
        """What the player can see. Nothing on screen is made from anything else."""
        return self.match.view(PLAYER)

    def appraisal(self) -> Appraisal:
        return Appraisal(self.rules, self.state, self._advisor.profile, PLAYER)

    def advice(self, begun: Sequence[Answer] = ()) -> list[Answer]:
        """The advisor's whole answer to the present decision, going on from any parts already chosen."""
        state, answers = self.match.state, list(begun)
        for answer in begun:
            state, _ = engine.apply(self.rules, state, answer)
        now = self.match.pending
        while isinstance(asked := engine.pending(self.rules, state), Decision) and isinstance(now, Decision):
            if (asked.side, asked.kind) != (now.side, now.kind):
                break
            answers.append(self._advisor(self.rules, fog.view(state, PLAYER), asked))
            if asked.kind not in IN_PARTS:
                break
            state, _ = engine.apply(self.rules, state, answers[-1])
        return answers

    def commit(self, answers: Sequence[Answer]) -> list[Beat]:
        """Give the player's answers, as one thing to undo."""
        self.match.checkpoint()
        beats = [beat for answer in answers for beat in self.match.answer(answer)]
        self._save(self.match.record)
        return beats

    def delegate_phase(self) -> None:
        """Let the advisor make the rest of this phase's decisions, as one thing to undo."""
        self.match.checkpoint()
        self._delegated = self.state.turn, self.state.phase

    def use_note(self, note: Note) -> None:
        self.match.record = evolve(self.match.record, notes=tuple(n for n in self.match.record.notes if n != note))

    def undo(self) -> bool:
        self._delegated = None
        if undone := self.match.undo():
            self._save(self.match.record)
        return undone

    def play_on(self) -> Iterator[Beat]:
        while isinstance(decision := self.match.pending, Decision) and (answer := self._unasked(decision)):
            beats = self.match.answer(answer)
            self._save(self.match.record)
            yield from beats

    def _unasked(self, decision: Decision) -> Answer | None:
        """The answer to a decision that the player need not be asked about."""
        if decision.side != PLAYER:
            return self.match.ask(self._opponent)
        if self.autopilot or (
            self._delegated == (self.state.turn, self.state.phase) and decision.kind not in REACTIONS
        ):
            return self.match.ask(self._advisor)
        if decision.kind in REACTIONS:
            outlook = reaction_outlook(self.rules, self.state)
            if outlook.if_declined and not outlook.if_declined.damage:
                return Pass()  # a block that cannot fail comes next
            orders: dict[Order, Answer] = {Order.ALWAYS: React(), Order.NEVER: Pass()}
            return orders.get(getattr(self.settings.now, decision.kind))
        if decision.kind is Kind.POINTS and len(decision.answers) == 1:
            return decision.answers[0]
        if decision.kind is Kind.MANEUVER and length.roll_to_go_on(self.rules, self.state) == length.NEVER:
            # With no turn to come, only a maneuver that changes the result matters, and the advisor finds those.
            return Pass() if self.advice() == [Pass()] else None
        if decision.kind in (Kind.SHOOT, Kind.MELEE):
            plans = targeting.legal_attacks(self.rules, self.state, PLAYER)
            return None if any(attack_odds(plan.terms).penetrate or plan.terms.splash for plan in plans) else Pass()
        return None
