"""The lesson on a pupil's computer: a bar under every screen, which also does what it is told."""

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from gomoku import ExplainedError
from tutor import i18n
from tutor.classroom.live import messages as say
from tutor.classroom.live.joining import SignedInPupil
from tutor.classroom.live.reconnecting_client import LinkState, PupilLink
from tutor.course.exercises import Attempt
from tutor.i18n import _, explain
from tutor.play.game import TWO_PEOPLE, Game, GameTerms
from tutor.ui.classroom.live.activity_reporter import PupilActivityReporter
from tutor.ui.classroom.live.shared_widgets import BaseLessonBar, Poller
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import (
    HomeRoute,
    InviteClassmateRoute,
    LessonRoute,
    LiveGameRoute,
    LiveSharedBoardRoute,
    PlayRoute,
    PupilHomeworkRoute,
    SolvePuzzlesRoute,
)
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import button, enable, pack_if, restyle
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.theme import px


class PupilLessonBar(BaseLessonBar):
    def __init__(self, app: App, pupil: SignedInPupil) -> None:
        super().__init__(app)
        self.link = link = PupilLink(pupil)
        self._cover: _PauseCover | None = None
        self._is_leaving, self._reporter = False, PupilActivityReporter(app)
        self._results: say.ExerciseResults = {}
        pupil.session.listeners.append(self._note_attempt)
        self._hand = button(self, "-", self._toggle_hand)
        self._play = button(self, "-", self._open_play)
        self._board = button(self, "-", self.open_shown)
        for control in (self._hand, self._play):
            control.pack(side="right", padx=px(3), before=self.status)
        app.state.help_locks.append(self._why_locked)
        app.state.screen_locks.append(self._keep_from_computer)
        app.state.before_sign_out.append(self._send_work)
        Poller(self, self._look, self._draw)
        Poller(self, lambda: bool(self._why_locked()), self._leave_if_locked)
        Poller(self, lambda: link.controls.shown and link.controls.shown.id, self._follow_teacher)
        Poller(self, lambda: self._game_id, self._open_game)
        Poller(self, lambda: self._game_id or link.current.game, self._count_game)
        Poller(self, lambda: link.status.invitations[-1:], self._tell_of_invitation)
        Poller(self, lambda: link.syncs_with_news, self._show_news)

    def close(self) -> None:
        self.link.close()
        self.link.pupil.session.listeners.remove(self._note_attempt)
        self._draw_cover(False)
        self.destroy()
        try:
            self.link.lock_work_away()
        except ExplainedError as error:
            text = _("Your work could not be locked away on this computer: {cause}")
            self.app.toast(text.format(cause=explain(error)), "warning")

    def tell(self, request: object) -> None:
        """Ask something of the host. Its refusal passes by as a note."""
        ask = partial(self.link.tell, request)
        self.app.run(ask, on_error=lambda error: self.app.toast(explain(error), "warning"))

    def open_shown(self) -> None:
        app, shown = self.app, self.link.controls.shown
        is_following = app.is_on(LessonRoute, SolvePuzzlesRoute, LiveSharedBoardRoute)
        go = app.replace if is_following else app.show
        if shown and shown.lesson:
            go(LessonRoute(lesson_id=shown.lesson, step=shown.step, rule=shown.position.rules.rule))
        elif shown and not app.is_on(LiveSharedBoardRoute):
            go(LiveSharedBoardRoute())

    # A plan's exercises

    @property
    def results(self) -> say.ExerciseResults:
        """The host has those from any other computer that the pupil sat at."""
        return say.merged_results(self.link.status.results, self._results)

    def open_classwork(self, items: tuple[str, ...]) -> None:
        """Those that the pupil has not tried come first, so that one who returns carries on."""
        shown, results = self.link.controls.shown, self.results
        if shown is None or (work := shown.classwork) is None:
            return
        solved = {key for key, each in results.items() if each is not say.ExerciseResult.UNSOLVED}
        if items == work.items:
            route = LessonRoute(lesson_id=work.lesson, rule=shown.position.rules.rule)
            self.app.show(replace(route, solved=frozenset(solved), on_attempt=bool))
        else:
            left = sorted((each for each in items if each not in solved), key=results.__contains__)
            self.app.show(SolvePuzzlesRoute(puzzle_ids=left or items))

    def _note_attempt(self, news: object) -> None:
        """On the thread that saved it. One that the teacher's Next has cut short is no failure."""
        work = (shown := self.link.controls.shown) and shown.classwork
        if isinstance(news, Attempt) and work and news.item in work.all_items:
            solved = say.ExerciseResult.FIRST_TRY if news.score == 1 else say.ExerciseResult.SOLVED
            result = solved if news.solved else say.ExerciseResult.UNSOLVED
            self._results = say.merged_results(self._results, {news.item: result})

    # The bar

    def _look(self) -> object:
        link = self.link
        if link.state is LinkState.OVER:
            self._results = {}
        link.report(replace(self._reporter.activity(), results=self._results))
        self._draw_cover(link.controls.paused and not self._is_leaving)
        news = link.state, link.problem, link.controls, link.status, self._game_id
        return news, link.has_joined, self.app.route.name, i18n.language()

    def _draw(self) -> None:
        link, app = self.link, self.app
        self.appear(link.has_joined)
        self.status.set(self._status())
        is_up, is_awaited = link.status.hand_is_up, self._game_id or link.status.invitations
        self._hand.configure(text=_("Lower my hand") if is_up else _("Raise my hand"))
        restyle(self._hand, "warning" if is_up else "neutral")
        self._play.configure(text=_("My game") if self._game_id else _("Play a classmate"))
        restyle(self._play, "primary" if is_awaited and not app.route.is_live else "neutral")
        self._board.configure(text=_("Teacher's board"))
        is_away = link.controls.shown and not app.is_on(LiveSharedBoardRoute)
        pack_if(self._board, is_away, side="right", padx=px(3), before=self.status)
        enable(self._hand, link.is_joined)
        enable(self._play, self._game_id or (link.is_joined and link.controls.challenges))

    def _status(self) -> str:
        link = self.link
        if link.problem:
            return explain(link.problem)
        if link.state is LinkState.OVER:
            return _("The lesson is over.")
        if not link.is_joined:
            return _("The teacher's computer is away. Carry on: your work will be sent later.")
        return _("You are in the lesson. Your teacher can see your board.")

    def _toggle_hand(self) -> None:
        self.tell(say.RaiseHand(not self.link.status.hand_is_up))

    def _open_play(self) -> None:
        self.app.open_tab(LiveGameRoute() if self._game_id else InviteClassmateRoute())

    # What the host has said

    @property
    def _game_id(self) -> str:
        game = self.link.current.game
        return game.id if game and not game.verdict else ""

    def _why_locked(self) -> str:
        if self._game_id:
            return _("This is closed until your game has ended.")
        return _("Your teacher has turned this off for now.") if self.link.controls.locked else ""

    def _keep_from_computer(self, route: Route) -> str:
        """The computer's moves would be advice."""
        opens_play = isinstance(route, PlayRoute) and not self.app.is_on(PlayRoute)
        is_closed = opens_play and self._game_id and self.link.is_joined
        return self._why_locked() if is_closed else ""

    def _leave_if_locked(self) -> None:
        if self.app.why_closed(self.app.route):
            self.app.rebuild()

    def _follow_teacher(self) -> None:
        if (shown := self.link.controls.shown) is None:
            if self.app.is_on(LiveSharedBoardRoute):
                self.app.back()
                while self.app.route.is_live and not self._game_id:  # earlier steps of a plan
                    self.app.back()
        elif not self._game_id:  # A clock may be running.
            self.open_shown()
            if shown.classwork and not set(shown.classwork.for_everyone) <= set(self.results):
                self.open_classwork(shown.classwork.for_everyone)

    def _open_game(self) -> None:
        if self._game_id and not self.app.is_on(LiveGameRoute):
            go = self.app.replace if self.app.is_on(InviteClassmateRoute) else self.app.show
            go(LiveGameRoute())

    def _count_game(self) -> None:
        """A finished game is a day's practice too, as one with a friend at this computer is."""
        game, session = self.link.current.game, self.app.session
        if game and game.verdict and not game.verdict.called_off:
            side = game.state.color_of(game.seat_of(session.id))
            played = Game(GameTerms(game.terms.rules, TWO_PEOPLE, side), game.position, game.id)
            self.app.saves.put(("live-game", game.id), played, session.announce)

    def _tell_of_invitation(self) -> None:
        invitations = self.link.status.invitations
        if invitations and not self.app.is_on(InviteClassmateRoute):
            text = _("{name} invites you to a game.").format(name=invitations[-1].person.name)
            self.app.toast(text, action=(_("See"), self._open_play))

    def _show_news(self) -> None:
        is_stale = self.link.syncs_with_news and self.app.is_on(HomeRoute, PupilHomeworkRoute)
        if is_stale and not self.app.root.grab_current():
            self.app.rebuild()

    def _draw_cover(self, wanted: bool) -> None:
        if wanted:
            self._cover = self._cover or _PauseCover(self.app.root)
            self._cover.hold()
        elif self._cover:
            self._cover.destroy()
            self._cover = None

    # Signing out

    def _send_work(self, leave: Callable[[], None]) -> None:
        """This computer may be wiped tonight, so the last of the work goes now."""
        app = self.app

        def stay() -> None:
            self._is_leaving = False

        def go_on(_outcome: object = None) -> None:
            # Whatever could not be sent, the classroom's own reminder speaks of next.
            if dialog.winfo_exists():
                dialog.destroy()
                stay()
                leave()

        def send_once_saved() -> None:
            if (app.background.busy or app.saves.busy) and dialog.winfo_exists():
                self.after(50, send_once_saved)
            elif dialog.winfo_exists():
                app.run(self.link.sign_off, go_on, go_on)

        if not self.link.is_joined:
            leave()
        elif not self._is_leaving:
            self._is_leaving = True
            self._draw_cover(False)
            app.rebuild()  # A screen saves the try that is under way as it closes.
            dialog = Dialog(self, _("Sending your work to the teacher…"), on_cancel=stay)
            dialog.add_button(_("Do not wait"), go_on, closes=False)
            send_once_saved()


class _PauseCover(tk.Frame):
    """Covers the window, and takes the pointer and the keys, while the teacher speaks."""

    def __init__(self, root: tk.Tk) -> None:
        super().__init__(root, background=theme.BAR)
        self._earlier = root.grab_current(), root.focus_lastfor()
        self.bindtags((str(self),))  # No key reaches the window's shortcuts.
        for text, font, top in (
            (_("Eyes on the teacher, please"), theme.DISPLAY, 0.44),
            (_("Your work is waiting for you."), theme.LARGE, 0.54),
        ):
            line = tk.Label(self, text=text, font=font, bg=theme.BAR, fg=theme.PAPER)
            line.place(relx=0.5, rely=top, anchor="center")
        self.place(relwidth=1, relheight=1)

    def hold(self) -> None:
        self.lift()
        self.focus_set()
        with suppress(tk.TclError):  # The window may be minimised.
            self.grab_set()

    def destroy(self) -> None:
        grab, focus = self._earlier
        super().destroy()
        with suppress(tk.TclError):  # Either may have gone meanwhile.
            if grab:
                grab.grab_set()
            if focus:
                focus.focus_set()
