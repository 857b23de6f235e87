"""The flags that describe a battle."""

from argparse import Namespace
from typing import TYPE_CHECKING

from skirmish.cli.parsing import Parser, whole_number
from skirmish.errors import SkirmishError, as_id, suggestion
from skirmish.folders import expanded

if TYPE_CHECKING:
    from skirmish.catalog.catalog import Catalog
    from skirmish.model.grid import Board
    from skirmish.model.record import Request


def add_battle_flags(parser: Parser) -> None:
    group = parser.add_argument_group("the battle", "What is left out is rolled from the seed. See 'skirmish list'.")
    add = group.add_argument
    add("--seed", type=whole_number(0, 10**15 - 1), metavar="N", help="the same seed gives the same battle")
    add("--size", metavar="ID", help="lunch (the default), standard or grand")
    add("--budget", type=whole_number(1, 100_000), metavar="N", help="RP a side, in a grand battle")
    add("--scenario", metavar="ID", help="the mission")
    add("--condition", action="append", default=[], metavar="ID", help="such as fog; repeatable")
    add("--deployment", metavar="ID", help="where the sides start, if not where the scenario says")
    role = group.add_mutually_exclusive_group()
    role.add_argument("--attack", dest="attacking", action="store_const", const=True, help="be the attacker")
    role.add_argument("--defend", dest="attacking", action="store_const", const=False, help="be the defender")
    add("--faction", metavar="ID", help="your side, or blue's")
    add("--enemy", metavar="ID", help="the other side")
    ground = group.add_mutually_exclusive_group()
    ground.add_argument("--biome", metavar="ID", help="the kind of map to generate")
    ground.add_argument("--map", metavar="MAP", help="a drawn map's id, or a file of terrain glyphs")
    add("--classic", action="store_true", help="the rules and prices as printed")
    add("--gritty", action="store_true", help="a pilot who fails to eject is killed")


def battle_request(catalog: "Catalog", options: Namespace) -> "Request":
    from skirmish.model.record import Request

    board = None if options.map is None else _board_from_file(catalog, options.map)
    return Request(
        seed=options.seed,
        size=options.size,
        budget=options.budget,
        scenario=options.scenario,
        conditions=tuple(options.condition),
        deployment=options.deployment,
        attacking=options.attacking,
        biome=options.biome,
        faction=options.faction,
        enemy=options.enemy,
        classic=options.classic,
        gritty=options.gritty,
        board=board,
        map=None if board else options.map,
    )


def _board_from_file(catalog: "Catalog", name: str) -> "Board | None":
    """None for the id of a drawn map. An id wins, so that a command means the same in any folder."""
    from skirmish.catalog.maps import read_map

    if as_id(name) in catalog.maps:
        return None
    path = expanded(name)
    try:
        path.stat()
    except OSError as error:
        nearest = (
            "" if path.suffix or path.name != name else f" Nor is it a drawn map. {suggestion(name, catalog.maps)}"
        )
        raise SkirmishError(f"Cannot read the map {name}: {error.strerror}.{nearest}") from None
    return read_map(path, [terrain.glyph for terrain in catalog.terrain.values()])
