"""The rulebook's tables, copied out, for the content and the odds to be checked against."""

from typing import NamedTuple


class PrintedMachine(NamedTuple):
    faction: str
    rp: int
    structure: int
    strength: int
    armor: int
    mobility: tuple[int, ...]  # on the ground, then in flight
    speed: tuple[int, ...]
    slots: int


class PrintedWeapon(NamedTuple):
    classes: str
    size: int
    power: str  # "+n" adds Strength
    accuracy: int
    reloads: int | None
    traits: str

    @property
    def levels(self) -> dict[str, int]:
        """Each trait with its X, or 0."""
        entries = [entry.partition(" ") for entry in self.traits.split(", ") if entry]
        return {name: int(level or 0) for name, _, level in entries}


MACHINES = {
    "kobold": PrintedMachine("grunwald", 350, 3, 3, 8, (4,), (4,), 3),
    "bergeist": PrintedMachine("grunwald", 500, 3, 4, 10, (4,), (4,), 2),
    "jager": PrintedMachine("grunwald", 1200, 5, 5, 10, (5,), (5,), 3),
    "lightning": PrintedMachine("astraea", 450, 2, 3, 6, (5, 6), (5, 8), 3),
    "stormrider": PrintedMachine("astraea", 650, 2, 3, 6, (4, 5), (5, 8), 3),
    "mercury": PrintedMachine("astraea", 1400, 2, 3, 8, (6, 6), (5, 8), 3),
}

_LIGHTNING = "rail-rifle machine-gun missile-pack plasma-blade"
MAY_MOUNT = {
    "kobold": "baton smg shotgun assault-shield heavy-mg rocket-pack",
    "bergeist": "heavy-mg bazooka smg shotgun hatchet baton gatling artillery-cannon",
    "jager": "assault-shield hatchet baton heavy-mg blast-pike smg shotgun claw gatling bazooka",
    "lightning": _LIGHTNING,
    "stormrider": f"{_LIGHTNING} particle-rifle particle-shield bomb-dispenser multi-missile",
    "mercury": f"{_LIGHTNING} particle-rifle particle-shield multi-missile homing-beam",
}

STOCK = {
    "kobold": "heavy-mg assault-shield",
    "bergeist": "smg hatchet",
    "jager": "heavy-mg hatchet",
    "lightning": "rail-rifle missile-pack plasma-blade",
    "stormrider": "particle-rifle missile-pack",
    "mercury": "particle-rifle plasma-blade",
}

# "airburst" and "bombing" name the two rules that the table gives in words.
WEAPONS = {
    "assault-shield": PrintedWeapon("melee shield", 1, "+1", 2, None, "kinetic, parry-rm 11"),
    "blast-pike": PrintedWeapon("melee", 2, "6", 2, 3, "kinetic, cleave 2, single-use"),
    "hatchet": PrintedWeapon("melee", 1, "+3", 2, None, "cleave 1"),
    "baton": PrintedWeapon("melee", 1, "+2", 3, None, "kinetic"),
    "claw": PrintedWeapon("melee", 2, "+4", 4, None, "grapple, pierce 2, heavy"),
    "shotgun": PrintedWeapon("light", 1, "3", 2, 2, "infight"),
    "smg": PrintedWeapon("light", 1, "3", 4, 4, "burst"),
    "heavy-mg": PrintedWeapon("medium", 2, "5", 4, 3, "rapid, burst"),
    "bazooka": PrintedWeapon("heavy", 2, "7", 2, 2, "kinetic, pierce 2, heavy"),
    "gatling": PrintedWeapon("heavy", 2, "5", 2, 2, "burst, rapid, multi 3"),
    "rocket-pack": PrintedWeapon("heavy", 1, "6", 2, 1, "burst, limited-ammo"),
    "artillery-cannon": PrintedWeapon("heavy", 2, "7", 1, 1, "artillery, heavy, distance, airburst"),
    "plasma-blade": PrintedWeapon("melee", 1, "+1", 4, None, "pierce 2"),
    "particle-shield": PrintedWeapon("shield", 2, "0", 0, None, "parry-rm 11"),
    "machine-gun": PrintedWeapon("light", 1, "4", 4, 2, "burst"),
    "rail-rifle": PrintedWeapon("light", 1, "4", 4, 3, "precise, pierce 1"),
    "particle-rifle": PrintedWeapon("medium", 2, "6", 4, 2, "precise, pierce 2"),
    "missile-pack": PrintedWeapon("heavy missile", 1, "4", 3, 2, "rapid, lock"),
    "multi-missile": PrintedWeapon("heavy missile", 1, "3", 3, 2, "lock, multi 3"),
    "homing-beam": PrintedWeapon("heavy missile", 2, "6", 4, 2, "lock, pierce 2, multi 2, heavy"),
    "bomb-dispenser": PrintedWeapon("heavy", 2, "7", 3, 2, "multi 2, bombing"),
}
UNARMED = PrintedWeapon("melee", 0, "+0", 2, None, "")

# By glyph: the going (None is impassable), the grade of cover, and whether it blocks sight.
TERRAIN = {
    ".": (1, 0, False),
    "=": (1, 0, False),
    ",": (2, 0, False),
    ";": (2, 0, False),
    '"': (2, 1, False),
    "%": (2, 1, False),
    "~": (3, 0, False),
    "w": (3, 2, False),
    "&": (3, 2, True),
    "^": (3, 1, True),
    "!": (None, 0, False),
    "_": (None, 0, False),
    "#": (None, 0, True),
}
