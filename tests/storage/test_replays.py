import json
from pathlib import Path

import pytest
from attrs import evolve

from skirmish.errors import SkirmishError
from skirmish.model.events import PointGiven
from skirmish.play.replay import Timeline
from skirmish.rules import scoring
from skirmish.storage import replays
from skirmish.storage.replays import ReplayFolder, read_replay
from skirmish.storage.save_format import Encoder, decode
from skirmish.storage.saves import SaveFolder
from tests.battles import record
from tests.finished import finished


def whole():
    return replays.encode(finished(), 1000)


def test_a_replay_is_written_once_by_the_save_that_ends_the_battle(saves):
    slot = SaveFolder(saves).create(record(3))
    assert ReplayFolder(saves).battles() == []
    slot.write(finished())
    (past,) = ReplayFolder(saves).battles()
    written = past.path.stat()
    slot.write(finished())
    slot.close()
    slot, again = SaveFolder(saves).open(slot.path)
    assert slot.keep_replay(again) == past.path
    slot.archive()
    assert ReplayFolder(saves).battles() == [past]
    assert (past.path.stat().st_ino, past.path.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
    assert read_replay(past.path).log == finished().log


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=2).encode(),
    ],
)
def test_a_replay_opens_and_is_listed_however_it_was_saved_on_its_way(saves, saved):
    (path := saves / "replays" / "sent.json").parent.mkdir()
    path.write_bytes(saved(whole()))
    assert read_replay(path).log == finished().log
    assert [past.result.seed for past in ReplayFolder(saves).battles()] == [3]


def test_the_save_of_a_finished_battle_can_be_watched(tmp_path):
    (path := tmp_path / "save.json").write_text(Encoder().encode(finished()))
    assert read_replay(path).log == finished().log


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: "", "it is empty"),
        (lambda: "....\n....\n", "not a Skirmish replay"),
        (lambda: whole()[:5000], "damaged: it is not whole JSON"),
        (lambda: whole().replace('"facing":2', '"facing":3'), "damaged: its checksum"),
        (lambda: whole().replace('"format":1', '"format":99'), "newer Skirmish"),
        (lambda: Encoder().encode(record()), "only a finished battle"),
        (lambda: " " * (replays.LARGEST_FILE + 1), "limit of 16 MB"),
        (lambda: replays.encode(evolve(finished(), log=(PointGiven(99), *finished().log)), 0), "do not fit"),
    ],
)
def test_a_bad_file_gets_one_plain_line(tmp_path, text, cause):
    (path := tmp_path / "bad.json").write_text(text())
    with pytest.raises(SkirmishError, match=cause) as error:
        read_replay(path)
    assert str(path) in str(error.value)
    assert "\n" not in str(error.value)


def test_a_folder_or_a_missing_file_is_named(tmp_path):
    for path, cause in ((tmp_path, "not a file"), (tmp_path / "gone", "No such file")):
        with pytest.raises(SkirmishError, match=cause):
            read_replay(path)


def test_a_replay_is_not_taken_for_a_damaged_save():
    with pytest.raises(SkirmishError, match="it is a replay, not a save"):
        decode(whole())


def test_every_released_format_plays_to_its_recorded_score():
    paths = sorted((Path(__file__).parent / "replays").glob("*.json"))
    assert len(paths) == len(replays.MIGRATIONS) + 1, "run: python -m scripts.replay_fixtures"
    for replay in map(read_replay, paths):
        assert scoring.points(replay.rules, Timeline(replay).moments[-1].state) == replay.ending.points
