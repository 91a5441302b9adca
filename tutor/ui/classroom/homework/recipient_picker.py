"""Choosing whom a homework is for: the class, a group, or pupils picked one by one."""

import tkinter as tk
from dataclasses import dataclass
from functools import partial

import ttkbootstrap as ttk

from accounts import Account
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.groups import Groups
from tutor.i18n import _
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.controls import DropDownChoice, Form, enable
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.table import Table, TableColumn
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

    def _changed_to(self, audience: Recipients | None) -> None:
        if audience is None:
            self.value = self.chosen
            self._screen.run(self._classroom.pupils, self._pick)
        else:
            self.chosen = audience

    def _pick(self, pupils: list[Account]) -> None:
        def toggle(event: "tk.Event[tk.Misc]") -> str | None:
            if row := table.tree.identify_row(event.y):
                table.tree.selection_toggle(row)
                return "break"
            return None

        def choose() -> None:
            chosen = Recipients(tuple(table.selection), name.get().strip())
            dialog.destroy()
            if chosen.group:
                keep = partial(Groups(self._classroom).put, chosen.group, chosen.pupils)
                self._screen.run(keep, lambda _kept: self._take(chosen))
            else:
                self._take(chosen)

        text = _("Click each pupil. Name the group if you want to use it again.")
        dialog = Dialog(self._screen, _("Who is it for?"), text)
        columns: list[TableColumn[Account]] = [
            TableColumn(_("Pupil"), lambda pupil: pupil.username, 200),
            TableColumn(_("Home class"), lambda pupil: pupil.home_class),
        ]
        table = Table(
            dialog.body, columns, on_select=lambda rows: enable(done, rows), multiple=True, height=9
        )
        table.set_rows(pupils)
        table.tree.bind("<Button-1>", toggle)
        table.pack(fill="x", pady=(0, px(8)))
        form = Form(dialog.body)
        form.pack(fill="x")
        name = form.add(_("Group"), ttk.Entry(form))
        name.insert(0, self.chosen.group)
        done = dialog.add_submit(_("OK"), choose)
        enable(done, False)
        table.tree.selection_set([at for at, p in enumerate(pupils) if p in self.chosen.pupils])

    def _take(self, audience: Recipients) -> None:
        self.chosen = audience
        self._load()
