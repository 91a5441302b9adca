"""A pupil's game under review, with what a teacher does next: a note, a slide, or homework."""

from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gomoku import Point, Position, format_moves
from tutor.classroom.homework.task_sources import TeacherPuzzleStore, solve_own_puzzle
from tutor.classroom.reports.class_report import MistakeExample
from tutor.coach.analysis.board_facts import BoardFactKind, missed_fact
from tutor.coach.analysis.game_grader import draft_review
from tutor.coach.review_store import ReviewStore
from tutor.common.game_words import legible
from tutor.course.exercises import Exercise, from_mistake
from tutor.i18n import N_, _
from tutor.library.study import new_study
from tutor.library.teacher_notes import note_at, write_note
from tutor.ui.coach.screen import ReviewScreen
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import (
    AssignHomeworkRoute,
    MistakeSlidesRoute,
    PupilGameReviewRoute,
    StudySlidesRoute,
)
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import Paragraph, button, enable, pack_if, pack_row
from tutor.ui.widgets.theme import px

_NOTES = {
    BoardFactKind.MAKE_FIVE: N_(
        "You could have made five at {point}. Look for your own five first."
    ),
    BoardFactKind.BLOCK_FOUR: N_("Your opponent had a four here. Block it at {point}."),
    BoardFactKind.MAKE_OPEN_FOUR: N_("You could have made an open four at {point}, and won."),
    BoardFactKind.BLOCK_THREE: N_("Your opponent had an open three here. Block it at {point}."),
}
_PHRASES = (
    N_("Well played!"),
    N_("What was your opponent threatening here?"),
    N_("Can you find a better move here?"),
)


class PupilGameReviewScreen(ReviewScreen):
    def __init__(self, app: App, route: PupilGameReviewRoute) -> None:
        super().__init__(app, route)
        self._games, self._game_id = app.games(route.owner_id), route.game_id
        self._pupil = app.session.pupil(self._games.owner_id)
        self._picked = app.state.picked_puzzles.setdefault(self._pupil.class_id, [])
        bar = ttk.Frame(self)
        bar.pack(side="bottom", fill="x", pady=(px(8), 0), before=self.board)
        assign = partial(app.show, AssignHomeworkRoute(class_id=self._pupil.class_id))
        self._assign = button(bar, "", assign, "link")
        pack_row(
            button(bar, _("Leave a note…"), self._ask_for_note, "primary", icon="pencil"),
            button(bar, _("Projector"), partial(self._with_mistake, self._project)),
            button(bar, _("Add to homework"), partial(self._with_mistake, self._pick)),
        )
        self._show_picked()
        if route.games:
            self._add_steps(bar, route)

    def _add_steps(self, bar: ttk.Frame, route: PupilGameReviewRoute) -> None:
        def turn(index: int) -> None:
            if index == len(route.games):
                self.app.back()
            elif index >= 0:
                self.app.replace(PupilGameReviewRoute.among(route.games, index))

        before, after = partial(turn, route.index - 1), partial(turn, route.index + 1)
        back = button(bar, "", before, icon="chevron-left")
        is_last = route.index + 1 == len(route.games)
        on = button(bar, _("Finish") if is_last else _("Next game"), after, "primary outline")
        pack_row(back, on, side="right")
        enable(back, route.index)
        self.key("<Prior>", before)
        self.key("<Next>", after)
        game = route.games[route.index]
        place = f"{route.index + 1} / {len(route.games)} · {game.pupil.username} · {game.why}"
        where = Paragraph(bar, place, font=theme.BOLD)
        where.configure(anchor="e", justify="right")
        where.pack(side="right", fill="x", expand=True)

    @property
    def _before(self) -> Position:
        """The position in which the move on show was played."""
        return self._game.final.rewind(max(0, self.move_number - 1))

    # A note

    def _ask_for_note(self) -> None:
        number = self.move_number
        self.run(partial(note_at, self._games, self._game_id, number), partial(self._ask, number))

    def _ask(self, number: int, written: str) -> None:
        def send(text: str) -> None:
            def sent(_done: None) -> None:
                dialog.destroy()
                news = _("{name} will find your note on their home screen.")
                self.app.toast(
                    news.format(name=self._pupil.username) if text else _("Saved."), "success"
                )

            ringed = points if any(str(point) in text.lower() for point in points) else ()
            self.run(partial(write_note, self._games, self._game_id, number, text, ringed), sent)

        suggested, points = self._suggestion(number)
        title = _("A note to {name} on move {number}").format(
            name=self._pupil.username, number=number
        )
        dialog = dialogs.Dialog(self, title, width=480)
        field = dialog.first_focus = ttk.Text(
            dialog.body, height=3, width=1, wrap="word", font=theme.BODY
        )
        field.insert("1.0", written or suggested)
        field.pack(fill="x", pady=(0, px(6)))
        for phrase in map(_, _PHRASES):
            whole = f"{written}\n{phrase}".strip()
            button(dialog.body, phrase, partial(send, whole), "link").pack(anchor="w")
        dialog.add_submit(_("Send the note"), lambda: send(field.get("1.0", "end").strip()))

    def _suggestion(self, number: int) -> tuple[str, tuple[Point, ...]]:
        """Only for the pupil's own move, and only what the board shows."""
        final = self._game.final
        before = final.rewind(max(0, number - 1))
        is_own = number and (self._game.student or self.route.side) in (None, before.to_move)
        fact = missed_fact(before, final.moves[number - 1]) if is_own else None
        if fact is None or not fact.is_enough:
            return "", ()
        return _(_NOTES[fact.kind]).format(
            point=legible(format_moves(fact.answers, " / "))
        ), fact.answers

    # The projector and homework

    def _with_mistake(self, use: Callable[[MistakeExample | None], object]) -> None:
        """With the move on show as a question, if it was a mistake that has an answer."""

        def find() -> MistakeExample | None:
            review = reviews.load(game.final, game.tournament_opening) or draft_review(game.final)
            for move in review.moves[max(0, number - 1) : number]:
                if move.grade.is_mistake and move.is_question and move.best:
                    return MistakeExample(from_mistake(review, move), move, 1)
            return None

        game, number = self._game, self.move_number
        reviews = ReviewStore(self.app.session, self._pupil.id)
        self.run(find, use)

    def _project(self, example: MistakeExample | None) -> None:
        if example:
            self.app.show(MistakeSlidesRoute(title="", slides=[example]))
        else:
            self.app.show(StudySlidesRoute(study=new_study(self.app.games(), self.board.position)))

    def _pick(self, example: MistakeExample | None) -> None:
        if example:
            self._keep_puzzle(example.exercise)
        else:
            self.submit(solve_own_puzzle, self._before, on_done=self._keep_puzzle)

    def _keep_puzzle(self, exercise: Exercise) -> None:
        """It also goes among the teacher's own puzzles, which outlast signing out."""
        if all(each.position != exercise.position for each in self._picked):
            self._picked.append(exercise)
            self.app.run(partial(TeacherPuzzleStore(self.app.session).add, exercise))
        self._show_picked()

    def _show_picked(self) -> None:
        self._assign.configure(text=_("Set homework ({count})…").format(count=len(self._picked)))
        pack_if(self._assign, self._picked, side="left")
