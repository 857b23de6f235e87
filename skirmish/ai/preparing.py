"""Chooses ground, deploys, and hands out action points."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from attrs import evolve

from skirmish.ai.appraisal import AIMED_AT, Appraisal
from skirmish.ai.errands import suspects
from skirmish.model.answers import Answer, ChooseGround, Decision, GivePoint, Place
from skirmish.model.content import Rules
from skirmish.model.design import Profile
from skirmish.model.grid import Cell, distance, facing_towards
from skirmish.model.mission import Goal
from skirmish.model.state import State
from skirmish.model.unit import Mark, Status, Unit
from skirmish.rules import deployment, objectives, reach, scoring, stats
from skirmish.rules.forecast import MOST_AP
from skirmish.rules.ground import Numbers, ground, within
from skirmish.rules.paths import movement_to
from skirmish.rules.turn import takes_points

# Guesses about play.
GETS_A_SHOT = 0.8
ENEMY_CLOSES = 0.7  # of its Speed
EARLY_ARRIVAL = 0.35  # of a turn's points for the ground, for getting there a turn sooner
TARGETS_WEIGHED = 4


def _start_score(appraisal: Appraisal, march: Numbers, cell: Cell) -> float:
    x, y = cell
    middle = appraisal.state.board.centred(2, 2).middle
    off_centre = abs(x - middle[0]) + abs(y - middle[1])
    return float(0.6 * ground(appraisal.rules, appraisal.state.board).cover[y, x] - march[y, x] - 0.05 * off_centre)


def choose_ground(appraisal: Appraisal, decision: Decision) -> Answer:
    """Deploying second shows the enemy's hand; the other end has to be clearly better to be worth the walk."""
    state = appraisal.state
    squad = len(deployment.waiting(state, appraisal.side))
    march = movement_to(appraisal.rules, state.board, tuple(state.board.centred(6, 6).cells()))

    def worth(choice: ChooseGround) -> float:
        cells = deployment.standing_room(appraisal.rules, state.board, state.areas[choice.area])
        best = sorted((_start_score(appraisal, march, cell) for cell in cells), reverse=True)[:squad]
        return sum(best) / squad + (choice.area == state.sides[appraisal.side].area) - choice.first

    return max((answer for answer in decision.answers if isinstance(answer, ChooseGround)), key=worth)


def choose_place(appraisal: Appraisal) -> Answer:
    """The slowest get first pick, and nobody stands next to a friend, where one splash would catch both."""
    rules, state, side = appraisal.rules, appraisal.state, appraisal.side
    waiting = deployment.waiting(state, side)
    large = len({unit.squadron for unit in waiting}) < len(waiting)  # squadrons deploy together
    # Whoever is left over waits in reserve, which is the safest place for a leader whose loss would end the battle.
    precious = rules.scenario.objective(Goal.LOSSES) is not None
    unit = min(
        waiting, key=lambda u: (precious and objectives.is_leader(rules, u), u.squadron * large, stats.speed(rules, u))
    )
    march = appraisal.planner.errand(evolve(unit, status=Status.ACTIVE, cell=state.home(side).middle)).march
    crowded = within(state.board, (friend.cell for friend in state.squad(side)), 1)

    def worth(cell: Cell) -> float:
        return _start_score(appraisal, march, cell) - bool(crowded[cell[1], cell[0]])

    cell = max(deployment.free_places(rules, state, side), key=worth)
    return Place(unit.id, cell, facing_towards(cell, state.home(1 - side).middle))


def choose_point(appraisal: Appraisal) -> Answer:
    """The unit to which one more AP is worth most."""
    state, side = appraisal.state, appraisal.side
    # With the points handed out so far taken back, the worths are the same for each point, and are worked out once.
    bare = evolve(state, stack=(), units=tuple(evolve(u, ap=0) if u.side == side and u.ap else u for u in state.units))
    worths = _point_worths(appraisal.rules, bare, appraisal.profile, side)
    units = takes_points(state, side)
    return GivePoint(max(units, key=lambda unit: worths[unit.id][min(unit.ap, MOST_AP)] - unit.ap / 1000).id)


@lru_cache(maxsize=2)
def _point_worths(rules: Rules, state: State, profile: Profile, side: int) -> dict[int, list[float]]:
    appraisal = Appraisal(rules, state, profile, side)
    return {unit.id: _worth_of_each_point(appraisal, unit) for unit in takes_points(state, side)}


def _worth_of_each_point(appraisal: Appraisal, unit: Unit) -> list[float]:
    rules, state = appraisal.rules, appraisal.state
    attacker = appraisal.shooter(unit)._replace(ap=MOST_AP, moved=True)
    grounded = evolve(unit, flying=False)
    attacks, block = np.zeros(attacker.ap + 1), 0.0
    enemies = appraisal.nearest_enemies(unit)[:TARGETS_WEIGHED] or suspects(state, unit.side)[:1]
    for enemy in enemies:
        gap = _likely_distance(appraisal, unit, enemy)
        attacks = np.maximum(
            attacks, appraisal.volleys(attacker, enemy)[:, stats.cover(rules, state.board, enemy), gap]
        )
        threat = appraisal.shooter(enemy)
        block += (
            appraisal.volleys(threat, grounded, False)[-1, 0, gap]
            - appraisal.volleys(threat, grounded, True)[-1, 0, gap]
        )
    block *= AIMED_AT * appraisal.profile.risk * 2 / max(2, len(state.squad(unit.side)))
    attacks *= GETS_A_SHOT
    run = _run_worth(appraisal, unit)
    totals = [max(appraisal.best_use(attacks, block, ap), run if ap else 0) for ap in range(MOST_AP + 2)]
    return [more - fewer for fewer, more in pairwise(totals)]


def _likely_distance(appraisal: Appraisal, unit: Unit, enemy: Unit) -> int:
    now = distance(unit.cell, enemy.cell)
    closing = ENEMY_CLOSES * (stats.speed(appraisal.rules, unit) + stats.speed(appraisal.rules, enemy))
    return max(min(now, 3), round(now - closing))


def _run_worth(appraisal: Appraisal, unit: Unit) -> float:
    """What it is worth to get where it is going sooner than a walk would."""
    rules, turn = appraisal.rules, appraisal.state.turn
    speed = stats.speed(rules, unit)
    if Mark.DOWN in unit.marks or stats.can_fly(rules, unit) or not speed or not reach.run_cost(rules, unit):
        return 0.0
    beyond = max(0, appraisal.march_of(unit) - speed)
    if scoring.ground_to_hold(rules, appraisal.state):
        return EARLY_ARRIVAL * scoring.ground_points(rules, turn + -(-beyond // speed) - 1) * bool(beyond)
    return appraisal.profile.approach * appraisal.planner.errand(unit).haste * min(speed, beyond)
