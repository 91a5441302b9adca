"""The study board's menus, and the commands that only they and their keys reach."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from gomoku import Color, Position, Symmetry, format_moves, parse_moves
from records import GameRecord
from tutor.coach.review_store import Reviews
from tutor.export.record_files import PICTURES
from tutor.i18n import _
from tutor.library.bulk import with_review
from tutor.library.study import new_study
from tutor.ui.library import transfer
from tutor.ui.library.details import DetailsDialog
from tutor.ui.library.parts import games_of, title_of
from tutor.ui.shell.navigation import HOME
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.controls import MenuItem

if TYPE_CHECKING:
    from tutor.ui.library.study import StudyScreen

GRADE_SIGNS = {2: "!!", 1: "!", 0: "=", -1: "?", -2: "??"}


def play_on(screen: StudyScreen) -> Iterator[MenuItem]:
    start = partial(screen.look_at, HOME, position=screen.study.position)
    yield _("As Black"), partial(start, side=Color.BLACK)
    yield _("As White"), partial(start, side=Color.WHITE)


def more(screen: StudyScreen) -> Iterator[MenuItem | None]:
    study, app, position = screen.study, screen.app, screen.study.position
    tree = study.record.tree
    off_main_line = study.node > tree.main_length
    turned = study.symmetry != Symmetry()

    def edit(
        allowed: object, label: str, action: Callable[..., object], *values: object
    ) -> MenuItem:
        return label, screen.act(action, *values) if allowed else None

    yield _("Review with the coach"), partial(_review, screen) if tree.main_length else None
    yield _("Find games with this position"), partial(screen.look_at, "explorer", position=position)
    yield _("Open in lab"), partial(screen.look_at, "lab", position=position)
    yield None
    yield _("Type moves… (Ctrl+G)"), None if position.outcome else partial(type_moves, screen)
    yield edit(not position.outcome, _("Pass"), study.play, None)
    yield _("Grade this move…"), partial(_grade, screen) if study.node else None
    yield edit(off_main_line and study.can_rearrange, _("Make this the main line"), study.promote)
    yield edit(study.can_delete, _("Delete from this move on (Del)"), study.delete_branch)
    yield edit(turned and study.can_rearrange, _("Keep this orientation"), study.keep_orientation)
    yield _("Details…"), partial(_details, screen) if study.games.are_own else None
    yield None
    numbers = _("Hide move numbers") if screen.board.numbers else _("Show move numbers")
    yield edit(True, numbers, _toggle_numbers, screen)
    yield _("Copy the moves (Ctrl+C)"), partial(copy_moves, screen)
    yield None
    yield _("Set up a position…"), partial(screen.look_at, "editor", position=position)
    empty = new_study(games_of(app), Position(position.rules))
    yield _("New empty board"), partial(app.show, "study", study=empty)


def export(screen: StudyScreen) -> None:
    """Pictures show the current move, the way round that the board is turned."""
    study = screen.study
    record, symmetry = study.record, study.symmetry

    def records(kind: str, with_comments: bool) -> Iterator[GameRecord]:
        reviews = Reviews(study.games.session, study.games.owner_id)
        if kind in PICTURES:
            yield record.transformed(symmetry)
        else:
            yield with_review(record, reviews) if with_comments else record

    transfer.ExportDialog(screen, title_of(record), records, study.node or None)


def copy_moves(screen: StudyScreen) -> None:
    """The whole of the line that the board is on."""
    tree = screen.study.record.tree
    transfer.copy(screen, format_moves(tree.line(tree.leaf(screen.study.node)), " "))


def type_moves(screen: StudyScreen) -> None:
    def play(text: str) -> None:
        try:
            for move in parse_moves(text):
                screen.study.play(move)
        finally:
            screen.refresh()

    prompt = _("They are played from this position, for example h8 i9 j10.")
    dialogs.ask_text(screen, _("Type moves"), prompt, play)


def _review(screen: StudyScreen) -> None:
    study = screen.study
    record = study.record
    if study.game_id and not study.is_changed:
        screen.look_at("review", game_id=study.game_id, owner_id=study.games.owner_id)
    else:
        screen.look_at("review", position=record.played(), black=record.black, white=record.white)


def _grade(screen: StudyScreen) -> None:
    dialog = dialogs.Dialog(screen, _("Grade this move"), _("From very good to very bad."))
    for grade, sign in (*GRADE_SIGNS.items(), (None, _("No grade"))):
        dialog.add_button(sign, screen.act(screen.study.set_grade, grade)).configure(width=-3)


def _details(screen: StudyScreen) -> None:
    study = screen.study
    DetailsDialog(screen, study.record, lambda record: screen.act(study.describe, record)())


def _toggle_numbers(screen: StudyScreen) -> None:
    screen.board.numbers = not screen.board.numbers
    screen.app.save_setting("study numbers", screen.board.numbers)
