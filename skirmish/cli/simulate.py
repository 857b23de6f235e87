"""`skirmish simulate`: bot against bot."""

import json
import os
from argparse import Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from skirmish.cli.battle import add_battle_flags, battle_request
from skirmish.cli.content import chosen_catalog
from skirmish.cli.parsing import Commands, whole_number
from skirmish.errors import spelt

if TYPE_CHECKING:
    from skirmish.play.simulation import GameResult


def register(commands: Commands) -> None:
    about = "Play bot against bot. A BOT is veteran, or a baseline: random, rusher or camper."
    parser = commands.add_parser("simulate", help="AI against AI", description=about)
    add_battle_flags(parser)
    parser.add_argument("--blue", metavar="BOT", help="default: veteran")
    parser.add_argument("--red", metavar="BOT", help="default: veteran")
    parser.add_argument("--games", type=whole_number(1, 1_000_000), default=100, metavar="N", help="default: 100")
    parser.add_argument("--mirror", action="store_true", help="one force for both sides, and each map from both ends")
    parser.add_argument("--jobs", type=whole_number(1, 256), metavar="N", help="processes to use; default: one a core")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from attrs import evolve

    from skirmish.ai.bots import bots
    from skirmish.play.setup import new_record, random_seed
    from skirmish.play.simulation import Series, play_series

    catalog = chosen_catalog(options)
    known = bots(catalog.profiles, 0)
    blue, red = (spelt("bot", name or next(iter(known)), known) for name in (options.blue, options.red))
    seed = random_seed() if options.seed is None else options.seed
    request = evolve(battle_request(catalog, options), seed=seed, mirror=options.mirror)
    new_record(catalog, request)  # so that a bad request is refused before any process starts
    results = play_series(Series(catalog, request, (blue, red), options.games), options.jobs or os.cpu_count() or 1)
    report = _report(list(_with_progress(results, options.games, "ascii" in options)))
    print(json.dumps(report) if options.json else _in_words(report, blue, red))


def _with_progress(results: Iterable["GameResult"], games: int, only_ascii: bool) -> Iterable["GameResult"]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    console = Console(stderr=True)
    columns = (*(() if only_ascii else (BarColumn(),)), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress("Fighting", *columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        yield from progress.track(results, total=games)


def _report(results: list["GameResult"]) -> dict[str, Any]:
    winners = [result.winner for result in results]
    timings = sorted(ms for result in results for ms in result.decision_ms)
    decided = [result for result in results if result.winner]
    attacks_won = sum(result.winner == result.attacker for result in decided)
    return {
        "games": len(results),
        "wins": {"blue": winners.count("blue"), "red": winners.count("red")},
        "role_wins": {"attacker": attacks_won, "defender": len(decided) - attacks_won} if results[0].attacker else None,
        "draws": winners.count(None),
        "decision_ms": {
            name: round(timings[round(share * (len(timings) - 1))], 3)
            for name, share in (("p50", 0.5), ("p95", 0.95), ("max", 1))
        },
        "results": [
            {"seed": r.seed, "winner": r.winner, "turns": r.turns, "attacker": r.attacker}
            | {"points": {"blue": r.points[0], "red": r.points[1]}}
            for r in results
        ],
    }


def _in_words(report: dict[str, Any], blue: str, red: str) -> str:
    games, draws, timing = report["games"], report["draws"], report["decision_ms"]
    lines = [f"{games} game{'s' * (games > 1)} from seed {report['results'][0]['seed']}. A draw scores half a win."]
    sides = {f"{colour:<5} {bot}": report["wins"][colour] for colour, bot in (("blue", blue), ("red", red))}
    for who, wins in (sides | (report["role_wins"] or {})).items():
        lines.append(f"  {who:<16} wins {wins:>5}   score {(wins + draws / 2) / games:6.1%}")
    turns = sum(result["turns"] for result in report["results"]) / games
    lines.append(f"Draws: {draws}. A battle lasted {turns:.1f} turns on average.")
    lines.append(
        f"Decisions: {timing['p50']:.1f} ms (median), {timing['p95']:.1f} ms (95%), {timing['max']:.0f} ms (max)."
    )
    return "\n".join(lines)
