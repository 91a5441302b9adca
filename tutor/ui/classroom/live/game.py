"""A game against a classmate. The host is the referee: this screen shows what it has accepted."""

import time
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gomoku import Point, Seat
from tutor.classroom.live import messages as say
from tutor.classroom.live.game import LiveGame
from tutor.coach.analysis.opening_decisions import TournamentOpening
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.parts import BoardAndSide, Follower, lesson_bar
from tutor.ui.classroom.live.players import Players, clock_readings, overlays_of
from tutor.ui.classroom.live.pupil_bar import PupilBar
from tutor.ui.play.opening import OpeningGuide, wants_a_point
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import LiveClassmatesRoute, ReviewRoute
from tutor.ui.widgets import dialogs, sounds, theme
from tutor.ui.widgets.controls import Paragraph, button, pack_if
from tutor.ui.widgets.theme import px

_Action = tuple[str, Callable[[], object], str]  # a button: its text, command and style


class GameScreen(BoardAndSide):
    def __init__(self, app: App) -> None:
        self._bar = lesson_bar(app, PupilBar)
        self._link = link = self._bar.link
        super().__init__(app, self._click)
        self._table: LiveGame | None = None
        self._offered: object = None
        self._players = Players(self.side)
        self._players.pack(fill="x")
        self._headline = Paragraph(self.side, font=theme.TITLE)
        self._headline.pack(fill="x", pady=(px(14), 0))
        self._detail = Paragraph(self.side, font=theme.LARGE)
        self._detail.pack(fill="x", pady=px(4))
        self._guide = OpeningGuide(self.side, self._answer)
        self._buttons = ttk.Frame(self.side)
        self._buttons.pack(fill="x", pady=px(8))
        Follower(self, lambda: (link.seated, link.state), self._draw)
        Follower(self, lambda: (self._table, self._readings()), self._draw_players)

    def _readings(self) -> tuple[float, ...]:
        seated = self._link.seated
        since = time.monotonic() - self._link.seated_at
        return clock_readings(
            seated.table, None if seated.ticking is None else seated.ticking + since
        )

    def _draw_players(self) -> None:
        if table := self._link.seated.table:
            self._players.show(table, self._readings())

    def _draw(self) -> None:
        earlier, self._table = self._table, (table := self._link.seated.table)
        if table is None:
            self.board.hover = False
            self._headline.set(_("This game is over."))
            self._detail.set("")
            self._offer([(_("Close"), self.app.back, "primary")])
            return
        seat = table.seat_of(self.app.session.id)
        is_mine = table.to_act is seat and self._link.is_joined
        has_won = table.verdict is not None and table.verdict.winner is seat
        if earlier and earlier.id == table.id:
            if has_won and not earlier.verdict:
                sounds.play("win")
            elif earlier.position != table.position:
                sounds.play("stone")
        self.board.hover = is_mine and (table.asking is None or wants_a_point(table.asking))
        self.board.show(table.position, overlays_of(table))
        mine = _("You win!") if has_won else _("Your move") if is_mine else ""
        is_cut_off = not (table.verdict or self._link.is_joined)
        self._headline.set(_("Not connected") if is_cut_off else mine or words.standing(table))
        self._detail.set(self._news(table, seat))
        pack_if(self._guide, table.asking and not is_cut_off, fill="x", before=self._buttons)
        if table.asking:
            self._guide.show(table.asking, [each.name for each in table.players], is_mine)
        self._offer(self._after(table) if table.verdict else self._during(table, seat))

    def _news(self, table: LiveGame, seat: Seat) -> str:
        name = table.players[seat.other].name
        if table.verdict:
            return words.ending(table)
        if not self._link.is_joined:
            return _("The game goes on as soon as the connection is back.")
        if not self._link.seated.opponent_is_here:
            return _("{name} is not connected just now.").format(name=name)
        if table.draw_offer is seat.other:
            return _("{name} offers a draw.").format(name=name)
        return _("You have offered a draw.") if table.draw_offer is seat else ""

    def _during(self, table: LiveGame, seat: Seat) -> list[_Action]:
        def declare(deed: say.Deed) -> Callable[[], None]:
            return partial(self._declare, deed)

        actions: list[_Action] = []
        if table.draw_offer is seat.other:
            actions.append((_("Accept the draw"), declare(say.Deed.OFFER_DRAW), "primary"))
            actions.append((_("Play on"), declare(say.Deed.DECLINE_DRAW), "neutral"))
        else:
            actions.append((_("Offer a draw"), declare(say.Deed.OFFER_DRAW), "neutral"))
        if not (self._link.seated.opponent_is_here or table.terms.event):
            actions.append((_("Call off the game"), declare(say.Deed.CALL_OFF), "neutral"))
        return [*actions, (_("Resign"), self._resign, "neutral")]

    def _after(self, table: LiveGame) -> list[_Action]:
        again = partial(self.app.replace, LiveClassmatesRoute())
        actions: list[_Action] = [(_("Close"), self.app.back, "neutral")]
        if table.position.moves:
            actions.insert(0, (_("Review this game"), self._review, "neutral"))
        if self._link.orders.challenges and not table.terms.event:
            actions.insert(0, (_("Play again"), again, "primary"))
        return actions

    def _offer(self, actions: list[_Action]) -> None:
        if self._offered != (texts := [text for text, _command, _style in actions]):
            self._offered = texts
            for old in self._buttons.winfo_children():
                old.destroy()
            for action in actions:
                button(self._buttons, *action).pack(fill="x", pady=px(3))

    def _click(self, point: Point) -> None:
        if self.board.hover and point not in self.board.position.stones:
            self._answer(str(point))

    def _answer(self, text: str) -> None:
        if table := self._table:
            self._bar.tell(say.Play(table.id, len(table.log), text))

    def _declare(self, deed: say.Deed) -> None:
        if self._table:
            self._bar.tell(say.Declare(self._table.id, deed))

    def _resign(self) -> None:
        if self._table:
            resign = partial(self._bar.tell, say.Declare(self._table.id, say.Deed.RESIGN))
            dialogs.confirm(self, _("Resign this game?"), "", _("Resign"), resign, danger=True)

    def _review(self) -> None:
        if table := self._table:
            record = table.record(table.seat_of(self.app.session.id))
            self.app.show(
                ReviewRoute(
                    position=table.position,
                    game_id=table.id,
                    student=record.human,
                    black=record.black,
                    white=record.white,
                    tournament_opening=TournamentOpening.of(record),
                )
            )
