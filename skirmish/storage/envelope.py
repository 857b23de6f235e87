"""What saves and replays share: JSON whose first line has a version, a summary and a checksum of the rest."""

import json
import zlib
from collections.abc import Callable, Sequence
from typing import Any

from skirmish import codec
from skirmish.errors import SkirmishError

Data = dict[str, Any]
Migration = Callable[[Data], Data]


class DamagedSaveError(SkirmishError):
    """The file is not a whole save or replay."""


def seal(version: int, summary: object, key: str, parts: dict[str, str]) -> str:
    """`parts` are already JSON, so that a caller can cache them."""
    body = "{" + ",".join(f'"{name}":{text}' for name, text in parts.items()) + "}"
    head = {"format": version, "summary": codec.write(summary), "checksum": _checksum(body)}
    return f'{dump(head)[:-1]},\n"{key}":{body}}}\n'


def parse(text: str | bytes) -> Data:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise DamagedSaveError("it is not whole JSON") from None
    if not isinstance(data, dict) or type(data.get("format")) is not int or data["format"] < 1:
        raise DamagedSaveError("it names no save format")
    return data


def parse_head(first_line: bytes) -> Data:
    return parse(first_line.rstrip().removesuffix(b",") + b"}")


def contents(data: Data, key: str, migrations: Sequence[Migration]) -> Data:
    """What was sealed under `key`, checked and brought up to the present format."""
    version, latest = data["format"], len(migrations) + 1
    if version > latest:
        raise SkirmishError(
            f"it was saved by a newer Skirmish (format {version}; this one reads up to {latest}). "
            "Update the game to open it"
        )
    body = data.get(key)
    if not isinstance(body, dict) or data.get("checksum") != _checksum(dump(body)):
        raise DamagedSaveError("its checksum does not match")
    for migrate in migrations[version - 1 :]:
        body = migrate(body)
    return body


def read(data: object, kind: type[codec.T]) -> codec.T:
    try:
        return codec.read(data, kind)
    except codec.DataError as error:
        key, cause = error.problems[0]
        raise DamagedSaveError(f"{key or 'it is incomplete'}: {cause.rstrip('.')}") from None


def dump(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
