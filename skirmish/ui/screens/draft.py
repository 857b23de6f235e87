"""A force while it is being built, and how the builder's screens show it."""

from attrs import evolve

from skirmish.catalog.catalog import Catalog, named_or_first
from skirmish.model.content import Machine, Pilot
from skirmish.model.design import Pick
from skirmish.play import forces
from skirmish.storage.forces import Force
from skirmish.ui.screens.menu import turned
from skirmish.ui.text import Line, bar, counted, paragraph, spread

BAR_WIDTH = 20


class Draft:
    """It may be illegal at any moment: `play.forces` says why."""

    def __init__(self, catalog: Catalog, limits: forces.Limits, force: Force) -> None:
        self.catalog, self.limits = catalog, limits
        self.rules = evolve(catalog.rules(), ruleset=limits.ruleset)
        self.name, self.units = force.name, list(force.units)

    @property
    def force(self) -> Force:
        return Force(self.name, tuple(self.units))

    def machine(self, index: int) -> Machine:
        return self.catalog.machines[self.units[index].machine]

    def pilot(self, index: int) -> Pilot:
        return named_or_first("pilot", self.units[index].pilot, self.catalog.pilots)

    def weapons(self, index: int) -> tuple[str, ...]:
        return forces.weapons_of(self.catalog, self.units[index])

    def cost(self, index: int) -> int:
        return forces.cost(self.catalog, self.limits.ruleset, self.units[index])

    def machines(self) -> list[Machine]:
        """Those of the commander's faction, the cheapest first."""
        own = [machine for machine in self.catalog.machines.values() if machine.faction == self.machine(0).faction]
        return sorted(own, key=lambda machine: forces.cost(self.catalog, self.limits.ruleset, Pick(machine.id)))

    def turn_machine(self, index: int, by: int) -> None:
        machine = turned(self.machines(), self.machine(index), by)
        self.units[index] = Pick(machine.id, pilot=self.units[index].pilot)

    def turn_pilot(self, index: int, by: int) -> None:
        pilot = turned(list(self.catalog.pilots), self.pilot(index).id, by)
        self.units[index] = evolve(self.units[index], pilot=pilot)

    def carry(self, index: int, weapon: str, many: int) -> None:
        kept = tuple(name for name in self.weapons(index) if name != weapon)
        self.units[index] = evolve(self.units[index], weapons=kept + (weapon,) * many)

    def standing(self, width: int) -> list[Line]:
        """The top four rows of a builder's screen."""
        return [[], self._budget_line(width), *self._verdict(width), []][:4]

    def _budget_line(self, width: int) -> Line:
        limits, spent = self.limits, sum(map(self.cost, range(len(self.units))))
        spare = limits.budget - spent
        role = "good" if spare >= 0 else "bad"
        money: Line = [
            *bar(min(1, spent / max(1, limits.budget)), BAR_WIDTH, role),
            (f" {spent} of {limits.budget} RP", "strong"),
            (f"  {abs(spare)} {'left' if spare >= 0 else 'over'}", role),
        ]
        allowed = f" ({limits.fewest_units} to {limits.most_units})"
        return spread(money, [(counted(len(self.units), "unit"), "strong"), (allowed, "faint")], width)

    def _verdict(self, width: int) -> list[Line]:
        faults = forces.faults(self.catalog, self.limits, tuple(self.units))
        if not faults:
            return [[("✓ Ready to launch.", "good")]]
        more = f" ({len(faults) - 2} more)" if len(faults) > 2 else ""
        return paragraph(f"Cannot launch. {' '.join(faults[:2])}{more}", width, "bad")
