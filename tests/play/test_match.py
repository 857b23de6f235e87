from collections import Counter

import pytest

from skirmish.errors import IllegalAnswerError
from skirmish.model import events
from skirmish.model.answers import Kind, Move, React
from skirmish.model.steps import Phase
from skirmish.model.unit import Status
from skirmish.play.match import Match, die
from skirmish.play.report import deeds_of
from tests.battles import bot, record, record_of
from tests.table import Table, board, columns, duel, kobold


def test_the_dice_of_a_seed_never_change():
    assert [die(1, position) for position in range(12)] == [5, 1, 6, 4, 1, 2, 6, 3, 3, 2, 3, 4]


def test_the_dice_are_fair():
    faces = Counter(die(9, position) for position in range(12_000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(1850 < count < 2150 for count in faces.values())


def test_undo_goes_back_over_moves():
    match = Match(record_of(Table(Phase.MOVEMENT, [kobold(at=(2, 8)), kobold(at=(2, 2))], kobold(at=(24, 8)))))
    before = match.record
    match.checkpoint()
    match.answer(Move(0, (4, 8), 2))
    assert match.undo()
    assert (match.state, match.record.log, match.pending.kind) == (before.state, before.log, Kind.MOVE)
    assert not match.undo()


def test_undo_stops_at_a_die_roll():
    fight = duel(kobold("gun"), kobold())
    match = Match(record_of(fight))
    match.checkpoint()
    match.answer(fight.order())
    assert not match.undo()


def test_an_illegal_answer_changes_nothing():
    match = Match(record())
    before = match.record
    with pytest.raises(IllegalAnswerError):
        match.answer(React())
    assert match.record is before


@pytest.mark.parametrize("name", ["veteran", "rusher", "camper"])
def test_a_battle_ends_even_when_the_sides_cannot_reach_each_other(name):
    match = Match(record(board=board(columns("#", 11, 12, 13, 14)), faction="grunwald", enemy="grunwald"))
    match.play_out([bot(name)] * 2)
    assert match.state.turn == 6


def test_the_report_agrees_with_the_battle():
    match = Match(record(8))
    match.play_out([bot("veteran")] * 2)
    deeds = deeds_of(match.state, match.record.log)
    assert sum(d.kills for d in deeds) == sum(unit.status is Status.OUT for unit in match.state.units) > 0
    assert sum(d.attacks for d in deeds) == sum(isinstance(e, events.AttackRolled) for e in match.record.log)
    assert all(d.hits <= d.attacks and d.hits_expected <= d.attacks for d in deeds)
