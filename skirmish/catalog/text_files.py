"""Reads text as people save it: any line ending, with or without a byte-order mark, UTF-8 or UTF-16."""

import codecs
from pathlib import Path

from skirmish.errors import SkirmishError

LARGEST_FILE = 256 * 1024


def read_text(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise SkirmishError(f"{path}: this is not a file.")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise SkirmishError(f"{path}: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise SkirmishError(f"{path}: larger than the limit of {LARGEST_FILE // 1024} kB.")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise SkirmishError(
            f"{path}, line {line}: not valid {encoding.removesuffix('-sig')}. Save it as UTF-8."
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8-sig"
