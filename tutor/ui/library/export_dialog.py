"""The dialog that writes records to a file, with a preview of diagrams."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterable
from functools import partial

import ttkbootstrap as ttk

from records import GameRecord
from tutor.data.chosen_files import file_name
from tutor.export.record_files import DIAGRAMS, DiagramStyle, RecordExporter, diagram_of
from tutor.i18n import _
from tutor.jobs.background_thread import BackgroundJob
from tutor.library.bulk_actions import export_games
from tutor.ui.shell.file_dialogs import ask_to_save
from tutor.ui.shell.progress_dialog import run_behind
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.controls import DropDownChoice, Form, Switch, pack_if
from tutor.ui.widgets.theme import px

_PREVIEW = 230


class ExportDialog(dialogs.Dialog):
    """`records(kind, with_comments)` is run on a thread. Pictures show the ends of their games.

    `length` is the number of moves in the longest of them.
    """

    def __init__(
        self,
        screen: Screen,
        name: str,
        records: Callable[[str, bool], Iterable[GameRecord]],
        length: int,
    ) -> None:
        super().__init__(screen, _("Export"), width=520)
        self._screen, self._stem, self._records = screen, name, records
        self._drawing: BackgroundJob | None = None
        kinds = {
            "sgf": _("SGF: keeps everything"),
            "lib": _("RenLib: one library with variations and comments"),
            "psq": _("PSQ: for Piskvork and Gomocup"),
            "c5": _("C5: for Chinese competitions"),
            "moves": _("Move list"),
            "png": _("Numbered diagram (PNG)"),
            "svg": _("Numbered diagram (SVG)"),
            "gif": _("Animation (GIF)"),
        }
        self.first_focus = self._kind = DropDownChoice(self.body, kinds, "sgf", self._show_options)
        self._kind.pack(fill="x")
        self._comments = Switch(
            self.body, _("Include the coach's and the teacher's comments"), True
        )
        self._build_diagram_options(length)
        self._show_options()
        self.add_submit(_("Save as…"), self._save)

    def _build_diagram_options(self, length: int) -> None:
        self._diagram = frame = ttk.Frame(self.body)
        room = ttk.Frame(frame, width=px(_PREVIEW), height=px(_PREVIEW))
        room.pack(side="right")
        self.preview = ttk.Label(room)
        self.preview.place(relx=0.5, rely=0.5, anchor="center")
        self._cropped = Switch(frame, _("Crop to the stones"), False, self._show_options)
        self._monochrome = Switch(frame, _("Black and white"), False, self._show_options)
        form = Form(frame)
        starts = {move: _("Move {number}").format(number=move) for move in range(1, length + 1)}
        starts[length + 1] = _("No numbers")
        self._first = form.add(
            _("Number from"), DropDownChoice(form, starts, 1, self._show_options, 11)
        )
        self._from_one = Switch(frame, _("Count that move as 1"), False, self._show_options)
        for control in (self._cropped, self._monochrome, form, self._from_one):
            control.pack(anchor="w", pady=(0, px(8)))

    @property
    def _style(self) -> DiagramStyle:
        return DiagramStyle(
            self._cropped.value, self._monochrome.value, self._first.value, self._from_one.value
        )

    @property
    def _takes_comments(self) -> bool:
        return self._kind.value in ("sgf", "lib")

    def _show_options(self, _value: object = None) -> None:
        kind, style, side = self._kind.value, self._style, px(_PREVIEW)
        pack_if(self._comments, self._takes_comments, anchor="w", pady=(px(10), 0))
        pack_if(self._diagram, kind in DIAGRAMS, fill="x", pady=(px(10), 0))

        def draw() -> bytes:
            return diagram_of(next(iter(self._records(kind, False))), style).png(side)

        def show(picture: bytes) -> None:
            if self.winfo_exists():
                self._picture = tk.PhotoImage(master=self, data=picture)
                self.preview.configure(image=self._picture)

        if self._drawing:
            self._drawing.cancel()
        if kind in DIAGRAMS:
            self._drawing = self._screen.run(draw, show)

    def _save(self) -> None:
        screen, kind = self._screen, self._kind.value
        suffix = ".txt" if kind in ("c5", "moves") else f".{kind}"
        path = ask_to_save(self, "", (file_name(self._stem) or "game") + suffix, kind.upper())
        if not path:
            return
        records = partial(self._records, kind, self._comments.value and self._takes_comments)
        export = RecordExporter(kind, self._style)
        self.destroy()
        waiting = dialogs.Dialog(screen, _("Exporting…"), on_cancel=lambda: task.cancel())
        waiting.add_button(_("Cancel"), waiting.cancel, closes=False)

        def finish(lost: list[str]) -> None:
            saved = _("Saved as {path}").format(path=path)
            screen.app.toast("\n".join([saved, *lost]), "warning" if lost else "success")

        task = run_behind(
            screen, waiting, lambda job: export_games(job, records(), export, path), finish
        )
