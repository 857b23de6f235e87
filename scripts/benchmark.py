"""Measures the speed figures of docs/figures.md, on an idle Linux machine.

.venv-dev/bin/python -m scripts.benchmark
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from tests.pty_game import PtyGame

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

SEEDS = range(1, 11)
BATTLES = 40
CURSOR_MOVES = 24
ENDED = "Victory|Defeat|Draw"
TIME_BATTLES = """
import sys, time
from skirmish import fight
for seed in sys.argv[1:]:
    start = time.process_time()
    fight("veteran", "veteran", seed=int(seed))
    print(time.process_time() - start)
"""


def show(name: str, values: list[float], unit: str, digits: int = 0) -> None:
    ordered = sorted(values)
    figures = (
        statistics.median(ordered),
        statistics.mean(ordered),
        ordered[int(0.95 * (len(ordered) - 1))],
        ordered[-1],
    )
    cells = "".join(f"{figure:>9.{digits}f}" for figure in figures)
    print(f"{name:<44}{cells}  {unit:<6} n={len(values)}")


def battle_seconds(*seeds: int) -> list[float]:
    command = [sys.executable, "-c", TIME_BATTLES, *map(str, seeds)]
    return [float(line) for line in subprocess.run(command, capture_output=True, check=True).stdout.split()]


def peak_megabytes(game: PtyGame) -> float:
    status = Path(f"/proc/{game.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def wander(game: PtyGame, random: Random, times: list[float], sizes: list[float]) -> None:
    """Out and back again, a few cells each way, as a player weighing a move does."""
    back = {"left": "right", "right": "left", "up": "down", "down": "up"}
    for _ in range(CURSOR_MOVES // 6):
        out = random.choices(list(back), k=3)
        for key in (*out, *(back[step] for step in reversed(out))):
            data, seconds = game.press(key, quiet=0.04, first=0.3)
            if data:
                times.append(seconds * 1000)
                sizes.append(len(data))


def on_screen() -> None:
    times: list[float] = []
    sizes: list[float] = []
    memory, keys, first_shot = [], [], []
    for seed in SEEDS:
        with tempfile.TemporaryDirectory() as saves:
            Path(saves, "settings.json").write_text(json.dumps({"animations": "off"}))
            with PtyGame(saves, "quick", "--seed", str(seed)) as game:
                game.wait_for("Turn 1")
                pressed = game.enter_until(r" Move [A-F] ")
                wander(game, Random(seed), times, sizes)
                pressed += game.enter_until("Enter fire")
                first_shot.append(float(re.findall(r"Turn (\d)", game.text)[0]))
                pressed += game.enter_until(rf"(?s)Turn 3.* Move [A-F] |{ENDED}")
                wander(game, Random(seed), times, sizes)
                keys.append(float(pressed + game.enter_until(ENDED)))
                memory.append(peak_megabytes(game))
    show("Cursor move, key to last byte", times, "ms", 1)
    show("Cursor move, output", sizes, "bytes")
    show("Peak memory, a whole battle on screen", memory, "MB")
    show("Keys to the debrief, taking the advice", keys, "keys")
    show("Turn of the first shot", first_shot, "", 1)


def main() -> None:
    start = time.monotonic()
    print(f"{'':<44}{'median':>9}{'mean':>9}{'95%':>9}{'max':>9}")
    show("Veteran lunch battle, in a series", battle_seconds(*range(1, BATTLES + 1)), "s CPU", 2)
    show("Veteran lunch battle, first of a process", [battle_seconds(seed)[0] for seed in SEEDS], "s CPU", 2)
    on_screen()
    print(f"Measured in {time.monotonic() - start:.0f} s.")


if __name__ == "__main__":
    main()
