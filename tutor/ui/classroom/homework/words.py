"""How homework, its status and its limits are shown."""

from datetime import datetime

from tutor.classroom.homework.model import Homework, HomeworkStatus, PupilHomeworkProgress
from tutor.i18n import _
from tutor.ui.widgets import theme

_STATUS_COLORS = {
    HomeworkStatus.NOT_STARTED: theme.INK,
    HomeworkStatus.STARTED: theme.INK,
    HomeworkStatus.HANDED_IN: theme.SUCCESS,
    HomeworkStatus.LATE: theme.WARNING,
    HomeworkStatus.DAMAGED: theme.DANGER,
    HomeworkStatus.NOT_SET: theme.MUTED,
    HomeworkStatus.CORRECTED: theme.SUCCESS,
    HomeworkStatus.EXCUSED: theme.MUTED,
}


def status_color(work: PupilHomeworkProgress) -> str:
    """Work is not missed before its time is up."""
    return theme.DANGER if work.is_overdue else _STATUS_COLORS[work.status]


def status_text(work: PupilHomeworkProgress) -> str:
    mark = "" if work.mark is None else " · " + _("Mark: {mark}").format(mark=work.mark)
    return work.status.label + mark


def clock_time(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"


def limits_text(homework: Homework) -> str:
    limits = ((_("Hints: {count}"), homework.max_hints), (_("Undos: {count}"), homework.max_undos))
    return " · ".join(text.format(count=count) for text, count in limits if count is not None)
