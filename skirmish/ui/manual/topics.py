"""The manual's topics, and the search over them."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

from attrs import frozen

from skirmish.catalog.catalog import Catalog
from skirmish.ui.manual import pages
from skirmish.ui.manual.entries import Entries
from skirmish.ui.text import Line, plain

UNWRAPPED = 10_000


@frozen(slots=False)
class Topic:
    section: str
    title: str
    write: Callable[[int], list[Line]]  # lays it out for a width

    @cached_property
    def text(self) -> str:
        return " ".join(map(plain, self.write(UNWRAPPED))).casefold()


def topics_of(catalog: Catalog) -> list[Topic]:
    rules = catalog.rules()

    def generated(section: str, table: dict[str, Any], page: Callable[[Entries, Any], list[Line]]) -> Iterator[Topic]:
        def write(entry: object, width: int) -> list[Line]:
            return page(Entries(catalog, rules, width), entry)

        return (Topic(section, entry.name, partial(write, entry)) for entry in table.values())

    traits = dict(sorted(catalog.traits.items(), key=lambda item: item[1].name))
    return [
        *(Topic("Rules", title, partial(pages.prose, text)) for title, text in pages.RULES.items()),
        Topic("Rules", "Keys", pages.key_lines),
        Topic("Rules", "Map symbols", partial(pages.symbol_lines, rules)),
        *generated("Scenarios", catalog.scenarios, Entries.scenario),
        *generated("Conditions", catalog.conditions, Entries.condition),
        *generated("Factions", catalog.factions, Entries.faction),
        *generated("Machines", catalog.machines, Entries.machine),
        *generated("Weapons", catalog.weapons, Entries.weapon),
        *generated("Pilots", catalog.pilots, Entries.pilot),
        *generated("Traits", traits, Entries.trait),
        *generated("Terrain", catalog.terrain, Entries.terrain),
        *generated("Deployments", catalog.deployments, Entries.deployment),
        *generated("Sizes", catalog.sizes, Entries.size),
        *generated("Rule sets", catalog.rulesets, Entries.ruleset),
    ]


def words_of(query: str) -> list[str]:
    return query.casefold().replace("-", " ").split()


def _starts(word: str) -> str:
    """A word matches only where a word begins, so that "ap" does not find every map and weapon."""
    return rf"(?<![^\W_]){re.escape(word)}"


def search(topics: list[Topic], query: str) -> list[Topic]:
    """Those with every word of the query: by title first, then by section, then by text."""
    words = words_of(query)
    patterns = [re.compile(_starts(word)) for word in words]

    def rank(topic: Topic) -> int | None:
        title = " ".join(words_of(topic.title))
        if title == " ".join(words):
            return 0
        named = f"{title} {topic.section.casefold()}"
        places = enumerate((title, named, f"{named} {topic.text}"), 1)
        return next((n for n, text in places if all(pattern.search(text) for pattern in patterns)), None)

    if not words:
        return topics
    ranked = [(place, topic) for topic in topics if (place := rank(topic)) is not None]
    return [topic for _, topic in sorted(ranked, key=lambda pair: pair[0])]


def highlighted(line: Line, query: str) -> Line:
    if not (words := words_of(query)):
        return line
    pattern = re.compile(f"({'|'.join(map(_starts, words))})", re.IGNORECASE)
    parts = ((index, part, role) for text, role in line for index, part in enumerate(pattern.split(text)))
    return [(part, "targeted" if index % 2 else role) for index, part, role in parts if part]
