import json
import shlex
from fractions import Fraction

import pytest

from skirmish import __version__
from skirmish.cli import main
from skirmish.cli.listing import KINDS
from skirmish.cli.odds import EXAMPLE

ODDS = {
    "stormrider particle-rifle kobold 6 --piloting 2": "20/27 20/27 10/81",
    "kobold smg lightning 3 --cover light": "1/2 35/72 35/432",
    "kobold heavy-mg stormrider 4 --burn": "1871/1944 1871/1944 1871/11664",
    "lightning missile-pack bergeist 15 --cover heavy": "35/72 5/36 5/216",
    "jager blast-pike mercury 1 --charging": "7/27 7/27 35/324",
    "bergeist bazooka jager 13 --block --shield": "5/54 5/54 5/1944",
    "lightning rail-rifle bergeist 21 --precise": "3/8 47/216 47/1296",
    "kobold shotgun kobold 2 --block": "1/2 77/216 5/648",
    "stormrider bomb-dispenser kobold 3 --flying": "1/2 1/2 1/12",
    "kobold smg lightning 8 --target-flying --classic --combat 5": "5/8 55/108 55/648",
}


def odds_flags(words):
    attacker, weapon, target, range_, *rest = words.split()
    return f"odds --attacker {attacker} --weapon {weapon} --target {target} --range {range_} {' '.join(rest)}"


@pytest.fixture
def run(capsys):
    def run(words):
        assert main(shlex.split(words)) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(("attack", "expected"), ODDS.items())
def test_odds_are_exact(run, attack, expected):
    answer = json.loads(run(f"{odds_flags(attack)} --json"))
    for key, chance in zip(("hit", "penetrate", "disable"), expected.split(), strict=True):
        assert (answer[key], answer["exact"][key]) == (float(Fraction(chance)), chance)


def test_odds_in_words_give_the_breakdown(run):
    words = run(odds_flags("Kobold HEAVY_MG lightning 10 --cover Light"))
    assert all(part in words for part in ("Range over 8", "Light cover", "needs 13", "25.9%"))


@pytest.mark.parametrize("kind", KINDS)
def test_every_list_is_a_table_that_fits_or_json_with_ids(run, kind, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    entries, table = json.loads(run(f"list {kind} --json")), run(f"list {kind}")
    assert entries
    assert all(entry["id"] in table for entry in entries)
    assert max(map(len, table.split("\n"))) <= 80


def test_a_list_keeps_a_trait_with_its_number(run, monkeypatch):
    for columns in range(76, 84):
        monkeypatch.setenv("COLUMNS", str(columns))
        assert run("list weapons").count("parry-rm 11") == 2


def test_odds_say_that_a_block_is_counted_and_their_example_works(run):
    assert "block (Armor + d3 +1) is counted" in run(f"{EXAMPLE} --block --shield")
    assert "cannot block" in run(f"{EXAMPLE} --block --target-flying")


def test_a_sided_simulation_counts_wins_by_role(run):
    words = "simulate --scenario demolition --attack --blue rusher --red camper --games 2 --seed 1 --jobs 1"
    report = json.loads(run(f"{words} --json"))
    assert report["role_wins"] == {"attacker": report["wins"]["blue"], "defender": report["wins"]["red"]}
    assert [result["attacker"] for result in report["results"]] == ["blue", "blue"]
    assert "defender" in run(words)


def test_there_are_6_machines_and_21_weapons(run):
    assert [len(json.loads(run(f"list {kind} --json"))) for kind in ("machines", "weapons")] == [6, 21]


def test_a_simulation_is_the_same_whatever_the_jobs(run):
    words = "simulate --blue rusher --red camper --games 5 --seed 3 --mirror --json --jobs"
    alone, shared = (json.loads(run(f"{words} {jobs}")) for jobs in (1, 2))
    assert alone["results"] == shared["results"]
    assert [result["seed"] for result in alone["results"]] == [3, 3, 4, 4, 5]
    assert alone["games"] == alone["wins"]["blue"] + alone["wins"]["red"] + alone["draws"] == 5
    assert 0 < alone["decision_ms"]["p50"] <= alone["decision_ms"]["p95"] <= alone["decision_ms"]["max"]


def test_a_mirror_plays_each_map_from_both_ends(run):
    first, second = json.loads(run("simulate --blue rusher --red rusher --games 2 --seed 1 --mirror --json"))["results"]
    assert first["points"] == {"blue": second["points"]["red"], "red": second["points"]["blue"]}


def test_a_simulation_can_use_a_map_file(run, tmp_path):
    (tmp_path / "field.txt").write_text(("." * 16 + "\n") * 20)
    assert "1 game from seed 1" in run(f"simulate --map {tmp_path}/field.txt --red rusher --games 1 --seed 1")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("quik", "Unknown command 'quik'. Did you mean 'quick'?"),
        ("quick --sed 1", "Unknown flag '--sed'. Did you mean '--seed'?"),
        ("--verison", "Did you mean '--version'?"),
        ("quick --seed one", "--seed: expected a whole number"),
        ("quick --size lnch", "Did you mean 'lunch'?"),
        ("quick --ai veteren", "Did you mean 'veteran'?"),
        ("quick --faction astrea", "Did you mean 'astraea'?"),
        ("quick --scenario zzz", "Unknown scenario 'zzz'"),
        ("quick --map nowhere.txt", "Cannot read the map nowhere.txt: No such file"),
        ("quick --map the-fjord", "Did you mean 'the-ford'?"),
        ("quick --condition fgo", "Did you mean 'fog'?"),
        ("quick --condition space --condition vacuum", "cannot go together"),
        ("quick --budget 9000", "always has a budget of 1400"),
        ("quick --attack --defend", "not allowed with"),
        ("quick --daily --seed 0", "the same for everyone"),
        ("quick --mods nowhere", "nowhere: cannot read this mod folder"),
        ("quick --map ~no-such-user/a.txt", "Cannot read the map"),
        ("check nowhere", "nowhere: No such file"),
        ("odds", "For example: skirmish odds --attacker"),
        ("quick extra", "Unknown argument 'extra'"),
        ("quick", "needs a terminal"),
        ("continue", "There is no battle to continue"),
        ("simulate --blue rushr", "Did you mean 'rusher'?"),
        ("simulate --games 0", "--games: expected a whole number from 1"),
        ("simulate --mirror --faction astraea --enemy grunwald", "one force"),
        ("list wepons", "Did you mean 'weapons'?"),
        ("list", "Choose from: machines, weapons"),
        ("odds --atacker kobold", "Did you mean '--attacker'?"),
        (odds_flags("kobald smg kobold 3"), "Unknown machine 'kobald'. Did you mean 'kobold'?"),
        (odds_flags("kobold smg kobold 3 --cover lite"), "Did you mean 'light'?"),
        (odds_flags("kobold smg kobold -3"), "--range: expected a whole number"),
        (odds_flags("kobold baton kobold 3"), "adjacent"),
        (odds_flags("kobold smg kobold 3 --precise"), "Precise cannot be used with the SMG"),
        (odds_flags("kobold smg kobold 3 --flying"), "A Kobold cannot fly"),
        (odds_flags("bergeist artillery-cannon kobold 2"), "range 3 or more"),
    ],
)
def test_bad_input_gets_one_plain_line(words, message, capsys, saves):
    assert main(shlex.split(words)) == 2
    out, err = capsys.readouterr()
    assert message in err
    assert (out, err.count("\n")) == ("", 1)
    assert not list(saves.iterdir())


@pytest.mark.parametrize(
    "words",
    ["--version", *(f"{c} --help" for c in ("", "quick", "continue", "simulate", "odds", "list", "check", "replay"))],
)
def test_help_and_version(words, capsys):
    with pytest.raises(SystemExit) as stop:
        main(words.split())
    assert stop.value.code == 0
    assert (__version__ if words == "--version" else "usage: skirmish") in capsys.readouterr().out


def test_check_sees_a_mistyped_override_for_what_it_is(tmp_path, capsys):
    (tmp_path / "machines.toml").write_text("[kobald]\narmor = 9\n")
    assert main(["check", str(tmp_path / "machines.toml")]) != 0
    said = "".join(capsys.readouterr())
    assert "line 1: kobald: this is new" in said
    assert "Did you mean to change 'kobold'?" in said
    assert "missing" not in said


def test_a_bug_in_a_command_is_logged_and_not_printed(saves, capsys, monkeypatch):
    monkeypatch.setattr("skirmish.cli.listing._table", None)
    assert main(["list", "machines"]) == 1
    assert "Traceback" not in capsys.readouterr().err
    assert "TypeError" in next(saves.glob("crash-*.log")).read_text()
