"""Choosing a battle's conditions."""

from collections.abc import Callable
from functools import partial

from skirmish.errors import SkirmishError
from skirmish.model.mission import Condition
from skirmish.play.mission import conditions_named
from skirmish.rules.mission_text import describe_condition
from skirmish.ui.screens.menu import Item, MenuPage


class ConditionsScreen(MenuPage):
    HEADING = "Conditions"

    def __init__(
        self, fixed: tuple[str, ...], chosen: tuple[str, ...], changed: Callable[[tuple[str, ...]], object]
    ) -> None:
        """The `fixed` ones are the mission's own."""
        super().__init__()
        self._fixed, self._chosen, self._changed = fixed, chosen, changed

    def items(self) -> list[Item]:
        done = Item("Done", self.game.go_back, about="Tick as many as you like, so long as they can go together.")
        return [done, *map(self._item, self.game.catalog.conditions.values())]

    def _brought_by(self, condition: Condition) -> str | None:
        if condition.id in self._fixed:
            return "the mission"
        others = (self.game.catalog.conditions[name] for name in (*self._fixed, *self._chosen))
        return next((other.name for other in others if condition.id in other.includes), None)

    def _item(self, condition: Condition) -> Item:
        source = self._brought_by(condition)
        ticked = bool(source) or condition.id in self._chosen
        clash = None if ticked else self._clash(condition)
        return Item(
            f"[{'x' if ticked else ' '}] {condition.name}",
            partial(self._toggle, condition),
            value=f"Comes with {source}" if source else "Clashes with one that is ticked" if clash else "",
            about=f"{describe_condition(condition)}\n{clash or ''}",
            verb="untick" if ticked else "tick",
            role="warning" if clash else "",
        )

    def _clash(self, condition: Condition) -> str | None:
        try:
            conditions_named(self.game.catalog, (*self._fixed, *self._chosen, condition.id))
        except SkirmishError as error:
            return str(error)
        return None

    def _toggle(self, condition: Condition) -> str | None:
        if source := self._brought_by(condition):
            return f"{condition.name} comes with {source}."
        if condition.id in self._chosen:
            self._chosen = tuple(name for name in self._chosen if name != condition.id)
        elif clash := self._clash(condition):
            return clash
        else:
            self._chosen += (condition.id,)
        self._changed(self._chosen)
        return None
