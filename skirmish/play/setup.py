"""Turns a request into a battle that is ready for its roll-off."""

import secrets
from collections.abc import Iterator
from itertools import count
from random import Random

from attrs import evolve

from skirmish.ai.bots import bots
from skirmish.catalog.catalog import Catalog, named_or_first
from skirmish.errors import SkirmishError, look_up, spelt
from skirmish.mapgen import fittings
from skirmish.mapgen.generator import generate
from skirmish.model.content import Rules
from skirmish.model.design import Faction, Pick
from skirmish.model.grid import Board, Cell, distance, facing_towards
from skirmish.model.mission import Goal
from skirmish.model.record import Record, Request
from skirmish.model.state import SIDES, Marker, MarkerKind, State, other
from skirmish.model.unit import Mark, Status, Unit
from skirmish.play import forces
from skirmish.play.mission import Mission, mission_for
from skirmish.rules import deployment, engine, fog, hazards, length, objectives, reach, stats
from skirmish.rules.ground import cells_of, distances_from, nearest
from skirmish.rules.paths import UNREACHABLE, ground_routes

SEEDS = 1_000_000
LARGEST_SEED = 10**15


def random_seed() -> int:
    return secrets.randbelow(SEEDS)


def new_record(catalog: Catalog, request: Request, check_forces: bool = True) -> Record:
    seed = random_seed() if request.seed is None else request.seed
    if abs(seed) > LARGEST_SEED:
        raise SkirmishError("A seed is a whole number of 15 digits at most.")
    mission = mission_for(catalog, request, seed)
    advisor = named_or_first("level", None, catalog.profiles)
    opponent = spelt("opponent", request.opponent or advisor.id, bots(catalog.profiles, seed))
    for side, force in enumerate((request.force, request.enemy_force)):
        if check_forces and force is not None and (faults := forces.faults(catalog, mission.limits(side), force)):
            raise SkirmishError(f"{('Your', 'The enemy')[side]} force cannot launch. {faults[0]}")
    factions = _factions(catalog, request, seed)
    units = _units(catalog, mission, request, factions, seed)
    most = max(sum(unit.side == side for unit in units) for side in SIDES)
    place, board, areas = _battlefield(catalog, mission, request, most, seed)
    state = engine.begin(
        board, areas, (factions[0].name, factions[1].name), units, request.mirror or mission.rules.scenario.sided
    )
    state = evolve(state, attacker=mission.attacker, markers=fittings.markers_for(mission.rules, board, areas, seed))
    state = _with_reserves(mission, _with_assets(catalog, mission, state))
    state = evolve(state, last_damage=length.turns_to_close(board))
    profile = catalog.profiles.get(opponent, advisor)
    return Record(seed, place, opponent, profile, advisor, mission.rules, state, opening=fog.view(state, 0))


def _factions(catalog: Catalog, request: Request, seed: int) -> tuple[Faction, Faction]:
    random = Random(f"factions {seed}")
    names = (
        look_up("machine", force[0].machine, catalog.machines).faction if force else name
        for name, force in ((request.faction, request.force), (request.enemy, request.enemy_force))
    )
    own, enemy = (name and look_up("faction", name, catalog.factions) for name in names)

    def anyone_but(taken: object) -> Faction:
        return random.choice([f for f in catalog.factions.values() if f != taken] or list(catalog.factions.values()))

    if request.mirror:
        if own and enemy and own != enemy:
            raise SkirmishError("A mirrored battle gives both sides one force, so it cannot have two factions.")
        own = enemy = own or enemy or anyone_but(None)
    first = own or anyone_but(enemy)
    return first, enemy or anyone_but(first)


def _units(
    catalog: Catalog, mission: Mission, request: Request, factions: tuple[Faction, Faction], seed: int
) -> tuple[Unit, ...]:
    units: list[Unit] = []
    for side, chosen in enumerate((request.force, request.enemy_force)):
        random = Random(f"force {seed} {0 if request.mirror else side}")
        force = chosen or forces.roll_force(catalog, mission.limits(side), factions[side], random)
        names = _pilot_names(factions[side], {unit.name for unit in units}, Random(f"names {seed} {side}"))
        for index, (pick, name) in enumerate(zip(force, names, strict=False)):
            unit = forces.unit_from(catalog, mission.rules.ruleset, pick, side, name)
            squadron, traits = index // mission.size.squadron, mission.role(side).traits
            units.append(evolve(unit, id=len(units), commander=index == 0, squadron=squadron, traits=traits))
    return tuple(units)


def _pilot_names(faction: Faction, taken: set[str], random: Random) -> Iterator[str]:
    pool = random.sample(faction.pilot_names, len(faction.pilot_names))
    candidates = (name if lap == 1 else f"{name} {lap}" for lap in count(1) for name in pool)
    return (name for name in candidates if name not in taken)


def _battlefield(
    catalog: Catalog, mission: Mission, request: Request, units: int, seed: int
) -> tuple[str, Board, fittings.Areas]:
    rules, size = mission.rules, mission.size
    drawn = look_up("map", request.map, catalog.maps) if request.map else None
    if board := request.board or (drawn and drawn.board):
        areas = deployment.deployment_areas(mission.deployment, board.width, board.height, units)
        _check_drawn(mission, board, areas, units)
        return drawn.name if drawn else "Custom map", board, areas
    name = request.biome or next((condition.biome for condition in rules.conditions if condition.biome), None)
    rolled = [biome for biome in catalog.biomes.values() if biome.rolled] or list(catalog.biomes.values())
    biome = look_up("biome", name, catalog.biomes) if name else Random(f"biome {seed}").choice(rolled)
    areas = deployment.deployment_areas(mission.deployment, size.width, size.height, units)
    return biome.name, generate(rules, biome, size.width, size.height, areas, seed), areas


def _check_drawn(mission: Mission, board: Board, areas: fittings.Areas, units: int) -> None:
    rules = mission.rules
    needed = units + sum(o.count for o in rules.scenario.objectives if o.machine)
    for area in areas:
        if (room := len(deployment.standing_room(rules, board, area))) < needed:
            raise SkirmishError(
                f"The map has room for {room} units, not {needed}, in the deployment area at columns "
                f"{area.x + 1}-{area.x + area.width}, rows {area.y + 1}-{area.y + area.height}."
            )
    if (traps := hazards.traps_of(rules)) and (found := len(fittings.trap_patches(rules, board, traps))) < traps.least:
        name = next(condition.name for condition in rules.conditions if condition.traps)
        raise SkirmishError(
            f"{name} needs {traps.least} separate patches of {traps.terrain}, and this map has {found}."
        )


def _with_assets(catalog: Catalog, mission: Mission, state: State) -> State:
    """The defender's bunker, trucks and the like start on the board."""
    rules, side = mission.rules, other(mission.attacker)
    areas = state.home(side), state.home(mission.attacker)
    for objective in rules.scenario.objectives:
        escorted = objective.kind is Goal.ESCORT
        for number in range(objective.count if objective.machine else 0):
            machine = rules.machines[objective.machine or ""]
            name = f"{machine.name} {number + 1}" if objective.count > 1 else machine.name
            unit = forces.unit_from(catalog, rules.ruleset, Pick(machine.id), side, name)
            squadron = 1 + max(friend.squadron for friend in state.units if friend.side == side)
            unit = evolve(unit, id=len(state.units), asset=True, squadron=squadron)
            wanted = fittings.spot(rules, state.board, areas, 0.05 if escorted else objective.percent / 100, 0, [])
            cell = _starting_cell(rules, state, unit, wanted)
            marks = frozenset({Mark.UNSEEN} if fog.limit(rules) else ())
            facing = facing_towards(cell, areas[1].middle)
            unit = evolve(
                unit, status=Status.ACTIVE, cell=cell, facing=facing, marks=marks, last_seen=cell if marks else None
            )
            posts = () if escorted else (Marker(MarkerKind.POST, (cell,)),)
            state = evolve(state, units=(*state.units, unit), markers=state.markers + posts)
    return state


def _starting_cell(rules: Rules, state: State, unit: Unit, wanted: Cell) -> Cell:
    """A unit that has to leave starts where it can get to its exit from, if there is such a cell close by."""
    if (exits := objectives.exits(rules, state, unit)) is not None:
        free = reach.footing(rules, state, unit, flying=False)
        ways = ground_routes(
            rules, state.board, tuple(cells_of(exits & free)) or (wanted,), stride=stats.stride(rules, unit)
        )
        goal = state.home(other(unit.side)).middle
        near_home = distances_from(state.board, wanted) < distance(wanted, goal) // 4
        if cell := nearest(free & near_home & (ways.cost < UNREACHABLE), wanted):
            return cell
    return reach.nearest_footing(rules, state, unit, wanted)


def _with_reserves(mission: Mission, state: State) -> State:
    def held_back(side: int) -> int:
        role, units = mission.role(side), deployment.waiting(state, side)
        if role.starting_groups is not None:
            return sum(reach.group_of(mission.rules, unit) >= role.starting_groups for unit in units)
        return len(units) * max(role.waiting, *(c.waiting for c in mission.rules.conditions), 0) // 100

    blue, red = (evolve(state.sides[side], held_back=held_back(side)) for side in SIDES)
    return evolve(state, sides=(blue, red))
