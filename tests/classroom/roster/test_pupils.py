import pytest

from accounts import AccountError, NotAllowedError, Pupil, WrongPasswordError
from tests.school import FIVE_IN_ONE, ROSTER, game
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.task_sources import TeacherPuzzleStore
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.reports.class_report import ClassReport
from tutor.classroom.reports.class_review import review_class
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.sign_in_cards import save_cards
from tutor.classroom.transfer import collecting, sending_homework
from tutor.coach.review_store import ReviewStore
from tutor.data import backup
from tutor.data.games import SavedGameStore


def test_two_pupils_with_one_name_get_an_account_each(school):
    assert [card.account.username for card in school.cards] == ["王伟", "王伟2", "Ann Lee"]
    assert school.pupil(1).account.number == "002"
    assert school.classroom.find_pupil("002").id == school.cards[1].account.id


def test_importing_a_list_again_adds_only_the_new_pupils(school):
    cards = school.classroom.enrol([Pupil("ann lee"), *ROSTER[:2], Pupil("王伟", "004")])
    assert [card.account.username for card in cards] == ["王伟3"]
    assert len(school.classroom.pupils()) == 4


def test_a_reset_replaces_the_code_and_ends_any_delay(school):
    for _try in range(3):
        with pytest.raises(WrongPasswordError):
            school.folder.sign_in("Ann Lee", "wrong")
    old = school.cards[2]
    school.cards[2:] = school.classroom.new_cards([old.account])
    assert school.pupil(2).name == "Ann Lee"
    with pytest.raises(WrongPasswordError):
        school.folder.sign_in("Ann Lee", old.code)


def test_move_archive_and_erase(school):
    pupil = school.cards[0].account
    game_id = SavedGameStore(school.pupil()).save(game())
    other = Classroom.create(school.teacher, "4B")
    school.classroom.move(pupil, other)
    assert [each.id for each in other.pupils()] == [pupil.id]
    other.archive(pupil)
    assert other.pupils() == []
    with pytest.raises(NotAllowedError, match="archived"):
        school.pupil()
    other.archive(pupil, archived=False)
    assert game_id in SavedGameStore(school.pupil())
    other.erase(pupil)
    assert not list(school.folder.path.rglob(f"*{game_id}*"))
    with pytest.raises(ClassroomError, match="no pupil"):
        other.find_pupil(pupil.username)


def test_a_pupil_who_registered_alone_joins_by_the_current_code(school):
    loner = school.folder.register("Bo", "pw")[0]
    school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    old = school.classroom.school_class().code
    school.classroom.change_code()
    with pytest.raises(AccountError, match="No class"):
        loner.join_class(old)
    assert pupil_side.waiting_homework(loner) == 0
    loner.join_class(school.classroom.school_class().code)
    assert pupil_side.waiting_homework(loner) == 1


def test_deleting_a_class_keeps_its_pupils(school):
    school.classroom.delete()
    assert Classroom.all(school.teacher) == []
    assert school.pupil().school_class() is None


def test_cards_show_names_as_text(school, tmp_path):
    cards = school.classroom.enrol([Pupil("<script>x</script>")])
    save_cards("A&B", [*school.cards, *cards], tmp_path / "cards.html")
    page = (tmp_path / "cards.html").read_text(encoding="utf-8")
    assert all(card.code in page for card in school.cards)
    assert "王伟2" in page and "A&amp;B" in page and "<script>" not in page


@pytest.mark.parametrize("who", ["classmate", "other teacher", "unapproved teacher", "guest"])
def test_nobody_else_reaches_a_class_or_its_pupils(school, tmp_path, who):
    outsider = {
        "classmate": lambda: school.pupil(1),
        "other teacher": school.other_teacher,
        "unapproved teacher": lambda: school.folder.register("new", "pw", "teacher")[0],
        "guest": school.folder.guest,
    }[who]()
    pupil, homework = school.cards[0].account, school.homework.assign("1", puzzles=[FIVE_IN_ONE])
    # Even an object that the teacher opened checks whoever holds it now.
    held = Classroom(school.teacher, school.classroom.id)
    held.session = outsider
    requests = [
        lambda: Classroom(outsider, held.id),
        held.pupils,
        TeacherHomeworkService(held).all,
        TeacherHomeworkService(held).gradebook,
        held.change_code,
        held.delete,
        lambda: held.rename("Mine"),
        lambda: TeacherHomeworkService(held).answer_key(homework),
        lambda: TeacherHomeworkService(held).assign("2", puzzles=[FIVE_IN_ONE]),
        lambda: TeacherHomeworkService(held).close(homework),
        lambda: TeacherHomeworkService(held).delete(homework),
        lambda: TeacherHomeworkService(held).work_on(homework),
        lambda: held.enrol([Pupil("Eve")]),
        lambda: held.new_cards([pupil]),
        lambda: held.edit(pupil, Pupil("Eve")),
        lambda: held.move(pupil, None),
        lambda: held.archive(pupil),
        lambda: held.erase(pupil),
        lambda: ClassReport(held),
        lambda: review_class(held),
        lambda: sending_homework.send_homework(held, tmp_path / "out"),
        lambda: SavedGameStore(outsider, pupil.id),
        lambda: ReviewStore(outsider, pupil.id),
    ]
    if who != "other teacher":
        requests += [
            lambda: Classroom.create(outsider, "Mine"),
            lambda: TeacherPuzzleStore(outsider),
            lambda: list(collecting.collect(outsider, [tmp_path])),
            lambda: backup.back_up(outsider, tmp_path / "all.zip"),
        ]
    for request in requests:
        with pytest.raises(NotAllowedError):
            request()
    assert list(tmp_path.iterdir()) == []
    assert len(school.classroom.pupils()) == 3


def test_a_teacher_lists_only_their_own_classes_and_cannot_fill_anothers(school):
    theirs = Classroom.create(school.other_teacher(), "4B")
    assert [each.name for each in Classroom.all(theirs.session)] == ["4B"]
    with pytest.raises(NotAllowedError):
        school.classroom.move(school.cards[0].account, theirs)
