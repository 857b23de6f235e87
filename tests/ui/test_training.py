import re

import pytest
from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.play.match import Match
from skirmish.play.training import lesson_record, won
from skirmish.storage.settings import SettingsFile
from skirmish.ui.text import paragraph, plain
from tests.battles import bot
from tests.ui.player import ENDED, playing

LESSONS = list(built_in().training.values())
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)


def fought(lesson, by="veteran"):
    match = Match(lesson_record(built_in(), lesson))
    match.play_out([bot(by), bot(lesson.opponent)])
    return match.record


@each_lesson
def test_a_note_fits_two_lines(lesson):
    assert [note.text for note in lesson.notes if len(paragraph(note.text, 76)) > 2] == []


@each_lesson
async def test_a_lesson_shows_all_its_notes_and_is_won_by_taking_the_advice(saves, lesson):
    number = LESSONS.index(lesson) + 1
    unseen = {plain(paragraph(note.text, 40)[0]) for note in lesson.notes}
    async with playing(saves) as player:
        await player.press("t", str(number))
        while not re.search(ENDED, text := player.text):
            unseen = {words for words in unseen if words not in text}
            await player.press("enter")
        assert player.sees("Victory")
        assert not unseen
        await player.press("enter")
        assert player.sees(f"{lesson.name} +✓ won")
        assert player.sees(f"▸ {number + 1}" if lesson != LESSONS[-1] else "▸ +Back to the title")
    assert SettingsFile(saves).now.lessons_won == {lesson.id}


@each_lesson
def test_a_lesson_does_not_hang_on_its_dice(lesson):
    """A player who strays from the advice once meets other dice from then on."""
    assert sum(won(fought(evolve(lesson, seed=seed))) for seed in range(10, 14)) >= 3


async def test_a_lost_lesson_is_marked_as_fought_and_takes_back_no_victory(saves):
    lesson = LESSONS[0]
    lost = fought(evolve(lesson, force=lesson.enemy_force[:1], enemy_force=lesson.force * 2))
    async with playing(saves) as player:
        for record, mark in ((lost, "fought"), (fought(lesson), "✓ won"), (lost, "✓ won")):
            player.app.finish_lesson(record)
            await player.pilot.pause()
            assert player.sees(f"{lesson.name} +{mark}")
        await player.press("escape")
        assert player.sees("Quick battle")
        assert not player.sees("New here")
