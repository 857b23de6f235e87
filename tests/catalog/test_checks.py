import pytest

from tests.catalog.test_mods import FILES

TRAIT = '[t]\nname = "T"\nrules = [{%s}]'


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("machines", "[truck]\nstructure = 0", "line 2: truck.structure: expected a number from 1 to 40, not 0."),
        ("machines", '[kobold]\nfaction = "grunwld"', "unknown faction 'grunwld'. Did you mean 'grunwald'?"),
        ("machines", "[kobold]\nslots = 1", "kobold.stock: takes 3 slots"),
        ("machines", '[kobold]\nstock = ["claw"]', "claw is not among the mounts"),
        ("machines", '[kobold]\nid = "x"', "leave this key out"),
        ("terrain", "[mud]\nname = “Bog”", "is a left double quotation mark"),
        ("terrain", "[mud]\ngoing = 4", "from 1 to 3"),
        ("terrain", "[mud]\ncover = 3", "from 0 to 2"),
        ("terrain", '[mud]\nglyph = ";;"', "one visible character"),
        ("terrain", '[mud]\nglyph = "森"', "one column wide"),
        ("terrain", '[bog]\nname = "Bog"\nglyph = ";"', "also the glyph of mud"),
        ("terrain", '[mud]\nlook = "mudd"', "Did you mean 'mud'?"),
        ("terrain", '[mud]\nwrecked_glyph = "#"', "glyph of a passable terrain"),
        ("biomes", '[city]\nground = "lava"', "lava is impassable"),
        ("biomes", '[city]\nfeatures = [{ shape = "streets", terrain = "road", size = 0 }]', "features[0].size"),
        ("traits", TRAIT % "effects = { jump = 1 }", 'It needs on = "always"'),
        ("traits", TRAIT % 'on = "always", effects = { hit = 1 }', 'hit does nothing on "always"'),
        ("traits", TRAIT % 'when = ["can-fly"]', "can-fly is not known"),
        ("traits", TRAIT % 'on = "defend", required = true', "can be required"),
        ("traits", TRAIT % 'classes = ["misile"]', "Did you mean 'missile'?"),
        ("traits", TRAIT % "effects = { hitt = 1 }", "effects.hitt: unknown value 'hitt'. Did you mean 'hit'?"),
        ("traits", TRAIT % "effects = { bullet-dice = 2, power-dice = 1 }", "2 dice at most"),
        ("profiles", "[veteran]\nrisk = nan", "expected an ordinary number"),
        ("factions", "[astraea]\npilot_names = []", "cannot be empty"),
        ("factions", '[f]\nname = "F"\nabout = ""\npilot_names = ["A"]', "has no machines"),
        ("sizes", "[lunch]\nwidth = 65", "from 16 to 64"),
        ("sizes", "[lunch]\nmost_units = 2", "at least fewest_units"),
        ("rulesets", "[standrd]\nshort_range = 3", "not add one. Did you mean 'standard'?"),
        ("scenarios", '[convoy]\nobjectives = [{ kind = "escort" }]', "machine: this key is missing"),
        ("scenarios", '[convoy]\nobjectives = [{ kind = "kills", machine = "truck" }]', "does not read this key"),
        ("scenarios", '[convoy]\nobjectives = [{ kind = "kills" }, { kind = "kills" }]', "kind kills is here 2 times"),
        ("scenarios", '[convoy]\nconditions = ["space", "vacuum"]', "space excludes vacuum"),
        ("scenarios", '[convoy]\ndeployment = "faceoff"', "Did you mean 'face-off'?"),
        ("conditions", '[fog]\nincludes = ["reserve"]', "Did you mean 'reserves'?"),
        ("training", '[first-contact]\nmap = "the-fjord"', "Did you mean 'the-ford'?"),
        ("training", '[first-contact]\nopponent = "rushr"', "Did you mean 'rusher'?"),
    ],
)
def test_one_mistake_gets_one_line(mistakes, file, text, message):
    (line,) = mistakes({f"{file}.toml": text})
    assert line.startswith(f"{file}.toml, line ")
    assert message in line


def test_a_faction_must_be_able_to_field_a_force(mistakes):
    names = ("lightning", "stormrider", "mercury")
    lines = mistakes({"machines.toml": "".join(f'[{name}]\nprice = 5000\ntags = ["ground-only"]\n' for name in names)})
    assert "leaves astraea with no machine" in lines[0]
    assert "astraea: cannot field a force" in lines[1]


def edited(*edits):
    files = dict(FILES)
    for file, old, new in edits:
        assert old in files[file]
        files[file] = files[file].replace(old, new, 1)
    return files


def test_one_run_finds_every_mistake_and_no_false_one(mistakes):
    lines = mistakes(
        edited(
            ("weapons.toml", "power = 6", 'power = "6"'),
            ("weapons.toml", '"kinetic", "ambusher 1"', '"kinetik", "ambusher"'),
            ("machines.toml", "structure", "structur"),
            ("machines.toml", '"hover"', '"hovr"'),
            ("machines.toml", "slots = 3", "slots = 2"),
            ("machines.toml", "{ speed = 5 }", "{ speed = 5"),
            ("terrain.toml", 'name = "Reeds"', "name = Reeds"),
            ("scenarios.toml", '"fog"', '"fogg"'),
            ("maps/the-fen.txt", "~~~.", "~~~"),
        )
    )
    assert [line.split(": ")[:2] for line in lines] == [
        ["machines.toml, line 18, column 21", "not TOML"],
        ["machines.toml, line 7", "heron.structur"],
        ["machines.toml, line 14", "heron.traits[0]"],
        ["machines.toml, line 13", "heron.stock"],
        ["maps/the-fen.txt, line 1, column 24", "this row has 23 cells, and the others have 24."],
        ["scenarios.toml, line 6", "pump-station.conditions[0]"],
        ["terrain.toml, line 2, column 8", "not TOML"],
        ["weapons.toml, line 5", "harpoon.power"],
        ["weapons.toml, line 8", "harpoon.traits[0]"],
        ["weapons.toml, line 8", "harpoon.traits"],
    ]


@pytest.mark.parametrize("name", ["weapons.toml", "traits.toml", "terrain.toml"])
def test_what_an_unreadable_file_holds_is_not_called_unknown(mistakes, name):
    assert mistakes({**FILES, name: b"\xff\xff"}) == [f"{name}, line 1: not valid utf-8. Save it as UTF-8."]
