"""The numbers of one attack, and how far its dice have got."""

from enum import StrEnum

from attrs import frozen


@frozen
class Modifier:
    label: str
    amount: int


@frozen(cache_hash=True)
class AimTerms:
    """Which dice an attack rolls to hit, and to add to POW."""

    dodge_below: int | None = None  # set for a guided attack, which has no to-hit roll
    dodge_penalty: int = 0
    bullet_dice: int = 1
    power_dice: int = 0
    power_dice_on_double: int = 0
    reroll_below: int | None = None  # a miss, or a boost below this, rerolls the lowest Bullet die


class AimStage(StrEnum):
    WHITE = "white"
    BULLET = "bullet"
    DODGE = "dodge"
    OFFER_REROLL = "offer-reroll"
    DODGE_AGAIN = "dodge-again"
    POWER = "power"
    REROLL = "reroll"
    HIT = "hit"
    MISS = "miss"


@frozen
class Aim:
    stage: AimStage
    ap: int  # the target's
    need: int = 0  # what the dice that are not yet counted must total
    double: bool = False
    bullets: tuple[int, ...] = ()  # lowest first
    extra: int = 0

    @property
    def boost(self) -> int:
        """What the dice add to POW."""
        return self.bullets[-1] + self.extra


@frozen(cache_hash=True)
class ImpactTerms:
    """All that decides what a hit does."""

    armor: int
    penetration: int = 0
    parry_on: int | None = None
    parry_bonus: int = 0
    block_bonus: int | None = None  # None cannot block
    damage_bonus: int = 0
    knock_down: bool = False
    only_counters: bool = False


class ImpactStage(StrEnum):
    OFFER_PARRY = "offer-parry"
    PARRY = "parry"
    OFFER_BLOCK = "offer-block"
    BLOCK = "block"
    DAMAGE = "damage"
    DONE = "done"


class Result(StrEnum):
    PARRIED = "parried"
    HELD = "held"  # by the armour
    BLOCKED = "blocked"
    NO_EFFECT = "no-effect"
    STUNNED = "stunned"
    DAMAGED = "damaged"
    KNOCKDOWN = "knockdown"
    DISABLING = "disabling"


@frozen
class Impact:
    stage: ImpactStage
    power: int = 0
    ap: int = 0  # the target's
    result: Result | None = None


@frozen
class Terms:
    """One attack, with every special rule worked in."""

    aim: AimTerms
    impact: ImpactTerms
    defence: int
    need: int  # on the white and Bullet dice together
    power: int
    hit_modifiers: tuple[Modifier, ...]
    power_modifiers: tuple[Modifier, ...]
    specials: tuple[str, ...]  # the names of the other rules in play
    target_ap: int
    target_crippled: bool
    ap_cost: int
    reload_cost: int
    lose_reload_on: int
    splash: int
    per_turn: int | None
    free: bool
    early: bool
    needs_sight: bool
    counts_cover: bool
    refusal: str | None
