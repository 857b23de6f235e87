from itertools import cycle

import pytest
from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.model import events
from skirmish.model.replay import replay_of
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Status
from skirmish.play.folding import after
from skirmish.play.match import Match
from skirmish.play.replay import Timeline
from skirmish.ui.battle.names import MARK_WORDS
from tests.battles import decisions, record
from tests.finished import finished

SCENARIOS = list(built_in().scenarios)
CONDITIONS = [(name,) for name in built_in().conditions]
MISSIONS = [*zip(cycle(SCENARIOS), CONDITIONS), *((name, ("fog", "airborne", "bombardment")) for name in SCENARIOS)]


def shown(state):
    """All that the screen can show of a state."""

    def unit(u):
        marks = u.marks & {*MARK_WORDS, *[Mark.ACTED] * (u.side == 0 and state.phase is Phase.MOVEMENT)}
        place = u.cell if u.status in (Status.ACTIVE, Status.HIDDEN, Status.OUT) else None
        stance = (u.facing, u.flying) if u.active else None
        last_seen = u.last_seen if u.status is Status.HIDDEN else None
        return (
            u.status,
            place,
            stance,
            last_seen,
            u.counters,
            u.ap,
            [m.reloads for m in u.mounts],
            marks,
            u.loss,
            u.traits,
        )

    return [unit(u) for u in state.units], evolve(state, units=(), stack=())


def follow(match, *bots):
    """Play a match, and compare the folded log with the player's view at every decision and at the end."""
    picture, told = match.record.opening, 0

    def compare():
        nonlocal picture, told
        for event in match.record.log[told:]:
            picture = after(match.rules, picture, event)
        told = len(match.record.log)
        assert shown(picture) == shown(match.view(0)), match.record.log[-12:]

    for _ in decisions(match, *bots):
        compare()
    compare()


@pytest.mark.parametrize(("seed", "mission"), list(enumerate(MISSIONS)), ids=str)
def test_the_folded_log_is_what_the_player_saw_at_every_decision(seed, mission):
    bots = ("random", "rusher") if seed % 2 else ("rusher", "random")
    follow(Match(record(seed, scenario=mission[0], conditions=mission[1])), *bots)


def test_an_action_holds_one_attack_or_one_move_at_most_and_no_event_is_left_out():
    fought = finished()
    timeline = Timeline(replay_of(fought))
    actions = [[event for _, event, _ in timeline.action(index)] for index in range(1, timeline.last + 1)]
    assert tuple(event for action in actions for event in action) == fought.log
    for action in actions:
        assert sum(isinstance(event, events.AttackDeclared) for event in action) <= 1
        assert len({event.journey.unit for event in action if isinstance(event, events.Moved)}) <= 1
    assert shown(timeline.moments[-1].state) == shown(fought.state)


def test_stepping_by_turn_stops_at_the_start_of_each_and_retraces_its_way():
    fought = finished()
    timeline, stops = Timeline(replay_of(fought)), [0]
    while stops[-1] != timeline.last:
        stops.append(timeline.next_turn(stops[-1]))
    starts = [timeline.moments[index].state for index in stops[1:-1]]
    assert [(s.turn, s.phase) for s in starts] == [(n + 1, Phase.INITIATIVE) for n in range(fought.state.turn)]
    assert [timeline.previous_turn(index) for index in stops] == [0, *stops[:-1]]
