"""The study board's menus, and the commands that only they and their keys reach."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from gomoku import Color, Position, Symmetry, format_moves, parse_moves
from records import GameRecord
from tutor.coach.analysis.opening_decisions import TournamentOpening
from tutor.coach.review_store import ReviewStore
from tutor.data.settings import STUDY_MOVE_NUMBERS
from tutor.export.record_files import PICTURES
from tutor.i18n import _
from tutor.library.bulk_actions import with_review
from tutor.library.study import Study, new_study
from tutor.ui.library.board_screen import BaseBoardScreen, copy_moves
from tutor.ui.library.captions import GRADE_SIGNS, title_of
from tutor.ui.library.details_dialog import RecordDetailsDialog
from tutor.ui.library.export_dialog import ExportDialog
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import (
    LabRoute,
    LessonEditorRoute,
    PlayRoute,
    PositionEditorRoute,
    PositionSearchRoute,
    ReviewRoute,
    StudyRoute,
)
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.controls import MenuItem


@dataclass(frozen=True)
class StudyMenus:
    """`act` makes a command of an edit, and `look_at` opens another screen on the position."""

    screen: BaseBoardScreen
    study: Study
    act: Callable[..., Callable[[], None]]
    look_at: Callable[[Route], None]
    refresh: Callable[[], None]

    def play_on(self) -> Iterator[MenuItem]:
        position = self.study.position
        yield _("As Black"), partial(self.look_at, PlayRoute(position=position, side=Color.BLACK))
        yield _("As White"), partial(self.look_at, PlayRoute(position=position, side=Color.WHITE))

    def more(self) -> Iterator[MenuItem | None]:
        study, app, position = self.study, self.screen.app, self.study.position
        tree = study.record.tree
        off_main_line = study.node > tree.main_length
        turned = study.symmetry != Symmetry()

        def edit(
            allowed: object, label: str, action: Callable[..., object], *values: object
        ) -> MenuItem:
            return label, self.act(action, *values) if allowed else None

        yield _("Review with the coach"), self.review if tree.main_length else None
        yield (
            _("Find games with this position"),
            partial(self.look_at, PositionSearchRoute(position=position)),
        )
        if study.games.session.is_teacher:
            yield _("Make a lesson…"), partial(self.look_at, LessonEditorRoute(position=position))
        yield _("Open in lab"), partial(self.look_at, LabRoute(position=position))
        yield None
        yield _("Type moves… (Ctrl+G)"), None if position.outcome else self.type_moves
        yield edit(not position.outcome, _("Pass"), study.play, None)
        yield _("Grade this move…"), self._grade if study.node else None
        yield edit(
            off_main_line and study.can_rearrange, _("Make this the main line"), study.promote
        )
        yield edit(study.can_delete, _("Delete from this move on (Del)"), study.delete_branch)
        yield edit(
            turned and study.can_rearrange, _("Keep this orientation"), study.keep_orientation
        )
        yield _("Details…"), self._details if study.games.are_own else None
        yield None
        numbered = app.session.settings.get(STUDY_MOVE_NUMBERS)
        numbers = _("Hide move numbers") if numbered else _("Show move numbers")
        yield edit(True, numbers, app.save_setting, STUDY_MOVE_NUMBERS, not numbered)
        library = _("Stop browsing as a library") if study.is_library else _("Browse as a library")
        yield edit(True, library, setattr, study, "is_library", not study.is_library)
        yield _("Copy the moves (Ctrl+C)"), self.copy_moves
        yield None
        yield _("Set up a position…"), partial(self.look_at, PositionEditorRoute(position=position))
        empty = new_study(app.games(), Position(position.rules))
        yield _("New empty board"), partial(app.show, StudyRoute(study=empty))

    def export(self) -> None:
        """Pictures show the current move, the way round that the board is turned."""
        study = self.study
        record, picture = study.record, study.as_seen()

        def records(kind: str, with_comments: bool) -> Iterator[GameRecord]:
            reviews = ReviewStore(study.games.session, study.games.owner_id)
            if kind in PICTURES:
                yield picture
            else:
                yield with_review(record, reviews) if with_comments else record

        ExportDialog(self.screen, title_of(record), records, picture.tree.main_length)

    def copy_moves(self) -> None:
        """The whole of the line that the board is on."""
        tree = self.study.record.tree
        copy_moves(self.screen, format_moves(tree.line(tree.leaf(self.study.node)), " "))

    def type_moves(self) -> None:
        def play(text: str) -> None:
            try:
                self.study.play_all(parse_moves(text))
            finally:
                self.refresh()

        prompt = _("They are played from this position, for example h8 i9 j10.")
        dialogs.ask_text(self.screen, _("Type moves"), prompt, play)

    def review(self) -> None:
        study = self.study
        record = study.record
        if study.game_id and not study.is_changed:
            self.look_at(ReviewRoute(game_id=study.game_id, owner_id=study.games.owner_id))
        else:
            position, opening = record.played(), TournamentOpening.of(record)
            self.look_at(
                ReviewRoute(
                    position=position,
                    black=record.black,
                    white=record.white,
                    tournament_opening=opening,
                )
            )

    def _grade(self) -> None:
        dialog = dialogs.Dialog(self.screen, _("Grade this move"), _("From very good to very bad."))
        for grade, sign in (*GRADE_SIGNS.items(), (None, _("No grade"))):
            dialog.add_button(sign, self.act(self.study.set_grade, grade)).configure(width=-3)

    def _details(self) -> None:
        study = self.study
        RecordDetailsDialog(
            self.screen, study.record, lambda record: self.act(study.describe, record)()
        )
