"""The lesson on the teacher's computer. Its bar is under every screen but the lesson's own."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gomoku import Position
from storage import new_id
from tutor import i18n
from tutor.classroom.live.game import LivePlayer, LiveTerms
from tutor.classroom.live.host import Host
from tutor.classroom.live.messages import ShownBoard
from tutor.classroom.teaching.running_plan import LessonRun
from tutor.i18n import _, explain
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.game_terms_form import usual_terms
from tutor.ui.classroom.live.presenter import LessonPresenter
from tutor.ui.classroom.live.shared_widgets import BaseLessonBar, Poller, board_on
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import LiveBoardRoute, TeachLessonRoute
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import Paragraph, button, enable, label
from tutor.ui.widgets.theme import px

OTHER_CODES_SHOWN = 2


def running_host(app: App) -> Host | None:
    bar = app.state.lesson_bar
    return bar.host if isinstance(bar, TeacherLessonBar) else None


def big_code(parent: tk.Misc, host: Host) -> ttk.Frame:
    frame = ttk.Frame(parent)
    code = label(frame, str(host.code), color=theme.PRIMARY)
    code.configure(font=theme.sized_font(px(64), bold=True))
    code.pack(expand=True)
    if host.other_codes:
        text = _("If that finds no lesson, try {codes}")
        others = " · ".join(map(str, host.other_codes[:OTHER_CODES_SHOWN]))
        label(frame, text.format(codes=others), theme.LARGE).pack()
    return frame


class TeacherLessonBar(BaseLessonBar):
    """`draft` is the teacher's board as they left it, whether or not it has been sent."""

    def __init__(self, app: App, host: Host, run: LessonRun) -> None:
        super().__init__(app)
        self.host, self.room = host, host.room
        self.presenter = LessonPresenter(app, run, partial(big_code, host=host), self.ask_to_end)
        self.presenter.lesson_code = str(host.code)
        self.change_room = self.presenter.change
        own = None if run.plan else self.room.controls.shown
        self.draft = own or ShownBoard(new_id(), Position())
        self.source = self.draft.lesson  # the id of the lesson that the draft is a step of
        self._is_ending = False
        self._wall = button(self, "-", partial(app.open_tab, TeachLessonRoute()))
        self._send = button(self, "-", self._take_board)
        for control in (self._wall, self._send):
            control.pack(side="right", padx=px(3), before=self.status)
        app.state.before_sign_out.append(self.ask_to_end)
        Poller(self, self._look, self._draw)
        Poller(self, lambda: explain(host.problem) if host.problem else "", self._warn)
        Poller(self, lambda: app.route.is_live or app.screen, self._spread_news)

    def ask_to_end(self, then: Callable[[], object] = bool) -> None:
        if self._is_ending:
            return
        message = _("The pupils' work is collected first. Friendly games are called off.")
        end = partial(self._end, then)
        if not self.room.cut_off():
            dialogs.confirm(self, _("End the lesson?"), message, _("End lesson"), end)
            return

        def name_them() -> None:
            text = _(
                "These pupils are cut off, so their latest work cannot be collected: {names}. "
                "Check their cables. They come back by themselves."
            )
            away = self.room.cut_off()
            note.set(text.format(names=words.names(away)) if away else _("Everybody is back."))

        dialog = dialogs.Dialog(self, _("End the lesson?"))
        note = Paragraph(dialog.body, room=px(416))
        note.pack(fill="x")
        dialog.add_button(_("End lesson"), end)
        dialog.add_button(_("Wait for them"), default=True)
        Poller(dialog, self.room.cut_off, name_them)

    def close(self) -> None:
        self.host.close()
        self.destroy()

    def _end(self, then: Callable[[], object]) -> None:
        def ended(outcome: Exception | list[LivePlayer]) -> None:
            if self.winfo_exists():
                self.app.state.lesson_bar = None
                self.app.state.before_sign_out.remove(self.ask_to_end)
                self.close()
                self.presenter.finish()
                if isinstance(outcome, Exception):
                    self.app.report(outcome)
                elif outcome:
                    text = _(
                        "The latest work of these pupils may still be on their computers: {names}. "
                        "It comes when they next join there. If those computers are wiped, "
                        "have them hand in to a USB stick now."
                    ).format(names=words.names(outcome))
                    dialogs.tell(self.app.root, _("Some work was not collected"), text, then)
                else:
                    then()

        self._is_ending = True
        dialogs.Dialog(self, _("Collecting the pupils' work…"))
        self.app.run(self.host.end_lesson, ended, ended)

    def _look(self) -> object:
        if self.app.route.is_live:
            return None
        return self.room.moment(), self.room.controls, bool(board_on(self.app)), i18n.language()

    def game_terms(self) -> LiveTerms:
        """Those of the plan's step, or else the teacher's usual ones."""
        return self.presenter.run.terms or usual_terms(self.app)

    def headcount(self) -> str:
        text = _("Here: {here} of {total}").format(
            here=len(self.room.present()), total=len(self.host.sign_in.everyone)
        )
        if waiting := sum(map(self.room.needs_help, self.room.wall())):
            text += " · " + _("Need help: {count}").format(count=waiting)
        return text

    def _draw(self) -> None:
        self.appear(not self.app.route.is_live)
        paused = " · " + _("Screens are paused") if self.room.controls.paused else ""
        self.status.set(self.headcount() + paused)
        self._wall.configure(text=_("Back to the lesson"))
        self._send.configure(text=_("Send this board…"))
        enable(self._send, board_on(self.app))

    def _take_board(self) -> None:
        if board := board_on(self.app):
            self.offer(board.position)

    def offer(self, position: Position) -> None:
        """Put a position on the teacher's board, ready to send."""
        self.draft, self.source = ShownBoard(new_id(), position), ""
        self.app.show(LiveBoardRoute())

    def _warn(self) -> None:
        if problem := self.host.problem:
            text = _("A pupil's work could not be taken in: {cause}")
            self.app.toast(text.format(cause=explain(problem)), "danger")

    def _spread_news(self) -> None:
        """On the screen that they have left, the teacher may have set homework or written notes."""
        self.room.tell_of_news(self.room.present())
