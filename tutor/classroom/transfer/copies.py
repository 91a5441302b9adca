"""The two copies of a pupil's files, each with the merge rules of every store.

Both carriers, the stick and the network, reach the merge only through these.
"""

from contextlib import AbstractContextManager

from tutor.classroom.homework import store as homework_store
from tutor.classroom.homework.marking import KeepHomeworkGames, MarkNewAttempts
from tutor.course import attempts
from tutor.data import games, merge_rules, settings, teacher_key
from tutor.data.session import Session
from tutor.play import store as play_store
from tutor.sync import merge
from tutor.sync.merge import FolderCopy, Inventory

RULES = (
    *merge_rules.MERGE_RULES,
    *games.MERGE_RULES,
    teacher_key.MERGE_RULE,
    settings.MERGE_RULE,
    attempts.MERGE_RULE,
    play_store.MERGE_RULE,
    homework_store.MERGE_RULE,
)
_HANDED_IN = "handed-in"


class TeachersCopy:
    """It has stricter rules for `attempts` at homework and for `games`, which count what is new."""

    def __init__(self, teacher: Session, pupil_id: str) -> None:
        self._home = teacher.home_of(pupil_id)
        self.attempts = MarkNewAttempts(teacher, pupil_id)
        self.games = KeepHomeworkGames(teacher, pupil_id)

    def opened(self) -> AbstractContextManager[FolderCopy]:
        return merge.opened(self._home, (*RULES, self.attempts, self.games), is_teachers=True)


def pupils_copy(session: Session) -> AbstractContextManager[FolderCopy]:
    return merge.opened(session.home_of(session.id), RULES)


def has_unsent(session: Session, *, within: tuple[str, ...] = ("",)) -> bool:
    """Whether the teacher may lack some of this pupil's files, of those `within` some folders."""
    handed_in = session.space(merge_rules.LOCAL).read(_HANDED_IN, dict) or {}
    with pupils_copy(session) as copy:
        inventory = copy.inventory()
        names = [key for key in copy.news_for({}) if key.startswith(within)]
    return any(handed_in.get(key, b"") != inventory[key][1] for key in names)


def note_handed_in(session: Session, inventory: Inventory, *, adding: bool = False) -> None:
    """Remember that the teacher has, or will get, these versions."""
    store = session.space(merge_rules.LOCAL)
    known = store.read(_HANDED_IN, dict) or {}
    checksums = (known if adding else {}) | {key: version[1] for key, version in inventory.items()}
    if checksums != known:
        store.write(_HANDED_IN, checksums)
