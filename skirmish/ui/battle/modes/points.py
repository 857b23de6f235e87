"""Action points: the advisor's share-out, to accept or change."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from skirmish.model.answers import GivePoint
from skirmish.model.grid import Cell
from skirmish.rules.turn import takes_points
from skirmish.ui import keys
from skirmish.ui.battle import names
from skirmish.ui.battle.modes.base import Host, Mode, next_in
from skirmish.ui.battle.scene import Scene
from skirmish.ui.keys import Command
from skirmish.ui.text import Line, counted, fit, paragraph, rule

ROWS = 6


class PointsMode(Mode):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._given = Counter(answer.unit for answer in self.session.advice() if isinstance(answer, GivePoint))
        self._total = self._given.total()
        self._units = [unit.id for unit in takes_points(self.state, names.PLAYER)]
        if len(self._units) > ROWS:
            self._units.sort(key=lambda unit: not self._given[unit])
        self._unit = self._units[0]

    def commands(self) -> Iterator[Command]:
        yield Command((*keys.ENTER, *keys.SPACE), self._accept, "accept")
        yield from keys.stepping(self._cycle, "unit")
        yield Command((*keys.LEFT, "-"), self._take, "fewer or more")
        yield Command((*keys.RIGHT, "+", "="), self._give)

    @property
    def _spare(self) -> int:
        return self._total - self._given.total()

    def _accept(self) -> None:
        self.host.commit(self.session.advice([GivePoint(unit) for unit in sorted(self._given.elements())]))

    def _cycle(self, by: int) -> None:
        self._unit = next_in(self._units, self._unit, by)

    def _take(self) -> None:
        self._given[self._unit] = max(0, self._given[self._unit] - 1)

    def _give(self) -> None:
        """From the spare points or, with none, from whoever has most."""
        richest = max((unit for unit in self._units if unit != self._unit), key=self._given.__getitem__)
        if self._spare or self._given[richest]:
            self._given[richest] -= not self._spare
            self._given[self._unit] += 1

    def click_cell(self, cell: Cell) -> None:
        if (unit := self.state.unit_at(cell)) and unit.id in self._units:
            self._unit = unit.id
            self._give()

    def _shown(self) -> list[int]:
        first = max(0, min(self._units.index(self._unit) - ROWS // 2, len(self._units) - ROWS))
        return self._units[first : first + ROWS]

    def click_detail(self, row: int) -> None:
        if 0 < row <= len(self._shown()):
            self._unit = self._shown()[row - 1]
            self._give()

    def scene(self) -> Scene:
        units = tuple(evolve(unit, ap=unit.ap + self._given[unit.id]) for unit in self.state.units)
        return Scene(evolve(self.state, units=units), focus=units[self._unit].cell, selected=self._unit)

    def details(self, width: int) -> list[Line]:
        lines = [rule([(counted(self._total, "action point"), "title")], width)]
        for unit in self._shown():
            role = "chosen" if unit == self._unit else "text"
            name = fit([("▸ " if unit == self._unit else "  ", role), (self.name(unit)[0], role)], 12, role)
            lines.append(fit([*name, ("◆ " * self._given[unit], f"{role} title")], width, role))
        return lines + paragraph(
            "1 AP buys a run, a second weapon, a stronger shot, a pivot or a block.", width, "faint"
        )

    def prompt(self) -> Line:
        if self._spare:
            return [(f"{self._spare} AP still to give. Enter lets the advisor place what is left.", "warning")]
        return [(f"You have {self._total} AP. Enter accepts this share-out.", "strong")]

    def hints(self) -> list[str]:
        return ["points"]
