"""Finished battles, fought quickly and only once."""

from functools import cache

from skirmish.play.match import Match
from tests.battles import bot, record


@cache
def finished(seed=3, **request):
    match = Match(record(seed, **request))
    match.play_out([bot("rusher")] * 2)
    return match.record
