"""Fights every scenario under every condition, veteran against veteran, and stops at the first crash or stall.

.venv-dev/bin/python -m scripts.sweep [SEEDS]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from skirmish.ai.bots import make_bot
from skirmish.catalog.loader import built_in
from skirmish.model.answers import Decision
from skirmish.model.grid import Board
from skirmish.model.record import Request
from skirmish.play.match import Match
from skirmish.play.setup import new_record

MOST_TURNS = 40
# A wall from edge to edge, with enough huts for any condition.
DIVIDED = Board(tuple(("......#.....##.....#......" if y % 4 == 1 else "." * 12 + "##" + "." * 12) for y in range(18)))


def turns_taken(request: Request) -> int:
    match, veteran = Match(new_record(built_in(), request)), make_bot("veteran", built_in().profiles, 0)
    while isinstance(match.pending, Decision):
        if match.state.turn > MOST_TURNS:
            raise SystemExit(f"Stalled: {request}")
        match.answer(match.ask(veteran))
    return match.state.turn


def main() -> None:
    catalog, seeds = built_in(), int(sys.argv[1]) if len(sys.argv) > 1 else 2
    pairs = list(product(catalog.scenarios, catalog.conditions))
    requests = [
        Request(seed=number, scenario=scenario, conditions=(condition,))
        for number, (scenario, condition) in enumerate(pairs * seeds)
    ]
    requests += [
        Request(seed=number, scenario=scenario, conditions=(condition,), board=DIVIDED, deployment="distant")
        for number, (scenario, condition) in enumerate(pairs)
    ]
    with ProcessPoolExecutor() as pool:
        turns = list(pool.map(turns_taken, requests))
    print(f"{len(turns)} battles ended, {len(pairs)} of them across a wall. The longest took {max(turns)} turns.")


if __name__ == "__main__":
    main()
