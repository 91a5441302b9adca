"""One user's remembered choices."""

from contextlib import suppress
from typing import Any, TypeVar

from storage import StorageError, Store

T = TypeVar("T")

_NAME = "settings"


class Settings:
    """Built-in values by key. One that cannot be saved still holds, and goes with the next save."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._values: dict[str, Any] = {}
        self._unsaved: dict[str, Any] = {}
        with suppress(StorageError):
            self._values = self._stored()

    def get(self, key: str, default: T) -> T:
        """The stored value, or `default` if there is none of the default's type."""
        value: Any = self._values.get(key, default)
        if isinstance(default, float) and type(value) is int:
            value = float(value)
        return value if default is None or isinstance(value, type(default)) else default

    def set(self, key: str, value: object) -> None:
        unsaved = self._unsaved | {key: value}
        with suppress(StorageError):
            self._store.write(_NAME, self._stored() | unsaved)
            unsaved = {}
        self._unsaved = unsaved
        self._values[key] = value

    def _stored(self) -> dict[str, Any]:
        return self._store.read(_NAME, dict) or {}
