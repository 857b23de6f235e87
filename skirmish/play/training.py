"""Turns a lesson into a battle."""

from attrs import evolve

from skirmish.catalog.catalog import Catalog
from skirmish.model.design import Lesson
from skirmish.model.record import Record, Request
from skirmish.play.match import PLAYER
from skirmish.play.setup import new_record
from skirmish.rules import objectives


def lesson_record(catalog: Catalog, lesson: Lesson) -> Record:
    request = Request(
        seed=lesson.seed,
        scenario=lesson.scenario,
        map=lesson.map,
        opponent=lesson.opponent,
        attacking=lesson.attacking,
        force=lesson.force,
        enemy_force=lesson.enemy_force,
    )
    # A lesson may field fewer machines than any size allows.
    record = new_record(catalog, request, check_forces=False)
    return evolve(record, title=lesson.name, lesson=lesson.id, notes=lesson.notes)


def won(record: Record) -> bool:
    return objectives.outcome(record.rules, record.state).winner == PLAYER
