"""Adds a save at each kind of decision to the fixtures of the present format. It never replaces one.

.venv-dev/bin/python -m scripts.save_fixtures
"""

from skirmish.model.answers import Kind
from skirmish.storage.save_format import Encoder, current_format
from tests.battles import played_until
from tests.pty_game import ROOT

# The decisions that only a mission brings, and others for which a mission puts more into the save.
MISSIONS = {
    Kind.ARRIVE: {"scenario": "recovery", "conditions": ("airborne", "demolitions")},
    Kind.STRIKE: {"scenario": "take-and-hold", "conditions": ("bombardment", "poor-visibility")},
    Kind.GUARD: {"scenario": "convoy", "attacking": False},
    Kind.MANEUVER: {"scenario": "rescue", "conditions": ("fog", "light-gravity")},
}


def main() -> None:
    folder = ROOT / "tests" / "storage" / "fixtures" / f"format-{current_format()}"
    folder.mkdir(parents=True, exist_ok=True)
    for kind in Kind:
        if not (path := folder / f"{kind}.json").exists():
            record = played_until(
                lambda asked, kind=kind: (asked.side, asked.kind) == (0, kind), **MISSIONS.get(kind, {})
            )
            path.write_text(Encoder().encode(record))
            print(f"Wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
