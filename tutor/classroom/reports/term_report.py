"""A term's report for parents: one page for each pupil, in words that need no Gomoku."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from statistics import fmean

from accounts import Account
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.model import (
    Homework,
    HomeworkStatus,
    PupilHomeworkProgress,
    counted_marks,
)
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.reports.class_report import ClassReport, PupilReport
from tutor.classroom.roster.attendance import Attendance
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer.shared_folder_work import date_new_work
from tutor.common import concept_words
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.data.class_memberships import ClassMembershipLog
from tutor.export.pages import write_page
from tutor.i18n import _
from tutor.play.finished_games import FinishedGameLog
from tutor.players import LEVEL_NAMES
from tutor.profile.store import WeaknessProfileCache
from tutor.profile.words import remarks as profile_remarks

_PAGE = Path(__file__).with_name("term.html")
_HOMEWORK_LISTED = 24  # More would not fit on the page.
_ENOUGH_TO_PRAISE = 3
_CLEAR_TREND = 3


@dataclass(frozen=True)
class _TermPage:
    name: str
    details: str
    figures: list[tuple[str, str]]
    remarks: list[str]
    homework: list[tuple[str, str]]
    more: str


@dataclass(frozen=True)
class _ClassTerm:
    classroom: Classroom
    homework: list[Homework]
    register: dict[date, frozenset[str]]

    def work_of(self, pupil: Account, first: date) -> list[PupilHomeworkProgress]:
        homework = [each for each in self.homework if date.fromtimestamp(each.created) >= first]
        return [
            w for w in TeacherHomeworkService(self.classroom).work_of(pupil, homework) if w.is_set
        ]

    def attendance_of(self, pupil: Account, first: date) -> Iterator[bool]:
        """Whether the pupil came, for each lesson that was held while they were in the class."""
        in_class = Attendance(self.classroom).days_in_class(pupil, self.register)
        for day, came in self.register.items():
            if day >= first and (pupil.id in came or day in in_class):
                yield pupil.id in came


def checked_term_start(since: date | None) -> date | None:
    if since and since > date.today():
        raise ClassroomError("A term cannot start after today.")
    return since


def save_term_reports(
    classroom: Classroom,
    path: Path,
    since: date | None = None,
    pupils: Sequence[Account] = (),
    on_progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> None:
    """For `pupils`, or else the whole class. No page names or ranks a classmate."""
    date_new_work(classroom)
    chosen, first = {pupil.id for pupil in pupils}, checked_term_start(since) or date.min
    rows = [
        r for r in ClassReport(classroom, since=since).rows if not chosen or r.pupil.id in chosen
    ]
    if not rows:
        raise ClassroomError("Choose at least one pupil.")
    # A pupil who has moved brings their marks and attendance from their earlier classes.
    session, class_ids = classroom.session, {each.id for each in Classroom.all(classroom.session)}
    for row in rows:
        class_ids |= ClassMembershipLog(session.home_of(row.pupil.id)).classes_left()
    classes = [
        _ClassTerm(each, TeacherHomeworkService(each).all(), Attendance(each).days())
        for each in Classroom.all_in(session.folder)
        if each.id in class_ids
    ]
    pages = []
    for done, row in enumerate(rows, 1):
        pages.append(_page(classroom, row, first, classes))
        on_progress(done, len(rows))
    period = _("From {first} to {last}") if since else _("Up to {last}")
    words = {
        "heading": _("Gomoku term report"),
        "period": period.format(first=since, last=date.today()),
        "remarks": _("How it is going"),
        "homework": _("Homework marks, out of 100"),
        "comment": _("Teacher's comment"),
        "signatures": [_("Teacher's signature"), _("Parent's signature")],
    }
    write_page(path, _PAGE, title=f"{classroom.name} · {words['heading']}", pages=pages, **words)


def _page(
    classroom: Classroom, row: PupilReport, first: date, classes: list[_ClassTerm]
) -> _TermPage:
    session, pupil = classroom.session, row.pupil
    works = [work for each in classes for work in each.work_of(pupil, first)]
    works.sort(key=lambda work: work.homework.created)
    lessons = [came for each in classes for came in each.attendance_of(pupil, first)]
    attempts = [a for a in AttemptLog(session, pupil.id).all() if date.fromtimestamp(a.at) >= first]
    real = FinishedGameLog(session, pupil.id).real()
    games = [each for each in real if date.fromtimestamp(each.at) >= first]
    won = [each for each in games if each.score == 1]
    helped = sum(not each.alone for each in won)
    marks, came = counted_marks(works), sum(lessons)
    done, expected = sum(w.status.is_done for w in works), sum(w.is_expected for w in works)
    figures = [
        (_("Lessons attended"), f"{came} / {len(lessons)}" if lessons else ""),
        (_("Homework done"), f"{done} / {expected}" if expected else ""),
        (_("Average mark"), str(round(fmean(marks))) if marks else ""),
        (_("Exercises solved"), str(len({each.item for each in attempts if each.solved}))),
        (_("Games won"), f"{len(won)} / {len(games)}" if games else ""),
    ]
    level = max((each.level or 0 for each in won if each.alone), default=0)
    remarks = _remarks(row, attempts, level) + profile_remarks(
        WeaknessProfileCache(session, pupil.id).profile()
    )
    if helped:
        text = _("Games won with hints, undos or the coach's guidance: {count} of {total}.")
        remarks.append(text.format(count=helped, total=len(won)))
    listed = [
        (work.homework.title, _mark_text(work.counted_mark, work.status))
        for work in works[-_HOMEWORK_LISTED:]
    ]
    more = _("The latest {count} are listed. The average counts them all.")
    return _TermPage(
        pupil.name,
        " · ".join(filter(None, [classroom.name, pupil.home_class, pupil.number])),
        [figure for figure in figures if figure[1]],
        remarks,
        listed,
        more.format(count=len(listed)) if len(works) > len(listed) else "",
    )


def _mark_text(mark: int | None, status: HomeworkStatus) -> str:
    if mark is None:
        return status.label
    return str(mark) if status is HomeworkStatus.HANDED_IN else f"{mark} ({status.label})"


def _remarks(row: PupilReport, attempts: list[Attempt], level: int) -> list[str]:
    """Only what the records bear out."""
    remarks = []
    if level:
        text = _("Has beaten the computer at level {level} of {levels}, with no help.")
        remarks.append(text.format(level=level, levels=len(LEVEL_NAMES)))
    if row.trend is not None and row.trend >= _CLEAR_TREND:
        remarks.append(_("Plays more accurately in recent games than in the ones before."))
    commonest = [concept for concept, _count in row.errors.most_common(1)]
    alone = {each.item: each.concepts[0] for each in attempts if each.score == 1 and each.concepts}
    for concept, count in Counter(c for c in alone.values() if c not in commonest).most_common(1):
        if count >= _ENOUGH_TO_PRAISE:
            text = _("Does well at: {topic}. Solved {count} such exercises alone.")
            remarks.append(text.format(topic=concept_words.title(concept), count=count))
    return remarks
