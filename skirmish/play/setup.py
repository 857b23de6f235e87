"""Turns a request into a battle that is ready for its roll-off."""

import secrets
from functools import lru_cache
from itertools import count
from random import Random

from skirmish.ai.bots import bots
from skirmish.catalog.catalog import Catalog, named_or_first
from skirmish.errors import SkirmishError, look_up, spelt
from skirmish.mapgen.generator import generate
from skirmish.model.content import Rules
from skirmish.model.design import Faction, Size
from skirmish.model.grid import Board
from skirmish.model.record import Record, Request
from skirmish.model.unit import Unit
from skirmish.play.forces import muster, roll_force
from skirmish.rules import deployment, engine

SEEDS = 1_000_000
LARGEST_SEED = 10**15


def random_seed() -> int:
    return secrets.randbelow(SEEDS)


@lru_cache(maxsize=8)
def _rules(catalog: Catalog, classic: bool, scenario: str | None, gritty: bool) -> Rules:
    """Battles that share their rules share the odds that are cached against them."""
    return catalog.rules(classic, scenario, gritty)


def new_record(catalog: Catalog, request: Request) -> Record:
    seed = random_seed() if request.seed is None else request.seed
    if abs(seed) > LARGEST_SEED:
        raise SkirmishError("A seed is a whole number of 15 digits at most.")
    rules = _rules(catalog, request.classic, request.scenario, request.gritty)
    size = named_or_first("size", request.size, catalog.sizes)
    advisor = named_or_first("level", None, catalog.profiles)
    opponent = spelt("opponent", request.opponent or advisor.id, bots(catalog.profiles, seed))
    factions = _factions(catalog, request, seed)
    units = _units(catalog, rules, factions, size, seed, request.mirror)
    place, board = _battlefield(catalog, rules, request, size, seed)
    state = engine.begin(board, (factions[0].name, factions[1].name), units, fixed_ends=request.mirror)
    needed = max(len(deployment.waiting(state, side)) for side in (0, 1))
    for area in state.areas:
        if (room := len(deployment.standing_room(rules, board, area))) < needed:
            raise SkirmishError(
                f"The map has room for {room} units, not {needed}, in the deployment area at columns "
                f"{area.x + 1}-{area.x + area.width}, rows {area.y + 1}-{area.y + area.height}."
            )
    return Record(seed, place, opponent, catalog.profiles.get(opponent, advisor), advisor, rules, state)


def _factions(catalog: Catalog, request: Request, seed: int) -> tuple[Faction, Faction]:
    random = Random(f"factions {seed}")
    own, enemy = (name and look_up("faction", name, catalog.factions) for name in (request.faction, request.enemy))

    def anyone_but(taken: object) -> Faction:
        return random.choice([f for f in catalog.factions.values() if f != taken] or list(catalog.factions.values()))

    if request.mirror:
        if own and enemy and own != enemy:
            raise SkirmishError("A mirrored battle gives both sides one force, so it cannot have two factions.")
        own = enemy = own or enemy or anyone_but(None)
    first = own or anyone_but(enemy)
    return first, enemy or anyone_but(first)


def _units(
    catalog: Catalog, rules: Rules, factions: tuple[Faction, Faction], size: Size, seed: int, mirror: bool
) -> tuple[Unit, ...]:
    units: list[Unit] = []
    for side, faction in enumerate(factions):
        force = roll_force(catalog, rules.ruleset, faction, size, Random(f"force {seed} {0 if mirror else side}"))
        names = _pilot_names(faction, len(force), {unit.name for unit in units}, Random(f"names {seed} {side}"))
        units += muster(catalog, rules.ruleset, force, side, len(units), names)
    return tuple(units)


def _pilot_names(faction: Faction, wanted: int, taken: set[str], random: Random) -> list[str]:
    pool = random.sample(faction.pilot_names, len(faction.pilot_names))
    candidates = (name if lap == 1 else f"{name} {lap}" for lap in count(1) for name in pool)
    free = (name for name in candidates if name not in taken)
    return [next(free) for _ in range(wanted)]


def _battlefield(catalog: Catalog, rules: Rules, request: Request, size: Size, seed: int) -> tuple[str, Board]:
    if request.board is not None:
        return "Custom map", request.board
    if request.biome is None:
        biome = Random(f"biome {seed}").choice(list(catalog.biomes.values()))
    else:
        biome = look_up("biome", request.biome, catalog.biomes)
    areas = deployment.deployment_areas(size.width, size.height)
    return biome.name, generate(rules, biome, size.width, size.height, areas, seed)
