"""The mistakes that would keep a battle from being set up: in scenarios, conditions, sizes and factions."""

from collections import Counter
from math import ceil
from typing import Any

from skirmish.catalog.checks import Check, Content, passable
from skirmish.catalog.drafts import Draft
from skirmish.model.content import RuleSet
from skirmish.model.design import Faction, Size
from skirmish.model.mission import Condition, Deployment, Edges, Goal, Objective, Role, Scenario, Traps

MOST_SQUADRONS = 12  # each needs a letter, also when a role enlarges the force
WEATHER_DIE = 6

OBJECTIVE_KEYS = {
    Goal.KILLS: (),
    Goal.CENTRE: ("size", "points", "from_turn"),
    Goal.BEACONS: ("count", "radius"),
    Goal.PRIZE: ("count", "find_on", "trait"),
    Goal.PROTECT: ("machine", "count", "percent"),
    Goal.ESCORT: ("machine", "count"),
    Goal.BREAK_OUT: ("percent",),
    Goal.LOSSES: ("percent",),
}


def _keys_suit_kind(content: Content, objective: Draft) -> None:
    keys = OBJECTIVE_KEYS[objective.kind]
    for key in objective.given:
        if key not in keys and any(key in others for others in OBJECTIVE_KEYS.values()):
            objective.fault(key, f"{objective.kind} does not read this key. It reads: {', '.join(keys) or 'none'}.")
    if "machine" in keys and objective.machine is None:
        objective.fault("machine", f"this key is missing, and {objective.kind} needs it.")


def _once_each(key: str, inner: str) -> Check:
    def check(content: Content, owner: Draft) -> None:
        for value, count in Counter(item.values.get(inner) for item in owner.items_of(key)).items():
            if count > 1 and value is not None:
                owner.fault(key, f"{inner} {value} is here {count} times, and only the first would count.")

    return check


def _included(content: Content, names: tuple[str, ...]) -> list[Draft]:
    found = list(dict.fromkeys(names))
    for name in found:
        found += [other for other in content["conditions"][name].includes if other not in found]
    return [content["conditions"][name] for name in found]


def _agree(content: Content, owner: Draft, key: str, names: tuple[str, ...]) -> None:
    together = _included(content, names)
    for one in together:
        for another in together:
            if another.id in one.excludes:
                owner.fault(key, f"{one.id} excludes {another.id}, so this could never be played.")


def _weather_fits_die(content: Content, condition: Draft) -> None:
    if len(condition.weather) > WEATHER_DIE:
        condition.fault("weather", f"a d6 chooses, so there can be {WEATHER_DIE} kinds at most.")


def _at_least(key: str, other: str, more: int = 0) -> Check:
    def check(content: Content, size: Draft) -> None:
        if (value := getattr(size, key)) is not None and value < getattr(size, other) + more:
            size.fault(key, f"must be {'more than' if more else 'at least'} {other}, which is {getattr(size, other)}.")

    return check


def _has_enough_letters(content: Content, size: Draft) -> None:
    if size.most_units > MOST_SQUADRONS * size.squadron:
        least = ceil(size.most_units / MOST_SQUADRONS)
        size.fault("squadron", f"must be at least {least}, for {size.most_units} units to have letters on the map.")


def _roles(content: Content) -> list[tuple[Draft, Any]]:
    scenarios = content["scenarios"].values()
    return [(scenario, role) for scenario in scenarios for role in (scenario.attacker, scenario.defender) if role]


def _has_room(content: Content, deployment: Draft) -> None:
    for size in content["sizes"].values():
        side = min(size.width, size.height)
        corner = (size.width // 2) * (size.height // 2)
        room = corner if deployment.edges is Edges.CORNERS else side * min(side // 2, deployment.depth)
        for scenario, role in _roles(content):
            assets = sum(objective.count for objective in scenario.objectives if objective.machine)
            if room < (units := ceil(size.most_units * max(1, role.budget / 100)) + assets):
                deployment.fault(
                    "depth", f"has room for {room} units, and {scenario.id} at {size.id} size has {units}."
                )
                return


def _machines_of(content: Content, faction: Draft) -> list[Draft]:
    return [machine for machine in content["machines"].every() if machine.faction == faction.id]


def _can_afford_a_machine(content: Content, faction: Draft) -> None:
    if not (machines := _machines_of(content, faction)):
        faction.fault("", f'has no machines. Give one faction = "{faction.id}".')
        return
    rookie = next(content["pilots"].every())
    size = min(content["sizes"].every(), key=lambda size: size.budget)
    scenario, role = min(_roles(content), key=lambda pair: pair[1].budget)
    budget = size.budget * role.budget // 100
    costs = {
        "price": min(m.price + rookie.price + sum(content["weapons"][w].price for w in m.stock) for m in machines),
        "rp": min(machine.rp for machine in machines),
    }
    for key, cost in costs.items():
        if cost > budget:
            cause = f"its cheapest machine costs {cost} by {key}, and {scenario.id} at {size.id} size allows {budget}."
            faction.fault("", f"cannot field a force: {cause}")


def _someone_can_come(content: Content, condition: Draft) -> None:
    for faction in content["factions"].values() if condition.stay_home else ():
        machines = _machines_of(content, faction)
        if machines and all(set(condition.stay_home) & set(machine.tags) for machine in machines):
            condition.fault("stay_home", f"leaves {faction.id} with no machine to field.")


MISSION_CHECKS: dict[Any, tuple[Check, ...]] = {
    Objective: (_keys_suit_kind,),
    Scenario: (
        _once_each("objectives", "kind"),
        lambda content, scenario: _agree(content, scenario, "conditions", scenario.items_of("conditions")),
    ),
    Role: (_once_each("waves", "turn"),),
    RuleSet: (_once_each("waves", "turn"), _once_each("range_bands", "over")),
    Condition: (
        lambda content, condition: _agree(content, condition, "excludes", (condition.id,)),
        _weather_fits_die,
        _someone_can_come,
    ),
    Traps: (passable("becomes"),),
    Size: (
        _at_least("most_units", "fewest_units"),
        _at_least("largest_budget", "budget", more=1),
        _at_least("largest_side", "width"),
        _at_least("largest_side", "height"),
        _has_enough_letters,
    ),
    Deployment: (_has_room,),
    Faction: (_can_afford_a_machine,),
}
