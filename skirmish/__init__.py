"""Skirmish, a mecha tactics game for the terminal.

The names in `__all__` are the whole Python API, and docs/bots.md describes them. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

__all__ = [
    "Advance",
    "Attack",
    "CallStrike",
    "Charge",
    "ChooseGround",
    "GivePoint",
    "IllegalAnswerError",
    "Move",
    "Odds",
    "Outcome",
    "Pass",
    "Place",
    "React",
    "Retreat",
    "SkirmishError",
    "TakeCover",
    "UnitView",
    "View",
    "fight",
]

if TYPE_CHECKING:
    from skirmish.api import Odds, Outcome, UnitView, View, fight
    from skirmish.errors import IllegalAnswerError, SkirmishError
    from skirmish.model.answers import (
        Advance,
        Attack,
        CallStrike,
        Charge,
        ChooseGround,
        GivePoint,
        Move,
        Pass,
        Place,
        React,
        Retreat,
        TakeCover,
    )


def __getattr__(name: str) -> object:
    """Names load on first use, so that the title screen does not wait for the engine."""
    for home in ("errors", "model.answers", "api") if name in __all__ else ():
        if hasattr(module := import_module(f"{__name__}.{home}"), name):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
