from dataclasses import replace

import pytest

from accounts import Role
from gomoku import Color, Point, Rule, Rules, Symmetry, format_moves, parse_moves, parse_position
from records import MarkShape, ReadOptions, RecordError, Result, parse_sgf
from storage import DiskFullError
from tests.trees import BLACK_WINS, LOPSIDED, game
from tutor.coach.analysis.game_grader import review_game
from tutor.coach.analysis.review import GameToReview
from tutor.coach.review_store import ReviewStore
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.export.record_files import RecordExporter
from tutor.jobs.engine_worker import JobContext
from tutor.library import position_editing
from tutor.library.bulk_actions import (
    commented,
    correct_rules,
    delete_games,
    export_games,
    import_games,
    restore_games,
)
from tutor.library.study import Study, new_study

A1, B1 = Point(0, 0), Point(1, 0)


@pytest.fixture
def games():
    return SavedGameStore(DataFolder.open().guest())


def line(study):
    return format_moves(study.record.tree.line(study.node), " ")


def test_moving_about_a_tree(games):
    study = Study(games, parse_sgf("(;B[hh](;W[ig];B[aa])(;W[ih];B[bb];W[cc]))"))
    for action, expected in [
        (lambda: study.step(99), "h8 i9 a15"),
        (lambda: study.switch(1), "h8 i8"),
        (lambda: study.switch(1), "h8 i8"),
        (lambda: study.step(1), "h8 i8 b14"),
        (lambda: study.step(-2), "h8"),
        (lambda: study.play(Point(8, 7)), "h8 i8"),
        (lambda: study.step(-99), ""),
    ]:
        action()
        assert line(study) == expected
    assert not study.is_changed


def test_every_edit_can_be_undone_and_redone(games):
    original = game(result=Result.BLACK)
    study = Study.open(games, games.save(original))
    study.go_to(2)
    study.play(A1)
    for text in ("a", "ab"):
        study.set_comment(text)
    study.toggle_mark(B1, MarkShape.CROSS)
    study.toggle_arrow(A1, B1)
    study.promote()
    assert (format_moves(study.record.moves), study.record.result) == ("h8i9a1", None)
    study.erase(B1)
    assert (study.note.comment, study.note.marks, study.note.arrows) == ("ab", (), ())
    edited = study.record
    for _ in range(6):
        study.undo()
    assert (study.record, study.is_changed, study.can_undo) == (original, False, False)
    for _ in range(6):
        study.redo()
    study.save()
    assert games.load(study.game_id) == edited


def test_the_moves_of_a_played_game_stay_as_they_were(games):
    study = Study.open(games, games.save(game(opponent="uct")))
    for move in (A1, B1):
        study.go_to(6)
        study.play(move)
        assert line(study) == f"{LOPSIDED} {move}"
    assert (study.record.moves, len(study.record.tree)) == (game().moves, 10)
    for edit in (
        study.promote,
        study.keep_orientation,
        lambda: (study.go_to(6), study.delete_branch()),
    ):
        with pytest.raises(RecordError):
            edit()


def test_saving_never_overwrites_a_change_made_elsewhere(games):
    game_id = games.save(game("h8"))
    study = Study.open(games, game_id)
    games.save(game(), game_id)
    study.set_comment("mine")
    study.save()
    assert (games.load(game_id), games.load(study.game_id)) == (game(), study.record)


def test_the_view_turns_as_it_is_seen(games):
    study = new_study(games, parse_position("a2"))
    study.turn()
    assert str(study.symmetry.point(Point(0, 1), 15)) == "b15"
    study.mirror()
    study.keep_orientation()
    assert (line(study), study.symmetry) == ("n15", Symmetry())


def test_a_pupil_can_only_copy_a_teachers_notes():
    folder = DataFolder.open()
    teacher, pupil = folder.register("t", "x", Role.TEACHER)[0], folder.register("p", "x")[0]
    pupil.join_class(folder.classes.create(teacher.id, "3A").code)
    own = SavedGameStore(pupil)
    game_id = own.save(game())
    marking = Study.open(SavedGameStore(teacher, pupil.id), game_id)
    marking.set_comment("Well played")
    marking.save()
    reading = Study.open(own, game_id)
    assert reading.note.comment == commented(own, game_id).tree.note(0).comment == "Well played"
    reading.set_comment("Thanks")
    reading.save()
    assert (own.load(game_id), len(own.entries())) == (game(), 2)
    assert own.annotation(game_id).record.tree.note(0).comment == "Well played"


def test_editing_a_position():
    position = position_editing.with_stone(parse_position("h8 a1"), B1, Color.WHITE)
    assert (position.white, position.to_move) == ({A1, B1}, Color.BLACK)
    assert position_editing.with_colors_swapped(position).black == {A1, B1}
    assert position_editing.with_rules(position, Rules(size=9)).stones == {Point(4, 4): Color.BLACK}
    larger = position_editing.with_rules(parse_position("h8 a1"), Rules(Rule.RENJU, 19))
    assert larger.moves == tuple(parse_moves("j10 c3"))


def test_importing_a_folder_twice(games, tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "花月.SGF").write_text("(;B[hh])(;B[zz])(;PB[x];B[aa])")
    (tmp_path / "photo.jpg").write_bytes(b"\0")
    first, second = (
        import_games(JobContext(), games, [tmp_path], ReadOptions(), ("club",)) for _ in range(2)
    )
    assert (first.added, first.lost, second.added, second.duplicates) == (2, 1, 0, 2)
    assert {(each.title, each.tags) for each in games.entries()} == {
        ("花月", ("club",)),
        ("", ("club",)),
    }


def test_an_import_that_is_stopped_or_fills_the_disk_says_how_far_it_got(games, monkeypatch):
    context = JobContext()
    context.stop.set()
    assert import_games(context, games, "h8", ReadOptions()).added == 0

    def full(*_arguments):
        raise DiskFullError("full")

    monkeypatch.setattr("storage._store.write_atomically", full)
    report = import_games(JobContext(), games, "h8", ReadOptions())
    assert (report.added, type(report.failure)) == (0, DiskFullError)


def test_a_review_does_not_outlive_its_rule(games):
    record = replace(game(BLACK_WINS), human=Color.WHITE)
    game_id, reviews = games.save(record), ReviewStore(games.session)
    reviews.keep(GameToReview.of(record, game_id), review_game(record.played()))
    assert correct_rules(JobContext(), games, {game_id: Rule.RENJU}) == 1
    assert reviews.summaries() == {} and reviews.stored(games.load(game_id).played()) is None


def test_a_review_is_exported_and_goes_to_the_bin_with_its_game(games, tmp_path):
    record = replace(game(BLACK_WINS), human=Color.WHITE)
    game_id, reviews = games.save(record), ReviewStore(games.session)
    reviews.keep(GameToReview.of(record, game_id), review_game(record.played()))
    export_games(
        JobContext(), [commented(games, game_id)], RecordExporter("sgf"), tmp_path / "a.sgf"
    )
    comment = parse_sgf((tmp_path / "a.sgf").read_text("utf-8")).tree.note(6).comment
    assert "Black had an open three" in comment
    summaries = reviews.summaries()
    delete_games(games, [game_id])
    assert (reviews.summaries(), [each.id for each in games.deleted_entries()]) == ({}, [game_id])
    restore_games(games, [game_id])
    assert reviews.summaries()[game_id].errors == summaries[game_id].errors
