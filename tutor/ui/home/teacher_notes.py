"""The teacher's notes that a pupil has not read yet."""

import tkinter as tk
from functools import partial

from tutor.i18n import _
from tutor.library.teacher_notes import TeacherNote, mark_read
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import StudyRoute
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Panel, Paragraph, box, button, label
from tutor.ui.widgets.shortening import shortened
from tutor.ui.widgets.theme import px

_LONGEST = 120


def show_notes(parent: tk.Misc, app: App, notes: list[TeacherNote]) -> None:
    if notes:
        _NotesPanel(parent, app, notes).pack(fill="x", pady=px(6))


class _NotesPanel(Panel):
    """One note at a time, so that the day's next step stays in sight."""

    def __init__(self, parent: tk.Misc, app: App, notes: list[TeacherNote]) -> None:
        super().__init__(parent, theme.SKY)
        self._app, note = app, notes[0]
        see = button(self, _("See it on the board"), partial(self._open, note), "primary")
        see.pack(side="right", padx=(px(12), 0))
        top = box(self)
        top.pack(fill="x")
        title = _("A note from {teacher} on your game").format(teacher=note.teacher)
        label(top, title, theme.HEADING).pack(side="left")
        if len(notes) > 1:
            label(top, f"1 / {len(notes)}", color=theme.MUTED).pack(side="right")
        words = " ".join(note.text.split())
        if words:
            Paragraph(self, shortened(words, _LONGEST), font=theme.LARGE).pack(fill="x")

    def _open(self, note: TeacherNote) -> None:
        app = self._app
        app.show(StudyRoute(game_id=note.game_id, node=note.node))
        if app.is_on(StudyRoute):  # Homework may have locked it.
            app.run(partial(mark_read, app.session, note.game_id, note.node))
