"""A pupil saves their work to a file: signed by them, and sealed for them and their teacher."""

import hashlib
import secrets
import time
from pathlib import Path

from tutor.classroom.errors import ClassroomError
from tutor.classroom.transfer.copies import note_handed_in, pupils_copy
from tutor.classroom.transfer.sending import open_private_data
from tutor.classroom.transfer.stick import HandedIn, remember_place
from tutor.data.files import file_name
from tutor.data.merge_rules import LOCAL
from tutor.data.session import Session
from tutor.sync.bundles import BundleKind, write_bundle
from tutor.sync.packing import pack

_LAST_FILE = "last-work-file"


def work_file_name(session: Session) -> str:
    # The random part keeps apart the files from two computers, whatever their clocks say.
    stamp = time.strftime("%Y-%m-%d %H%M")
    return (
        file_name(session.refresh().username, stamp, secrets.token_hex(2)) + BundleKind.WORK.suffix
    )


def hand_in(session: Session, path: Path) -> Path:
    """Gives where the file is. It replaces only the last one that this pupil saved from here."""
    account = session.refresh()
    if session.signer is None:
        raise ClassroomError("This account did not come in a homework file, so it hands in none.")
    open_private_data(session)
    with pupils_copy(session) as copy:
        entries, inventory = copy.all_files(), copy.inventory()
    sealed = session.signer.share_with(account.issuer, pack(HandedIn(account.id, entries)))
    local = session.space(LOCAL)
    if path.is_file() and _fingerprint(path) != local.read(_LAST_FILE, bytes):
        path = path.with_name(work_file_name(session))
    write_bundle(path, BundleKind.WORK, session.signer, sealed)
    local.write(_LAST_FILE, _fingerprint(path))
    note_handed_in(session, inventory)
    if school_class := session.school_class():
        remember_place(session.folder, school_class.id, path.parent)
    return path


def _fingerprint(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
