"""Choosing whom a homework is for: the class, a group, or pupils picked one by one."""

import tkinter as tk
from dataclasses import dataclass
from functools import partial

from accounts import Account
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.groups import Groups
from tutor.i18n import _
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.controls import DropDownChoice, enable
from tutor.ui.widgets.table import TableColumn, TickTable
from tutor.ui.widgets.theme import px


@dataclass(frozen=True)
class Recipients:
    """With no `pupils` it is the whole class."""

    pupils: tuple[Account, ...] = ()
    group: str = ""

    @property
    def label(self) -> str:
        if not self.pupils:
            return _("The whole class")
        names = self.group or ", ".join(pupil.username for pupil in self.pupils)
        return f"{names} ({len(self.pupils)})"


class RecipientsChoice(DropDownChoice[Recipients | None]):
    def __init__(
        self, parent: tk.Misc, screen: Screen, classroom: Classroom, chosen: Recipients
    ) -> None:
        super().__init__(parent, {chosen: chosen.label}, chosen, self._changed_to)
        self._screen, self._classroom, self.chosen = screen, classroom, chosen
        self._load()

    def _load(self) -> None:
        def offer(groups: dict[str, list[Account]]) -> None:
            named = (Recipients(tuple(pupils), name) for name, pupils in groups.items())
            options: dict[Recipients | None, str]
            options = {each: each.label for each in (Recipients(), *named, self.chosen)}
            self.set_options(options | {None: _("Choose pupils…")}, self.chosen)

        self._screen.run(Groups(self._classroom).all, offer)

    def _changed_to(self, recipients: Recipients | None) -> None:
        if recipients is None:
            self.value = self.chosen
            self._screen.run(self._classroom.pupils, self._pick)
        else:
            self.chosen = recipients

    def _pick(self, pupils: list[Account]) -> None:
        def choose() -> None:
            chosen = Recipients(tuple(table.ticked), name.get().strip())
            keep = partial(Groups(self._classroom).put, chosen.group, chosen.pupils)
            dialog.attempt(keep if chosen.group else lambda: None, lambda _kept: self._take(chosen))

        def follow_ticks() -> None:
            enable(done, table.ticked)

        text = _("Click each pupil. Name the group if you want to use it again.")
        dialog = FormDialog(self._screen, _("Who is it for?"), text)
        columns: list[TableColumn[Account]] = [
            TableColumn(_("Pupil"), lambda pupil: pupil.username, 200),
            TableColumn(_("Home class"), lambda pupil: pupil.home_class),
        ]
        ticked = self.chosen.pupils
        table = TickTable(dialog.body, _("Set to"), columns, pupils, ticked, on_tick=follow_ticks)
        table.pack(fill="x", pady=(0, px(8)), before=dialog.form)
        name = dialog.form.add_entry(_("Group"), self.chosen.group)
        done = dialog.add_submit(_("OK"), choose)
        follow_ticks()

    def _take(self, recipients: Recipients) -> None:
        self.chosen = recipients
        self._load()
