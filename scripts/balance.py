"""Measures the scenario table of docs/figures.md: veteran against veteran, in lunch battles.

.venv-dev/bin/python -m scripts.balance [GAMES [FIRST_SEED [SCENARIO...]]]
"""

import os
import sys

from skirmish.catalog.loader import built_in
from skirmish.model.record import Request
from skirmish.play.simulation import Series, play_series


def row(scenario: str, games: int, seed: int) -> str:
    """The attacker is the first side where there is one, and else blue. Factions and roles are rolled."""
    series = Series(built_in(), Request(seed=seed, scenario=scenario), ("veteran", "veteran"), games)
    results = list(play_series(series, int(os.environ.get("JOBS") or os.cpu_count() or 1)))
    first = sum(result.winner == (result.attacker or "blue") for result in results)
    draws = sum(result.winner is None for result in results)
    sides = "Attacker, defender" if results[0].attacker else "Blue, red"
    shares = " | ".join(f"{count / games:.1%}" for count in (first, games - first - draws, draws))
    return f"| `{scenario}` | {sides} | {shares} | {sum(result.turns for result in results) / games:.1f} |"


def main() -> None:
    games, seed = (int(sys.argv[place]) if len(sys.argv) > place else usual for place, usual in ((1, 200), (2, 20_000)))
    print("| Scenario | Sides | First wins | Second wins | Draws | Turns |\n|---|---|---|---|---|---|")
    for scenario in sys.argv[3:] or built_in().scenarios:
        print(row(scenario, games, seed), flush=True)


if __name__ == "__main__":
    main()
