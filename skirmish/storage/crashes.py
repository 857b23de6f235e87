"""Writes down a bug, so that the player gets a plain line in place of a traceback."""

import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from skirmish import __version__


def report_crash(crash: Exception, folder: Path) -> str:
    """What to tell the player."""
    report = f"Skirmish {__version__} on Python {sys.version}\n\n{''.join(traceback.format_exception(crash))}"
    details = f"The details could not be written down: {crash!r}"
    for place in (folder, Path(tempfile.gettempdir())):
        with suppress(OSError):
            path = place / f"crash-{time.strftime('%Y%m%d-%H%M%S')}.log"
            path.write_text(report, encoding="utf-8")
            details = f"The details are in {path}"
            break
    return f"Skirmish hit a bug and had to stop. Your saves are as they were.\n{details}"
