"""The list of saved forces."""

from collections.abc import Callable, Iterator
from functools import partial

from skirmish.errors import SkirmishError
from skirmish.play import forces
from skirmish.storage.forces import Force, ForceFolder, SavedForce
from skirmish.ui.keys import Command
from skirmish.ui.screens.draft import Draft
from skirmish.ui.screens.menu import Item, MenuPage
from skirmish.ui.screens.thumbnail import roll_call
from skirmish.ui.text import counted


class SavedForcesScreen(MenuPage):
    HEADING = "Saved forces"
    LABEL_WIDTH = 31

    def __init__(self, folder: ForceFolder, draft: Draft, open_force: Callable[[Force], None]) -> None:
        super().__init__()
        self._folder, self._catalog, self._limits, self._open_force = folder, draft.catalog, draft.limits, open_force
        self._deleting = False
        self._read()

    def _read(self) -> None:
        self._forces = self._folder.forces()
        self._items = [self._item(force) for force in self._forces]
        self.index = max(0, min(self.index, len(self._items) - 1))

    def items(self) -> list[Item]:
        return self._items or [Item("There are none", self.game.go_back, about="In the builder, s saves a force.")]

    def _item(self, force: SavedForce) -> Item:
        if force.problem:
            problem = f"{force.problem} The file is kept, in {force.path.parent}."
            return Item(force.name, lambda: problem, value="Cannot be opened", about=problem, verb="", role="bad")
        cost = sum(forces.cost(self._catalog, self._limits.ruleset, pick) for pick in force.units)
        faults = forces.faults(self._catalog, self._limits, force.units)
        machines = roll_call(self._catalog.machines[pick.machine].name for pick in force.units)
        return Item(
            force.name,
            partial(self._open, force),
            value=f"{cost:>5} RP  {counted(len(force.units), 'unit'):<9} {'needs changes' if faults else '✓ fits'}",
            about="\n".join([f"{machines}.", *faults[:2]]),
            verb="open",
            role="warning" if faults else "good",
        )

    def _open(self, force: SavedForce) -> None:
        self._open_force(Force(force.name, force.units))
        self.game.go_back()

    def extras(self) -> Iterator[Command]:
        if self._forces:
            yield Command(("x", "delete"), self._ask, "delete")

    def _ask(self) -> None:
        self._deleting = True
        self.message = f"Delete {self._forces[self.index].name} for good? Press y to delete it; any other key keeps it."

    def click_at(self, x: int, y: int) -> None:
        self._deleting = False
        super().click_at(x, y)

    def press(self, key: str) -> None:
        if not self._deleting:
            super().press(key)
            return
        self._deleting, self.message = False, None
        if key in ("y", "Y"):
            try:
                self._folder.delete(self._forces[self.index])
            except SkirmishError as error:
                self.message = str(error)
            self._read()
