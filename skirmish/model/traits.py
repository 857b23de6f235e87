"""The closed vocabulary that special rules are written in."""

from enum import StrEnum
from typing import Literal

from attrs import field, frozen


class Hook(StrEnum):
    """When a rule is consulted."""

    ATTACK = "attack"  # its bearer attacks; on a weapon, with that weapon
    DEFEND = "defend"  # its bearer is attacked
    ALWAYS = "always"


class Fact(StrEnum):
    """Something true of an attack, for a rule's `when` and `unless`."""

    SHOOTING = "shooting"
    MELEE = "melee"
    SHORT_RANGE = "short-range"
    MOVED = "moved"
    FLYING = "flying"
    TARGET_FLYING = "target-flying"
    ATTACKER_CRIPPLED = "attacker-crippled"
    TARGET_CRIPPLED = "target-crippled"
    CHARGING = "charging"
    ENGAGED_ELSEWHERE = "engaged-elsewhere"
    HAS_RELOADS = "has-reloads"
    REPEAT = "repeat"
    CAN_FLY = "can-fly"  # of the bearer, and only on `always`


class Effect(StrEnum):
    """What a rule changes. Amounts add up; a switch is on at 1 or more."""

    HIT = "hit"
    POWER = "power"
    PENETRATION = "penetration"
    DAMAGE = "damage"
    BULLET_DICE = "bullet-dice"
    POWER_DICE = "power-dice"
    POWER_DICE_ON_DOUBLE = "power-dice-on-double"
    SPLASH = "splash"
    AP_COST = "ap-cost"
    LOSE_RELOAD_ON = "lose-reload-on"  # the highest counts
    PER_TURN = "per-turn"
    GUIDED = "guided"
    REROLL_BULLET = "reroll-bullet"
    KNOCK_DOWN = "knock-down"
    IGNORE_COVER = "ignore-cover"
    IGNORE_SIGHT = "ignore-sight"
    STRIKE_EARLY = "strike-early"
    FREE_ATTACK = "free-attack"
    PARRY_ON = "parry-on"  # the lowest counts
    PARRY_ROLL = "parry-roll"
    BLOCK_ROLL = "block-roll"
    GRIP_ON = "grip-on"  # the highest counts
    COMMAND = "command"
    RANK = "rank"  # the highest counts
    NO_BLOCK = "no-block"
    NO_DODGE = "no-dodge"
    ONLY_COUNTERS = "only-counters"
    FEARLESS = "fearless"
    ONE_ATTACK = "one-attack"
    GUARDED_WITHIN = "guarded-within"  # the highest counts
    JUMP = "jump"  # the highest counts
    NO_JUMP = "no-jump"
    SKIM = "skim"
    NO_SKIM = "no-skim"
    PLOD = "plod"
    OPEN_IS_ROUGH = "open-is-rough"
    DRIFT = "drift"
    GROUNDED = "grounded"
    HALF_SPEED = "half-speed"
    FREE_RUNS = "free-runs"
    TETHER = "tether"  # the highest counts


LEVEL: Literal["X"] = "X"
Amount = int | Literal["X"]


@frozen
class Rule:
    """Effects that hold on a hook, under conditions. A `required` rule forbids any attack that fails them."""

    on: Hook = Hook.ATTACK
    when: tuple[Fact, ...] = ()
    unless: tuple[Fact, ...] = ()
    weapons: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()  # of weapon
    min_range: int | None = None
    max_range: int | None = None
    max_distance: int | None = None
    required: bool = False
    effects: dict[Effect, Amount] = field(factory=dict)


@frozen
class Cost:
    ap: int = 0
    reloads: int = 0


@frozen
class Trait:
    """A named special rule. One with an `option` holds only when the attacker declares it and pays."""

    id: str
    name: str
    rules: tuple[Rule, ...]
    option: Cost | None = None


@frozen(cache_hash=True)
class TraitRef:
    """A trait as something bears it, written `id` or `id level`."""

    id: str
    level: int = 0
