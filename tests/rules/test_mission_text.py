"""A mission in words says what the engine will do."""

import pytest
from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.model.mission import Goal, Length, Objective, Role, Wave
from skirmish.rules.mission_text import describe_condition, describe_length, describe_objective, describe_waves
from tests.table import CLASSIC, STANDARD


@pytest.mark.parametrize(
    ("objective", "words"),
    [
        (Objective(Goal.KILLS), ["tenth", "half"]),
        (Objective(Goal.CENTRE, points=17, from_turn=3), ["turn 3", "17 a turn"]),
        (Objective(Goal.BEACONS, count=5, radius=4), ["5 beacons", "within 4"]),
        (Objective(Goal.PRIZE, count=8, find_on=3), ["8 caches", "3+", "within 1"]),
        (Objective(Goal.PROTECT, machine="jager"), ["the jager out of action"]),
        (Objective(Goal.ESCORT, machine="kobold"), ["a kobold", "attacker's edge"]),
        (Objective(Goal.BREAK_OUT, percent=40), ["40%", "far edge"]),
        (Objective(Goal.LOSSES, percent=60), ["60%", "officer"]),
    ],
)
def test_an_objective_is_told_with_its_own_figures(objective, words):
    text = describe_objective(STANDARD, objective)
    assert [word for word in words if word not in text] == []


def test_under_the_classic_rules_the_centre_is_said_to_score_nothing():
    assert "scores nothing" in describe_objective(CLASSIC, Objective(Goal.CENTRE, points=15))


@pytest.mark.parametrize(
    ("length", "words"),
    [(Length.FIXED, "lasts 9 turns."), (Length.VARIABLE, "3+, then 5+, then 5+"), (Length.OPEN, "3 turns pass")],
)
def test_each_length_is_told(length, words):
    assert words in describe_length(evolve(STANDARD.scenario, turns=9, length=length))


def test_waves_are_the_roles_own_or_else_the_rule_sets():
    assert describe_waves(STANDARD, Role(waves=(Wave(5, 100),))) == "Reserves enter: turn 5, all."
    usual = "turn 2, up to 50% of those waiting for 1 AP each; turn 3, 50% of those waiting; turn 4, all"
    assert usual in describe_waves(STANDARD, Role())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("airborne", "Piloting of 7"),
        ("demolitions", "4+, then 5+, then 6+"),
        ("bombardment", "can be blocked"),
        ("poor-visibility", "By a d6: clear, "),
    ],
)
def test_a_condition_is_told_with_its_dice(name, words):
    condition = built_in().conditions[name]
    assert describe_condition(condition).startswith(condition.about)
    assert words in describe_condition(condition)
