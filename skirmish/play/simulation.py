"""Bot against bot, many times over."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.connection import wait

from attrs import evolve, frozen

from skirmish.ai.bots import make_bot
from skirmish.catalog.catalog import Catalog
from skirmish.model.answers import Decision
from skirmish.model.record import Request
from skirmish.play.match import Match
from skirmish.play.setup import new_record

COLOURS = ("blue", "red")


@frozen
class Series:
    """Games from the seed of `request` upwards. Mirrored, each seed is played twice, and the bots change ends."""

    catalog: Catalog
    request: Request
    bots: tuple[str, str]
    games: int


@frozen
class GameResult:
    seed: int
    winner: str | None
    turns: int
    points: tuple[int, int]  # blue's, then red's
    decision_ms: tuple[float, ...]
    attacker: str | None = None  # in a scenario that has one


def play_game(series: Series, number: int) -> GameResult:
    lap, blue_side = divmod(number, 2) if series.request.mirror else (number, 0)
    seed = (series.request.seed or 0) + lap
    match = Match(new_record(series.catalog, evolve(series.request, seed=seed)))
    bots = [make_bot(series.bots[side ^ blue_side], series.catalog.profiles, seed) for side in (0, 1)]
    timings = []
    while isinstance(asked := match.pending, Decision):
        start = time.perf_counter()
        answer = match.ask(bots[asked.side])
        timings.append((time.perf_counter() - start) * 1000)
        match.answer(answer)
    winner = None if asked.winner is None else COLOURS[asked.winner ^ blue_side]
    points = asked.points[blue_side], asked.points[1 - blue_side]
    attacker = COLOURS[match.state.attacker ^ blue_side] if match.rules.scenario.sided else None
    return GameResult(seed, winner, match.state.turn, points, tuple(timings), attacker)


def play_series(series: Series, jobs: int) -> Iterator[GameResult]:
    """The results in the order of the games, however many processes play them."""
    jobs = min(jobs, series.games)
    if jobs == 1:
        yield from (play_game(series, number) for number in range(series.games))
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker, (series,))
    try:
        yield from pool.map(_play_in_worker, range(series.games))
    finally:
        pool.shutdown(cancel_futures=True)


_worker_series: list[Series] = []


def _start_worker(series: Series) -> None:
    _worker_series.append(series)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(1)


def _play_in_worker(number: int) -> GameResult:
    return play_game(_worker_series[0], number)
