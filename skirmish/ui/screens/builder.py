"""The force builder: a list of units under a live budget."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from attrs import evolve

from skirmish.errors import SkirmishError
from skirmish.model.design import Pick
from skirmish.play import forces
from skirmish.storage.forces import LONGEST_NAME, Force, ForceFolder, tidied
from skirmish.ui import keys
from skirmish.ui.field import TextField
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing
from skirmish.ui.screens import figures
from skirmish.ui.screens.draft import Draft
from skirmish.ui.screens.menu import Item, MenuPage, turned
from skirmish.ui.screens.refit import RefitScreen
from skirmish.ui.screens.saved_forces import SavedForcesScreen
from skirmish.ui.screens.thumbnail import roll_call
from skirmish.ui.text import Line, beside, fit, indented, paragraph, plain, rule, wrap

FIRST_UNIT = 2  # its place in the menu
COLUMN = 12  # for the name of a machine or a pilot
SHEET_ROWS = 8
SHEET_LABEL = 17


def _labelled(label: str, line: Line, width: int) -> list[Line]:
    return beside([[(label, "strong")]], SHEET_LABEL, wrap(line, width - SHEET_LABEL))


class BuilderScreen(MenuPage):
    LABEL_WIDTH = 12

    def __init__(self, draft: Draft, take: Callable[[Force, bool], None]) -> None:
        """`take` gets the force, and whether it is saved as it stands, when the player leaves."""
        super().__init__()
        self._draft, self._take = draft, take
        self._folder = ForceFolder(self.game.saves.path, draft.catalog)
        self._opened = draft.force
        self._history: list[Force] = []
        self._field: TextField | None = None
        self._replacing = False
        self._notice = ""

    @property
    def typing(self) -> bool:
        return self._field is not None

    @property
    def _unit(self) -> int | None:
        return self.index - FIRST_UNIT if 0 <= self.index - FIRST_UNIT < len(self._draft.units) else None

    def items(self) -> list[Item]:
        draft = self._draft
        faction = draft.catalog.factions.get(draft.machine(0).faction)
        return [
            Item("Use this force", self._use, about="The first unit is the commander. Enter on a unit refits it."),
            Item(
                "Faction",
                value=faction.name if faction else "None",
                turn=self._roll,
                about=f"{faction.about if faction else ''} Changing it rolls a new force.".strip(),
            ),
            *map(self._unit_item, range(len(draft.units))),
            Item("+ Add a unit", self._add, about="It starts as the cheapest machine, with stock weapons.", verb="add"),
        ]

    def _unit_item(self, index: int) -> Item:
        draft = self._draft
        weapons = roll_call(draft.catalog.weapons[name].name for name in draft.weapons(index)) or "No weapons"
        room = self._width - self.LABEL_WIDTH - 2 * (COLUMN + 1) - len("▸ ←  →")
        columns = ((draft.machine(index).name, COLUMN), (draft.pilot(index).name, COLUMN), (weapons, room))
        return Item(
            f"{index + 1:>2} {draft.cost(index):>5} RP",
            partial(self._refit, index),
            value=" ".join(plain(fit([(text, "")], width)) for text, width in columns).rstrip(),
            turn=partial(draft.turn_machine, index),
            verb="refit",
            role="text",
        )

    @property
    def _width(self) -> int:
        return min(self.room.width, 110) - 2

    def commands(self) -> Iterator[Command]:
        if self._field:
            yield Command(keys.ENTER, self._save, "replace it" if self._replacing else "save")
            yield Command(("escape",), self._stop_naming, "cancel")
            return
        for command in super().commands():
            # The footer needs the room that the obvious keys would take.
            yield evolve(command, minor=True) if command.keys[0] in ("up", "left") else command

    def extras(self) -> Iterator[Command]:
        if (unit := self._unit) is not None:
            yield Command(("p",), partial(self._draft.turn_pilot, unit, 1), "pilot")
            yield Command(("c",), partial(self._add, self._draft.units[unit]), "copy")
            yield Command(("x", "delete"), partial(self._remove, unit), "remove")
        yield Command(("a", "+"), self._add, "add", minor=True)
        yield Command(("r",), partial(self._roll, 0), "roll" * (unit is None))
        yield Command(("s",), self._start_naming, "save")
        yield Command(("o",), self._browse, "open" * (unit is None))
        yield Command(("z",), self._undo, "undo" * bool(self._history))

    def exits(self) -> Iterator[Command]:
        yield Command(keys.BACK, self._leave, "back")

    def press(self, key: str) -> None:
        self._notice = ""
        if self._field and self._field.press(key):
            self.message, self._replacing = None, False
            return
        before = self._draft.force
        super().press(key)
        if key != "z" and self._draft.force.units != before.units:
            self._history.append(before)

    def click_at(self, x: int, y: int) -> None:
        if not self._field:
            super().click_at(x, y)

    def _undo(self) -> None:
        """A refit that changed nothing is passed over."""
        now = self._draft.force
        while self._history and self._draft.force == now:
            self._show(self._history.pop())

    def _show(self, force: Force) -> None:
        self._draft.name, self._draft.units = force.name, list(force.units)
        self.index = min(self.index, FIRST_UNIT + len(force.units))

    def _refit(self, unit: int) -> None:
        self._history.append(self._draft.force)
        self.game.push_screen(RefitScreen(self._draft, unit))

    def _add(self, pick: Pick | None = None) -> str | None:
        draft = self._draft
        if len(draft.units) >= draft.limits.most_units:
            self.message = f"This battle takes {draft.limits.most_units} units at most."
        else:
            draft.units.append(pick or Pick(draft.machines()[0].id))
            self.index = FIRST_UNIT + len(draft.units) - 1
        return self.message

    def _remove(self, unit: int) -> None:
        if len(self._draft.units) == 1:
            self.message = "A force needs a commander. Left and right change its machine."
            return
        del self._draft.units[unit]
        self.index = FIRST_UNIT + min(unit, len(self._draft.units) - 1)

    def _roll(self, by: int) -> None:
        """A new force, of the faction `by` places along."""
        draft = self._draft
        faction = draft.catalog.factions[turned(list(draft.catalog.factions), draft.machine(0).faction, by)]
        try:
            self._show(Force("", forces.roll_force(draft.catalog, draft.limits, faction, Random())))
        except SkirmishError as error:
            self.message = str(error)

    def _browse(self) -> None:
        def open_force(force: Force) -> None:
            self._history.append(self._draft.force)
            self._show(force)
            self.index = 0

        self.game.push_screen(SavedForcesScreen(self._folder, self._draft, open_force))

    def _start_naming(self) -> None:
        self._field = TextField(self._draft.name, LONGEST_NAME)

    def _stop_naming(self) -> None:
        self._field, self._replacing = None, False

    def _save(self) -> None:
        name = tidied(self._field.text if self._field else "")
        if name != self._draft.name and not self._replacing and (old := self._folder.named(name)):
            self.message, self._replacing = f"You have a force called {old.name} already. Enter replaces it.", True
            return
        try:
            self._show(self._folder.save(Force(name, self._draft.force.units)))
        except SkirmishError as error:
            self.message = str(error)
        else:
            self._notice = f"Saved as {name}."
            self._stop_naming()

    def _use(self) -> None:
        force = self._draft.force
        saved = self._folder.named(force.name)
        self._take(force, saved is not None and saved.units == force.units)
        self.game.go_back()

    def _leave(self) -> None:
        """Work is never thrown away; but a mere look leaves a rolled force rolled."""
        if self._draft.force == self._opened:
            self.game.go_back()
        else:
            self._use()

    def _sheet(self, width: int) -> list[Line]:
        draft, unit = self._draft, self._unit
        if self._field:
            problem = paragraph(self.message or "", width, "bad")
            return [rule([("Save this force", "title")], width), [("Name ", "faint"), *self._field.line()], *problem]
        if self._notice:
            return paragraph(self._notice, width, "good")
        if unit is None or self.message:
            return self.note(width)
        machine = draft.machine(unit)
        heading = [(machine.name, "title"), (f", {machine.role.lower()}" + ", commander" * (unit == 0), "faint")]
        weapons = (draft.catalog.weapons[name] for name in dict.fromkeys(draft.weapons(unit)))
        rows = [
            ("Machine", figures.machine_figures(draft, unit)),
            (draft.pilot(unit).name, figures.pilot_figures(draft, unit)),
        ]
        rows += [(weapon.name, figures.weapon_line(draft, weapon)) for weapon in weapons]
        return [rule(heading, width), *(row for name, line in rows for row in _labelled(name, line, width))]

    def draw(self) -> Drawing:
        width, height = self._width, self.room.height - 2
        menu = self.menu_lines(5, width, height - 5 - SHEET_ROWS)
        body = [*self._draft.standing(width), *menu, [], *self._sheet(width)]
        return self.framed("Force builder", [indented(line, 1) for line in body], self._draft.name)
