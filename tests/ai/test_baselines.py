import pytest

from skirmish.model import events
from skirmish.model.grid import distance
from skirmish.model.steps import Phase
from skirmish.play.match import Match
from skirmish.rules import sight
from tests.battles import bot, decisions, record
from tests.table import Table, duel, kobold


def choice(name, table):
    return bot(name)(table.rules, table.state, table.no_charges().pending)


def test_the_rusher_closes_on_the_nearest_enemy_and_faces_it():
    table = Table(Phase.MOVEMENT, kobold("smg", at=(10, 8)), [kobold(at=(24, 8)), kobold(at=(10, 16))])
    move = choice("rusher", table)
    assert distance(move.cell, (10, 16)) == 4
    assert sight.in_arc(move.cell, move.facing, (10, 16))


def test_the_rusher_makes_its_best_attack():
    assert choice("rusher", duel(kobold("smg", "heavy-mg"), kobold())).weapon == 1


def test_the_camper_goes_to_the_nearest_cover_and_then_stays():
    woods = {(8, 8): '"', (14, 8): "&"}
    assert choice("camper", Table(Phase.MOVEMENT, kobold(at=(10, 8)), kobold(at=(24, 8)), woods)).cell == (8, 8)
    assert choice("camper", Table(Phase.MOVEMENT, kobold(at=(8, 8)), kobold(at=(24, 8)), woods)).cell == (8, 8)


@pytest.mark.parametrize("name", ["rusher", "camper"])
def test_neither_spends_ap(name):
    match = Match(record(3))
    held = {}
    for _ in decisions(match, name, name):
        for unit in match.state.units:
            key = match.state.turn, unit.id
            assert not unit.active or unit.ap >= held.get(key, 0)
            held[key] = unit.ap
    assert any(isinstance(event, events.AttackDeclared) for event in match.record.log)


def test_the_random_bot_repeats_itself_for_a_seed_and_differs_between_seeds():
    table = Table(Phase.MOVEMENT, kobold(at=(10, 8)), kobold(at=(24, 8)))
    picks = [bot("random", seed)(table.rules, table.state, table.pending) for seed in (1, 1, 2, 3)]
    assert picks[0] == picks[1]
    assert len(set(picks)) == 3
