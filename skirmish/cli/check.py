"""`skirmish check`: every mistake in the content, in mods or in single files."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.cli.content import mod_folders
from skirmish.cli.parsing import Commands
from skirmish.errors import SkirmishError
from skirmish.folders import content_folder, expanded

if TYPE_CHECKING:
    from skirmish.catalog.catalog import Catalog
    from skirmish.catalog.loader import Loading
    from skirmish.catalog.mods import Source
    from skirmish.catalog.problems import Problems


def register(commands: Commands) -> None:
    about = "Find every mistake in the built-in content and your mods, and in any paths laid over them."
    parser = commands.add_parser("check", help="find the mistakes in mods and maps", description=about)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a mod, a content file or a map")
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from skirmish.catalog.loader import Loading
    from skirmish.catalog.mods import sources_around, sources_of
    from skirmish.catalog.problems import Problems

    problems = Problems()
    paths = [*mod_folders(options), *map(expanded, options.paths)]
    asked = [source for path in paths for source in sources_of(path, problems)]
    # A file may refer to the others in its mod, whose own mistakes were not asked about.
    around = [source for path in paths for source in sources_around(path)]
    loading = Loading(content_folder(), [*around, *asked], problems)
    if catalog := loading.catalog():
        _rehearse(catalog, loading)
    problems.forget({source.path for source in around} - {source.path for source in asked})
    print(_verdict(problems, asked))


def _verdict(problems: "Problems", asked: list["Source"]) -> str:
    if found := problems.in_order():
        raise SkirmishError("\n".join(found + [f"{len(found)} mistakes."] * (len(found) > 1)))
    count = len({source.path.absolute() for source in asked})
    files = f", or in the {count} file{'s' * (count > 1)} laid over it" if count else ""
    return f"No mistakes in the built-in content{files}."


def _rehearse(catalog: "Catalog", loading: "Loading") -> None:
    """Some content is sound, and still cannot be set up. Each cause is blamed on the first entry that meets it."""
    causes = set()
    for kind, name, set_up in _trials(catalog):
        try:
            set_up()
        except SkirmishError as error:
            if str(error) not in causes:
                causes.add(str(error))
                loading.report(kind, name, (), f"a battle cannot be set up. {error}")


def _trials(catalog: "Catalog") -> Iterator[tuple[str, str, Callable[[], object]]]:
    from attrs import evolve

    from skirmish.model.record import Request
    from skirmish.play.setup import new_record
    from skirmish.play.training import lesson_record

    keys = {"biomes": "biome", "maps": "map", "factions": "faction", "sizes": "size", "scenarios": "scenario"}
    plain = Request(seed=1)
    for kind, key in keys.items():
        for name in getattr(catalog, kind):
            yield kind, name, partial(new_record, catalog, evolve(plain, **{key: name}))
    for name in catalog.conditions:
        yield "conditions", name, partial(new_record, catalog, evolve(plain, conditions=(name,)))
    for name, lesson in catalog.training.items():
        yield "training", name, partial(lesson_record, catalog, lesson)
