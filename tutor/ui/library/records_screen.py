"""The list of records: find, open, rename, delete, import and export."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import ttkbootstrap as ttk

from gomoku import Position, format_moves
from records import GameEntry, GameRecord
from tutor.classroom.roster.classroom import Classroom
from tutor.data.settings import SHOWN_CLASS
from tutor.i18n import _
from tutor.jobs.background_thread import BackgroundJob
from tutor.library.bulk_actions import (
    ImportReport,
    commented,
    delete_games,
    restore_games,
    save_game,
)
from tutor.library.teacher_notes import mark_read
from tutor.ui.library.board_screen import copy_moves
from tutor.ui.library.captions import game_columns, summary_of, title_of
from tutor.ui.library.details_dialog import RecordDetailsDialog
from tutor.ui.library.export_dialog import ExportDialog
from tutor.ui.library.filters import FilterBar
from tutor.ui.library.import_dialog import ImportDialog
from tutor.ui.library.rule_dialog import ask_for_rule
from tutor.ui.library.whose_games_picker import RecordListChoice
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import (
    PositionSearchRoute,
    PupilGameReviewRoute,
    RecordsRoute,
    ReviewRoute,
    StudyRoute,
)
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Header, Paragraph, button, enable, row
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

_SAVE_SECONDS = 2
_MOST_COPIED = 1_000


@dataclass
class _Listing:
    entries: list[GameEntry] = field(default_factory=list)
    annotated: set[str] = field(default_factory=set)
    tags: set[str] = field(default_factory=set)


def open_records(app: App, route: RecordsRoute) -> Screen:
    """A teacher who asks for no list in particular gets the games of their class."""
    is_particular = route.owner_id or route.on_pick or route.in_bin or route.filters is not None
    if app.session.is_teacher and not is_particular and (classrooms := Classroom.all(app.session)):
        from tutor.ui.library.class_games import ClassGamesScreen  # Pupils never need it.

        wanted = route.class_id or app.state.class_id or app.session.settings.get(SHOWN_CLASS)
        shown = next((each for each in classrooms if each.id == wanted), classrooms[0])
        return ClassGamesScreen(app, route, shown)
    return RecordsScreen(app, route)


class RecordsScreen(Screen):
    """A user's games, or with `owner_id` a pupil's. With `on_pick`, it only chooses a record."""

    def __init__(self, app: App, route: RecordsRoute) -> None:
        super().__init__(app, padding=12)
        self.route = route
        self._games = app.games(route.owner_id)
        self._on_pick, self._in_bin, self._selected = route.on_pick, route.in_bin, route.selected
        self._listing = _Listing()
        self._filtering: BackgroundJob | None = None
        self._last_deleted: list[str] = []
        self._build_header()
        self.filters = FilterBar(self, route.filters or {}, self._filter)
        self.filters.pack(fill="x")
        self._build_actions(row(self, "bottom", 8))
        self._build_list()
        self._bind_keys()
        self._show_selection([])
        self._load()

    def remember(self) -> Route:
        return replace(self.route, filters=self.filters.values, selected=self._selected)

    def on_show(self) -> None:
        self.table.tree.focus_set()

    # Layout

    def _build_header(self) -> None:
        header = Header(self, _("Choose a game") if self._on_pick else _("Records"))
        shown = RecordsRoute(
            on_pick=self._on_pick, owner_id=self._games.owner_id, in_bin=self._in_bin
        )
        RecordListChoice(header.actions, self, shown).pack(side="left", fill="y")
        explore = partial(self.app.show, PositionSearchRoute(owner_id=self._games.owner_id))
        button(header.actions, _("Find a position"), explore).pack(side="left", padx=px(6))
        self._import = button(header.actions, _("Import…"), self._import_games)
        self._import.pack(side="left")
        enable(self._import, not self._in_bin)

    def _build_list(self) -> None:
        body = ttk.Frame(self)
        body.pack(fill="both", expand=True, pady=(px(8), 0))
        side = ttk.Frame(body)
        side.pack(side="right", fill="y", padx=(px(10), 0))
        self._about = Paragraph(side, muted=True, font=theme.SMALL)
        self.preview = BoardView(side, side=240, coordinates=False)
        self.preview.pack()
        self._about.pack(fill="x", pady=(px(4), 0))
        title, *facts = game_columns(lambda entry: entry)
        columns: list[TableColumn[GameEntry]] = [
            replace(title, text=lambda e: "✎ " * (e.id in self._listing.annotated) + title.text(e)),
            *facts,
            TableColumn(_("Length"), lambda entry: entry.length, 60, "center"),
            TableColumn(_("Tags"), self._remarks, 120),
        ]
        self.table = Table(
            body,
            columns,
            on_open=lambda _entry: self._restore() if self._in_bin else self._open(),
            on_select=self._show_selection,
            color=lambda entry: theme.INFO if entry.id in self._listing.annotated else None,
            multiple=True,
            height=3,
        )
        self.table.pack(side="left", fill="both", expand=True)
        body.bind("<Configure>", self._fit_preview)

    def _fit_preview(self, event: Any) -> None:
        side = max(px(100), min(event.height - px(64), event.width // 4))
        self.preview.configure(width=side, height=side)

    def _build_actions(self, bar: ttk.Frame) -> None:
        """Each action has the most games that it can work on."""
        own, many = self._games.are_own, 10**9
        actions: list[tuple[str, Callable[[], object], int]] = [
            (_("Replay"), self._open, 1),
            (_("Review"), self._review, 1),
            (_("Rename…"), self._rename, own),
            (_("Details…"), self._details, own),
            (_("Rule…"), self._correct_rule, many * own),
            (_("Copy moves"), self._copy, _MOST_COPIED),
            (_("Export…"), self._export, many),
            (_("Delete"), self._delete, many * own),
        ]
        if self._in_bin:
            actions = [(_("Restore"), self._restore, many)]
        elif self._on_pick:
            actions = [(_("Choose"), self._open, 1)]
        self._buttons: list[tuple[ttk.Button, int]] = []
        for text, command, most in actions:
            widget = button(bar, text, command, "neutral" if self._buttons else "primary")
            widget.pack(side="left", padx=(0, px(6)))
            self._buttons.append((widget, most))
        self._count = ttk.Label(bar, foreground=theme.MUTED)
        self._count.pack(side="right")

    def _bind_keys(self) -> None:
        self.key("<Control-f>", self.filters.search.focus_set)
        self.key("<Control-a>", self._select_all)
        if not (self._in_bin or self._on_pick):
            self.key("<Control-o>", self._import_games)
            self.key("<Control-c>", self._copy)
            if self._games.are_own:
                self.key("<F2>", self._rename)
                self.key("<Delete>", self._delete)
                self.key("<Control-z>", lambda: self._undo_delete(self._last_deleted))

    def _remarks(self, entry: GameEntry) -> str:
        noted = [_("Teacher's notes")] if entry.id in self._listing.annotated else []
        return ", ".join([*noted, *entry.tags])

    # Listing

    def _load(self) -> None:
        games, saves = self._games, self.app.saves

        def listing() -> _Listing:
            if saves.busy:  # the game that has just ended
                saves.flush(_SAVE_SECONDS)
            entries = games.deleted_entries() if self._in_bin else games.entries()
            return _Listing(entries, games.annotated(), {tag for e in entries for tag in e.tags})

        self._count.configure(text=_("Opening…"))
        self.run(listing, self._loaded)

    def _loaded(self, listing: _Listing) -> None:
        self._listing = listing
        self.filters.offer_tags(listing.tags)
        self._filter()

    def _filter(self) -> None:
        if self._filtering:
            self._filtering.cancel()
        select = partial(self.filters.wanted().select, self._listing.entries)
        self._filtering = self.run(select, self._show)

    def _why_empty(self) -> str:
        if self._listing.entries:
            return _("No game matches this search.")
        if self._in_bin:
            return _("Deleted games stay here for 30 days.")
        return _("No games here. Finished games are saved by themselves, or you can import some.")

    def _show(self, entries: list[GameEntry]) -> None:
        self.table.set_empty_text(self._why_empty())
        self.table.set_rows(entries)
        count = _("Games: {shown} of {total}")
        total = len(self._listing.entries)
        self._count.configure(text=count.format(shown=f"{len(entries):,}", total=f"{total:,}"))
        # Scrolling far down would insert every row above, which takes too long.
        near = [entry.id for entry in self.table.rows[:2_000]]
        wanted = self._selected if self._selected in near else next(iter(near), "")
        self.table.select(lambda entry: entry.id == wanted)
        self._show_selection(self.table.selection)

    @property
    def _chosen(self) -> list[GameEntry]:
        """The table holds only the rows scrolled to. When all of those are selected, all are."""
        selection = self.table.selection
        return (
            self.table.rows if len(selection) == len(self.table.tree.get_children()) else selection
        )

    def _select_all(self) -> None:
        self.table.tree.selection_set(self.table.tree.get_children())

    def _show_selection(self, entries: list[GameEntry]) -> None:
        entries = self._chosen if entries else []
        for widget, most in self._buttons:
            enable(widget, 0 < len(entries) <= most)
        if len(entries) != 1:
            self.preview.show(Position())
            self._about.set(_("Selected: {count}").format(count=len(entries)) if entries else "")
            return
        entry = entries[0]
        self._selected = entry.id
        self.preview.show(entry.position())
        self._about.set(summary_of(entry))

    # Actions

    def _open(self) -> None:
        entry = self._chosen[0]
        if self._on_pick:
            self.run(partial(self._games.load, entry.id), self._on_pick)
            return
        app = self.app
        app.show(StudyRoute(game_id=entry.id, owner_id=self._games.owner_id))
        if self._games.are_own and entry.id in self._listing.annotated and app.is_on(StudyRoute):
            app.run(partial(mark_read, app.session, entry.id))

    def _review(self) -> None:
        route = ReviewRoute if self._games.are_own else PupilGameReviewRoute
        self.app.show(route(game_id=self._chosen[0].id, owner_id=self._games.owner_id))

    def _change(self, work: Callable[[], object]) -> None:
        self.run(work, lambda _result: self._load())

    def _rename(self) -> None:
        def rename(title: str) -> None:
            self._change(partial(self._games.change, chosen[0].id, title=title))

        if len(chosen := self._chosen) == 1:
            dialogs.ask_text(self, _("Rename"), _("Title"), rename, initial=chosen[0].title)

    def _details(self) -> None:
        game_id = self._chosen[0].id

        def save(record: GameRecord) -> None:
            self._change(partial(save_game, self._games, record, game_id))

        self.run(
            partial(self._games.load, game_id), lambda old: RecordDetailsDialog(self, old, save)
        )

    def _correct_rule(self) -> None:
        def corrected(count: int | None) -> None:
            if count is not None:
                self.app.toast(_("Games whose rule was changed: {count}").format(count=count))
                self._load()

        rules = {entry.id: entry.rule for entry in self._chosen}
        message = _(
            "Which rule were the selected games played under? Their reviews will be made again. "
            "Games against the computer or in class keep their rule."
        )
        ask_for_rule(self, self._games, rules, message, corrected)

    def _copy(self) -> None:
        if 0 < len(chosen := self._chosen) <= _MOST_COPIED:
            copy_moves(self, "\n".join(format_moves(entry.moves, " ") for entry in chosen))

    def _export(self) -> None:
        games, chosen = self._games, self._chosen

        def records(_kind: str, with_comments: bool) -> Iterator[GameRecord]:
            return (commented(games, e.id) if with_comments else games.load(e.id) for e in chosen)

        name = title_of(chosen[0]) if len(chosen) == 1 else _("Records")
        ExportDialog(self, name, records, max(entry.length for entry in chosen))

    def _import_games(self) -> None:
        def imported(report: ImportReport) -> None:
            self._selected = report.first
            self._load()

        ImportDialog(self, self._games, imported)

    def _delete(self) -> None:
        ids = [entry.id for entry in self._chosen]

        def deleted(_result: None) -> None:
            self._last_deleted = ids
            text = _("Games deleted: {count}").format(count=len(ids))
            self.app.toast(text, action=(_("Restore"), partial(self._undo_delete, ids)))
            self._load()

        if ids:
            self._selected = self._row_after(set(ids))
            self.table.tree.selection_set(())
            self.run(partial(delete_games, self._games, ids), deleted)

    def _row_after(self, ids: set[str]) -> str:
        rows = [entry.id for entry in self.table.rows]
        first = next(index for index, each in enumerate(rows) if each in ids)
        return next((each for each in rows[first:] if each not in ids), "")

    def _undo_delete(self, ids: list[str]) -> None:
        """The toast outlives this screen, so the app runs the work."""
        app, games = self.app, self._games
        ids, self._last_deleted = [each for each in ids if each not in games], []

        def restored(_result: None) -> None:
            if isinstance(app.screen, RecordsScreen):
                app.screen._selected = ids[0]
                app.screen._load()

        if ids:
            app.run(lambda: restore_games(games, ids), restored)

    def _restore(self) -> None:
        self._undo_delete([entry.id for entry in self._chosen])
