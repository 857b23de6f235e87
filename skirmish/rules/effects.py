"""Reads special rules: which of them hold, and what they add up to."""

from functools import lru_cache

from attrs import frozen

from skirmish.model.attack import Modifier
from skirmish.model.content import Rules
from skirmish.model.traits import LEVEL, Amount, Effect, Fact, Hook, Rule, Trait, TraitRef


@frozen
class Circumstances:
    """What a rule's conditions are checked against."""

    facts: frozenset[Fact] = frozenset()
    weapon: str = ""
    range: int = 0
    distance: int = 0
    classes: tuple[str, ...] = ()


def holds(rule: Rule, now: Circumstances) -> bool:
    return (
        now.facts.issuperset(rule.when)
        and now.facts.isdisjoint(rule.unless)
        and (not rule.weapons or now.weapon in rule.weapons)
        and (rule.min_range is None or now.range >= rule.min_range)
        and (rule.max_range is None or now.range <= rule.max_range)
        and (not rule.classes or not set(rule.classes).isdisjoint(now.classes))
        and (rule.max_distance is None or now.distance <= rule.max_distance)
    )


def amount_at(amount: Amount, level: int) -> int:
    return level if amount == LEVEL else int(amount)


def label(trait: Trait, level: int) -> str:
    """A trait's name, with its level in place of the X."""
    return " ".join(str(level) if word == LEVEL else word for word in trait.name.split())


class Tally:
    """The labelled amounts of each effect."""

    def __init__(self) -> None:
        self.modifiers: dict[Effect, list[Modifier]] = {}

    def gather(self, rules: Rules, refs: tuple[TraitRef, ...], hook: Hook, now: Circumstances) -> "Tally":
        for ref, trait, rule in rules_on(rules, refs, hook):
            if rule.effects and holds(rule, now):
                for effect, amount in rule.effects.items():
                    modifier = Modifier(label(trait, ref.level), amount_at(amount, ref.level))
                    self.modifiers.setdefault(effect, []).append(modifier)
        return self

    def of(self, effect: Effect) -> list[Modifier]:
        return self.modifiers.get(effect, [])

    def amounts(self, effect: Effect) -> list[int]:
        return [modifier.amount for modifier in self.of(effect)]

    def total(self, effect: Effect) -> int:
        return sum(self.amounts(effect)) if effect in self.modifiers else 0

    def highest(self, effect: Effect) -> int:
        return max(self.amounts(effect)) if effect in self.modifiers else 0

    def on(self, effect: Effect) -> bool:
        return self.total(effect) > 0


@lru_cache(maxsize=512)
def rules_on(rules: Rules, refs: tuple[TraitRef, ...], hook: Hook) -> list[tuple[TraitRef, Trait, Rule]]:
    """The rules of these traits for a hook. A trait borne twice counts once, so two shields are no better than one."""
    traits = [(ref, rules.traits[ref.id]) for ref in dict.fromkeys(refs)]
    return [(ref, trait, rule) for ref, trait in traits for rule in trait.rules if rule.on is hook]
