"""What holds in every mission, under random legal play."""

from itertools import product
from random import Random

import pytest

from skirmish.catalog.loader import built_in
from skirmish.model.answers import Decision, Finished, Kind
from skirmish.model.steps import Phase
from skirmish.play.match import Match
from skirmish.rules import engine
from skirmish.storage.save_format import Encoder, decode
from tests.battles import record
from tests.rules.random_play import check_invariants, moments, quick_answer
from tests.table import board, columns

SCENARIOS, CONDITIONS, DEPLOYMENTS = map(list, (built_in().scenarios, built_in().conditions, built_in().deployments))
MISSIONS = list(product(SCENARIOS, CONDITIONS))
# Thick enough that nothing leaps or drifts across, with six huts for demolitions.
DIVIDED = board(columns("#", *range(9, 17)) | dict.fromkeys(product((6, 19), (1, 8, 16)), "#"))


def play_to_the_end(battle):
    random, listed = Random(0), set()
    for rules, before, asked, answer, after, _ in moments(battle.rules, battle.state, battle.seed):
        if after.units is not before.units:
            check_invariants(rules, after)
        if isinstance(asked, Decision) and asked.kind not in listed and random.random() < 0.1:
            listed.add(asked.kind)
            assert answer in asked.answers
            assert {engine.refusal(rules, before, other) for other in random.choices(asked.answers, k=5)} == {None}
    return after


@pytest.mark.parametrize(("scenario", "condition"), MISSIONS)
def test_every_scenario_ends_with_every_condition(scenario, condition):
    seed = MISSIONS.index((scenario, condition))
    end = play_to_the_end(record(seed, scenario=scenario, conditions=(condition,), deployment=DEPLOYMENTS[seed % 3]))
    assert end.phase is Phase.OVER
    assert all(unit.loss.fate for unit in end.units if unit.loss)


@pytest.mark.parametrize("seed", range(len(CONDITIONS)))
def test_a_mission_ends_when_the_sides_cannot_reach_each_other(seed):
    mix = {"scenario": SCENARIOS[seed % len(SCENARIOS)], "conditions": (CONDITIONS[seed % len(CONDITIONS)],)}
    battle = record(seed, board=DIVIDED, deployment="distant", faction="grunwald", enemy="grunwald", **mix)
    assert play_to_the_end(battle).phase is Phase.OVER


@pytest.mark.parametrize(
    ("scenario", "conditions", "meets"),
    [
        ("recovery", ("fog", "airborne", "demolitions"), Kind.ARRIVE),
        ("convoy", ("poor-visibility", "bombardment", "light-gravity"), Kind.STRIKE),
        ("rescue", ("fog", "poor-visibility", "demolitions"), Kind.ARRIVE),
    ],
)
def test_a_mission_saved_and_reloaded_at_every_step_equals_its_twin(scenario, conditions, meets):
    twin, reloaded = (Match(record(3, scenario=scenario, conditions=conditions)) for _ in range(2))
    random, encoder, met = Random(0), Encoder(), set()
    while isinstance(asked := twin.pending, Decision):
        reloaded = Match(decode(encoder.encode(reloaded.record)))
        assert (reloaded.state, reloaded.record.log, reloaded.pending) == (twin.state, twin.record.log, asked)
        answer = quick_answer(twin.rules, twin.view(asked.side), asked, random)
        assert reloaded.answer(answer) == twin.answer(answer)
        met.add(asked.kind)
    assert isinstance(reloaded.pending, Finished)
    assert (reloaded.pending, reloaded.state, meets in met) == (twin.pending, twin.state, True)
