"""A teacher goes through the class's games, and a pupil finds the note."""

from gomoku import Color, parse_point, parse_position
from records import GameRecord
from tests.school import LOST_GAME, game
from tests.ui.classroom.steps import do
from tutor.coach.analysis.game_grader import draft_review
from tutor.coach.review_store import ReviewStore
from tutor.data.games import SavedGameStore
from tutor.ui.library.variation_view import VariationView
from tutor.ui.shell.routes import HomeRoute, RecordsRoute


def test_from_records_to_a_note_a_slide_and_homework(window, school):
    for index, moves in ((2, "h8g8i8a1j8a3k8a5c12l8"), (1, LOST_GAME)):
        record, pupil = game(moves), school.pupil(index)
        ReviewStore(pupil).save(
            draft_review(record.played()), SavedGameStore(pupil).save(record), record.human
        )
    window.enter(school.teacher, RecordsRoute())
    window.settle()
    assert [row.pupil.username for row in window.screen.table.rows] == ["Ann Lee", "王伟2"]
    do(window, "Go through the games")
    assert window.sees("1 / 2 · Ann Lee · Could have made five")
    do(window, "Leave a note…", "Send the note", "Projector")
    assert len(window.screen.board.position.moves) == 8 and not window.sees("Ann Lee ·")
    do(window, "Leave (Esc)", "Add to homework", "Add to homework", "Next game")
    assert window.screen.move_number == 7
    do(window, "Add to homework", "Set homework (2)…")
    window.fill("From your games")
    do(window, "Set homework")
    key = school.homework.answer_key(school.homework.all()[0])
    assert len(key) == 2 and key[0].answers == (parse_point("l8"),)
    do(window, "Finish")
    assert [row.has_notes for row in window.screen.table.rows] == [False, True]
    window.choose("My games")
    window.settle()
    assert window.screen.table.rows == []

    window.enter(school.pupil(2), HomeRoute())
    window.settle()
    assert window.sees("You could have made five at L8")
    do(window, "See it on the board")
    assert window.screen.study.node == 9 and window.sees("You could have made five at L8")
    tree = window.widgets(VariationView)[0].canvas
    labels = [tree.itemcget(each, "text") for each in tree.find_all() if tree.type(each) == "text"]
    assert "L8" in labels and "l8" not in labels
    window.app.back()
    window.settle()
    assert not window.sees("A note from")


def test_a_game_from_a_plans_position_opens_at_its_moment_and_takes_a_note(window, school):
    final = parse_position("h8g8i8a1j8a3k8a5").as_setup()
    for move in ("c12", "o1", "l8"):
        final = final.play(parse_point(move))
    record, pupil = GameRecord.from_position(final, human=Color.BLACK), school.pupil()
    ReviewStore(pupil).save(
        draft_review(final), game_id := SavedGameStore(pupil).save(record), record.human
    )
    window.enter(school.teacher, RecordsRoute())
    do(window, "Go through the games", "Leave a note…", "Send the note")
    assert (
        "made five at L8" in SavedGameStore(pupil).annotation(game_id).record.tree.note(1).comment
    )
