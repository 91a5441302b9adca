"""A teacher's records: classes, pupils' accounts, homework, answer keys and erasures.

They merge like a pupil's files. Each pupil's computer keeps a signed copy of those of its class,
and can read only the homework. So a teacher who has restored a backup learns the rest again.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import msgspec

from accounts import Account, NotAllowedError, Role, SchoolClass, usernames_for
from storage import Store, parser
from tutor.classroom.homework.store import HomeworkStore, check_homework
from tutor.data.erasures import ERASED, erase_pupil, erasures
from tutor.data.file_versions import FileVersion
from tutor.data.merge_rules import RECORDS, FieldByFieldMergeRule, MergeRule, SyncDirection
from tutor.data.session import Session
from tutor.data.teacher_key import keys_of
from tutor.sync import merge
from tutor.sync.merge import FileInTransit, MergeableFolder
from tutor.sync.signing import FileVersionSigner
from tutor.sync.synced_files import CopyLayout, Stamp

_PASSWORD = ("password_hash", "recovery_hash", "public_keys")  # which change together
_STAYS = MergeRule("", SyncDirection.STAYS)


def is_record(key: str) -> bool:
    return key.startswith(f"{RECORDS}/")


class _EntryRule(FieldByFieldMergeRule):
    """An account or a class. It is written twice, and a copy from elsewhere is no record."""

    def __init__(self, teacher: Session, kind: type) -> None:
        super().__init__("", SyncDirection.TO_PUPIL, parser(kind))
        self._teacher = teacher

    def read(self, store: Store, name: str) -> Any:
        entry = store.read(name, dict) or store.read(f"{name}-spare", dict)
        is_record = entry and not entry.get("issuer") and entry.get("role") != Role.TEACHER
        return entry if is_record else None

    def write(self, store: Store, name: str, value: Any) -> None:
        with self._teacher.folder.store.lock("accounts"):
            for each in (f"{name}-spare", name):
                store.write(each, value, as_it_is=True)


class _ClassRule(_EntryRule):
    """Who teaches a class is each data folder's own affair."""

    def read(self, store: Store, name: str) -> Any:
        if entry := super().read(store, name):
            entry.pop("colleagues", None)
        return entry and entry | {"teacher_id": ""}

    def write(self, store: Store, name: str, value: Any) -> None:
        here = super().read(store, name) or {"teacher_id": self._teacher.id}
        teachers = {key: here[key] for key in ("teacher_id", "colleagues") if key in here}
        super().write(store, name, value | teachers)


class _AccountRule(_EntryRule):
    def fields(self, value: Any) -> dict[str, Any]:
        password = {name: value[name] for name in _PASSWORD}
        return {**value, **dict.fromkeys(_PASSWORD), "password": password}

    def whole(self, fields: dict[str, Any]) -> Any:
        password = fields.pop("password")
        return fields | password

    def choose(self, field: str, values: Sequence[Any]) -> Any:
        if field != "password":
            return values[-1]
        # The latest card signs in, and work that was done with any card is collected.
        keys = [key for each in values for key in each["public_keys"]]
        return values[-1] | {"public_keys": list(dict.fromkeys(keys[::-1]))[::-1]}

    def accept(self, _name: str, own: Any, merged: Any) -> Any:
        folder = self._teacher.folder
        if merged["class_id"] and merged["class_id"] in erasures(folder.store):
            merged = merged | {"class_id": "", "archived": False}
        if own is None or own["username"] != merged["username"]:
            taken = [a.username for a in folder.directory.accounts() if a.id != merged["id"]]
            merged = merged | {"username": usernames_for([merged["username"]], taken)[0]}
        return merged


class _RecordsLayout(CopyLayout):
    """Keys are `records/KIND/ID`, or `records/KIND/CLASS/ID`. Only an erasure removes one."""

    missing_means_deleted = False

    def __init__(self, teacher: Session) -> None:
        super().__init__(teacher.folder.store, ())
        self.erased = set(erasures(self.home).names())
        self._kinds = {
            ("accounts", 1): _AccountRule(teacher, Account),
            ("classes", 1): _ClassRule(teacher, SchoolClass),
            ("homework", 2): FieldByFieldMergeRule("", SyncDirection.TO_PUPIL, check_homework),
            ("answer-keys", 2): MergeRule("", SyncDirection.TO_PUPIL),
            (ERASED, 1): MergeRule("", SyncDirection.TO_PUPIL),
        }

    def rule(self, key: str) -> MergeRule:
        _records, kind, *ids = key.split("/")
        is_erased = kind != ERASED and not self.erased.isdisjoint(ids)
        return _STAYS if is_erased else self._kinds.get((kind, len(ids)), _STAYS)

    def place(self, key: str) -> tuple[Store, str]:
        _records, kind, first, *rest = key.split("/")
        if kind == "accounts":
            return self.home.at("users", first), "account"
        if kind == ERASED:
            return self.home.at(ERASED), first
        space = self.home.at("classes", first)
        return (space.at(kind), rest[0]) if rest else (space, "class")

    def stamps(self) -> Iterator[tuple[str, Stamp]]:
        for each in self.home.at("users").folders():
            if stamp := self.home.at("users", each).stamps().get("account"):
                yield f"{RECORDS}/accounts/{each}", stamp
        for each in self.home.at("classes").folders():
            stamps, folders = self.home.at("classes", each).stamps_and_folders()
            if "class" in stamps:
                yield f"{RECORDS}/classes/{each}", stamps["class"]
            for kind in {"homework", "answer-keys"}.intersection(folders):
                for name, stamp in self.home.at("classes", each, kind).stamps().items():
                    yield f"{RECORDS}/{kind}/{each}/{name}", stamp
        for name, stamp in self.home.at(ERASED).stamps().items():
            yield f"{RECORDS}/{ERASED}/{name}", stamp


class TeachersRecords:
    """Get them from `opened_records`."""

    def __init__(
        self,
        teacher: Session,
        copy: MergeableFolder,
        layout: _RecordsLayout,
        signatures: FileVersionSigner,
    ) -> None:
        self.copy, self._teacher = copy, teacher
        self._layout, self._signatures = layout, signatures
        classes = teacher.folder.classes
        self._homework = cache(lambda class_id: HomeworkStore(classes.space(class_id)).all())

    def keys_for(self, pupil: Account) -> set[str]:
        class_id = pupil.class_id
        own = [each.id for each in self._homework(class_id) if each.is_for(pupil.id)]
        keys = [f"{kind}/{class_id}/{each}" for kind in ("homework", "answer-keys") for each in own]
        keys += [f"{ERASED}/{each}" for each in self._layout.erased]
        members = (key for key in self.copy.keys_where("class_id", class_id) if "/accounts/" in key)
        return {*members, *(f"{RECORDS}/{key}" for key in (*keys, f"classes/{class_id}"))}

    def files_for(
        self, pupil: Account, keys: Iterable[str] | None = None
    ) -> Iterator[FileInTransit]:
        def shown(key: str, packed: bytes) -> bytes:
            kind = key.split("/")[1]
            if kind == "homework" and (value := msgspec.msgpack.decode(packed)).get("pupils"):
                # It does not say who else has it.
                return msgspec.msgpack.encode(value | {"pupils": [pupil.id], "group": ""})
            return packed if kind in ("homework", ERASED) else b""

        allowed = self.keys_for(pupil)
        return self.copy.files(allowed if keys is None else allowed.intersection(keys), shown)

    def vouch_for(self, pupil_id: str, public_key: str, files: Iterable[FileInTransit]) -> bool:
        """Whether the teacher signed, among these files, that this key is that pupil's."""
        key = f"{RECORDS}/accounts/{pupil_id}"
        versions: Iterable[FileVersion] = (v for f in files if f.key == key for v in f.versions)
        genuine = filter(None, (self._signatures.verified(key, each) for each in versions))
        return pupil_id not in self._layout.erased and any(
            public_key in each.value["public_keys"] for each in genuine
        )

    def take(self, files: Iterable[FileInTransit]) -> list[str]:
        """Gives the keys that changed."""
        files = [file for file in files if is_record(file.key)]
        changed = self.copy.take(f for f in files if f.key.startswith(f"{RECORDS}/{ERASED}/"))
        if changed:
            self._layout.erased.update(key.rpartition("/")[2] for key in changed)
            self.finish_erasing()
        if changed := changed + self.copy.take(files):
            self._homework.cache_clear()
        return changed

    def finish_erasing(self) -> None:
        """Remove what a restore has brought back, or an interrupted erasure has left.

        It has been erased by its own teacher, so it does not matter which teacher hears of it.
        """
        folder = self._teacher.folder
        for key in self.copy.inventory():
            if self._layout.rule(key) is not _STAYS:
                continue
            _records, kind, first, *rest = key.split("/")
            if kind == "accounts":
                erase_pupil(folder, first)
            elif rest:
                self.copy.discard([key])
            elif erased := folder.classes.get(first):
                with suppress(NotAllowedError):  # Its teacher's account cannot be read.
                    folder.classes.delete(erased.teacher_id, first)
            self.copy.history.forget(key)


@contextmanager
def opened_records(
    teacher: Session, class_id: str = "", *, is_restored: bool = False
) -> Iterator[TeachersRecords]:
    """What is sent is signed with the key of this class."""
    layout = _RecordsLayout(teacher)
    signatures = FileVersionSigner(lambda: keys_of(teacher, class_id), RECORDS)
    with merge.opened(layout, signatures, is_restored=is_restored) as copy:
        records = TeachersRecords(teacher, copy, layout, signatures)
        records.finish_erasing()
        yield records
