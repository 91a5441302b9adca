"""Accounts and classes on disk: a folder each, holding the entry and all that belongs to it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from typing import Generic, TypeVar

from accounts._errors import NotAllowedError
from accounts._model import Account, SchoolClass
from accounts._sign_in_delays import SignInDelays
from storage import FolderGoneError, StorageError, Store, parser, plain

T = TypeVar("T", Account, SchoolClass)


class AccountOrClassFiles(Generic[T]):
    """Each entry is written twice, since losing one would cut off everything in its folder."""

    def __init__(self, store: Store, kind: type[T], name: str) -> None:
        self.store = store
        self._parse: Callable[[object], T] = parser(kind)
        self._copies = (name, f"{name}-spare")

    def get(self, entry_id: str) -> T | None:
        if not entry_id:
            return None
        folder = self.store.at(entry_id)
        for name in self._copies:
            if (entry := folder.read(name, self._parse, frozen=True)) is not None:
                return entry if entry.id == entry_id else None
        return None

    def all(self) -> list[T]:
        return self.read_all()[0]

    def read_all(self) -> tuple[list[T], bool]:
        """The entries that can be read, and whether that is all of them."""
        entries, complete = [], True
        for entry_id in self.store.folders():
            try:
                if (entry := self.get(entry_id)) is not None:
                    entries.append(entry)
            except FolderGoneError:
                raise
            except StorageError:
                complete = False
        return entries, complete

    def save(self, entry: T) -> T:
        # The spare goes first, so that it never holds an older password.
        for name in reversed(self._copies):
            self.store.at(entry.id).write(name, plain(entry))
        return entry

    def is_whole(self, entry_id: str) -> bool:
        """Whether both copies can be read."""
        folder = self.store.at(entry_id)
        return all(folder.read(name, self._parse) is not None for name in self._copies)

    def erase(self, entry_id: str) -> None:
        # The entry goes last, so that an erasure cut short can be done again.
        self.erase_data(entry_id)
        self.store.at(entry_id).erase()

    def erase_data(self, entry_id: str) -> None:
        folder = self.store.at(entry_id)
        for name in folder.folders():
            folder.at(name).erase()
        for name in set(folder.names()) - set(self._copies):
            folder.delete(name)


class AccountAndClassFiles:
    """The accounts and the classes, and the one lock under which either is changed."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.users = AccountOrClassFiles(store.at("users"), Account, "account")
        self.classes = AccountOrClassFiles(store.at("classes"), SchoolClass, "class")
        self.delays = SignInDelays(self.users.store)

    def lock(self) -> AbstractContextManager[None]:
        return self._store.lock("accounts")

    def account(self, account_id: str) -> Account:
        if (account := self.users.get(account_id)) is None:
            raise NotAllowedError("This account no longer exists.")
        return account

    def teacher(self, account_id: str) -> Account:
        account = self.users.get(account_id)
        if account is None or not account.is_teacher:
            raise NotAllowedError("Only a teacher can do this.")
        return account

    def restore_copies(self, account: Account) -> None:
        """Write a lost copy of an account, or of its classes, again from the other copy."""
        with suppress(StorageError):  # a read-only folder still signs in
            self._restore_copies(self.users, account.id)
            for each in self.classes.all():
                if each.id == account.class_id or each.is_taught_by(account.id):
                    self._restore_copies(self.classes, each.id)

    def _restore_copies(self, entries: AccountOrClassFiles[T], entry_id: str) -> None:
        if not entries.is_whole(entry_id):
            with self.lock():
                if (entry := entries.get(entry_id)) is not None:
                    entries.save(entry)

    def erase_class(self, class_id: str) -> None:
        for account in self.users.all():
            if account.class_id == class_id:
                self.users.save(replace(account, class_id="", archived=False))
        self.classes.erase(class_id)
