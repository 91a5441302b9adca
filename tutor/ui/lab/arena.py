"""Players against each other: one game to watch, a match, a round robin or a sweep."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from operator import attrgetter

import ttkbootstrap as ttk

from gomoku import GomokuError, Position
from tutor.common.shape_words import paragraph
from tutor.i18n import _, explain, ngettext
from tutor.lab.bots import EXAMPLE_BOT
from tutor.lab.jobs import arrange
from tutor.lab.matches.background_tournament import Arena, save_games
from tutor.lab.matches.game import PlayedGame
from tutor.lab.matches.results import (
    game_record,
    games_csv,
    games_sgf,
    result_notes,
    result_text,
    seconds_text,
    strength_chart,
)
from tutor.lab.matches.tournament import PlayerStanding, Tournament
from tutor.lab.page_reports import arena_report
from tutor.lab.report import LabReport
from tutor.ui.lab.arena_form import ArenaForm
from tutor.ui.lab.captioned_chart import CaptionedChart
from tutor.ui.lab.code_view import code_font
from tutor.ui.lab.page import BaseLabPage
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import StudyRoute
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import MenuItem, Paragraph, ScrollingText, button, enable
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

TICK_MILLISECONDS = 150


def _refuse(app: App, error: Exception) -> None:
    if isinstance(error, GomokuError | OSError):
        dialogs.tell(app.root, _("Arena"), explain(error))
    else:
        app.report(error)


class ArenaPage(BaseLabPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._shown_games = -1
        self._shown_arena: Arena | None = None
        self._has_output = False
        self._settings_panel().grid(row=0, column=0, rowspan=2, sticky="nsew", padx=(0, px(12)))
        self._standings().grid(row=0, column=1, columnspan=2, sticky="ew", pady=(0, px(6)))
        self._board_panel().grid(row=1, column=1, sticky="nsew", padx=(0, px(12)))
        self._results().grid(row=1, column=2, sticky="nsew")
        self.body.columnconfigure(1, weight=4, uniform="ninths")
        self.body.columnconfigure(2, weight=5, uniform="ninths")
        self.body.rowconfigure(1, weight=1)
        self._show_output()
        self.on_position()
        self._tick()

    def on_leave(self) -> None:
        super().on_leave()
        self._form.store()

    def on_position(self) -> None:
        if not self._is_running:
            position, is_start = self.lab.position, self.lab.arena_settings.starts_from_position
            self.board.show(position if is_start else Position(position.rules))
            self._caption.set("")

    @property
    def _is_starting(self) -> bool:
        return bool(self.lab.arranging and self.lab.arranging.pending)

    @property
    def _is_running(self) -> bool:
        return self._is_starting or bool(self.lab.arena and self.lab.arena.is_running)

    def _settings_panel(self) -> ttk.Frame:
        frame = ttk.Frame(self.body)
        row = ttk.Frame(frame)
        row.pack(side="bottom", fill="x", pady=(px(6), 0))
        self._pause = button(row, "", self._pause_or_resume)
        self._pause.pack(side="right", padx=(px(6), 0))
        self._go = button(row, "", self._start_or_stop, "primary")
        self._go.pack(fill="x")
        scroller = ScrollableFrame(frame, 240)
        scroller.pack(fill="both", expand=True)
        self._form = ArenaForm(scroller.body, self.app, self.lab, self.on_position)
        self._form.pack(fill="x")
        save_bot = partial(self.export, "my_bot.py", EXAMPLE_BOT.read_bytes)
        button(scroller.body, _("Save the example bot…"), save_bot, "link").pack(anchor="w")
        return frame

    def _board_panel(self) -> ttk.Frame:
        frame = ttk.Frame(self.body)
        self._status = Paragraph(frame, font=theme.BOLD)
        self._status.pack(fill="x")
        self._progress = ttk.Progressbar(frame)
        self._progress.pack(fill="x", pady=px(4))
        self._caption = Paragraph(frame, font=theme.SMALL)
        self._caption.pack(side="bottom", fill="x", pady=(px(4), 0))
        self.board = BoardView(frame, side=120)
        self.board.numbers = True
        self.board.pack(fill="both", expand=True)
        return frame

    def _standings(self) -> ttk.Frame:
        frame = ttk.Frame(self.body)
        score, elo, seconds = map(attrgetter, ("tally.score", "tally.elo", "seconds_a_move"))
        columns: list[TableColumn[PlayerStanding]] = [
            TableColumn(_("Player"), lambda row: row.player.name, 90),
            TableColumn(_("Result"), lambda row: row.tally.record_text(), 76, "center"),
            TableColumn(_("Score"), lambda row: f"{row.tally.score:.0%}", 54, "e", score),
            TableColumn(
                _("Time a move"), lambda row: seconds_text(seconds(row)), 100, "e", seconds
            ),
            TableColumn(_("Elo (95% interval)"), lambda row: row.tally.elo_text(), 140, "e", elo),
            TableColumn(_("Forfeits"), lambda row: row.forfeits.total(), 68, "e"),
            TableColumn(_("Verdict"), lambda row: _(row.verdict), 84, "center"),
        ]
        self.standings = Table(frame, columns, height=2)
        if self.lab.is_projected:  # No room for the Elo, which the verdict sums up.
            self.standings.tree.configure(displaycolumns=(0, 1, 2, 3, 5, 6))
        self.standings.pack(fill="x")
        self._notes = Paragraph(frame, font=theme.SMALL)
        self._notes.pack(fill="x")
        return frame

    def _results(self) -> ttk.Frame:
        frame = ttk.Frame(self.body)
        row = ttk.Frame(frame)
        row.pack(side="bottom", fill="x", pady=(px(6), 0))
        self._save = button(row, _("Save as records"), self._save_games)
        self._save.pack(side="left")
        self._pages = pages = ttk.Notebook(frame)
        self._figure = CaptionedChart(pages, _("Results appear here."), height=60)
        self._figure.configure(padding=px(6))
        self.output = ScrollingText(pages, height=2)
        self.output.text.configure(font=code_font(px(12)))
        games: list[TableColumn[PlayedGame]] = [
            TableColumn("#", lambda game: game.scheduled.number, 30, "e"),
            TableColumn(_("Black"), lambda game: game.scheduled.black.name, 70),
            TableColumn(_("White"), lambda game: game.scheduled.white.name, 70),
            TableColumn(_("Result"), result_text, 150),
        ]
        self.games = Table(
            pages,
            games,
            on_select=lambda _games: self._show_game(),
            on_open=lambda game: self.app.show(StudyRoute(record=game_record(game))),
            height=2,
        )
        pages.pack(fill="both", expand=True)
        pages.add(self._figure, text=_("Chart"))
        pages.add(self.games, text=_("Games"))
        pages.add(self.output, text=_("Bot output"))
        return frame

    def _start_or_stop(self) -> None:
        lab = self.lab
        if self._is_running:
            lab.close()
            return
        if lab.arena_settings.starts_from_position and not self.can_search():
            return
        self._form.store()
        settings = deepcopy(lab.arena_settings)
        # Not this page's own job, which would end when the page is left.
        lab.arranging = self.app.engine.submit(
            arrange,
            *(settings, lab.position, lab.seed),
            on_done=partial(lab.start_arena, settings, lab.seed),
            on_error=partial(_refuse, self.app),
        )
        self._refresh_controls()

    def _pause_or_resume(self) -> None:
        if arena := self.lab.arena:
            (arena.pause if arena.is_running and not arena.is_paused else arena.resume)()
            self._refresh_controls()

    def _tick(self) -> None:
        self._refresh()
        self.later(TICK_MILLISECONDS, self._tick)

    def _refresh(self) -> None:
        if arena := self.lab.arena:
            has_news, tournament = arena.poll(), arena.tournament
            if self._shown_arena is not arena:
                self._shown_arena, self._shown_games = arena, -1
                self.board.show(tournament.schedule[0].opening)
            if self._shown_games != len(tournament.played):
                self._shown_games, has_news = len(tournament.played), True
                self._show_results(tournament)
            if has_news:
                self._show_board()
        self._refresh_controls()

    def _show_results(self, tournament: Tournament) -> None:
        standings, chosen = tournament.standings(), self.games.selected
        self.standings.tree.configure(height=min(5, len(standings)))
        self.standings.set_rows(row for row in standings if row.tally.games)
        self._notes.set(paragraph(result_notes(tournament)) if tournament.played else "")
        self.games.set_rows(tournament.games)
        if chosen:
            self.games.select(lambda game: game is chosen)
        self._figure.show(strength_chart(tournament))
        self._progress.configure(maximum=len(tournament.schedule), value=len(tournament.played))
        had_output = self._has_output
        self._show_output()
        if self._has_output and not had_output and any(game.forfeit for game in tournament.games):
            self._pages.select(self.output)

    def _show_game(self) -> None:
        self._show_board()
        self._show_output()

    def _show_output(self) -> None:
        """The standard error of the picked game's bots, or else of the last game that has any."""
        games = self.lab.arena.tournament.games if self.lab.arena else []
        with_output = sorted((game for game in games if game.stderr), key=lambda g: bool(g.forfeit))
        game = self.games.selected or next(reversed(with_output), None)
        parts = (
            [f"#{game.scheduled.number} {name}\n{text}" for name, text in game.stderr]
            if game
            else []
        )
        self._has_output = bool(parts)
        self.output.set(
            "\n\n".join(parts) or _("What a bot writes to standard error appears here.")
        )
        self.output.text.see("end")

    def _refresh_controls(self) -> None:
        arena = self.lab.arena
        self._go.configure(text=_("Stop") if self._is_running else _("Start"))
        is_playing = arena and arena.is_running and not arena.is_paused
        self._pause.configure(text=_("Pause") if is_playing or not arena else _("Resume"))
        enable(self._pause, arena and len(arena.tournament.played) < len(arena.tournament.schedule))
        enable(self._save, arena and arena.tournament.played)
        self._status.set(self._status_text(), theme.DANGER if arena and arena.error else theme.INK)

    def _status_text(self) -> str:
        arena = self.lab.arena
        if self._is_starting:
            return _("Preparing the engine")
        if arena is None:
            return _("Choose the players and press Start.")
        if arena.error:
            return explain(arena.error)
        if arena.lacks_workers:
            return _("Waiting for a worker to join the cluster")
        text = (
            _("Paused after {done} of {total}")
            if arena.is_paused
            else _("Games played: {done} of {total}")
        )
        return text.format(done=len(arena.tournament.played), total=len(arena.tournament.schedule))

    def _show_board(self) -> None:
        """The game picked in the list, or else the oldest that is running, or else the last."""
        if not (arena := self.lab.arena):
            return
        tournament, game = arena.tournament, self.games.selected
        if game is None and arena.live:
            scheduled = tournament.schedule[min(arena.live) - 1]
            position = arena.live[scheduled.number]
        elif game := game or next(reversed(tournament.played.values()), None):
            scheduled, position = game.scheduled, game.final
        else:
            return
        self.board.show(position)
        lines = [f"#{scheduled.number}   ● {scheduled.black.name}   ○ {scheduled.white.name}"]
        if game:
            lines += [result_text(game), explain(game.forfeit) if game.forfeit else ""]
        self._caption.set("   ".join(lines))

    def report(self) -> LabReport | None:
        arena, origin = self.lab.arena, self.lab.arena_origin
        if not (arena and origin and arena.tournament.played):
            return None
        return arena_report(arena.tournament, *origin)

    def other_exports(self) -> Iterator[MenuItem]:
        tournament = self.lab.arena.tournament if self.lab.arena else None
        for label, name, render in (
            (_("Games (CSV)…"), "games.csv", games_csv),
            (_("Games (SGF)…"), "games.sgf", games_sgf),
        ):
            save = partial(self.export, name, partial(render, tournament)) if tournament else None
            yield label, save if tournament and tournament.played else None

    def _save_games(self) -> None:
        def confirm(ids: list[str]) -> None:
            note = ngettext(
                "{count} game is in your records.", "{count} games are in your records.", len(ids)
            )
            self.app.toast(note.format(count=len(ids)), "success")

        if self.lab.arena:
            self.run(
                partial(save_games, self.app.session, self.lab.arena.tournament.games), confirm
            )
