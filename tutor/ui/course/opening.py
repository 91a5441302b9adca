"""One of the 26 openings: its published verdict, its main lines, and a game from it."""

from __future__ import annotations

from functools import partial

from gomoku import Color
from tutor.common.game_words import opening_name, rule_name
from tutor.course.exercises import OPENING_BY_CODE
from tutor.course.opening_guide import computed_verdict, main_lines, published_verdict, start_of
from tutor.i18n import _
from tutor.play.game import GameTerms
from tutor.players.game_ratings import RatedResultStore
from tutor.ui.coach.drawing import move_numbers
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import OpeningDetailRoute, PlayRoute, StudyRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_and_panel import BoardAndPanel
from tutor.ui.widgets.controls import (
    Header,
    Panel,
    Paragraph,
    box,
    button,
    enable,
    label,
    pack_row,
    restyle,
)
from tutor.ui.widgets.theme import px

PANEL_WIDTH = 440


class OpeningDetailScreen(Screen):
    def __init__(self, app: App, route: OpeningDetailRoute) -> None:
        super().__init__(app, padding=12)
        opening = OPENING_BY_CODE[route.code]
        self._start = self._line = start_of(opening)
        self._lines, self._shown = main_lines(opening), len(self._start.moves)
        view = BoardAndPanel(self, width=PANEL_WIDTH)
        self.board, self._page = view.board, view.panel
        Header(self._page, opening_name(opening), rule_name(self._start.rules.rule))
        source = _("Published for the RIF rule, in Wikipedia. Other opening rules change it.")
        self._section(published_verdict(opening), source, theme.CREAM)
        self._add_lines(computed_verdict(opening))
        self._add_games()
        self.key("<Left>", partial(self._step, -1))
        self.key("<Right>", partial(self._step, 1))
        self._choose(0, self._shown)

    def _section(self, title: str, about: str, fill: str) -> Panel:
        panel = Panel(self._page, fill, padding=12)
        panel.pack(fill="x", pady=(0, px(10)))
        Paragraph(panel, title, font=theme.HEADING).pack(fill="x")
        Paragraph(panel, about, muted=True).pack(fill="x", pady=(px(2), px(6)))
        return panel

    def _add_lines(self, verdict: str) -> None:
        about = _(
            "Computed by this program. Move 5 is the weaker of Black's two offers."
            " Its own estimate, which is not a proof: {verdict}"
        )
        panel = self._section(_("Main lines"), about.format(verdict=verdict), theme.SKY)
        choices, steps = box(panel), box(panel)
        fourth = _("Move 4: {move}")
        self._choices = [
            button(choices, fourth.format(move=line.moves[3]), partial(self._choose, at, 4))
            for at, line in enumerate(self._lines)
        ]
        self._earlier = button(steps, "", partial(self._step, -1), icon="chevron-left")
        self._later = button(steps, _("Next move"), partial(self._step, 1), icon="chevron-right")
        self._place = label(steps)
        pack_row(*self._choices)
        pack_row(self._earlier, self._later, self._place)
        for row in (choices, steps):
            row.pack(fill="x", pady=px(3))

    def _add_games(self) -> None:
        about = _("Play on from the position on the board, against the computer.")
        row = box(self._section(_("Try it yourself"), about, theme.MINT))
        row.pack(fill="x")
        pack_row(
            button(row, _("Play as Black"), partial(self._play, Color.BLACK), "primary"),
            button(row, _("Play as White"), partial(self._play, Color.WHITE), "primary"),
            button(row, _("Analyse"), self._study, "link"),
        )

    def _choose(self, index: int, shown: int) -> None:
        self._line, self._shown = self._lines[index], shown
        for at, choice in enumerate(self._choices):
            restyle(choice, "primary outline" if at == index else "neutral")
        self._step(0)

    def _step(self, change: int) -> None:
        first, last = len(self._start.moves), len(self._line.moves)
        self._shown = max(first, min(last, self._shown + change))
        position = self._line.rewind(self._shown)
        self.board.show(position, move_numbers(position.moves))
        self._place.configure(text=f"{self._shown} / {last}")
        enable(self._earlier, self._shown > first)
        enable(self._later, self._shown < last)

    def _play(self, side: Color) -> None:
        position = self.board.position

        def begin(level: int) -> None:
            terms = GameTerms(position.rules, f"level{level}", side)
            self.app.show(PlayRoute(position=position, side=side, terms=terms))

        self.run(RatedResultStore(self.app.session).suggested_level, begin)

    def _study(self) -> None:
        self.app.show(StudyRoute(position=self.board.position))
