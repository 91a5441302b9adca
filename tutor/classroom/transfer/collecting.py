"""Work on its way back: signed by the pupil, and sealed for them and their teacher alone.

A bundle holds all of one pupil's files on one computer, so the order and the number of times that
bundles are collected make no difference.
"""

import hashlib
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from accounts import Account, AccountError, NotAllowedError, Signer
from storage import DiskFullError, FolderGoneError, StorageError
from tutor.classroom.errors import ClassroomError
from tutor.classroom.transfer import network_sync, sent_class, version1_bundles
from tutor.classroom.transfer.merge_rules import TeachersCopy, pupils_copy
from tutor.classroom.transfer.sending import open_parcel
from tutor.classroom.transfer.stick import HandedIn, remember_place
from tutor.data.files import file_name
from tutor.data.keys import is_late, teacher_key
from tutor.data.session import Session
from tutor.i18n import _, explain
from tutor.sync.bundles import MAX_MEGABYTES, BundleKind, damaged, decode, read_bundle, write_bundle
from tutor.sync.merge import LOCAL

_LAST_FILE = "last-work-file"


@dataclass(frozen=True)
class Delivery:
    """What one file brought that was new, or the `error` that kept it out."""

    path: Path
    pupil: Account | None = None
    games: int = 0
    tries: int = 0
    error: Exception | None = None

    def describe(self) -> str:
        if self.pupil is None:
            cause = explain(self.error) if self.error else ""
            return cause if self.path.name in cause else f"{self.path.name}: {cause}"
        if not self.games and not self.tries:
            return _("{name}: nothing new.").format(name=self.pupil.username)
        text = _("{name}: new games {games}, new attempts {tries}.")
        return text.format(name=self.pupil.username, games=self.games, tries=self.tries)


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
    open_parcel(session)
    with pupils_copy(session) as replica:
        entries, inventory = list(replica.entries(replica.news_for({}))), replica.inventory()
    sealed = session.signer.share_with(
        account.issuer, sent_class.pack(HandedIn(account.id, entries))
    )
    local = session.space(LOCAL)
    if path.is_file() and _fingerprint(path) != local.read(_LAST_FILE, bytes):
        path = path.with_name(work_file_name(session))
    write_bundle(path, BundleKind.WORK, session.signer, sealed)
    local.write(_LAST_FILE, _fingerprint(path))
    network_sync.note_handed_in(session, inventory)
    if school_class := session.school_class():
        remember_place(session.folder, school_class.id, path.parent)
    return path


def _fingerprint(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def collect(
    session: Session, paths: Iterable[Path], on_progress: Callable[[int, int], None] | None = None
) -> Iterator[Delivery]:
    """Merge files, and those found in folders. One bad file does not keep out the others."""
    session.folder.classes.taught_by(session.id)
    pattern = f"*{BundleKind.WORK.suffix}"
    files = [file for p in paths for file in (sorted(p.rglob(pattern)) if p.is_dir() else [p])]
    files = [file for file in files if not file.name.startswith("._")]  # left on sticks by macOS
    if not files:
        raise ClassroomError("No work files ({pattern}) were found there.", pattern=pattern)
    key = teacher_key(session)
    for done, path in enumerate(files, 1):
        try:
            yield _merge(session, key, path)
        except (DiskFullError, FolderGoneError):
            raise
        except (AccountError, StorageError) as error:
            yield Delivery(path, error=error)
        if on_progress:
            on_progress(done, len(files))


def _merge(session: Session, key: Signer, path: Path) -> Delivery:
    bundle = read_bundle(path, BundleKind.WORK)
    sealed = bundle.content(bytes)
    opened = key.unseal(sealed) if bundle.version == 1 else key.open_shared(bundle.signer, sealed)
    if opened is None:
        if is_late(session):
            raise NotAllowedError(
                "{name} is work for another teacher, or for a key that your backup did not hold. "
                "Send the homework again: once pupils have opened it, they can hand in again.",
                name=path.name,
            )
        raise NotAllowedError("{name} is work for another teacher.", name=path.name)

    def author(pupil_id: str) -> Account:
        pupil = session.folder.classes.own_pupil(session.id, pupil_id)
        if bundle.signer not in pupil.public_keys:
            raise NotAllowedError("{name} was not made by the pupil that it names.", name=path.name)
        return pupil

    try:
        if bundle.version == 1:
            work = decode(opened, version1_bundles.Version1Work, path)
            return Delivery(path, author(work.pupil_id), *version1_bundles.collect(session, work))
        content = sent_class.unpack(opened, HandedIn, MAX_MEGABYTES)
    except AccountError:
        raise
    except ValueError as error:
        raise damaged(path) from error
    pupil, copy = author(content.pupil_id), TeachersCopy(session, content.pupil_id)
    with copy.opened() as replica:
        replica.take(content.entries)
    return Delivery(path, pupil, copy.new_games, copy.new_tries)
