import shutil

import pytest

from skirmish.catalog.loader import load
from skirmish.errors import SkirmishError
from skirmish.folders import content_folder


@pytest.fixture
def content(tmp_path):
    return shutil.copytree(content_folder(), tmp_path / "content")


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("weapons", "accuracy = 2", "acuracy = 2", "assault-shield.acuracy: unknown key. Did you mean 'accuracy'?"),
        ("weapons", "accuracy = 2", "accuracy = 2.9", "assault-shield.accuracy: expected a whole number, not 2.9."),
        ("weapons", "adds_strength = true", 'adds_strength = "false"', "expected true or false"),
        ("weapons", '"kinetic"', '"kinetik"', "unknown trait 'kinetik'. Did you mean 'kinetic'?"),
        ("weapons", '"cleave 2"', '"cleave"', "cleave needs a number"),
        ("weapons", 'use = "melee"', 'use = "mellee"', "assault-shield.use: unknown value 'mellee'. Did you mean"),
        ("weapons", 'name = "Baton"', 'name = "\\u001b[2J"', "baton.name: text cannot hold control characters."),
        ("machines", "structure = 3\n", "", "kobold.structure: this key is missing."),
        ("machines", 'stock = ["heavy-mg"', 'stock = ["heavy-mg", "smg"', "kobold.stock: takes 4 slots"),
        ("machines", 'stock = ["heavy-mg", "assault-shield"]', 'stock = "smg"', "expected a list"),
        ("traits", '"short-range"', '"shortrange"', "burst.rules[0].when[0]: unknown value"),
        ("biomes", '"road"', '"road', "not TOML"),
    ],
)
def test_a_mistake_names_its_file_key_and_cause(content, file, old, new, message):
    edit(content / f"{file}.toml", old, new)
    with pytest.raises(SkirmishError) as error:
        load(content)
    assert f"{file}.toml" in str(error.value)
    assert message in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(content, encoding):
    clean = load(content).weapons
    path = content / "weapons.toml"
    path.write_bytes(path.read_text().replace("\n", " \r\n").encode(encoding))
    assert load(content).weapons == clean
