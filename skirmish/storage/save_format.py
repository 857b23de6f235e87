"""A battle as versioned JSON. docs/saves.md describes the format."""

from functools import lru_cache

from attrs import evolve, frozen

from skirmish import codec
from skirmish.errors import SkirmishError
from skirmish.model.content import Rules
from skirmish.model.events import Event
from skirmish.model.record import Checkpoint, Record
from skirmish.storage import envelope
from skirmish.storage.envelope import DamagedSaveError, Data, Migration, dump

__all__ = ["DamagedSaveError", "Encoder", "Summary", "content_text", "decode", "read_summary", "record_in"]

MIGRATIONS: tuple[Migration, ...] = ()
"""Entry n turns the `battle` of format n + 1 into that of format n + 2. Append only."""


@frozen
class Summary:
    """What a list of saves shows, readable without loading the battle."""

    title: str
    detail: str
    finished: bool


def current_format() -> int:
    return len(MIGRATIONS) + 1


def summary_of(record: Record) -> Summary:
    state = record.state
    progress = f"turn {state.turn}" if state.stack else "finished"
    title = f"{state.sides[0].name} against {state.sides[1].name}"
    return Summary(title, f"{record.title or record.rules.scenario.name}, {record.place}, {progress}", not state.stack)


class Encoder:
    """Encodes one battle again and again, redoing only the parts that have changed."""

    def __init__(self) -> None:
        self._log: tuple[Event, ...] = ()
        self._log_texts: list[str] = []
        self._state_text = lru_cache(maxsize=1)(lambda state: dump(codec.write(state)))
        self._checkpoint_text = lru_cache(maxsize=32)(lambda checkpoint: dump(codec.write(checkpoint, Checkpoint)))

    def encode(self, record: Record) -> str:
        if record.log[: len(self._log)] != self._log:
            self._log_texts.clear()
        self._log = record.log
        self._log_texts += (dump(codec.write(event, Event)) for event in record.log[len(self._log_texts) :])
        small = codec.write(evolve(record, rules=_no_content(record.rules), log=(), undo=(), opening=None))
        parts = {key: dump(value) for key, value in small.items()} | {
            "rules": content_text(record),
            "opening": self._state_text(record.opening),
            "log": f"[{','.join(self._log_texts)}]",
            "undo": f"[{','.join(map(self._checkpoint_text, record.undo))}]",
        }
        return envelope.seal(current_format(), summary_of(record), "battle", parts)


def read_summary(text: str) -> Summary:
    return envelope.read(envelope.parse(text).get("summary"), Summary)


def decode(text: str) -> Record:
    return record_in(envelope.parse(text))


def record_in(data: Data) -> Record:
    if "replay" in data:
        raise SkirmishError("it is a replay, not a save. Watch it with: skirmish replay FILE")
    return envelope.read(envelope.contents(data, "battle", MIGRATIONS), Record)


def content_text(record: Record) -> str:
    """The rules as JSON, with only the content that the battle uses."""
    return _rules_text(record.rules, frozenset(_content_used(record)))


def _content_used(record: Record) -> set[str]:
    used = set()
    for unit in record.state.units:
        used |= {
            unit.machine,
            *(mount.weapon for mount in unit.mounts),
            *(ref.id for ref in unit.pilot.skills + unit.traits),
        }
    return used


@lru_cache(maxsize=4)
def _no_content(rules: Rules) -> Rules:
    return evolve(rules, terrain={}, machines={}, weapons={}, traits={})


@lru_cache(maxsize=4)
def _rules_text(rules: Rules, used: frozenset[str]) -> str:
    """Only the content that the battle uses goes into its save."""
    machines = {name: machine for name, machine in rules.machines.items() if name in used}
    weapons = {name: weapon for name, weapon in rules.weapons.items() if name in used}
    borne = [rules.ruleset.traits, *(m.traits for m in machines.values()), *(w.traits for w in weapons.values())]
    borne += [c.traits for c in rules.conditions] + [day.traits for c in rules.conditions for day in c.weather]
    borne += [(objective.trait,) for objective in rules.scenario.objectives if objective.trait]
    trait_ids = used | {ref.id for refs in borne for ref in refs}
    traits = {name: trait for name, trait in rules.traits.items() if name in trait_ids}
    return dump(codec.write(evolve(rules, machines=machines, weapons=weapons, traits=traits)))
