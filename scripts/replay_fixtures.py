"""Adds a replay of the present format to the fixtures. It never replaces one.

.venv-dev/bin/python -m scripts.replay_fixtures
"""

from skirmish.storage import replays
from tests.finished import finished
from tests.pty_game import ROOT


def main() -> None:
    path = ROOT / "tests" / "storage" / "replays" / f"format-{len(replays.MIGRATIONS) + 1}.json"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        record = finished(scenario="recovery", conditions=("fog", "airborne", "bombardment", "poor-visibility"))
        path.write_text(replays.encode(record, ended=0))
        print(f"Wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
