"""Writing a data folder to a zip file, and the copy that is kept from before an update."""

import json
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from storage import FORMAT_VERSION, StorageError, atomic_file, storage_error
from tutor.data.stores import FolderStores

Progress = Callable[[int, int], None]

BACKUPS = "backups"
MANIFEST = "gomoku-tutor-backup.json"
OF_THE_SYSTEM = ("System Volume Information", "$RECYCLE.BIN", "lost+found")
_PASSING_SUFFIXES = (".lock", ".tmp", ".zip")
_UPDATED = "updated-to-0.2"  # an empty file
_BEFORE_UPDATE = "before-the-update.zip"
_KEPT_SECONDS = 90 * 86_400  # Not for ever, since it holds whoever is erased later.


def write_backup(
    folder: FolderStores, target: Path, own_id: str = "", on_progress: Progress | None = None
) -> int:
    """Gives the number of files. Others may work meanwhile, since each file is replaced whole."""
    # The pupils of a class that is taught elsewhere are not this teacher's to read.
    root, accounts = folder.path, folder.directory.accounts()
    others = [f"users/{each.id}" for each in accounts if each.issuer and each.id != own_id]
    left_out = tuple(f"{folder}/" for folder in (*others, *OF_THE_SYSTEM))
    paths = {
        name: path
        for path in root.rglob("*")
        if path.suffix not in _PASSING_SUFFIXES and path.is_file() and not path.is_symlink()
        if not (name := "/".join(path.parts[len(root.parts) :])).startswith(left_out)
    }
    saved = 0
    with atomic_file(target) as file, zipfile.ZipFile(file, "w") as archive:
        for done, (name, path) in enumerate(sorted(paths.items()), 1):
            try:
                content = path.read_bytes()
            except FileNotFoundError:  # deleted since it was listed
                continue
            except OSError as error:
                raise storage_error(error, path) from error
            archive.writestr(_entry(name), content)
            saved += 1
            if on_progress:
                on_progress(done, len(paths))
        folder.store.folders()  # a drive that was pulled out must not pass for no files
        manifest = {"format": Path(MANIFEST).stem, "version": FORMAT_VERSION}
        archive.writestr(_entry(MANIFEST), json.dumps(manifest))
    return saved


def keep_copy_from_before_update(folder: FolderStores) -> None:
    """Of a folder with accounts of its own. One that is full or read-only must still open."""
    copy = folder.path / BACKUPS / _BEFORE_UPDATE
    with suppress(StorageError, OSError):
        if (folder.path / _UPDATED).exists():
            if time.time() - copy.stat().st_mtime > _KEPT_SECONDS:
                copy.unlink()
        elif any(not each.issuer for each in folder.directory.accounts()):
            with folder.store.at(BACKUPS).lock("update"):
                if not copy.exists():
                    write_backup(folder, copy)
                note_updated(folder)


def note_updated(folder: FolderStores) -> None:
    with suppress(OSError):
        (folder.path / _UPDATED).touch()


def _entry(name: str) -> zipfile.ZipInfo:
    # A zip file holds only the years 1980 to 2107, and a flat clock battery gives others.
    now = max((1980, 1, 1, 0, 0, 0), min(time.localtime()[:6], (2107, 12, 31, 0, 0, 0)))
    entry = zipfile.ZipInfo(name, now)
    entry.compress_type = zipfile.ZIP_DEFLATED
    return entry
