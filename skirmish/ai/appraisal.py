"""What things are worth, in battle points, as one side sees one moment."""

import numpy as np
from attrs import evolve

from skirmish.ai import errands
from skirmish.model.content import Rules
from skirmish.model.design import Profile
from skirmish.model.grid import Cell, distance
from skirmish.model.state import State
from skirmish.model.unit import Mark, Unit
from skirmish.rules import forecast, scoring, sight, stats
from skirmish.rules.forecast import Shooter, Stakes, Values

# Guesses about play, as shares of what the unit is worth or of the gain in question.
KNOCKDOWN_WORTH = 0.04
STUN_WORTH = 0.04
COUNTER_CERTAINTY = 0.8
LATER_BLOCKS = 0.3
AIMED_AT = 0.6
UNARMED_MENACE = 0.4  # of a unit with no loaded gun
HORIZON = 5.5  # turns
NEAREST_WEIGHED = 6


class Appraisal:
    def __init__(self, rules: Rules, state: State, profile: Profile, side: int) -> None:
        self.rules, self.state, self.profile, self.side = rules, state, profile, side
        self.planner = errands.Planner(rules, state)
        self.turns_left = self.planner.turns_left
        self._stakes: dict[int, Stakes] = {}

    def stakes(self, unit: Unit) -> Stakes:
        """What harm to this unit is worth to its enemy."""
        if unit.id not in self._stakes:
            self._stakes[unit.id] = self._appraise(unit)
        return self._stakes[unit.id]

    def _appraise(self, unit: Unit) -> Stakes:
        scored, full = scoring.points_for(self.rules, unit), scoring.full_points(unit)
        share = errands.points_worth(self.rules)
        menace = 1 if errands.has_gun(self.rules, unit) else UNARMED_MENACE
        fighting = full * self.profile.fighting_worth * min(HORIZON, self.turns_left + 0.5) * menace
        whole = (full - scored) * share + fighting + errands.decisive_worth(self.rules, self.state, unit)
        counters_left = self.rules.machines[unit.machine].structure - unit.counters + 1
        at_once = (scoring.points_for(self.rules, evolve(unit, counters=unit.counters + 1)) - scored) * share
        time_to_finish = 1.0 if unit.asset else min(1.0, (self.turns_left + 0.5) / 2)
        counter = at_once + (whole - at_once) / counters_left * COUNTER_CERTAINTY * time_to_finish
        care = 1 + (self.profile.caution if unit.side == self.side and counters_left == 1 else 0)
        return Stakes(
            damage=counter * care,
            disable=(whole - counter) * care,
            knockdown=fighting * KNOCKDOWN_WORTH,
            stun=fighting * STUN_WORTH,
        )

    def shooter(self, unit: Unit) -> Shooter:
        return forecast.shooter(self.rules, self.state, unit)

    def volleys(self, attacker: Shooter, target: Unit, defended: bool | None = None) -> Values:
        """[AP, cover, distance]"""
        if defended is None:
            defended = stats.reaction_points(target) > 0
        return forecast.volleys(self.rules, attacker, stats.fighter(self.rules, target), defended, self.stakes(target))

    def volley_at(self, attacker: Shooter, origin: Cell, target: Unit, defended: bool | None = None) -> Values:
        """[AP]"""
        cover = stats.cover(self.rules, self.state.board, target)
        return self.volleys(attacker, target, defended)[:, cover, distance(origin, target.cell)]

    def bears_on(self, attacker: Unit, target: Unit) -> bool:
        return sight.in_arc(attacker.cell, attacker.facing, target.cell) and sight.sees(
            self.rules, self.state.board, attacker, target
        )

    def attacks_left(self, unit: Unit, attacker: Shooter) -> Values:
        """[AP]: what a unit could still do this turn from where it stands."""
        found = [self.volley_at(attacker, unit.cell, e) for e in self.nearest_enemies(unit) if self.bears_on(unit, e)]
        return np.max(found, axis=0) if found else np.zeros(attacker.ap + 1)

    def block_worth(self, unit: Unit) -> float:
        """What one AP saves this unit from the attacks that may still come this turn."""
        saved = 0.0
        for enemy in self.nearest_enemies(unit):
            if self.bears_on(enemy, unit):
                attacker = self.shooter(enemy)
                saved += self.volley_at(attacker, enemy.cell, unit, False)[-1]
                saved -= self.volley_at(attacker, enemy.cell, unit, True)[-1]
        return saved * AIMED_AT * self.profile.risk

    def best_use(self, attacks: Values, block: float, ap: int) -> float:
        """What some AP is worth, split at its best between attacks and reactions."""
        kept, best = 0.0, 0.0
        for held in range(ap + 1):
            best = max(best, float(attacks[min(ap - held, len(attacks) - 1)]) + kept)
            kept += max(block * LATER_BLOCKS**held, self.profile.action_point / (held + 1))
        return best

    def nearest_enemies(self, unit: Unit) -> list[Unit]:
        """The few that are worth weighing for a unit, and any that the mission turns on."""
        enemies = sorted(self.state.enemies(unit), key=lambda enemy: distance(enemy.cell, unit.cell))
        return enemies[:NEAREST_WEIGHED] + [
            e for e in enemies[NEAREST_WEIGHED:] if e.asset or e.id == self.state.carrier
        ]

    def march_of(self, unit: Unit) -> int:
        return int(self.planner.errand(unit).march[unit.cell[1], unit.cell[0]])

    def has_moved(self, unit: Unit) -> bool:
        """Whether a unit stands where it will be for the next shooting round."""
        return not forecast.may_still_turn(self.state, unit) or Mark.PINNED in unit.marks
