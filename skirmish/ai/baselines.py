"""Fixed opponents to measure against. Changing how one plays changes what every figure in the docs means."""

from random import Random

import numpy as np
from attrs import frozen

from skirmish.ai.errands import suspects
from skirmish.model.answers import Answer, Decision, Kind, Move, Pass, Place
from skirmish.model.content import Rules
from skirmish.model.grid import Cell, distance, facing_towards
from skirmish.model.state import State, other
from skirmish.model.unit import Unit
from skirmish.rules import deployment, reach, stats, targeting
from skirmish.rules.ground import Mask, Numbers, cells_of, distances_from, ground
from skirmish.rules.odds import attack_odds
from skirmish.rules.paths import UNREACHABLE, movement_to


@frozen
class RandomBot:
    """Any legal answer, each as likely as another. The same moment always gets the same answer."""

    seed: int

    def __call__(self, rules: Rules, state: State, decision: Decision) -> Answer:
        moment = [(unit.cell, unit.facing, unit.ap, unit.counters, sorted(unit.marks)) for unit in state.units]
        return Random(f"bot {self.seed} {state.turn} {decision.kind} {decision.side} {moment}").choice(decision.answers)


class Rusher:
    """Closes on the nearest enemy, faces it, makes its best attack and spends no AP."""

    def __call__(self, rules: Rules, state: State, decision: Decision) -> Answer:
        match decision.kind:
            case Kind.GROUND | Kind.POINTS:
                return decision.answers[0]
            case Kind.DEPLOY:
                goal = state.home(other(decision.side)).middle
                cells = deployment.free_places(rules, state, decision.side)
                cell = min(cells, key=lambda cell: self.start_rank(rules, state, cell, goal))
                return Place(deployment.waiting(state, decision.side)[0].id, cell, facing_towards(cell, goal))
            case Kind.ARRIVE if Pass() not in decision.answers:
                home, goal = state.home(decision.side), state.home(other(decision.side)).middle
                places = [answer for answer in decision.answers if isinstance(answer, Place)]
                return min(places, key=lambda p: (p.cell not in home, self.start_rank(rules, state, p.cell, goal)))
            case Kind.MOVE:
                unit = reach.movers(rules, state, decision.side)[0]
                cell = self.destination(rules, state, unit, reach.reach(rules, state, unit, unit.flying).walk)
                return Move(unit.id, cell, facing_towards(cell, _nearest_enemy(state, unit, cell).cell), unit.flying)
            case Kind.SHOOT | Kind.MELEE:
                return _best_free_attack(rules, state, decision.side)
        return Pass()

    def start_rank(self, rules: Rules, state: State, cell: Cell, goal: Cell) -> tuple[int, ...]:
        return distance(cell, goal), abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

    def destination(self, rules: Rules, state: State, unit: Unit, walk: Mask) -> Cell:
        goal = _nearest_enemy(state, unit, unit.cell).cell
        to_go = movement_to(rules, state.board, (goal,))
        return _least(walk, np.where(to_go < UNREACHABLE, to_go, UNREACHABLE + distances_from(state.board, goal)), unit)


class Camper(Rusher):
    """Does the same from the nearest cover, without advancing."""

    def start_rank(self, rules: Rules, state: State, cell: Cell, goal: Cell) -> tuple[int, ...]:
        cover = int(ground(rules, state.board).cover[cell[1], cell[0]])
        return -cover, *super().start_rank(rules, state, cell, goal)

    def destination(self, rules: Rules, state: State, unit: Unit, walk: Mask) -> Cell:
        costs = reach.routes(rules, state, unit, unit.flying).cost
        shelter = (ground(rules, state.board).cover > 0) & reach.free_cells(state, unit) & (costs < UNREACHABLE)
        if stats.cover(rules, state.board, unit) or not shelter.any():
            return unit.cell
        goal = _least(shelter, costs, unit)
        return goal if walk[goal[1], goal[0]] else _least(walk, movement_to(rules, state.board, (goal,)), unit)


def _nearest_enemy(state: State, unit: Unit, cell: Cell) -> Unit:
    return min(state.enemies(unit) or suspects(state, unit.side), key=lambda enemy: distance(enemy.cell, cell))


def _least(cells: Mask, measure: Numbers, unit: Unit) -> Cell:
    return min(cells_of(cells), key=lambda cell: (measure[cell[1], cell[0]], distance(cell, unit.cell)))


def _best_free_attack(rules: Rules, state: State, side: int) -> Answer:
    """The one most likely to do damage. A unit whose melee is better than its shot waits for the melee round."""
    best: tuple[float, Answer] = (0.0, Pass())
    for unit in state.squad(side):
        now = [(_damage(plan), plan.attack) for plan in targeting.attacks_by(rules, state, unit) if not plan.ap]
        chance, attack = max(now, key=lambda scored: scored[0], default=best)
        later = targeting.attacks_by(rules, targeting.between_rounds(state), unit)
        if chance > best[0] and all(_damage(plan) <= chance for plan in later if not plan.ap and not plan.terms.early):
            best = chance, attack
    return best[1]


def _damage(plan: targeting.Plan) -> float:
    return float(attack_odds(plan.terms).damage)
