import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """No test touches a real saves folder, or meets a developer's own mods."""
    folder = tmp_path / "saves"
    folder.mkdir()
    monkeypatch.setenv("SKIRMISH_SAVES", str(folder))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return folder
