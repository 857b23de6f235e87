import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish import codec
from skirmish.errors import SkirmishError
from skirmish.model.answers import Decision, Finished, Kind
from skirmish.play.match import Match
from skirmish.storage import save_format
from skirmish.storage.save_format import DamagedSaveError, Encoder, decode
from tests.battles import bot, decisions, record

FIXTURES = sorted((Path(__file__).parent / "fixtures").glob("format-*/*.json"))
SAVE = Encoder().encode(Match(record()).record)


@pytest.mark.parametrize(
    ("seed", "blue", "request_"), [(8, "veteran", {}), (2, "random", {"classic": True, "gritty": True})]
)
def test_a_battle_saved_and_reloaded_at_every_step_equals_its_twin(seed, blue, request_):
    twin, reloaded = Match(record(seed, **request_)), Match(record(seed, **request_))
    bots, encoder = (bot(blue), bot("veteran")), Encoder()
    for decision in decisions(twin, blue):
        loaded = decode(encoder.encode(reloaded.record))
        assert (loaded.state, loaded.log, loaded.undo) == (twin.state, twin.record.log, twin.record.undo)
        reloaded = Match(loaded)
        assert reloaded.pending == decision
        twin.checkpoint()
        reloaded.checkpoint()
        reloaded.answer(bots[decision.side](reloaded.rules, reloaded.state, reloaded.pending))
    assert isinstance(reloaded.pending, Finished)
    assert (reloaded.state, reloaded.record.log) == (twin.state, twin.record.log)


def test_a_save_after_an_undo_has_the_shorter_log():
    match, encoder = Match(record()), Encoder()
    match.checkpoint()
    match.answer(match.pending.answers[0])
    encoder.encode(match.record)
    match.undo()
    match.answer(match.pending.answers[1])
    assert decode(encoder.encode(match.record)).log == match.record.log


def test_a_save_holds_the_content_that_its_battle_uses_and_no_more():
    loaded = decode(SAVE)
    assert set(loaded.rules.machines) == {unit.machine for unit in loaded.state.units}
    assert all(record().rules.weapons[name] == weapon for name, weapon in loaded.rules.weapons.items())


def test_there_is_a_fixture_of_the_present_format_for_every_kind_of_decision():
    current = [path for path in FIXTURES if path.parent.name == f"format-{save_format.current_format()}"]
    waiting = [Match(decode(path.read_text())).pending for path in current]
    assert {asked.kind for asked in waiting if isinstance(asked, Decision)} == set(Kind)


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_every_save_ever_released_opens_and_plays_to_its_end(path):
    match = Match(decode(path.read_text()))
    assert len(match.record.log) == len(json.loads(path.read_text())["battle"]["log"])
    assert isinstance(match.play_out([bot("rusher")] * 2), Finished)


def test_an_older_format_goes_through_each_migration_in_turn(monkeypatch):
    steps = (lambda battle: battle | {"place": "a"}, lambda battle: battle | {"place": battle["place"] + "b"})
    monkeypatch.setattr(save_format, "MIGRATIONS", save_format.MIGRATIONS + steps)
    assert decode(SAVE).place == "ab"


def test_a_newer_format_is_refused_and_not_called_damaged():
    with pytest.raises(SkirmishError, match="newer Skirmish") as error:
        decode(json.dumps(json.loads(SAVE) | {"format": 99}))
    assert not isinstance(error.value, DamagedSaveError)


def test_a_save_that_was_reformatted_still_opens():
    assert decode(json.dumps(json.loads(SAVE), indent=2).replace("\n", "\r\n")).state == decode(SAVE).state


@given(st.integers(0, len(SAVE)), st.integers(0, 50), st.text(max_size=4))
def test_a_mangled_save_is_refused_or_is_still_the_same_battle(at, cut, inserted):
    try:
        loaded = decode(SAVE[:at] + inserted + SAVE[at + cut :])
    except SkirmishError:
        return
    assert codec.write(loaded) == codec.write(decode(SAVE))
