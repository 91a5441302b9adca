"""What a pupil and a teacher get from each other, by either carrier."""

import shutil
import time
import zlib
from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts import NotAllowedError, WrongPasswordError
from gomoku import parse_point, parse_position
from records import Library
from tests.school import FIVE_IN_ONE, attempt, game, save_reviewed
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework import marking, pupil_side
from tutor.classroom.homework.model import GameTask
from tutor.classroom.roster.attendance import Attendance, arrive
from tutor.classroom.transfer import network_sync, pupil_file_copies
from tutor.classroom.transfer.handing_in import hand_in, work_file_name
from tutor.classroom.transfer.receiving_homework import receive_homework
from tutor.cli.classroom.class_commands import settle_marks
from tutor.coach.review_store import ReviewStore
from tutor.common.concepts import Concept
from tutor.course import judge
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Exercise
from tutor.data.games import SavedGameStore
from tutor.data.settings import LANGUAGE
from tutor.players.game_ratings import RatedResultStore
from tutor.sync import packing
from tutor.sync.errors import SyncError

WON_GAME = "h8a1i8a3j8a5k8a7l8"


class Carrier:
    def __init__(self, school, kind, path):
        self.school, self.kind, self.path = school, kind, path

    def sit(self, computer, index=0):
        arrive_at = self.school.join if self.kind == "network" else self.school.send
        return arrive_at(self.path / computer, index)

    def hand_in(self, pupil):
        if self.kind == "network":
            network_sync.sync(pupil, self.school.ask())
        else:
            self.school.collect(pupil)


@pytest.fixture(params=["network", "stick"])
def carrier(request, school, tmp_path):
    return Carrier(school, request.param, tmp_path)


def unpacked(school, parts):
    return packing.unpack(school.ask()(packing.pack({"parts": parts})), dict, 1)


def mark(school, homework):
    return school.homework.work_on(homework)[0][1].mark


def test_a_pupil_on_an_empty_computer_gets_all_that_is_theirs(school, carrier):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE], instructions="慢慢想")
    first, tried = carrier.sit("wiped"), attempt(hints=1, at=time.time())
    game_id = save_reviewed(first, {7: Concept.THREE})
    RatedResultStore(first).record(game_id, 2, 0.0)
    AttemptLog(first).add(tried)
    pupil_side.record_attempt(first, homework, tried)
    first.settings.set(LANGUAGE, "zh")
    first.space("stickers").at("gold").write("cat", {"count": 2})
    assert pupil_file_copies.has_unsent(first)
    carrier.hand_in(first)
    assert not pupil_file_copies.has_unsent(first)
    SavedGameStore(school.teacher, first.id).annotate(
        game_id, game().with_comments({7: "Block first"})
    )

    again = carrier.sit("empty")
    assert SavedGameStore(again).load(game_id) == game()
    assert SavedGameStore(again).annotation(game_id).record.tree.note(7).comment == "Block first"
    assert ReviewStore(again).summaries() == ReviewStore(first).summaries() != {}
    assert RatedResultStore(again).history() == RatedResultStore(first).history()
    assert AttemptLog(again).all() == [tried]
    assert [(w.homework.instructions, w.mark) for w in pupil_side.my_homework(again)] == [
        ("慢慢想", 50)
    ]
    assert again.settings.get(LANGUAGE) == "zh"
    assert again.space("stickers").at("gold").read("cat", dict) == {"count": 2}
    assert not pupil_file_copies.has_unsent(again)


def test_work_that_is_still_on_the_stick_comes_back_to_a_wiped_computer(school, tmp_path):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    pupil_side.record_attempt(pupil := school.send(tmp_path / "wiped"), homework, attempt())
    hand_in(pupil, tmp_path / work_file_name(pupil))
    (tmp_path / work_file_name(pupil)).write_text("cut short")
    again, namesake = (school.send(tmp_path / "empty", index) for index in (0, 1))
    assert [pupil_side.my_homework(each)[0].mark for each in (again, namesake)] == [100, None]
    assert not pupil_file_copies.has_unsent(again)


def test_a_computer_is_given_no_hash_no_key_and_nothing_of_a_classmates(school, carrier):
    classmate = school.pupil(1)
    SavedGameStore(classmate).save(game(title="private words"))
    school.homework.assign("For all", puzzles=[FIVE_IN_ONE])
    school.homework.assign("Extra help", games=GameTask(), pupils=[classmate.account])
    pupil = carrier.sit("computer")
    said = []
    network_sync.sync(pupil, lambda asked: said.append(school.ask()(asked)) or said[-1])
    keys = [key for part in unpacked(school, {})["parts"].values() for key in part]
    said.append(school.ask()(packing.pack({"parts": {}, "wanted": keys})))
    seen = b"".join(map(zlib.decompress, said)) + b"".join(
        path.read_bytes() for path in carrier.path.glob("*.gomoku-homework")
    )
    assert pupil.account.password_hash.encode() not in seen
    seen += b"".join(path.read_bytes() for path in pupil.folder.path.rglob("*.pkl"))
    for secret in (classmate.account.password_hash, "private words", "Extra help", "GMKTUTOR\x80"):
        assert secret.encode() not in seen
    (work,) = pupil_side.my_homework(pupil)
    assert [each.answers for each in work.homework.exercises()] == [()]
    titles = {work.homework.title for work in pupil_side.my_homework(carrier.sit("computer", 1))}
    assert titles == {"For all", "Extra help"}
    assert len(pupil_side.my_homework(pupil)) == 1


def test_a_wrong_code_does_not_open_an_account_that_came_without_its_hash(school, tmp_path):
    folder = school.send(tmp_path / "computer").folder
    with pytest.raises(WrongPasswordError):
        folder.sign_in(school.cards[1].account.username, school.cards[0].code + "0")
    assert school.pupil(1, folder).id == school.cards[1].account.id


@pytest.mark.parametrize("knows_of_the_first", [True, False])
def test_a_slow_clock_does_not_make_a_second_try_the_first(school, carrier, knows_of_the_first):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    first, slow = carrier.sit("first"), carrier.sit("slow")
    pupil_side.record_attempt(first, homework, attempt(solved=False))
    carrier.hand_in(first)
    slow = carrier.sit("slow") if knows_of_the_first else slow
    pupil_side.record_attempt(slow, homework, attempt(at=time.time() - 600))
    carrier.hand_in(slow)
    assert mark(school, homework) == 50


def test_a_later_slip_does_not_spoil_a_clean_first_try(school, carrier):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    for computer, tried in [("one", attempt()), ("slow", attempt(solved=False, at=1.6e9))]:
        pupil_side.record_attempt(pupil := carrier.sit(computer), homework, tried)
        carrier.hand_in(pupil)
    assert mark(school, homework) == 100


def test_the_teachers_record_outlasts_whatever_a_pupil_deletes(school, carrier):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE], games=GameTask())
    pupil, failed = carrier.sit("computer"), attempt(solved=False)
    pupil_side.record_attempt(pupil, homework, failed)
    SavedGameStore(pupil).save(game(opponent="level1"), "lost")
    pupil_side.record_game(pupil, homework.id, "lost", "lost", 0, 0, 9)
    carrier.hand_in(pupil)
    shutil.rmtree(pupil.space("homework").path)
    Library(pupil.space("games")).delete("lost")
    for tried in (replace(failed, solved=True, line="l8"), attempt()):
        pupil_side.record_attempt(pupil, homework, tried)
    carrier.hand_in(pupil)
    assert mark(school, homework) == 25
    for games in (
        SavedGameStore(school.teacher, pupil.id),
        SavedGameStore(carrier.sit("computer")),
    ):
        assert games.load("lost") == game(opponent="level1")
    assert pupil_side.my_homework(pupil)[0].mark == 25


@pytest.mark.parametrize(("line", "earned"), [("l8", 100), ("b2", 0), ("", 0), ("h8", 0), ("?", 0)])
def test_a_puzzle_earns_what_its_moves_earn(school, tmp_path, line, earned):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    pupil_side.record_attempt(pupil := school.join(tmp_path / "pc"), homework, attempt(line=line))
    network_sync.sync(pupil, school.ask())
    assert mark(school, homework) == pupil_side.my_homework(pupil)[0].mark == earned


@pytest.mark.parametrize(
    ("record", "earned"),
    [
        (game(WON_GAME, opponent="level2"), 100),
        (game(opponent="level2"), 0),
        (game(WON_GAME[:-2], opponent="level2"), 0),
        (game(WON_GAME, opponent="level1"), 0),
        (None, None),
    ],
)
def test_a_game_earns_what_its_moves_earn(school, tmp_path, record, earned):
    homework = school.homework.assign("Week 1", games=GameTask(level=2))
    pupil = school.join(tmp_path / "pc")
    if record:
        SavedGameStore(pupil).save(record, "claimed")
    pupil_side.record_game(pupil, homework.id, "claimed", "won", 0, 0, 9)
    network_sync.sync(pupil, school.ask())
    assert mark(school, homework) == earned


def test_the_engine_judges_a_solution_that_leaves_the_key(school, tmp_path):
    puzzle = judge.prepare(Exercise("open-three", parse_position("h8a1i8a3j8a5")))
    other = "k8l8g8" if puzzle.answers == (parse_point("g8"),) else "g8f8k8"
    homework = school.homework.assign("Week 1", puzzles=[puzzle])
    for index, line in enumerate([other, "o1o3g8o5k8"]):
        pupil = school.join(tmp_path / "pc", index)
        pupil_side.record_attempt(pupil, homework, attempt(puzzle.id, line=line))
        network_sync.sync(pupil, school.ask(index))
    assert len(list(marking.doubtful_attempts(school.classroom))) == 2
    settle_marks(school.classroom)
    network_sync.sync(pupil, school.ask(1))
    assert [work.mark for _pupil, work in school.homework.work_on(homework)] == [100, 0, None]
    assert (
        pupil_side.my_homework(pupil)[0].mark,
        list(marking.doubtful_attempts(school.classroom)),
    ) == (
        0,
        [],
    )


def test_a_pupil_cannot_write_the_teachers_notes(school, carrier):
    pupil = carrier.sit("computer")
    pupil.space("from-teacher").write("all-lessons", True)
    carrier.hand_in(pupil)
    forged = {"parts": {}, "entries": [["from-teacher/all-lessons", [[[9, "a"], {}, {}, b"\xc3"]]]]}
    assert not network_sync.answer(school.teacher, pupil.id, packing.pack(forged)).has_news
    assert school.teacher.space_of(pupil.id, "from-teacher").names() == []


@pytest.mark.parametrize("is_heard", [False, True])
def test_a_cable_pulled_at_any_moment_loses_and_doubles_nothing(
    school, tmp_path, monkeypatch, is_heard
):
    monkeypatch.setattr(network_sync, "_BATCH_BYTES", 1)
    pupil, made = school.join(tmp_path / "pc"), []
    for cut in range(4):
        made.append(attempt(at=time.time()))
        AttemptLog(pupil).add(made[-1])
        SavedGameStore(pupil).save(game(), f"game-{cut}")
        left = iter(range(cut))

        def ask(request, left=left):
            is_cut = next(left, None) is None
            reply = school.ask()(request) if is_heard or not is_cut else b""
            if is_cut:
                raise ConnectionError
            return reply

        with suppress(ConnectionError):
            network_sync.sync(pupil, ask)
    network_sync.sync(pupil, school.ask())
    for session in (school.pupil(), school.join(tmp_path / "empty")):
        assert (AttemptLog(session).all(), len(SavedGameStore(session).entries())) == (made, 4)


def test_with_nothing_new_one_question_is_enough(school, tmp_path):
    pupil, asked = school.join(tmp_path / "pc"), []
    SavedGameStore(pupil).save(game())
    network_sync.sync(pupil, school.ask())
    assert not network_sync.sync(
        pupil, lambda request: asked.append(request) or school.ask()(request)
    )
    assert len(asked) == 1


def test_a_file_from_before_a_lesson_takes_nothing_back_but_adds_classmates(school, tmp_path):
    school.homework.assign("Week 1", games=GameTask())
    school.send(tmp_path / "old")
    school.homework.assign("Week 2", games=GameTask())
    pupil = school.join(tmp_path / "pc")
    assert not receive_homework(pupil.folder, tmp_path / "old.gomoku-homework").is_news
    assert len(pupil_side.my_homework(school.pupil(2, pupil.folder))) == 1
    assert len(pupil_side.my_homework(school.pupil(0, pupil.folder))) == 2


def test_only_the_pupils_own_teacher_answers(school):
    pupil, request = school.cards[0].account, packing.pack({})
    for stranger in (school.other_teacher(), school.pupil(1)):
        with pytest.raises(NotAllowedError):
            network_sync.answer(stranger, pupil.id, request)
    school.classroom.archive(pupil)
    with pytest.raises(NotAllowedError, match="archived"):
        school.ask()(request)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.binary(max_size=40).map(lambda data: zlib.compress(b"\xc1" + data))
    | st.sampled_from(["../account", "A", "games//a", "games/con", ""]).map(
        lambda key: packing.pack({"parts": {}, "entries": [[key, [[[1, "a"], {}, {}, b"\x01"]]]]})
    )
    | st.binary(max_size=40)
)
def test_a_garbled_request_is_refused(school, request_bytes):
    with pytest.raises(ClassroomError, match="cannot read"):
        school.ask()(request_bytes)


def test_a_request_that_unpacks_to_too_much_is_refused(school):
    with pytest.raises(SyncError, match="larger than 16 MB"):
        school.ask()(zlib.compress(bytes(network_sync.MAX_MESSAGE_BYTES + 9999), 1))


def test_arriving_twice_is_one_attendance(school):
    for _again in range(2):
        arrive(school.teacher, school.cards[1].account.id)
    assert Attendance(school.classroom).days() == {date.today(): {school.cards[1].account.id}}
