import errno
import os
from pathlib import Path

import pytest

from skirmish import folders
from skirmish.errors import SkirmishError
from skirmish.play.match import Match
from skirmish.storage import saves as saves_module
from skirmish.storage.saves import SaveFolder
from skirmish.storage.settings import Order, Pace, SettingsFile
from tests.battles import record


@pytest.fixture
def folder(saves):
    return SaveFolder(saves)


@pytest.fixture
def twice_saved(folder):
    """A closed save, and the two records that were written to it."""
    match = Match(record())
    first = match.record
    slot = folder.create(first)
    match.answer(match.pending.answers[0])
    slot.write(match.record)
    slot.close()
    return slot.path, first, match.record


def test_a_new_battle_never_replaces_an_unfinished_one(folder):
    slots = [folder.create(record(seed)) for seed in (1, 1, 2)]
    os.utime(slots[1].path, (2e9, 2e9))
    assert len(folder.battles()) == 3
    assert folder.battles()[0].path == slots[1].path


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    ("owner", "name"), [(os, "fsync"), (Path, "unlink"), (Path, "hardlink_to"), (Path, "replace"), (os, "close")]
)
def test_a_kill_at_any_step_of_writing_leaves_a_whole_save(folder, twice_saved, monkeypatch, owner, name):
    path, first, second = twice_saved
    slot, _ = folder.open(path)

    def die(*_, **__):
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(owner, name, die)
        with pytest.raises(Killed):
            slot.write(first)
    assert slot.read().state in (first.state, second.state)
    assert slot.notice is None


def test_a_full_disk_is_named_and_harms_nothing(folder, twice_saved, monkeypatch):
    path, first, second = twice_saved
    slot, _ = folder.open(path)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SkirmishError, match="No space left"):
        slot.write(first)
    assert slot.read().state == second.state


def test_a_damaged_save_falls_back_to_the_last_good_copy_and_is_kept(folder, twice_saved):
    path, first, _ = twice_saved
    path.write_text(path.read_text()[:500])
    slot, loaded = folder.open(folder.battles()[0].path)
    assert loaded.state == first.state
    assert "damaged" in slot.notice
    assert len(path.with_suffix(".damaged-1").read_text()) == 500


def test_a_damaged_save_with_no_good_copy_is_set_aside_so_that_older_ones_open(folder):
    slot = folder.create(record())
    slot.close()
    slot.path.write_text("")
    with pytest.raises(SkirmishError, match="not whole JSON"):
        folder.open(slot.path)
    assert folder.battles() == []
    assert slot.path.with_suffix(".damaged-1").exists()


def test_a_save_from_a_newer_version_is_left_as_it_is(folder, twice_saved):
    path, *_ = twice_saved
    path.write_text('{"format": 99}')
    with pytest.raises(SkirmishError, match="newer Skirmish"):
        folder.open(path)
    assert path.read_text() == '{"format": 99}'


def test_two_games_cannot_open_one_save(folder, monkeypatch):
    monkeypatch.setattr(saves_module, "LOCK_WAIT", 0)
    slot = folder.create(record())
    with pytest.raises(SkirmishError, match=f"another Skirmish.*kill {os.getpid()}"):
        folder.open(slot.path)
    slot.close()
    assert folder.open(slot.path)[1].seed == 1


def test_an_archived_battle_is_kept_but_not_continued(folder):
    folder.create(record()).archive()
    assert folder.battles() == []
    assert [path.parent.name for path in folder.path.rglob("battle-*")] == ["finished"]


def test_saves_go_to_the_flag_then_the_variable_then_the_checkout(saves, monkeypatch):
    assert folders.saves_folder(Path("chosen")) == Path("chosen")
    assert folders.saves_folder() == saves
    monkeypatch.delenv("SKIRMISH_SAVES")
    assert folders.saves_folder() == Path(__file__).resolve().parents[2] / "saves"


def test_settings_are_kept(saves):
    SettingsFile(saves).change(block=Order.NEVER, hints_seen=frozenset({"move"}))
    assert (SettingsFile(saves).now.block, SettingsFile(saves).now.hints_seen) == (Order.NEVER, {"move"})


def test_one_bad_setting_is_named_and_spoils_no_other(saves):
    (saves / "settings.json").write_text('{"animations": "Off", "block": "allways"}')
    settings = SettingsFile(saves)
    assert (settings.now.animations, settings.now.block) == (Pace.OFF, Order.ASK)
    assert "block: unknown value 'allways'. Did you mean 'always'?" in settings.problem
