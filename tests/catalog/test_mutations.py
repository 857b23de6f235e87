"""Whatever a mod does to a value, it is refused before the battle or the battle is played to its end."""

import json
import tomllib
from random import Random

from skirmish.ai.bots import make_bot
from skirmish.catalog.catalog import KINDS
from skirmish.catalog.loader import with_mods
from skirmish.errors import SkirmishError
from skirmish.folders import content_folder
from skirmish.model.answers import Decision
from skirmish.model.record import Request
from skirmish.play.match import Match
from skirmish.play.setup import new_record
from skirmish.play.training import lesson_record

CONTENT = {kind: tomllib.loads((content_folder() / f"{kind}.toml").read_text()) for kind in KINDS if kind != "hints"}
NUMBERS = (-1, 0, 0, 1, 1, 2, 3, 6, 12, 16, 20, 30, 40, 60, 64, 100, 10**6)
ODDITIES = (False, True, "", "x", 1.5, [], {})
MOST_DECISIONS = 20_000
# The keyword of a Request that brings an entry into the battle.
ASKED_BY = {"scenarios": "scenario", "biomes": "biome", "deployments": "deployment", "factions": "faction"}


def places(value, key=()):
    yield key, value
    for part, inner in value.items() if isinstance(value, dict) else enumerate(value) if type(value) is list else ():
        yield from places(inner, (*key, part))


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def mutation(random):
    """A kind, an id, and that entry with one value changed: to an extreme, to another entry's, or to nonsense."""
    kind = random.choice(list(CONTENT))
    name = random.choice(list(CONTENT[kind]))
    entry = json.loads(json.dumps(CONTENT[kind][name]))
    (*way, last), old = random.choice([place for place in places(entry) if place[0] and place[0] != ("name",)])
    holder = entry
    for part in way:
        holder = holder[part]
    alike = [
        value
        for key, value in places(CONTENT[kind])
        if len(key) > 1 and key[1] == (*way, last)[0] and type(value) is type(old)
    ]
    holder[last] = random.choice(ODDITIES if random.random() < 0.15 else NUMBERS if type(old) is int else alike)
    return kind, name, entry


def record_with(catalog, kind, name, seed):
    if kind == "training":
        return lesson_record(catalog, catalog.training[name])
    asked = {ASKED_BY[kind]: name} if kind in ASKED_BY else {"conditions": (name,)} if kind == "conditions" else {}
    size = name if kind == "sizes" and name != "grand" else None
    return new_record(catalog, Request(seed, size, roll_mission=True, classic=name == "classic", **asked))


def fate_of(seed, mod, bot="random"):
    kind, name, entry = mutation(Random(seed))
    text = f"[{name}]\n" + "\n".join(f"{key} = {toml(value)}" for key, value in entry.items())
    try:
        catalog = with_mods([mod({f"{kind}.toml": text}, f"mod-{seed}")])
    except SkirmishError:
        return "refused"
    try:
        match = Match(record_with(catalog, kind, name, seed))
    except SkirmishError:
        return "not set up"
    player = make_bot(bot, catalog.profiles, seed)
    for _ in range(MOST_DECISIONS):
        if not isinstance(match.pending, Decision):
            return "ended"
        match.answer(match.ask(player))
    return f"endless with {text}"


def test_changed_content_is_refused_or_plays_to_the_end(mod):
    assert {fate_of(seed, mod) for seed in range(16)} == {"refused", "ended"}
