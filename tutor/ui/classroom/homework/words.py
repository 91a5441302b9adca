"""What the classroom's screens share: how homework, its dates and its limits are shown."""

import tkinter as tk
from datetime import date, datetime, timedelta

import ttkbootstrap as ttk

from tutor.classroom.homework.model import Homework, HomeworkStatus, PupilHomeworkProgress
from tutor.i18n import _
from tutor.ui.widgets import theme
from tutor.ui.widgets.theme import px

LIVE_MILLISECONDS = 3000  # how often a list of homework looks for news
_DAYS_OFFERED = 60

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


def clock_time(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"


def limits_text(homework: Homework) -> str:
    limits = ((_("Hints: {count}"), homework.max_hints), (_("Undos: {count}"), homework.max_undos))
    return " · ".join(text.format(count=count) for text, count in limits if count is not None)


class InstructionsField(tk.Text):
    def __init__(self, parent: tk.Misc, text: str) -> None:
        super().__init__(parent, width=1, height=3, wrap="word", font=theme.BODY, undo=True)
        self.configure(background=theme.PAPER, padx=px(6), pady=px(4), relief="flat")
        self.configure(highlightthickness=1, highlightbackground=theme.BORDER, borderwidth=0)
        self.insert("1.0", text)
        self.bind("<Tab>", self._move_on)

    @property
    def words(self) -> str:
        return self.get("1.0", "end-1c")

    def _move_on(self, _event: object) -> str:
        if following := self.tk_focusNext():
            following.focus_set()
        return "break"


class DueField(ttk.Combobox):
    """A date to type, or to pick from the coming days. Read it with `parse_due`."""

    def __init__(self, parent: tk.Misc, due: date | str | None) -> None:
        days = (date.today() + timedelta(ahead) for ahead in range(_DAYS_OFFERED))
        super().__init__(parent, values=["", *map(str, days)], width=12, height=12)
        self.set(due or "")
