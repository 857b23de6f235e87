"""The decisions that are a short list: ground, charges, reactions and maneuvers."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from skirmish.ai import moving
from skirmish.model.answers import (
    Advance,
    Answer,
    Charge,
    ChooseGround,
    Decision,
    Maneuver,
    Pass,
    React,
    Retreat,
    TakeCover,
)
from skirmish.model.events import Trial
from skirmish.model.grid import COMPASS, Cell, facing_towards
from skirmish.model.state import State
from skirmish.model.steps import Journey
from skirmish.rules import maneuvers, reach
from skirmish.rules.ground import area_mask
from skirmish.rules.reactions import reaction_outlook
from skirmish.storage.settings import Order
from skirmish.ui import keys
from skirmish.ui.battle.animation import line_between
from skirmish.ui.battle.modes import exchange
from skirmish.ui.battle.modes.base import Host, Mode
from skirmish.ui.battle.scene import Scene
from skirmish.ui.keys import Command
from skirmish.ui.text import Line, fit, paragraph, percent, rule, spread

ROWS = 4


class ListMode(Mode):
    """A list of answers, which starts on the advisor's."""

    heading = ""

    def __init__(self, host: Host, decision: Decision, answers: list[Answer]) -> None:
        super().__init__(host)
        self.decision, self.answers = decision, answers
        self.index = answers.index(self.session.advice()[0])

    @property
    def answer(self) -> Answer:
        return self.answers[self.index]

    def label(self, index: int) -> str:
        raise NotImplementedError

    def notes(self, width: int) -> list[Line]:
        raise NotImplementedError

    def commands(self) -> Iterator[Command]:
        yield Command(keys.ENTER, self.confirm, "confirm")
        yield from keys.stepping(self._step)
        if Pass() in self.answers:
            label = self.label(self.answers.index(Pass()))
            yield Command(keys.SPACE, partial(self.host.commit, [Pass()]), label[0].lower() + label[1:])

    def confirm(self) -> None:
        self.host.commit([self.answer])

    def _step(self, by: int) -> None:
        self.index = (self.index + by) % len(self.answers)

    def _shown(self) -> range:
        first = max(0, min(self.index - ROWS // 2, len(self.answers) - ROWS))
        return range(first, min(len(self.answers), first + ROWS))

    def click_detail(self, row: int) -> None:
        if 0 < row <= len(self._shown()):
            again, self.index = self.index == self._shown()[row - 1], self._shown()[row - 1]
            if again:
                self.confirm()

    def details(self, width: int) -> list[Line]:
        shown = self._shown()
        place = " ▲ more" * (shown.start > 0) + " ▼ more" * (shown.stop < len(self.answers))
        lines = [rule([(self.heading, "title"), (place, "faint")], width)]
        for index in self._shown():
            pointer, role = ("▸ ", "chosen") if index == self.index else ("  ", "text")
            lines.append(fit([(pointer + self.label(index), role)], width, role))
        return lines + self.notes(width)


class GroundMode(ListMode):
    heading = "Pick your ground"

    def __init__(self, host: Host, decision: Decision) -> None:
        super().__init__(host, decision, list(decision.answers))

    def _choice(self, index: int) -> ChooseGround:
        choice = self.answers[index]
        assert isinstance(choice, ChooseGround)
        return choice

    def label(self, index: int) -> str:
        choice, areas = self._choice(index), self.state.areas
        edge = COMPASS[facing_towards(areas[1 - choice.area].middle, areas[choice.area].middle)]
        return f"{edge.capitalize()}, deploy {'first' if choice.first else 'second'}"

    def notes(self, width: int) -> list[Line]:
        return paragraph("Whoever deploys second sees where the other has gone.", width, "faint")

    def scene(self) -> Scene:
        own = self._choice(self.index).area
        washes = [
            (area_mask(self.state.board, area), "reach" if i == own else "zone")
            for i, area in enumerate(self.state.areas)
        ]
        return Scene(self.state, focus=self.state.areas[own].middle, washes=washes)

    def prompt(self) -> Line:
        return [("You won the roll-off. Enter takes the advisor's pick.", "strong")]

    def hints(self) -> list[str]:
        return ["ground"]


class JourneyMode(ListMode):
    """A list whose answers move a unit, each previewed."""

    def preview(self) -> tuple[State, Journey] | None:
        raise NotImplementedError

    def scene(self) -> Scene:
        if previewed := self.preview():
            return exchange.journey_scene(self.rules, self.state, *previewed)
        return Scene(self.state, focus=self.state.units[getattr(self.answers[1], "unit", 0)].cell)

    def remarks(self) -> Line:
        if not (previewed := self.preview()):
            return []
        after, journey = previewed
        return exchange.remarks(self.rules, self.state, after, self.state.units[journey.unit], journey)


class ChargeMode(JourneyMode):
    heading = "Charge"

    def __init__(self, host: Host, decision: Decision) -> None:
        gains = moving.charge_gains(host.session.appraisal(), (c for c in decision.answers if isinstance(c, Charge)))
        self._ways: dict[tuple[int, int], list[Charge]] = {}
        for charge in sorted(gains, key=lambda charge: -gains[charge]):
            self._ways.setdefault((charge.unit, charge.target), []).append(charge)
        super().__init__(host, decision, [Pass(), *(ways[0] for _, ways in sorted(self._ways.items()))])

    def commands(self) -> Iterator[Command]:
        yield from super().commands()
        yield Command(keys.LEFT, partial(self._other_cell, -1), "cell" * isinstance(self.answer, Charge))
        yield Command(keys.RIGHT, partial(self._other_cell, 1))

    def _other_cell(self, by: int) -> None:
        if isinstance(charge := self.answer, Charge):
            ways = self._ways[charge.unit, charge.target]
            self.answers[self.index] = ways[(ways.index(charge) + by) % len(ways)]

    def click_cell(self, cell: Cell) -> None:
        if isinstance(charge := self.answer, Charge) and evolve(charge, cell=cell) in self.decision.answers:
            self.answers[self.index] = evolve(charge, cell=cell)

    def label(self, index: int) -> str:
        charge = self.answers[index]
        return (
            f"{self.name(charge.unit)[0]} at {self.name(charge.target)[0]}"
            if isinstance(charge, Charge)
            else "No charge"
        )

    def preview(self) -> tuple[State, Journey] | None:
        if not isinstance(self.answer, Charge):
            return None
        journey = reach.plan_charge(self.rules, self.state, self.answer)
        return self.state.with_unit(reach.arrived(self.state.units[journey.unit], journey)), journey

    def notes(self, width: int) -> list[Line]:
        if not (previewed := self.preview()):
            return paragraph("Everyone keeps their ordinary move.", width, "faint")
        after, journey = previewed
        unit = after.units[journey.unit]
        return [exchange.footing(self.rules, after, unit), *exchange.exchange(self.rules, after, unit, width)]

    def prompt(self) -> Line:
        return [("An enemy is near enough to charge.", "strong"), *self.remarks()]

    def hints(self) -> list[str]:
        return ["charge"]


class ManeuverMode(JourneyMode):
    heading = "Spare AP"

    def __init__(self, host: Host, decision: Decision) -> None:
        super().__init__(host, decision, [Pass(), *(answer for answer in decision.answers if answer != Pass())])

    def label(self, index: int) -> str:
        verbs = {Advance: "advances", Retreat: "retreats", TakeCover: "takes cover"}
        answer = self.answers[index]
        return f"{self.name(answer.unit)[0]} {verbs[type(answer)]}" if isinstance(answer, Maneuver) else "Done"

    def preview(self) -> tuple[State, Journey] | None:
        if not isinstance(self.answer, Maneuver):
            return None
        after, journey = maneuvers.plan_maneuver(self.rules, self.state, self.answer)
        return self.state.with_unit(after), journey

    def notes(self, width: int) -> list[Line]:
        if not (previewed := self.preview()):
            return paragraph("What is not spent lapses with the turn.", width, "faint")
        after, journey = previewed
        return [exchange.footing(self.rules, after, after.units[journey.unit])]

    def prompt(self) -> Line:
        return [("1 AP shifts a unit 2 cells, or has it take cover.", "strong"), *self.remarks()]

    def hints(self) -> list[str]:
        return ["maneuver"]


class ReactionMode(ListMode):
    """Yes, no, and the same two as standing orders."""

    def __init__(self, host: Host, decision: Decision) -> None:
        super().__init__(host, decision, [React(), Pass(), React(), Pass()])
        self._outlook = reaction_outlook(self.rules, self.state)
        self.heading = f"{decision.kind.capitalize()}?"

    def label(self, index: int) -> str:
        verb = self.decision.kind.value
        once = (
            (f"{verb.capitalize()}, for 1 AP", "Keep the AP")
            if self._outlook.ward is None
            else ("Take the hit", "Let it land")
        )
        return (*once, f"Always {verb}", f"Never {verb}")[index]

    def confirm(self) -> None:
        if self.index >= 2:
            self.session.settings.change(**{self.decision.kind.value: Order.ALWAYS if self.index == 2 else Order.NEVER})
        super().confirm()

    def notes(self, width: int) -> list[Line]:
        taken, declined = self._outlook.if_taken, self._outlook.if_declined
        if self._outlook.ward is not None and taken and declined:
            pairs = ((self._outlook.unit, taken), (self._outlook.ward, declined))
            rows = [spread([self.name(unit)], [(percent(odds.damage), "bad")], width) for unit, odds in pairs]
            return [[("Damaged, if it takes it:", "faint")], *rows]
        lines = [spread([("Chance that it works", "text")], [(percent(self._outlook.chance), "strong")], width)]
        if taken and declined:
            lines.append(spread([], [(self.decision.kind.value, "faint"), ("   don't", "faint")], width))
            for name, less, more in (
                ("Damaged", taken.damage, declined.damage),
                ("Disabled", taken.disable, declined.disable),
            ):
                lines.append(
                    spread([(name, "text")], [(f"{percent(less):>6}", "good"), (f"{percent(more):>8}", "bad")], width)
                )
        return lines

    def scene(self) -> Scene:
        unit = self.state.units[self._outlook.unit]
        scene = Scene(self.state, focus=unit.cell, target=unit.id)
        if self._outlook.attacker is not None:
            scene.also_show = self.state.units[self._outlook.attacker].cell
            scene.trail = dict.fromkeys(line_between(self.state, scene.also_show, unit.cell), ("•", "threat"))
        return scene

    def prompt(self) -> Line:
        outlook = self._outlook
        unit = self.state.units[outlook.unit]
        if outlook.trial in (Trial.BREAK_AWAY, Trial.MORALE):
            news = "break away" if outlook.trial is Trial.BREAK_AWAY else "keep their nerve"
            return [self.name(unit), (f" failed to {news}, and has {unit.ap} AP. {self.heading}", "strong")]
        by = ("A blast", "warning") if outlook.attacker is None else self.name(outlook.attacker)
        hit = self.name(unit if outlook.ward is None else outlook.ward)
        if outlook.ward is not None:
            return [by, (" hits ", "strong"), hit, (". Should ", "strong"), self.name(unit), (" take it?", "strong")]
        how = ", who failed to dodge" if outlook.power is None else f" with POW {outlook.power}"
        then = " A block may follow." * (outlook.trial is Trial.PARRY and outlook.may_block)
        return [
            by,
            (" hits ", "strong"),
            hit,
            (f"{how}. {self.heading} ({unit.ap} AP left)", "strong"),
            (then, "faint"),
        ]

    def hints(self) -> list[str]:
        return [self.decision.kind.value]
