"""The settings screen."""

from skirmish.storage.settings import Order, Pace
from skirmish.ui.screens.menu import Item, MenuPage, turned

ORDERS = "Ask stops the battle each time; Always spends the AP whenever it could help; Never keeps it."
GUARD = "Whether an escort takes a hit that was meant for a truck. Ask stops the battle each time."


class SettingsScreen(MenuPage):
    HEADING = "Settings"

    def items(self) -> list[Item]:
        hints = self.game.settings.now.hints
        return [
            self._choice(
                "Animations", "animations", list(Pace), "How fast moves and shots are shown. Any key skips them."
            ),
            Item(
                "Hints",
                value="On" if hints else "Off",
                turn=lambda _: self.game.settings.change(hints=not hints, hints_seen=frozenset()),
                about="Each is shown once. Turning them on again starts them afresh.",
            ),
            self._choice("Block", "block", list(Order), ORDERS),
            self._choice("Parry", "parry", list(Order), ORDERS),
            self._choice("Reroll", "reroll", list(Order), ORDERS),
            self._choice("Guard", "guard", list(Order), GUARD),
        ]

    def _choice(self, label: str, key: str, values: list[str], about: str) -> Item:
        settings = self.game.settings
        now = getattr(settings.now, key)
        return Item(
            label,
            value=now.capitalize(),
            turn=lambda by: settings.change(**{key: turned(values, now, by)}),
            about=about,
        )
