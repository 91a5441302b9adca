import itertools
import json
import os
import shutil
from dataclasses import replace

import pytest

from accounts import AccountError, NotAllowedError, Role, Signer, WrongPasswordError
from tests.school import FIVE_IN_ONE, attempt, game, open_school
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.model import GameTask
from tutor.classroom.homework.teacher_side import ClassHomework
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer.collecting import collect
from tutor.classroom.transfer.handing_in import hand_in
from tutor.classroom.transfer.sending import open_private_data, receive_homework, send_homework
from tutor.course.attempts import Attempts
from tutor.data.folder import DataFolder
from tutor.data.games import Games
from tutor.players.game_ratings import GameRatings
from tutor.sync.bundles import BundleKind, write_bundle
from tutor.sync.errors import SyncError


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def computer(school, stick, tmp_path):
    """A pupils' computer that has opened the first homework file."""
    school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    send_homework(school.classroom, stick / "first")
    folder = DataFolder.open(tmp_path / "computer")
    receive_homework(folder, stick / "first")
    return folder


def titles(session):
    return [work.homework.title for work in pupil_side.my_homework(session)]


def test_a_homework_file_is_text_and_holds_no_answer_or_code(school, computer, stick):
    text = (stick / "first").read_text(encoding="utf-8")
    (puzzle,) = json.loads(text)["content"]["notice"]["homework"][0]["puzzles"]
    assert (puzzle["answers"], puzzle["proof"]) == ("", "")
    assert not any(f'"{card.code}"' in text for card in school.cards)
    assert titles(school.pupil(1, computer)) == ["Week 1"]


def test_an_older_homework_file_changes_nothing(school, computer, stick):
    classroom, old_card = school.classroom, school.cards[0]
    ClassHomework(classroom).close(ClassHomework(classroom).all()[0])
    ClassHomework(classroom).assign("Week 2", games=GameTask())
    school.cards[:1] = classroom.new_cards([old_card.account])
    classroom.archive(school.cards[2].account)
    send_homework(classroom, stick / "second")
    news = [receive_homework(computer, stick / name).is_news for name in ("second", "first")]
    assert news == [True, False]
    assert titles(school.pupil(0, computer)) == ["Week 2"]
    assert len(computer.classes.members(classroom.id)) == 2
    with pytest.raises(WrongPasswordError):
        computer.sign_in(old_card.account.username, old_card.code)


def test_a_homework_file_leaves_local_accounts_alone(school, stick, tmp_path):
    home = DataFolder.open(tmp_path / "home")
    parent = home.register("Ann Lee", "mine", Role.TEACHER)[0]
    send_homework(school.classroom, stick / "file")
    receive_homework(home, stick / "file")
    assert home.sign_in("Ann Lee", "mine").is_teacher
    visitor = home.sign_in("Ann Lee2", school.cards[2].code)
    with pytest.raises(NotAllowedError):
        Games(parent, visitor.id)
    with pytest.raises(AccountError, match="already here"):
        receive_homework(school.folder, stick / "file")


def test_only_the_same_teacher_can_update_a_class(school, computer, stick):
    content = json.loads((stick / "first").read_bytes())["content"]
    content["notice"]["homework"] = []
    write_bundle(stick / "other", BundleKind.HOMEWORK, Signer(bytes(32)), content)
    with pytest.raises(NotAllowedError):
        receive_homework(computer, stick / "other")
    assert titles(school.pupil(0, computer)) == ["Week 1"]


def test_any_order_and_number_of_merges_gives_the_same_work(school, computer, stick, tmp_path):
    pupil, (homework,) = school.pupil(0, computer), school.homework.all()
    first, second = attempt(solved=False), attempt(at=1.7e9 + 9)
    for step, (tried, record) in enumerate([(first, game("h8g7")), (second, game())]):
        Games(pupil).save(record, "growing")
        os.utime(next(computer.path.rglob("growing.pkl")), (1.7e9 + step,) * 2)
        pupil_side.record_game(
            pupil, homework.id, "growing", ("unfinished", "lost")[step], 0, 0, step
        )
        pupil_side.record_attempt(pupil, homework, tried)
        Attempts(pupil).add(tried)
        hand_in(pupil, stick / str(step))
    elsewhere = DataFolder.open(tmp_path / "elsewhere")
    receive_homework(elsewhere, stick / "first")
    Games(school.pupil(0, elsewhere)).save(game("a1b2", title="第二局"), "other")
    hand_in(school.pupil(0, elsewhere), stick / "2")

    for order in itertools.permutations("012"):
        copy = shutil.copytree(school.folder.path, tmp_path / "".join(order))
        teacher = DataFolder.open(copy).sign_in("teacher", "pw")
        collected_files = list(collect(teacher, [stick / name for name in order * 2]))
        assert [(d.error, d.games, d.attempts) for d in collected_files[3:]] == [(None, 0, 0)] * 3
        games = Games(teacher, pupil.id)
        assert {entry.id: games.load(entry.id) for entry in games.entries()} == {
            "growing": game(),
            "other": game("a1b2", title="第二局"),
        }
        work = ClassHomework(Classroom(teacher, school.classroom.id)).work_on(homework)[0][1]
        assert work.attempts == pupil_side.my_homework(pupil)[0].attempts
        assert Attempts(teacher, pupil.id).all() == [first, second]


def test_a_pupils_file_cannot_speak_for_another_or_change_an_account(school, computer, stick):
    before = school.folder.directory.accounts()
    honest, classmate = school.pupil(0, computer), school.pupil(1, computer)
    Games(honest).save(game(title="private words"))
    hand_in(honest, stick / "honest.gomoku-work")
    classmate.account = replace(classmate.account, role=Role.TEACHER, approved=True)
    hand_in(classmate, stick / "promoted.gomoku-work")
    honest.signer = classmate.signer
    Games(honest).save(game("a1"))
    hand_in(honest, stick / "wrong-key.gomoku-work")

    assert b"private words" not in (stick / "honest.gomoku-work").read_bytes()
    good, promoted, refused = collect(school.teacher, [stick])
    assert (good.games, promoted.error) == (1, None)
    assert "not made by the pupil" in refused.describe()
    assert len(Games(school.teacher, honest.id).entries()) == 1
    assert school.folder.directory.accounts() == before


def test_collected_games_count_in_the_pupils_rating(school, computer, stick):
    pupil = school.pupil(0, computer)
    for name in ("played on from a position", "rated"):
        game_id = Games(pupil).save(game(opponent="level2", title=name))
    GameRatings(pupil).record(game_id, 2, 0.0)
    hand_in(pupil, stick / "work")
    list(collect(school.teacher, [stick / "work"] * 2))
    assert GameRatings(school.teacher, pupil.id).rating() == GameRatings(pupil).rating()


def test_work_made_before_a_new_card_is_still_collected(school, computer, stick):
    hand_in(school.pupil(0, computer), stick / "work")
    school.classroom.new_cards([school.cards[0].account])
    assert next(collect(school.teacher, [stick / "work"])).pupil.name == "王伟"


def test_work_reaches_only_the_pupils_own_teacher(school, computer, stick, tmp_path):
    hand_in(school.pupil(0, computer), stick / "work")
    for stranger in (school.other_teacher(), open_school(DataFolder.open(tmp_path / "b")).teacher):
        assert "another teacher" in next(collect(stranger, [stick / "work"])).describe()
    school.classroom.erase(school.cards[0].account)
    assert "not in any" in next(collect(school.teacher, [stick / "work"])).describe()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-40], "has been changed"),
        (lambda data: data.replace(b"Week 1", b"Week 9"), "has been changed"),
        (lambda data: data.replace(b'"version":2', b'"version":3'), "newer"),
        (lambda data: data.replace(b"gomoku-homework", b"gomoku-work"), "not homework"),
        (lambda data: b'{"x":' + b"[" * 100_000, "not a Gomoku Tutor bundle"),
        (lambda data: b"\x80\x04N.", "not a Gomoku Tutor bundle"),
    ],
)
def test_a_spoilt_file_is_refused_whole(computer, stick, tmp_path, spoil, cause):
    (stick / "spoilt").write_bytes(spoil((stick / "first").read_bytes()))
    fresh = DataFolder.open(tmp_path / "fresh")
    with pytest.raises(SyncError, match=cause):
        receive_homework(fresh, stick / "spoilt")
    assert fresh.directory.accounts() == []


def test_a_teachers_comments_reach_that_pupil_alone(school, computer, stick):
    pupil = school.pupil(0, computer)
    game_id = Games(pupil).save(game())
    hand_in(pupil, stick / "work")
    list(collect(school.teacher, [stick / "work"]))
    Games(school.teacher, pupil.id).annotate(game_id, game().with_comments({7: "Block first"}))
    send_homework(school.classroom, stick / "second")
    assert b"Block first" not in (stick / "second").read_bytes()
    receive_homework(computer, stick / "second")
    assert [open_private_data(each) for each in (school.pupil(1, computer), pupil, pupil)] == [
        0,
        1,
        0,
    ]
    assert Games(pupil).annotation(game_id).record.tree.note(7).comment == "Block first"
