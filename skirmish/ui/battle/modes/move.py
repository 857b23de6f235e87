"""Movement: a cursor, and a preview of the move to it."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from skirmish.ai import moving
from skirmish.model.answers import Move, Pass
from skirmish.model.grid import COMPASS, Cell
from skirmish.model.unit import Mark, Unit
from skirmish.rules import reach, scoring, sight, stats
from skirmish.ui import keys
from skirmish.ui.battle import names
from skirmish.ui.battle.modes import exchange
from skirmish.ui.battle.modes.base import Host, Mode, next_in, nudged
from skirmish.ui.battle.scene import Scene
from skirmish.ui.keys import Command
from skirmish.ui.text import Line, counted, paragraph, rule

CROWD = 6  # units


class MoveMode(Mode):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._appraisal = self.session.appraisal()
        self._movers = [unit.id for unit in reach.movers(self.rules, self.state, names.PLAYER)]
        self._select(moving.next_mover(self._appraisal))

    def _select(self, unit: Unit) -> None:
        self._unit = unit
        self._scores = moving.MoveScores(self._appraisal, unit)
        self._follow_advice(None)

    def _follow_advice(self, flying: bool | None) -> None:
        _, advice = self._scores.best(flying)
        self._flying = advice.flying
        self._reach = reach.reach(self.rules, self.state, self._unit, advice.flying)
        self._facing: int | None = None
        self._move = advice
        self._point_at(advice.cell)

    def _point_at(self, cell: Cell) -> None:
        """The facing is the advisor's for that cell, until the player turns the unit."""
        advised = self._scores.facing_at(cell, self._flying, rather=self._move.facing)
        facing = next(choice for choice in (self._facing, advised, self._move.facing) if choice is not None)
        run = bool(self._reach.run[cell[1], cell[0]])
        self._move = Move(self._unit.id, cell, facing, self._flying, run)
        self._refusal = reach.refuse_move(self.rules, self.state, names.PLAYER, self._move)
        self._journey = None if self._refusal else reach.plan_move(self.rules, self.state, self._move)
        self._starter = reach.setting_out(self.rules, self._unit, self._flying, run)
        arrived = reach.arrived(self._starter, self._journey) if self._journey else self._starter
        self._after = self.state.with_unit(arrived)
        if self._journey:
            self._last_legal = arrived

    def commands(self) -> Iterator[Command]:
        stays = self._move.cell == self._unit.cell
        verb = "stay" if stays else "run" if self._move.run else "move"
        yield Command(keys.ENTER, self._confirm, "advisor's cell" if self._refusal else verb)
        yield from keys.directions(lambda facing: self._point_at(nudged(self.state.board, self._move.cell, facing)))
        yield Command(("r", "]"), partial(self._turn, 1), "turn")
        yield Command(("R", "["), partial(self._turn, -1))
        can_fly = len(reach.modes(self.rules, self.state, self._unit)) > 1
        yield Command(("f",), self._change_mode, ("land" if self._flying else "fly") * can_fly)
        yield from keys.cycling(self._cycle, "unit" * (len(self._movers) > 1))
        yield Command(keys.BACK, partial(self._point_at, self._unit.cell))
        yield Command((".", "5"), self._stay)
        yield Command(keys.SPACE, self._end_phase, "end moves", minor=True)

    def _confirm(self) -> None:
        if self._refusal:
            self.host.warn(f"{self._refusal} This is the advisor's cell again.")
            self._point_at(self._scores.best(self._flying)[1].cell)
        else:
            self.host.commit([self._move])

    def _stay(self) -> None:
        self._follow_advice(self._unit.flying)
        self._point_at(self._unit.cell)
        self._confirm()

    def _end_phase(self) -> None:
        self.host.ask_first(
            f"Leave {counted(len(reach.yet_to_move(self.state, names.PLAYER)), 'unit')} standing as they are?", [Pass()]
        )

    def _turn(self, by: int) -> None:
        self._facing = (self._move.facing + by) % len(COMPASS)
        self._point_at(self._move.cell)

    def _change_mode(self) -> None:
        if reason := reach.refuse_mode(self.rules, self.state, self._unit, not self._flying):
            self.host.warn(reason)
            return
        cell = self._move.cell
        self._follow_advice(not self._flying)
        if self._reach.walk[cell[1], cell[0]]:
            self._point_at(cell)

    def _cycle(self, by: int) -> None:
        self._select(self.state.units[next_in(self._movers, self._unit.id, by)])

    def click_cell(self, cell: Cell) -> None:
        unit = self.state.unit_at(cell)
        if unit and unit.id in self._movers and unit.id != self._unit.id:
            self._select(unit)
        elif cell == self._move.cell and not self._refusal:
            self._confirm()
        else:
            self._point_at(cell)

    def scene(self) -> Scene:
        if self._journey:
            scene = exchange.journey_scene(self.rules, self.state, self._after, self._journey)
        else:
            # The light stays as it last was, so that the map does not flash as the cursor crosses an obstacle.
            scene = Scene(
                self._after, actual=self.state, focus=self._move.cell, selected=self._unit.id, cursor_role="refused"
            )
            scene.lit = sight.field_of_fire(self.rules, self.state.board, self._last_legal)
        return evolve(scene, cursor=self._move.cell, dots=self._reach.run, washes=[(self._reach.walk, "reach")])

    def details(self, width: int) -> list[Line]:
        lines = [rule([self.name(self._unit), (" in flight" if self._flying else " on foot", "title")], width)]
        if not self._journey:
            return lines + paragraph(self._refusal or "", width, "bad")
        unit = self._after.units[self._unit.id]
        movement = stats.speed(self.rules, unit) * (reach.RUN_FACTOR if self._move.run else 1)
        # The last cell may cost more than is left.
        spent = f"{min(self._journey.cost, movement)} of {movement}"
        lines.append(
            [
                (f"{'Leap, ' * bool(self._journey.jump)}{'Run' if self._move.run else 'Move'} {spent}, ", "text"),
                (COMPASS[unit.facing], "text"),
            ]
        )
        lines.append(exchange.footing(self.rules, self._after, unit))
        return lines + exchange.exchange(self.rules, self._after, unit, width)

    def prompt(self) -> Line:
        who = self.name(self._unit)
        if reach.may_only_turn(self.state, self._unit):
            why = "was charged" if Mark.PINNED in self._unit.marks else "failed to break away"
            return [who, (f" {why}, and may only turn.", "strong")]
        line = [("Move ", "strong"), who, (".", "strong")]
        if self._move.run:
            line.append((f" A run: {reach.run_cost(self.rules, self._unit)} AP, and no attack.", "warning"))
        elif Mark.STUNNED in self._unit.marks:
            line.append((" Stunned: moving forfeits the free attack.", "warning"))
        if self._journey:
            line += exchange.remarks(self.rules, self.state, self._after, self._starter, self._journey)
        crowd = len(reach.yet_to_move(self.state, names.PLAYER)) > CROWD
        tip = (
            f" Arrows pick the cell, . stays put, {'g has the advisor move all' if crowd else 'Space ends all moves'}."
        )
        return line if len(line) > 3 else [*line, (tip, "faint")]

    def hints(self) -> list[str]:
        moments = {
            "move": True,
            "exchange": True,
            "zone": bool(sight.zone_holders(self.rules, self.state, self._unit)),
            "centre": scoring.ground_points(self.rules, self.state.turn) > 0,
            "flight": len(reach.modes(self.rules, self.state, self._unit)) > 1,
            "run": bool(self._reach.run.any()),
        }
        return [name for name, now in moments.items() if now]
