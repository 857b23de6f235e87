import json
import shutil

import pytest

from skirmish.catalog.loader import built_in
from skirmish.cli import main
from skirmish.folders import mods_folder
from skirmish.play.daily import daily_record, today
from skirmish.play.match import Match
from skirmish.storage.saves import SaveFolder
from skirmish.ui.launch import farewell
from tests import battles
from tests.catalog.test_mods import EXAMPLE


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def fen(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "fen")


@pytest.fixture
def launched(monkeypatch):
    """The record and the catalog of each screen that would have opened."""
    calls = []

    def launch(saves, look, opened=None, *, content):
        calls.append((opened and opened[1], content()))
        if opened:
            opened[0].close()

    monkeypatch.setattr("skirmish.cli.playing.terminal", lambda options: None)
    monkeypatch.setattr("skirmish.ui.launch.launch", launch)
    return calls


def test_check_passes_the_built_in_content_and_the_example(run):
    assert "No mistakes" in run("check", EXAMPLE).out


def test_check_of_one_file_knows_the_rest_of_its_mod_and_keeps_to_that_file(run, fen):
    (fen / "pilots.toml").write_text("[rookie]\ncombat = -1")
    assert "2 files" in run("check", fen / "machines.toml", fen / "maps" / "the-fen.txt").out
    assert "rookie.combat" in run("check", fen, status=2).err


def test_check_tries_setting_up_what_loads(run, tmp_path):
    (tmp_path / "solid.txt").write_text(("#" * 16 + "\n") * 16)
    assert (
        "solid.txt: a battle cannot be set up. The map has room for 0"
        in run("check", tmp_path / "solid.txt", status=2).err
    )


def test_other_commands_give_the_first_mistake_and_point_to_check(run, fen, launched):
    (fen / "pilots.toml").write_text("[rookie]\ncombat = -1\npersona = -1\nprice = -1")
    first, second = run("--mods", fen, status=2).err.splitlines()
    assert "pilots.toml, line 2: rookie.combat" in first
    assert second == f"And 2 more. To see them all: skirmish check {fen}"
    assert not launched


def test_mods_come_from_the_data_folder_and_from_both_sides_of_the_command(run, fen, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    shutil.copytree(fen, mods_folder() / "fen")
    for name, text in (("a", "armor = 1\nslots = 9"), ("b", "armor = 2")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "machines.toml").write_text(f"[heron]\n{text}")
    heron = json.loads(run("--mods", tmp_path / "a", "list", "machines", "--json", "--mods", tmp_path / "b").out)[-1]
    assert (heron["id"], heron["armor"], heron["slots"]) == ("heron", 2, 9)


def test_workers_simulate_with_the_mod(run):
    words = "simulate --scenario pump-station --map The_Fen --blue rusher --red rusher --games 2 --seed 1 --jobs 2"
    assert "2 games" in run(*words.split(), "--mods", EXAMPLE).out


def test_a_save_outlives_its_mod(run, fen, launched):
    run("quick", "--mods", fen, "--scenario", "pump-station", "--map", "the-fen")
    (fen / "weapons.toml").write_text("[")
    assert "Going on without mods" in run("continue", "--mods", fen).err
    record, catalog = launched[1]
    assert (record.rules.scenario.id, record.rules.terrain["|"].id) == ("pump-station", "reeds")
    assert catalog is built_in()


def test_the_daily_battle_ignores_mods(run, launched):
    days = [today()]
    run("quick", "--daily", "--mods", EXAMPLE)
    record, _ = launched[0]
    assert record.state in [daily_record(built_in(), day).state for day in (*days, today())]
    assert "heron" not in record.rules.machines


def test_quick_rolls_its_mission_unless_flags_settle_it(run, launched):
    for seed in range(4):
        run("quick", "--seed", seed)
    assert len({record.rules.scenario.id for record, _ in launched}) > 1
    flags = "--scenario convoy --defend --condition fog --condition vacuum --size grand --budget 14000"
    run("quick", *flags.split(), "--deployment", "face-off")
    record, _ = launched[-1]
    assert [condition.id for condition in record.rules.conditions] == ["fog", "vacuum"]
    assert (record.state.attacker, record.state.board.width, record.state.areas[0].y) == (1, 64, 0)


def test_the_last_word_is_a_command_that_works(saves, tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_COMMAND", "scripts/play")
    match = Match(battles.record())
    usual, other = SaveFolder(saves), SaveFolder(tmp_path / "my saves")
    assert farewell(usual, usual.create(match.record)) == "Saved. To go back to this battle: scripts/play continue"
    match.play_out([battles.bot("rusher")] * 2)
    ending = f"The battle is over. To see how it ended: scripts/play continue --saves '{other.path}'"
    assert farewell(other, other.create(match.record)) == ending
