"""Forces: what one costs, whether it is legal, and rolling a mixed one to a budget."""

from math import ceil
from random import Random

from attrs import evolve, frozen

from skirmish.catalog.catalog import Catalog, named_or_first
from skirmish.errors import SkirmishError, look_up, spelt
from skirmish.model.content import Machine, RuleSet, Use, Weapon
from skirmish.model.design import Faction, Pick
from skirmish.model.mission import Condition
from skirmish.model.unit import Mount, Unit

ROLLS = 60
STOCK_CHANCE = 0.4
SPARE_SLOT_CHANCE = 0.85
CLOSE_ENOUGH = 0.02  # of the budget
SQUAD = 4  # a large force is rolled this many at a time
TYPICAL_COST = 350


@frozen
class Limits:
    """What a force must keep to."""

    ruleset: RuleSet
    budget: int
    fewest_units: int
    most_units: int
    conditions: tuple[Condition, ...] = ()

    def barred_by(self, machine: Machine) -> Condition | None:
        return next((c for c in self.conditions if not set(c.stay_home).isdisjoint(machine.tags)), None)


def spelt_out(catalog: Catalog, pick: Pick) -> Pick:
    """With the ids that its names mean, however they were typed."""
    weapons = pick.weapons and tuple(spelt("weapon", weapon, catalog.weapons) for weapon in pick.weapons)
    return evolve(pick, machine=spelt("machine", pick.machine, catalog.machines), weapons=weapons)


def weapons_of(catalog: Catalog, pick: Pick) -> tuple[str, ...]:
    return catalog.machines[pick.machine].stock if pick.weapons is None else pick.weapons


def cost(catalog: Catalog, ruleset: RuleSet, pick: Pick) -> int:
    machine = catalog.machines[pick.machine]
    if ruleset.printed_prices:
        return machine.rp
    weapons = sum(catalog.weapons[weapon].price for weapon in weapons_of(catalog, pick))
    return machine.price + named_or_first("pilot", pick.pilot, catalog.pilots).price + weapons


def faults(catalog: Catalog, limits: Limits, force: tuple[Pick, ...]) -> list[str]:
    """Why a force cannot take the field."""
    try:
        force = tuple(spelt_out(catalog, pick) for pick in force)
        found = [fault for number, pick in enumerate(force, 1) for fault in _unit_faults(catalog, limits, number, pick)]
    except SkirmishError as error:
        return [str(error)]
    if not limits.fewest_units <= len(force) <= limits.most_units:
        found.append(f"This battle takes {limits.fewest_units} to {limits.most_units} units, not {len(force)}.")
    if len({catalog.machines[pick.machine].faction for pick in force}) > 1:
        found.append("Its machines are not all of one faction.")
    if (total := sum(cost(catalog, limits.ruleset, pick) for pick in force)) > limits.budget:
        found.append(f"It costs {total} RP, which is {total - limits.budget} over the budget of {limits.budget}.")
    return found


def _unit_faults(catalog: Catalog, limits: Limits, number: int, pick: Pick) -> list[str]:
    machine = look_up("machine", pick.machine, catalog.machines)
    weapons = [look_up("weapon", weapon, catalog.weapons) for weapon in weapons_of(catalog, pick)]
    pilot = named_or_first("pilot", pick.pilot, catalog.pilots)
    found = [f"cannot mount the {weapon.name}" for weapon in weapons if weapon.id not in machine.mounts]
    if (size := sum(weapon.size for weapon in weapons)) > machine.slots:
        found.append(f"has {machine.slots} slots, and its weapons take {size}")
    if not machine.faction:
        found.append("belongs to no faction")
    if limits.ruleset.printed_prices and pilot != named_or_first("pilot", None, catalog.pilots):
        found.append(f"must have a rookie under the {limits.ruleset.name.lower()} rules")
    if condition := limits.barred_by(machine):
        found.append(f"cannot fight in {condition.name.lower()}")
    return [f"Unit {number}, the {machine.name}, {fault}." for fault in found]


def roll_force(catalog: Catalog, limits: Limits, faction: Faction, random: Random) -> tuple[Pick, ...]:
    """A large force is so many squads, each with its share of what is left."""
    if limits.most_units <= 2 * SQUAD:
        return tuple(_roll_squad(catalog, limits, faction, random))
    force: list[Pick] = []
    left = limits.budget
    for squads in range(ceil(min(limits.most_units, limits.budget / TYPICAL_COST) / SQUAD), 0, -1):
        most = min(SQUAD, limits.most_units - len(force))
        fewest = min(most, max(1, ceil((limits.fewest_units - len(force)) / squads)))
        squad = _roll_squad(
            catalog, evolve(limits, budget=left // squads, fewest_units=fewest, most_units=most), faction, random
        )
        left -= sum(cost(catalog, limits.ruleset, pick) for pick in squad)
        force += squad
    return tuple(force)


def _roll_squad(catalog: Catalog, limits: Limits, faction: Faction, random: Random) -> list[Pick]:
    """The first roll that is mixed and spends nearly everything, or else the nearest to that; its leader first."""
    machines = [m for m in catalog.machines.values() if m.faction == faction.id and not limits.barred_by(m)]

    def price(pick: Pick) -> int:
        return cost(catalog, limits.ruleset, pick)

    best: tuple[tuple[int, bool, int], list[Pick]] = ((0, False, 0), [])
    for _ in range(ROLLS if machines else 0):
        force: list[Pick] = []
        left = limits.budget
        while len(force) < limits.most_units:
            picks = [Pick(machine.id, _roll_loadout(catalog, machine, random)) for machine in machines]
            reserve = min(map(price, picks)) * max(0, limits.fewest_units - len(force) - 1)
            affordable = [pick for pick in picks if price(pick) <= left - reserve] or [
                pick for pick in picks if price(pick) <= left and len(force) < limits.fewest_units
            ]
            if not affordable:
                break
            force.append(random.choice(affordable))
            left -= price(force[-1])
        if not limits.ruleset.printed_prices:
            left = _promote(catalog, force, left, random)
        rank = (min(len(force), limits.fewest_units), len({pick.machine for pick in force}) > 1, -left)
        best = max(best, (rank, force), key=lambda rolled: rolled[0])
        if rank[:2] == (limits.fewest_units, True) and left <= limits.budget * CLOSE_ENOUGH:
            break
    if not best[1]:
        raise SkirmishError(f"{faction.name} has no machine that it can field for {limits.budget} RP.")
    return sorted(best[1], key=lambda pick: (not (pick.pilot and catalog.pilots[pick.pilot].skills), -price(pick)))


def _roll_loadout(catalog: Catalog, machine: Machine, random: Random) -> tuple[str, ...]:
    weapons = [catalog.weapons[name] for name in machine.mounts if catalog.weapons[name].size <= machine.slots]
    guns = [weapon for weapon in weapons if weapon.use is Use.SHOOTING]
    if not guns or random.random() < STOCK_CHANCE:
        return machine.stock
    loadout = [random.choice(guns)]
    while True:
        room = machine.slots - sum(weapon.size for weapon in loadout)
        fits = [w for w in weapons if 0 < w.size <= room and loadout.count(w) < _worth_carrying(catalog, machine, w)]
        if all(_restricted(catalog, weapon) for weapon in loadout) and (others := [w for w in fits if w in guns]):
            fits = others
        elif not fits or random.random() >= SPARE_SLOT_CHANCE:
            break
        loadout.append(random.choice(fits))
    return tuple(weapon.id for weapon in sorted(loadout, key=lambda w: (w.use is not Use.SHOOTING, -w.price, w.id)))


def _restricted(catalog: Catalog, weapon: Weapon) -> bool:
    return any(rule.required for ref in weapon.traits for rule in catalog.traits[ref.id].rules)


def _worth_carrying(catalog: Catalog, machine: Machine, weapon: Weapon) -> int:
    """Only a gun is worth carrying twice, and only if both can fire in one turn."""
    linked = any(weapon.id in rule.weapons for ref in machine.traits for rule in catalog.traits[ref.id].rules)
    return 2 if weapon.use is Use.SHOOTING and (weapon.per_turn != 1 or linked) else 1


def _promote(catalog: Catalog, force: list[Pick], left: int, random: Random) -> int:
    """Spend what is left on better pilots. One with skills leads, so a squad has at most one."""
    rookie, led = named_or_first("pilot", None, catalog.pilots), False
    for index, pick in enumerate(force):
        if better := [
            p for p in catalog.pilots.values() if 0 < p.price - rookie.price <= left and not (led and p.skills)
        ]:
            pilot = random.choice(better)
            force[index] = evolve(pick, pilot=pilot.id)
            left -= pilot.price - rookie.price
            led = led or bool(pilot.skills)
    return left


def unit_from(catalog: Catalog, ruleset: RuleSet, pick: Pick, side: int, name: str) -> Unit:
    """Its id is still to be given. A machine with no slots has no way to fight at all."""
    pick = spelt_out(catalog, pick)
    built_in = tuple(w.id for w in catalog.weapons.values() if w.built_in and catalog.machines[pick.machine].slots)
    mounts = tuple(Mount(weapon, catalog.weapons[weapon].reloads) for weapon in weapons_of(catalog, pick) + built_in)
    pilot = named_or_first("pilot", pick.pilot, catalog.pilots)
    return Unit(0, side, name, pilot, pick.machine, mounts, cost(catalog, ruleset, pick))
