"""The daily battle: one seed, mission and pair of forces for everyone on a date."""

from datetime import UTC, date, datetime

from attrs import evolve

from skirmish.catalog.catalog import Catalog
from skirmish.model.record import Record, Request
from skirmish.play.setup import new_record


def today() -> date:
    """In UTC, so that the day turns at the same moment everywhere."""
    return datetime.now(UTC).date()


def daily_title(day: date) -> str:
    return f"Daily battle {day.isoformat()}"


def daily_record(catalog: Catalog, day: date) -> Record:
    """It is the same for everyone only if `catalog` has no mods."""
    request = Request(seed=int(f"{day:%Y%m%d}"), roll_mission=True)
    return evolve(new_record(catalog, request), title=daily_title(day))
