"""Between dataclasses and the built-in values that are stored.

msgspec does the work. Its own hooks never see a tuple or a dataclass, so a field that is stored
in another shape says so in its annotation, as `Meta(extra=...)`: "form" is the stored type with
the functions to and from it, and "key" is the stored name.

Data that lacks a field gets the field's default, so a class can grow. A class that has such
annotations may name a `last_required` field, up to which nothing may be missing.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import msgspec

T = TypeVar("T")

_record_keys: set[frozenset[str]] = set()  # of each class that has been stored or parsed


def plain(value: object) -> Any:
    """Dataclasses, enums and dates as built-in values, which suit both a store and JSON."""
    if isinstance(value, list):
        return list(map(plain, value))
    kind: Any = type(value)
    return msgspec.to_builtins(_form(kind).write(value))


def parser(kind: type[T]) -> Callable[[Any], T]:
    """The inverse of `plain`. It checks every field's type, and raises ValueError on a misfit."""

    def parse(data: Any) -> T:
        form = _form(cast("Any", kind))
        try:
            value: T = form.read(msgspec.convert(data, form.stored))
        except (msgspec.ValidationError, LookupError) as error:
            raise ValueError(str(error)) from error
        return value

    return parse


def with_unknown_fields(old: Any, new: Any) -> Any:
    """`new`, and whatever a later version of the program added to the records in `old`.

    A record is a dictionary that `plain` could have made. In any other, a missing key was removed.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        kept = {key: with_unknown_fields(old.get(key), value) for key, value in new.items()}
        if new and frozenset(new) in _record_keys and old.get("id") == new.get("id"):
            kept |= {key: value for key, value in old.items() if key not in new}
        return kept
    if isinstance(old, list | tuple) and isinstance(new, list | tuple) and new and old:
        if not isinstance(new[0], dict):
            return new
        if "id" in new[0]:
            by_id = {str(each.get("id")): each for each in old if isinstance(each, dict)}
            old = [by_id.get(str(each.get("id"))) if type(each) is dict else None for each in new]
        elif len(old) != len(new):
            return new
        return type(new)(map(with_unknown_fields, old, new))
    return new


def _same(value: Any) -> Any:
    return value


class _Form(NamedTuple):
    stored: Any
    write: Callable[[Any], Any] = _same
    read: Callable[[Any], Any] = _same


def _extra(kind: Any, name: str) -> Any:
    extras = (getattr(meta, "extra", None) or {} for meta in getattr(kind, "__metadata__", ()))
    return next((extra[name] for extra in extras if name in extra), None)


@cache
def _form(kind: Any, within: tuple[type, ...] = ()) -> _Form:
    if form := _extra(kind, "form"):
        return _Form(*form)
    if isinstance(kind, type) and is_dataclass(kind) and kind not in within:
        return _dataclass_form(kind, (*within, kind))
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct) and kind not in within:
        _record_keys.add(frozenset(kind.__struct_encode_fields__))
    origin, (first, *rest) = get_origin(kind), get_args(kind) or [None]
    is_sequence = origin is list or (origin is tuple and rest == [...])
    is_optional = origin in (Union, UnionType) and rest == [NoneType]
    if not (is_sequence or is_optional) or (inner := _form(first, within)).read is _same:
        return _Form(kind)
    if is_optional:
        return _Form(
            inner.stored | None,
            lambda value: None if value is None else inner.write(value),
            lambda value: None if value is None else inner.read(value),
        )
    return _Form(
        list[inner.stored],  # type: ignore[name-defined]
        lambda values: list(map(inner.write, values)),
        lambda values: origin(map(inner.read, values)),
    )


def _dataclass_form(kind: Any, within: tuple[type, ...]) -> _Form:
    try:
        hints = get_type_hints(kind, include_extras=True)
    except NameError:  # A class with local annotations can still be written.
        return _Form(kind)
    forms = {each.name: _form(hints[each.name], within) for each in fields(kind)}
    keys = {name: key for name in forms if (key := _extra(hints[name], "key"))}
    _record_keys.add(frozenset(keys.get(name, name) for name in forms))
    if not keys and all(form.read is _same for form in forms.values()):
        return _Form(kind)
    required = {f.name for f in fields(kind) if f.default is f.default_factory is MISSING}
    if last := getattr(kind, "last_required", None):
        required.update(list(forms)[: list(forms).index(last) + 1])
    columns = [
        (name, form.stored, msgspec.NODEFAULT if name in required else msgspec.UNSET)
        for name, form in forms.items()
    ]
    stored = msgspec.defstruct(kind.__name__, columns, rename=keys, kw_only=True)

    def write(value: Any) -> Any:
        parts = {name: form.write(getattr(value, name)) for name, form in forms.items()}
        # Lists, so that the data is equal to itself after a trip through JSON.
        return stored(**{k: list(v) if type(v) is tuple else v for k, v in parts.items()})

    def read(row: Any) -> Any:
        parts = msgspec.structs.asdict(row).items()
        return kind(**{k: forms[k].read(v) for k, v in parts if v is not msgspec.UNSET})

    return _Form(stored, write, read)
