"""The Puzzles tab: a set to start, the topics, the rush, the openings, and what was missed."""

from __future__ import annotations

from functools import partial

import ttkbootstrap as ttk
from PIL import ImageTk

from gomoku import Position
from tutor.common import concept_words
from tutor.common.concepts import Concept
from tutor.common.stored_forms import points_from
from tutor.course.mistake_exercises import MistakeExerciseStore
from tutor.course.puzzle_picker import SET_SIZE, PuzzlePicker
from tutor.data.settings import RUSH_BEST
from tutor.home.due_openings import due_count
from tutor.i18n import _
from tutor.ui.course.puzzle_set import PuzzleThumbnailRow, rating_line
from tutor.ui.course.rule_choice import learning_rule, rule_choice
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import (
    OpeningListRoute,
    PuzzleRushRoute,
    RetryMistakesRoute,
    SolvePuzzlesRoute,
)
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Header, Panel, Paragraph, box, button, label, pack_row
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px
from tutor.ui.widgets.thumbnails import thumbnail

TOPIC_COLUMNS = 4
_OFFER_LOOKS = (
    (theme.MINT, "puzzle-fill", "primary big"),
    (theme.CREAM, "lightning-charge-fill", "neutral big"),
    (theme.SKY, "moon-stars-fill", "neutral big"),
)
# The black and the white stones of each topic's little picture.
_EMBLEMS = {
    Concept.FIVE: ("f6 g7 h8 i9 j10", ""),
    Concept.FOUR: ("g8 h8 i8 j8", "f8"),
    Concept.THREE: ("g7 h8 i9", ""),
    Concept.BLOCKING: ("h7 h8 h9", "h10"),
    Concept.TWO: ("h8 i8", ""),
    Concept.INITIATIVE: ("f9 g9 h9 i9", "g7 h7 i7"),
    Concept.DOUBLE_THREAT: ("g7 h7 i7 i8 i9", ""),
    Concept.VCF: ("g6 h6 i6 j6 j7 j8 j9", "f6 j10"),
    Concept.SET_UP: ("g7 h7 i7 j9 j10", "f7"),
    Concept.COUNTER_THREAT: ("g7 h7 i7", "j7 j8 j9"),
    Concept.VCT: ("g7 h8 i9 i8 i7", "j10 h7"),
    Concept.FORBIDDEN: ("f8 g8 h9 h10", ""),
    Concept.TRAP: ("f10 g10 j8 j7", "f6 g7 h8 i9"),
}


class PuzzleHomeScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        header = Header(self, _("Puzzles"))
        pack_row(label(header.actions, _("Rule")), rule_choice(header.actions, app, self._refresh))
        scroller = ScrollableFrame(self)
        scroller.pack(fill="both", expand=True)
        self._page = scroller.body
        self._pictures: list[ImageTk.PhotoImage] = []

        def load() -> tuple[PuzzlePicker, int]:
            return PuzzlePicker(app.session), due_count(app.session)

        self.load(load, lambda loaded: self._fill(*loaded))

    def _refresh(self) -> None:
        self.later(0, self.app.rebuild)

    def _fill(self, picker: PuzzlePicker, due: int) -> None:
        best = self.app.session.settings.get(RUSH_BEST)
        self._offers = ttk.Frame(self._page)
        self._offers.pack(fill="x")
        self._offers.columnconfigure((0, 1, 2), weight=1, uniform="offer")
        about = _("{count} puzzles chosen for you.").format(count=SET_SIZE)
        about = f"{about}\n{rating_line(picker.settled_rating)}".strip()
        self._offer(0, _("A set of puzzles"), about, _("Start a set"), SolvePuzzlesRoute())
        about = _("How many can you solve in three minutes?")
        about = _("Your best: {best}. Can you beat it?").format(best=best) if best else about
        self._offer(1, _("Puzzle rush"), about, _("Start the rush"), PuzzleRushRoute())
        about = _("Learn the 26 openings, and your teacher's lines.")
        about = _("To go over today: {due}.").format(due=due) if due else about
        self._offer(2, _("Openings"), about, _("Learn the openings"), OpeningListRoute())
        # A part at a time, so that the window never stalls.
        self.later(1, partial(self._add_topics, picker))

    def _offer(self, column: int, title: str, about: str, verb: str, route: Route) -> None:
        fill, icon, look = _OFFER_LOOKS[column]
        panel = Panel(self._offers, fill)
        panel.grid(row=0, column=column, sticky="nsew", padx=(px(14) if column else 0, 0))
        picture = ttk.Icon(icon, 36, theme.PRIMARY)
        label(panel, f" {title}", theme.HEADING, picture=picture).pack(anchor="w")
        button(panel, verb, partial(self.app.show, route), look).pack(side="bottom", fill="x")
        Paragraph(panel, about, font=theme.LARGE).pack(fill="x", pady=px(8))

    def _add_topics(self, picker: PuzzlePicker) -> None:
        panel, _row = self._section(_("Practise one topic"))
        grid = box(panel)
        grid.pack(fill="x")
        grid.columnconfigure(tuple(range(TOPIC_COLUMNS)), weight=1, uniform="topic")
        for at, topic in enumerate(picker.topics(learning_rule(self.app))):
            start = partial(self.app.show, SolvePuzzlesRoute(topic=topic))
            row, column = divmod(at, TOPIC_COLUMNS)
            black, white = (frozenset(points_from(stones)) for stones in _EMBLEMS[topic])
            self._pictures.append(thumbnail(self, Position(black=black, white=white), px(38)))
            choice = button(grid, f"  {concept_words.title(topic)}", start, "link")
            choice.configure(image=self._pictures[-1], compound="left")
            choice.grid(row=row, column=column, sticky="w")
        self.later(1, partial(self._add_missed, picker))

    def _add_missed(self, picker: PuzzlePicker) -> None:
        missed = picker.missed()
        panel, actions = self._section(_("Missed puzzles ({count})").format(count=len(missed)))
        if missed:
            PuzzleThumbnailRow(panel, self.app, missed[:SET_SIZE]).pack(anchor="w")
            ids = tuple(puzzle.id for puzzle in missed[:SET_SIZE])
            again = partial(self.app.show, SolvePuzzlesRoute(puzzle_ids=ids))
            pack_row(button(actions, _("Try these again"), again))
        else:
            text = _("A puzzle that you miss waits here until you solve it.")
            Paragraph(panel, text, muted=True).pack(fill="x")

        def offer_retries(due: int) -> None:
            if due:
                retry = partial(self.app.show, RetryMistakesRoute())
                pack_row(button(actions, _("Retry my mistakes"), retry, "link"))

        self.run(MistakeExerciseStore(self.app.session).due_count, offer_retries)

    def _section(self, title: str) -> tuple[Panel, ttk.Frame]:
        """A panel, and the row of its heading."""
        panel = Panel(self._page, padding=12)
        panel.pack(fill="x", pady=(px(12), 0))
        row = box(panel)
        row.pack(fill="x", pady=(0, px(4)))
        label(row, title, theme.HEADING).pack(side="left", padx=(0, px(14)))
        return panel, row
