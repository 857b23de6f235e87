import json

import pytest

from skirmish.catalog.loader import built_in
from skirmish.errors import SkirmishError
from skirmish.model.design import Pick
from skirmish.storage.forces import Force, ForceFolder

UNITS = (Pick("kobold"), Pick("jager", ("smg", "smg"), "captain"), Pick("kobold", ()))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "forces").mkdir()
    return ForceFolder(tmp_path, built_in())


def test_any_name_is_kept_as_typed_in_a_file_of_its_own(folder, tmp_path):
    names = ["../up", "a/b", "a\\b", "[Ace] Bo", "Zoë", "鉄の拳", "鋼", "CON", "."]
    for name in names:
        folder.save(Force(name, UNITS))
    assert {force.name: force.units for force in folder.forces()} == dict.fromkeys(names, UNITS)
    assert {path.parent for path in tmp_path.rglob("*.*")} == {tmp_path / "forces"}


def test_a_name_in_another_case_or_spacing_is_the_same_force(folder):
    folder.save(Force("Zoë one", UNITS))
    folder.save(Force(" ZOE\u0308  one ", UNITS[:1]))
    assert [force.units for force in folder.forces()] == [UNITS[:1]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_edited_by_hand_is_read(folder, tmp_path, encoding):
    text = json.dumps({"name": "Mine", "units": [{"machine": "Kobold", "weapons": ["Heavy MG"]}]}, indent=1)
    (tmp_path / "forces" / "mine.json").write_text(text, encoding=encoding, newline="\r\n")
    assert folder.named("mine").units == (Pick("kobold", ("heavy-mg",)),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is damaged"),
        ("[" * 100_000, "is damaged"),
        ('{"name": "Mine"}', "units: this key is missing"),
        ('{"name": "Mine", "units": []}', "no units"),
        ('{"name": "Mine", "units": [{"machine": "kobold", "pilot": "guner"}]}', "Did you mean 'gunner'"),
    ],
    ids=["empty", "nested", "key", "no units", "content"],
)
def test_a_file_with_a_problem_names_it_and_is_never_saved_over(folder, tmp_path, text, cause):
    path = tmp_path / "forces" / "force-mine.json"
    path.write_text(text)
    assert cause in folder.forces()[0].problem
    folder.save(Force("Mine", UNITS))
    assert (path.read_text(), folder.named("Mine").units) == (text, UNITS)


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "forces").write_text("in the way")
    with pytest.raises(SkirmishError, match="Cannot save in"):
        ForceFolder(tmp_path, built_in()).save(Force("Mine", UNITS))
