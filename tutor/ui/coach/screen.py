"""The review screen: loads a stored review or has one made, and then shows it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile

import ttkbootstrap as ttk

from gomoku import Color, Point, Position
from storage import StorageError
from tutor.coach.analysis.game_grader import draft_review, review_job
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import LAST_MOVES, GameToReview, Review
from tutor.coach.audience_choice import audience_of
from tutor.coach.review_store import ReviewStore
from tutor.coach.text import grade_words, review_page
from tutor.coach.text.explanation import MoveExplanation
from tutor.common.audience import Audience
from tutor.common.shape_words import side_name
from tutor.course.suggested_audience import update_audience
from tutor.data.games import SavedGameStore
from tutor.i18n import _, explain
from tutor.ui.coach.audience_picker import AudienceChoice
from tutor.ui.coach.beginner_review import BeginnerReviewPanel
from tutor.ui.coach.full_review import FullReviewPanel
from tutor.ui.coach.move_panel import MoveReviewPanel
from tutor.ui.shell.app import App
from tutor.ui.shell.file_dialogs import ask_to_save
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import LabRoute, PlayRoute, RetryMistakesRoute, ReviewRoute, StudyRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Header, MenuItem, Paragraph, button, clear, menu_button
from tutor.ui.widgets.theme import px


class ReviewScreen(Screen):
    """Reviews the saved game `game_id`, or the game that ends in `position`.

    It opens the full review at move `number`. Without one, a beginner gets the guided review at
    `page`, which speaks to `side` in a game between two people.
    """

    def __init__(self, app: App, route: ReviewRoute) -> None:
        super().__init__(app, padding=12)
        self.route = route
        self._reviews = ReviewStore(app.session, route.owner_id)
        self._is_own = route.owner_id in (None, app.session.id)
        if route.position:
            self._game = GameToReview(
                route.position,
                route.game_id,
                route.student,
                route.black,
                route.white,
                route.played_at,
                route.tournament_opening,
            )
        else:
            self._game = GameToReview.of(
                SavedGameStore(app.session, route.owner_id).load(route.game_id), route.game_id
            )
        self._number, self._page = route.number, route.page
        self._side = self._game.student or route.side or Color.BLACK
        self._preview: MoveReviewPanel | None = None
        self.view: FullReviewPanel | BeginnerReviewPanel | None = None
        self.board = BoardView(self, self._click, arrow_keys=False)
        self.board.hover = False
        self.board.show(self._game.final)
        self.board.pack(side="left", fill="y", padx=(0, px(14)))
        self.bind("<Configure>", self._keep_board_square)
        self._header = Header(self, _("Review"))
        self._header.configure(padding=0)
        self._header.pack(fill="x")
        caption = f"{grade_words.players(self._game)} · {grade_words.caption(self._game)}"
        Paragraph(self, caption, muted=True).pack(fill="x", pady=(0, px(4)))
        self._footer, self._body = ttk.Frame(self), ttk.Frame(self)
        self._footer.pack(side="bottom", fill="x", pady=(px(6), 0))
        self._body.pack(fill="both", expand=True)
        self.run(self._load, self._loaded)

    def remember(self) -> Route:
        if isinstance(self.view, BeginnerReviewPanel):
            return replace(self.route, number=None, page=self.view.index, side=self._side)
        return replace(self.route, number=self.view.number) if self.view else self.route

    @property
    def move_number(self) -> int:
        """Of the move on show. A guided review shows no single move, so it gives the last."""
        number = self.view.number if isinstance(self.view, FullReviewPanel) else self._number
        return len(self._game.final.moves) if number is None else number

    @property
    def _audience(self) -> Audience:
        return audience_of(self.app.session)

    @property
    def _is_guided(self) -> bool:
        return self._audience is Audience.BEGINNER and self._number is None

    def _keep_board_square(self, _event: object = None) -> None:
        share = 0.54 if self._is_guided else 0.48  # The full review needs more room.
        side = min(self.winfo_height() - px(24), self.winfo_width() * share)
        self.board.configure(width=max(px(200), round(side)))

    # Waiting for the coach

    def _load(self) -> tuple[Review, bool]:
        """The stored review, or else a draft from the board alone; and whether it is finished."""
        game = self._game
        with suppress(StorageError):  # Saving the new review will say what is wrong.
            update_audience(self.app.session)
            if review := self._reviews.load(game.final, game.tournament_opening):
                return review, True
        return draft_review(game.final), False

    def _loaded(self, found: tuple[Review, bool]) -> None:
        draft, is_finished = found
        if is_finished:
            self._finished(draft)
            return
        text = _("The coach is looking at every move…")
        ttk.Label(self._footer, text=text).pack(side="left")
        button(self._footer, _("Cancel"), self.app.back).pack(side="right")
        bar = ttk.Progressbar(self._footer, maximum=len(draft.moves) + 1)
        bar.pack(side="left", fill="x", expand=True, padx=px(8))
        moves, done = list(draft.moves), set[int]()

        def graded(move: MoveReview) -> None:
            bar.step()
            moves[move.number - 1] = move
            done.add(move.number)
            if not (self.view or self._preview):
                self._start_early(replace(draft, moves=tuple(moves)), done)

        self._start_early(draft, done)
        self.submit(review_job, self._game, on_done=self._finished, on_progress=graded)

    def _start_early(self, draft: Review, graded: set[int]) -> None:
        """Something to work on while the engine grades the moves that are not yet `graded`."""
        student, audience = self._game.student, self._audience
        moments = draft.key_moments(self._side if self._is_guided else student, audience)
        if self._is_guided:
            knows_ending = all(move.number in graded for move in draft.moves[-LAST_MOVES:])
            if not self._page and any(knows_ending or move.fact for move in moments):
                self.view = BeginnerReviewPanel(self, self._body, self.board, draft, self._side)
                self.view.pack(fill="both", expand=True)
                self.view.go_to(0)
            return
        shown = [move for move in moments if student in (None, move.color)]
        if self._number is not None:
            asked = draft.moves[self._number - 1 : self._number]
            shown = [move for move in asked if move.fact or move.number in graded]
        if shown:
            move = shown[-1]
            self._number, before = move.number, draft.before(move)
            told = MoveExplanation(before, move, audience, has_chances=move.number in graded)
            self._preview = MoveReviewPanel(self._body, self.board, told)
            self._preview.pack(fill="x")

    def _finished(self, review: Review) -> None:
        self._keep(review)
        if isinstance(self.view, BeginnerReviewPanel):
            self.view.follow(review)
            self._add_actions(review, self.view)
        elif self._preview and self._preview.is_open:
            self._preview.on_close = partial(self._present, review)
        else:
            self._present(review)

    # The finished review

    def _present(self, review: Review) -> None:
        student, audience = self._game.student, self._audience
        self._preview = None
        clear(self._body)
        view: FullReviewPanel | BeginnerReviewPanel
        if self._is_guided:
            view, place = (
                BeginnerReviewPanel(self, self._body, self.board, review, self._side),
                self._page,
            )
        else:
            view = FullReviewPanel(
                self, self._body, self.board, review, self._game, audience, self._play_from
            )
            place = (
                review.first_to_show(student, audience) if self._number is None else self._number
            )
        self.view = view
        self._keep_board_square()
        view.pack(fill="both", expand=True)
        view.go_to(place)
        self._add_actions(review, view)

    def _add_actions(self, review: Review, view: FullReviewPanel | BeginnerReviewPanel) -> None:
        clear(self._footer)
        clear(self._header.actions)
        self.key("<Left>", partial(view.step, -1))
        self.key("<Right>", partial(view.step, 1))
        self.key("<Home>", partial(view.go_to, 0))
        self.key("<End>", partial(view.go_to, len(review.moves)))
        self.key("<Escape>", lambda: view.move_panel.close() if view.move_panel else None)

        def switch(number: int | None) -> None:
            self._number, self._page = number, 0
            self._present(review)

        def speak_to(_audience: Audience) -> None:
            self.later(0, partial(switch, None))  # The list is still handling its event.

        def change_sides() -> None:
            self._side = self._side.opponent
            switch(None)

        student, actions = self._game.student, self._header.actions
        menu_button(actions, _("More"), partial(self._more, review)).pack(side="left")
        if not self._is_guided and review.questions(student, self._audience):
            text = _("Retry my mistakes") if self._is_own else _("Try the mistakes")
            retry = button(actions, text, partial(self._retry, review), "primary")
            retry.pack(side="left", padx=(px(6), 0))
        if self._is_guided and student is None:
            text = _("Review for {side}").format(side=side_name(self._side.opponent))
            button(actions, text, change_sides).pack(side="left", padx=(px(6), 0))
        AudienceChoice(self._footer, self.app, speak_to).pack(side="right")
        if self._audience is Audience.BEGINNER:
            text = _("See every move") if self._is_guided else _("Guided review")
            number = review.first_to_show(student, self._audience) if self._is_guided else None
            button(self._footer, text, partial(switch, number), "link").pack(side="left")
        if isinstance(self.view, FullReviewPanel):
            self.view.step_buttons(self._footer).pack(
                side="left", fill="x", expand=True, padx=(0, px(8))
            )

    def _more(self, review: Review) -> list[MenuItem]:
        position, show = self.board.position, self.app.show
        lab = None if position.outcome else partial(show, LabRoute(position=position))
        study = partial(show, StudyRoute(position=position))
        if not self._is_own and self._game.game_id:
            # In the pupil's own record, so that the pupil gets the teacher's comments.
            pairs = zip(position.moves, self._game.final.moves, strict=False)
            played = takewhile(lambda pair: pair[0] == pair[1], pairs)
            study = partial(
                show,
                StudyRoute(
                    editing=True,
                    node=len(list(played)),
                    game_id=self.route.game_id,
                    owner_id=self.route.owner_id,
                ),
            )
        return [
            (_("Save as a web page…"), partial(self._save_page, review)),
            (_("Study this position"), study),
            (_("Open in lab"), lab),
        ]

    def _keep(self, review: Review) -> None:
        """The app owns this task, so that leaving the screen cannot lose the result."""
        app, save = self.app, partial(self._reviews.keep, self._game, review)
        app.run(
            save,
            lambda _result: None,
            lambda error: app.toast(explain(error), "warning"),
        )

    def _click(self, point: Point) -> None:
        if self.view:
            self.view.click(point)
        elif self._preview:
            self._preview.click(point)

    def _play_from(self, position: Position) -> None:
        self.app.show(PlayRoute(position=position, side=position.to_move))

    def _retry(self, review: Review) -> None:
        sides = [side for side in Color if review.questions(side, self._audience)]

        def start(side: Color) -> None:
            self.app.show(RetryMistakesRoute(review=review, side=side))

        if self._game.student or len(sides) == 1:
            start(side=self._game.student or sides[0])
            return
        dialog = dialogs.Dialog(self, _("Whose mistakes?"), _("Choose the side to practise."))
        for side in sides:
            dialog.add_button(side_name(side), partial(start, side=side))

    def _save_page(self, review: Review) -> None:
        if path := ask_to_save(self, "", "review.html", _("Web page")):
            saved = _("Saved as {path}").format(path=path)
            self.run(
                partial(review_page.write, path, [(self._game, review)], self._audience),
                lambda _result: self.app.toast(saved, "success"),
            )
