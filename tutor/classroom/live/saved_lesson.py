"""What a lesson keeps on the disk, so that it carries on after the teacher's computer restarts."""

import time
from dataclasses import dataclass, field, replace

from storage import Store, new_id, parser, plain
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.messages import Greeting, Orders
from tutor.classroom.live.referee import LESSON_LENGTH
from tutor.data.session import Session
from tutor.data.stores import FolderStores

_NAME = "lesson"


@dataclass(frozen=True)
class _Entry:
    id: str
    class_id: str
    began: float
    orders: Orders = field(default_factory=Orders)


class SavedLesson:
    """Open for as long as the lesson runs. One teacher's games cannot have two referees."""

    def __init__(self, session: Session, class_id: str) -> None:
        import filelock

        self._store = session.space("live")
        self._lock = filelock.FileLock(self._store.path / "host.lock", thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise LiveError("You are already running a lesson from this data folder.") from None
        entry, now = _entry(self._store), time.time()
        is_recent = entry and abs(now - entry.began) < LESSON_LENGTH.total_seconds()
        if not (entry and is_recent and entry.class_id == class_id):
            entry = _Entry(new_id(), class_id, now)
        self._entry, self.lesson, self.orders = entry, entry.id, entry.orders

    def keep(self, orders: Orders) -> None:
        # Pupils carry on while the host is away, so a pause does not come back with it.
        self._store.write(_NAME, plain(replace(self._entry, orders=replace(orders, paused=False))))

    def close(self, *, is_over: bool) -> None:
        try:
            if is_over:
                self._store.delete(_NAME)
        finally:
            self._lock.release()


def is_hosted_from(folder: FolderStores, greeting: Greeting) -> bool:
    """Whether the host serves this very folder, as where a school shares one."""
    entry = _entry(folder.directory.space(greeting.teacher.id).at("live"))
    return entry is not None and entry.id == greeting.lesson


def _entry(store: Store) -> _Entry | None:
    return store.read(_NAME, parser(_Entry))
