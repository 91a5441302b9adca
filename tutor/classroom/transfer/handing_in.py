"""A pupil saves their work to a file: signed by them, and sealed for them and their teacher."""

import hashlib
import secrets
import time
from pathlib import Path

from storage import new_id
from tutor.classroom.errors import ClassroomError
from tutor.classroom.transfer import pupil_file_copies
from tutor.classroom.transfer.receiving_homework import open_private_data
from tutor.classroom.transfer.usb_stick import HandedInWork, own_work, remember_place, work_prefix
from tutor.data.merge_rules import LOCAL
from tutor.data.session import Session
from tutor.sync.bundles import BundleKind, write_bundle
from tutor.sync.packing import pack

_LAST_FILE = "last-work-file"


def work_file_name(session: Session) -> str:
    # The random part keeps apart the files from two computers, whatever their clocks say.
    stamp = time.strftime("%Y-%m-%d-%H%M")
    return f"{work_prefix(session)}{stamp}-{secrets.token_hex(4)}{BundleKind.WORK.suffix}"


def hand_in(session: Session, path: Path) -> Path:
    """Gives where the file is. It replaces only the last one that this pupil saved from here.

    A file that the program names holds only what the pupil's other files in that folder lack. One
    that a user names may be carried off alone, so it holds everything.
    """
    account, local = session.refresh(), session.space(LOCAL)
    if session.signer is None:
        raise ClassroomError("This account did not come in a homework file, so it hands in none.")
    open_private_data(session)
    is_whole = path.is_file() or not path.name.startswith(work_prefix(session))
    if path.is_file() and _fingerprint(path) != local.read(_LAST_FILE, bytes):
        path = path.with_name(work_file_name(session))
    earlier = [] if is_whole else [work for work in own_work(session, path.parent) if work.id]
    there = {(file.key, file.digest) for work in earlier for file in work.entries}
    ids, followed = {w.id for w in earlier}, {each for w in earlier for each in w.follows}
    with pupil_file_copies.pupils_copy(session) as copy:
        entries = list(copy.files(key for key, _digest in copy.inventory().items() - there))
        held = {key: known.checksum for key, known in copy.own_work().items()}
        heard_at = copy.history.teachers_time
    follows, replaces = tuple(ids - followed), tuple(followed - ids)
    work = HandedInWork(account.id, entries, new_id(), follows, heard_at, replaces)
    sealed = session.signer.share_with(account.issuer, pack(work))
    write_bundle(path, BundleKind.WORK, session.signer, sealed)
    local.write(_LAST_FILE, _fingerprint(path))
    pupil_file_copies.note(session, pupil_file_copies.HANDED_IN, held)
    if school_class := session.school_class():
        remember_place(session.folder, school_class.id, path.parent)
    return path


def _fingerprint(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
