"""A teacher picks a line of an opening library for pupils to drill."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ttkbootstrap as ttk

from gomoku import Color, Point, opening_of
from records import GameEntry, GameRecord, ReadProblem, read_paths
from tutor.common.errors import UnusableMaterialError
from tutor.common.game_words import opening_name
from tutor.common.shape_words import side_name
from tutor.course.lesson_store import LessonStore
from tutor.course.opening_drills import make_drill
from tutor.data.games import SavedGameStore
from tutor.i18n import _
from tutor.ui.shell.app import App
from tutor.ui.shell.file_dialogs import ask_to_open
from tutor.ui.shell.routes import CreateOpeningDrillRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_and_panel import BoardAndPanel
from tutor.ui.widgets.board_overlays import GhostStone
from tutor.ui.widgets.controls import (
    Form,
    Panel,
    Paragraph,
    Switch,
    button,
    enable,
    menu_button,
    pack_row,
    set_text,
    toolbar,
)
from tutor.ui.widgets.theme import px

RECORDS_OFFERED = 15


class CreateOpeningDrillScreen(Screen):
    """It opens on a `node` of a `record`, or asks for a library."""

    def __init__(self, app: App, route: CreateOpeningDrillRoute) -> None:
        super().__init__(app)
        self._record, self._node = route.record, route.node
        self._entries: list[GameEntry] = []
        self._suggested_title = ""
        view = BoardAndPanel(self, self._follow)
        self.board = view.board
        self.board.numbers, self.board.hover = True, False
        Paragraph(view.panel, _("A line to drill"), font=theme.TITLE).pack(
            fill="x", pady=(0, px(8))
        )
        sources = toolbar(view.panel)
        pack_row(
            button(sources, _("Open a library file…"), self._pick_file),
            menu_button(sources, _("My records"), self._record_items),
        )
        words = Panel(view.panel, theme.SKY)
        words.pack(fill="x", pady=(0, px(8)))
        self._advice = Paragraph(words)
        self._advice.pack(fill="x")
        self._build_form(view.panel)
        self.run(SavedGameStore(app.session).entries, self._entries.extend)
        self._draw()

    def _build_form(self, panel: ttk.Frame) -> None:
        form = Form(panel)
        form.pack(fill="x")
        self._title = form.add_entry(_("Title"))
        sides = {color: side_name(color) for color in Color}
        self._side = form.add_choice(_("Pupils play"), sides, Color.BLACK)
        self._variations = Switch(panel, _("Also the other side's later variations"))
        self._variations.pack(anchor="w", pady=px(8))
        self._add = button(panel, _("Add the drill"), self._save, "primary big")
        self._back = button(panel, _("Take a move back"), self._retreat, "link")
        pack_row(self._add, self._back)

    def remember(self) -> CreateOpeningDrillRoute:
        return CreateOpeningDrillRoute(record=self._record, node=self._node)

    def _record_items(self) -> list[tuple[str, Callable[[], object] | None]]:
        """Libraries come first, since they have the most moves."""
        largest = sorted(self._entries, key=lambda entry: -entry.nodes)[:RECORDS_OFFERED]
        load = SavedGameStore(self.app.session).load
        return [
            (_name_of(entry), partial(self.run, partial(load, entry.id), self._open))
            for entry in largest
        ] or [(_("No records yet"), None)]

    def _pick_file(self) -> None:
        if path := ask_to_open(
            self, _("Open a library file…"), {_("Opening libraries"): "*.lib *.sgf"}
        ):
            self._advice.set(_("Opening…"))
            self.run(partial(_first_record, path), self._open, self._fail)

    def _fail(self, error: Exception) -> None:
        self._draw()
        self.app.report(error)

    def _open(self, record: GameRecord) -> None:
        self._record, self._node = record, 0
        self._draw()

    def _follow(self, point: Point) -> None:
        if self._record and (child := self._record.tree.child(self._node, point)) is not None:
            self._node = child
            self._draw()

    def _retreat(self) -> None:
        if self._record:
            self._node = self._record.tree.parent(self._node) or 0
            self._draw()

    def _draw(self) -> None:
        record, node = self._record, self._node
        enable(self._back, node)
        enable(self._add, record)
        if record is None:
            self._advice.set(_("Open a RenLib or SGF file, or choose one of your records."))
            return
        position, tree = record.position(node), record.tree
        moves = filter(None, map(tree.move, tree.children(node)))
        self.board.show(position, [GhostStone(move, position.to_move) for move in moves])
        self._advice.set(
            _(
                "Click the faint stones to follow a line. Pupils learn it up to here, and then"
                " along the library's main line to its end."
            )
        )
        if self._title.get() == self._suggested_title:
            opening = opening_of(position)
            self._suggested_title = opening_name(opening) if opening else record.title
            set_text(self._title, self._suggested_title)

    def _save(self) -> None:
        record, node, session = self._record, self._node, self.app.session
        title = self._title.get().strip() or _("A line to drill")
        side, with_variations = self._side.value, self._variations.value

        def install() -> int:
            assert record
            drill = make_drill(record, node, side, title, with_variations)
            LessonStore(session.folder).install(session, drill)
            return len(drill.exercises)

        def added(count: int) -> None:
            self.app.back()
            text = _("Added. Positions to learn: {count}. Pupils find it under Puzzles, Openings.")
            self.app.toast(text.format(count=count), "success")

        self.run(install, added)


def _name_of(entry: GameEntry) -> str:
    return entry.title or " - ".join(filter(None, (entry.black, entry.white))) or entry.date or "?"


def _first_record(path: Path) -> GameRecord:
    found = next(read_paths([path]))
    if isinstance(found, ReadProblem):
        raise UnusableMaterialError("{file}: {cause}", file=path.name, cause=found.error)
    return found
