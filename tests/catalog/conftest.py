import pytest

from skirmish.catalog.loader import with_mods
from skirmish.errors import SkirmishError


@pytest.fixture
def mod(tmp_path):
    """Writes a mod from file names and their text or bytes."""

    def write(files, name="mod"):
        for file, data in files.items():
            path = tmp_path / name / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return tmp_path / name

    return write


@pytest.fixture
def mistakes(mod):
    """The lines that loading a mod is refused with, less the mod's folder."""

    def load(files):
        folder = mod(files)
        with pytest.raises(SkirmishError) as error:
            with_mods([folder])
        return str(error.value).replace(f"{folder}/", "").split("\n")

    return load
