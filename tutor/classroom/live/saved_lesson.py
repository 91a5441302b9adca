"""What a lesson keeps on the disk, so that it carries on after the teacher's computer restarts."""

import time
from dataclasses import dataclass, field, replace

from storage import Store, new_id, parser, plain
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.messages import HostGreeting, TeacherControls
from tutor.classroom.live.referee import LESSON_LENGTH
from tutor.data.session import Session
from tutor.data.stores import FolderStores

_NAME = "lesson"


@dataclass(frozen=True)
class _StoredLesson:
    id: str
    class_id: str
    began: float
    orders: TeacherControls = field(default_factory=TeacherControls)  # the stored name


class RunningLessonStore:
    """Open for as long as the lesson runs. One teacher's games cannot have two referees."""

    def __init__(self, session: Session, class_id: str) -> None:
        import filelock

        self._store = session.space("live")
        self._lock = filelock.FileLock(self._store.path / "host.lock", thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise LiveError("You are already running a lesson from this data folder.") from None
        stored, now = _stored(self._store), time.time()
        is_recent = stored and abs(now - stored.began) < LESSON_LENGTH.total_seconds()
        if not (stored and is_recent and stored.class_id == class_id):
            stored = _StoredLesson(new_id(), class_id, now)
        self._stored, self.id, self.controls = stored, stored.id, stored.orders

    def keep(self, controls: TeacherControls) -> None:
        # Pupils carry on while the host is away, so a pause does not come back with it.
        self._store.write(
            _NAME, plain(replace(self._stored, orders=replace(controls, paused=False)))
        )

    def close(self, *, is_over: bool) -> None:
        try:
            if is_over:
                self._store.delete(_NAME)
        finally:
            self._lock.release()


def is_hosted_from(folder: FolderStores, greeting: HostGreeting) -> bool:
    """Whether the host serves this very folder, as where a school shares one."""
    stored = _stored(folder.directory.space(greeting.teacher_id).at("live"))
    return stored is not None and stored.id == greeting.lesson


def _stored(store: Store) -> _StoredLesson | None:
    return store.read(_NAME, parser(_StoredLesson))
