"""The pages that are written, not generated: the keys, the map's symbols and the rules in brief."""

from skirmish.model.content import Rules
from skirmish.ui.battle import sheets
from skirmish.ui.text import Line, fit, wrap

HANG = 8

KEYS = (
    ("Enter", "Confirm. The advisor's choice is offered, so Enter alone plays on."),
    ("Arrows", "Move the cursor. So do h j k l y u b n, the numpad and the mouse."),
    ("Tab", "Next unit, or next target. Shift+Tab goes back."),
    ("Esc", "Back; Backspace too."),
    ("Space", "End this phase or round for your whole squad."),
    (".  g", "Stay put, when moving; let the advisor play the rest of this phase."),
    ("r  R", "Turn the unit clockwise or back; in an attack, pivot for 1 AP."),
    ("f", "Take off or land, before the move."),
    ("v", "When deploying, swap a unit with one in reserve."),
    ("w  c", "In an attack: next weapon; next attacker."),
    ("s  d", "In an attack: switch an option, such as Ammo burn, on or off."),
    ("z", "Undo, as far back as the last die roll or discovery."),
    ("x", "Look at any cell or unit. Enter on a unit opens its full sheet."),
    ("t", "Show or hide the enemy's threat."),
    ("i  m", "The mission briefing; the log of every roll."),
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
    ([("a?", "last-seen")], "Where an enemy was last seen, in fog."),
    ([("↑a", "strong enemy")], "A unit off that edge of the view."),
    ([("■■", "good"), ("□", "bad"), (" 2", "title")], "Structure left, counters taken, and action points."),
    ([("•••", "dusk")], "A weapon's Reloads."),
    ([(". ", "ground reach"), (" ", "text"), (".", "ground"), ("·", "run")], "In reach; in reach of a run."),
    ([("'", "tracer")], "In the threat view, an enemy's zone."),
    ([("+", "objective")], "The centre, which scores points."),
    ([("◆ ", "marker")], "A beacon."),
    ([("? ", "marker")], "A cache, which may hide the prize."),
    ([("★ ", "marker")], "The prize."),
    ([("»", "objective")], "The edge to leave by."),
    ([("*", "threat")], "A mined building."),
    ([("×", "wreck")], "A wreck."),
)

# Each line is a paragraph. What comes before a | is its lead, and stands out.
RULES = {
    "Winning": """
Every battle has a mission, and the line above the map shows how it stands. Press i in a battle for the briefing.
Objectives|are judged in order when the last turn ends, and the first that favours a side decides. Some end the \
battle at once. If none favours a side, nobody wins.
Wiped out.|A side with no unit on the field or in reserve loses at once.
Each mission has its own page here, under Scenarios.""",
    "A turn": """
1 Initiative.|A d6, plus command and the side's lowest Speed. The winner acts first in every phase.
2 Tactical.|Reserves enter. Each side rolls a d6 of action points (AP) and hands them out.
3 Movement.|Charges come first, and then the other moves.
4 Combat.|A round of shooting and a round of melee. The sides take single attacks in turn, and one that passes is \
out of that round.
5 Resolution.|The newly crippled test Morale. Spare AP can shift a unit or have it take cover.
6 Recover.|Pilots' fates are rolled, the fleeing try to rally, and ground is scored.""",
    "Action points": """
Both sides can see all AP, and what is unspent lapses with the turn. 1 AP buys one of these.
A run|at double Speed. The unit does nothing else that turn, not even block.
Another attack,|with a weapon not yet used. The first of the turn is free.
A pivot|to any facing, as part of an attack.
An option,|such as Ammo burn.
A parry or a block,|when it could change the result.
A reroll|of a Maneuver test, or of a Morale test within 4 cells of your commander.
Advance, Retreat or Take cover,|after combat: 2 cells straight ahead or back, or one grade more cover.""",
    "Moving": """
A unit spends its Speed, can enter a cell while it has any left, and ends in any facing. It passes through friends \
but not enemies. A diagonal step counts as 1.
Breaking away.|To start in an enemy's zone and end outside it takes a Maneuver test: 2d6 under MAN. A unit that \
fails may only turn.
Charging.|A ground target in arc, in sight and within Speed + 2 can be charged. That helps in melee, and the \
target is pinned: it may only turn.""",
    "Flight": """
A machine that can fly takes off or lands at the start of its move.
A flyer pays 1 a cell, crosses anything, and sees and is seen from everywhere. Range between it and the ground is 2 \
more than the distance.
It has no cover, and cannot parry, block, charge or hold ground. Its melee reaches only flyers. A knockdown brings \
it to earth.""",
    "Arc, sight and cover": """
Arc.|A unit attacks only into the quarter circle in front of it.
Zone.|The first 3 cells of its arc. With an enemy there it is engaged, and has −2 to hit anyone but the nearest.
Line of sight|is mutual, and units do not block it. Terrain that does can be seen into and out of, but not through.
Cover|comes from the target's own cell, and counts against shooting only: −1 to hit if light, −2 if heavy.""",
    "An attack": """
1 Hit.|Two white dice and a Bullet die, plus Combat, accuracy and modifiers, must reach the target's DEF.
2 Parry.|A target with a weapon that parries may spend 1 AP to try. A friend near a truck may guard it first, and \
take the hit itself.
3 Penetrate.|The weapon's power plus the Bullet die is its POW, which must reach Armor.
4 Block.|For 1 AP, Armor + d3 cancels the hit if it reaches POW.
5 Damage,|on 2d6.
6 Ammunition.|A Bullet die of 1 costs a Reload. With none left, the weapon is empty.""",
    "Damage": """
2|does nothing.
3-4 Stunned.|Next turn it may move or make its free attack, not both.
5-7|is one counter.
8-9 Knockdown.|A counter, and it must spend a movement phase rising.
10 or more|puts it out of action.
Crippled.|With as many counters as Structure, a unit rolls worse and tests Morale. One more puts it out of action.
Then a d6 says whether the machine is disabled, wrecked or destroyed. The worse that is, the less likely the pilot \
is to eject.""",
    "Morale": """
A test passes on 2d6 at or under Persona + Leadership, or 6 if that is more.
Shaken.|A newly crippled unit that fails is shaken, and retreats 2 cells.
Fleeing.|A shaken unit that starts the turn in an enemy's zone tests again, and flees if it fails. It makes for its \
deployment area, with no AP and no attack, and leaves the battle there.
Rallying.|A fleeing unit tests at the end of each turn, and rallies on a pass.""",
    "Reading a unit": """
Structure|is how many counters cripple it.
Armor|is the POW that it takes to hurt it.
MAN|is the pilot's Piloting plus the machine's Mobility.
DEF|is MAN + 10: the score to hit it.
Combat|is added to the pilot's rolls to hit.
Strength|is added to the power of some melee weapons.
Persona|steadies Morale, and Fortitude keeps a trapped pilot alive.
RP|is what it costs in a force. The first unit of a force is its commander.""",
    "Replays": """
Every finished battle leaves a replay. Press r at the debrief, or pick the battle from Records on the title screen.
Space|plays and pauses; + and - change the speed.
← →|step by one action, and ↑ ↓ by one turn. Home and End go to the start and the end.
Tab|looks at each unit.
To share one, send its file. It needs no mods, and opens with: skirmish replay FILE""",
}


def prose(text: str, width: int) -> list[Line]:
    lines: list[Line] = []
    for part in text.strip().split("\n"):
        lead, _, words = part.rpartition("|")
        lines += [*wrap([(f"{lead} ", "dusk")] * bool(lead) + [(words, "text")], width, 2 * bool(lead)), []]
    return lines[:-1]


def key_lines(width: int) -> list[Line]:
    return [line for key, words in KEYS for line in _row([(key, "key")], words, width)]


def symbol_lines(rules: Rules, width: int) -> list[Line]:
    terrain = [
        ([(t.glyph * (1 + t.blocks_sight), t.look)], f"{t.name}: {sheets.terrain_facts(t)}.")
        for t in rules.terrain.values()
    ]
    return [line for symbol, words in (*SYMBOLS, *terrain) for line in _row(symbol, words, width)]


def _row(head: Line, words: str, width: int) -> list[Line]:
    return wrap([*fit(head, HANG), (words, "text")], width, HANG)
