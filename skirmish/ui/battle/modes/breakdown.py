"""The odds of an attack, and where they come from."""

from skirmish.model.attack import Terms
from skirmish.rules import resolver
from skirmish.rules.odds import BLOCKING, DEFENDING, Odds, attack_odds
from skirmish.ui.text import Line, bar, fit, percent, signed, spread, wrap

LABEL_WIDTH = 8
ROOMY = 36


def breakdown(terms: Terms, width: int) -> list[Line]:
    odds = attack_odds(terms)
    lines = _to_hit(terms, width) + _to_penetrate(terms, width) + odds_bars(odds, width)
    defended = attack_odds(terms, DEFENDING)
    if defended.damage < odds.damage:
        verb = "blocks" if defended == attack_odds(terms, BLOCKING) else "uses AP"
        lines.append(spread([(f"Damage if it {verb}", "faint")], [(percent(defended.damage), "warning")], width))
    if terms.specials:
        lines += wrap([(", ".join(terms.specials), "dusk")], width)
    return lines


def odds_bars(odds: Odds, width: int) -> list[Line]:
    rows = (("Hit", odds.hit, "friend"), ("Damage", odds.damage, "warning"), ("Disable", odds.disable, "bad"))
    return [
        [
            *fit([(name, "text")], LABEL_WIDTH),
            *bar(chance, width - LABEL_WIDTH - 5, role),
            (f"{percent(chance):>5}", "strong"),
        ]
        for name, chance, role in rows
    ]


def _to_hit(terms: Terms, width: int) -> list[Line]:
    aim = terms.aim
    if aim.dodge_below is not None:
        lock = spread([("Locks on: d6 needs", "faint")], [(f"{resolver.LEAST_GUIDED_BULLET}+", "text")], width)
        dodge = spread(
            [("It dodges on 2d6 under", "faint")], [(str(aim.dodge_below - aim.dodge_penalty), "text")], width
        )
        return [lock, dodge if resolver.dodges(aim, (1, 1)) else [("It cannot dodge", "faint")]]
    skill, *others = terms.hit_modifiers
    lines = [spread([(skill.label, "faint")], [(str(skill.amount), "text")], width)]
    lines += [
        spread([(m.label, "faint")], [(signed(m.amount), "good" if m.amount > 0 else "bad")], width) for m in others
    ]
    return [
        *lines,
        spread(
            [(f"DEF {terms.defence}, so {2 + aim.bullet_dice}d6 needs", "faint")], [(f"{terms.need}+", "text")], width
        ),
    ]


def _to_penetrate(terms: Terms, width: int) -> list[Line]:
    """In the terms of the die that decides it."""
    die = terms.impact.armor - terms.impact.penetration - terms.power
    needs = (
        "any hit" if die <= 1 else f"Bullet {die}+" if die <= 6 else "extra POW" if _may_add_dice(terms) else "cannot"
    )
    total = spread([(f"Beats Armor {terms.impact.armor}", "faint")], [(needs, "text")], width)
    if width < ROOMY:
        return [total]
    parts = [
        spread([(f"Power: {m.label}", "faint")], [(signed(m.amount), "text")], width) for m in terms.power_modifiers
    ]
    return [*parts, total]


def _may_add_dice(terms: Terms) -> bool:
    return bool(terms.aim.power_dice or terms.aim.power_dice_on_double)
