"""Backups that make themselves while a teacher works, and which of them are kept."""

import tempfile
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from storage import StorageError, storage_error
from tutor.classroom.transfer import backing_up
from tutor.data import backup_encryption
from tutor.data.backup_file import BACKUPS
from tutor.data.folder import make_folder
from tutor.data.session import Session
from tutor.data.settings import BACKUP_PLACE

EVERY = timedelta(hours=1)
# The latest backup of each of so many minutes, days, weeks and months that have one.
_KEPT = {"%Y%j%H%M": 3, "%Y%j": 5, "%G%V": 4, "%Y%m": 6}
_NAME = "gomoku-tutor-%Y-%m-%d-%H%M.zip"


def first_place(session: Session) -> Path:
    return session.folder.path / BACKUPS


def second_place(session: Session) -> Path | None:
    """A folder for each teacher, since a school's teachers may all choose one drive."""
    chosen = session.settings.get(BACKUP_PLACE)
    return Path(chosen, f"gomoku-tutor-backups-{session.id[:8]}") if chosen else None


def choose_second_place(session: Session, place: Path | None) -> None:
    """It is kept only if a backup can be written there now."""
    earlier = session.settings.get(BACKUP_PLACE)
    session.settings.remember(BACKUP_PLACE, str(place.absolute()) if place else "")
    try:
        back_up_if_due(session, at_once=True)
    except BaseException:
        session.settings.remember(BACKUP_PLACE, earlier)
        raise
    finally:
        session.settings.save()


def backups_in(place: Path | None) -> dict[datetime, Path]:
    """The latest first. Files under other names are somebody else's, and are never touched."""
    found = {}
    with suppress(OSError):
        for path in place.glob("*.zip") if place else ():
            with suppress(ValueError):
                found[datetime.strptime(path.name, _NAME)] = path
    return dict(sorted(found.items(), reverse=True))


def is_due(place: Path, now: datetime | None = None) -> bool:
    return not any(timedelta() <= (now or datetime.now()) - at < EVERY for at in backups_in(place))


def back_up_if_due(session: Session, *, at_once: bool = False, now: datetime | None = None) -> None:
    """One place that fails does not keep the backup from the other."""
    now = now or datetime.now()
    first, second = first_place(session), second_place(session)
    try:
        if at_once or is_due(first, now):
            make_folder(first)
            backing_up.back_up(session, first / now.strftime(_NAME))
            _rotate(first, now)
    finally:
        if second and (at_once or is_due(second, now)):
            _back_up_encrypted(session, second / now.strftime(_NAME))
            _rotate(second, now)


def _back_up_encrypted(session: Session, target: Path) -> None:
    if not (drive := target.parents[1]).is_dir():
        raise StorageError("There is no folder {path}. Is the stick plugged in?", path=str(drive))
    make_folder(target.parent)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            backing_up.back_up(session, whole := Path(scratch, target.name))
            backup_encryption.encrypt(whole.read_bytes(), session.refresh(), target)
    except OSError as error:
        raise storage_error(error, target) from error


def _rotate(place: Path, now: datetime) -> None:
    # Those that a wrong clock dated in the future are kept, but must not crowd out the real ones.
    past = {at: path for at, path in backups_in(place).items() if at <= now}
    kept: set[datetime] = set()
    for period, count in _KEPT.items():
        latest: dict[str, datetime] = {}
        for at in past:
            latest.setdefault(at.strftime(period), at)
        kept.update(list(latest.values())[:count])
    for at in past.keys() - kept:
        with suppress(OSError):
            past[at].unlink()
