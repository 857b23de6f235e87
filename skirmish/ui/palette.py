"""How each role looks in 256 colours, in 16 and in none, and how each symbol looks in ASCII."""

import re
import unicodedata
from functools import cache

from rich.cells import cell_len
from rich.style import Style

from skirmish.ui.terminal.probe import Colours

# Numbers are entries of the terminal's palette.
ROLES: dict[str, tuple[str, str, str]] = {
    "text": ("252 on 233", "7 on 0", ""),
    "strong": ("bold 231", "bold 15", "bold"),
    "faint": ("245", "7", ""),
    "frame": ("239", "8", "dim"),
    "title": ("bold 221", "bold 11", "bold"),
    "key": ("bold 221", "bold 11", "bold"),
    "good": ("114", "10", ""),
    "bad": ("203", "9", "bold"),
    "warning": ("215", "11", "bold"),
    "bar": ("on 236", "on 4", "reverse"),
    "chosen": ("bold 231 on 24", "bold 15 on 4", "bold reverse"),
    "hint": ("230 on 238", "0 on 3", "reverse"),
    "alarm": ("bold 231 on 124", "bold 15 on 1", "bold reverse"),
    "friend": ("81", "14", "bold"),
    "enemy": ("210", "9", ""),
    "steel": ("250", "7", ""),
    "dusk": ("173", "3", ""),
    # Units on the map
    "friend-unit": ("bold 231 on 26", "bold 15 on 4", "bold reverse"),
    "enemy-unit": ("bold 231 on 160", "bold 15 on 1", "bold reverse"),
    "friend-flyer": ("bold underline 16 on 117", "bold underline 0 on 14", "bold underline reverse"),
    "enemy-flyer": ("bold underline 16 on 217", "bold underline 0 on 13", "bold underline reverse"),
    "spent": ("not bold 153 on 24", "not bold 7 on 4", "not bold"),
    "selected": ("bold 16 on 231", "bold 0 on 15", "bold reverse"),
    "targeted": ("bold 16 on 220", "bold 0 on 11", "bold reverse"),
    "cursor": ("bold 16 on 250", "bold 0 on 7", "bold reverse"),
    "refused": ("bold 231 on 160", "bold 15 on 1", "bold reverse"),
    # Washes and marks on the map
    "reach": ("on 23", "on 8", "underline"),
    "reach-lit": ("on 30", "on 6", "underline"),
    "run": ("37", "6", ""),
    "zone": ("on 52", "on 5", "bold"),
    "some-fire": ("on 237", "on 8", ""),
    "steady-fire": ("on 52", "on 3", ""),
    "heavy-fire": ("on 88", "on 5", ""),
    "objective": ("178", "11", "bold"),
    "marker": ("bold 231 on 91", "bold 15 on 5", "bold reverse"),
    "last-seen": ("181 on 52", "7 on 5", "italic"),
    "dice": ("245", "7", ""),
    "gone": ("242", "8", "dim"),
    "threat": ("203", "9", "bold"),
    "path": ("bold 231", "bold 15", "bold"),
    "tracer": ("bold 227", "bold 11", "bold"),
    "flash": ("bold 16 on 228", "bold 0 on 11", "bold reverse"),
    "fire": ("bold 227 on 166", "bold 11 on 1", "bold reverse"),
    "smoke": ("244", "8", "dim"),
    "wreck": ("131", "1", ""),
    # Terrain, by its `look`: lit, then outside the arc.
    "ground": ("144 on 235", "7", ""),
    "ground-unlit": ("238", "8", "dim"),
    "road": ("180 on 236", "3", ""),
    "road-unlit": ("240 on 234", "8", "dim"),
    "rocks": ("250 on 235", "15", ""),
    "rocks-unlit": ("241", "8", "dim"),
    "mud": ("173 on 235", "3", ""),
    "mud-unlit": ("94", "8", "dim"),
    "scrub": ("113 on 235", "10", ""),
    "scrub-unlit": ("28", "2", "dim"),
    "trees": ("77 on 22", "10 on 2", ""),
    "trees-unlit": ("28 on 22", "0 on 2", "dim"),
    "rubble": ("181 on 235", "15", ""),
    "rubble-unlit": ("95", "8", "dim"),
    "shallows": ("75 on 18", "14", ""),
    "shallows-unlit": ("25 on 18", "6", "dim"),
    "depths": ("69 on 17", "12", ""),
    "depths-unlit": ("25 on 17", "4", "dim"),
    "crags": ("223 on 239", "15 on 3", ""),
    "crags-unlit": ("137 on 237", "0 on 3", "dim"),
    "lava": ("220 on 130", "11 on 1", ""),
    "lava-unlit": ("172 on 130", "3 on 1", "dim"),
    "void": ("146 on 234", "12", ""),
    "void-unlit": ("60 on 16", "4", "dim"),
    "pit": ("140 on 16", "13", ""),
    "pit-unlit": ("97 on 16", "5", "dim"),
    "wall": ("153 on 60", "15 on 8", ""),
    "wall-unlit": ("103 on 60", "7 on 8", "dim"),
}

# One character for one, so that nothing moves. A diagonal facing is its digit on the numpad.
ASCII = str.maketrans("↑↗→↘↓↙←↖■□█░▀▄─│·•…−×▸✓◆★»▲▼", '^9>3v1<7o-#."_-|`*~-x>+*$>^v')


@cache
def style_of(roles: str, colours: Colours) -> Style:
    column = list(Colours).index(colours)
    specs = (ROLES[role][column] for role in ("text", *roles.split()) if role in ROLES)
    return Style.chain(*(Style.parse(re.sub(r"\d+", r"color(\g<0>)", spec) or "none") for spec in specs))


def printable(text: str, only_ascii: bool) -> str:
    """Text that is safe to send, and as wide as it was."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " * cell_len(c) for c in text)
    if only_ascii and not text.isascii():
        return "".join(_in_ascii(character) for character in text.translate(ASCII))
    return text


def _in_ascii(character: str) -> str:
    base = unicodedata.normalize("NFKD", character)[0]
    return (base if base.isascii() else "?") * cell_len(character)
