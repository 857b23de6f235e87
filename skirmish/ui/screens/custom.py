"""Setting up a battle by hand, with a preview of its map."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import evolve

from skirmish.ai.bots import bots
from skirmish.catalog.loader import built_in
from skirmish.errors import SkirmishError
from skirmish.model.record import Record, Request
from skirmish.play.setup import SEEDS, new_record, random_seed
from skirmish.ui.battle import names
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing
from skirmish.ui.screens.menu import Item, MenuPage, turned
from skirmish.ui.text import Line, beside, indented, wrap

MENU_WIDTH = 42


class CustomBattleScreen(MenuPage):
    HEADING = "Custom battle"
    LABEL_WIDTH = 14

    def __init__(self) -> None:
        super().__init__()
        self._catalog = built_in()
        self._record: Record | None = None
        self._request = Request(size=next(iter(self._catalog.sizes)), opponent=next(iter(self._catalog.profiles)))
        self._change(seed=random_seed())

    def _change(self, **changes: Any) -> None:
        self._request = evolve(self._request, **changes)
        try:
            self._record = new_record(self._catalog, self._request)
        except SkirmishError as error:
            self._record, self.message = None, str(error)

    def items(self) -> list[Item]:
        catalog, seed = self._catalog, self._request.seed or 0
        factions = {None: "Any"} | {faction.id: faction.name for faction in catalog.factions.values()}
        sizes = {size.id: f"{size.name}, {size.minutes} min" for size in catalog.sizes.values()}
        return [
            Item("Start the battle", self._start),
            self._choice("Size", "size", sizes, "How large the map and the squads are."),
            self._choice("Your side", "faction", factions, self._about(self._request.faction)),
            self._choice("Enemy", "enemy", factions, self._about(self._request.enemy)),
            self._choice("Ground", "biome", {None: "Any"} | {b.id: b.name for b in catalog.biomes.values()}, ""),
            self._choice(
                "Opponent",
                "opponent",
                {name: name.capitalize() for name in bots(catalog.profiles, 0)},
                "The veteran plays to win. Random, rusher and camper are sparring partners.",
            ),
            self._choice(
                "Rules",
                "classic",
                {False: "Standard", True: "Classic"},
                "Classic is the tabletop as printed: a whole side moves at once, only kills score, prices are uneven.",
            ),
            self._choice(
                "Pilots",
                "gritty",
                {False: "Cinematic", True: "Gritty"},
                "A cinematic pilot who fails to eject may live through it. A gritty one does not.",
            ),
            Item(
                "Seed",
                self._start,
                value=str(seed),
                turn=lambda by: self._change(seed=(seed + by) % SEEDS),
                about="The same choices and seed always give the same battle. Type digits to set it.",
            ),
        ]

    def _about(self, faction: str | None) -> str:
        return self._catalog.factions[faction].about if faction else "Rolled from the seed."

    def _choice(self, label: str, key: str, values: dict[Any, str], about: str) -> Item:
        now = getattr(self._request, key)
        return Item(
            label,
            self._start,
            value=values[now],
            turn=lambda by: self._change(**{key: turned(list(values), now, by)}),
            about=about,
        )

    def _start(self) -> str | None:
        return self.game.start_battle(self._request)

    def commands(self) -> Iterator[Command]:
        if self.current().label == "Seed":
            seed = self._request.seed or 0
            for digit in range(10):
                yield Command((str(digit),), partial(self._change, seed=(seed * 10 + digit) % SEEDS))
            yield Command(("backspace",), partial(self._change, seed=seed // 10))
        yield Command(("r",), lambda: self._change(seed=random_seed()), "new seed")
        yield from super().commands()

    def draw(self) -> Drawing:
        left = [[], *self.menu_lines(2, MENU_WIDTH, len(self.items())), [], *self._forces(), [], *self.note(MENU_WIDTH)]
        return self.framed(
            self.HEADING, [indented(line, 1) for line in beside(left, MENU_WIDTH + 3, [[], *self._map()])]
        )

    def _forces(self) -> list[Line]:
        if not self._record:
            return []
        state, machines = self._record.state, self._record.rules.machines
        return [
            line
            for side, squad in enumerate(state.sides)
            for line in wrap(
                [
                    (f"{squad.name}: ", names.side_role(side)),
                    (", ".join(machines[unit.machine].name for unit in state.units if unit.side == side), "text"),
                ],
                MENU_WIDTH,
                2,
            )
        ]

    def _map(self) -> list[Line]:
        """One column a cell, and every other row if they do not all fit."""
        if not self._record:
            return []
        terrain, board = self._record.rules.terrain, self._record.state.board
        rows = board.rows[:: -(-board.height // (self.room.height - 4))]
        return [*([(glyph, terrain[glyph].look) for glyph in row] for row in rows), [(self._record.place, "faint")]]
