"""Help: the keys, the map's symbols and the rules in brief."""

from functools import partial

from skirmish.model.content import Rules
from skirmish.model.mission import Goal
from skirmish.ui.battle import sheets
from skirmish.ui.screens.reader import ReaderScreen
from skirmish.ui.text import Line, fit, paragraph, rule, wrap

KEYS = (
    ("Enter", "Confirm. What is offered is the advisor's choice, so Enter alone plays a battle."),
    ("Arrows", "Move the cursor. So do h j k l y u b n, the numpad and the mouse."),
    ("Tab", "Next unit, or next target. Shift+Tab goes back."),
    ("Esc", "Back; Backspace too. When moving, put the cursor on the unit, to stay."),
    ("Space", "End this phase or round for your whole squad."),
    ("r  R", "Turn the unit clockwise or back; in an attack, pivot for 1 AP."),
    ("f", "Take off or land, before the move."),
    ("w  c", "In an attack: next weapon; next attacker."),
    ("s  d", "In an attack: switch an option, such as Ammo burn, on or off."),
    ("z", "Undo, as far back as the last die roll."),
    ("x", "Look at any cell or unit. Enter on a unit opens its full sheet."),
    ("t", "Show or hide the enemy's threat."),
    ("m", "The log of every roll."),
    ("a  A", "Let the advisor make this decision; let it finish the battle."),
    ("o", "Settings: animations, hints, standing orders for reactions."),
    ("T", "Leave for the title screen. The battle is kept."),
    ("q", "Save and quit; Ctrl+C too. Every answer is saved as you give it."),
)

SYMBOLS: tuple[tuple[Line, str], ...] = (
    (
        [("A→", "friend-unit"), (" ", "text"), ("a←", "enemy-unit")],
        "Yours in capitals, theirs in small letters, each with its facing.",
    ),
    ([("A→", "friend-flyer"), (" ", "text"), ("a←", "enemy-flyer")], "In flight."),
    ([("■■", "good"), ("□", "bad"), (" 2", "title")], "Structure left, counters taken, and action points."),
    ([("•••", "dusk")], "A weapon's Reloads."),
    ([(". ", "ground reach"), (" ", "text"), (".", "ground"), ("·", "run")], "In reach; in reach of a run."),
    ([("+", "objective")], "The centre, which scores points."),
    ([("×", "wreck")], "A wreck."),
    ([("↑a", "strong enemy")], "A unit off that edge of the view."),
)

RULES = (
    (
        "A turn",
        "Initiative decides who acts first. Each side then rolls a d6 for action points (AP) and hands them out. "
        "Charges come first, then the other moves, then a round of shooting and a round of melee, in which the sides "
        "take single attacks in turn. Last, spare AP can shift a unit 2 cells or have it take cover.",
    ),
    (
        "Moving",
        "A unit has its Speed to spend, and can enter a cell while it has any left. It attacks only into its arc, the "
        "quarter circle in front of it. The first 3 cells of that arc are its zone: an enemy must roll 2d6 under its "
        "MAN to leave it, and a unit with an enemy in its zone has −2 to hit anyone but the nearest.\n"
        "A flyer pays 1 a cell and sees everything, but has no cover, cannot block and cannot hold ground.",
    ),
    (
        "An attack",
        "Two white dice and a Bullet die, plus Combat, accuracy and modifiers, must reach the target's DEF. Then the "
        "weapon's power plus the Bullet die (its POW) must reach the target's Armor. Then 2d6 for damage: 3-4 stuns, "
        "5-7 is a counter, 8-9 a counter and a knockdown, and 10 or more disables at once. A Bullet die of 1 costs a "
        "Reload.\n"
        "With as many counters as Structure a unit is crippled, and tests Morale. One more puts it out of action.",
    ),
    (
        "What 1 AP buys",
        "A run at double Speed, and nothing else that turn. An attack with another weapon. A pivot as part of an "
        "attack. An option such as Ammo burn. A block, which cancels a hit if Armor + d3 matches its POW. A parry. A "
        "second try at a Maneuver test, or at a Morale test within 4 cells of your commander.",
    ),
)


def help_screen(rules: Rules) -> ReaderScreen:
    return ReaderScreen("How to play", partial(_help, rules), toggle="?")


def _help(rules: Rules, width: int) -> list[Line]:
    def row(head: Line, words: str) -> list[Line]:
        return wrap([*fit(head, 8), (words, "text")], width, 8)

    def section(title: str, lines: list[Line]) -> list[Line]:
        return [rule([(title, "title")], width), *lines, []]

    terrain = [
        line
        for t in rules.terrain.values()
        for line in row([(t.glyph * (1 + t.blocks_sight), t.look)], f"{t.name}: {sheets.terrain_facts(t)}.")
    ]
    lines = section("Keys", [line for key, words in KEYS for line in row([(key, "key")], words)])
    lines += section(f"Winning: {rules.scenario.name}", paragraph(_winning(rules), width))
    lines += section("The map", [line for symbol, words in SYMBOLS for line in row(symbol, words)] + terrain)
    for title, words in RULES:
        lines += section(title, paragraph(words, width))
    return lines + section(f"{rules.ruleset.name} rules", sheets.trait_lines(rules, rules.ruleset.traits, width))


def _winning(rules: Rules) -> str:
    words = (
        f"{rules.scenario.brief} It lasts {rules.scenario.turns} turns. An enemy out of action scores a tenth of its "
        "cost; one that has fled, or has lost half its Structure, scores half of that."
    )
    if (hold := rules.scenario.objective(Goal.CENTRE)) and rules.ruleset.score_ground:
        words += (
            f" From turn {hold.from_turn}, the side with more ground units in the centre scores {hold.points} a turn."
        )
    return words
