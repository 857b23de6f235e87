"""Bringing on a reserve, and aiming a strike."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from skirmish.ai import support
from skirmish.model.answers import CallStrike, Pass
from skirmish.model.grid import FACINGS, Cell
from skirmish.model.state import State
from skirmish.model.steps import Reinforce
from skirmish.model.unit import Status, Unit
from skirmish.rules import hazards, reserves, sight
from skirmish.rules.ground import within
from skirmish.ui import keys
from skirmish.ui.battle import names, sheets
from skirmish.ui.battle.modes.base import Host, Mode, next_in, nudged
from skirmish.ui.battle.scene import Scene
from skirmish.ui.keys import Command
from skirmish.ui.text import Line, paragraph, percent, rule, spread

MOST_LISTED = 6


class ArrivalMode(Mode):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        wave = self.state.stack[0]
        assert isinstance(wave, Reinforce)
        self._wave = wave
        waiting = reserves.in_reserve(self.state, names.PLAYER)
        self._units = [unit.id for unit in waiting if reserves.entry_cells(self.rules, self.state, unit).any()]
        self._select(support.next_reserve(self.session.appraisal()))

    def _select(self, unit: Unit) -> None:
        self._cells = reserves.entry_cells(self.rules, self.state, unit)
        self._place = support.best_entry(self.session.appraisal(), unit)

    @property
    def _legal(self) -> bool:
        return bool(self._cells[self._place.cell[1], self._place.cell[0]])

    def commands(self) -> Iterator[Command]:
        yield Command(keys.ENTER, self._confirm, "bring on" if self._legal else "advisor's cell")
        yield from keys.directions(
            lambda facing: self._point_at(nudged(self.state.board, self._place.cell, facing)), "place"
        )
        yield from keys.cycling(self._cycle, "unit" * (len(self._units) > 1))
        yield Command(("r", "]"), partial(self._turn, 1), "turn", minor=True)
        yield Command(("R", "["), partial(self._turn, -1))
        if self._wave.ap:
            yield Command(keys.SPACE, partial(self.host.commit, [Pass()]), "not yet")

    def _confirm(self) -> None:
        if self._legal:
            self.host.commit([self._place])
        else:
            self._select(self.state.units[self._place.unit])

    def _point_at(self, cell: Cell) -> None:
        self._place = evolve(self._place, cell=cell)

    def _turn(self, by: int) -> None:
        self._place = evolve(self._place, facing=(self._place.facing + by) % len(FACINGS))

    def _cycle(self, by: int) -> None:
        self._select(self.state.units[next_in(self._units, self._place.unit, by)])

    def click_cell(self, cell: Cell) -> None:
        self._confirm() if cell == self._place.cell else self._point_at(cell)

    def _entered(self) -> tuple[State, Unit]:
        place = self._place
        unit = evolve(self.state.units[place.unit], status=Status.ACTIVE, cell=place.cell, facing=place.facing)
        return self.state.with_unit(unit) if self._legal else self.state, unit

    def scene(self) -> Scene:
        state, unit = self._entered()
        lit = sight.field_of_fire(self.rules, state.board, unit) if self._legal else None
        return Scene(
            state,
            actual=self.state,
            focus=unit.cell,
            cursor=unit.cell,
            cursor_role="cursor" if self._legal else "refused",
            selected=unit.id,
            lit=lit,
            washes=[(self._cells, "reach")],
        )

    def details(self, width: int) -> list[Line]:
        return [rule([("From reserve", "title")], width), *sheets.unit_summary(self.rules, *self._entered(), width)]

    def prompt(self) -> Line:
        wave, who = self._wave, self.name(self._place.unit)
        if not self._legal:
            return [who, (" can enter only on a shaded cell.", "bad")]
        terms = (
            f" may enter now, for {wave.ap} of your {wave.points} AP."
            if wave.ap
            else f" enters; {wave.count} to place."
        )
        line = [who, (terms, "strong")]
        if self._place.cell not in self.state.home(names.PLAYER):
            line.append(
                (f" Drop: {percent(reserves.drop_chance(self.rules, self.state, names.PLAYER))} on course.", "warning")
            )
        return line

    def hints(self) -> list[str]:
        return ["arrive"]


class StrikeMode(Mode):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        advice, blast = self.session.advice()[0], hazards.strike_of(self.rules)
        assert blast is not None
        self._blast = blast
        self._holding = not isinstance(advice, CallStrike)
        self._cell = advice.cell if isinstance(advice, CallStrike) else self.state.board.centred(1, 1).middle

    def commands(self) -> Iterator[Command]:
        yield Command(keys.ENTER, self._confirm, "no strike" if self._holding else "call it in")
        yield from keys.directions(lambda facing: self._point_at(nudged(self.state.board, self._cell, facing)), "aim")
        yield from keys.cycling(self._cycle, "enemy")
        yield Command(keys.SPACE, partial(self.host.commit, [Pass()]), "no strike" * (not self._holding))

    def _confirm(self) -> None:
        self.host.commit([Pass() if self._holding else CallStrike(self._cell)])

    def _point_at(self, cell: Cell) -> None:
        self._cell, self._holding = cell, False

    def _cycle(self, by: int) -> None:
        if enemies := [enemy.id for enemy in self.state.squad(1 - names.PLAYER)]:
            here = self.state.unit_at(self._cell)
            self._point_at(self.state.units[next_in(enemies, here.id if here else None, by)].cell)

    def click_cell(self, cell: Cell) -> None:
        self._confirm() if cell == self._cell and not self._holding else self._point_at(cell)

    def scene(self) -> Scene:
        under = within(self.state.board, [] if self._holding else [self._cell], self._blast.radius)
        return Scene(self.state, focus=self._cell, cursor=self._cell, washes=[(under, "heavy-fire")])

    def details(self, width: int) -> list[Line]:
        lines = [rule([("Bombardment", "title")], width)]
        if self._holding:
            return lines + paragraph(
                "The advisor sees no aim that is worth the risk to your own units.", width, "faint"
            )
        lines.append(spread([], [("under it", "faint"), ("  damage", "faint")], width))
        risks = []
        for unit in (unit for unit in self.state.units if unit.active):
            if under := hazards.chance_under_strike(self.state.board, self._blast, unit.cell)[
                self._cell[1], self._cell[0]
            ]:
                odds = hazards.blast_odds(self.rules, self._blast, unit)
                risks.append((float(under), unit.id, under * float(sum(o.damage for o in odds)) / len(odds)))
        for under, unit_id, damage in sorted(risks, reverse=True)[:MOST_LISTED]:
            role = "bad" if self.state.units[unit_id].side == names.PLAYER else "good"
            lines.append(
                spread([self.name(unit_id)], [(f"{percent(under):>4}", "text"), (f"{percent(damage):>8}", role)], width)
            )
        return lines if risks else [lines[0], *paragraph("No unit that you can see is near.", width, "faint")]

    def prompt(self) -> Line:
        return [("Aim this turn's strike. It may scatter up to 3 cells.", "strong")]

    def hints(self) -> list[str]:
        return ["strike"]
