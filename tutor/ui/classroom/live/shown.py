"""The teacher's board on a pupil's screen: to look at, or to answer with a move."""

from gomoku import Point
from tutor.classroom.live.messages import Vote
from tutor.common.game_words import legible
from tutor.common.shape_words import side_name
from tutor.course.lessons import LessonText
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.parts import BoardAndSide, Poller, heat_of, lesson_bar, marks_of
from tutor.ui.classroom.live.pupil_bar import PupilBar
from tutor.ui.shell.app import App
from tutor.ui.widgets import sounds, theme
from tutor.ui.widgets.controls import Panel, Paragraph, pack_if
from tutor.ui.widgets.overlays import Ghost, Highlight
from tutor.ui.widgets.theme import px


class ShownScreen(BoardAndSide):
    def __init__(self, app: App) -> None:
        self._bar = lesson_bar(app, PupilBar)
        super().__init__(app, self._vote)
        Paragraph(self.side, _("Teacher's board"), font=theme.TITLE).pack(fill="x")
        self._words = Paragraph(self.side, font=theme.LARGE)
        self._words.pack(fill="x", pady=px(8))
        self._panel = Panel(self.side, theme.SKY)
        self._task = Paragraph(self._panel, font=theme.HEADING)
        self._task.pack(fill="x")
        self._answer = Paragraph(self._panel, font=theme.LARGE)
        self._answer.pack(fill="x", pady=(px(4), 0))
        link = self._bar.link
        Poller(self, lambda: (link.controls, link.status.vote), self._draw)

    def _draw(self) -> None:
        controls, vote = self._bar.link.controls, self._bar.link.status.vote
        if (shown := controls.shown) is None:
            self._words.set(_("The teacher is not showing a board now."))
            return
        overlays, side = marks_of(shown), shown.position.to_move
        self._words.set(str(LessonText(shown.words)))
        if controls.tally is not None:
            overlays += [*heat_of(controls.tally), *([Highlight(vote, theme.GOLD)] if vote else [])]
            self._task.set(_("How the class answered"))
            self._answer.set(words.answers(controls.tally))
        else:
            overlays += [Ghost(vote, side)] if vote else []
            self._task.set(_("{side} to play. Click your move.").format(side=side_name(side)))
            chosen = _("You chose {point}. You can still change it.").format(point=vote)
            self._answer.set(legible(chosen) if vote else "")
        pack_if(self._panel, shown.asks, fill="x")
        self.board.hover = side if shown.asks and controls.tally is None else False
        self.board.forbidden = not shown.asks  # The crosses could give the answer away.
        self.board.show(shown.position, overlays)

    def _vote(self, point: Point) -> None:
        shown = self._bar.link.controls.shown
        if shown and self.board.hover and point not in shown.position.stones:
            sounds.play("stone")
            self._bar.tell(Vote(shown.id, point))
