"""Players against each other: one game to watch, a match, a round robin or a sweep."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gomoku import Color, GomokuError
from tutor.i18n import _, explain, ngettext
from tutor.lab.arena import Arena, Format, save_games
from tutor.lab.bots import EXAMPLE_BOT
from tutor.lab.elo import Tally
from tutor.lab.export import game_record, games_csv, games_sgf, standings_csv, strength_chart
from tutor.lab.game import Entrant, PlayedGame
from tutor.lab.tournament import Tournament
from tutor.lab.workbench import default_switches
from tutor.ui.lab.arena_form import ArenaForm
from tutor.ui.lab.figure import Figure
from tutor.ui.lab.page import LabPage
from tutor.ui.shell.app import App
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Paragraph, Scroller, button, enable, menu_button
from tutor.ui.widgets.table import Column, Table
from tutor.ui.widgets.theme import px

TICK_MILLISECONDS = 150


class ArenaPage(LabPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._shown_games = -1
        self._is_starting = False
        for column, widget in enumerate([self._settings(), self._stage(), self._results()]):
            widget.grid(row=0, column=column, sticky="nsew", padx=(px(12) if column else 0, 0))
        self.body.columnconfigure(1, weight=4, uniform="ninths")
        self.body.columnconfigure(2, weight=5, uniform="ninths")
        self.body.rowconfigure(0, weight=1)
        self._tick()

    def on_leave(self) -> None:
        self._form.store()

    def on_position(self) -> None:
        if not self._is_running:
            self.board.show(self.lab.position)
            self._caption.set("")

    @property
    def _is_running(self) -> bool:
        return self._is_starting or bool(self.lab.arena and self.lab.arena.is_running)

    def _settings(self) -> ttk.Frame:
        frame = ttk.Frame(self.body)
        row = ttk.Frame(frame)
        row.pack(side="bottom", fill="x", pady=(px(6), 0))
        self._pause = button(row, "", self._pause_or_resume)
        self._pause.pack(side="right", padx=(px(6), 0))
        self._go = button(row, "", self._start_or_stop, "primary")
        self._go.pack(fill="x")
        scroller = Scroller(frame, 270)
        scroller.pack(fill="both", expand=True)
        self._form = ArenaForm(scroller.body, self.lab)
        self._form.pack(fill="x")
        save_bot = partial(self.export, "my_bot.py", EXAMPLE_BOT.read_bytes)
        button(scroller.body, _("Save the example bot…"), save_bot, "link").pack(anchor="w")
        return frame

    def _stage(self) -> ttk.Frame:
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
        self.board.show(self.lab.position)
        return frame

    def _results(self) -> ttk.Frame:
        frame = ttk.Frame(self.body)
        standings: list[Column[tuple[Entrant, Tally]]] = [
            Column(_("Player"), lambda row: row[0].name, 70),
            Column(_("Result"), lambda row: row[1].record_text(), 80, "center"),
            Column(
                _("Score"), lambda row: f"{row[1].score:.0%}", 50, "e", lambda row: row[1].score
            ),
            Column(
                _("Elo (95% interval)"),
                lambda row: row[1].elo_text(),
                130,
                "e",
                lambda row: row[1].elo,
            ),
        ]
        self.standings = Table(frame, standings, height=3)
        self.standings.pack(fill="x")
        row = ttk.Frame(frame)
        row.pack(side="bottom", fill="x", pady=(px(6), 0))
        self._save = button(row, _("Save as records"), self._save_games)
        self._save.pack(side="left")
        pages = ttk.Notebook(frame)
        self._figure = Figure(pages, _("Results appear here."), height=60)
        self._figure.configure(padding=px(6))
        exports: dict[str, Callable[[], object]] = {
            _("Games (CSV)…"): partial(self._export, "games.csv", games_csv),
            _("Games (SGF)…"): partial(self._export, "games.sgf", games_sgf),
            _("Standings (CSV)…"): partial(self._export, "standings.csv", standings_csv),
            _("Chart (SVG)…"): partial(self.export, "arena.svg", self._figure.svg),
        }
        self._exports = menu_button(row, _("Export"), exports)
        self._exports.pack(side="right")
        games: list[Column[PlayedGame]] = [
            Column("#", lambda game: game.task.number, 30, "e"),
            Column(_("Black"), lambda game: game.task.black.name, 90),
            Column(_("White"), lambda game: game.task.white.name, 90),
            Column(_("Result"), _result, 80),
        ]
        self.games = Table(
            pages,
            games,
            on_select=lambda _games: self._show_board(),
            on_open=lambda game: self.app.show("study", record=game_record(game)),
            height=2,
        )
        pages.pack(fill="both", expand=True, pady=(px(6), 0))
        pages.add(self._figure, text=_("Chart"))
        pages.add(self.games, text=_("Games"))
        return frame

    def _start_or_stop(self) -> None:
        lab = self.lab
        if lab.arena and lab.arena.is_running:
            lab.arena.close()
            return
        if lab.plan.format is Format.WATCH and not self.can_search():
            return
        self._form.store()
        try:
            tournament = lab.plan.tournament(lab.position)
        except (GomokuError, OSError) as error:
            dialogs.tell(self, _("Arena"), explain(error))
            return
        arena = Arena(tournament, lab.plan.jobs, lab.plan.cluster)
        if tournament.needs_kernels:
            self._is_starting = True
            self.submit(default_switches, on_done=lambda _: self._begin(arena), on_error=self._fail)
            self._refresh_controls()
        else:
            self._begin(arena)

    def _begin(self, arena: Arena) -> None:
        self.lab.arena, self._shown_games, self._is_starting = arena, -1, False
        self.board.show(arena.tournament.tasks[0].opening)
        arena.resume()
        self._refresh()

    def _fail(self, error: Exception) -> None:
        self._is_starting = False
        self.app.report(error)

    def _pause_or_resume(self) -> None:
        if arena := self.lab.arena:
            (arena.pause if arena.is_running and not arena.is_paused else arena.resume)()
            self._refresh_controls()

    def _tick(self) -> None:
        self._refresh()
        self.later(TICK_MILLISECONDS, self._tick)

    def _refresh(self) -> None:
        if arena := self.lab.arena:
            has_news, event = arena.poll(), arena.tournament
            if self._shown_games != len(event.played):
                self._shown_games, has_news = len(event.played), True
                self._show_results(event)
            if has_news:
                self._show_board()
        self._refresh_controls()

    def _show_results(self, event: Tournament) -> None:
        standings, chosen = event.standings(), self.games.selected
        self.standings.tree.configure(height=min(5, len(standings)))
        self.standings.set_rows(row for row in standings if row[1].games)
        self.games.set_rows(event.games)
        if chosen:
            self.games.select(lambda game: game is chosen)
        self._figure.show(strength_chart(event))
        self._progress.configure(maximum=len(event.tasks), value=len(event.played))

    def _refresh_controls(self) -> None:
        arena = self.lab.arena
        self._go.configure(text=_("Stop") if self._is_running else _("Start"))
        enable(self._go, not self._is_starting)
        is_playing = arena and arena.is_running and not arena.is_paused
        self._pause.configure(text=_("Pause") if is_playing or not arena else _("Resume"))
        enable(self._pause, arena and len(arena.tournament.played) < len(arena.tournament.tasks))
        for control in (self._save, self._exports):
            enable(control, arena and arena.tournament.played)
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
        return text.format(done=len(arena.tournament.played), total=len(arena.tournament.tasks))

    def _show_board(self) -> None:
        """The game picked in the list, or else the oldest that is running, or else the last."""
        if not (arena := self.lab.arena):
            return
        event, game = arena.tournament, self.games.selected
        if game is None and arena.live:
            task = event.tasks[min(arena.live) - 1]
            position = arena.live[task.number]
        elif game := game or next(reversed(event.played.values()), None):
            task, position = game.task, game.final
        else:
            return
        self.board.show(position)
        lines = [f"#{task.number}   ● {task.black.name}   ○ {task.white.name}"]
        if game:
            lines += [_result(game), explain(game.forfeit) if game.forfeit else ""]
        self._caption.set("   ".join(lines))

    def _export(self, name: str, render: Callable[[Tournament], bytes]) -> None:
        if self.lab.arena:
            self.export(name, partial(render, self.lab.arena.tournament))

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


def _result(game: PlayedGame) -> str:
    if game.winner is None:
        return _("Draw")
    return _("Black wins") if game.winner is Color.BLACK else _("White wins")
