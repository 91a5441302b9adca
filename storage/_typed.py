"""Between dataclasses and the built-in values that are stored."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def plain(value: object) -> Any:
    """Dataclasses, enums and dates as built-in values, which suit both a store and JSON."""
    return msgspec.to_builtins(value)


def parser(kind: type[T]) -> Callable[[Any], T]:
    """The inverse of `plain`. It checks every field's type, and raises ValueError on a misfit."""

    def parse(data: Any) -> T:
        try:
            return msgspec.convert(data, kind)
        except msgspec.ValidationError as error:
            raise ValueError(str(error)) from error

    return parse
