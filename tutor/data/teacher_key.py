"""A teacher's key, which signs homework and opens the work that comes back."""

import secrets

from accounts import Signer
from storage import Store, parser
from tutor.data.merge_rules import Direction, MergeRule
from tutor.data.session import Session
from tutor.data.stores import FolderStores

BUNDLES = "bundles"  # the folder of keys and receipts
MERGE_RULE = MergeRule(f"{BUNDLES}/**", Direction.STAYS)

_COPIES = ("key", "key-spare")
_LATE = "key-is-late"


def teacher_key(session: Session) -> Signer:
    return Signer(_seed(session.folder, session.id))


def is_late(session: Session) -> bool:
    """Whether the key is younger than the teacher's pupils, so that it may replace a lost one."""
    return _LATE in _store(session.folder, session.id)


def make_keys(folder: FolderStores) -> None:
    """Before a backup: one that lacked a key could not open the work that is sent later."""
    for account in folder.directory.accounts():
        if account.is_teacher:
            _seed(folder, account.id)


def _store(folder: FolderStores, teacher_id: str) -> Store:
    return folder.directory.space(teacher_id).at(BUNDLES)


def _seed(folder: FolderStores, teacher_id: str) -> bytes:
    """Made on first use, and written twice: without it no pupil's work could be opened."""
    store = _store(folder, teacher_id)

    def copies() -> list[bytes | None]:
        return [store.read(name, parser(bytes)) for name in _COPIES]

    first, spare = copies()
    if first and first == spare:
        return first
    with store.lock("key"):
        seed = next(filter(None, copies()), None)
        if seed is None:
            seed, classes = secrets.token_bytes(32), folder.classes
            if any(classes.members(each.id) for each in classes.taught_by(teacher_id)):
                store.write(_LATE, True)
        for name in _COPIES:
            store.write(name, seed)
    return seed
