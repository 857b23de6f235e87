"""The two attack rounds: attacker, weapon, target and options, with the odds."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from skirmish.ai import fighting
from skirmish.model.answers import Attack, Pass
from skirmish.model.content import Use
from skirmish.model.grid import DIRECTIONS, FACINGS, Cell, distance, facing_towards
from skirmish.model.steps import Phase
from skirmish.rules import sight, targeting
from skirmish.rules.odds import attack_odds
from skirmish.rules.terms import options_for
from skirmish.ui import keys
from skirmish.ui.battle import names, roster
from skirmish.ui.battle.animation import line_between
from skirmish.ui.battle.modes.base import Host, Mode, next_in
from skirmish.ui.battle.modes.breakdown import breakdown
from skirmish.ui.battle.scene import Scene
from skirmish.ui.keys import Command
from skirmish.ui.text import Line, paragraph, percent, rule, wrap

OPTION_KEYS = "sdfe"
MOST_RANKED = 8


class AttackMode(Mode):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        advice = self.session.advice()[0]
        squad = self.state.squad(names.PLAYER)
        self._attackers = [unit.id for unit in squad if any(targeting.attacks_by(self.rules, self.state, unit))]
        weighed = [advice.unit] if isinstance(advice, Attack) and len(squad) > MOST_RANKED else self._attackers
        ranked = fighting.attack_gains(self.session.appraisal(), [self.state.units[i] for i in weighed[:MOST_RANKED]])
        self._ranked = [plan.attack for _, plan in ranked]
        self._ranked = self._ranked or [next(targeting.legal_attacks(self.rules, self.state, names.PLAYER)).attack]
        self._advised = advice != Pass()
        self._melee = self.state.phase is Phase.MELEE
        self._aim(self._ranked[0])
        self._holding = not self._advised

    def _aim(self, attack: Attack) -> None:
        self._holding = False
        self._attack = attack
        self._plan = targeting.plan_attack(self.rules, self.state, attack)
        self._unit, self._target = self.state.units[attack.unit], self.state.units[attack.target]
        self._offered = options_for(self.rules, self._plan.situation)

    def _best(self, unit: int, target: int | None = None, weapon: int | None = None) -> None:
        """The advisor's best attack with these parts fixed or, if there is none, an illegal one that says why."""
        for attack in self._ranked:
            if attack.unit == unit and target in (None, attack.target) and weapon in (None, attack.weapon):
                self._aim(attack)
                return
        targets = None if target is None else [self.state.units[target]]
        for plan in targeting.attacks_by(self.rules, self.state, self.state.units[unit], False, targets):
            if weapon in (None, plan.attack.weapon):
                self._aim(plan.attack)
                return
        self._aim(
            Attack(
                unit,
                self._attack.weapon if weapon is None else weapon,
                self._attack.target if target is None else target,
            )
        )

    def commands(self) -> Iterator[Command]:
        verb = "advisor's pick" if self._plan.refusal else "strike" if self._melee else "fire"
        yield Command(keys.ENTER, self._confirm, "hold fire" if self._holding else verb)
        yield from keys.cycling(self._cycle_target, "target")
        yield from keys.directions(self._jump)
        yield Command(("w",), self._cycle_weapon, "weapon" * (len(self._weapons()) > 1))
        yield Command(("c",), self._cycle_attacker, "attacker" * (len(self._attackers) > 1))
        for key, option in zip(OPTION_KEYS, self._offered, strict=False):
            yield Command((key,), partial(self._toggle, option))
        yield Command(("r", "]"), partial(self._pivot, 1), "pivot" * bool(self._unit.ap), minor=True)
        yield Command(("R", "["), partial(self._pivot, -1))
        yield Command(keys.BACK, lambda: self._aim(self._ranked[0]))
        yield Command(keys.SPACE, self._pass, "pass")

    def _confirm(self) -> None:
        if self._holding:
            self.host.commit([Pass()])
        elif self._plan.refusal:
            self.host.warn(f"{self._plan.refusal} This is the advisor's pick again.")
            self._aim(self._ranked[0])
        else:
            self.host.commit([self._attack])

    def _pass(self) -> None:
        if self._advised:
            self.host.ask_first("End the round for your whole squad, with attacks unmade?", [Pass()])
        else:
            self.host.commit([Pass()])

    def _weapons(self) -> list[int]:
        uses = [self.rules.weapons[mount.weapon] for mount in self._unit.mounts]
        legal = {attack.weapon for attack in self._ranked if attack.unit == self._unit.id}
        return [i for i, w in enumerate(uses) if i in legal or w.use is (Use.MELEE if self._melee else Use.SHOOTING)]

    def _cycle_target(self, by: int) -> None:
        nearest_first = sorted(self.state.enemies(self._unit), key=lambda enemy: distance(enemy.cell, self._unit.cell))
        enemies = [enemy.id for enemy in nearest_first]
        self._best(self._unit.id, next_in(enemies, self._target.id, 0 if self._holding else by))

    def _cycle_weapon(self) -> None:
        self._best(self._unit.id, self._target.id, next_in(self._weapons(), self._attack.weapon, 1))

    def _cycle_attacker(self) -> None:
        self._best(next_in(self._attackers, self._unit.id, 1))

    def _jump(self, facing: int) -> None:
        """To the nearest enemy that way."""
        (x, y), (dx, dy) = self._target.cell, DIRECTIONS[facing]
        offsets = {enemy.id: (enemy.cell[0] - x, enemy.cell[1] - y) for enemy in self.state.enemies(self._unit)}
        ahead = {
            i: ex * dx + ey * dy + 2 * abs(ex * dy - ey * dx)
            for i, (ex, ey) in offsets.items()
            if ex * dx + ey * dy > 0
        }
        self._best(self._unit.id, min(ahead, key=ahead.__getitem__, default=self._target.id))

    def _toggle(self, option: str) -> None:
        chosen = set(self._attack.options) ^ {option}
        self._aim(evolve(self._attack, options=tuple(name for name in self._offered if name in chosen)))

    def _pivot(self, by: int) -> None:
        if self._attack.pivot is None and not sight.in_arc(self._unit.cell, self._unit.facing, self._target.cell):
            facing = facing_towards(self._unit.cell, self._target.cell)
        else:
            facing = (self._facing + by) % len(FACINGS)
        self._aim(evolve(self._attack, pivot=None if facing == self._unit.facing else facing))

    @property
    def _facing(self) -> int:
        return self._unit.facing if self._attack.pivot is None else self._attack.pivot

    def click_cell(self, cell: Cell) -> None:
        unit = self.state.unit_at(cell)
        if unit is None:
            return
        if unit.id in self._attackers:
            self._best(unit.id)
        elif unit.side == names.PLAYER:
            self.host.warn(targeting.refuse_attacker(self.rules, unit) or f"{unit.name} has no attack to make.")
        elif unit.id == self._target.id and not self._holding and not self._plan.refusal:
            self._confirm()
        else:
            self._best(self._unit.id, unit.id)

    def scene(self) -> Scene:
        if self._holding:
            return Scene(self.state, focus=self._unit.cell, selected=self._unit.id)
        unit = evolve(self._unit, facing=self._facing)
        line = line_between(self.state, unit.cell, self._target.cell)
        return Scene(
            self.state.with_unit(unit),
            focus=self._target.cell,
            also_show=unit.cell,
            selected=unit.id,
            target=self._target.id,
            lit=sight.field_of_fire(self.rules, self.state.board, unit, self._target.flying),
            trail=dict.fromkeys(line, ("×", "threat") if self._plan.refusal else ("•", "tracer")),
        )

    def details(self, width: int) -> list[Line]:
        if self._holding:
            words = "The advisor sees nothing here that is worth its AP or ammunition. Tab shows the attacks."
            return [rule([("Hold fire", "title")], width), *paragraph(words, width, "faint")]
        name, *reloads = roster.weapon_label(self.rules, self._unit.mounts[self._attack.weapon])
        lines = [rule([(name[0], "title"), *reloads], width)]
        if self._plan.refusal:
            return lines + paragraph(self._plan.refusal, width, "bad")
        lines += breakdown(self._plan.terms, width)
        if near := targeting.bystanders(self.rules, self.state, self._plan):
            letters = " ".join(names.letter(self.state, self.state.units[bystander.unit]) for bystander in near)
            lines += wrap([(f"Also hits {letters}: {percent(attack_odds(self._plan.terms).splash)}", "good")], width)
        return lines

    def prompt(self) -> Line:
        if self._holding:
            return [("Enter ends the round; Tab looks at what could still attack.", "strong")]
        line: Line = [self.name(self._unit), (" at ", "strong"), self.name(self._target)]
        situation = self._plan.situation
        height = f"+{situation.range - situation.distance} height" * (situation.range != situation.distance)
        line.append((f", range {situation.distance}{height}", "strong"))
        if self._attack.pivot is not None:
            line.append((f", pivot {names.ARROWS[self._attack.pivot]}", "warning"))
        line.append((f", {self._plan.ap} AP.", "warning") if self._plan.ap else (", free.", "strong"))
        for key, option in zip(OPTION_KEYS, self._offered, strict=False):
            trait, on = self.rules.traits[option], option in self._attack.options
            if on or (trait.option and trait.option.ap <= self._unit.ap):
                line += [(f"  {key} ", "key"), (f"[{'x' if on else ' '}] {trait.name}", "good" if on else "text")]
        return line

    def hints(self) -> list[str]:
        return ["melee" if self._melee else "shoot"] + ["options"] * bool(self._unit.ap and self._offered)
