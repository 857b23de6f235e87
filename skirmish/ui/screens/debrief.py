"""The debrief: who won and why, each pilot's deeds and fate, and how the dice fell."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.model.record import Record, Request
from skirmish.model.replay import replay_of
from skirmish.model.state import SIDES
from skirmish.model.unit import Fate, Status, Unit
from skirmish.play.report import Deeds, deeds_of
from skirmish.rules import objectives, stats
from skirmish.storage.saves import Slot
from skirmish.ui import keys
from skirmish.ui.battle import names, roster
from skirmish.ui.battle.painter import Painter
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing
from skirmish.ui.screens import art
from skirmish.ui.screens.reader import ReaderScreen
from skirmish.ui.screens.records import whereabouts
from skirmish.ui.screens.replay import ReplayScreen
from skirmish.ui.screens.verdict import VERDICT_ROLES, reason, verdict
from skirmish.ui.text import Line, beside, fit, indented, paragraph, rule

WIDTH = 78
FATE_ROLES = {Fate.SAFE: "faint", Fate.WOUNDED: "warning", Fate.KILLED: "bad"}
ABSENCES = {
    Status.WITHDRAWN: ("fled", "warning"),
    Status.EXITED: ("got through", "good"),
    Status.RESERVE: ("still in reserve", "faint"),
    Status.WAITING: ("never deployed", "faint"),
}
COLUMNS = {"hits": 6, "damage": 7, "kills": 6, "foiled": 7}
LEGEND = "hits: out of attacks made · foiled: attacks that it parried, blocked or dodged"


class DebriefScreen(ReaderScreen):
    # An Enter that was meant for the battle must not sweep its result away.
    TAKES_KEYS_TYPED_AHEAD = False

    def __init__(self, slot: Slot, record: Record) -> None:
        self._slot, self._record = slot, record
        self._rules, self._state = record.rules, record.state
        self._outcome = objectives.outcome(self._rules, self._state)
        self._deeds = deeds_of(self._state, record.log)
        self._verdict = verdict(self._outcome.winner)
        self._problem: str | None = None
        self._kept = self._keep_replay()
        title = record.title or self._rules.scenario.name
        super().__init__(f"{self._verdict}: {title}, Turn {self._state.turn}", self._report)

    def _keep_replay(self) -> Path | str:
        """Its file, or why there is none."""
        try:
            return self._slot.keep_replay(self._record)
        except SkirmishError as error:
            return f"The replay is not saved: {error}."

    def commands(self) -> Iterator[Command]:
        yield Command((*keys.ENTER, *keys.BACK), self._leave, "training" if self._record.lesson else "title")
        if self._record.opening:
            yield Command(("r",), lambda: self.game.push_screen(ReplayScreen(replay_of(self._record))), "replay")
        if not self._record.lesson:
            yield Command(("b",), self._another, "another battle")
        yield Command(("m",), self._show_log, "log")
        yield from self.scrolling()
        yield Command(("q",), self.game.exit, "quit")

    def _leave(self) -> None:
        self._slot.archive()
        if self._record.lesson:
            self.game.finish_lesson(self._record)
        else:
            self.game.go_to_title()

    def _another(self) -> None:
        self._slot.archive()
        self._problem = self.game.start_battle(Request(roll_mission=True))

    def _show_log(self) -> None:
        log = partial(Painter(self._rules, self._state).whole_log, self._record.log)
        self.game.push_screen(ReaderScreen("The log", log, toggle="m"))

    def draw(self) -> Drawing:
        return self.framed(self._verdict, paragraph(self._problem, WIDTH, "bad")) if self._problem else super().draw()

    def in_view(self) -> list[Line]:
        """A long squad keeps its column heads in sight."""
        shown, heads = super().in_view(), [self._heads(side) for side in SIDES]
        passed = [line for line in self._lines[: self._top] if line[1:] in heads]
        return [passed[-1], *shown[1:]] if passed and shown[0][1:] not in heads else shown

    def _report(self, width: int) -> list[Line]:
        """Squads that do not fit go last, so that the rest needs no scrolling."""
        own, theirs = ([self._heads(side), *self._pilots(side)] for side in SIDES)
        squads = [*own, [], *theirs, [(LEGEND, "faint")]]
        luck = beside(self._luck(names.PLAYER), WIDTH // 2, self._luck(1 - names.PLAYER))
        kept = self._kept
        replay = whereabouts(kept, WIDTH) if isinstance(kept, Path) else paragraph(kept, WIDTH, "bad")
        top: list[Line] = [[], *self._headline(), []]
        spare = self._rows - len(top) - len(squads) - 1 - len(luck) - len(replay)
        blank: list[Line] = [[]]
        if spare < -len(luck):
            lines = [*top, *luck, [], *replay, [], *squads]
        else:
            lines = [*top[spare < 0 :], *squads, [], *luck, *blank * (spare > 0), *replay]
        return [indented(line, (self.room.width - 2 - WIDTH) // 2) for line in lines]

    def _headline(self) -> list[Line]:
        record = self._record
        # Half blocks have no good stand-in in ASCII.
        word = [" ".join(self._verdict.upper())] if self.game.look.ascii else art.big_word(self._verdict, double=False)
        left = len(word[0]) + 3
        rules = self._rules.ruleset.name + ", gritty" * self._rules.gritty
        conditions = (condition.name for condition in self._rules.conditions)
        facts = (f"Seed {record.seed}", record.place, *conditions, f"{rules} rules", f"against {record.opponent}")
        words = paragraph(reason(self._rules, self._state), WIDTH - left, "strong")
        words += paragraph(", ".join(dict.fromkeys(facts)), WIDTH - left, "faint")
        return beside(([(row, VERDICT_ROLES[self._verdict])] for row in word), left, words)

    def _heads(self, side: int) -> Line:
        ground, points = self._state.sides[side].ground_points, self._outcome.points[side]
        score = f" {points} points" + f", {ground} for the centre" * bool(ground)
        title = [(self._state.sides[side].name, f"title {names.side_role(side)}"), (score, "faint")]
        heads = "".join(head.rjust(room) for head, room in COLUMNS.items())
        return [*rule(title, WIDTH - len(heads)), (heads, "faint")]

    def _pilots(self, side: int) -> list[Line]:
        return [self._pilot(unit, self._deeds[unit.id]) for unit in self._state.units if unit.side == side]

    def _pilot(self, unit: Unit, deeds: Deeds) -> Line:
        who = [(f"{names.letter(self._state, unit)} {unit.name}", names.side_role(unit.side))]
        machine = [("objective" if unit.asset else self._rules.machines[unit.machine].name, "faint")]
        figures = (f"{deeds.hits}/{deeds.attacks}" if deeds.attacks else 0, deeds.damage, deeds.kills, deeds.foiled)
        numbers = [
            (f"{figure or '-':>{room}}", "text" if figure else "frame")
            for figure, room in zip(figures, COLUMNS.values(), strict=True)
        ]
        return [*fit(who, 13), *fit(machine, 13), *fit(self._fate(unit), WIDTH - 26 - sum(COLUMNS.values())), *numbers]

    def _fate(self, unit: Unit) -> Line:
        if loss := unit.loss:
            if unit.asset or not loss.fate:
                return [(loss.wreck.value, "bad" if unit.asset else "faint")]
            return [(f"{loss.wreck}, ", "faint"), (f"pilot {loss.fate}", FATE_ROLES[loss.fate])]
        if unit.status in ABSENCES:
            return [ABSENCES[unit.status]]
        if stats.crippled(self._rules, unit):
            word = ("crippled ", "warning")
        else:
            word = ("damaged  " if unit.counters else "unharmed ", "text")
        prize = [(" has the prize", "objective")] * (self._state.carrier == unit.id)
        return [word, *roster.pips(self._rules, unit), *prize]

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
