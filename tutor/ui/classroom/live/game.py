"""A game against a classmate. The host is the referee: this screen shows what it has accepted."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from gomoku import Point, Seat
from tutor.classroom.live import messages as say
from tutor.classroom.live.game import LiveGame, LiveTerms
from tutor.coach.analysis.opening_decisions import TournamentOpening
from tutor.common.game_words import legible
from tutor.course.lessons import MultilingualText
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.player_clocks import PlayersPanel, clock_readings, overlays_of
from tutor.ui.classroom.live.pupil_bar import PupilLessonBar
from tutor.ui.classroom.live.shared_widgets import BaseLiveBoardScreen, Poller, lesson_bar
from tutor.ui.play.opening_rule_steps import OpeningRulePromptPanel, wants_a_point
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import InviteClassmateRoute, ReviewRoute
from tutor.ui.widgets import dialogs, sounds, theme
from tutor.ui.widgets.controls import Paragraph, button, clear, pack_if
from tutor.ui.widgets.theme import px

_Action = tuple[str, Callable[[], object], str]  # a button: its text, command and style


class LiveGameScreen(BaseLiveBoardScreen):
    def __init__(self, app: App) -> None:
        self._bar = lesson_bar(app, PupilLessonBar)
        self._link = link = self._bar.link
        super().__init__(app, self._click)
        self._game: LiveGame | None = None
        self._offered: object = None
        self._players = PlayersPanel(self.side)
        self._players.pack(fill="x")
        self._headline = Paragraph(self.side, font=theme.TITLE)
        self._headline.pack(fill="x", pady=(px(14), 0))
        self._detail = Paragraph(self.side, font=theme.LARGE)
        self._detail.pack(fill="x", pady=px(4))
        self._aim = Paragraph(self.side, font=theme.HEADING)
        self._guide = OpeningRulePromptPanel(self.side, self._answer)
        self._buttons = ttk.Frame(self.side)
        self._buttons.pack(fill="x", pady=px(8))
        Poller(self, lambda: (link.current, link.state, link.controls), self._draw)
        Poller(self, lambda: (self._game, self._readings()), self._draw_players)

    def _readings(self) -> tuple[float, ...]:
        current = self._link.current
        since = time.monotonic() - self._link.current_at
        return clock_readings(
            current.game, None if current.ticking is None else current.ticking + since
        )

    def _draw_players(self) -> None:
        if game := self._link.current.game:
            self._players.show(game, self._readings())

    def _draw(self) -> None:
        earlier, self._game = self._game, (game := self._link.current.game)
        if game is None:
            self.board.hover = False
            self._headline.set(_("This game is over."))
            self._detail.set("")
            self._offer([(_("Close"), self.app.back, "primary")])
            return
        seat = game.seat_of(self.app.session.id)
        is_mine = game.to_act is seat and self._link.is_joined
        has_won = game.verdict is not None and game.verdict.winner is seat
        if earlier and earlier.id == game.id:
            if has_won and not earlier.verdict:
                sounds.play("win")
            elif earlier.position != game.position:
                sounds.play("stone")
        self.board.hover = is_mine and (game.asking is None or wants_a_point(game.asking))
        self.board.show(game.position, overlays_of(game))
        mine = _("You win!") if has_won else _("Your move") if is_mine else ""
        is_cut_off = not (game.verdict or self._link.is_joined)
        self._headline.set(_("Not connected") if is_cut_off else mine or words.turn_or_result(game))
        self._detail.set(self._news(game, seat))
        shown = self._link.controls.shown
        self._aim.set(legible(str(MultilingualText(shown.words))) if shown else "", theme.PRIMARY)
        pack_if(self._aim, shown and shown.terms, fill="x", pady=px(4), after=self._detail)
        pack_if(self._guide, game.asking and not is_cut_off, fill="x", before=self._buttons)
        if game.asking:
            self._guide.show(game.asking, [each.name for each in game.players], is_mine)
        self._offer(self._after(game) if game.verdict else self._during(game, seat))

    def _news(self, game: LiveGame, seat: Seat) -> str:
        name = game.players[seat.other].name
        if game.verdict:
            return words.ending(game)
        if not self._link.is_joined:
            return _("The game goes on as soon as the connection is back.")
        if not self._link.current.opponent_is_here:
            return _("{name} is not connected just now.").format(name=name)
        if game.draw_offer is seat.other:
            return _("{name} offers a draw.").format(name=name)
        return _("You have offered a draw.") if game.draw_offer is seat else ""

    def _during(self, game: LiveGame, seat: Seat) -> list[_Action]:
        def take(action: say.GameAction) -> Callable[[], None]:
            return partial(self._bar.tell, say.TakeAction(game.id, action))

        actions: list[_Action] = []
        if game.draw_offer is seat.other:
            actions.append((_("Accept the draw"), take(say.GameAction.OFFER_DRAW), "primary"))
            actions.append((_("Play on"), take(say.GameAction.DECLINE_DRAW), "neutral"))
        else:
            actions.append((_("Offer a draw"), take(say.GameAction.OFFER_DRAW), "neutral"))
        if not (self._link.current.opponent_is_here or game.terms.event):
            actions.append((_("Call off the game"), take(say.GameAction.CALL_OFF), "neutral"))
        resign = _("Resign this game?"), "", _("Resign"), take(say.GameAction.RESIGN)
        ask = partial(dialogs.confirm, self, *resign, danger=True)
        return [*actions, (_("Resign"), ask, "neutral")]

    def _after(self, game: LiveGame) -> list[_Action]:
        again = partial(self.app.replace, InviteClassmateRoute())
        actions: list[_Action] = [(_("Close"), self.app.back, "neutral")]
        if game.position.moves:
            actions.insert(0, (_("Review this game"), self._review, "neutral"))
        if self._link.controls.challenges and not game.terms.event:
            if (shown := self._link.controls.shown) and shown.terms:
                actions[:0] = self._rematches(game, shown.terms)
            else:
                actions.insert(0, (_("Play again"), again, "primary"))
        return actions

    def _rematches(self, game: LiveGame, terms: LiveTerms) -> list[_Action]:
        """A plan's games go on with the same partner."""

        def invite(wanted: LiveTerms) -> None:
            partner = game.players[game.seat_of(self.app.session.id).other]
            self._bar.tell(say.Challenge(partner.id, wanted))
            self.app.replace(InviteClassmateRoute())

        afresh = partial(invite, replace(terms, start=None))
        again = _("Change sides and play again"), partial(invite, terms), "primary"
        return (
            [again, (_("Play from an empty board"), afresh, "neutral")] if terms.start else [again]
        )

    def _offer(self, actions: list[_Action]) -> None:
        if self._offered != (
            offer := (self._game and self._game.id, [each[0] for each in actions])
        ):
            self._offered = offer
            clear(self._buttons)
            for action in actions:
                button(self._buttons, *action).pack(fill="x", pady=px(3))

    def _click(self, point: Point) -> None:
        if self.board.hover and point not in self.board.position.stones:
            self._answer(str(point))

    def _answer(self, text: str) -> None:
        if game := self._game:
            self._bar.tell(say.PlayMove(game.id, len(game.log), text))

    def _review(self) -> None:
        if game := self._game:
            record = game.record(game.seat_of(self.app.session.id))
            self.app.show(
                ReviewRoute(
                    position=game.position,
                    game_id=game.id,
                    student=record.human,
                    black=record.black,
                    white=record.white,
                    tournament_opening=TournamentOpening.of(record),
                )
            )
