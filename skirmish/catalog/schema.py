"""What each key of the content may hold, beyond its type: a range, or the id of something else."""

import unicodedata
from collections.abc import Collection, Mapping
from enum import Enum
from typing import Any

from attrs import frozen

from skirmish.errors import as_id, suggestion
from skirmish.model.content import BEST_COVER, Machine, Mode, Pilot, RangeBand, RuleSet, Terrain, Weapon
from skirmish.model.design import Biome, Faction, Feature, Lesson, Note, Pick, Size
from skirmish.model.grid import LARGEST_SIDE, SMALLEST_SIDE
from skirmish.model.mission import Blast, Condition, Deployment, Objective, Role, Scenario, Traps, Wave
from skirmish.model.traits import Cost, Rule, TraitRef

LONGEST_LIST = 200
LONGEST_NAME = 40
LONGEST_TEXT = 1000
HIGHEST_LEVEL = 20
BASELINES = ("random", "rusher", "camper")

Span = tuple[int, int]
ANY_NUMBER, WEIGHT = (0, 100_000), (-1000, 1000)
PERCENT, SHARE, TURN, DIE, MODIFIER = (0, 100), (1, 100), (1, 30), (1, 6), (-20, 20)
SIDE = (SMALLEST_SIDE, LARGEST_SIDE)
REACH = (1, LARGEST_SIDE - 4)  # the AI's tables of odds end at the largest side

RANGES: dict[type, dict[str, Span]] = {
    Terrain: {"going": (1, 3), "cover": (0, BEST_COVER)},
    Weapon: {
        "size": (0, 20),
        "power": (-20, 40),
        "accuracy": MODIFIER,
        "reloads": (1, 99),
        "uses": (1, 6),
        "per_turn": (1, 6),
    },
    Mode: {"mobility": (0, 20), "speed": (0, 20)},
    Machine: {"structure": (1, 40), "strength": (0, 20), "armor": (0, 40), "slots": (0, 20)},
    Pilot: dict.fromkeys(("piloting", "combat", "intelligence", "persona", "fortitude"), (0, 20)),
    RangeBand: {"over": REACH, "hit": MODIFIER},
    RuleSet: {"short_range": REACH},
    Rule: {"min_range": REACH, "max_range": REACH, "max_distance": REACH, "effects": MODIFIER},
    Cost: {"ap": (0, 6), "reloads": (0, 6)},
    Size: {
        **dict.fromkeys(("width", "height", "largest_side"), SIDE),
        **dict.fromkeys(("fewest_units", "most_units", "squadron"), (1, 40)),
        **dict.fromkeys(("budget", "largest_budget"), (100, 100_000)),
    },
    Feature: {"percent": PERCENT, "size": (1, 200), "chance": PERCENT},
    Objective: {
        "count": (1, 12),
        "size": (1, SMALLEST_SIDE),
        "radius": (0, 8),
        "points": (0, 1000),
        "from_turn": TURN,
        "percent": PERCENT,
        "find_on": DIE,
    },
    Wave: {"turn": TURN, "percent": SHARE, "ap": (0, 6)},
    Role: {"budget": (25, 250), "waiting": PERCENT, "starting_groups": (1, 40)},
    Scenario: {"turns": TURN},
    Deployment: {"width": (1, LARGEST_SIDE), "depth": (1, LARGEST_SIDE // 2)},
    Blast: {"power": (0, 40), "radius": (0, 8)},
    Traps: {"least": (0, 20), "go_off_on": DIE},
    Condition: {"waiting": PERCENT, "drop_on": (1, 30), "sight": (1, LARGEST_SIDE)},
    Lesson: {"seed": (0, 10**15 - 1)},
    Note: {"turn": TURN},
}

# What each of these keys names one of.
REFERENCES: dict[type, dict[str, str]] = {
    Terrain: {"look": "look"},
    Rule: {"weapons": "weapon"},
    Machine: {"faction": "faction", "mounts": "weapon", "stock": "weapon"},
    Biome: {"ground": "terrain"},
    Feature: {"terrain": "terrain", "core": "terrain"},
    Objective: {"machine": "machine"},
    Scenario: {"deployment": "deployment", "conditions": "condition"},
    Traps: {"terrain": "terrain", "becomes": "terrain"},
    Condition: {"includes": "condition", "excludes": "condition", "biome": "biome"},
    Pick: {"machine": "machine", "weapons": "weapon", "pilot": "pilot"},
    Lesson: {"scenario": "scenario", "map": "map", "opponent": "opponent"},
    Note: {"moment": "hint"},
}
LABELS = {(Weapon, "classes"), (Rule, "classes"), (Machine, "tags"), (Condition, "stay_home")}
NOT_EMPTY = {
    (Faction, "pilot_names"),
    (Scenario, "objectives"),
    (Traps, "go_off_on"),
    (Lesson, "force"),
    (Lesson, "enemy_force"),
}


@frozen
class Ids:
    """The ids of each kind of thing. A kind is left out if a file of it could not be read."""

    of: Mapping[str, Collection[str]]

    def known(self, kind: str, name: str) -> str:
        key = as_id(name)
        if kind in self.of and key not in self.of[kind]:
            raise ValueError(f"unknown {kind} {name!r}. {suggestion(key, self.of[kind])}")
        return key


def checked(owner: tuple[type, str], value: Any, ids: Ids) -> Any:
    """A value of the right type for a key, with any id as it is filed. Raises ValueError with the cause."""
    model_class, key = owner
    if isinstance(value, bool | Enum):
        return value
    if isinstance(value, int | float):
        least, most = RANGES.get(model_class, {}).get(key, ANY_NUMBER if isinstance(value, int) else WEIGHT)
        if not least <= value <= most:
            raise ValueError(f"expected a number from {least} to {most}, not {value}.")
    elif isinstance(value, TraitRef):
        ids.known("trait", value.id)
        if value.level > HIGHEST_LEVEL:
            raise ValueError(f"a trait's number is {HIGHEST_LEVEL} at most.")
    elif isinstance(value, str):
        return _checked_text(owner, value, ids)
    return value


def _checked_text(owner: tuple[type, str], text: str, ids: Ids) -> str:
    model_class, key = owner
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"longer than the limit of {LONGEST_TEXT} characters.")
    if kind := REFERENCES.get(model_class, {}).get(key):
        return text if owner == (Machine, "faction") and not text else ids.known(kind, text)
    if key in ("name", "pilot_names") and not (text.strip() and len(text) <= LONGEST_NAME and "\n" not in text):
        raise ValueError(f"a name is one line of 1 to {LONGEST_NAME} characters.")
    if key in ("glyph", "wrecked_glyph") and not _fills_one_column(text):
        raise ValueError(f"a glyph is one visible character, one column wide, not {text!r}.")
    return as_id(text) if owner in LABELS else text


def _fills_one_column(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text)[0] in "LNPS" and unicodedata.east_asian_width(text) not in "WF"
