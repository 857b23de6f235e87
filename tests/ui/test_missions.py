"""Missions and conditions, as the battle screen shows them."""

from random import Random

import pytest
from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.model import events
from skirmish.model.answers import Kind
from skirmish.model.design import Note
from skirmish.model.state import MarkerKind
from skirmish.model.steps import Phase
from skirmish.model.unit import Status
from skirmish.play.match import Match
from skirmish.rules import fog
from skirmish.ui.battle.narration import Narrator
from skirmish.ui.terminal.probe import Display
from skirmish.ui.text import plain
from tests.battles import played_until, record
from tests.ui.player import ENDED, playing
from tests.ui.test_battle import logged

SCORES = {
    "pitched-battle": r"Pitched battle +Points you 0 : 0  = level",
    "take-and-hold": r"Turn 1/\d\+.*Hold the beacons +Held you 0 : 0",
    "recovery": "Bring the prize home +6 caches left",
    "demolition": r"Destroy the bunker +Bunker (\d+)/\1  = level",
    "convoy": "Stop the trucks +Through 0/1",
    "breakthrough": "Reach the far edge +Through 0/2",
    "attrition": r"Turn 1  .*Lost you 0/3 : 0/3",
}


def at(kind, **request):
    return played_until(lambda asked: (asked.side, asked.kind) == (0, kind), **request)


@pytest.mark.parametrize(("scenario", "header"), SCORES.items())
async def test_the_header_gives_the_objective_and_who_is_ahead(saves, scenario, header):
    async with playing(saves, record(scenario=scenario, attacking=True)) as player:
        assert player.sees(header)
        assert player.sees(r"Press\s+i\s+for\s+more")


async def test_the_briefing_explains_objectives_and_conditions(saves):
    async with playing(saves, record(scenario="convoy", attacking=False, conditions=("vacuum",))) as player:
        await player.press("i")
        assert all(map(player.sees, ("You defend: Get a truck through", "wins if a truck ends a move", "Cannot block")))


async def test_markers_are_on_the_map_and_look_explains_them(saves):
    battle = record(scenario="take-and-hold")
    x, y = battle.state.marked(MarkerKind.BEACON)[0].cell
    async with playing(saves, battle) as player:
        assert player.cell(x, y) == "◆ "
        await player.press("x")
        await player.click_cell(x, y)
        assert player.sees("A beacon")


async def test_the_player_chooses_who_waits_in_reserve(saves):
    async with playing(saves, at(Kind.DEPLOY, conditions=("reserves",), faction="astraea")) as player:
        first = player.app.screen.mode.scene().selected
        await player.press("v", "enter")
        assert player.state.units[first].status is Status.RESERVE


async def test_a_reserve_is_dropped_where_the_player_says(saves):
    battle = at(Kind.ARRIVE, conditions=("airborne",), faction="astraea", biome="plains")
    cell = next((x, 1) for x in range(8, 18) if battle.state.board.glyph((x, 1)) == ".")
    async with playing(saves, battle) as player:
        await player.click_cell(*cell)
        assert player.sees(r"Drop: \d+% on course")
        await player.press("enter")
        assert any(test.trial == "drop" for test in logged(player, events.Tested))


async def test_a_strike_shows_its_odds_and_falls_where_it_is_aimed_or_near(saves):
    async with playing(saves, at(Kind.STRIKE, conditions=("bombardment",))) as player:
        await player.press("tab")
        aimed = player.app.screen.mode.scene().cursor
        assert player.sees(r"[a-d] \w+ +\d\d% +\d+%")
        await player.press("enter")
        assert [e.aimed for e in logged(player, events.Scattered) if e.side == 0] == [aimed]


async def test_a_guard_is_asked_whether_to_take_a_hit(saves):
    async with playing(saves, at(Kind.GUARD, scenario="convoy", attacking=False)) as player:
        assert player.sees(r"hits \w Truck \d\. Should \w \w+ take it\?")


async def test_in_fog_no_screen_depends_on_where_a_hidden_enemy_is(saves):
    def hidden(state):
        return [unit for unit in fog.view(state, 0).units if unit.status is Status.HIDDEN]

    match = Match(at(Kind.MOVE, conditions=("fog",)))
    lurker = match.state.units[hidden(match.state)[0].id]
    elsewhere = next(cell for cell in match.state.home(1).cells() if not match.state.unit_at(cell))
    screens = []
    for state in (match.state, match.state.with_unit(evolve(lurker, cell=elsewhere, facing=3))):
        async with playing(saves, evolve(match.record, state=state)) as player:
            shown = []
            for key in ("right", "t", "up", "t", "tab", "x", "tab", "tab", "x", "m"):
                await player.press(key)
                shown.append([pane.lines for pane in player.app.screen.panes.values() if player.rows])
            screens.append(shown)
            assert "unseen" in str(shown[0])
    assert screens[0] == screens[1]


async def test_a_lesson_shows_its_notes_once_each_in_place_of_hints(saves):
    notes = (Note("move", "First words."), Note("move", "Second words."), Note("move", "Later words.", turn=2))
    async with playing(saves, evolve(at(Kind.MOVE), lesson="any", notes=notes), hints=True) as player:
        for words in ("First words", "Second words"):
            assert player.sees(words)
            await player.press("enter")
        assert not player.sees("words|The cursor starts")


async def test_g_hands_one_phase_to_the_advisor(saves):
    async with playing(saves, at(Kind.MOVE)) as player:
        await player.press("g")
        assert (player.state.turn, player.state.phase) != (1, Phase.MOVEMENT)
        assert not player.sees(ENDED)


async def test_a_grand_battle_lists_the_squadron_in_hand(saves):
    async with playing(saves, at(Kind.MOVE, size="grand", faction="astraea")) as player:
        assert player.sees(r"You +(\d+) of \1 left")
        letter = player.rows[-2].split()[1]
        assert sum(row[53] == letter for row in player.rows[3:7]) >= 3


@pytest.mark.parametrize(
    ("scenario", "condition"), list(zip(built_in().scenarios, list(built_in().conditions)[1:], strict=False))
)
async def test_random_keys_never_break_a_mission(saves, scenario, condition):
    random, keys = Random(scenario), [*"hjklrfvwcsxtzi.", "tab", "escape", *["enter"] * 10]
    battle = record(5, scenario=scenario, conditions=(condition,), opponent="rusher")
    async with playing(saves, battle, look=Display(ascii=True), hints=True) as player:
        for _ in range(120):
            await player.press(random.choice(keys))
            assert all(row.isascii() and len(row) == 80 for row in player.rows)
            if player.sees(ENDED):
                break


def test_in_fog_the_log_does_not_count_the_enemies_in_the_centre():
    def told(*conditions):
        battle = record(conditions=conditions)
        return plain(Narrator(battle.rules, battle.state).entries([events.GroundScored((0, 2), 1, 15)])[0])

    assert "0 to 2" in told()
    assert "2" not in told("fog")


async def test_the_opening_words_fit_however_many_conditions_there_are(saves):
    conditions = ("airborne", "poor-visibility", "bombardment", "heavy-gravity")
    async with playing(saves, record(scenario="convoy", conditions=conditions)) as player:
        assert player.sees("Two trucks must run")
        assert player.sees(r"With\s+5\s+conditions.\s+Press\s+i\s+for\s+more")
