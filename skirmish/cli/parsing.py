"""argparse with one-line errors, and the flags that several commands share."""

import argparse
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from skirmish.errors import SkirmishError, suggestion

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


class Parser(argparse.ArgumentParser):
    def __init__(self, advice: str = "", **settings: Any) -> None:
        """`advice` follows the message about a missing argument."""
        self._advice = advice
        # An abbreviation that works today would break when a later flag began the same way.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        if self._advice and (missing := message.partition("arguments are required: ")[2]):
            raise SkirmishError(f"{self.prog} needs {missing}. {self._advice}")
        raise SkirmishError(
            f"{self.prog}: {message.removeprefix('argument ').rstrip('.?')}{'?' if message[-1] == '?' else '.'}"
        )

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            kind = action.option_strings[0] if action.option_strings else action.dest
            raise SkirmishError(f"Unknown {kind} {value!r}. {suggestion(value, action.choices)}")

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        """A mistyped flag is named first, since it may be the reason that a required one seems missing."""
        words = None if args is None else list(args)
        if self._subparsers is None:
            self._refuse_unknown(word for word in words or () if word.startswith("--"))
        options, rest = super().parse_known_args(words, namespace)
        self._refuse_unknown(rest)
        return options, rest

    def _refuse_unknown(self, words: Iterable[str]) -> None:
        for flag in (word.split("=")[0] for word in words):
            if flag not in self._option_string_actions:
                close = get_close_matches(flag, self._option_string_actions, n=1, cutoff=0.7)
                advice = f"Did you mean '{close[0]}'?" if close else f"See '{self.prog} --help'."
                raise SkirmishError(f"Unknown {'flag' if flag.startswith('-') else 'argument'} {flag!r}. {advice}")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            number = least - 1
        if not least <= number <= most:
            raise argparse.ArgumentTypeError(f"expected a whole number from {least} to {most}, not {text!r}")
        return number

    return convert


def add_shared_flags(parser: Parser, mods: str) -> None:
    """These are accepted before or after any command, so none has a default that could overwrite the other."""
    group = parser.add_argument_group("for any command", argument_default=argparse.SUPPRESS)
    group.add_argument("--saves", type=Path, metavar="DIR", help="where battles are saved (or set SKIRMISH_SAVES)")
    group.add_argument(
        "--mods", dest=mods, action="append", type=Path, metavar="DIR", help="a mod, or a folder of mods; repeatable"
    )
    group.add_argument("--ascii", action="store_true", help="draw nothing but ASCII")
    group.add_argument("--no-mouse", action="store_true", help="leave the mouse to the terminal")
