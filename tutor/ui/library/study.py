"""Replaying and studying a record: the board, its tree, comments, marks and analysis."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial

import ttkbootstrap as ttk

from gomoku import Move, Point, Position
from tutor.data.settings import STUDY_MOVE_NUMBERS
from tutor.i18n import _
from tutor.library.study import Study, new_study
from tutor.ui.library.analysis import AnalysisPanel
from tutor.ui.library.board_screen import BaseBoardScreen, note_overlays
from tutor.ui.library.captions import caption, news_of, place_of, title_of
from tutor.ui.library.click_modes import ClickModeToolbar
from tutor.ui.library.next_moves import NextMoveOverlays
from tutor.ui.library.study_menu import StudyMenus
from tutor.ui.library.variation_view import VariationView
from tutor.ui.library.viewer_panel import RecordViewerPanel
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import StudyRoute, StudySlidesRoute
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.board_overlays import GhostStone
from tutor.ui.widgets.controls import (
    Paragraph,
    Switch,
    button,
    clear,
    enable,
    icon_button,
    menu_button,
    pack_if,
    restyle,
    row,
)
from tutor.ui.widgets.scrolling import add_scrollbar, wheel
from tutor.ui.widgets.theme import px

_AUTOPLAY_MILLISECONDS = 900
_FAR = 10_000


class StudyScreen(BaseBoardScreen):
    """Opens a stored game, a `record` or a `position`; with none, the last thing studied.

    A stored game opens in the viewer, where `viewer` takes the place of the editing tools.
    """

    def __init__(self, app: App, route: StudyRoute) -> None:
        super().__init__(app, self._click, on_right_click=self._erase, arrow_keys=False)
        self._is_open = self._leaving_for_a_look = self._saving = False
        self._playing: object = None  # a token of the current run of the automatic replay
        self._position = Position()
        self._route = route
        self.viewer: RecordViewerPanel | None = None
        if route.game_id:
            Paragraph(self.panel, _("Opening…"), muted=True).pack(fill="x")
            games = app.games(route.owner_id)
            load = partial(Study.open, games, route.game_id, with_annotation=route.with_annotation)
            self.run(load, self._open, self._fail)
        elif route.record:
            self._open(Study(app.games(), route.record))
        elif route.position:
            self._open(new_study(app.games(), route.position))
        else:
            self._open(route.study or app.state.study or new_study(app.games()))

    def remember(self) -> Route:
        if not self._is_open:
            return self.app.route
        return StudyRoute(study=self.study, editing=not self.viewer)

    def may_leave(self, leave: Callable[[], None]) -> bool:
        if not self._is_open or not self.study.is_changed:
            return True
        if self._leaving_for_a_look and self.study.games.are_own and not self.study.has_new_notes:
            return True

        def discard() -> None:
            self.study.discard()
            leave()

        title = title_of(self.study.record)
        dialogs.ask_about_changes(self, title, partial(self.save, leave), discard)
        return False

    def look_at(self, route: Route) -> None:
        """Open another screen on this position. Moves that were only tried out wait here."""
        self._leaving_for_a_look = True
        self.app.show(route)
        self._leaving_for_a_look = False

    def save(self, then: Callable[[], None] | None = None) -> None:
        def saved(_result: None) -> None:
            self._saving = False
            self.app.toast(_("Saved."), "success")
            (then or (self.app.rebuild if was_copy else self.refresh))()

        def failed(error: Exception) -> None:
            self._saving = False
            self.app.report(error)

        was_copy = self.study.saves_a_copy
        if not self._saving:
            self._saving = True
            self.run(self.study.save, saved, failed)

    def act(self, action: Callable[..., object], *values: object) -> Callable[[], None]:
        """A command that changes the study, and then shows it."""

        def run() -> None:
            self._playing = None
            action(*values)
            self.focus_set()
            self.refresh()

        return run

    def _fail(self, error: Exception) -> None:
        app = self.app
        app.back()
        app.report(error)

    # Layout

    def _open(self, study: Study) -> None:
        self.study = self.app.state.study = study
        self._is_open = True
        self._menus = StudyMenus(self, study, self.act, self.look_at, self.refresh)
        route = self._route
        is_game = route.game_id and not study.is_library
        is_editing = not is_game if route.editing is None else route.editing
        if route.node is not None:
            study.go_to(route.node)
        elif route.game_id and not is_editing:
            study.go_to(study.record.tree.main_length)
        study.symmetry = route.symmetry or study.symmetry
        clear(self.panel)
        self._build_heading(is_editing)
        self._build_steps(row(self.panel))
        self._news = Paragraph(self.panel, font=theme.SMALL)
        self._news.pack(fill="x", pady=(px(4), 0))
        self._next_moves = NextMoveOverlays(self, study, self._draw_board)
        self._bind_keys()
        (self._build_editor if is_editing else self._build_viewer)(row(self.panel, "bottom"))
        self.refresh()

    def _build_viewer(self, bottom: ttk.Frame) -> None:
        study = self.study
        review = button(bottom, _("Review with the coach"), self._menus.review, "primary")
        pack_if(review, study.record.tree.main_length, fill="x")
        self.viewer = RecordViewerPanel(self.panel, self, study, self._go_to)
        self.viewer.pack(fill="both", expand=True)

    def _build_editor(self, bottom: ttk.Frame) -> None:
        middle = ttk.Frame(self.panel)
        middle.pack(fill="both", expand=True, pady=(px(2), 0))
        middle.columnconfigure(0, weight=1)
        middle.rowconfigure(0, weight=3)
        middle.rowconfigure(2, weight=2)
        self.tree_view = VariationView(middle, self._go_to)
        self.tree_view.grid(row=0, column=0, sticky="nsew")
        self._build_tools(ttk.Frame(middle)).grid(row=1, column=0, sticky="ew", pady=px(6))
        self._build_comment(ttk.Frame(middle)).grid(row=2, column=0, sticky="nsew")
        self.analysis = AnalysisPanel(bottom, self, self._draw_board, self._add_line)
        self.analysis.pack(fill="x")
        self._bind_editing_keys()

    def _build_heading(self, is_editing: bool) -> None:
        top, study = row(self.panel, gap=0), self.study
        if is_editing:
            menu_button(top, _("More"), self._menus.more).pack(side="right")
        else:
            edit = partial(self.app.replace, StudyRoute(study=study, editing=True))
            button(top, _("Edit"), edit, icon="pencil").pack(side="right")
        button(top, _("Export…"), self._menus.export).pack(side="right", padx=px(4))
        self._save = button(top, _("Save"), self.save, "primary")
        pack_if(self._save, is_editing, side="right", padx=(px(8), 0))
        self._title = ttk.Label(top, font=theme.HEADING, width=1)
        self._title.pack(side="left", fill="x", expand=True)
        self._caption = Paragraph(self.panel, muted=True, font=theme.SMALL)
        self._caption.pack(fill="x")
        if is_editing and not study.games.are_own:
            text = _("Your notes are saved beside the pupil's game, which does not change.")
            note = Paragraph(self.panel, font=theme.SMALL)
            note.set(text, theme.INFO)
            note.pack(fill="x")
        elif study.annotation and study.games.are_own:
            text = _("Notes by {teacher}, {date}").format(
                teacher=study.annotation.teacher, date=study.annotation.date[:10]
            )
            self._version = Switch(row(self.panel, gap=4), text, study.shows_annotation, self._swap)
            self._version.pack(side="left")

    def _build_steps(self, bar: ttk.Frame) -> None:
        step = partial(self.act, self.study.step)
        self._backwards = [
            icon_button(bar, "chevron-bar-left", _("To the start (Home)"), step(-_FAR)),
            icon_button(bar, "chevron-left", _("One move back (←)"), step(-1)),
        ]
        self._play = icon_button(bar, "play-fill", _("Play or pause (Space)"), self._autoplay)
        self._forwards = [
            icon_button(bar, "chevron-right", _("One move on (→)"), step(1)),
            icon_button(bar, "chevron-bar-right", _("To the end (End)"), step(_FAR)),
        ]
        self._play_on = menu_button(bar, _("Play on"), self._menus.play_on)
        self._play_on.pack(side="right")
        self._status = ttk.Label(bar, width=1)
        self._status.pack(side="left", fill="x", expand=True, padx=px(6))

    def _build_tools(self, bar: ttk.Frame) -> ttk.Frame:
        study, act = self.study, self.act
        self.tools = ClickModeToolbar(bar, study, self.refresh)
        self.tools.pack(side="left", fill="y")
        add = partial(icon_button, bar, side="right")
        add("easel", _("Projector mode (F5)"), self._project)
        add("symmetry-vertical", _("Mirror"), act(study.mirror))
        add("arrow-clockwise", _("Rotate"), act(study.turn))
        self._redo = add("arrow-90deg-right", _("Redo the edit (Ctrl+Y)"), act(study.redo))
        self._undo = add("arrow-90deg-left", _("Undo the edit (Ctrl+Z)"), act(study.undo))
        return bar

    def _build_comment(self, box: ttk.Frame) -> ttk.Frame:
        self.comment = text = tk.Text(box, wrap="word", height=2, width=1, font=theme.BODY)
        text.configure(background=theme.PAPER, padx=px(8), pady=px(6), relief="flat")
        text.grid(row=0, column=0, sticky="nsew")
        add_scrollbar(box, text)
        self._prompt = ttk.Label(text, text=_("Write a comment on this move"), cursor="xterm")
        self._prompt.configure(foreground=theme.MUTED, background=theme.PAPER)
        self._prompt.bind("<Button-1>", lambda _event: text.focus_set())
        text.bind("<<Modified>>", self._typed)
        text.bind("<Tab>", lambda _event: self._leave_comment())
        for event in ("<FocusIn>", "<FocusOut>"):
            text.bind(event, lambda _event: self._show_state())
        return box

    def _bind_keys(self) -> None:
        study, act = self.study, self.act
        steps = {"Left": -1, "Right": 1, "Prior": -10, "Next": 10, "Home": -_FAR, "End": _FAR}
        for key, count in steps.items():
            self.key(f"<{key}>", act(study.step, count))
        self.key("<Up>", act(study.switch, -1))
        self.key("<Down>", act(study.switch, 1))
        self.key("<Control-c>", self._menus.copy_moves)
        self.key("<F5>", self._project)
        for widget in (self, self.board):
            widget.bind("<space>", lambda _event: self._autoplay())
        wheel(self.board, self._step)

    def _bind_editing_keys(self) -> None:
        study, act = self.study, self.act
        keys: dict[str, Callable[[], object]] = {
            "<Control-z>": act(study.undo),
            "<Control-y>": act(study.redo),
            "<Delete>": act(lambda: study.delete_branch() if study.can_delete else None),
            "<Control-s>": self.save,
            "<Control-g>": self._menus.type_moves,
            "<Escape>": self._leave_comment,
        }
        for sequence, action in keys.items():
            self.key(sequence, action)
        wheel(self.tree_view.canvas, self._step)

    # Showing the study

    def refresh(self) -> None:
        study = self.study
        self._position = study.position
        self._next_moves.follow()
        if self.viewer:
            self.viewer.refresh()
        else:
            self.tree_view.show(study.record, study.node)
            if self.comment.get("1.0", "end-1c") != study.note.comment:
                self.comment.replace("1.0", "end", study.note.comment)
                self.comment.edit_modified(False)
            self.analysis.follow(self._position)
        self._draw_board()
        self._title.configure(text=title_of(study.record))
        self._caption.set(caption(study.record, study.node))
        self._news.set(news_of(study), theme.INFO)
        self._status.configure(text=place_of(study))
        self._show_state()

    def _draw_board(self) -> None:
        self.board.symmetry = self.study.symmetry
        self.board.hover = not self.viewer and self.tools.plays_moves
        found = [] if self.viewer else list(self.analysis.overlays())
        # A line that is laid out has numbers of its own.
        has_line = any(isinstance(each, GhostStone) for each in found)
        self.board.numbers = self.app.session.settings.get(STUDY_MOVE_NUMBERS) and not has_line
        known = () if found else self._next_moves.overlays()
        drawn = [
            *known,
            *found,
            *note_overlays(self.study.note),
            *(self.viewer or self.tools).overlays(),
        ]
        self.board.show(self._position, drawn)

    def _show_state(self) -> None:
        study = self.study
        self._save.configure(text=_("Save a copy") if study.saves_a_copy else _("Save"))
        enable(self._save, study.is_changed or not study.game_id)
        restyle(
            self._play, "neutral", "pause-fill" if self._playing else "play-fill", icon_only=True
        )
        enable(self._play, len(study.record.tree) > 1)
        enable(self._play_on, not self._position.outcome)
        for widget in self._backwards:
            enable(widget, study.node)
        for widget in self._forwards:
            enable(widget, study.record.tree.leaf(study.node) > study.node)
        if self.viewer:
            return
        enable(self._undo, study.can_undo)
        enable(self._redo, study.can_redo)
        if study.note.comment or str(self.tk.call("focus")) == str(self.comment):
            self._prompt.place_forget()
        else:
            self._prompt.place(x=0, y=0)

    # Input

    def _click(self, point: Point) -> None:
        if self.viewer:
            self._look_at_stone(point)
        elif self._is_open:
            self.act(self.tools.use, point)()

    def _look_at_stone(self, point: Point) -> None:
        """A stone leads to its move, and so does the point of a move that comes next."""
        study, tree = self.study, self.study.record.tree
        known = (*tree.path(study.node), *tree.children(study.node))
        if node := next((each for each in known if tree.move(each) == point), None):
            self._go_to(node)
        else:
            self.app.toast(_("Press Edit to try other moves."))

    def _go_to(self, node: int) -> None:
        self.act(self.study.go_to, node)()

    def _step(self, count: int) -> None:
        self.act(self.study.step, count)()

    def _add_line(self, moves: Sequence[Move]) -> None:
        self.act(self.study.add_line, moves)()

    def _erase(self, point: Point) -> None:
        if self._is_open and not self.viewer:
            self.act(self.study.erase, point)()

    def _typed(self, _event: object) -> None:
        if self.comment.edit_modified():
            self.comment.edit_modified(False)
            self._playing = None
            self.study.set_comment(self.comment.get("1.0", "end-1c"))
            self._show_state()

    def _leave_comment(self) -> str:
        self.act(lambda: None)()
        return "break"

    def _autoplay(self) -> None:
        token = self._playing = None if self._playing else object()
        if token and self.study.record.tree.leaf(self.study.node) == self.study.node:
            self.study.go_to(0)

        def advance() -> None:
            if self._playing is token and token:
                study = self.study
                study.step(1)
                self._playing = token if study.record.tree.leaf(study.node) > study.node else None
                self.refresh()
                self.later(_AUTOPLAY_MILLISECONDS, advance)

        advance()
        self._show_state()

    def _project(self) -> None:
        self.look_at(StudySlidesRoute(study=self.study))

    def _swap(self, with_annotation: bool) -> None:
        study = self.study
        self._version.value = study.shows_annotation  # until the other version has opened
        node = min(study.record.tree.depth(study.node), study.record.tree.main_length)
        self.app.replace(
            StudyRoute(
                game_id=study.game_id,
                with_annotation=with_annotation,
                node=node,
                editing=not self.viewer,
            )
        )
