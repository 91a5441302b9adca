"""A second teacher, the end of a year, and one pupil's data."""

import json
import zipfile
from datetime import datetime

import pytest

from accounts import AccountError, NotAllowedError, Pupil
from tests.classroom.live.hosted import HostedLesson
from tests.classroom.live.test_referee import BLACK_WINS, Match
from tests.school import FIVE_IN_ONE, School, attempt, game
from tutor.classroom.errors import ClassroomError
from tutor.classroom.events.model import Event, EventGameResult, EventKind
from tutor.classroom.events.pairing import with_next_round
from tutor.classroom.events.store import EventStore
from tutor.classroom.homework import pupil_side
from tutor.classroom.live.game import LiveTerms
from tutor.classroom.live.messages import ExerciseResult
from tutor.classroom.pupil_erasure import erase_everywhere
from tutor.classroom.pupil_export import export_pupil
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.groups import Groups
from tutor.classroom.school_year import move_up, next_name
from tutor.classroom.teaching.lesson_log import LessonLog, LessonLogStore
from tutor.classroom.transfer import backup_schedule, network_sync
from tutor.classroom.transfer.collecting import collect
from tutor.classroom.transfer.handing_in import hand_in
from tutor.classroom.transfer.restoring import restore
from tutor.data import backup
from tutor.data.games import SavedGameStore
from tutor.data.session import Session
from tutor.data.teacher_key import lesson_key


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)


def as_taught_by(school, teacher, class_id=None):
    return School(school.folder, Classroom(teacher, class_id or school.classroom.id), school.cards)


def marks(school, homework):
    return [work.mark for _pupil, work in school.homework.work_on(homework)]


@pytest.mark.parametrize("hand_over", [False, True])
def test_a_colleague_teaches_the_class_on_computers_that_knew_only_its_teacher(
    school, tmp_path, hand_over
):
    colleague, pc = school.other_teacher(), tmp_path / "pc"
    trusted = school.send(pc).account.issuer
    school.classroom.share(colleague.account, hand_over=hand_over)
    theirs = as_taught_by(school, colleague)
    homework = theirs.homework.assign("Fives", puzzles=[FIVE_IN_ONE])
    pupil_side.record_attempt(pupil := theirs.send(pc), homework, attempt())
    theirs.collect(pupil)
    network_sync.sync(pupil, theirs.ask())
    assert marks(theirs, homework) == [100, None, None]
    with HostedLesson(theirs) as lesson:
        assert lesson.host.address.key == trusted
    assert len(Classroom.all(school.teacher)) == (not hand_over)
    assert len(theirs.classroom.teachers()) == 2 - hand_over


def test_a_pupil_moves_from_a_shared_class_to_the_colleagues_own(school, tmp_path):
    colleague = school.other_teacher()
    own = as_taught_by(school, colleague, Classroom.create(colleague, "Club").id)
    school.send(tmp_path / "pc")
    school.classroom.share(colleague.account)
    with pytest.raises(NotAllowedError, match="Choose one class"):
        lesson_key(colleague)
    Classroom(colleague, school.classroom.id).move(school.cards[0].account, own.classroom)
    homework = own.homework.assign("Fives", puzzles=[FIVE_IN_ONE])
    pupil_side.record_attempt(pupil := own.send(tmp_path / "pc"), homework, attempt())
    own.collect(pupil)
    assert pupil.school_class().name == "Club" and marks(own, homework) == [100]


def test_only_its_teacher_deletes_or_passes_on_a_class_and_can_take_it_back(school):
    colleague = school.other_teacher()
    twin = Classroom.create(colleague, school.classroom.name)
    with pytest.raises(AccountError, match="other already has a class"):
        school.classroom.share(colleague.account)
    twin.rename("Club")
    school.classroom.share(colleague.account)
    theirs = Classroom(colleague, school.classroom.id)
    for refused in (
        theirs.delete,
        lambda: theirs.share(colleague.account, hand_over=True),
        lambda: theirs.unshare(school.teacher.account),
        lambda: move_up(theirs, "4A", "old", []),
    ):
        with pytest.raises(NotAllowedError, match="only shared with you"):
            refused()
    assert not (school.folder.path / "erased").exists()
    school.classroom.unshare(colleague.account)
    with pytest.raises(NotAllowedError):
        SavedGameStore(colleague, school.cards[0].account.id)


def test_a_shared_class_outlives_its_teachers_account(school):
    colleague = school.other_teacher()
    school.classroom.share(colleague.account)
    school.teacher.delete_account("pw")
    (left,) = Classroom.all(colleague)
    assert left.teachers() == [colleague.account] and len(left.pupils()) == 3


def test_a_class_moves_up_with_its_cards_and_leaves_its_marks_behind(school, tmp_path):
    first, _second, leaver = (card.account for card in school.cards)
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    pupil_side.record_attempt(pupil := school.send(tmp_path / "pc"), homework, attempt())
    school.collect(pupil)
    Groups(school.classroom).put("Fast", [first, leaver])
    school.classroom.share((colleague := school.other_teacher()).account, hand_over=True)
    old = as_taught_by(school, colleague)
    older = Classroom.create(colleague, "4A")
    with pytest.raises(ClassroomError, match="Move that one up first"):
        move_up(old.classroom, "4a", "3A, last year", [leaver])
    assert len(old.classroom.pupils()) == 3 and not old.homework.all()[0].closed
    assert move_up(older, "", "4A, last year", []) is None

    following = move_up(old.classroom, "4A", "3A, last year", [leaver])
    new = as_taught_by(school, colleague, following.id)
    new.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    pupil = new.send(tmp_path / "pc")
    assert pupil.school_class().name == "4A"
    assert [work.mark for work in pupil_side.my_homework(pupil)] == [None]
    assert marks(old, old.homework.all()[0]) == [100, None]
    assert [(p.name, p.archived) for p in old.classroom.pupils(archived=True)] == [
        ("Ann Lee", True)
    ]
    assert [p.id for p in Groups(following).made()["Fast"]] == [first.id]


def test_next_years_name_is_suggested():
    names = {
        "3A": "4A",
        "Year 9 blue": "Year 10 blue",
        "三年级2班": "四年级2班",
        "五(3)班": "六(3)班",
        "3年级1班": "4年级1班",
    }
    names |= {same: same for same in ("五子棋社团", "2班", "2024级3班", "Club")}
    assert {name: next_name(name) for name in names} == names


def test_an_export_holds_one_pupils_work_and_no_secret(school, tmp_path):
    homework = school.homework.assign("=Fives", puzzles=[FIVE_IN_ONE])
    pupil_side.record_attempt(pupil := school.pupil(2), homework, attempt())
    SavedGameStore(pupil).save(game(title="我的对局"))
    school.classroom.archive(pupil.account)
    export_pupil(school.classroom, pupil.account, tmp_path / "ann.zip")
    with zipfile.ZipFile(tmp_path / "ann.zip") as archive:
        files = {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}
    assert "'=Fives,Done,100" in files["marks.csv"] and "我的对局" in files["games.sgf"]
    assert json.loads(files[f"data/homework/{homework.id}.json"])[0]["line"] == "l8"
    assert not any(word in text for text in files.values() for word in ("$2b$", "王伟"))


def traces(folder, name):
    files = (path for path in folder.path.rglob("*.pkl"))
    return [path for path in files if name.encode() in path.read_bytes()]


def hold_an_event_and_a_lesson(school):
    """The second pupil beats the third, and each has a result in the lesson."""
    events, (_first, *pupils) = EventStore(school.teacher), (c.account for c in school.cards)
    entrants = (*events.entrants(each.username for each in pupils),)
    cup = events.create(Event("Cup", EventKind.ROUND_ROBIN, win_points=2, entrants=entrants))
    (played,) = events.change(cup.id, with_next_round).games()
    won = EventGameResult.OPENER_WON if played.opener == 0 else EventGameResult.OTHER_WON
    events.change(cup.id, lambda event: event.with_score(played.id, won))
    results = {each.id: {f"puzzle-{each.number}": ExerciseResult.SOLVED} for each in pupils}
    log = LessonLog("a", 1.7e9, pupils=(*results,), results=results)
    LessonLogStore(school.classroom).keep(log)
    return pupils


def test_an_export_holds_the_pupils_own_part_of_events_and_lessons(school, tmp_path):
    winner, loser = hold_an_event_and_a_lesson(school)
    export_pupil(school.classroom, winner, tmp_path / "wang.zip")
    with zipfile.ZipFile(tmp_path / "wang.zip") as archive:
        files = {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}
    (row,) = files["events.csv"].splitlines()[1:]
    assert row.startswith("Cup,") and row.endswith(",1,1,2")
    assert json.loads(files["lessons.json"])[0]["results"] == {winner.id: {"puzzle-002": "solved"}}
    assert not any(word in text for text in files.values() for word in (loser.id, loser.name))


def test_an_erasure_clears_a_colleagues_events_games_and_lessons_at_once(school):
    _winner, gone = hold_an_event_and_a_lesson(school)
    school.cards.reverse()
    Match(school, LiveTerms(event="Cup")).play(*BLACK_WINS)
    Match(school, LiveTerms(event="Cup")).play("h8")
    school.classroom.share(colleague := school.other_teacher().account)
    erase_everywhere(Classroom(Session(school.folder, colleague), school.classroom.id), gone)
    assert traces(school.folder, gone.name) == traces(school.folder, "puzzle-003") == []
    assert traces(school.folder, "puzzle-002")


@pytest.mark.parametrize("known_from", ["the folder in use", "a later backup"])
def test_an_erased_pupil_does_not_come_back_with_a_restore_or_old_work(
    school, tmp_path, known_from
):
    school.cards += school.classroom.enrol([Pupil("Zebedee")])
    SavedGameStore(pupil := school.send(tmp_path / "pc", 3)).save(game(black="Zebedee"))
    school.collect(pupil)
    old_work = hand_in(pupil, tmp_path / "old.gomoku-work")
    homework = school.homework.assign("Deleted by mistake", puzzles=[FIVE_IN_ONE])
    backup_schedule.back_up_if_due(school.teacher, now=datetime(2020, 1, 1))
    (archive,) = backup_schedule.backups_in(school.folder.path / "backups").values()
    school.classroom.erase(pupil.account)
    school.homework.delete(homework)
    in_use = school.folder.path if known_from == "the folder in use" else tmp_path / "lost"
    if known_from == "a later backup":
        backup.back_up(school.teacher, archive.with_name("gomoku-tutor-2020-02-01-0000.zip"))

    folder = restore(archive, tmp_path / "restored", in_use=in_use)
    again = School(
        folder, Classroom(folder.sign_in("teacher", "pw"), school.classroom.id), school.cards
    )
    assert next(collect(again.teacher, [old_work])).error
    again.send(tmp_path / "pc", 0)
    assert [traces(each, "Zebedee") for each in (school.folder, folder, pupil.folder)] == [[]] * 3
    assert len(again.classroom.pupils()) == 3 and again.homework.all() == [homework]
