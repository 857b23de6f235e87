"""What follows a battle: its debrief, its replay and the record."""

import pytest
from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.model.unit import Status
from skirmish.rules import engine
from skirmish.storage import replays
from skirmish.storage.settings import Pace
from skirmish.ui.screens.verdict import reason
from skirmish.ui.terminal.probe import Colours, Display
from tests.battles import record
from tests.finished import finished
from tests.ui.player import ENDED, playing


def ended(scenario, change=lambda unit: unit, **request):
    """A battle in which the player attacks, stopped before it has begun, with its units changed."""
    start = record(scenario=scenario, attacking=True, **request)
    units = tuple(change(unit if unit.asset else evolve(unit, status=Status.RESERVE)) for unit in start.state.units)
    return evolve(start, state=evolve(start.state, units=units, stack=()))


def those(wanted, status=Status.OUT):
    return lambda unit: evolve(unit, status=status) if wanted(unit) else unit


@pytest.mark.parametrize(
    ("scenario", "change", "words"),
    [
        ("pitched-battle", those(lambda u: False), "0 points each, after 1 turn."),
        ("pitched-battle", those(lambda u: u.side == 1), "No enemy is left."),
        ("pitched-battle", those(lambda u: True), "Neither side has a unit left."),
        ("take-and-hold", those(lambda u: u.id == 0), "Nobody held a beacon. 0 points to"),
        ("recovery", those(lambda u: u.id == 0), "Nobody found the prize."),
        ("demolition", those(lambda u: u.asset), "The enemy's bunker was put out of action."),
        ("rescue", those(lambda u: False), "The enemy's courier survived."),
        ("convoy", those(lambda u: u.asset), "None of the enemy's trucks is left."),
        ("convoy", those(lambda u: u.asset, Status.EXITED), "One of the enemy's trucks got through."),
        ("breakthrough", those(lambda u: u.side == 0, Status.EXITED), "of your units broke through"),
        ("breakthrough", those(lambda u: False), "time ran out"),
        ("attrition", those(lambda u: u.id == 0), "You lost every leader"),
    ],
)
def test_the_reason_is_the_objective_that_settled_it(scenario, change, words):
    battle = ended(scenario, change)
    assert words in reason(battle.rules, battle.state)


async def test_a_replay_steps_either_way_without_the_engine(saves, monkeypatch):
    async with playing(saves, finished(conditions=("fog",)), look=Display(Colours.NONE, ascii=True)) as player:
        assert player.sees("Replay file: ")
        assert player.sees("Fog")
        for name in ("apply", "pending"):
            monkeypatch.delattr(engine, name)
        await player.press("r", " ")
        pictures = [player.text]
        while not player.sees(ENDED):
            await player.press("right")
            pictures.append(player.text)
        assert len(pictures) > 20
        assert all(picture.isascii() for picture in pictures)
        for picture in pictures[-2:-12:-1]:
            await player.press("left")
            assert player.text == picture
        await player.press("home")
        assert player.text == pictures[0]
        await player.press("down", "down")
        assert player.sees("Turn 2.*Initiative")
        await player.press("tab")
        assert player.sees("Structure")
        await player.press("up", "escape", "end")
        assert player.text == pictures[-1]
        await player.press("escape")
        assert player.sees("Your luck")


async def test_a_replay_plays_by_itself_at_the_chosen_speed_until_it_is_paused(saves):
    async with playing(saves, finished(), animations=Pace.NORMAL) as player:
        await player.press("r", "+", "+", "down", " ")
        assert player.sees("Playing.*Speed ×4")
        screen, start = player.app.screen, player.app.screen.index
        for _ in range(200):
            if screen.index < start + 2:
                await player.pilot.pause(0.05)
        await player.press(" ")
        paused = player.text
        await player.pilot.pause(0.3)
        assert screen.index >= start + 2
        assert player.text == paused


async def test_a_replay_that_cannot_be_written_is_still_watched(saves):
    (saves / "replays").write_text("in the way")
    async with playing(saves, finished()) as player:
        assert player.sees("The replay is not saved: cannot write in")
        await player.press("r")
        assert player.sees("Action 0 of")


async def test_a_grand_debrief_scrolls_to_every_pilot(saves):
    battle = ended("pitched-battle", size="grand", budget=14000)
    async with playing(saves, evolve(battle, title="The long day")) as player:
        assert all(player.sees(words) for words in ("The long day", "Your luck", "Seed 1", "still in reserve"))
        pages = player.text
        for _ in range(5):
            await player.press(" ")
            pages += player.text
        assert all(f" {unit.name} " in pages for unit in battle.state.units)


async def test_a_lesson_leads_back_to_the_training_list(saves):
    lesson = next(iter(built_in().training.values()))
    async with playing(saves, evolve(finished(), lesson=lesson.id)) as player:
        await player.press("enter")
        assert player.sees(lesson.name)


async def test_the_record_lists_hundreds_newest_first_and_plays_one(saves):
    (folder := saves / "replays").mkdir()
    text = replays.encode(finished(), 0)
    for day in range(300):
        summary = text.replace('"ended":0', f'"ended":{day * 86400}').replace('"seed":3', f'"seed":{7000 + day}', 1)
        (folder / f"{day}.json").write_text(summary)
    (folder / "torn.json").write_text(text[:50])
    async with playing(saves) as player:
        await player.press("r")
        assert player.sees("300 battles")
        assert player.sees(r"▸ .*Pitched battle.* 7299 *\n.* 7298")
        await player.press("end", "enter")
        assert player.sees("Cannot watch")
        await player.press("home", "enter")
        assert player.sees("Action 0 of")
        await player.press("escape")
        assert player.sees("299.json")


async def test_an_empty_record_says_so(saves):
    async with playing(saves) as player:
        await player.press("r")
        assert player.sees("No battle has been finished yet")
