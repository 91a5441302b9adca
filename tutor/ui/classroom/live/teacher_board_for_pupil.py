"""The teacher's board on a pupil's screen: to look at, to answer with a move, or with exercises."""

from functools import partial

import ttkbootstrap as ttk

from gomoku import Point
from tutor.classroom.live.messages import Classwork, Vote, solved_count
from tutor.common.game_words import legible
from tutor.common.shape_words import side_name
from tutor.course.lessons import MultilingualText
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.pupil_bar import PupilLessonBar
from tutor.ui.classroom.live.shared_widgets import BaseLiveBoardScreen, Poller, lesson_bar, marks_of
from tutor.ui.shell.app import App
from tutor.ui.widgets import sounds, theme
from tutor.ui.widgets.board_overlays import GhostStone, RingOverlay
from tutor.ui.widgets.controls import Panel, Paragraph, button, clear, pack_if
from tutor.ui.widgets.theme import px


class SharedBoardScreen(BaseLiveBoardScreen):
    def __init__(self, app: App) -> None:
        self._bar = bar = lesson_bar(app, PupilLessonBar)
        super().__init__(app, self._vote)
        Paragraph(self.side, _("Teacher's board"), font=theme.TITLE).pack(fill="x")
        self._words = Paragraph(self.side, font=theme.LARGE)
        self._words.pack(fill="x", pady=px(8))
        self._exercises = ttk.Frame(self.side)
        self._panel = Panel(self.side, theme.SKY)
        self._task = Paragraph(self._panel, font=theme.HEADING)
        self._task.pack(fill="x")
        self._answer = Paragraph(self._panel, font=theme.LARGE)
        self._answer.pack(fill="x", pady=(px(4), 0))
        Poller(self, lambda: (bar.link.controls, bar.link.status, bar.results), self._draw)

    def _draw(self) -> None:
        controls, vote = self._bar.link.controls, self._bar.link.status.vote
        if (shown := controls.shown) is None:
            self._words.set(_("The teacher is not showing a board now."))
            return
        tally, side = controls.tally, shown.position.to_move
        overlays = marks_of(shown.lit, shown.lettered, tally or (), controls.answer.points)
        news = "\n" + _("The homework is set. You will find it under Homework.")
        self._words.set(legible(str(MultilingualText(shown.words))) + news * shown.has_homework)
        if tally is not None:
            if vote and vote not in controls.answer.points:
                overlays.append(RingOverlay(vote, theme.GOLD))
            self._tell_result()
        else:
            overlays += [GhostStone(vote, side)] if vote and shown.asks else []
            self._task.set(_("{side} to play. Click your move.").format(side=side_name(side)))
            chosen = _("You chose {point}. You can still change it.").format(point=vote)
            self._answer.set(legible(chosen) if vote else "")
        pack_if(self._panel, shown.asks, fill="x")
        pack_if(self._exercises, shown.classwork, fill="x")
        self._offer(shown.classwork or Classwork())
        self.board.hover = side if shown.asks and tally is None else False
        self.board.forbidden = not shown.asks  # The crosses could give the answer away.
        self.board.numbers = shown.numbered
        self.board.show(shown.position, overlays)

    def _tell_result(self) -> None:
        controls, status = self._bar.link.controls, self._bar.link.status
        heading, text = _("How the class answered"), words.answers(controls.tally, controls.answer)
        if status.vote and (right := controls.answer.points):
            heading = _("You were right!") if status.vote in right else _("Not this time")
            score = _("Your score today: {count} of {total}")
            text += "\n\n" + score.format(count=status.score.right, total=status.score.answered)
        self._task.set(heading)
        self._answer.set(text)

    def _offer(self, work: Classwork) -> None:
        """The main button is the pupil's next set: the harder one once they have tried the rest."""
        clear(self._exercises)
        results = self._bar.results
        is_done = set(work.for_everyone) <= set(results)
        for title, items in (
            (_("Today's exercises"), work.items),
            (_("Easier puzzles"), work.easier),
            (_("Harder puzzles"), work.harder),
        ):
            if items:
                is_next = items == (work.harder if is_done else work.for_everyone)
                text = f"{title}  {solved_count(items, results)} / {len(items)}"
                go, style = partial(self._bar.open_classwork, items), "primary" * is_next
                button(self._exercises, text, go, style or "neutral").pack(fill="x", pady=px(4))

    def _vote(self, point: Point) -> None:
        shown = self._bar.link.controls.shown
        if shown and self.board.hover and point not in shown.position.stones:
            sounds.play("stone")
            self._bar.tell(Vote(shown.id, point))
