"""The list of lessons."""

from functools import partial

from skirmish.model.design import Lesson
from skirmish.ui.page import Drawing
from skirmish.ui.screens.menu import Item, MenuPage
from skirmish.ui.text import indented

MENU_WIDTH = 44


class TrainingScreen(MenuPage):
    HEADING = "Training"
    LABEL_WIDTH = 28

    def __init__(self, after: str | None = None) -> None:
        """The cursor starts on the lesson that follows `after`, or else on the first one not yet won."""
        super().__init__()
        self._lessons = list(self.game.catalog.training.values())
        ids, won = [lesson.id for lesson in self._lessons], self.game.settings.now.lessons_won
        if after in ids:
            self.index = ids.index(after) + 1
        else:
            self.index = next((index for index, lesson in enumerate(ids) if lesson not in won), 0)

    def items(self) -> list[Item]:
        lessons = [
            Item(lesson.name, partial(self._start, lesson), str(number) * (number < 10), self._progress(lesson))
            for number, lesson in enumerate(self._lessons, 1)
        ]
        about = "A quick battle rolls a new map and mission every time, and any lesson can be fought again."
        return [*lessons, Item("Back to the title", self.game.go_back, about=about)]

    def _progress(self, lesson: Lesson) -> str:
        now = self.game.settings.now
        return "✓ won" if lesson.id in now.lessons_won else "fought" * (lesson.id in now.lessons_fought)

    def _start(self, lesson: Lesson) -> str | None:
        from skirmish.play.training import lesson_record

        return self.game.start_record(partial(lesson_record, self.game.catalog, lesson))

    def draw(self) -> Drawing:
        left = [[], *self.menu_lines(2, MENU_WIDTH, 7), []]
        return self.framed(self.HEADING, [indented(line, 1) for line in left])
