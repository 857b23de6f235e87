"""Look: a free cursor that explains whatever is under it."""

from collections.abc import Callable, Iterator

from skirmish.model.grid import Cell, distance
from skirmish.model.unit import Unit
from skirmish.rules import fog, sight
from skirmish.rules.ground import terrain_at
from skirmish.ui import keys
from skirmish.ui.battle import landmarks, names, sheets
from skirmish.ui.battle.modes.base import Host, Mode, next_in, nudged
from skirmish.ui.battle.scene import Scene
from skirmish.ui.keys import Command
from skirmish.ui.text import Line, paragraph, rule


class LookMode(Mode):
    def __init__(self, host: Host, over: Scene, leave: Callable[[], None], open_sheet: Callable[[Unit], None]) -> None:
        super().__init__(host)
        self.state = over.actual or over.state
        self._leave, self._open_sheet = leave, open_sheet
        self._origin = None if over.selected is None else self.state.units[over.selected]
        if self._origin and not self._origin.active:
            self._origin = None
        self._cell = over.focus or over.state.board.centred(1, 1).middle

    def commands(self) -> Iterator[Command]:
        yield from keys.directions(lambda facing: self.click_cell(nudged(self.state.board, self._cell, facing)), "look")
        yield from keys.cycling(self._cycle, "next unit")
        unit = self.state.unit_at(self._cell)
        yield Command(keys.ENTER, lambda: self._open_sheet(unit) if unit else self._leave(), "full sheet" * bool(unit))
        yield Command((*keys.BACK, "x"), self._leave, "back")

    def _cycle(self, by: int) -> None:
        if units := [unit.id for unit in self.state.units if unit.active]:
            here = self.state.unit_at(self._cell)
            self._cell = self.state.units[next_in(units, here.id if here else None, by)].cell

    def click_cell(self, cell: Cell) -> None:
        self._cell = cell

    def scene(self) -> Scene:
        scene = Scene(
            self.state, focus=self._cell, cursor=self._cell, lit=fog.watched(self.rules, self.state, names.PLAYER)
        )
        if unit := self.state.unit_at(self._cell):
            scene.selected = unit.id
            scene.lit = sight.field_of_fire(self.rules, self.state.board, unit)
            scene.washes = [
                (sight.zone(self.rules, self.state.board, unit), "reach" if unit.side == names.PLAYER else "zone")
            ]
        return scene

    def details(self, width: int) -> list[Line]:
        terrain = terrain_at(self.rules, self.state.board, self._cell)
        lines = [rule([(terrain.glyph, terrain.look), (f" {terrain.name}", "title")], width)]
        lines += paragraph(sheets.terrain_facts(terrain).capitalize() + ".", width, "faint")
        for words in landmarks.explain(self.rules, self.state, self._cell):
            lines += paragraph(words, width, "objective")
        if unit := self.state.unit_at(self._cell):
            lines += [[], *sheets.unit_summary(self.rules, self.state, unit, width)]
        return lines

    def prompt(self) -> Line:
        line: Line = [("Looking.", "strong")]
        if self._origin and self._origin.cell != self._cell:
            seen = sight.lines_from(self.rules, self.state.board, self._origin)[self._cell[1], self._cell[0]]
            gap = distance(self._origin.cell, self._cell)
            line += [
                (f" {gap} from ", "text"),
                self.name(self._origin),
                (f", {'in' if seen else 'out of'} sight.", "text"),
            ]
        if self.state.unit_at(self._cell):
            line.append((" Its arc is lit and its zone shaded.", "faint"))
        return line
