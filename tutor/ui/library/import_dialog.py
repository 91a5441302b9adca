"""The dialogs that bring records in from files or text."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import ttkbootstrap as ttk

from gomoku import Rule
from records import SUFFIXES, ReadOptions, parse_tags
from tutor.common.game_words import rule_names, size_names
from tutor.data.games import SavedGameStore
from tutor.export.record_files import describe
from tutor.i18n import _, explain
from tutor.jobs.engine_worker import JobContext
from tutor.library.bulk_actions import ImportReport, import_games
from tutor.ui.library.rule_dialog import ask_for_rule
from tutor.ui.shell.file_dialogs import ask_for_folder, ask_to_open_many
from tutor.ui.shell.progress_dialog import run_behind
from tutor.ui.shell.routes import StudyRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import (
    Form,
    Paragraph,
    ScrollingText,
    button,
)
from tutor.ui.widgets.encoding_picker import encoding_choice
from tutor.ui.widgets.theme import px


class ImportDialog(dialogs.Dialog):
    """`on_done` is called when the import has ended, however it ended."""

    def __init__(
        self, screen: Screen, games: SavedGameStore, on_done: Callable[[ImportReport], object]
    ) -> None:
        message = _("Most programs' files can be read, and any text or link that holds the moves.")
        super().__init__(screen, _("Import games"), message, width=520)
        self._screen, self._games, self._on_done = screen, games, on_done
        rules: dict[Rule | None, str] = {None: _("Ask me")}
        sizes: dict[int | None, str] = {None: _("As the file says, or 15×15")}
        rules |= rule_names().items()
        sizes |= size_names().items()
        form = Form(self.body)
        form.pack(fill="x")
        self._rule = form.add_choice(_("Rule, if not given"), rules, None)
        self._size = form.add_choice(_("Size, if not given"), sizes, None)
        self._encoding = form.add(_("Text encoding"), encoding_choice(form))
        self._tags = form.add_entry(_("Add tags"))
        pick = ttk.Frame(self.body)
        pick.pack(fill="x", pady=px(8))
        button(pick, _("Choose files…"), self._choose_files, "primary").pack(side="left")
        button(pick, _("Choose a folder…"), self._choose_folder).pack(side="left", padx=px(6))
        Paragraph(self.body, _("Or paste a record here:"), muted=True).pack(fill="x")
        self.first_focus = self.text = tk.Text(self.body, height=3, width=1, font=theme.BODY)
        self.text.pack(fill="x")
        self.add_button(_("Cancel"))
        self.add_button(_("Import the text"), self._import_text, closes=False)

    def _choose_files(self) -> None:
        patterns = [f"*{each}" for suffix in SUFFIXES for each in (suffix, suffix.upper())]
        if paths := ask_to_open_many(self, {_("Game records"): " ".join(patterns)}):
            self._start(paths)

    def _choose_folder(self) -> None:
        if folder := ask_for_folder(self, "", must_exist=True):
            self._start([folder])

    def _import_text(self) -> None:
        if text := self.text.get("1.0", "end").strip():
            self._start(text)
        else:
            self.text.focus_set()

    def _start(self, source: Sequence[Path] | str, earlier: ImportReport | None = None) -> None:
        """`earlier` is the report of the pass that held these files back."""
        screen, games = self._screen, self._games
        options = ReadOptions(self._rule.value, self._size.value, self._encoding.value, doubts=True)
        tags = parse_tags(self._tags.get())
        # A pasted text stays in this dialog until it has been read, so that a slip can be mended.
        progress = dialogs.Dialog(self, _("Importing…"), on_cancel=lambda: task.stop())
        bar = ttk.Progressbar(progress.body, mode="indeterminate")
        bar.pack(fill="x", pady=px(6))
        bar.start(60)
        count = Paragraph(progress.body, muted=True)
        count.pack(fill="x")
        progress.add_button(_("Stop"), progress.cancel, closes=False)

        def advance(done: int) -> None:
            if count.winfo_exists():
                count.set(_("Games read: {count}").format(count=f"{done:,}"))

        def finish(report: ImportReport) -> None:
            if report.held and not report.failure and self.winfo_exists():
                self._confirm_encoding(report, finish)
                return
            keep_open = isinstance(source, str) and not report.first and self.winfo_exists()
            if self.winfo_exists() and not keep_open:
                self.destroy()

            def conclude(changed: int | None = None) -> None:
                if changed is not None:  # The question was answered, so nothing is assumed.
                    report.assumed.clear()
                _show_report(self if keep_open else screen, screen, report, games)
                self._on_done(report)

            unruled = {game_id: rule for rule, ids in report.assumed.items() for game_id in ids}
            # Only a game's owner may change it, so a teacher is not asked.
            if unruled and games.are_own and not report.failure:
                question = _("Games that name no rule: {count}. Which were they played under?")
                question = question.format(count=len(unruled))
                ask_for_rule(screen, games, unruled, question, conclude)
            else:
                conclude()

        def work(context: JobContext) -> ImportReport:
            return import_games(context, games, source, options, tags, not earlier, earlier)

        task = run_behind(screen, progress, work, finish, advance)

    def _confirm_encoding(
        self, report: ImportReport, finish: Callable[[ImportReport], None]
    ) -> None:
        """Shows how the held files read, before any garbled name is saved."""
        held, report.held = report.held, []
        message = _(
            "These files may not be in Unicode. If the text looks wrong, choose its encoding."
        )
        skip = partial(finish, report)
        dialog = dialogs.Dialog(self, _("Text encoding"), message, on_cancel=skip, width=520)
        preview = ScrollingText(dialog.body, height=6)

        def show(encoding: str | None) -> None:
            self._encoding.value = encoding
            lines = []
            for file in held:
                name = encoding or file.encoding
                text = file.preview.encode(file.encoding, "replace").decode(name, "replace")
                lines.append(f"{Path(file.source).name} ({name}): {text}")
            preview.set("\n".join(lines))

        encoding_choice(dialog.body, show).pack(fill="x", pady=(0, px(6)))
        preview.pack(fill="x")
        show(None)
        resume = partial(self._start, [Path(file.source) for file in held], report)
        dialog.add_button(_("Skip these files"), skip)
        dialog.add_button(_("Import these files"), resume, default=True)


def _show_report(
    parent: tk.Misc, screen: Screen, report: ImportReport, games: SavedGameStore
) -> None:
    summary = _("Added: {added} · Already here: {duplicates} · Not readable: {lost}").format(
        added=report.added, duplicates=report.duplicates, lost=report.lost
    )
    lines = [explain(report.failure)] if report.failure else []
    lines += map(describe, report.problems)
    text = _("Where no rule was given, {rule} was assumed.")
    lines += (text.format(rule=rule_names()[rule]) for rule in sorted(report.assumed))
    if report.corrected:
        summary += "\n" + _("Games whose rule was changed: {count}").format(count=report.corrected)
    if lines:
        dialog = dialogs.Dialog(parent, _("Import games"), summary, width=620)
        ScrollingText(dialog.body, "\n".join(lines), height=8).pack(fill="x")
        dialog.add_button(_("OK"), default=True)
    else:
        study = partial(screen.app.show, StudyRoute(game_id=report.first, owner_id=games.owner_id))
        alone = report.added + report.duplicates == 1
        screen.app.toast(summary, "success", (_("Open"), study) if alone else None)
