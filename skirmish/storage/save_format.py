"""A battle as versioned JSON. docs/saves.md describes the format."""

import json
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from attrs import evolve, frozen

from skirmish import codec
from skirmish.errors import SkirmishError
from skirmish.model.content import Rules
from skirmish.model.events import Event
from skirmish.model.record import Checkpoint, Record

Data = dict[str, Any]

MIGRATIONS: tuple[Callable[[Data], Data], ...] = ()
"""Entry n turns the `battle` of format n + 1 into that of format n + 2. Append only."""


class DamagedSaveError(SkirmishError):
    """The file is not a whole save."""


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
        self._state_text = lru_cache(maxsize=1)(lambda state: _dump(codec.write(state)))
        self._checkpoint_text = lru_cache(maxsize=32)(lambda checkpoint: _dump(codec.write(checkpoint, Checkpoint)))

    def encode(self, record: Record) -> str:
        if record.log[: len(self._log)] != self._log:
            self._log_texts.clear()
        self._log = record.log
        self._log_texts += (_dump(codec.write(event, Event)) for event in record.log[len(self._log_texts) :])
        small = codec.write(evolve(record, rules=_no_content(record.rules), log=(), undo=(), opening=None))
        parts = {key: _dump(value) for key, value in small.items()} | {
            "rules": _rules_text(record.rules, frozenset(_content_used(record))),
            "opening": self._state_text(record.opening),
            "log": f"[{','.join(self._log_texts)}]",
            "undo": f"[{','.join(map(self._checkpoint_text, record.undo))}]",
        }
        battle = "{" + ",".join(f'"{key}":{text}' for key, text in parts.items()) + "}"
        head = {"format": current_format(), "summary": codec.write(summary_of(record)), "checksum": _checksum(battle)}
        return f'{_dump(head)[:-1]},\n"battle":{battle}}}\n'


def read_summary(text: str) -> Summary:
    return _read(_parse(text).get("summary"), Summary)


def decode(text: str) -> Record:
    data = _parse(text)
    version = data["format"]
    if version > current_format():
        raise SkirmishError(
            f"it was saved by a newer Skirmish (format {version}; this one reads up to {current_format()}). "
            "Update the game to open it"
        )
    battle: Any = data.get("battle")
    if data.get("checksum") != _checksum(_dump(battle)):
        raise DamagedSaveError("its checksum does not match")
    for migrate in MIGRATIONS[version - 1 :]:
        battle = migrate(battle)
    return _read(battle, Record)


def _parse(text: str) -> Data:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise DamagedSaveError("it is not whole JSON") from None
    if not isinstance(data, dict) or type(data.get("format")) is not int or data["format"] < 1:
        raise DamagedSaveError("it names no save format")
    return data


def _read(data: object, kind: type[codec.T]) -> codec.T:
    try:
        return codec.read(data, kind)
    except codec.DataError as error:
        key, cause = error.problems[0]
        raise DamagedSaveError(f"{key or 'it is incomplete'}: {cause.rstrip('.')}") from None


def _dump(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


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
    return _dump(codec.write(evolve(rules, machines=machines, weapons=weapons, traits=traits)))
