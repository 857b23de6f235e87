"""Plays the app by keys, with no terminal."""

import re
from contextlib import asynccontextmanager

from textual import events

from skirmish.storage.saves import SaveFolder
from skirmish.storage.settings import Pace
from skirmish.ui.app import SkirmishApp
from skirmish.ui.terminal.probe import Display
from tests.battles import record_of

ENDED = "Victory|Defeat|Draw"


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def press(self, *keys):
        for key in keys:
            await self._send(events.Key(key, key if len(key) == 1 else None))

    async def click(self, x, y):
        await self._send(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))

    async def click_cell(self, x, y):
        await self.click(2 * x, 1 + y)

    async def _send(self, event):
        await self.app.on_event(event)
        while not self.app.screen.is_mounted:
            await self.pilot.pause()

    @property
    def rows(self):
        """The screen as its panes render it."""
        page = self.app.screen
        page.repaint()
        rows = [" " * page.room.width] * page.room.height
        for pane in page.panes.values():
            x, top, width, height = pane.place
            for y in range(height):
                rows[top + y] = rows[top + y][:x] + pane.render_line(y).text + rows[top + y][x + width :]
        return rows

    @property
    def text(self):
        return "\n".join(self.rows)

    def sees(self, pattern):
        return re.search(pattern, self.text) is not None

    def cell(self, x, y):
        return self.rows[1 + y][2 * x : 2 * x + 2]

    def roles(self, x, y):
        spans = self.app.screen.panes["map"].lines[y] if self.rows else []
        return [role for text, role in spans for _ in text][2 * x].split()

    @property
    def state(self):
        return self.app.screen.session.state


@asynccontextmanager
async def playing(saves, battle=None, size=(80, 24), look=None, **settings):
    """The title screen, or a battle: a record or a table."""
    folder = SaveFolder(saves)
    record = record_of(battle) if hasattr(battle, "on_to") else battle
    app = SkirmishApp(folder, look or Display(), record and (folder.create(record), record))
    app.settings.change(**{"animations": Pace.OFF, "hints": False} | settings)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(app, pilot)
