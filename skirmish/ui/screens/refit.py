"""One unit of a force: its machine, its pilot and its weapons."""

from functools import partial

from skirmish.model.content import Use, Weapon
from skirmish.ui.battle.sheets import trait_lines
from skirmish.ui.page import Drawing
from skirmish.ui.screens import figures
from skirmish.ui.screens.draft import Draft
from skirmish.ui.screens.menu import Item, MenuPage
from skirmish.ui.text import Line, beside, counted, indented, rule, wrap

MENU_WIDTH = 44
FIRST_WEAPON = 3  # its place in the menu


class RefitScreen(MenuPage):
    LABEL_WIDTH = 25

    def __init__(self, draft: Draft, unit: int) -> None:
        super().__init__()
        self._draft, self._unit = draft, unit

    def _weapons(self) -> list[Weapon]:
        """What it can mount, guns first, and anything else that a saved force gave it."""
        draft = self._draft
        names = dict.fromkeys((*draft.machine(self._unit).mounts, *draft.weapons(self._unit)))
        return sorted(
            (draft.catalog.weapons[name] for name in names), key=lambda w: (w.use is not Use.SHOOTING, w.name)
        )

    def items(self) -> list[Item]:
        draft, unit = self._draft, self._unit
        machine, pilot = draft.machine(unit), draft.pilot(unit)
        return [
            Item("Done", self.game.go_back),
            Item("Machine", value=machine.name, turn=partial(draft.turn_machine, unit)),
            Item("Pilot", value=pilot.name, turn=partial(draft.turn_pilot, unit)),
            *map(self._weapon_item, self._weapons()),
        ]

    def _weapon_item(self, weapon: Weapon) -> Item:
        draft, unit = self._draft, self._unit
        many, most = draft.weapons(unit).count(weapon.id), max(1, draft.machine(unit).slots // max(1, weapon.size))
        price = "" if draft.limits.ruleset.printed_prices else f"{weapon.price:>4} RP"
        return Item(
            f"[{many if many > 1 else 'x' if many else ' '}] {weapon.name}",
            partial(draft.carry, unit, weapon.id, int(not many)),
            value=f"{'■' * weapon.size:<3}{price}",
            turn=lambda by: draft.carry(unit, weapon.id, max(0, min(most, many + by))),
            verb="take off" if many else "mount",
            role="good" if many else "faint",
        )

    def _slots(self) -> Line:
        draft = self._draft
        slots = draft.machine(self._unit).slots
        used = sum(draft.catalog.weapons[name].size for name in draft.weapons(self._unit))
        pips = "■" * used + "□" * (slots - used)
        return [("  Slots ", "faint"), (pips, "good" if used <= slots else "bad"), (f" {used} of {slots}", "faint")]

    def _details(self, width: int) -> list[Line]:
        draft, unit = self._draft, self._unit
        if self.index >= FIRST_WEAPON:
            weapon = self._weapons()[min(self.index - FIRST_WEAPON, len(self._weapons()) - 1)]
            return [
                rule([(weapon.name, "title"), (f", {counted(weapon.size, 'slot')}", "faint")], width),
                *wrap(figures.weapon_line(draft, weapon)[:1], width),
                *trait_lines(draft.rules, weapon.traits, width),
            ]
        machine, pilot = draft.machine(unit), draft.pilot(unit)
        return [
            rule([(machine.name, "title"), (f", {machine.role.lower()}", "faint")], width),
            *figures.in_rows(figures.machine_figures(draft, unit), width),
            *trait_lines(draft.rules, machine.traits, width),
            [],
            rule([(pilot.name, "title"), (f", {pilot.price} RP", "faint")], width),
            *figures.in_rows(figures.pilot_figures(draft, unit)[:-1], width),
            *trait_lines(draft.rules, pilot.skills, width),
        ]

    def draw(self) -> Drawing:
        width, height = min(self.room.width, 110) - 2, self.room.height - 6
        left = [*self.menu_lines(5, MENU_WIDTH, height - 2), [], self._slots()]
        body = [*self._draft.standing(width), *beside(left, MENU_WIDTH + 2, self._details(width - MENU_WIDTH - 2))]
        heading = f"Unit {self._unit + 1}: {self._draft.machine(self._unit).name}"
        return self.framed(heading, [indented(line, 1) for line in body], f"{self._draft.cost(self._unit)} RP")
