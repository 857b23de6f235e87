"""The odds of one attack, worked out from the rulebook by trying every die. It uses nothing of the game."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from tests.rules.printed import MACHINES, UNARMED, WEAPONS

D6 = range(1, 7)
TWO_DICE = Counter((a + b, a == b) for a, b in product(D6, D6))
"""The ways to roll each total, as a double and not."""


class Case(NamedTuple):
    """An attack under the standard rules. The target takes each reaction in `reacts` that could save it."""

    attacker: str
    weapon: str
    target: str
    distance: int
    cover: int = 0
    options: tuple[str, ...] = ()
    combat: int = 3
    piloting: int = 3
    flying: bool = False
    target_flying: bool = False
    crippled: bool = False
    target_crippled: bool = False
    charging: bool = False
    engaged_elsewhere: bool = False
    shield: bool = False
    ap: int = 0
    reacts: tuple[str, ...] = ()


def two_dice(passes) -> Fraction:
    return Fraction(sum(passes(a + b) for a, b in product(D6, D6)), 36)


class Reckoning:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.weapon = WEAPONS.get(case.weapon, UNARMED)
        self.traits = self.weapon.levels
        self.melee = "melee" in self.weapon.classes
        self.range = case.distance + 2 * (case.flying != case.target_flying)
        self.short = self.range <= 4
        self.armor = MACHINES[case.target].armor
        self.man = case.piloting + MACHINES[case.target].mobility[case.target_flying]
        self.bonus = (self.short and "infight" in self.traits) + (self.melee and case.charging)
        self.power = int(self.weapon.power) + self.bonus + ("ammo-burn" in case.options)
        self.power += MACHINES[case.attacker].strength * self.weapon.power.startswith("+")
        self.power -= 2 * ("airburst" in case.options)
        self.throws = Counter(tuple(sorted(dice)) for dice in product(D6, repeat=1 + ("ammo-burn" in case.options)))

    def to_hit(self) -> int:
        case = self.case
        total = case.combat + self.weapon.accuracy + self.bonus + 2 * ("precise" in case.options)
        total -= 4 if self.range > 20 else 2 if self.range > 12 else 1 if self.range > 8 else 0
        if not (self.melee or case.target_flying or "artillery" in self.traits):
            total -= case.cover
        if case.target_flying and not case.flying:
            total -= 2 if self.melee else 1
        return total - 2 * case.engaged_elsewhere - case.crippled

    def penetrates(self, pow_: int) -> bool:
        return pow_ + self.traits.get("pierce", 0) >= self.armor

    def rolled(self) -> Iterator[tuple[Fraction, bool, int, int, int]]:
        """The chance, whether it hits, the highest Bullet die, POW, and the target's AP."""
        need, ends = self.man + 10 - self.to_hit(), Counter()
        # The Rapid die and the Burst die are always rolled here, and ignored where they do not count.
        for ((white, double), ways), (bullets, more_ways), rapid, burst in product(
            TWO_DICE.items(), self.throws.items(), D6, D6
        ):
            power = self.power + rapid * (double and "rapid" in self.traits)
            good = white + sum(bullets) >= need and self.penetrates(power + max(bullets))
            dice = (burst, *bullets[1:]) if "burst" in self.traits and self.short and not good else bullets
            ends[white + sum(dice) >= need, max(dice), power + max(dice)] += ways * more_ways
        return ((Fraction(ways, ends.total()), *end, self.case.ap) for end, ways in ends.items())

    def locked(self) -> Iterator[tuple[Fraction, bool, int, int, int]]:
        def dodged(total: int) -> bool:
            return total + self.case.target_crippled < self.man and total != 12

        tests = Counter()
        for (first, ways), (second, more_ways) in product(TWO_DICE.items(), repeat=2):
            again = not dodged(first[0]) and self.case.ap > 0 and "reroll" in self.case.reacts
            total, double = second if again else first
            tests[dodged(total), double and "rapid" in self.traits, self.case.ap - again] += ways * more_ways
        for (bullets, ways), ((away, double, ap), more_ways), rapid in product(self.throws.items(), tests.items(), D6):
            chance = Fraction(ways * more_ways, self.throws.total() * tests.total() * 6)
            yield chance, max(bullets) >= 2 and not away, max(bullets), self.power + max(bullets) + rapid * double, ap

    def unstopped(self, pow_: int, ap: int) -> tuple[Fraction, Fraction]:
        """The chances that a penetrating hit is not parried, and that it is not blocked either."""
        case = self.case
        unparried = unblocked = Fraction(1)
        ap = 0 if case.target_flying else ap
        if ap and case.shield and "parry" in case.reacts:
            unparried, ap = two_dice(lambda total: total - case.target_crippled < 11), ap - 1
        if ap and "block" in case.reacts:
            unblocked = Fraction(
                sum(self.armor + d3 + case.shield - case.target_crippled < pow_ for d3 in (1, 2, 3)), 3
            )
        return unparried, unparried * unblocked

    def damage_roll(self, least: int, most: int = 99) -> Fraction:
        return two_dice(lambda total: least <= total + self.traits.get("cleave", 0) <= most)

    def odds(self) -> dict[str, Fraction]:
        hit = penetrate = through = splash = lose_reload = Fraction(0)
        losing = 6 if "single-use" in self.traits else 3 if "limited-ammo" in self.traits else 1
        for chance, hits, bullet, pow_, ap in self.locked() if "lock" in self.traits else self.rolled():
            if self.weapon.reloads and bullet <= losing:
                lose_reload += chance
            if hits:
                hit += chance
                if bullet == 6 and ("multi" in self.traits or "airburst" in self.case.options):
                    splash += chance
                if self.penetrates(pow_):
                    unparried, unblocked = self.unstopped(pow_, ap)
                    penetrate += chance * unparried
                    through += chance * unblocked
        knockdown = self.damage_roll(5 if self.short and "kinetic" in self.traits else 8, 9)
        return {
            "hit": hit,
            "penetrate": penetrate,
            "damage": through * self.damage_roll(5),
            "disable": through * self.damage_roll(5 if self.case.target_crippled else 10),
            "knockdown": through * (0 if self.case.target_crippled else knockdown),
            "stun": through * self.damage_roll(3, 4),
            "splash": splash,
            "lose_reload": lose_reload,
        }
