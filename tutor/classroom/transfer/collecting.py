"""The teacher collects the work files that pupils have handed in.

A bundle holds all of one pupil's files on one computer, so the order and the number of times that
bundles are collected make no difference.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from accounts import Account, AccountError, NotAllowedError, Signer
from storage import DiskFullError, FolderGoneError, StorageError
from tutor.classroom.errors import ClassroomError
from tutor.classroom.transfer import version1_bundles
from tutor.classroom.transfer.copies import TeachersCopy
from tutor.classroom.transfer.stick import HandedIn
from tutor.data.session import Session
from tutor.data.teacher_key import is_late, teacher_key
from tutor.i18n import _, explain
from tutor.sync.bundles import MAX_MEGABYTES, BundleKind, damaged, decode, read_bundle
from tutor.sync.packing import unpack


@dataclass(frozen=True)
class CollectedFile:
    """What one file brought that was new, or the `error` that kept it out."""

    path: Path
    pupil: Account | None = None
    games: int = 0
    attempts: int = 0
    error: Exception | None = None

    def describe(self) -> str:
        if self.pupil is None:
            cause = explain(self.error) if self.error else ""
            return cause if self.path.name in cause else f"{self.path.name}: {cause}"
        if not self.games and not self.attempts:
            return _("{name}: nothing new.").format(name=self.pupil.username)
        text = _("{name}: new games {games}, new attempts {attempts}.")
        return text.format(name=self.pupil.username, games=self.games, attempts=self.attempts)


def collect(
    session: Session, paths: Iterable[Path], on_progress: Callable[[int, int], None] | None = None
) -> Iterator[CollectedFile]:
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
            yield CollectedFile(path, error=error)
        if on_progress:
            on_progress(done, len(files))


def _merge(session: Session, key: Signer, path: Path) -> CollectedFile:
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
            return CollectedFile(
                path, author(work.pupil_id), *version1_bundles.collect(session, work)
            )
        content = unpack(opened, HandedIn, MAX_MEGABYTES)
    except AccountError:
        raise
    except ValueError as error:
        raise damaged(path) from error
    pupil, teachers = author(content.pupil_id), TeachersCopy(session, content.pupil_id)
    with teachers.opened() as copy:
        copy.take(content.entries)
    return CollectedFile(path, pupil, teachers.games.new_count, teachers.attempts.new_count)
