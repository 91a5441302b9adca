"""Which files make up a copy: the key that each travels under, its place and its rule."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta

from storage import Store
from tutor.data.merge_rules import MergeRule, SyncDirection

_PART = r"(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:/|\Z))[a-z0-9][a-z0-9_-]{0,99}"
Key = Annotated[str, Meta(pattern=rf"\A{_PART}(?:/{_PART}){{0,5}}\Z")]
Stamp = tuple[int, int]  # as in `Store.stamps`

_ANY_FILE = MergeRule("**")
_ACCOUNT = MergeRule("*", SyncDirection.STAYS)  # what is at the top of a folder, unless declared


class CopyLayout:
    """Every file below `home`, under its path. Of two rules for the same files, the later holds."""

    missing_means_deleted = True

    def __init__(self, home: Store, rules: Iterable[MergeRule]) -> None:
        self.home = home
        self._rules = {rule.files: rule for rule in rules}
        self._by_folder: dict[str, MergeRule] = {}
        self._stores: dict[str, Store] = {}

    def rule(self, key: str) -> MergeRule:
        folder = key.rpartition("/")[0]
        if folder not in self._by_folder:
            parts = folder.split("/")
            above = (f"{'/'.join(parts[:depth])}/**" for depth in range(len(parts), 0, -1))
            found = (self._rules[each] for each in (f"{folder}/*", *above) if each in self._rules)
            self._by_folder[folder] = next(found, _ANY_FILE if folder else _ACCOUNT)
        return self._rules.get(key) or self._by_folder[folder]

    def place(self, key: str) -> tuple[Store, str]:
        folder, _slash, name = key.rpartition("/")
        if folder not in self._stores:
            self._stores[folder] = self.home.at(*filter(None, folder.split("/")))
        return self._stores[folder], name

    def stamps(self) -> Iterator[tuple[str, Stamp]]:
        return self._stamps(self.home, "")

    def _stamps(self, store: Store, prefix: str) -> Iterator[tuple[str, Stamp]]:
        stamps, folders = store.stamps_and_folders()
        for name, stamp in stamps.items():
            if self.rule(prefix + name).direction is not SyncDirection.STAYS:
                yield prefix + name, stamp
        for name in folders:
            stays = self.rule(f"{prefix}{name}/**").direction is SyncDirection.STAYS
            if not stays and prefix.count("/") < 5:
                yield from self._stamps(store.at(name), f"{prefix}{name}/")
