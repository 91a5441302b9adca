"""The rules in three clicks. It needs no engine, which may still be starting."""

from gomoku import Point, Position, Rules, five_points, parse_position
from tutor.i18n import N_, _
from tutor.play.game import GUIDED
from tutor.play.opponents import character_of_level
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import PlayRoute, RulesIntroRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import confetti, sounds, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_overlays import RingOverlay
from tutor.ui.widgets.controls import Panel, Paragraph, button, label, pack_if
from tutor.ui.widgets.faces import face
from tutor.ui.widgets.stepper import Stepper
from tutor.ui.widgets.theme import px

# The moves so far, the task, and what is said once it is done.
_STEPS = (
    (
        "c5d6d5e4e5f6f5b5",
        N_("You play Black. Five stones in a row win. Click the ring to make five!"),
        N_("Five in a row! That is how you win."),
    ),
    (
        "c3d3d4e4f6f5g7c6",
        N_("A row can also go up or slant. Find the point that makes five."),
        N_("Yes! Filling a gap works too."),
    ),
    (
        "e3e4d5e5f4e6c4e7",
        N_("White wants five too, and has four already. Block White!"),
        N_("Blocked! You know the rules now. I will help you in your first game."),
    ),
)


class RulesIntroScreen(Screen, Stepper):
    def __init__(self, app: App, route: RulesIntroRoute) -> None:
        super().__init__(app)
        self.total, self._is_solved = len(_STEPS), False
        self.columnconfigure((0, 3), weight=1)
        self.rowconfigure(0, weight=1)
        self.board = BoardView(self, self._play, side=540, coordinates=False)
        self.board.grid(row=0, column=1, sticky="ns", padx=(0, px(24)))
        self.columnconfigure(2, minsize=px(330))
        panel = Panel(self, theme.SKY, padding=20)
        panel.grid(row=0, column=2, sticky="ew")
        self._face = label(panel)
        self._face.pack()
        self._place = label(panel, color=theme.MUTED)
        self._place.pack()
        self._words = Paragraph(panel, font=theme.TITLE)
        self._words.pack(fill="x", pady=px(8))
        self._help = Paragraph(panel, font=theme.LARGE)
        self._next = button(panel, "-", self.turn, "primary big")
        self.go_to(route.step)

    def remember(self) -> Route:
        return RulesIntroRoute(step=self.index)

    def on_show(self) -> None:
        self.board.focus_set()

    @property
    def _position(self) -> Position:
        return parse_position(_STEPS[self.index][0], Rules(size=9))

    @property
    def _answers(self) -> list[Point]:
        position, me = self._position, self._position.to_move
        return list(five_points(position, me) or five_points(position, me.opponent))

    def open_step(self) -> None:
        self.board.show(self._position, map(RingOverlay, () if self.index else self._answers))
        self._place.configure(text=f"{self.index + 1} / {self.total}")
        self._say(is_solved=False)

    def _say(self, is_solved: bool) -> None:
        self._is_solved, self.board.hover = is_solved, not is_solved
        opponent = character_of_level(1)
        self._face.configure(image=face("coach", 96, "glad" if is_solved else "calm"))
        _moves, task, praise = _STEPS[self.index]
        self._words.set(_(praise if is_solved else task), theme.PRIMARY if is_solved else theme.INK)
        self._help.pack_forget()
        self._next.configure(
            text=_("Play {name}").format(name=opponent.name) if self.is_last else _("Next")
        )
        pack_if(self._next, is_solved, fill="x", pady=(px(8), 0))
        (self._next if is_solved else self.board).focus_set()

    def _play(self, point: Point) -> None:
        if self._is_solved:
            return
        if point not in self._answers:
            self.board.show(self._position, map(RingOverlay, self._answers))
            self._help.set(_("Not there. Try the ring."))
            self._help.pack(fill="x")
            return
        self.board.show(after := self._position.play(point))
        self._say(is_solved=True)
        sounds.play("success")
        if after.outcome:
            confetti.throw_confetti(self.board, self.later)

    def finish(self) -> None:
        self.app.replace(PlayRoute(terms=GUIDED))
