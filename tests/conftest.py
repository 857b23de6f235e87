import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """No test touches a real saves folder."""
    folder = tmp_path / "saves"
    folder.mkdir()
    monkeypatch.setenv("SKIRMISH_SAVES", str(folder))
    return folder
