"""Reads entries key by key, so that a mistake in one key hides nothing about the others."""

from collections.abc import Callable, Collection
from difflib import get_close_matches
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import attrs

from skirmish import codec
from skirmish.catalog.problems import Key
from skirmish.catalog.schema import LONGEST_LIST, NOT_EMPTY, Ids, checked
from skirmish.errors import suggestion
from skirmish.model.traits import TraitRef

Report = Callable[[Key, str], None]


@attrs.frozen
class _Unread:
    """In place of a value that has a mistake. Of a list or a table, it keeps the rest."""

    rest: Any = ()


class UnreadError(Exception):
    """A check needs a value that has been reported already. It stops, since whatever it said would be a guess."""


class Draft:
    """Stands for a value of `model_class`, with those of its attributes that could be read."""

    def __init__(self, model_class: Any, key: Key, report: Report) -> None:
        self.model_class, self.key, self.report = model_class, key, report
        self.values: dict[str, Any] = {}
        self.remains: dict[str, Any] = {}
        self.given: Collection[str] = ()

    def __getattr__(self, name: str) -> Any:
        if name in self.values:
            return self.values[name]
        raise UnreadError if name in _fields(self.model_class) else AttributeError(name)

    def items_of(self, key: str) -> tuple[Any, ...]:
        """The items that could be read, for a check that takes each by itself. A table's are pairs."""
        value = self.values.get(key) or self.remains.get(key, ())
        return tuple(value.items()) if isinstance(value, dict) else value if isinstance(value, tuple) else (value,)

    def fault(self, key: str, cause: str) -> None:
        self.report((*self.key, key) if key else self.key, cause)


def finished(value: Any) -> Any:
    """The model's value for a draft that has no mistakes."""
    if isinstance(value, Draft):
        return value.model_class(**{name: finished(item) for name, item in value.values.items()})
    return tuple(map(finished, value)) if isinstance(value, tuple) else value


@cache
def _fields(model_class: Any) -> dict[str, Any]:
    return attrs.fields_dict(model_class)


class Reader:
    """Reads one entry. `drafts` gathers the entry and every table inside it."""

    def __init__(self, ids: Ids, report: Report) -> None:
        self._ids, self._report = ids, report
        self.drafts: list[Draft] = []

    def entry(self, model_class: Any, name: str, data: dict[str, Any], whole: bool) -> Draft:
        """An entry is not `whole` if a part of it could not be parsed; any key may be in that part."""
        if "id" in data:
            self._report(("id",), "leave this key out: the id is the name in brackets.")
        return self._table(model_class, {**data, "id": name}, (), whole)

    def _table(self, model_class: Any, data: dict[str, Any], key: Key, whole: bool = True) -> Draft:
        draft, fields = Draft(model_class, key, self._report), _fields(model_class)
        draft.given = data.keys()
        known = [name for name in fields if name != "id"]
        misspelt = set()
        for name in (name for name in data if name not in fields):
            draft.fault(name, f"unknown key. {suggestion(name, known)}")
            misspelt.update(get_close_matches(name, known, n=1))
        for name, field in fields.items():
            if name in data:
                value = self._value(field.type, data[name], (*key, name), (model_class, name))
                if isinstance(value, _Unread):
                    draft.remains[name] = value.rest
                else:
                    draft.values[name] = value
            elif name in misspelt or not whole:
                continue
            elif field.default is attrs.NOTHING:
                draft.fault(name, "this key is missing.")
            else:
                draft.values[name] = field.default.factory() if hasattr(field.default, "factory") else field.default
        self.drafts.append(draft)
        return draft

    def _value(self, kind: Any, data: Any, key: Key, owner: tuple[type, str]) -> Any:
        if isinstance(kind, UnionType) and NoneType in get_args(kind):
            # TOML has no null, and a mod needs a way to take a value away.
            return None if data is False else self._value(get_args(kind)[0], data, key, owner)
        if isinstance(data, dict) and kind is not TraitRef and isinstance(kind, type) and attrs.has(kind):
            return self._table(kind, data, key)
        if isinstance(data, list) and get_origin(kind) is tuple and get_args(kind)[-1] is Ellipsis:
            return self._list(get_args(kind)[0], data, key, owner)
        if isinstance(data, dict) and get_origin(kind) is dict:
            names, amounts = get_args(kind)
            pairs = [
                (self._value(names, name, (*key, name), owner), self._value(amounts, item, (*key, name), owner))
                for name, item in data.items()
            ]
            sound = [pair for pair in pairs if not any(isinstance(part, _Unread) for part in pair)]
            return dict(sound) if len(sound) == len(pairs) else _Unread(dict(sound))
        try:
            return checked(owner, codec.read(data, kind), self._ids)
        except codec.DataError as error:
            self._report(key, error.problems[0][1])
        except ValueError as error:
            self._report(key, str(error))
        return _Unread()

    def _list(self, kind: Any, data: list[Any], key: Key, owner: tuple[type, str]) -> Any:
        if len(data) > LONGEST_LIST:
            self._report(key, f"longer than the limit of {LONGEST_LIST} items.")
            return _Unread()
        if not data and owner in NOT_EMPTY:
            self._report(key, "this list cannot be empty.")
            return _Unread()
        items = tuple(self._value(kind, item, (*key, index), owner) for index, item in enumerate(data))
        sound = tuple(item for item in items if not isinstance(item, _Unread))
        return sound if len(sound) == len(items) else _Unread(sound)
