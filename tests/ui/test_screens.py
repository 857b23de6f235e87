import subprocess
import sys
from datetime import date
from random import Random

import pytest

from skirmish.catalog.loader import built_in
from skirmish.model.answers import Kind
from skirmish.play.daily import daily_record
from skirmish.storage.saves import SaveFolder
from skirmish.storage.settings import Order, Pace, SettingsFile
from skirmish.ui.app import SkirmishApp
from skirmish.ui.screens.settings import SettingsScreen
from skirmish.ui.terminal.probe import Colours, Display
from tests.battles import played_until, record
from tests.ui.player import ENDED, Player, playing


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


async def test_the_first_quick_battle_is_the_plain_one_and_the_next_rolls_its_mission(saves, monkeypatch):
    seed = next(n for n in range(50) if record(n, roll_mission=True).rules.scenario.id != "pitched-battle")
    monkeypatch.setattr("skirmish.play.setup.random_seed", lambda: seed)
    async with playing(saves) as player:
        assert player.sees("New here")
        await player.press("enter")
        assert player.app.screen.session.rules.scenario.id == "pitched-battle"
    async with playing(saves) as player:
        assert not player.sees("New here")
        await player.press("b")
        assert player.app.screen.session.rules.scenario == record(seed, roll_mission=True).rules.scenario


async def test_the_daily_battle_is_the_dates_and_is_resumed_when_unfinished(saves, monkeypatch):
    day = date(2027, 3, 4)
    monkeypatch.setattr("skirmish.play.daily.today", lambda: day)
    async with playing(saves) as player:
        await player.press("d")
        started = player.app.screen.session.match.record
        assert (started.title, started.opening) == ("Daily battle 2027-03-04", daily_record(built_in(), day).opening)
        assert started.opening != daily_record(built_in(), date(2027, 3, 5)).opening
        await player.press("enter")
        reached = player.state
        await player.press("T", "d")
        assert player.state == reached
        assert len(SaveFolder(saves).battles()) == 1


@pytest.mark.parametrize(("key", "heading"), [("t", "Training"), ("r", "Records"), ("m", "Manual"), ("?", "Manual")])
async def test_a_key_on_the_title_opens_its_screen_and_escape_comes_back(saves, key, heading):
    async with playing(saves) as player:
        await player.press(key)
        assert heading in player.rows[0]
        await player.press("escape")
        assert player.sees("Mecha tactics")


def test_the_title_is_drawn_without_the_engine(saves):
    script = f"""
import asyncio, pathlib, sys
from skirmish.storage.saves import SaveFolder
from skirmish.ui.app import SkirmishApp
from skirmish.ui.terminal.probe import Display

async def show():
    async with SkirmishApp(SaveFolder(pathlib.Path({str(saves)!r})), Display()).run_test() as pilot:
        await pilot.pause()

asyncio.run(show())
print(sorted({{"tcod", "numpy"}} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"


async def test_behind_a_first_page_is_the_title(saves):
    app = SkirmishApp(SaveFolder(saves), Display(), first_page=SettingsScreen)
    async with app.run_test(size=(80, 24)) as pilot:
        player = Player(app, pilot)
        await pilot.pause()
        assert player.sees("Animations")
        await player.press("escape")
        assert player.sees("Quick battle")


async def test_settings_change_on_their_screen_and_are_kept(saves):
    async with playing(saves) as player:
        await player.press("o", "left")
        assert player.sees("Animations +← Fast →")
        await player.press("up", "right")
        assert player.sees("Guard +← Always →")
    kept = SettingsFile(saves).now
    assert (kept.animations, kept.guard) == (Pace.FAST, Order.ALWAYS)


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
