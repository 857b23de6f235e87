from random import Random

import pytest

from skirmish.model.answers import Kind
from skirmish.storage.saves import SaveFolder
from skirmish.storage.settings import Pace, SettingsFile
from skirmish.ui.terminal.probe import Colours, Display
from tests.battles import played_until, record
from tests.ui.player import ENDED, playing


async def test_enter_alone_plays_from_the_title_to_the_debrief(saves, monkeypatch):
    monkeypatch.setattr("skirmish.play.setup.random_seed", lambda: 11)
    async with playing(saves, hints=True) as player:
        await player.press("enter")
        keys, first_shot = 1, None
        while not player.sees(ENDED):
            assert "Turn " in player.rows[0]
            if first_shot is None and player.sees("Enter fire"):
                first_shot = player.state.turn
            await player.press("enter")
            keys += 1
            assert keys <= 250
        assert first_shot <= 2
        assert player.sees("Seed 11")
        assert player.sees(r"Hits +\d+ +\([\d.]+ expected\)")
        assert all(player.sees(unit.name) for unit in record(11).state.units)
        await player.press("enter")
        assert player.sees("Quick battle")
        assert not player.sees("Continue")


async def test_continue_is_one_key_and_returns_to_the_same_decision(saves):
    async with playing(saves, played_until(lambda asked: (asked.side, asked.kind) == (0, Kind.BLOCK))) as player:
        before = player.text
        assert "Block?" in before
    async with playing(saves) as player:
        await player.press("enter")
        assert player.text == before


async def test_every_unfinished_battle_can_be_reached_from_the_title(saves):
    for faction in ("grunwald", "astraea"):
        SaveFolder(saves).create(record(faction=faction)).close()
    async with playing(saves) as player:
        await player.press("s", "down", "enter")
        assert player.state.sides[0].name == "Grunwald"
        await player.press("T", "b")
        assert len(SaveFolder(saves).battles()) == 3


async def test_a_custom_battle_is_the_one_that_was_set_up(saves):
    async with playing(saves) as player:
        await player.press("n")
        for label, keys in (("Size", ["right"]), ("Rules", ["right"]), ("Seed", [*["backspace"] * 6, "4", "2"])):
            while not player.sees(f"▸ {label}"):
                await player.press("down")
            await player.press(*keys)
        await player.press("enter")
        started = player.app.screen.session.match.record
        assert (started.seed, started.state.board.height, started.rules.ruleset.id) == (42, 32, "classic")


async def test_settings_change_on_their_screen_and_are_kept(saves):
    async with playing(saves) as player:
        await player.press("o", "left")
        assert player.sees("Animations +← Fast →")
    assert SettingsFile(saves).now.animations is Pace.FAST


async def test_help_explains_keys_and_terrain(saves):
    async with playing(saves, record()) as player:
        await player.press("?")
        pages = player.text
        for _ in range(5):
            await player.press(" ")
            pages += player.text
        assert all(words in pages for words in ("Undo", "Dense forest: costs 3 to enter, heavy cover", "Ammo burn"))
        await player.press("escape")
        assert player.sees("Turn 1")


async def test_a_small_window_asks_for_more_room_and_takes_no_orders(saves):
    async with playing(saves, record(), size=(60, 20)) as player:
        before = player.state
        await player.press("enter")
        assert player.sees("enlarge the window")
        assert player.state == before
        await player.pilot.resize_terminal(80, 24)
        assert player.sees("Turn 1")


KEYS = [*"hjklyubn19rRfwcsdzxtma?o.+-é[", " ", "tab", "shift+tab", "escape", "backspace", "pagedown", *["enter"] * 7]


@pytest.mark.parametrize(
    ("seed", "size", "look", "request_"),
    [
        (1, (80, 24), Display(Colours.NONE, ascii=True), {}),
        (2, (81, 25), Display(Colours.FEW), {"size": "standard", "opponent": "random"}),
        (3, (200, 60), Display(), {"classic": True, "opponent": "rusher"}),
    ],
)
async def test_random_keys_and_clicks_never_break_a_screen(saves, seed, size, look, request_):
    random = Random(seed)
    async with playing(saves, record(seed, **request_), size, look, hints=True) as player:
        for _ in range(400):
            if random.random() < 0.1:
                await player.click(random.randrange(size[0]), random.randrange(size[1]))
            else:
                await player.press(random.choice(KEYS))
            rows = player.rows
            assert {len(row) for row in rows} == {size[0]}
            assert not look.ascii or all(row.isascii() for row in rows)
            if player.sees(ENDED):
                break
        assert player.app.crash is None
