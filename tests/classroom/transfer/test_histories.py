"""Restores, damage, wrong clocks and old files on a stick, one history at a time."""

import time
from datetime import date, datetime, timedelta

import msgspec
import pytest
from msgspec.structs import replace

from accounts import NotAllowedError, Pupil, WrongPasswordError
from gomoku import Color
from storage import BusyError
from tests.school import FIVE_IN_ONE, School, attempt, game
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.model import GameTask, HomeworkStatus
from tutor.classroom.homework.pupil_marks import PupilMarks
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import backing_up, network_sync, pupil_file_copies
from tutor.classroom.transfer.collecting import collect
from tutor.classroom.transfer.handing_in import hand_in, work_file_name
from tutor.classroom.transfer.receiving_homework import receive_homework, sign_in
from tutor.classroom.transfer.restoring import restore
from tutor.classroom.transfer.shared_folder_work import date_new_work
from tutor.classroom.transfer.usb_stick import HandedInWork
from tutor.course.attempts import AttemptLog
from tutor.data import damaged_file_messages, encrypted_pupil_work
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.sync.bundles import BundleKind, write_bundle
from tutor.sync.merge import FileInTransit
from tutor.sync.packing import pack

YEAR = 365 * 86_400


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


def backed_up(school, tmp_path):
    """Gives a function that restores the school as it is now."""
    backing_up.back_up(school.teacher, tmp_path / "backup.zip")

    def restored():
        folder = restore(tmp_path / "backup.zip", tmp_path / "restored")
        classroom = Classroom(folder.sign_in("teacher", "pw"), school.classroom.id)
        return School(folder, classroom, school.cards)

    return restored


def solve(pupil, **fields):
    for work in pupil_side.my_homework(pupil):
        pupil_side.record_attempt(pupil, work.homework, attempt(**fields))
    return pupil


def marks(school, index=0):
    pupil_id = school.cards[index].account.id
    (works,) = (works for pupil, works in school.homework.gradebook() if pupil.id == pupil_id)
    return {work.homework.title: work.mark for work in works}


def stored(folder):
    paths = (path for path in folder.path.rglob("*.pkl") if path.stem != "history")
    return {path: path.read_bytes() for path in paths}


@pytest.mark.parametrize("by_stick", [True, False])
def test_homework_and_marks_come_back_after_a_restore(school, tmp_path, by_stick):
    restored = backed_up(school, tmp_path)
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    pupil, again = solve(school.send(tmp_path / "pc")), restored()
    if by_stick:
        pupil = again.send(tmp_path / "pc")  # before the teacher has learnt anything
        assert "have come back" in again.collect(pupil).describe()
    else:
        network_sync.sync(pupil, again.ask())
    assert marks(again) == {"Week 1": 100}
    assert again.homework.answer_key(homework) == [FIVE_IN_ONE]
    assert [work.mark for work in pupil_side.my_homework(again.send(tmp_path / "pc"))] == [100]


def test_a_note_a_new_pupil_and_a_new_card_come_back_after_a_restore(school, tmp_path):
    def write_note(text):
        SavedGameStore(school.teacher, pupil.id).annotate("a", game().with_comments({7: text}))

    school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    SavedGameStore(pupil := school.send(tmp_path / "pc")).save(game(), "a")
    school.collect(pupil)
    write_note("old")
    restored, old_card = backed_up(school, tmp_path), school.cards[0]
    write_note("new")
    school.cards += school.classroom.enrol([Pupil("Bo")])
    school.cards[:1] = school.classroom.new_cards([old_card.account])
    pupils, again = [solve(school.send(tmp_path / "pc", index)) for index in (3, 0)], restored()
    for pupil in pupils:
        again.collect(pupil)
    assert marks(again, 0) == marks(again, 3) == {"Week 1": 100}
    for games in (
        SavedGameStore(again.teacher, pupil.id),
        SavedGameStore(again.send(tmp_path / "pc")),
    ):
        assert games.annotation("a").record.tree.note(7).comment == "new"
    with pytest.raises(WrongPasswordError):
        again.folder.sign_in(old_card.account.username, old_card.code)


def test_one_classmate_brings_back_the_roster_and_no_two_share_an_account_name(school, tmp_path):
    restored = backed_up(school, tmp_path)
    school.cards += school.classroom.enrol([Pupil("Bo", "4")])
    pupil, again = school.join(tmp_path / "pc"), restored()
    again.classroom.enrol([Pupil("Bo", "5")])
    network_sync.sync(pupil, again.ask())
    assert [each.username for each in again.classroom.pupils()[:2]] == ["Bo2", "Bo"]
    assert again.join(tmp_path / "other", 3).id == school.cards[3].account.id


def test_work_for_homework_that_cannot_be_recovered_is_named(school, tmp_path):
    pupil = school.send(tmp_path / "pc")
    pupil_side.record_game(pupil, "set-by-an-earlier-release", "a", "lost", 0, 0, 9)
    assert "homework that this folder does not have" in school.collect(pupil).describe()


@pytest.mark.parametrize("damaged", ["classes/*/homework/*.pkl", "users/*/homework/*.pkl"])
def test_a_damaged_file_is_mended_from_a_pupils_copy_and_reported_once(school, tmp_path, damaged):
    school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    school.collect(pupil := solve(school.send(tmp_path / "pc")))
    next(school.folder.path.glob(damaged)).write_bytes(b"spoilt")
    assert marks(school).get("Week 1") is None
    network_sync.sync(pupil, school.ask())
    assert marks(school) == {"Week 1": 100}
    assert [work.mark for work in pupil_side.my_homework(pupil)] == [100]
    for tell in (
        damaged_file_messages.news_for,
        lambda who: damaged_file_messages.warnings(who.folder, read_all=False),
    ):
        (line,) = tell(school.teacher)
        assert "has been mended" in line and tell(school.teacher) == []


@pytest.mark.parametrize("change", ["new card", "archive"])
def test_a_mark_outlasts_a_new_card_or_archiving(school, tmp_path, stick, change):
    school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE], games=GameTask())
    pupil, account = solve(school.send(tmp_path / "pc")), school.cards[0].account
    SavedGameStore(pupil).save(game("h8a1i8a3j8a5k8a7l8", opponent="level1"), "won")
    pupil_side.record_game(pupil, school.homework.all()[0].id, "won", "won", 0, 0, 9)
    hand_in(pupil, stick / work_file_name(pupil))
    elsewhere = solve(school.send(tmp_path / "other"), solved=False)  # perhaps by whoever found it
    if change == "archive":
        school.classroom.archive(account)
    else:
        school.cards[:1] = school.classroom.new_cards([account])
    assert [each.error for each in collect(school.teacher, [stick])] == [None]
    assert school.collect(elsewhere).attempts == 1
    school.classroom.archive(account, archived=False)
    assert marks(school) == {"Week 1": 100}
    assert [work.mark for work in pupil_side.my_homework(school.send(tmp_path / "new"))] == [100]


@pytest.mark.parametrize("error", [YEAR, -YEAR])
@pytest.mark.parametrize("by_stick", [True, False])
def test_the_teachers_clock_bounds_the_date_of_work(school, tmp_path, error, by_stick):
    homework = school.homework.assign(
        "Week 1", puzzles=[FIVE_IN_ONE], due=date.today() + timedelta(days=7)
    )
    at = time.time() + error
    pupil = solve(school.send(tmp_path / "pc"), at=at)
    AttemptLog(pupil).add(attempt(at=at))
    SavedGameStore(pupil).save(
        game(date=datetime.fromtimestamp(at).isoformat(" ", "seconds")), "played"
    )
    ((imported, _is_new),) = SavedGameStore(pupil).add_new([game("h8", date="2001-02-03 04:05:06")])
    school.collect(pupil) if by_stick else network_sync.sync(pupil, school.ask())
    assert school.homework.work_on(homework)[0][1].status is HomeworkStatus.HANDED_IN
    for session in (school.teacher, school.send(tmp_path / "pc")):
        games, (tried,) = SavedGameStore(session, pupil.id), AttemptLog(session, pupil.id).all()
        played = datetime.fromisoformat(games.load("played").date).timestamp()
        assert (tried.at, played) == pytest.approx((time.time(),) * 2, abs=600)
        assert games.load(imported).date == "2001-02-03 04:05:06"


def test_work_that_only_arrives_late_keeps_its_date(school, tmp_path, monkeypatch):
    then = time.time() - 30 * 86_400
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: then)
        AttemptLog(pupil := school.send(tmp_path / "pc")).add(attempt(at=then))
    school.collect(school.send(tmp_path / "pc"))
    assert [each.at for each in AttemptLog(school.teacher, pupil.id).all()] == [then]


def test_a_flat_battery_in_the_teachers_computer_does_not_misdate_work(
    school, tmp_path, monkeypatch
):
    AttemptLog(pupil := school.send(tmp_path / "pc")).add(attempt(at=(now := time.time())))
    monkeypatch.setattr("time.time", lambda: now - YEAR)
    school.collect(pupil)
    assert [each.at for each in AttemptLog(school.teacher, pupil.id).all()] == [now]


def test_each_file_on_a_stick_holds_only_what_the_others_lack(school, tmp_path, stick):
    pupil, files = school.send(tmp_path / "pc"), []
    for week in range(10):
        SavedGameStore(pupil).save(game(title=f"Week {week}"))
        files.append(hand_in(pupil, stick / work_file_name(pupil)))
    assert files[-1].stat().st_size < 1.1 * files[1].stat().st_size
    (alone,) = collect(school.teacher, files[-1:])
    assert alone.games == 1 and "an earlier file that you have not collected" in alone.describe()
    files[4].write_bytes(b"spoilt")
    hand_in(pupil, stick / work_file_name(pupil))
    assert not any(any(each.warnings()) for each in collect(school.teacher, [stick]))
    assert len(SavedGameStore(school.teacher, pupil.id).entries()) == 10
    assert hand_in(pupil, stick / "mine").stat().st_size > files[0].stat().st_size


def test_a_sync_with_nothing_new_is_small_even_after_a_move(school, tmp_path):
    for week in range(10):
        school.homework.assign(f"Week {week}", puzzles=[FIVE_IN_ONE])
    pupil, said = school.join(tmp_path / "pc"), []
    for number in range(300):
        pupil.space("stars").write(f"star-{number}", number)
    school.classroom.move(school.cards[0].account, Classroom.create(school.teacher, "Other"))
    school.homework.close(school.homework.all()[0])
    network_sync.sync(pupil, school.ask())
    network_sync.sync(pupil, lambda asked: said.extend([asked, school.ask()(asked)]) or said[-1])
    assert len(said) == 2 and sum(map(len, said)) < 4000


def test_an_erased_pupil_stays_erased_whatever_old_copy_turns_up(school, tmp_path, stick):
    SavedGameStore(erased := school.send(tmp_path / "pc")).save(game())
    hand_in(erased, stick / work_file_name(erased))
    (old_file := tmp_path / "old").write_bytes((tmp_path / "pc.gomoku-homework").read_bytes())
    restored = backed_up(school, tmp_path)
    school.classroom.erase(erased.account)
    classmate, again = school.send(tmp_path / "pc", 1), restored()
    again.collect(classmate)
    receive_homework(classmate.folder, old_file)
    for each in (school, again):
        assert "not in any" in next(collect(each.teacher, [stick])).describe()
    for folder in (school.folder, again.folder, classmate.folder):
        assert not (folder.path / "users" / erased.id).exists()
        assert not list(folder.path.rglob(f"parcels/{erased.id}*"))


def test_a_pupil_cannot_make_up_or_alter_the_teachers_records(school, tmp_path, stick):
    def forged(file):
        (version,) = file.versions
        packed = version.packed and msgspec.msgpack.encode(version.value | {"title": "Easy"})
        return FileInTransit(file.key, [replace(version, edit=(2**50, "x"), packed=packed)])

    def hand_in_only(signer, pupil_id, entries):
        sealed = signer.share_with(pupil.account.issuer, pack(HandedInWork(pupil_id, entries)))
        write_bundle(stick / "work", BundleKind.WORK, signer, sealed)
        return next(collect(again.teacher, [stick / "work"]))

    restored = backed_up(school, tmp_path)
    school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    school.teacher.space_of(school.cards[0].account.id, "from-teacher").write("mark", {"is": 100})
    pupil, classmate = (school.send(tmp_path / "pc", index) for index in (0, 1))
    with pupil_file_copies.pupils_copy(pupil) as copy:
        genuine = list(copy.files())
    before = stored((again := restored()).folder)
    assert "not made by the pupil" in hand_in_only(classmate.signer, pupil.id, genuine).describe()
    assert stored(again.folder) == before
    assert hand_in_only(pupil.signer, pupil.id, list(map(forged, genuine))).recovered == 0
    assert again.homework.all() == []
    hand_in_only(classmate.signer, classmate.id, genuine)  # another's mark, truly signed
    for each in (pupil, classmate):
        assert again.teacher.space_of(each.id, "from-teacher").names() == []


def test_the_teacher_has_all_only_once_they_have_said_so(school, tmp_path):
    SavedGameStore(pupil := school.send(tmp_path / "pc")).save(game())
    school.collect(pupil)
    assert not pupil_file_copies.has_unsent(pupil) and not pupil_file_copies.teacher_has_all(pupil)
    assert pupil_file_copies.teacher_has_all(school.send(tmp_path / "pc"))
    SavedGameStore(pupil).save(game("h8"))
    assert not pupil_file_copies.teacher_has_all(pupil)
    network_sync.sync(pupil, school.ask())
    assert pupil_file_copies.teacher_has_all(pupil)


def test_fields_of_a_later_version_survive_saves_and_merges(school, tmp_path):
    def add_field(store, name):
        value = store.read(name, lambda value: value)
        later = [value[0] | {"later": 1}] if isinstance(value, list) else value | {"later": 1}
        store.write(name, later)

    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    games = SavedGameStore(pupil := solve(school.send(tmp_path / "pc"), solved=False))
    games.save(game(), "a")
    add_field(school.classroom.space.at("homework"), homework.id)
    add_field(school.teacher.home_of(pupil.id), "account")
    add_field(pupil.space("homework"), homework.id)
    add_field(pupil.space("games"), "a")
    school.homework.change(homework, "Renamed", None)
    school.classroom.edit(pupil.account, Pupil("Wei"))
    games.change("a", title="Mine"), games.delete(["a"]), games.restore(["a"])
    school.collect(solve(pupil))
    home = school.teacher.home_of(pupil.id)
    kept = [
        school.classroom.space.at("homework").read(homework.id, dict),
        home.read("account", dict),
        home.at("games").read("a", dict),
        *home.at("homework").read(homework.id, list),
    ]
    assert [each.get("later") for each in kept[:3]] == [1, 1, 1]
    assert {each["result"]: each.get("later") for each in kept[3:]} == {
        "unsolved": 1,
        "solved": None,
    }


def test_a_new_card_signs_in_on_a_computer_whose_file_is_still_locked(school, tmp_path):
    folder = school.join(tmp_path / "pc").folder
    (card,) = school.cards[:1] = school.classroom.new_cards([school.cards[0].account])
    school.send(tmp_path / "other")
    assert receive_homework(
        DataFolder.open(folder.path), tmp_path / "other.gomoku-homework"
    ).is_locked
    assert sign_in(folder, card.account.username, card.code).id == card.account.id


def test_erasing_reaches_work_that_is_locked_away(school, tmp_path):
    encrypted_pupil_work.lock(pupil := school.join(tmp_path / "pc"))
    assert list(pupil.folder.path.glob(f"locked/{pupil.id}*"))
    school.classroom.erase(pupil.account)
    school.join(tmp_path / "pc", 1)
    assert all("erased" in path.parts for path in pupil.folder.path.rglob(f"{pupil.id}*"))


def test_a_move_between_two_restores_is_not_undone_by_a_pupils_older_copy(school, tmp_path):
    other, (first, second) = Classroom.create(school.teacher, "Other"), (tmp_path / n for n in "12")
    first.mkdir(), second.mkdir()
    restored = backed_up(school, first)
    pupil, again = school.join(tmp_path / "pc"), restored()
    again.classroom.move(pupil.account, Classroom(again.teacher, other.id))
    again = backed_up(again, second)()
    network_sync.sync(pupil, again.ask())
    assert again.teacher.pupil(pupil.id).class_id == pupil.refresh().class_id == other.id


def test_an_edit_from_before_a_backup_does_not_undo_a_later_one_in_its_copy(school, tmp_path):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    pupil = school.join(tmp_path / "pc")
    school.homework.change(homework, "Second", None)
    at_home = backed_up(school, tmp_path)()
    at_home.homework.change(homework, "Third", None)
    network_sync.sync(pupil, at_home.ask())
    school.homework.close(homework)
    for each in (school, at_home):
        network_sync.sync(pupil, each.ask())
        assert [(it.title, it.closed) for it in each.homework.all()] == [("Third", True)]


@pytest.mark.parametrize("how", ["erased here", "restored", "heard from a classmate"])
def test_an_erased_pupils_name_leaves_the_games_of_their_opponents(school, tmp_path, how):
    def names(session):
        games = SavedGameStore(session, ann.id)
        shown = games.load("live"), games.annotation("live").record, games.load(imported)
        return [(each.black, each.white) for each in shown]

    wang, ann = (school.cards[index].account for index in (0, 2))
    for pupil, side in (ann, Color.BLACK), (wang, Color.WHITE):
        games = SavedGameStore(school.teacher, pupil.id)
        games.save(played := game(black="Ann", white="Wang", human=side), "live")
        games.annotate("live", played)
        ((imported, _is_new),) = games.add_new([game("h8", black="One", white="Master")])
    at_computer, restored = school.join(tmp_path / "pc", 2), backed_up(school, tmp_path)
    school.classroom.erase(wang)
    if how == "restored":
        folder = restore(tmp_path / "backup.zip", tmp_path / "again", in_use=school.folder.path)
        classroom = Classroom(folder.sign_in("teacher", "pw"), school.classroom.id)
        school = School(folder, classroom, school.cards)
    network_sync.sync(at_computer, school.ask(2))
    if how == "heard from a classmate":
        network_sync.sync(at_computer, (school := restored()).ask(2))
    for session in school.teacher, at_computer:
        assert names(session) == [("Ann", ""), ("Ann", ""), ("One", "Master")]
    assert not any(b"Wang" in content for content in stored(school.folder).values())


def test_an_attempt_waits_for_a_merge_of_the_same_folder(school, tmp_path, monkeypatch):
    school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    elsewhere, pupil = (school.join(tmp_path / name) for name in ("one", "other"))
    AttemptLog(solve(elsewhere)).add(attempt())
    with pupil_file_copies.pupils_copy(elsewhere) as copy:
        files = list(copy.files())
    monkeypatch.setattr("storage._store.LOCK_SECONDS", 0)
    with pupil_file_copies.pupils_copy(pupil) as copy:
        copy.take(files)
        for add in (lambda: solve(pupil), lambda: AttemptLog(pupil).add(attempt())):
            with pytest.raises(BusyError):
                add()
    AttemptLog(pupil).add(attempt())
    assert len(AttemptLog(pupil).all()) == 2


def test_work_waits_for_the_teacher_to_whom_a_pupil_turns_out_to_have_moved(school, tmp_path):
    other, colleague = Classroom.create(school.teacher, "Other"), school.other_teacher()
    at_home = backed_up(school, tmp_path)()
    at_home.classroom.move(school.cards[0].account, Classroom(at_home.teacher, other.id))
    at_home.classroom = Classroom(at_home.teacher, other.id)
    SavedGameStore(pupil := at_home.join(tmp_path / "pc")).save(game(), "a")
    school.classroom.share(colleague.account, hand_over=True)
    with pytest.raises(NotAllowedError, match="not in any of your classes"):
        network_sync.sync(
            pupil, lambda asked: network_sync.answer(colleague, pupil.id, asked).reply
        )
    network_sync.sync(pupil, school.ask())
    assert "a" in SavedGameStore(school.teacher, pupil.id)


@pytest.mark.parametrize("is_in_a_class", [True, False])
def test_an_erasure_holds_whichever_teacher_hears_of_it(school, tmp_path, is_in_a_class):
    gone, other = school.cards[1].account, Classroom.create(school.teacher, "Other")
    school.classroom.move(gone, other)
    again, pupil = backed_up(school, tmp_path)(), school.join(tmp_path / "pc")
    if not is_in_a_class:
        Classroom(again.teacher, other.id).move(gone, None)
    other.erase(gone), other.delete()
    network_sync.sync(pupil, school.ask())
    again.classroom.share((colleague := again.other_teacher()).account, hand_over=True)
    network_sync.sync(pupil, lambda asked: network_sync.answer(colleague, pupil.id, asked).reply)
    assert not any(again.folder.path.glob(f"users/{gone.id}"))
    assert again.folder.classes.get(other.id) is None


def test_a_correction_whose_file_goes_missing_comes_back(school, tmp_path):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    PupilMarks(school.teacher, school.cards[0].account).correct(homework, 90, "Done on paper")
    pupil = school.join(tmp_path / "pc")
    next(school.folder.path.glob("users/*/from-teacher/corrections/*.pkl")).unlink()
    network_sync.sync(pupil, school.ask())
    assert marks(school) == {"Week 1": 90}
    assert [work.mark for work in pupil_side.my_homework(pupil)] == [90]


@pytest.mark.parametrize("way", ["stick", "network", "shared folder"])
def test_a_clock_that_is_hours_fast_does_not_date_work_after_its_day(
    school, tmp_path, monkeypatch, way
):
    due = date.today() + timedelta(days=1)
    afternoon = datetime(due.year, due.month, due.day, 16).timestamp()
    monkeypatch.setattr("time.time", lambda: afternoon)
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE], due=due)
    date_new_work(school.classroom)
    pupil = school.pupil() if way == "shared folder" else school.send(tmp_path / "pc")
    solve(pupil, at=afternoon + 12 * 3600)
    if way == "shared folder":
        date_new_work(school.classroom)
    else:
        school.collect(pupil) if way == "stick" else network_sync.sync(pupil, school.ask())
    (tried,) = school.homework.work_on(homework)[0][1].attempts
    assert date.fromtimestamp(tried.at) == due
