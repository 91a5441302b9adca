"""One pupil's board, enlarged or projected, and what the teacher can do for that pupil."""

from dataclasses import replace
from functools import partial

from gomoku import Position, Seat
from records import Termination
from tutor.classroom.live.game import LiveGame
from tutor.classroom.live.room import Attendee
from tutor.common.game_state import GameEnding
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.board_grid import TileContent
from tutor.ui.classroom.live.player_clocks import PlayersPanel, clock_readings, overlays_of
from tutor.ui.classroom.live.shared_widgets import BaseLiveBoardScreen, Poller, lesson_bar
from tutor.ui.classroom.live.teacher_bar import TeacherLessonBar
from tutor.ui.shell.app import App
from tutor.ui.shell.projector import Slide, SlidesScreen
from tutor.ui.shell.routes import LiveProjectorRoute, WatchPupilRoute
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import MenuItem, Paragraph, button, enable, menu_button, pack_if
from tutor.ui.widgets.theme import px


class WatchPupilScreen(BaseLiveBoardScreen):
    def __init__(self, app: App, route: WatchPupilRoute) -> None:
        self._bar = bar = lesson_bar(app, TeacherLessonBar)
        self._id, self._room, attendee = route.pupil_id, bar.room, bar.room.attendee(route.pupil_id)
        super().__init__(app)
        side = self.side
        Paragraph(side, attendee.person.name, font=theme.TITLE).pack(fill="x")
        self._activity = Paragraph(side, font=theme.LARGE)
        self._activity.pack(fill="x", pady=(0, px(8)))
        self._players = PlayersPanel(side)
        project = partial(app.show, LiveProjectorRoute(pupil_id=route.pupil_id))
        lower = partial(bar.change_room, partial(bar.room.set_hand, route.pupil_id, False))
        self._project = button(side, _("Project this board"), project, "primary")
        self._send = button(side, _("Send this board…"), lambda: bar.offer(self.board.position))
        self._lower = button(side, _("Lower the hand"), lower)
        self._pair = menu_button(side, _("Pair with"), self._list_partners)
        self._decide = menu_button(side, _("Decide the game"), self._list_verdicts)
        back = button(side, _("Back to the wall"), app.back, "link")
        for control in (self._project, self._send, self._lower, self._pair, self._decide, back):
            control.pack(fill="x", pady=px(3))
        self.key("<Escape>", app.back)
        Poller(self, self._look, self._draw)

    @property
    def _attendee(self) -> Attendee:
        return self._room.attendee(self._id)

    def _readings(self, game: LiveGame | None) -> tuple[float, ...]:
        return clock_readings(game, self._room.referee.ticking(game.id) if game else None)

    def _look(self) -> object:
        attendee = self._attendee
        return attendee, self._tile(), self._readings(attendee.visible_game)

    def _tile(self) -> TileContent:
        return TileContent.of(self._attendee, self._room.clock(), self._bar.presenter.shows_notes)

    def _draw(self) -> None:
        attendee = self._attendee
        look, game = self._tile(), attendee.visible_game
        self.board.show(look.position, overlays_of(game) if game else [])
        self._activity.set(f"{look.activity}\n{words.ending(game) if game else ''}".strip())
        pack_if(self._players, game, fill="x", pady=(0, px(8)), after=self._activity)
        if game:
            self._players.show(game, self._readings(game))
        is_playing = game and not game.verdict
        enable(self._lower, attendee.hand_is_up)
        enable(self._pair, attendee.is_here and not is_playing)
        enable(self._decide, is_playing)

    def _list_partners(self) -> list[MenuItem]:
        pair, terms = self._room.pair, self._bar.game_terms()
        items: list[MenuItem] = [
            (each.name, partial(self._bar.change_room, partial(pair, self._id, each.id, terms)))
            for each in self._room.classmates(self._id).free
        ]
        return items or [(_("Nobody is free yet."), None)]

    def _list_verdicts(self) -> list[MenuItem]:
        if (game := self._attendee.visible_game) is None:
            return []
        verdicts = [GameEnding(winner, Termination.FORFEIT) for winner in (*Seat, None)]
        items: list[MenuItem] = []
        for verdict in (*verdicts, GameEnding(called_off=True)):
            text = words.turn_or_result(replace(game, verdict=verdict))
            text = _("Call off the game") if verdict.called_off else text
            decide = partial(
                self._bar.change_room, partial(self._room.referee.decide, game.id, verdict)
            )
            ask = partial(dialogs.confirm, self, _("Decide the game"), text, _("OK"), decide)
            items.append((text, ask))
        return items


class PupilBoardProjector(SlidesScreen):
    """It follows the pupil's board. Stones that the class tries go when the pupil moves."""

    def __init__(self, app: App, route: LiveProjectorRoute) -> None:
        room = lesson_bar(app, TeacherLessonBar).room

        def slide_at(_index: int) -> Slide:
            attendee = room.attendee(route.pupil_id)
            if game := attendee.visible_game:
                names = " – ".join(each.name for each in game.players)
                return Slide(words.turn_or_result(game), game.position, names, overlays_of(game))
            return Slide(attendee.person.name, attendee.position or Position())

        self._slide_now = slide_at(0)
        super().__init__(app, route, _("A live lesson"), 1, lambda _index: self._slide_now)
        Poller(self, partial(slide_at, 0), lambda: self._follow(slide_at(0)))

    def _follow(self, slide: Slide) -> None:
        self._slide_now = slide
        self._turn(0)
