"""Settles what a request leaves open about the mission: scenario, conditions, roles, size and budgets."""

from functools import lru_cache
from itertools import combinations
from math import ceil
from random import Random

from attrs import evolve, frozen

from skirmish.catalog.catalog import Catalog, named_or_first
from skirmish.errors import SkirmishError, look_up
from skirmish.model.content import Rules
from skirmish.model.design import Size
from skirmish.model.mission import Condition, Deployment, Goal, Role
from skirmish.model.record import Request
from skirmish.model.traits import Effect
from skirmish.play.forces import Limits

CONDITION_CHANCE = 0.35


@frozen
class Mission:
    rules: Rules
    size: Size  # as grown to its budget
    deployment: Deployment
    attacker: int

    def role(self, side: int) -> Role:
        return self.rules.scenario.role(attacking=side == self.attacker)

    def limits(self, side: int) -> Limits:
        share, size = self.role(side).budget / 100, self.size
        fewest, most = max(1, round(size.fewest_units * min(1, share))), ceil(size.most_units * max(1, share))
        return Limits(self.rules.ruleset, round(size.budget * share), fewest, most, self.rules.conditions)


def mission_for(catalog: Catalog, request: Request, seed: int) -> Mission:
    random = Random(f"mission {seed}")
    attacker = random.randrange(2) if request.attacking is None else int(not request.attacking)
    scenario, asked = named_or_first("scenario", request.scenario, catalog.scenarios), request.conditions
    if request.roll_mission and request.scenario is None:
        scenario = random.choice(list(catalog.scenarios.values()))
        if not asked and random.random() < CONDITION_CHANCE:
            asked = _roll_condition(catalog, request, scenario.conditions, random)
    size = _grown(named_or_first("size", request.size, catalog.sizes), request.budget)
    board = request.board or (request.map and look_up("map", request.map, catalog.maps).board)
    span = max(board.width, board.height) if board else max(size.width, size.height)
    conditions = tuple(condition.id for condition in conditions_named(catalog, (*scenario.conditions, *asked)))
    rules = _rules(catalog, request.classic, scenario.id, request.gritty, conditions, span, size.budget)
    deployment = named_or_first("deployment", request.deployment or scenario.deployment, catalog.deployments)
    return Mission(rules, size, deployment, attacker if scenario.sided else 0)


def conditions_named(catalog: Catalog, names: tuple[str, ...]) -> list[Condition]:
    """With those that they include. A pair that cannot work together is refused."""
    found = [look_up("condition", name, catalog.conditions) for name in names]
    for condition in found:
        found += [catalog.conditions[name] for name in condition.includes if catalog.conditions[name] not in found]
    found = list({condition.id: condition for condition in found}.values())
    for pair in combinations(found, 2):
        for one, another in (pair, pair[::-1]):
            if another.id in one.excludes:
                because = f": {one.because}" if one.because else ""
                raise SkirmishError(f"{one.name} and {another.name} cannot go together{because}.")
    return found


def _roll_condition(catalog: Catalog, request: Request, fixed: tuple[str, ...], random: Random) -> tuple[str, ...]:
    """One that fits whatever else was asked for."""
    ground_chosen, drawn = request.biome or request.board or request.map, request.board or request.map
    for condition in random.sample(list(catalog.conditions.values()), len(catalog.conditions)):
        clash = any(condition.id in catalog.conditions[n].excludes or n in condition.excludes for n in fixed)
        if not (clash or (condition.biome and ground_chosen) or (condition.traps and drawn)):
            return (condition.id,)
    return ()


def _grown(size: Size, budget: int | None) -> Size:
    if budget is None or budget == size.budget:
        return size
    if size.largest_budget is None:
        raise SkirmishError(f"A {size.name.lower()} battle always has a budget of {size.budget} RP.")
    if not size.budget <= budget <= size.largest_budget:
        raise SkirmishError(f"A {size.name.lower()} battle has a budget of {size.budget} to {size.largest_budget} RP.")
    share = (budget - size.budget) / (size.largest_budget - size.budget)
    width, height = (side + round(((size.largest_side or side) - side) * share) for side in (size.width, size.height))
    return evolve(size, budget=budget, width=width, height=height)


@lru_cache(maxsize=16)
def _rules(
    catalog: Catalog, classic: bool, scenario_id: str, gritty: bool, conditions: tuple[str, ...], span: int, budget: int
) -> Rules:
    """A scenario is written for the first size, and scaled here. Battles that share rules share cached odds."""
    rules = catalog.rules(classic, scenario_id, gritty, conditions)
    base, scenario, machines = named_or_first("size", None, catalog.sizes), rules.scenario, dict(rules.machines)
    if scenario.stretch:
        longer = max(0, span / max(base.width, base.height) - 1)
        scenario = evolve(scenario, turns=scenario.turns + round(scenario.turns * longer * 0.75))
    if (scenario.objective(Goal.ESCORT) or scenario.objective(Goal.BREAK_OUT)) and _halves_speed(rules):
        scenario = evolve(scenario, turns=2 * scenario.turns)  # or nobody could cross the map in time
    for objective in scenario.objectives:
        if objective.kind in (Goal.PROTECT, Goal.ESCORT) and objective.machine:
            machine = catalog.machines[objective.machine]
            machines[machine.id] = evolve(
                machine, structure=max(1, round((machine.structure + 1) * budget / base.budget) - 1)
            )
    return evolve(rules, scenario=scenario, machines=machines)


def _halves_speed(rules: Rules) -> bool:
    borne = (rules.traits[ref.id] for condition in rules.conditions for ref in condition.traits)
    return any(Effect.HALF_SPEED in rule.effects for trait in borne for rule in trait.rules)
