"""The mistakes that take more than one key to see, in traits, machines and terrain."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from skirmish.catalog.drafts import Draft, UnreadError
from skirmish.catalog.schema import BASELINES
from skirmish.errors import suggestion
from skirmish.model.content import Machine, Pilot, RuleSet, Terrain, Weapon
from skirmish.model.design import Biome, Profile
from skirmish.model.mission import Condition, Objective, Role, Weather
from skirmish.model.traits import LEVEL, Effect, Fact, Hook, Rule, Trait

MOST_OPTIONS = 3  # each doubles the ways to make an attack
MOST_DICE = 2  # each multiplies the time that exact odds take
DICE_EFFECTS = (Effect.BULLET_DICE, Effect.POWER_DICE, Effect.POWER_DICE_ON_DOUBLE)

# Read on `always`. Every other effect is read in an attack.
STANDING_EFFECTS = frozenset(
    {
        Effect.GRIP_ON,
        Effect.COMMAND,
        Effect.RANK,
        Effect.FEARLESS,
        Effect.ONE_ATTACK,
        Effect.GUARDED_WITHIN,
        Effect.JUMP,
        Effect.NO_JUMP,
        Effect.SKIM,
        Effect.NO_SKIM,
        Effect.PLOD,
        Effect.OPEN_IS_ROUGH,
        Effect.DRIFT,
        Effect.GROUNDED,
        Effect.HALF_SPEED,
        Effect.FREE_RUNS,
        Effect.TETHER,
    }
)
UNSIGNED_EFFECTS = STANDING_EFFECTS - {Effect.COMMAND} | {Effect.SPLASH, Effect.LOSE_RELOAD_ON, Effect.PARRY_ON}


class Table(dict[str, Draft]):
    """The entries of one kind. An id can be missing only if its file could not be read."""

    complete = True

    def __missing__(self, name: str) -> Draft:
        raise UnreadError

    def every(self) -> Iterator[Draft]:
        """For a check that goes by what is not there."""
        if not self.complete:
            raise UnreadError
        return iter(self.values())


Content = dict[str, Table]
Check = Callable[[Content, Draft], None]


def _bears(key: str) -> Check:
    def check(content: Content, bearer: Draft) -> None:
        refs = bearer.items_of(key)
        for ref in refs:
            with suppress(UnreadError):
                levelled = any(LEVEL in rule.effects.values() for rule in content["traits"][ref.id].rules)
                if levelled and not ref.level:
                    bearer.fault(key, f'{ref.id} needs a number, as in "{ref.id} 2".')
                elif ref.level and not levelled:
                    bearer.fault(key, f"{ref.id} takes no number.")
        if sum(content["traits"][ref.id].option is not None for ref in refs) > MOST_OPTIONS:
            bearer.fault(key, f"more than the limit of {MOST_OPTIONS} optional traits.")

    return check


def _effects_suit_hook(content: Content, rule: Draft) -> None:
    for effect, amount in rule.items_of("effects"):
        if (effect in STANDING_EFFECTS) != (rule.on is Hook.ALWAYS):
            hooks = '"always"' if effect in STANDING_EFFECTS else '"attack" or "defend"'
            rule.fault("effects", f'{effect} does nothing on "{rule.on}". It needs on = {hooks}.')
        if effect in UNSIGNED_EFFECTS and amount != LEVEL and amount < 0:
            rule.fault("effects", f"{effect} cannot be less than 0.")


def _adds_few_dice(content: Content, rule: Draft) -> None:
    dice = [amount for effect, amount in rule.items_of("effects") if effect in DICE_EFFECTS]
    if LEVEL in dice or sum(max(0, amount) for amount in dice) > MOST_DICE:
        rule.fault("effects", f'a rule adds {MOST_DICE} dice at most, and never "{LEVEL}" of them.')


def _conditions_suit_hook(content: Content, rule: Draft) -> None:
    always = rule.on is Hook.ALWAYS
    for key in ("when", "unless"):
        for fact in rule.items_of(key):
            if (fact is Fact.CAN_FLY) != always:
                rule.fault(
                    key, f'{fact} is not known on "{rule.on}". Only can-fly is known on "always", and only there.'
                )
    for key in ("weapons", "classes", "min_range", "max_range", "max_distance"):
        if always and rule.items_of(key):
            rule.fault(key, 'this is about an attack, so it cannot be on "always".')
    if rule.required and rule.on is not Hook.ATTACK:
        rule.fault("required", 'only a rule on "attack" can be required.')


def _classes_exist(content: Content, rule: Draft) -> None:
    for name in rule.items_of("classes"):
        classes = sorted({name for weapon in content["weapons"].every() for name in weapon.classes})
        if name not in classes:
            rule.fault("classes", f"no weapon has the class {name!r}. {suggestion(name, classes)}")


def _option_is_for_attacks(content: Content, trait: Draft) -> None:
    if trait.option is not None and any(rule.on is not Hook.ATTACK for rule in trait.rules):
        trait.fault("option", 'an option is declared with an attack, so all of its rules must be on "attack".')


def _stock_is_mountable(content: Content, machine: Draft) -> None:
    for weapon in machine.items_of("stock"):
        if weapon not in machine.mounts:
            machine.fault("stock", f"{weapon} is not among the mounts. {suggestion(weapon, machine.mounts)}")


def _stock_fits(content: Content, machine: Draft) -> None:
    sizes = [(weapon, content["weapons"][weapon].size) for weapon in machine.items_of("stock")]
    if (total := sum(size for _, size in sizes)) > machine.slots:
        each = ", ".join(f"{weapon} {size}" for weapon, size in sizes)
        machine.fault("stock", f"takes {total} slots ({each}), and the machine has {machine.slots}.")


def _glyph_is_unique(content: Content, terrain: Draft) -> None:
    first = next(other for other in content["terrain"].values() if other.values.get("glyph") == terrain.glyph)
    if first is not terrain:
        terrain.fault("glyph", f"{terrain.glyph!r} is also the glyph of {first.id}.")


def _wreck_is_passable(content: Content, terrain: Draft) -> None:
    if terrain.wrecked_glyph is not None:
        glyphs = [other.glyph for other in content["terrain"].every() if other.going]
        if terrain.wrecked_glyph not in glyphs:
            terrain.fault("wrecked_glyph", f"expected the glyph of a passable terrain: {' '.join(glyphs)}")


def _some_ground_is_open(content: Content, terrain: Draft) -> None:
    if terrain is next(content["terrain"].every()) and all(other.going != 1 for other in content["terrain"].every()):
        terrain.fault("going", "at least one terrain must have a going of 1.")


def passable(key: str) -> Check:
    def check(content: Content, owner: Draft) -> None:
        if content["terrain"][getattr(owner, key)].going is None:
            owner.fault(key, f"{getattr(owner, key)} is impassable, and units must be able to stand on this.")

    return check


def _is_no_baseline(content: Content, profile: Draft) -> None:
    if profile.id in BASELINES:
        profile.fault("", "a built-in bot has this id. Choose another.")


CHECKS: dict[Any, tuple[Check, ...]] = {
    Rule: (_effects_suit_hook, _adds_few_dice, _conditions_suit_hook, _classes_exist),
    Trait: (_option_is_for_attacks,),
    Machine: (_bears("traits"), _stock_is_mountable, _stock_fits),
    Terrain: (_glyph_is_unique, _wreck_is_passable, _some_ground_is_open),
    Biome: (passable("ground"),),
    Profile: (_is_no_baseline,),
    Pilot: (_bears("skills"),),
    Objective: (_bears("trait"),),
    **dict.fromkeys((Weapon, RuleSet, Role, Weather, Condition), (_bears("traits"),)),
}
