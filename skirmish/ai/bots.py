"""Bots by name."""

from collections.abc import Callable

from skirmish.ai.baselines import Camper, RandomBot, Rusher
from skirmish.ai.utility import UtilityBot
from skirmish.errors import look_up
from skirmish.model.answers import Answer, Decision
from skirmish.model.content import Rules
from skirmish.model.design import Profile
from skirmish.model.state import State

Bot = Callable[[Rules, State, Decision], Answer]


def bots(profiles: dict[str, Profile], seed: int) -> dict[str, Bot]:
    """The levels, then the baselines."""
    levels: dict[str, Bot] = {name: UtilityBot(profile) for name, profile in profiles.items()}
    return levels | {"random": RandomBot(seed), "rusher": Rusher(), "camper": Camper()}


def make_bot(name: str, profiles: dict[str, Profile], seed: int) -> Bot:
    return look_up("bot", name, bots(profiles, seed))
