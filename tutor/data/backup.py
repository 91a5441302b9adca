"""The whole data folder as one zip file, and back."""

import json
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from accounts import NotAllowedError, WrongPasswordError
from storage import FORMAT_VERSION, NewerVersionError, StorageError, new_id, storage_error
from tutor.data.backup_encryption import decrypt, is_encrypted
from tutor.data.backup_file import MANIFEST, OF_THE_SYSTEM, Progress, write_backup
from tutor.data.erasures import ERASED
from tutor.data.folder import DataFolder, full_path, make_folder
from tutor.data.session import Session
from tutor.data.teacher_key import make_keys

MAX_GIGABYTES = 20
# Parts that mean the same on every system, and cannot lead out of the folder.
_SAFE_PART = re.compile(r"[^\\:\x00-\x1f]*[^\\:\x00-\x1f. ]")


def backup_name() -> str:
    return f"gomoku-tutor-{date.today()}.zip"


def may_back_up(session: Session) -> bool:
    """A backup holds everyone's work, so it takes a teacher, or a folder with nobody else in it."""
    accounts = session.folder.directory.accounts()
    return any(account.id == session.id and account.is_teacher for account in accounts) or all(
        account.id == session.id for account in accounts
    )


def back_up(session: Session, target: Path, on_progress: Progress | None = None) -> int:
    """Gives the number of files."""
    if not may_back_up(session):
        raise NotAllowedError("Only a teacher can back up a data folder that others use.")
    with suppress(StorageError):  # a full or read-only folder needs its backup all the more
        make_keys(session.folder)
    return write_backup(session.folder, target, session.id, on_progress)


def _is_empty(place: Path) -> bool:
    return all(path.name in OF_THE_SYSTEM for path in place.glob("*"))


def free_folder(place: Path, backup: Path) -> Path:
    """`place` if it is empty, or else a new folder in it that is named after the backup."""
    names = (backup.stem if number == 1 else f"{backup.stem}-{number}" for number in count(1))
    fresh = next(place / name for name in names if not (place / name).exists())
    return place if _is_empty(place) else fresh


def restore(
    backup: Path,
    target: Path,
    on_progress: Progress | None = None,
    *,
    password: str = "",
    prepare: Callable[[Path], object] | None = None,
) -> DataFolder:
    """Unpack into a new or empty folder, so that restoring can never destroy newer work.

    `password` is for an encrypted backup. `prepare` gets the files before they are put in place.
    """
    target = full_path(target)
    if target.exists() and not (target.is_dir() and _is_empty(target)):
        raise StorageError(
            "{path} is not an empty folder. A backup is restored into a new one.", path=str(target)
        )
    # Inside the target, which may be the root of a drive and so cannot itself be renamed.
    staging, made = target / f".restoring-{new_id()}", [] if target.exists() else [target]
    try:
        source = decrypt(backup, password) if is_encrypted(backup) else backup
        with zipfile.ZipFile(source) as archive:
            entries = _checked_entries(archive, backup)
            make_folder(staging)
            for done, entry in enumerate(entries, 1):
                archive.extract(entry, staging)
                if on_progress:
                    on_progress(done, len(entries))
        if prepare:
            prepare(staging)
        for path in list(staging.iterdir()):
            if path.name not in OF_THE_SYSTEM:
                made.append(path.rename(target / path.name))
        made.clear()
    except WrongPasswordError:
        raise
    except OSError as error:
        raise storage_error(error, Path(error.filename or target)) from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise _not_a_backup(backup) from error
    finally:
        for path in (staging, *made):
            with suppress(OSError):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
    return DataFolder.open(target)


def erasures_in(backup: Path, password: str) -> list[str]:
    """The ids that had been erased when it was made. One that cannot be opened gives none."""
    with suppress(OSError, StorageError, WrongPasswordError, zipfile.BadZipFile):
        source = decrypt(backup, password) if is_encrypted(backup) else backup
        with zipfile.ZipFile(source) as archive:
            return [
                path.stem for path in map(Path, archive.namelist()) if path.parent.name == ERASED
            ]
    return []


def _checked_entries(archive: zipfile.ZipFile, backup: Path) -> list[zipfile.ZipInfo]:
    try:
        with archive.open(MANIFEST) as file:
            newer = json.loads(file.read(1000))["version"] > FORMAT_VERSION
    except (KeyError, TypeError) as error:
        raise _not_a_backup(backup) from error
    if newer:
        raise NewerVersionError(
            "{path} was written by a newer Gomoku Tutor and is left untouched. "
            "Update this copy to use it.",
            path=str(backup),
        )
    entries = [e for e in archive.infolist() if e.filename != MANIFEST and not e.is_dir()]
    if not all(_SAFE_PART.fullmatch(part) for e in entries for part in e.filename.split("/")):
        raise _not_a_backup(backup)
    if sum(entry.file_size for entry in entries) > MAX_GIGABYTES * 2**30:
        raise StorageError(
            "{path} would unpack to more than {limit} GB.", path=str(backup), limit=MAX_GIGABYTES
        )
    return entries


def _not_a_backup(path: Path) -> StorageError:
    return StorageError("{path} is not a Gomoku Tutor backup, or is damaged.", path=str(path))
