"""A teacher's key, which signs homework and opens the work that comes back."""

import secrets

from accounts import NotAllowedError, Signer
from storage import Store, parser
from tutor.data.merge_rules import MergeRule, SyncDirection
from tutor.data.session import Session
from tutor.data.stores import FolderStores

BUNDLES = "bundles"  # the folder of keys and receipts
MERGE_RULE = MergeRule(f"{BUNDLES}/**", SyncDirection.STAYS)

_COPIES = ("key", "key-spare")
_LATE = "key-is-late"
_parse_seed = parser(bytes)


def teacher_key(session: Session) -> Signer:
    return Signer(_seed(session.folder, session.id))


def keys_of(session: Session, class_id: str = "") -> list[Signer]:
    """The teacher's key and those that came with their classes. The key of this class is first."""
    classes = session.folder.classes
    ids = [class_id, *(each.id for each in classes.taught_by(session.id))]
    first, *others = (each and _pinned_seed(classes.space(each)) for each in ids)
    own = _seed(session.folder, session.id)
    return [Signer(seed) for seed in dict.fromkeys([first or own, own, *others]) if seed]


def lesson_key(session: Session, class_id: str = "") -> Signer:
    """The key that the computers of this class trust, or with no id those of all the teacher's."""
    ids = [class_id] if class_id else [c.id for c in session.folder.classes.taught_by(session.id)]
    keys = [keys_of(session, each)[0] for each in ids] or [teacher_key(session)]
    if len({key.public_key for key in keys}) > 1:
        raise NotAllowedError(
            "A class that came from a colleague needs a lesson of its own. Choose one class."
        )
    return keys[0]


def pin_key(session: Session, class_id: str, like: str = "") -> None:
    """Before a class goes to another teacher, since its pupils' computers trust only this key.

    A new class takes the key of the class that it is `like`, whose pupils it gets.
    """
    space = session.folder.classes.space(session.folder.classes.own_class(session.id, class_id).id)
    pinned = _pinned_seed(session.folder.classes.space(like or class_id))
    for name in _COPIES:
        space.at(BUNDLES).write(name, pinned or _seed(session.folder, session.id))


def is_late(session: Session) -> bool:
    """Whether the key is younger than the teacher's pupils, so that it may replace a lost one."""
    return _LATE in _store(session.folder, session.id)


def make_keys(folder: FolderStores) -> None:
    """Before a backup: one that lacked a key could not open the work that is sent later."""
    for account in folder.directory.accounts():
        if account.is_teacher:
            _seed(folder, account.id)


def _pinned_seed(class_space: Store) -> bytes | None:
    return next(filter(None, _copies(class_space.at(BUNDLES))), None)


def _copies(store: Store) -> list[bytes | None]:
    return [store.read(name, _parse_seed, frozen=True) for name in _COPIES]


def _store(folder: FolderStores, teacher_id: str) -> Store:
    return folder.directory.space(teacher_id).at(BUNDLES)


def _seed(folder: FolderStores, teacher_id: str) -> bytes:
    """Made on first use, and written twice: without it no pupil's work could be opened."""
    store = _store(folder, teacher_id)
    first, spare = _copies(store)
    if first and first == spare:
        return first
    with store.lock("key"):
        seed = next(filter(None, _copies(store)), None)
        if seed is None:
            seed, classes = secrets.token_bytes(32), folder.classes
            if any(classes.members(each.id) for each in classes.taught_by(teacher_id)):
                store.write(_LATE, True)
        for name in _COPIES:
            store.write(name, seed)
    return seed
