"""A pupil's files on a shared computer while they are away: one file that only their code opens.

The locked copy is written before anything is erased, and deleted only once all of it is back, so a
crash at any step loses nothing.
"""

import hashlib
import zlib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from accounts import Signer, hash_with_salt, name_key
from storage import Store, parser, plain, storage_error, write_atomically
from tutor.data.merge_rules import LOCAL
from tutor.data.session import Session
from tutor.data.stores import FolderStores

_CAME_BY_LESSON = "came-by-lesson"


@dataclass(frozen=True)
class _LockedCopy:
    name_digest: str
    salt: str
    files: bytes
    issuer: str = ""


def note_came_by_lesson(session: Session) -> None:
    """No homework file lists this pupil here, so their name too can be locked away."""
    session.space(LOCAL).write(_CAME_BY_LESSON, True)


def lock(session: Session) -> None:
    """Only for work that the teacher has: a new card cannot open what the old one locked."""
    folder, account, signer = session.folder, session.refresh(), session.signer
    if signer is None:  # The account is at home in this folder.
        return
    home = session.home_of(session.id)
    paths = (path for path in home.path.rglob("*") if path.suffix not in (".lock", ".tmp"))
    try:
        files = {p.relative_to(home.path).as_posix(): p.read_bytes() for p in paths if p.is_file()}
    except OSError as error:
        raise storage_error(error, home.path) from error
    content = signer.share_with(signer.public_key, zlib.compress(msgspec.msgpack.encode(files)))
    copy = _LockedCopy(
        _digest(account.username, account.salt), account.salt, content, account.issuer
    )
    _store(folder).write(account.id, plain(copy))
    keep_name = _CAME_BY_LESSON not in home.at(LOCAL)
    # The merge's notes go first and come back last, so it never takes a gap for a deletion.
    home.at(LOCAL).erase()
    folder.directory.clear_copy(account.id, keep_name=keep_name)


def unlock(folder: FolderStores, pupil_id: str, signer: Signer) -> None:
    """Put the files back, if this key locked them. A file that is there already is newer."""
    copy = _store(folder).read(pupil_id, parser(_LockedCopy))
    if copy is None or (content := signer.open_shared(signer.public_key, copy.files)) is None:
        return
    home = folder.directory.space(pupil_id)
    is_listed = any(each.id == pupil_id for each in folder.directory.accounts())
    files = msgspec.msgpack.decode(zlib.decompress(content))
    for name in sorted(files, key=lambda name: name.startswith(f"{LOCAL}/")):
        _put_back(home.path / name, files[name])
    if is_listed:
        home.at(LOCAL).delete(_CAME_BY_LESSON)
    _store(folder).delete(pupil_id)


def unlock_by_name(folder: FolderStores, username: str, password: str) -> None:
    for pupil_id, copy in _store(folder).read_all(parser(_LockedCopy)).items():
        if copy.name_digest == _digest(username, copy.salt):
            signer = Signer.from_password(password, hash_with_salt(password, copy.salt))
            unlock(folder, pupil_id, signer)


def discard(folder: FolderStores, pupil_id: str, issuer: str) -> None:
    """For a pupil whom their teacher has erased."""
    if (copy := _store(folder).read(pupil_id, parser(_LockedCopy))) and copy.issuer == issuer:
        _store(folder).delete(pupil_id)


def _put_back(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise storage_error(error, path) from error
    if not path.exists():
        write_atomically(path, data)


def _digest(username: str, salt: str) -> str:
    return hashlib.sha256(f"{salt} {name_key(username)}".encode()).hexdigest()


def _store(folder: FolderStores) -> Store:
    return folder.store.at("locked")
