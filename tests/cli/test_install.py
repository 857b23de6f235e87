import json
import subprocess
import sys
import zipfile

from tests.pty_game import ROOT, PtyGame


def test_a_wheel_plays_elsewhere_with_its_content_and_saves_to_the_data_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    assert sorted(path.name.split("-")[0] for path in site.iterdir()) == ["skirmish", "skirmish"]
    env = {"PYTHONPATH": str(site), "HOME": str(tmp_path), "SKIRMISH_SAVES": ""}
    command = (sys.executable, "-m", "skirmish")
    listed = subprocess.run([*command, "list", "machines", "--json"], cwd=tmp_path, env=env, capture_output=True)
    assert json.loads(listed.stdout)[0]["id"] == "kobold"
    with PtyGame(tmp_path, "quick", command=command, env=env) as game:
        game.wait_for("Turn 1")
    assert list(tmp_path.rglob("skirmish/saves/battle-*.json"))


def test_the_title_does_not_wait_for_the_engine():
    program = "import sys, skirmish.cli, skirmish.ui.launch; sys.exit('tcod' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
