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
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from random import Random

from attrs import evolve

from skirmish.ai.bots import make_bot
from skirmish.catalog.loader import built_in
from skirmish.mapgen.generator import generate
from skirmish.model.answers import Decision
from skirmish.model.record import Record, Request
from skirmish.play.forces import roll_force
from skirmish.play.match import Match
from skirmish.play.mission import mission_for
from skirmish.play.setup import new_record
from skirmish.rules.deployment import deployment_areas
from skirmish.storage.saves import SaveFolder
from tests.pty_game import PtyGame

SEEDS = range(1, 11)
BATTLES = 40
CURSOR_MOVES = 24
ENDED = "Victory|Defeat|Draw"
ONE_THREAD = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # as the command sets it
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
    return [
        float(line) for line in subprocess.run(command, capture_output=True, check=True, env=ONE_THREAD).stdout.split()
    ]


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


@contextmanager
def saves_folder() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as saves:
        Path(saves, "settings.json").write_text(json.dumps({"animations": "off"}))
        yield saves


def largest_maps() -> None:
    catalog, times = built_in(), []
    areas = deployment_areas(catalog.deployments["distant"], 64, 64, 40)
    for biome, seed in product(catalog.biomes.values(), SEEDS):
        start = time.process_time()
        generate(catalog.rules(), biome, 64, 64, areas, seed)
        times.append(time.process_time() - start)
    show("Generating a 64×64 map", times, "s CPU", 3)


def forty_a_side(seed: int) -> Record:
    """Forty of the largest battle's rolled units a side: the first are repeated to make up the number."""
    catalog, request = built_in(), Request(seed=seed, size="grand", budget=14_000)
    limits, forces = mission_for(catalog, request, seed).limits(0), []
    for faction in catalog.factions.values():
        rolled = roll_force(catalog, limits, faction, Random(seed))
        forces.append((rolled * 2)[:40])
    return new_record(catalog, evolve(request, force=forces[0], enemy_force=forces[1]), check_forces=False)


def grand_battle() -> None:
    """The enemy's turn is all that its bot thinks and that the engine does with its answers."""
    record = forty_a_side(1)
    match, veteran = Match(record), make_bot("veteran", built_in().profiles, 1)
    turns: dict[int, float] = defaultdict(float)
    while isinstance(asked := match.pending, Decision):
        turn, start = match.state.turn, time.process_time()
        match.answer(match.ask(veteran))
        turns[turn] += (time.process_time() - start) * (asked.side == 1)
    show("The enemy's whole turn, 40 a side", list(turns.values()), "s CPU", 1)
    times: list[float] = []
    with saves_folder() as saves:
        SaveFolder(Path(saves)).create(record).close()
        with PtyGame(saves, "continue") as game:
            game.wait_for("Turn 1")
            game.enter_until(r" Move [A-Z] ")
            wander(game, Random(1), times, [])
            game.press("A")
            game.press("enter", first=300)
            game.wait_for(ENDED, 300)
            show("Cursor move, 40 a side", times, "ms", 1)
            show("Peak memory, 40 a side on screen", [peak_megabytes(game)], "MB")


def on_screen() -> None:
    times: list[float] = []
    sizes: list[float] = []
    memory, keys, first_shot = [], [], []
    for seed in SEEDS:
        flags = ("quick", "--seed", str(seed), "--scenario", "pitched-battle")
        with saves_folder() as saves, PtyGame(saves, *flags) as game:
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
    largest_maps()
    grand_battle()
    print(f"Measured in {time.monotonic() - start:.0f} s.")


if __name__ == "__main__":
    main()
