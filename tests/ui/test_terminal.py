"""The real program, in a real pseudo-terminal."""

import re
import signal
import sys
import termios

import pytest

from skirmish.model.answers import Kind
from skirmish.storage.saves import SaveFolder
from skirmish.storage.settings import Pace, SettingsFile
from tests.battles import played_until
from tests.pty_game import PtyGame

LEFT_THE_ALTERNATE_SCREEN = b"\x1b[?1049l"


@pytest.fixture(autouse=True)
def no_animations(saves):
    SettingsFile(saves).change(animations=Pace.OFF, hints=False)


def test_a_hang_up_in_the_middle_of_an_attack_continues_at_the_same_decision(saves):
    SaveFolder(saves).create(played_until(lambda asked: (asked.side, asked.kind) == (0, Kind.MOVE), [8])).close()
    with PtyGame(saves, "continue", ignore_hangup=True) as game:
        game.wait_for("Turn 1")
        game.enter_until(r"(Block|Parry|Reroll)\? ─")
        game.read()
        before = game.text
        game.hang_up()
        assert game.process.wait(10) != 0
    with PtyGame(saves, "continue") as game:
        game.wait_for("help")
        assert game.text == before
        game.press("A")
        game.press("enter")
        game.wait_for("Victory|Defeat|Draw")


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_however_the_game_ends_it_continues_at_the_same_decision(saves, ending):
    with PtyGame(saves, "quick", "--seed", "3") as game:
        game.wait_for("Turn 1")
        game.enter_until("Enter fire")
        game.read()
        before = game.text
        game.press(ending) if isinstance(ending, str) else game.process.send_signal(ending)
        status = game.finish()
        if ending not in (signal.SIGHUP, signal.SIGKILL):
            assert status == 0
            assert LEFT_THE_ALTERNATE_SCREEN in game.output
            assert termios.tcgetattr(game.terminal)[3] & termios.ECHO
    with PtyGame(saves, "continue") as game:
        game.wait_for("help")
        assert game.text == before


def test_one_key_from_the_title_despite_bad_bytes_stale_sizes_and_a_resize(saves):
    with PtyGame(saves, env={"COLUMNS": "40", "LINES": "10"}) as game:
        game.wait_for("Quick battle")
        game.press(b"\xff\xfe\r")
        game.wait_for("Turn 1")
        before = game.text
        game.resize(50, 15)
        game.wait_for("enlarge the window")
        game.resize(80, 24)
        game.wait_for("help")
        assert game.text == before
        assert game.read(quiet=0.5)[0] == b""


def test_the_screen_comes_back_after_ctrl_z(saves):
    with PtyGame(saves, "quick", "--seed", "3") as game:
        game.wait_for("help")
        before = game.text
        game.press("\x1a", quiet=0.6)
        assert LEFT_THE_ALTERNATE_SCREEN in game.output
        game.screen.reset()
        game.process.send_signal(signal.SIGCONT)
        game.wait_for("help")
        assert game.text == before


@pytest.mark.parametrize(("flags", "env"), [(["--ascii"], {"NO_COLOR": "1"}), ([], {"LANG": "C"})])
def test_a_plain_terminal_gets_nothing_but_ascii(saves, flags, env):
    with PtyGame(saves, "quick", "--seed", "3", *flags, env=env) as game:
        game.wait_for("Turn 1")
        game.enter_until("Enter fire")
        assert game.output.isascii()
        assert bool(re.search(rb"[34]8;5;", game.output)) == ("NO_COLOR" not in env)


def test_a_bug_keeps_the_save_writes_a_log_and_exits_non_zero(saves):
    program = (
        "import sys, skirmish.cli, skirmish.ui.battle.session as s; s.Session.undo = None;"
        "sys.exit(skirmish.cli.main(['quick']))"
    )
    with PtyGame(saves, command=(sys.executable, "-c", program)) as game:
        game.wait_for("Turn 1")
        game.press("z")
        assert game.finish() == 1
        assert b"Traceback" not in game.output
        assert b"The details are in" in game.output
    assert "TypeError" in next(saves.glob("crash-*.log")).read_text()
    assert len(SaveFolder(saves).battles()) == 1
