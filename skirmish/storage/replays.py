"""Replay files, and the folder of them that is the player's record. docs/saves.md describes the format."""

import time
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from skirmish import codec
from skirmish.errors import SkirmishError
from skirmish.model.events import Event
from skirmish.model.record import Record
from skirmish.model.replay import Replay, replay_of
from skirmish.storage import envelope, save_format
from skirmish.storage.atomic import write_atomically
from skirmish.storage.envelope import DamagedSaveError, Migration, dump

FOLDER = "replays"
LARGEST_FILE = 16 * 2**20
LONGEST_HEAD = 4096
LAST_MOMENT = 2**35  # a later date than this is damage, and would overflow the calendar

MIGRATIONS: tuple[Migration, ...] = ()
"""Entry n turns the `replay` of format n + 1 into that of format n + 2. Append only."""


@frozen
class Result:
    """What the record screen shows of a battle, readable without loading it."""

    ended: int  # Unix time
    mission: str
    conditions: tuple[str, ...]
    place: str
    sides: tuple[str, str]
    opponent: str
    winner: int | None
    points: tuple[int, int]
    turns: int
    seed: int


@frozen
class Past:
    path: Path
    result: Result | None  # None if the file cannot be read


class ReplayFolder:
    def __init__(self, saves: Path) -> None:
        self.path = saves / FOLDER

    def keep(self, name: str, record: Record) -> Path:
        path = self.path / f"{name}.json"
        try:
            if not path.exists():
                self.path.mkdir(exist_ok=True)
                write_atomically(path, encode(record, int(time.time())))
        except OSError as error:
            raise SkirmishError(f"cannot write in {self.path}: {error.strerror}") from None
        return path

    def battles(self) -> list[Past]:
        """Newest first."""
        found = (Past(path, _result_in(path)) for path in self.path.glob("*.json") if path.is_file())
        return sorted(found, key=lambda past: (past.result.ended if past.result else -1, past.path.name), reverse=True)


def encode(record: Record, ended: int) -> str:
    replay = replay_of(record)
    blue, red = (side.name for side in replay.opening.sides)
    result = Result(
        ended=ended,
        mission=replay.title,
        conditions=tuple(condition.name for condition in replay.rules.conditions),
        place=replay.place,
        sides=(blue, red),
        opponent=replay.opponent,
        winner=replay.ending.winner,
        points=replay.ending.points,
        turns=record.state.turn,
        seed=replay.seed,
    )
    parts = {key: dump(codec.write(getattr(replay, key))) for key in ("seed", "title", "place", "opponent", "opening")}
    parts |= {"rules": save_format.content_text(record), "log": dump([codec.write(e, Event) for e in replay.log])}
    return envelope.seal(len(MIGRATIONS) + 1, result, "replay", parts)


def read_replay(path: Path) -> Replay:
    """From a replay, or from the save of a finished battle."""
    try:
        return _decode(_bytes_of(path))
    except DamagedSaveError as error:
        raise SkirmishError(f"{path} is damaged: {error}.") from None
    except SkirmishError as error:
        raise SkirmishError(f"Cannot watch {path}: {error}.") from None


def _bytes_of(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise SkirmishError("it is not a file")
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise SkirmishError(str(error.strerror)) from None
    if len(raw) > LARGEST_FILE:
        raise SkirmishError(f"it is larger than the limit of {LARGEST_FILE // 2**20} MB")
    return raw


def _decode(raw: bytes) -> Replay:
    # Without its zero bytes, UTF-16 has these words too.
    if b'"checksum"' not in raw.replace(b"\0", b""):
        raise SkirmishError("it is not a Skirmish replay" if raw else "it is empty")
    data = envelope.parse(raw)
    if "battle" in data:
        replay = replay_of(save_format.record_in(data))
    else:
        replay = envelope.read(envelope.contents(data, "replay", MIGRATIONS), Replay)
    # Imported late, so that the title does not wait for tcod.
    from skirmish.play.replay import holds_together

    if not holds_together(replay):
        raise DamagedSaveError("its events do not fit its battle")
    return replay


def _result_in(path: Path) -> Result | None:
    with suppress(OSError, SkirmishError):
        try:
            with path.open("rb") as file:
                head = envelope.parse_head(file.readline(LONGEST_HEAD))
        except DamagedSaveError:
            head = envelope.parse(_bytes_of(path))  # an editor may have laid it out anew
        result = envelope.read(head.get("summary"), Result)
        return result if 0 <= result.ended < LAST_MOMENT else None
    return None
