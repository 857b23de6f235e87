"""Rolls a mixed force to a budget."""

from random import Random

from attrs import evolve, frozen

from skirmish.catalog.catalog import Catalog
from skirmish.errors import SkirmishError
from skirmish.model.content import Machine, Pilot, RuleSet, Use
from skirmish.model.design import Faction, Size
from skirmish.model.unit import Mount, Unit

ROLLS = 60
STOCK_CHANCE = 0.4
SPARE_SLOT_CHANCE = 0.85
CLOSE_ENOUGH = 0.02  # of the budget


@frozen
class Pick:
    machine: Machine
    weapons: tuple[str, ...]
    pilot: Pilot


def cost(catalog: Catalog, ruleset: RuleSet, pick: Pick) -> int:
    if ruleset.printed_prices:
        return pick.machine.rp
    return pick.machine.price + pick.pilot.price + sum(catalog.weapons[weapon].price for weapon in pick.weapons)


def roll_force(catalog: Catalog, ruleset: RuleSet, faction: Faction, size: Size, random: Random) -> list[Pick]:
    """The first roll that is mixed and spends nearly everything, or else the nearest to that; dearest unit first."""
    machines = [machine for machine in catalog.machines.values() if machine.faction == faction.id]
    rookie = next(iter(catalog.pilots.values()))
    best: tuple[tuple[bool, int], list[Pick]] | None = None
    for _ in range(ROLLS if machines else 0):
        force: list[Pick] = []
        left = size.budget
        while len(force) < size.most_units:
            picks = [Pick(machine, _roll_loadout(catalog, machine, random), rookie) for machine in machines]
            cheapest = min(cost(catalog, ruleset, pick) for pick in picks)
            reserve = cheapest * max(0, size.fewest_units - len(force) - 1)
            affordable = [pick for pick in picks if cost(catalog, ruleset, pick) <= left - reserve]
            if not affordable:
                break
            force.append(random.choice(affordable))
            left -= cost(catalog, ruleset, force[-1])
        if len(force) < size.fewest_units:
            continue
        if not ruleset.printed_prices:
            left = _promote(catalog, force, left, random)
        rank = (len({pick.machine.id for pick in force}) > 1, -left)
        if best is None or rank > best[0]:
            best = rank, force
        if rank[0] and left <= size.budget * CLOSE_ENOUGH:
            break
    if best is None:
        raise SkirmishError(f"{faction.name} cannot field {size.fewest_units} machines for {size.budget} RP.")
    return sorted(best[1], key=lambda pick: (not pick.pilot.skills, -cost(catalog, ruleset, pick)))


def _roll_loadout(catalog: Catalog, machine: Machine, random: Random) -> tuple[str, ...]:
    weapons = [catalog.weapons[name] for name in machine.mounts if catalog.weapons[name].size <= machine.slots]
    guns = [weapon for weapon in weapons if weapon.use is Use.SHOOTING]
    if not guns or random.random() < STOCK_CHANCE:
        return machine.stock
    loadout = [random.choice(guns)]
    while random.random() < SPARE_SLOT_CHANCE:
        room = machine.slots - sum(weapon.size for weapon in loadout)
        # Only a gun is worth carrying twice.
        fits = [w for w in weapons if 0 < w.size <= room and loadout.count(w) < (2 if w.use is Use.SHOOTING else 1)]
        if not fits:
            break
        loadout.append(random.choice(fits))
    return tuple(weapon.id for weapon in sorted(loadout, key=lambda w: (w.use is not Use.SHOOTING, -w.price, w.id)))


def _promote(catalog: Catalog, force: list[Pick], left: int, random: Random) -> int:
    """Spend what is left on better pilots. One with skills leads, so a force has at most one."""
    for index, pick in enumerate(force):
        led = any(other.pilot.skills for other in force)
        better = [
            pilot
            for pilot in catalog.pilots.values()
            if 0 < pilot.price - pick.pilot.price <= left and not (led and pilot.skills)
        ]
        if better:
            force[index] = evolve(pick, pilot=random.choice(better))
            left -= force[index].pilot.price - pick.pilot.price
    return left


def muster(
    catalog: Catalog, ruleset: RuleSet, force: list[Pick], side: int, first_id: int, names: list[str]
) -> list[Unit]:
    """A force as units. The first is its commander."""
    built_in = tuple(weapon.id for weapon in catalog.weapons.values() if weapon.built_in)
    return [
        Unit(
            id=first_id + index,
            side=side,
            name=name,
            pilot=pick.pilot,
            machine=pick.machine.id,
            mounts=tuple(Mount(weapon, catalog.weapons[weapon].reloads) for weapon in pick.weapons + built_in),
            cost=cost(catalog, ruleset, pick),
            commander=index == 0,
        )
        for index, (pick, name) in enumerate(zip(force, names, strict=False))
    ]
