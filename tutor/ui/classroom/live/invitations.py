"""Finding a classmate to play: invite one, or answer an invitation. There is nothing to type."""

from functools import partial

import ttkbootstrap as ttk

from tutor.classroom.live import messages as say
from tutor.classroom.live.game import LivePlayer
from tutor.i18n import _, explain
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.game_terms_form import ask_for_terms, usual_terms
from tutor.ui.classroom.live.pupil_bar import PupilLessonBar
from tutor.ui.classroom.live.shared_widgets import Poller, lesson_bar
from tutor.ui.classroom.roster.name_buttons import NameGrid
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Header, Panel, Paragraph, button, clear, pack_row
from tutor.ui.widgets.theme import px

LIST_AGAIN_MILLISECONDS = 1500
INVITATIONS_SHOWN = 3


class InviteClassmateScreen(Screen):
    def __init__(self, app: App) -> None:
        self._bar = lesson_bar(app, PupilLessonBar)
        super().__init__(app)
        planned = shown.terms if (shown := self._bar.link.controls.shown) else None
        self._terms = planned or usual_terms(app)
        header = Header(self, _("Play a classmate"), words.terms_line(self._terms))
        change = partial(ask_for_terms, self, app, app.rebuild)
        if not planned:
            pack_row(button(header.actions, _("Change the rules…"), change), side="right")
        self._advice = Paragraph(self, font=theme.LARGE)
        self._advice.pack(fill="x", pady=(0, px(8)))
        # Invitations go below the names, so that no name moves from under the pointer.
        self._notes = ttk.Frame(self)
        self._notes.pack(side="bottom", fill="x")
        self._grid: NameGrid[LivePlayer] = NameGrid(self, self._invite)
        self._grid.pack(fill="both", expand=True)
        self._free: tuple[LivePlayer, ...] = ()
        Poller(self, lambda: self._bar.link.status, self._draw_notes)
        self._ask_who_is_here()

    def _ask_who_is_here(self) -> None:
        ask = partial(self._bar.link.ask, say.ListClassmates(), say.Classmates)
        self.run(ask, self._list, lambda error: self._list(say.Classmates((), ()), explain(error)))

    def _list(self, classmates: say.Classmates, problem: str = "") -> None:
        self.later(LIST_AGAIN_MILLISECONDS, self._ask_who_is_here)
        advice = _("Click a name to invite them.") if classmates.free else _("Nobody is free yet.")
        self._advice.set(problem or advice)
        if classmates.free != self._free:
            self._free = classmates.free
            self._grid.show([(each.name, each) for each in classmates.free])

    def _invite(self, person: LivePlayer) -> None:
        self._bar.tell(say.Challenge(person.id, self._terms))

    def _draw_notes(self) -> None:
        status = self._bar.link.status
        clear(self._notes)
        ttk.Frame(self._notes).pack()  # An empty frame would keep its height.
        for each in status.invitations[:INVITATIONS_SHOWN]:
            text = _("{name} invites you to a game.").format(name=each.person.name)
            panel = self._note(theme.MINT, text, words.terms_line(each.terms))
            self._offer(panel, _("No, thanks"), say.AnswerChallenge(each.person.id, accepts=False))
            self._offer(
                panel, _("Accept"), say.AnswerChallenge(each.person.id, accepts=True), "primary"
            )
        if status.invited:
            panel = self._note(theme.SKY, _("Waiting for {name}…").format(name=status.invited.name))
            self._offer(panel, _("Cancel"), say.Challenge(None))
        elif status.declined_by:
            text = _("{name} cannot play just now. Ask somebody else.")
            self._note(theme.CREAM, text.format(name=status.declined_by.name))

    def _note(self, fill: str, text: str, detail: str = "") -> Panel:
        panel = Panel(self._notes, fill, padding=10)
        panel.pack(fill="x", pady=(px(6), 0))
        line = Paragraph(panel, "\n".join(filter(None, (text, detail))), font=theme.LARGE)
        line.pack(side="left", fill="x", expand=True)
        return panel

    def _offer(self, panel: Panel, text: str, request: object, style: str = "neutral") -> None:
        pack_row(button(panel, text, partial(self._bar.tell, request), style), side="right")
