"""`skirmish list`: what exists."""

import json
import shutil
import textwrap
from argparse import Namespace
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from skirmish.cli.content import chosen_catalog
from skirmish.cli.parsing import Commands

if TYPE_CHECKING:
    from skirmish.catalog.catalog import Catalog

Row = dict[str, Any]

UNBROKEN = "\N{NO-BREAK SPACE}"  # keeps "cleave 2" on one line


def register(commands: Commands) -> None:
    advice = f"Choose from: {', '.join(KINDS)}."
    parser = commands.add_parser("list", help="what exists", description="List one kind of content.", advice=advice)
    parser.add_argument("kind", choices=KINDS, type=str.lower, metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("--json", action="store_true", help="print a JSON list of objects, each with an id")
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    rows_of, columns = KINDS[options.kind]
    rows = list(rows_of(chosen_catalog(options)))
    print(json.dumps(rows, indent=2) if options.json else _table(rows, columns.split()))


def _table(rows: list[Row], columns: list[str]) -> str:
    """The last column wraps, so that the table fits the window."""
    cells = [
        [column.replace("_", " ") for column in columns],
        *([_cell(row, column) for column in columns] for row in rows),
    ]
    widths = [max(len(row[index]) for row in cells) + 2 for index in range(len(columns) - 1)]
    room = max(16, shutil.get_terminal_size().columns - sum(widths))
    lines = []
    for *fixed, last in cells:
        head = "".join(text.ljust(width) for text, width in zip(fixed, widths, strict=True))
        parts = textwrap.wrap(last, room, break_on_hyphens=False) or [""]
        lines += [(head + parts[0]).rstrip(), *(" " * sum(widths) + part for part in parts[1:])]
    return "\n".join(lines).replace(UNBROKEN, " ")


def _cell(row: Row, column: str) -> str:
    value = row[column]
    if column == "power" and row["adds_strength"]:
        return f"+{value}"
    if isinstance(value, list):
        return ", ".join(item.replace(" ", UNBROKEN) for item in value)
    return "-" if value is None or value is False else "yes" if value is True else str(value)


def _fields(entry: object, names: str) -> Row:
    """The keys of the JSON are a promise, so each is named here and none is taken from a class."""
    return {name: getattr(entry, name) for name in ("id", "name", *names.split())}


def _machines(catalog: "Catalog") -> Iterator[Row]:
    for m in (machine for machine in catalog.machines.values() if machine.faction):
        yield _fields(m, "faction role rp price structure strength armor slots") | {
            "mobility": m.ground.mobility,
            "speed": m.ground.speed,
            "flight": m.flight and {"mobility": m.flight.mobility, "speed": m.flight.speed},
            "flies": m.flight is not None,
            "mounts": list(m.mounts),
            "stock": list(m.stock),
            "traits": _traits_of(m.traits),
        }


def _weapons(catalog: "Catalog") -> Iterator[Row]:
    for w in catalog.weapons.values():
        if not w.built_in:
            yield _fields(w, "use size power adds_strength accuracy reloads price") | {
                "classes": list(w.classes),
                "traits": _traits_of(w.traits),
            }


def _traits_of(refs: object) -> list[str]:
    from skirmish import codec

    return list(codec.write(refs))


def _traits(catalog: "Catalog") -> Iterator[Row]:
    from skirmish.rules.rules_text import describe

    rules = catalog.rules()
    return (_fields(trait, "") | {"text": describe(rules, trait)} for trait in catalog.traits.values())


def _maps(catalog: "Catalog") -> Iterator[Row]:
    return (_fields(m, "") | {"width": m.board.width, "height": m.board.height} for m in catalog.maps.values())


def _plain(table: str, names: str) -> Callable[["Catalog"], Iterator[Row]]:
    return lambda catalog: (_fields(entry, names) for entry in getattr(catalog, table).values())


# For each kind: its rows, and the columns of its table.
KINDS: dict[str, tuple[Callable[["Catalog"], Iterator[Row]], str]] = {
    "machines": (_machines, "id faction price structure armor speed flies stock"),
    "weapons": (_weapons, "id use power accuracy reloads price traits"),
    "factions": (_plain("factions", "about"), "id about"),
    "scenarios": (_plain("scenarios", "turns brief"), "id turns brief"),
    "conditions": (_plain("conditions", "about"), "id about"),
    "deployments": (_plain("deployments", "edges"), "id name edges"),
    "maps": (_maps, "id width height name"),
    "traits": (_traits, "id text"),
    "terrain": (_plain("terrain", "glyph going cover blocks_sight"), "id glyph going cover blocks_sight"),
    "pilots": (
        _plain("pilots", "piloting combat persona fortitude price"),
        "id piloting combat persona fortitude price",
    ),
    "biomes": (_plain("biomes", ""), "id name"),
    "sizes": (_plain("sizes", "width height budget minutes"), "id width height budget minutes"),
}
