"""Whole battles for tests."""

from attrs import evolve

from skirmish.ai.bots import make_bot
from skirmish.catalog.loader import built_in
from skirmish.model.answers import Decision
from skirmish.model.record import Request
from skirmish.model.steps import BeginPhase, Phase
from skirmish.play.match import Match
from skirmish.play.setup import new_record
from skirmish.rules import engine


def record(seed=1, **request):
    return new_record(built_in(), Request(seed=seed, **request))


def bot(name, seed=0):
    return make_bot(name, built_in().profiles, seed)


def decisions(match, blue="veteran", red="veteran"):
    """Play a match, and stop at each decision before it is answered."""
    bots = (bot(blue), bot(red))
    while isinstance(decision := match.pending, Decision):
        yield decision
        match.answer(match.ask(bots[decision.side]))


def played_until(wanted, seeds=range(1, 40), **request):
    """The first battle that comes to a decision that `wanted` accepts, stopped there."""
    for seed in seeds:
        match = Match(record(seed, **request))
        if any(wanted(decision) for decision in decisions(match)):
            return match.record
    raise AssertionError("no battle came to such a decision")


def record_of(table):
    """A table as a battle that plays on to the next turn."""
    state = evolve(table.state, stack=(*table.state.stack, BeginPhase(Phase.RECOVER)))
    state, events = engine.settle(table.rules, state)
    return evolve(record(), rules=table.rules, state=state, log=(*table.events, *events))
