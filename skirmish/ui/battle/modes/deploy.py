"""Deployment: the advisor's line-up, to accept or rearrange."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from skirmish.model.answers import Place
from skirmish.model.grid import Cell, step
from skirmish.model.state import State
from skirmish.model.unit import Status
from skirmish.rules import deployment, sight
from skirmish.rules.ground import area_mask
from skirmish.ui import keys
from skirmish.ui.battle import names, sheets
from skirmish.ui.battle.modes.base import Host, Mode, next_in
from skirmish.ui.battle.scene import Scene
from skirmish.ui.keys import Command
from skirmish.ui.text import Line, rule


class DeployMode(Mode):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        advice = [answer for answer in self.session.advice() if isinstance(answer, Place)]
        self._places = {place.unit: place for place in sorted(advice, key=lambda place: place.unit)}
        self._unit = next(iter(self._places))
        self._free = set(deployment.free_places(self.rules, self.state, names.PLAYER))

    def commands(self) -> Iterator[Command]:
        yield Command((*keys.ENTER, *keys.SPACE), lambda: self.host.commit(list(self._places.values())), "deploy")
        yield from keys.directions(self._shift, "place")
        yield from keys.cycling(self._cycle, "next unit")
        yield Command(("v",), self._swap, "swap with reserve" * bool(self._held_back()))
        yield Command(("r", "]"), partial(self._turn, 1), "turn")
        yield Command(("R", "["), partial(self._turn, -1))

    def _cycle(self, by: int) -> None:
        self._unit = next_in(list(self._places), self._unit, by)

    def _held_back(self) -> list[int]:
        return [unit.id for unit in deployment.waiting(self.state, names.PLAYER) if unit.id not in self._places]

    def _swap(self) -> None:
        if held := self._held_back():
            place = self._places.pop(self._unit)
            self._unit = next((unit for unit in held if unit > self._unit), held[0])
            self._places = dict(sorted({**self._places, self._unit: evolve(place, unit=self._unit)}.items()))

    def _turn(self, by: int) -> None:
        place = self._places[self._unit]
        self._places[self._unit] = evolve(place, facing=(place.facing + by) % 8)

    def _shift(self, facing: int) -> None:
        """To the next free cell that way, hopping over friends."""
        taken = {place.cell for place in self._places.values()}
        cell = step(self._places[self._unit].cell, facing)
        while cell in self.state.home(names.PLAYER) and (cell in taken or cell not in self._free):
            cell = step(cell, facing)
        self.click_cell(cell)

    def click_cell(self, cell: Cell) -> None:
        if owners := [unit for unit, place in self._places.items() if place.cell == cell]:
            self._unit = owners[0]
        elif cell in self._free:
            self._places[self._unit] = evolve(self._places[self._unit], cell=cell)
        else:
            self.host.warn("Units deploy inside the shaded area.")

    def _drafted(self) -> State:
        state = self.state
        for unit_id in self._held_back():
            state = state.with_unit(evolve(state.units[unit_id], status=Status.RESERVE))
        for place in self._places.values():
            unit = evolve(state.units[place.unit], status=Status.ACTIVE, cell=place.cell, facing=place.facing)
            state = state.with_unit(unit)
        return state

    def scene(self) -> Scene:
        state = self._drafted()
        unit = state.units[self._unit]
        home = area_mask(state.board, state.home(names.PLAYER))
        lit = sight.field_of_fire(self.rules, state.board, unit)
        return Scene(state, focus=unit.cell, selected=unit.id, lit=lit, washes=[(home, "reach")])

    def details(self, width: int) -> list[Line]:
        state = self._drafted()
        return [
            rule([("Deploy", "title")], width),
            *sheets.unit_summary(self.rules, state, state.units[self._unit], width),
        ]

    def prompt(self) -> Line:
        held = f", with {len(self._held_back())} in reserve" * bool(self._held_back())
        return [(f"Your squad is in place{held}. Enter accepts, or rearrange it.", "strong")]

    def hints(self) -> list[str]:
        return ["deploy"]
