import re
import time

import pytest
from attrs import asdict, evolve

import skirmish
from skirmish.ai.bots import bots
from skirmish.catalog.loader import built_in, with_mods
from skirmish.catalog.schema import BASELINES
from skirmish.model.content import Mode
from skirmish.ui.palette import ROLES
from tests.pty_game import ROOT

EXAMPLE = ROOT / "docs" / "example-mod"
FILES = {str(path.relative_to(EXAMPLE)): path.read_text() for path in EXAMPLE.rglob("*.t*")}
FIELD = ("." * 16 + "\n") * 16


def test_the_example_plays_with_its_own_machine():
    fielded = set()

    def watcher(view):
        fielded.update(unit.machine for unit in view.friends.values())
        return view.advice()

    outcome = skirmish.fight(watcher, "rusher", seed=2, scenario="pump-station", faction="grunwald", mods=EXAMPLE)
    assert "heron" in fielded
    assert outcome.turns > 1


def test_the_guide_shows_the_example_as_it_is():
    shown = re.findall(r"```toml\n# (\S+)\n(.*?)```", (ROOT / "docs" / "modding.md").read_text(), re.DOTALL)
    assert dict(shown) == {name: text for name, text in FILES.items() if name.endswith(".toml")}


def test_an_override_changes_only_what_it_gives_and_only_in_its_own_game():
    before = asdict(built_in())
    kobold = built_in().machines["kobold"]
    assert with_mods([EXAMPLE]).machines["kobold"] == evolve(kobold, ground=Mode(kobold.ground.mobility, 5))
    assert asdict(with_mods([])) == before
    with pytest.raises(skirmish.SkirmishError, match="Unknown scenario"):
        skirmish.fight("rusher", scenario="pump-station")


def test_false_takes_an_optional_value_away(mod):
    assert with_mods([mod({"machines.toml": "[lightning]\nflight = false"})]).machines["lightning"].flight is None


def test_a_folder_of_mods_applies_in_order_of_name(mod):
    folder = mod({"a/weapons.toml": "[smg]\npower = 9\nprice = 1", "B/weapons.toml": "[smg]\npower = 8"})
    smg = with_mods([folder]).weapons["smg"]
    assert (smg.power, smg.price) == (8, 1)


@pytest.mark.parametrize(
    "saved",
    [
        lambda name, text: (name, text.replace("\n", " \t\r\n\r\n").encode("utf-8-sig")),
        lambda name, text: (name, text.encode("utf-16")),
        lambda name, text: (name.upper(), text),
        lambda name, text: (
            name,
            re.sub(r'^\w+ =|^\[.*\]|\["\w.*"\]|"grunwald"', lambda m: m[0].upper(), text, flags=re.M),
        ),
    ],
)
def test_files_as_people_save_them_read_the_same(mod, saved):
    assert asdict(with_mods([mod(dict(saved(*file) for file in FILES.items()))])) == asdict(with_mods([EXAMPLE]))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"wepons.toml": ""}, "wepons.toml: unknown content file. Did you mean 'weapons.toml'?"),
        ({"weapons.toml.txt": ""}, "Did you mean 'weapons.toml'?"),
        ({"stuff.toml": ""}, "unknown content file. The nearest is"),
        ({"map/a.txt": FIELD}, "Did you mean 'maps'?"),
        ({"maps/a.map": FIELD}, "Did you mean 'a.txt'?"),
        ({"notes.md": ""}, "no mod here"),
        ({"weapons.toml": "[smg]\n[SMG]"}, "smg is here twice"),
        ({"weapons.toml": "[smg]\n[baton]\n[smg]"}, "line 3"),
        ({"weapons.toml": "[smg]\npower = 1\nPower = 2"}, "smg.power: this key is here twice"),
        ({"weapons.toml": "[[smg]]"}, "single brackets"),
        ({"maps/a.txt": FIELD.replace(".", "?", 1)}, "a.txt, line 1, column 1: unknown glyph"),
    ],
)
def test_a_stray_or_ambiguous_file_is_named(mistakes, files, message):
    assert any(message in line for line in mistakes(files))


@pytest.mark.parametrize(("name", "text"), [("weapons.toml", ""), ("maps/a.txt", FIELD)], ids=range(2))
def test_names_that_differ_only_in_case_are_refused(mod, mistakes, name, text):
    if (mod({name: text}) / name.upper()).exists():
        pytest.skip("this file system cannot hold both")
    assert "Keep one" in mistakes({name.upper(): text})[0]


@pytest.mark.parametrize(
    "text",
    [
        "#" * 300_000,
        "a = " + "[" * 100_000,
        "a" + ".a" * 100_000 + " = 1",
        "[" + '"a".' * 50_000 + "a]",
        "".join(f"[w{n}]\n" for n in range(20_000)),
        "[smg]\nclasses = [" + '"a",' * 50_000 + "]",
    ],
    ids=range(6),
)
def test_a_file_past_a_limit_is_refused_at_once(mistakes, text):
    start = time.process_time()
    (line,) = mistakes({"weapons.toml": text})
    assert "the limit of" in line
    assert time.process_time() - start < 2


def test_the_loader_knows_the_same_looks_and_bots_as_the_game():
    assert {f"{t.look}-unlit" for t in built_in().terrain.values()} == {r for r in ROLES if r.endswith("-unlit")}
    assert tuple(bots({}, 0)) == BASELINES
