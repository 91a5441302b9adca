"""The textbook's own searches, a step at a time: on a typed tree, on Gomoku or on Xiangqi."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import ttkbootstrap as ttk

from gomoku import ExplainedError
from storage import write_atomically
from tutor.i18n import _, explain
from tutor.lab.page_reports import textbook_report
from tutor.lab.report import LabReport
from tutor.lab.steps.textbook_run import SEARCH_TITLES, TextbookRun, record_run
from tutor.lab.steps.tree_picture import MovePath
from tutor.lab.steps.typed_tree import parse_tree
from tutor.lab.submissions.marking import SubmissionMark, mark
from tutor.lab.submissions.submission import FUNCTIONS, new_file
from tutor.lab.xiangqi.board import PieceMove
from tutor.lab.xiangqi.fen import GAMES
from tutor.ui.lab.code_view import code_font
from tutor.ui.lab.page import lab_of
from tutor.ui.lab.pickers import seed_choice
from tutor.ui.lab.stepping import BaseSteppingPage
from tutor.ui.lab.xiangqi_board import XiangqiBoard
from tutor.ui.shell.app import App
from tutor.ui.shell.file_dialogs import ask_to_open, ask_to_save
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import (
    DropDownChoice,
    MenuItem,
    Paragraph,
    button,
    menu_button,
    pack_row,
)
from tutor.ui.widgets.dialogs import ProgressDialog, confirm, tell
from tutor.ui.widgets.theme import px


class TextbookSearchPage(BaseSteppingPage):
    def __init__(self, app: App) -> None:
        self.choices = choices = lab_of(app).textbook
        super().__init__(app, is_uct=choices.search == "uct", has_position=choices.game == "gomoku")
        self._run: TextbookRun | None = None
        self._add_choices()
        self.game_view = self._new_game_view()
        self.game_view.pack(fill="both", expand=True)
        self.key("<F5>", self._run_again)
        self._search()

    def on_position(self) -> None:
        self.lab.steps[self.lab.page] = 0
        self._search()

    def on_leave(self) -> None:
        self._keep_text()
        super().on_leave()

    def report(self) -> LabReport | None:
        scene = self.shown_scene
        return textbook_report(scene, self._run, self.step) if scene and self._run else None

    def _add_choices(self) -> None:
        choices, row = self.choices, ttk.Frame(self.body)
        row.pack(fill="x", pady=(0, px(4)), before=self.body.pack_slaves()[0])

        def choice(name: str, options: dict[Any, str], width: int) -> DropDownChoice[Any]:
            return DropDownChoice(
                row, options, getattr(choices, name), partial(self._choose, name), width
            )

        games = {"tree": _("A typed tree"), "gomoku": _("Gomoku")}
        games["xiangqi"] = _(GAMES[self.lab.xiangqi.name])
        searches = {name: _(title) for name, title in SEARCH_TITLES.items()}
        pack_row(choice("game", games, 11), choice("search", searches, 15))
        if self.is_uct:
            pack_row(seed_choice(row, self.lab.seed, self._change_seed))
        elif choices.game != "tree":
            depths = {depth: _("Depth {depth}").format(depth=depth) for depth in range(1, 5)}
            widths = {n: _("First {count} moves").format(count=n) for n in (2, 3, 5)}
            pack_row(choice("depth", depths, 8), choice("width", {**widths, 0: _("All moves")}, 12))
        pack_row(menu_button(row, _("My function"), self._file_actions))
        if choices.file:
            pack_row(ttk.Label(row, text=choices.file.name[-30:], foreground=theme.MUTED))

    def _new_game_view(self) -> BoardView | XiangqiBoard | tk.Text:
        pane = self.game_pane
        if self.choices.game == "gomoku":
            return BoardView(pane, self.play, side=120, arrow_keys=False)
        if self.choices.game == "xiangqi":
            return XiangqiBoard(pane)
        button(pane, _("Show this tree"), self._run_again).pack(side="bottom", fill="x")
        hint = _("[3, 5] is a player's choice, and {example} is chance.")
        hint = hint.format(example="{1/4: 3, 3/4: 5}")
        Paragraph(pane, hint, muted=True, font=theme.SMALL).pack(side="bottom", fill="x")
        field = tk.Text(pane, width=1, height=1, wrap="word", undo=True, font=code_font(px(16)))
        field.insert("1.0", self.choices.text)
        field.bind("<F5>", lambda _event: self._run_again())
        return field

    def show_game(self, line: MovePath) -> None:
        if isinstance(self.game_view, BoardView):
            self.game_view.show(self.lab.position, self.overlays(line))
        elif isinstance(self.game_view, XiangqiBoard):
            state, last = self.lab.xiangqi.state, None
            for move in line:
                state, last = state.play(move), move if isinstance(move, PieceMove) else last
            self.game_view.show(state, last)

    def _keep_text(self) -> None:
        if isinstance(self.game_view, tk.Text):
            self.choices.text = self.game_view.get("1.0", "end-1c")

    def _choose(self, name: str, value: object) -> None:
        setattr(self.choices, name, value)
        self.lab.steps[self.lab.page] = 0
        self.reopen()

    def _change_seed(self, seed: int) -> None:
        self.lab.set_seed(seed)
        self.on_position()

    def _run_again(self) -> None:
        self._keep_text()
        self.winfo_toplevel().focus_set()  # The arrow keys step again.
        self.on_position()

    def _search(self) -> None:
        choices, lab = self.choices, self.lab
        self.cancel_requests()
        self.clear(_("Searching…"), "")
        try:
            games = {"gomoku": lab.position, "xiangqi": lab.xiangqi.state}
            game: Any = games.get(choices.game) or parse_tree(choices.text)
        except ExplainedError as error:
            return self._fail(error)
        width = choices.width or None
        self._run = TextbookRun(game, choices.search, choices.depth, width, lab.seed, choices.file)
        self.ask(record_run, self._run, on_done=self.receive, on_error=self._fail, lane="lab 0")
        return None

    def _fail(self, error: Exception) -> None:
        if isinstance(error, ExplainedError):
            self.clear(_("There is nothing to step through."), explain(error))
        else:
            self.app.report(error)

    def _file_actions(self) -> Iterator[MenuItem | None]:
        for name, (_search, title) in FUNCTIONS.items():
            yield _("New file: {function}…").format(function=_(title)), partial(self._new, name)
        yield _("Open a file…"), self._open
        yield None
        file = self.choices.file
        yield _("Read it again (F5)"), self._run_again if file else None
        yield _("Match it against the original"), partial(self._match, file) if file else None
        yield _("Use the originals"), partial(self._choose, "file", None) if file else None

    def _new(self, name: str) -> None:
        def use(path: Path) -> None:
            self.choices.search = FUNCTIONS[name][0]
            self._use(path)
            self.app.toast(_("Change {file} in any editor, then press F5.").format(file=path.name))

        if path := ask_to_save(self, _("My function"), f"my_{name}.py"):
            self.run(partial(write_atomically, path, new_file(name)), lambda _result: use(path))

    def _open(self) -> None:
        if path := ask_to_open(self, _("My function"), {"Python": "*.py"}):
            text = _(
                "Each file is a program, and runs with your rights. Read it before you run it."
            )
            confirm(self, path.name, text, _("Run it"), partial(self._use, path))

    def _use(self, path: Path) -> None:
        self.choices.game = "gomoku"
        self._choose("file", path)

    def _match(self, file: Path) -> None:
        def finish(outcome: list[SubmissionMark] | Exception) -> None:
            dialog.destroy()
            if isinstance(outcome, Exception):
                return self._fail(outcome)
            lines = [f"{', '.join(each.functions)}: {each.score.summary()}" for each in outcome]
            rules = _("The board was 9×9, and both sides had the same number of nodes a move.")
            tell(self, file.name, "\n\n".join([*lines, rules]))
            return None

        dialog = ProgressDialog(self, _("Match it against the original"), lambda: request.cancel())
        request = self.submit(
            mark,
            file,
            seed=self.lab.seed,
            on_done=finish,
            on_error=finish,
            on_progress=lambda done: dialog.advance(*done),
            lane="lab 1",
        )
