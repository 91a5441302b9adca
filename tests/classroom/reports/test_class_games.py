"""Which games a teacher sees first, and that the reason is true of the pupil."""

from gomoku import Color, parse_point, parse_position
from records import GameRecord, Result
from tests.school import LOST_GAME, game, save_reviewed
from tutor.classroom.reports.class_games import in_order, latest_games
from tutor.common.concepts import Concept
from tutor.data.games import SavedGameStore
from tutor.data.settings import NOTES_TOLD
from tutor.library.teacher_notes import mark_read, unread_notes, write_note

# White must block l8 at moves 8 and 10, and Black could make five there at move 9.
MISSED_FIVE = "h8g8i8a1j8a3k8a5c12o15l8"
QUIET = "h8i9a1o15"


def listed(school):
    return in_order([each for games in latest_games(school.classroom) for each in games])


def test_each_reason_is_the_pupils_own_and_every_pupil_gets_a_turn(school):
    first, second, third = map(school.pupil, range(3))
    for pupil, title, moves, side, day in (
        (first, "five", MISSED_FIVE, Color.BLACK, "2020-03-08"),
        (first, "five before", MISSED_FIVE, Color.BLACK, "2020-03-07"),
        (second, "three", LOST_GAME, Color.BLACK, "2020-03-09"),
        (second, "last month", MISSED_FIVE, Color.BLACK, "2020-02-01"),
        (third, "four", MISSED_FIVE, Color.WHITE, "2020-03-08"),
        (third, "won", LOST_GAME, Color.WHITE, "2020-03-09"),
    ):
        SavedGameStore(pupil).save(game(moves, human=side, date=day, title=title))
    SavedGameStore(first).save(game(MISSED_FIVE, human=None, black="A master", result=Result.DRAW))
    expected = [
        ("five", "Could have made five", 9),
        ("four", "Did not block a four · 2 times", 8),
        ("three", "Did not stop an open three", 7),  # The open four after it had no defence.
        ("five before", "Could have made five", 9),
        ("last month", "Could have made five", 9),
        ("won", "No plain oversight; not reviewed yet", None),
    ]
    for _fresh_and_cached in range(2):
        shown = [(g.entry.title, g.why, g.moment and g.moment.number) for g in listed(school)]
        assert shown == expected


def test_a_review_counts_only_while_the_moves_are_those_it_saw(school):
    game_id = save_reviewed(pupil := school.pupil(), {3: Concept.TWO, 4: Concept.VCF}, QUIET)
    (found,) = listed(school)
    assert found.why.startswith("The coach found a mistake") and found.moment.number == 3
    SavedGameStore(pupil).save(game("h8i9j9"), game_id)
    assert listed(school)[0].why == "No plain oversight; not reviewed yet"


def test_a_note_travels_and_is_news_until_it_is_read_or_changed(school, tmp_path):
    pupil = school.send(tmp_path / "pc")
    game_id = SavedGameStore(pupil).save(game().with_comments({2: "My own remark"}))
    school.collect(pupil)
    games = SavedGameStore(school.teacher, pupil.id)
    write_note(games, game_id, 7, "先挡活三", (parse_point("g6"),))
    write_note(games, game_id, 9, "Too late")
    pupil = school.send(tmp_path / "pc")
    assert [(n.number, n.text) for n in unread_notes(pupil)] == [(7, "先挡活三"), (9, "Too late")]
    mark_read(pupil, game_id, 7)
    school.collect(pupil)
    write_note(games, game_id, 9, "Too late now")
    pupil = school.send(tmp_path / "another pc")
    assert [note.text for note in unread_notes(pupil)] == ["Too late now"]
    pupil.settings.set(NOTES_TOLD, [f"{game_id} {games.annotation(game_id).date}"])
    assert unread_notes(pupil) == []  # as the last release remembered it


def test_the_list_comes_before_any_game_is_examined_and_has_games_from_a_set_position(school):
    start = parse_position("h8g8i8a1j8a3k8a5").as_setup()
    final = start.play(parse_point("c12")).play(parse_point("l8"))
    SavedGameStore(school.pupil()).save(GameRecord.from_position(final, human=Color.BLACK))

    def at_once():
        return [
            each.why for games in latest_games(school.classroom, examine=False) for each in games
        ]

    assert at_once() == ["The coach is checking…"]
    assert [each.moment.number for each in listed(school)] == [1]
    assert at_once() == ["Could have made five"]
