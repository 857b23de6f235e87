"""The list of lessons."""

from functools import partial

from skirmish.errors import look_up
from skirmish.model.design import Lesson
from skirmish.model.grid import Board
from skirmish.ui.page import Drawing
from skirmish.ui.screens.menu import Item, MenuPage
from skirmish.ui.screens.thumbnail import draw_board, roll_call
from skirmish.ui.text import Line, beside, indented, paragraph, rule, wrap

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
        left = [[], *self.menu_lines(2, MENU_WIDTH, 8), []]
        right: list[Line] = []
        if self.index < len(self._lessons):
            lesson = self._lessons[self.index]
            left += self._briefing(lesson)
            width, height = self.room.width - MENU_WIDTH - 5, self.room.height - 4
            right = [[], *draw_board(self.game.catalog.terrain.values(), self._board(lesson), width, height)]
        left += [[], *self.note(MENU_WIDTH)] if right else self.note(MENU_WIDTH)
        won = sum(lesson.id in self.game.settings.now.lessons_won for lesson in self._lessons)
        body = [indented(line, 1) for line in beside(left, MENU_WIDTH + 3, right)]
        return self.framed(self.HEADING, body, f"{won} of {len(self._lessons)} won")

    def _board(self, lesson: Lesson) -> Board:
        return look_up("map", lesson.map, self.game.catalog.maps).board

    def _briefing(self, lesson: Lesson) -> list[Line]:
        lines = [rule([(lesson.name, "title")], MENU_WIDTH), *paragraph(lesson.brief, MENU_WIDTH), []]
        for who, role, force in (("You", "friend", lesson.force), ("Enemy", "enemy", lesson.enemy_force)):
            machines = roll_call(look_up("machine", pick.machine, self.game.catalog.machines).name for pick in force)
            lines += wrap([(f"{who:<7}", role), (machines, "text")], MENU_WIDTH, 7)
        return lines
