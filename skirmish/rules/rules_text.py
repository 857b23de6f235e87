"""Puts a trait into words, from the same entry that the engine reads."""

from skirmish.model.content import Rules
from skirmish.model.traits import LEVEL, Amount, Cost, Effect, Fact, Hook, Rule, Trait

# Each fact as it reads when wanted, and when ruled out.
FACTS = {
    Fact.SHOOTING: ("when shooting", "except when shooting"),
    Fact.MELEE: ("in melee", "except in melee"),
    Fact.SHORT_RANGE: ("at short range", "beyond short range"),
    Fact.MOVED: ("after moving", "without moving"),
    Fact.FLYING: ("in flight", "from the ground"),
    Fact.TARGET_FLYING: ("against a flyer", "against a ground unit"),
    Fact.ATTACKER_CRIPPLED: ("when the attacker is crippled", "unless the attacker is crippled"),
    Fact.TARGET_CRIPPLED: ("when the target is crippled", "unless the target is crippled"),
    Fact.CHARGING: ("against the unit it charged", "unless charging"),
    Fact.ENGAGED_ELSEWHERE: ("when engaged with another enemy", "unless engaged with another enemy"),
    Fact.HAS_RELOADS: ("with a weapon that has Reloads", "with a weapon that has no Reloads"),
    Fact.REPEAT: ("after firing one this turn", "before firing one this turn"),
    Fact.CAN_FLY: ("for a machine that can fly", "for a machine that cannot fly"),
}

# {n} is the amount, and {signed} the amount with its sign.
EFFECTS = {
    Effect.HIT: "{signed} to hit",
    Effect.POWER: "{signed} power",
    Effect.PENETRATION: "{signed} against Armor, but not against a block",
    Effect.DAMAGE: "{signed} on the damage roll",
    Effect.BULLET_DICE: "{signed} Bullet die",
    Effect.POWER_DICE: "{signed} die of POW",
    Effect.POWER_DICE_ON_DOUBLE: "{signed} die of POW if the white dice are a double",
    Effect.SPLASH: "a hit with a Bullet die of 6 also hits up to {n} enemies next to the target",
    Effect.AP_COST: "costs {n} AP",
    Effect.LOSE_RELOAD_ON: "loses a Reload on a Bullet die of {n} or less",
    Effect.PER_TURN: "{n} more may fire",
    Effect.GUIDED: "no to-hit roll: on a Bullet die of 2 or more the target must pass a Maneuver test or be hit",
    Effect.REROLL_BULLET: "a roll that would miss or fail to penetrate rerolls its lowest Bullet die",
    Effect.KNOCK_DOWN: "Damaged becomes Knockdown",
    Effect.IGNORE_COVER: "ignores cover",
    Effect.IGNORE_SIGHT: "needs no line of sight",
    Effect.STRIKE_EARLY: "may attack in the shooting round",
    Effect.FREE_ATTACK: "the attack costs no AP",
    Effect.PARRY_ON: "for 1 AP, {n} or more on 2d6 cancels a hit",
    Effect.PARRY_ROLL: "{signed} to parry",
    Effect.BLOCK_ROLL: "{signed} to block",
    Effect.GRIP_ON: "an enemy must roll {n} or more on a d6 before it can try to leave this unit's zone",
    Effect.COMMAND: "Persona {signed} counts for initiative and Morale",
    Effect.RANK: "a leader, whose side gets 1 more AP a turn for each level above 1",
    Effect.NO_BLOCK: "cannot block",
    Effect.NO_DODGE: "cannot dodge",
    Effect.ONLY_COUNTERS: "a damage roll of 5 or more is one counter, and a lower one is nothing",
    Effect.FEARLESS: "never tests Morale",
    Effect.ONE_ATTACK: "attacks once a turn at most",
    Effect.GUARDED_WITHIN: "a friend within {n} cells may take a hit in its place",
    Effect.JUMP: "may start its move with a free jump of up to {n} cells, over anything",
    Effect.NO_JUMP: "cannot jump",
    Effect.SKIM: "pays 1 for any passable cell",
    Effect.NO_SKIM: "pays for terrain even if it hovers",
    Effect.PLOD: "cannot enter difficult terrain, and pays 3 for rough",
    Effect.OPEN_IS_ROUGH: "open ground costs 2",
    Effect.DRIFT: "has its flight Mobility and Speed, and crosses even impassable cells for 3",
    Effect.GROUNDED: "cannot take off",
    Effect.HALF_SPEED: "Speed is halved",
    Effect.FREE_RUNS: "{n} run a battle costs no AP",
    Effect.TETHER: "stays within {n} cells of where it started",
}


def describe(rules: Rules, trait: Trait, level: int | None = None) -> str:
    """A trait's rules text. With no level, it speaks of X."""
    text = " ".join(describe_rule(rules, rule, level) for rule in trait.rules)
    return text if trait.option is None else f"Optional, {price(trait.option)}. {text}"


def describe_rule(rules: Rules, rule: Rule, level: int | None = None) -> str:
    conditions = ", ".join(_conditions(rules, rule))
    effects = ("; " if rule.on is Hook.ALWAYS else ", ").join(
        _effect(effect, amount, level) for effect, amount in rule.effects.items()
    )
    if rule.required:
        text = f"attacks only {conditions}" + (f": {effects}" if effects else "")
    else:
        text = f"{conditions}: {effects}" if conditions else effects
    return f"{text[:1].upper()}{text[1:]}."


def price(cost: Cost) -> str:
    parts = [f"{amount} {name}" for amount, name in ((cost.ap, "AP"), (cost.reloads, "Reload")) if amount]
    return " and ".join(parts) or "free"


def _conditions(rules: Rules, rule: Rule) -> list[str]:
    words = []
    if names := [rules.weapons[weapon].name for weapon in rule.weapons if weapon in rules.weapons]:
        words.append("with a " + " or ".join(names))
    if rule.classes:
        words.append(f"when the weapon is a {' or '.join(rule.classes)}")
    words += [FACTS[fact][0] for fact in rule.when] + [FACTS[fact][1] for fact in rule.unless]
    if rule.min_range is not None:
        words.append(f"at range {rule.min_range} or more")
    if rule.max_range is not None:
        words.append(f"at range {rule.max_range} or less")
    if rule.max_distance is not None:
        words.append(f"within {rule.max_distance} cells")
    return words


def _effect(effect: Effect, amount: Amount, level: int | None) -> str:
    number = level if amount == LEVEL else int(amount)
    if number is None:
        return EFFECTS[effect].format(n=LEVEL, signed=f"+{LEVEL}")
    return EFFECTS[effect].format(n=number, signed=f"{number:+}")
