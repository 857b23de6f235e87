"""The set-up screen and the force builder."""

import json
import re
from random import Random

import pytest
from rich.cells import cell_len

from skirmish.catalog.loader import built_in
from skirmish.model.design import Pick
from skirmish.play import forces
from skirmish.storage.forces import Force, ForceFolder
from skirmish.storage.saves import SaveFolder
from skirmish.ui.terminal.probe import Colours, Display
from tests.ui.player import playing

KOBOLDS = (Pick("kobold"),) * 3
KOBOLD = forces.cost(built_in(), built_in().ruleset(False), KOBOLDS[0])


@pytest.fixture(autouse=True)
def _one_seed(monkeypatch):
    monkeypatch.setattr("skirmish.ui.screens.custom.random_seed", lambda: 5)


@pytest.fixture
def folder(saves):
    return ForceFolder(saves, built_in())


async def reach(player, pattern, key="down"):
    for _ in range(30):
        if player.sees(pattern):
            return
        await player.press(key)
    raise AssertionError(f"{pattern} never showed:\n{player.text}")


async def choose(player, label, value):
    await reach(player, f"▸ {label}")
    await reach(player, f"▸ {label} +← {value}", "right")


async def tick(player, label):
    await reach(player, rf"▸ \[.\] {label}")
    await player.press("enter")


def started(player):
    return player.app.screen.session.match.record


async def test_a_custom_battle_is_the_one_that_was_set_up(saves):
    async with playing(saves) as player:
        await player.press("n")
        for label, value in {"Mission": "Demolition", "Role": "Defend", "Size": "Standard", "Ground": "Coast"}.items():
            await choose(player, label, value)
        await choose(player, "Deployment", "Face off")
        await choose(player, "Your side", "Astraea")
        await choose(player, "Opponent", "Rusher")
        await choose(player, "Rules", "Classic")
        await reach(player, "▸ Seed")
        await player.press("backspace", "4", "2", "enter")
        record, state = started(player), player.state
        assert (record.seed, record.place, record.opponent) == (42, "Coast", "rusher")
        assert (record.rules.scenario.id, record.rules.ruleset.id) == ("demolition", "classic")
        assert (state.board.height, state.attacker, state.sides[0].name) == (32, 1, "Astraea")
        assert (state.areas[0].x, state.areas[0].y) == (0, 0)


async def test_every_marker_shows_in_the_preview_of_the_largest_map(saves):
    async with playing(saves) as player:
        await player.press("n")
        await choose(player, "Mission", "Recovery")
        await choose(player, "Size", "Grand")
        await player.press("down", "left")
        assert player.sees("64×64")
        assert player.text.count("?") == 6 + 1  # and the key's


async def test_conditions_add_up_and_a_clash_is_refused_with_its_reason(saves):
    async with playing(saves) as player:
        await player.press("n")
        await reach(player, "▸ Conditions")
        await player.press("enter")
        for label in ("Light gravity", "Heavy gravity"):
            await tick(player, label)
        assert player.sees("a world has only one")
        await tick(player, "Airborne")
        assert player.sees(r"\[x\] Reserves +Comes with Airborne")
        await player.press("escape")
        await reach(player, "▸ Start")
        await player.press("enter")
        assert {c.id for c in started(player).rules.conditions} == {"light-gravity", "airborne", "reserves"}


async def test_a_drawn_map_that_does_not_suit_a_condition_says_why(saves):
    async with playing(saves) as player:
        await player.press("n")
        await choose(player, "Ground", "Map: Proving ground")
        await reach(player, "▸ Conditions")
        await player.press("enter")
        await tick(player, "Demolitions")
        await player.press("escape", "up", "enter")
        assert player.sees("Demolitions needs 6 separate patches")
        assert not SaveFolder(saves).battles()


async def test_the_builder_starts_from_the_rolled_force_and_a_look_changes_nothing(saves):
    async with playing(saves) as player:
        await player.press("n")
        before = player.text
        await player.press("f")
        assert player.sees("Ready to launch")
        await player.press("escape")
        assert player.text == before
        await player.press("f", "enter")
        assert player.sees("Your force +Unsaved force")
        assert player.rows[18:20] == before.split("\n")[18:20]


async def test_a_force_is_refitted_under_a_live_budget_and_takes_the_field(saves, folder):
    folder.save(Force("Line", KOBOLDS))
    async with playing(saves) as player:
        await player.press("n", "f", "o", "enter")
        assert player.sees(f"{3 * KOBOLD} of 1400 RP")
        await player.press("down", "down", "enter")
        await choose(player, "Pilot", "Gunner")
        await tick(player, "SMG")
        assert player.sees("Cannot launch. Unit 1, the Kobold, has 3 slots, and its weapons take 4")
        await tick(player, "Heavy MG")
        assert player.sees("Ready to launch")
        await player.press("escape")
        spent = int(re.search(r"(\d+) of 1400 RP", player.text)[1])
        await player.press("escape", "enter")
        own = [unit for unit in player.state.units if unit.side == 0]
        assert (own[0].pilot.id, {m.weapon for m in own[0].mounts}) == ("gunner", {"smg", "assault-shield", "unarmed"})
        assert sum(unit.cost for unit in own) == spent != 3 * KOBOLD
    assert folder.named("Line").units == KOBOLDS


async def test_an_illegal_force_cannot_launch_and_the_screen_says_why(saves, folder):
    folder.save(Force("Line", KOBOLDS))
    async with playing(saves) as player:
        await player.press("n", "f", "o", "enter", "down", "down", "x")
        assert player.sees("takes 3 to 4 units, not 2")
        await player.press("z", "c", "left")
        assert player.sees("over the budget of 1400")
        await player.press("a")
        assert player.sees("4 units at most")
        await player.press("escape", "enter")
        assert player.sees("Your force cannot launch. It costs")
        assert not SaveFolder(saves).battles()


async def test_a_force_is_saved_under_any_name_and_reused_in_a_later_game(saves, folder):
    name = "[/q] Zoë 鉄/.."
    async with playing(saves) as player:
        await player.press("n", "f", "s", "enter")
        assert player.sees("needs a name")
        await player.press(*name, "enter")
        assert f"Saved as {name}" in player.text
    async with playing(saves) as player:
        await player.press("n", "r")
        await choose(player, "Your force", re.escape(name))
        await player.press("down", "enter")
        fielded = [unit.machine for unit in player.state.units if unit.side == 0]
        assert fielded == [pick.machine for pick in folder.named(name).units]


async def test_replacing_or_deleting_a_saved_force_asks_first(saves, folder):
    folder.save(Force("Line", KOBOLDS))
    async with playing(saves) as player:
        await player.press("n", "f", "s", *"line", "enter")
        assert player.sees("called Line already")
        assert folder.named("Line").units == KOBOLDS
        await player.press("enter")
        assert folder.named("Line").units != KOBOLDS
        await player.press("o", "x", "enter")
        assert len(folder.forces()) == 1
        await player.press("x", "y")
        assert not folder.forces()


async def test_a_force_that_cannot_be_opened_says_why(saves, folder):
    folder.save(Force("Modded", (Pick("cobold"),)))
    (saves / "forces" / "torn.json").write_text(json.dumps({"name": "Torn"})[:-3])
    async with playing(saves) as player:
        await player.press("n", "f", "o", "enter")
        assert player.sees(r"Unknown\s+machine\s+'cobold'")
        await player.press("down", "enter")
        assert player.sees("torn.json is damaged")


KEYS = [*"acxrspozfy9 [鉄", "backspace", "escape", *["down", "down", "up", "left", "right", "enter"] * 3]


@pytest.mark.parametrize(
    ("seed", "size", "look"), [(1, (80, 24), Display(Colours.NONE, ascii=True)), (2, (160, 50), Display())]
)
async def test_random_keys_and_clicks_never_break_the_set_up(saves, monkeypatch, seed, size, look):
    monkeypatch.setattr("skirmish.ui.app.SkirmishApp.start_battle", lambda app, request: "Not now.")
    random = Random(seed)
    async with playing(saves, size=size, look=look) as player:
        for _ in range(250):
            if player.sees("Quick battle"):
                await player.press("n")
            elif random.random() < 0.1:
                await player.click(random.randrange(size[0]), random.randrange(size[1]))
            else:
                await player.press(random.choice(KEYS))
            assert not look.ascii or player.text.isascii()
            pane = player.app.screen.panes["page"]
            assert {cell_len(pane.render_line(y).text) for y in range(size[1])} == {size[0]}
        assert player.app.crash is None
