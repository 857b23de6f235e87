"""The debrief: who won and why, each pilot's deeds and fate, and how the dice fell."""

from collections.abc import Iterator
from functools import partial

from skirmish.model.record import Record, Request
from skirmish.model.state import SIDES
from skirmish.model.unit import Fate, Status, Unit
from skirmish.play.report import Deeds, deeds_of
from skirmish.rules import objectives
from skirmish.storage.saves import Slot
from skirmish.ui import keys
from skirmish.ui.battle import names, roster
from skirmish.ui.battle.painter import Painter
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing
from skirmish.ui.screens import art
from skirmish.ui.screens.reader import ReaderScreen
from skirmish.ui.text import Line, beside, centred, fit, indented, paragraph, rule

WIDTH = 78
FATE_ROLES = {Fate.SAFE: "faint", Fate.WOUNDED: "warning", Fate.KILLED: "bad"}


class DebriefScreen(ReaderScreen):
    def __init__(self, slot: Slot, record: Record) -> None:
        self._slot, self._record = slot, record
        self._rules, self._state = record.rules, record.state
        self._outcome = objectives.outcome(self._rules, self._state)
        self._deeds = deeds_of(self._state, record.log)
        self._problem: str | None = None
        winner = self._outcome.winner
        self._verdict = "Draw" if winner is None else "Victory" if winner == names.PLAYER else "Defeat"
        super().__init__(f"{self._verdict}: {self._rules.scenario.name}, Turn {self._state.turn}", self._report)

    def commands(self) -> Iterator[Command]:
        yield Command((*keys.ENTER, *keys.BACK), self._to_title, "title")
        yield Command(("b",), self._another, "another battle")
        yield Command(("m",), self._show_log, "log")
        yield from keys.stepping(self._scroll, "scroll" * (len(self._lines) > self._rows))
        yield Command(("q",), self.game.exit, "quit")

    def _to_title(self) -> None:
        self._slot.archive()
        self.game.go_to_title()

    def _another(self) -> None:
        self._slot.archive()
        self._problem = self.game.start_battle(Request())

    def _show_log(self) -> None:
        log = partial(Painter(self._rules, self._state).whole_log, self._record.log)
        self.game.push_screen(ReaderScreen("The log", log, toggle="m"))

    def draw(self) -> Drawing:
        return self.framed(self._verdict, paragraph(self._problem, WIDTH, "bad")) if self._problem else super().draw()

    def _report(self, width: int) -> list[Line]:
        role = {"Victory": "good", "Defeat": "bad", "Draw": "warning"}[self._verdict]
        banner = [[(row, role)] for row in art.big_word(self._verdict, double=self.game.look.ascii)]
        lines: list[Line] = [
            [],
            *(centred(row, WIDTH) for row in banner),
            centred([(self._reason(), "strong")], WIDTH),
            [],
        ]
        for side in SIDES:
            lines += self._squad(side)
        lines += [[], *beside(self._luck(names.PLAYER), WIDTH // 2, self._luck(1 - names.PLAYER))]
        rules = self._rules.ruleset.name + ", gritty" * self._rules.gritty
        facts = f"Seed {self._record.seed} · {self._record.place} · {rules} rules · against {self._record.opponent}"
        return [indented(line, (width - WIDTH) // 2) for line in (*lines, [(facts, "faint")])]

    def _reason(self) -> str:
        own, theirs = self._outcome.points
        if not self._state.squad(names.PLAYER):
            return f"You have no unit left on the field. Points: {own} to {theirs}."
        if not self._state.squad(1 - names.PLAYER):
            return f"No enemy is left on the field. Points: {own} to {theirs}."
        return f"{own} points to {theirs}, after {self._state.turn} turns."

    def _squad(self, side: int) -> list[Line]:
        ground = self._state.sides[side].ground_points
        sources = f"{self._outcome.points[side] - ground} for damage" + f" + {ground} for the centre" * bool(ground)
        title = [(self._state.sides[side].name, f"title {names.side_role(side)}"), (f" {sources}", "faint")]
        heads = "".join(f"{head:>7}" for head in ("hits", "damage", "kills", "saves"))
        lines = [[*rule(title, WIDTH - len(heads)), (heads, "faint")]]
        return lines + [self._pilot(unit, self._deeds[unit.id]) for unit in self._state.units if unit.side == side]

    def _pilot(self, unit: Unit, deeds: Deeds) -> Line:
        who = [(f"{names.letter(self._state, unit)} {unit.name}", names.side_role(unit.side))]
        if unit.loss and unit.loss.fate:
            fate = [(f"{unit.loss.wreck}, ", "faint"), (f"pilot {unit.loss.fate}", FATE_ROLES[unit.loss.fate])]
        elif unit.status is Status.WITHDRAWN:
            fate = [("fled", "warning")]
        else:
            fate = roster.pips(self._rules, unit)
        figures = (f"{deeds.hits}/{deeds.attacks}", deeds.damage, deeds.kills, deeds.saves)
        numbers = [(f"{figure or '·':>7}", "text" if figure else "frame") for figure in figures]
        machine = [(self._rules.machines[unit.machine].name, "faint")]
        return [*fit(who, 11), *fit(machine, 13), *fit(fate, WIDTH - 24 - 28), *numbers]

    def _luck(self, side: int) -> list[Line]:
        squad = [self._deeds[unit.id] for unit in self._state.units if unit.side == side]
        rows = (
            ("Hits", sum(d.hits for d in squad), sum(d.hits_expected for d in squad)),
            ("Disabling rolls", sum(d.disabling_rolls for d in squad), sum(d.disabling_expected for d in squad)),
        )
        lines = [rule([("Your luck" if side == names.PLAYER else "Their luck", "title")], WIDTH // 2 - 2 * (not side))]
        for name, got, expected in rows:
            role = (
                "text" if abs(got - expected) < 1 else "good" if (got > expected) == (side == names.PLAYER) else "bad"
            )
            lines.append([(f"{name:<16}", "faint"), (f"{got:>2}", role), (f"  ({expected:.1f} expected)", "faint")])
        return lines
