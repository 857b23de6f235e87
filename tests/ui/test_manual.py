import re

import pytest
from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.ui.manual.topics import search, topics_of
from skirmish.ui.text import plain, width_of
from tests.battles import record
from tests.ui.player import ENDED, playing

TABLES = ("machines", "weapons", "traits", "terrain", "pilots", "scenarios", "conditions", "deployments", "sizes")


def test_all_content_has_a_page_that_fits_and_gives_no_verdict():
    topics = topics_of(built_in())
    names = {entry.name for table in (*TABLES, "factions") for entry in getattr(built_in(), table).values()}
    assert names <= {topic.title for topic in topics}
    for topic in topics:
        lines = topic.write(53)
        assert 0 < max(map(width_of, lines)) <= 53, topic.title
        assert not re.search(ENDED, " ".join([topic.title, *map(plain, lines)]))


@pytest.mark.parametrize(
    ("query", "first"), [("KOBOLD", "Kobold"), ("take-and-hold", "Take and hold"), ("eject", "Damage"), ("fo", "Fog")]
)
def test_a_search_puts_titles_before_text(query, first):
    assert search(topics_of(built_in()), query)[0].title == first


def test_added_content_gets_a_page():
    catalog = built_in()
    added = evolve(catalog.machines["kobold"], id="yak", name="Yak [/]")
    (found,) = search(topics_of(evolve(catalog, machines={"yak": added})), "yak [/] structure")
    assert found.section == "Machines"


async def test_help_has_this_mission_and_leads_to_a_search_in_which_q_is_a_letter(saves):
    async with playing(saves, record(scenario="convoy", conditions=("fog",)), size=(80, 70)) as player:
        await player.press("?")
        assert all(player.sees(words) for words in ("The mission: Convoy", "Fog. A side sees", "A beacon"))
        assert not player.sees(ENDED)
        await player.press("/", *"quarter circle")
        assert player.sees("▸ Arc, sight and cover")
        await player.press(*"zz", "down", "tab", "enter", "end")
        assert player.sees("No page has")
        await player.press("escape", "tab")
        assert player.sees("▸ Pitched battle")
        await player.press("escape", "escape")
        assert player.sees("Turn 1")
