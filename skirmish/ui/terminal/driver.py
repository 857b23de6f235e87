"""Textual's terminal driver, made frugal and hard to upset."""

import codecs
import os
import select
import threading

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from skirmish.ui.terminal.frames import FrameDiffer

INPUT_POLL = 0.1  # seconds
HUNG_UP = 129  # the status of a process that SIGHUP ended


class FrugalDriver(LinuxDriver):
    differ = FrameDiffer()

    def write(self, data: str) -> None:
        if reduced := self.differ.reduce(data):
            super().write(reduced)

    def start_application_mode(self) -> None:
        self.differ.forget()
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def stop_application_mode(self) -> None:
        # The differ leaves its last style in force, and the shell must not inherit that.
        super().write("\x1b[0m")
        super().stop_application_mode()

    def _enable_mouse_support(self) -> None:
        """Clicks and the wheel only: reports of motion would flood a slow link."""
        if self._mouse:
            self.write("\x1b[?1000h\x1b[?1006h")

    def run_input_thread(self) -> None:
        """As Textual's, except that a byte which is not UTF-8 is dropped instead of ending the game."""
        parser = XTermParser(False)
        decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        while not self.exit_event.is_set():
            events = []
            if select.select([self.fileno], [], [], INPUT_POLL)[0] and (text := decoder.decode(self._read())):
                events = list(parser.feed(text))
            for event in (*events, *parser.tick()):
                self.process_message(event)

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 4096)
        except OSError:
            data = b""
        if not data:
            os._exit(HUNG_UP)
        return data


def exit_on_hang_up(terminal: int) -> None:
    """End the process when its terminal goes, even if SIGHUP is ignored or output has stalled.

    Every answer is saved as it is given, so there is nothing to clean up.
    """

    def watch() -> None:
        poller = select.poll()
        poller.register(terminal, select.POLLHUP | select.POLLERR)
        # Some systems cannot poll a terminal and say so at once; there the input thread sees the end instead.
        if any(flags & (select.POLLHUP | select.POLLERR) for _, flags in poller.poll()):
            os._exit(HUNG_UP)

    threading.Thread(target=watch, name="hang-up", daemon=True).start()
