import base64
import itertools
import json
import os
import re
import shutil
import time
from dataclasses import replace

import pytest

from accounts import AccountError, NotAllowedError, Role, Signer, WrongPasswordError
from tests.school import FIVE_IN_ONE, attempt, game, open_school
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.model import GameTask
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer.collecting import collect
from tutor.classroom.transfer.handing_in import hand_in, work_file_name
from tutor.classroom.transfer.receiving_homework import (
    open_private_data,
    receive_homework,
    sign_in,
    unlock,
)
from tutor.classroom.transfer.sending_homework import send_homework
from tutor.course.attempts import AttemptLog
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.players.game_ratings import RatedResultStore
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
    unlock(folder, school.classroom.id, school.classroom.school_class().code)
    return folder


def titles(session):
    return [work.homework.title for work in pupil_side.my_homework(session)]


def test_a_lost_stick_tells_nothing_about_a_child_or_an_answer(school, computer, stick, tmp_path):
    pupil = school.pupil(2, computer)
    hand_in(pupil, stick / work_file_name(pupil))
    receive_homework(finder := DataFolder.open(tmp_path / "finder"), stick / "first")
    seen = b""
    for path in (*stick.iterdir(), *finder.path.rglob("*.pkl")):
        seen += path.name.encode() + (data := path.read_bytes())
        seen += b"".join(
            base64.b64decode(text) for text in re.findall(rb'"([A-Za-z0-9+/]{40,}=*)"', data)
        )
    for secret in ("Ann Lee", "王伟", "Week 1", FIVE_IN_ONE.id, pupil.id):
        assert secret.encode() not in seen
    assert finder.directory.accounts() == []
    with pytest.raises(WrongPasswordError, match="not the class code"):
        unlock(finder, school.classroom.id, "AAAAAA")
    with pytest.raises(WrongPasswordError):
        sign_in(finder, "Ann Lee", school.cards[2].code + "0")
    assert finder.directory.accounts() == []


@pytest.mark.parametrize("by_card", [True, False])
def test_a_code_is_needed_only_for_a_computers_first_file(school, computer, stick, by_card):
    folder, code = DataFolder.open(stick.with_name("new")), school.classroom.school_class().code
    assert receive_homework(folder, stick / "first").is_locked
    if by_card:
        assert titles(sign_in(folder, "ann  LEE", school.cards[2].code)) == ["Week 1"]
    else:
        unlock(folder, school.classroom.id, f" {code[:3].lower()}-{code[3:]}")
    assert len(folder.classes.members(school.classroom.id)) == 3
    school.classroom.change_code()
    send_homework(school.classroom, stick / "second")
    assert not receive_homework(folder, stick / "second").is_locked


def test_an_older_homework_file_changes_nothing(school, computer, stick):
    classroom, old_card = school.classroom, school.cards[0]
    TeacherHomeworkService(classroom).close(TeacherHomeworkService(classroom).all()[0])
    TeacherHomeworkService(classroom).assign("Week 2", games=GameTask())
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
    visitor = sign_in(home, "Ann Lee", school.cards[2].code)
    assert visitor.account.username == "Ann Lee2"
    with pytest.raises(NotAllowedError):
        SavedGameStore(parent, visitor.id)
    with pytest.raises(AccountError, match="already here"):
        receive_homework(school.folder, stick / "file")


def test_only_the_same_teacher_can_update_a_class(school, computer, stick):
    content = json.loads((stick / "first").read_bytes())["content"]
    content["erased"] = [school.cards[0].account.id]
    write_bundle(stick / "other", BundleKind.HOMEWORK, Signer(bytes(32)), content)
    with pytest.raises(NotAllowedError):
        receive_homework(computer, stick / "other")
    assert titles(school.pupil(0, computer)) == ["Week 1"]


@pytest.mark.parametrize("has_signed_in", [True, False])
def test_a_file_that_only_claims_a_new_key_is_refused_at_once(
    school, computer, stick, has_signed_in
):
    def files():
        return {path: path.read_bytes() for path in computer.path.rglob("*.pkl")}

    if has_signed_in:
        school.pupil(0, computer)
    school.teacher.space("bundles").erase()  # so that the next file has a new key, and vouchers
    send_homework(school.classroom, stick / "genuine")
    content, before = json.loads((stick / "genuine").read_bytes())["content"], files()
    write_bundle(stick / "forged", BundleKind.HOMEWORK, Signer(bytes(32)), content)
    for name in ["forged"] + ["genuine"] * (not has_signed_in):
        with pytest.raises(NotAllowedError, match="not signed with the key"):
            receive_homework(computer, stick / name)
    assert files() == before
    school.pupil(0, computer)
    assert receive_homework(computer, stick / "genuine").is_news
    assert school.collect(school.pupil(0, computer)).pupil.id == school.cards[0].account.id


def test_any_order_and_number_of_merges_gives_the_same_work(school, computer, stick, tmp_path):
    pupil, (homework,) = school.pupil(0, computer), school.homework.all()
    first, second = attempt(solved=False, at=time.time()), attempt(at=time.time() + 9)
    for step, (tried, record) in enumerate([(first, game("h8g7")), (second, game())]):
        SavedGameStore(pupil).save(record, "growing")
        os.utime(next(computer.path.rglob("growing.pkl")), (1.7e9 + step,) * 2)
        pupil_side.record_game(
            pupil, homework.id, "growing", ("unfinished", "lost")[step], 0, 0, step
        )
        pupil_side.record_attempt(pupil, homework, tried)
        AttemptLog(pupil).add(tried)
        hand_in(pupil, stick / str(step))
    elsewhere = DataFolder.open(tmp_path / "elsewhere")
    receive_homework(elsewhere, stick / "first")
    SavedGameStore(school.pupil(0, elsewhere)).save(game("a1b2", title="第二局"), "other")
    hand_in(school.pupil(0, elsewhere), stick / "2")

    for order in itertools.permutations("012"):
        copy = shutil.copytree(school.folder.path, tmp_path / "".join(order))
        teacher = DataFolder.open(copy).sign_in("teacher", "pw")
        collected_files = list(collect(teacher, [stick / name for name in order * 2]))
        assert [(d.error, d.games, d.attempts) for d in collected_files[3:]] == [(None, 0, 0)] * 3
        games = SavedGameStore(teacher, pupil.id)
        assert {entry.id: games.load(entry.id) for entry in games.entries()} == {
            "growing": game(),
            "other": game("a1b2", title="第二局"),
        }
        work = TeacherHomeworkService(Classroom(teacher, school.classroom.id)).work_on(homework)[0][
            1
        ]
        assert work.attempts == pupil_side.my_homework(pupil)[0].attempts
        assert AttemptLog(teacher, pupil.id).all() == [first, second]


def test_a_pupils_file_cannot_speak_for_another_or_change_an_account(school, computer, stick):
    before = school.folder.directory.accounts()
    honest, classmate = school.pupil(0, computer), school.pupil(1, computer)
    SavedGameStore(honest).save(game(title="private words"))
    hand_in(honest, stick / "honest.gomoku-work")
    classmate.account = replace(classmate.account, role=Role.TEACHER, approved=True)
    hand_in(classmate, stick / "promoted.gomoku-work")
    honest.signer = classmate.signer
    SavedGameStore(honest).save(game("a1"))
    hand_in(honest, stick / "wrong-key.gomoku-work")

    assert b"private words" not in (stick / "honest.gomoku-work").read_bytes()
    good, promoted, refused = collect(school.teacher, [stick])
    assert (good.games, promoted.error) == (1, None)
    assert "not made by the pupil" in refused.describe()
    assert len(SavedGameStore(school.teacher, honest.id).entries()) == 1
    assert school.folder.directory.accounts() == before


def test_collected_games_count_in_the_pupils_rating(school, computer, stick):
    pupil = school.pupil(0, computer)
    for name in ("played on from a position", "rated"):
        game_id = SavedGameStore(pupil).save(game(opponent="level2", title=name))
    RatedResultStore(pupil).record(game_id, 2, 0.0)
    hand_in(pupil, stick / "work")
    list(collect(school.teacher, [stick / "work"] * 2))
    assert RatedResultStore(school.teacher, pupil.id).rating() == RatedResultStore(pupil).rating()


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
        (lambda data: data[:-40], "cut short"),
        (lambda data: data[:900].ljust(len(data), b"\0"), "cut short"),
        (lambda data: b"", "cut short"),
        (lambda data: data.replace(b'_count":1', b'_count":9'), "has been changed"),
        (lambda data: data.replace(b'"version":3', b'"version":4'), "newer"),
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
    assert list(fresh.path.iterdir()) == []


def test_a_teachers_comments_reach_that_pupil_alone(school, computer, stick):
    pupil = school.pupil(0, computer)
    game_id = SavedGameStore(pupil).save(game())
    hand_in(pupil, stick / "work")
    list(collect(school.teacher, [stick / "work"]))
    SavedGameStore(school.teacher, pupil.id).annotate(
        game_id, game().with_comments({7: "Block first"})
    )
    send_homework(school.classroom, stick / "second")
    assert b"Block first" not in (stick / "second").read_bytes()
    receive_homework(computer, stick / "second")
    classmate = computer.sign_in(school.cards[1].account.username, school.cards[1].code)
    assert [open_private_data(each) for each in (classmate, pupil, pupil)] == [
        0,
        1,
        0,
    ]
    assert SavedGameStore(pupil).annotation(game_id).record.tree.note(7).comment == "Block first"
