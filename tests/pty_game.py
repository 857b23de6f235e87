"""Runs the game in a real pseudo-terminal, and reads the screen as a player would. The scripts use it too."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

ROOT = Path(__file__).resolve().parent.parent
KEYS = {"enter": "\r", "tab": "\t", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}
# Mode queries and keyboard switches, which pyte would print as text.
UNPRINTED = re.compile(rb"\x1b\[[<>=][0-9;]*u|\x1b\[\?[0-9;]*\$p")
INHERITED = ("PATH", "HOME", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")


class PtyGame:
    def __init__(self, saves, *arguments, size=(80, 24), env=None, ignore_hangup=False, command=None):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self.terminal, inner = os.openpty()
        self.resize(*size)

        def adopt_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            signal.signal(signal.SIGHUP, signal.SIG_IGN if ignore_hangup else signal.SIG_DFL)

        settings = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "SKIRMISH_SAVES": str(saves)}
        settings["XDG_DATA_HOME"] = str(Path(saves, "data"))
        self.process = subprocess.Popen(
            [*(command or (sys.executable, "-m", "skirmish")), *arguments],
            stdin=inner,
            stdout=inner,
            stderr=inner,
            cwd=saves if command else ROOT,
            env={name: os.environ[name] for name in INHERITED if name in os.environ} | settings | (env or {}),
            start_new_session=True,
            preexec_fn=adopt_terminal,
        )
        os.close(inner)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, quiet=0.15, first=None):
        """What the game writes until it falls silent, and the seconds until its last byte."""
        data, start = b"", time.perf_counter()
        last = start
        while select.select([self.terminal], [], [], quiet if data or first is None else first)[0]:
            try:
                chunk = os.read(self.terminal, 65536)
            except OSError:
                break
            if not chunk:
                break
            data, last = data + chunk, time.perf_counter()
        self.output += data
        self._stream.feed(UNPRINTED.sub(b"", data))
        return data, last - start

    def wait_for(self, pattern, seconds=40):
        deadline = time.monotonic() + seconds
        while not re.search(pattern, self.text):
            assert time.monotonic() < deadline, f"never saw {pattern!r} in:\n{self.text}"
            self.read(0.05)
        self.read()

    def press(self, key, quiet=0.15, first=10):
        """Send a key, and wait up to `first` seconds for the game to begin its reply."""
        os.write(self.terminal, key if isinstance(key, bytes) else KEYS.get(key, key).encode())
        return self.read(quiet, first)

    def enter_until(self, pattern, most=300):
        for pressed in range(most):
            if re.search(pattern, self.text):
                return pressed
            self.press("enter", quiet=0.04)
        raise AssertionError(f"never saw {pattern!r} in:\n{self.text}")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def hang_up(self):
        if self.terminal is not None:
            os.close(self.terminal)
            self.terminal = None

    def finish(self, seconds=20):
        """Read to the end, and give the exit status."""
        deadline = time.monotonic() + seconds
        while self.process.poll() is None and time.monotonic() < deadline:
            self.read(0.05)
        self.read(0.05)
        return self.process.poll()
