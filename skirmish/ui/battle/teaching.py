"""Which words to show over the log: a lesson's note, the mission, or a hint."""

from skirmish.model.design import Hint, Note
from skirmish.model.mission import Goal
from skirmish.model.record import Record
from skirmish.model.steps import Phase
from skirmish.storage.settings import Settings
from skirmish.ui.battle import briefing


def due(hints: dict[str, Hint], record: Record, settings: Settings, moments: list[str]) -> Hint | Note | None:
    state = record.state
    if record.lesson:
        return next((note for note in record.notes if note.moment in moments and note.turn <= state.turn), None)
    fresh = [hints[moment] for moment in moments if moment in hints and moment not in settings.hints_seen]
    # A newcomer's first battle is a plain one, and there the hints say more than the mission does.
    kinds = {objective.kind for objective in record.rules.scenario.objectives}
    plain = kinds == {Goal.KILLS, Goal.CENTRE} and not (record.rules.conditions or record.title)
    opening = state.phase is Phase.DEPLOYMENT or ("arrive" in moments and state.turn == 1)
    if opening and not (plain and fresh and settings.hints):
        return Hint("", f"{record.title}. " * bool(record.title) + briefing.opening_words(record.rules, state))
    return fresh[0] if fresh and settings.hints else None
