"""The drop-down list that says whose games Records shows."""

import tkinter as tk

from tutor.classroom.roster.classroom import Classroom
from tutor.i18n import _
from tutor.ui.shell.routes import RecordsRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.controls import DropDownChoice


class RecordListChoice(DropDownChoice[RecordsRoute]):
    def __init__(self, parent: tk.Misc, screen: Screen, shown: RecordsRoute) -> None:
        session, on_pick = screen.app.session, shown.on_pick
        own = {
            RecordsRoute(on_pick=on_pick, owner_id=session.id): _("My games"),
            RecordsRoute(on_pick=on_pick, owner_id=session.id, in_bin=True): _("Recently deleted"),
        }
        super().__init__(parent, {shown: "…"} | own, shown, screen.app.replace, width=18)

        def lists() -> dict[RecordsRoute, str]:
            classrooms = [] if on_pick else Classroom.all(session)
            classes = {RecordsRoute(class_id=each.id): each.name for each in classrooms}
            pupils = session.students()
            return (
                classes
                | own
                | {RecordsRoute(on_pick=on_pick, owner_id=p.id): p.username for p in pupils}
            )

        if session.is_teacher:
            screen.run(
                lists, lambda found: self.set_options(found | {shown: found.get(shown, "…")}, shown)
            )
