"""One user's remembered choices."""

import threading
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
        self._changing, self._saving = threading.Lock(), threading.Lock()
        self.reload()

    def reload(self) -> None:
        """Take in what another computer has changed."""
        with suppress(StorageError), self._saving:
            stored = self._stored()
            with self._changing:
                self._values = stored | self._unsaved

    def get(self, key: str, default: T) -> T:
        """The stored value, or `default` if there is none of the default's type."""
        value: Any = self._values.get(key, default)
        if isinstance(default, float) and type(value) is int:
            value = float(value)
        return value if default is None or isinstance(value, type(default)) else default

    def set(self, key: str, value: object) -> None:
        self.remember(key, value)
        self.save()

    def remember(self, key: str, value: object) -> None:
        """In memory only, so it never waits for a disk."""
        with self._changing:
            self._values[key] = self._unsaved[key] = value

    def save(self) -> None:
        """Write what has been remembered. Any thread may call it."""
        with self._saving:
            with self._changing:
                changes, self._unsaved = self._unsaved, {}
            try:
                if changes:
                    self._store.write(_NAME, self._stored() | changes)
            except StorageError:
                with self._changing:
                    self._unsaved = changes | self._unsaved

    def _stored(self) -> dict[str, Any]:
        return self._store.read(_NAME, dict) or {}
