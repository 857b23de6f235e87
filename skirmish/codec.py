"""Turns plain data into model values and back, strictly: nothing is coerced and no key is ignored."""

import unicodedata
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import Any, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.errors import (
    AttributeValidationNote,
    BaseValidationError,
    ClassValidationError,
    ForbiddenExtraKeysError,
    IterableValidationNote,
)
from cattrs.gen import make_dict_structure_fn

from skirmish.errors import as_id, suggestion
from skirmish.model.events import Event
from skirmish.model.steps import Step
from skirmish.model.traits import LEVEL, Amount, TraitRef

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

TAG = "is"
LARGEST_NUMBER = 2**63


class DataError(Exception):
    """Data of the wrong shape. Each problem is a key, such as `rules[0].when`, and its cause."""

    def __init__(self, problems: list[tuple[str, str]]) -> None:
        super().__init__("; ".join(f"{key}: {cause}" if key else cause for key, cause in problems))
        self.problems = problems


def read(data: object, kind: type[T]) -> T:
    try:
        return _converter.structure(data, kind)
    except (BaseValidationError, ValueError) as error:
        raise DataError(list(_problems(error, ""))) from None


def write(value: object, kind: Any = None) -> Any:
    return _converter.unstructure(value, unstructure_as=kind)


def _problems(error: BaseException, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(error, BaseValidationError):
        for inner in error.exceptions:
            yield from _problems(inner, _joined(key, inner))
    elif isinstance(error, ForbiddenExtraKeysError):
        known = attrs.fields_dict(error.cl)
        for name in sorted(error.extra_fields):
            yield f"{key}.{name}".lstrip("."), f"unknown key. {suggestion(name, known)}"
    else:
        yield key, "this key is missing." if isinstance(error, KeyError) else str(error)


def _joined(key: str, error: BaseException) -> str:
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, AttributeValidationNote):
            return f"{key}.{note.name}".lstrip(".")
        if isinstance(note, IterableValidationNote):
            return f"{key}[{note.index}]" if isinstance(note.index, int) else f"{key}.{note.index}"
    return key


def _expect(value: Any, kinds: tuple[type, ...], wanted: str) -> Any:
    if type(value) not in kinds:
        raise ValueError(f"expected {wanted}, not {repr(value)[:40]}.")
    return value


def _whole(value: Any, _: Any = None) -> int:
    if abs(_expect(value, (int,), "a whole number")) >= LARGEST_NUMBER:
        raise ValueError("this number is too large.")
    return int(value)


def _number(value: Any, _: Any) -> float:
    if not abs(_expect(value, (int, float), "a number")) < LARGEST_NUMBER:
        raise ValueError(f"expected an ordinary number, not {repr(value)[:40]}.")
    return float(value)


def _text(value: Any, _: Any = None) -> str:
    text: str = _expect(value, (str,), "text in quotes")
    if not text.isprintable() and any(unicodedata.category(c) in ("Cc", "Cs") and c != "\n" for c in text):
        raise ValueError("text cannot hold control characters.")
    return text


def _member(value: Any, kind: type[StrEnum]) -> StrEnum:
    name = as_id(_text(value))
    try:
        return kind(name)
    except ValueError:
        raise ValueError(f"unknown value {value!r}. {suggestion(name, (m.value for m in kind))}") from None


def _amount(value: Any, _: Any) -> Amount:
    if value is True:
        return 1
    return LEVEL if value in (LEVEL, LEVEL.lower()) else _whole(_expect(value, (int,), f'a whole number or "{LEVEL}"'))


def _trait_ref(value: Any, _: Any) -> TraitRef:
    words = _text(value).lower().split()
    level = int(words.pop()) if len(words) > 1 and words[-1].isdecimal() and len(words[-1]) < 4 else 0
    return TraitRef(as_id(" ".join(words)), level)


def _made_from(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


def _checked(hook: Hook, kinds: tuple[type, ...], wanted: str) -> Hook:
    return lambda value, kind: hook(_expect(value, kinds, wanted), kind)


def _tag_union(converter: cattrs.Converter, union: Any) -> None:
    """Members are told apart by their `tag`. Hooks are made on first use, since most runs read few of them."""
    by_tag = {member.tag: member for member in get_args(union)}

    def structure(data: Any, _: Any) -> Any:
        fields = dict(_expect(data, (dict,), "a table"))
        tag = _text(fields.pop(TAG, ""))
        if tag not in by_tag:
            raise ClassValidationError("unknown tag", [ValueError(f"unknown kind of entry {tag!r}.")], union)
        return converter.structure(fields, by_tag[tag])

    converter.register_structure_hook_func(lambda kind: kind == union, structure)
    converter.register_unstructure_hook_func(
        lambda kind: kind == union, lambda value: {TAG: value.tag, **converter.unstructure(value)}
    )


def _make_converter() -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True, unstruct_collection_overrides={frozenset: sorted})
    lenient = cattrs.Converter()
    converter.register_structure_hook(int, _whole)
    converter.register_structure_hook(str, _text)
    converter.register_structure_hook(bool, lambda value, _: _expect(value, (bool,), "true or false"))
    converter.register_structure_hook(float, _number)
    converter.register_structure_hook(StrEnum, _member)
    converter.register_structure_hook_func(lambda kind: kind == Amount, _amount)
    converter.register_unstructure_hook_func(lambda kind: kind == Amount, lenient.unstructure)
    converter.register_structure_hook_factory(
        attrs.has, lambda kind: _checked(make_dict_structure_fn(kind, converter), (dict,), "a table")
    )
    converter.register_structure_hook_factory(
        _made_from(dict),
        lambda kind: _checked(converter.gen_structure_mapping(kind), (dict,), "a table"),
    )
    converter.register_structure_hook_factory(
        _made_from(tuple, frozenset), lambda kind: _sequence_hook(converter, kind)
    )
    converter.register_structure_hook(TraitRef, _trait_ref)
    converter.register_unstructure_hook(TraitRef, lambda ref: f"{ref.id} {ref.level}" if ref.level else ref.id)
    _tag_union(converter, Step)
    _tag_union(converter, Event)
    return converter


def _sequence_hook(converter: cattrs.Converter, kind: Any) -> Hook:
    """A tuple or frozenset of one kind of item. Left to itself, cattrs would read a string as a list of letters."""
    items = get_args(kind)
    length = len(items) if get_origin(kind) is tuple and items[-1] is not Ellipsis else None

    def structure(value: Any, _: Any) -> Any:
        _expect(value, (list, tuple), "a list in [brackets]")
        if length is not None and len(value) != length:
            raise ValueError(f"expected {length} items, not {len(value)}.")
        return get_origin(kind)(converter.structure(value, list[items[0]]))  # type: ignore[valid-type]

    return structure


_converter = _make_converter()
