"""A school year as a state machine, beside a simple model of who has heard of what.

The model knows nothing of versions. It keeps a set of events for each copy and each carrier, and
unites the sets when something is delivered. An event that nobody holds any more may be lost.
"""

import hashlib
import os
import random
import shutil
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import bcrypt
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from accounts import NotAllowedError, Pupil, Role, Signer, hash_with_salt
from storage import _store
from tests.school import FIVE_IN_ONE, attempt, game
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.model import PupilHomeworkProgress
from tutor.classroom.homework.store import HomeworkAttemptStore, HomeworkStore
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import backing_up, network_sync
from tutor.classroom.transfer.collecting import collect
from tutor.classroom.transfer.handing_in import hand_in, work_file_name
from tutor.classroom.transfer.receiving_homework import receive_homework, sign_in
from tutor.classroom.transfer.restoring import restore
from tutor.classroom.transfer.sending_homework import send_homework
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.data.session import Session
from tutor.data.settings import RUSH_BEST
from tutor.data.teacher_key import keys_of
from tutor.sync import merge_history

DAY = 86_400
CLOCKS = (0, 365 * DAY, -365 * DAY)  # how wrong each of the pupils' computers is
ANY = st.integers(0, 5)
COMPUTERS = st.integers(0, len(CLOCKS) - 1)


@dataclass(frozen=True, eq=False)
class Event:
    """`field` of `subject` became `value`, on a copy that had `seen` these.

    It belongs to a pupil's files, or to a class's homework, or with neither is about an account.
    """

    subject: str
    field: str
    value: object
    seen: frozenset
    pupil: str = ""
    class_id: str = ""


class Office:
    """A teachers' data folder."""

    def __init__(self, folder, heard):
        self.folder, self.heard = folder, set(heard)

    def classrooms(self):
        return [self.classroom(each.id) for each in self.folder.classes.all()]

    def classroom(self, class_id, which=-1):
        """Where it is shared, the colleague does the work."""
        teacher = self.folder.directory.get(self.folder.classes.get(class_id).teachers[which])
        return Classroom(Session(self.folder, teacher), class_id)

    def teachers(self):
        return [Session(self.folder, a) for a in self.folder.directory.accounts() if a.is_teacher]

    def pupils(self):
        return [each for each in self.folder.directory.accounts() if each.class_id]

    def answer(self, pupil_id, request):
        """If it brings news of a move to the other teacher's class, that one answers instead."""
        class_id = self.folder.directory.get(pupil_id).class_id
        try:
            return network_sync.answer(self.classroom(class_id).session, pupil_id, request)
        except NotAllowedError:
            if self.folder.directory.get(pupil_id).class_id == class_id:
                raise
        return replace(self.answer(pupil_id, request), has_news=True)

    def homework(self):
        return [(c, each) for c in self.classrooms() for each in TeacherHomeworkService(c).all()]

    def news_for(self, pupil):
        class_of = {each.id: each.class_id for each in self.pupils()}
        return {
            event
            for event in self.heard
            if event.pupil == pupil.id
            or event.field == "erased"
            or (
                not event.pupil
                and (event.class_id or class_of.get(event.subject)) == pupil.class_id
            )
        }


@dataclass
class Seat:
    """One pupil at one computer."""

    session: Session
    computer: int
    heard: set


def pick(items, number):
    items = list(items)
    return items[number % len(items)] if items else None


class SchoolYear(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        of_hypothesis = set(vars(self))
        self.root, self.number = Path(tempfile.mkdtemp()), 0
        self.began, self.events, self.codes = time.time(), [], {}
        self.offices, self.seats, self.backups = [], {}, []
        self.computers = [self.new_path() for _clock in CLOCKS]
        self.homework_files, self.letters = [], []
        self.new_stick()
        self.own_attributes = vars(self).keys() - of_hypothesis

    def new_path(self, suffix=""):
        return self.root / f"{self.word()}{suffix}"

    def word(self):
        self.number += 1
        return f"w{self.number:03}"

    def happen(self, copy, subject, field, value=True, **whose):
        self.events.append(event := Event(subject, field, value, frozenset(copy.heard), **whose))
        copy.heard.add(event)

    def ever(self, subject, field):
        return [event for event in self.events if (event.subject, event.field) == (subject, field)]

    def office_and_pupil(self, number):
        """The office changes slowest, so small numbers stay in the first."""
        office = pick(self.offices, number // 3)
        return office, pick(office.pupils(), number)

    @initialize()
    def open_school(self):
        folder = DataFolder.open(self.new_path())
        teacher = folder.register("teacher", "a long password", Role.TEACHER)[0]
        teacher.approve(folder.register("colleague", "a long password", Role.TEACHER)[0].id)
        self.offices.append(Office(folder, ()))
        for name in ("A", "B"):
            Classroom.create(teacher, name)
        self.enrol(0), self.enrol(0), self.back_up(0), self.set_homework(0)
        # One game is on two computers already, so that few steps are needed for a conflict.
        self.sit_in_a_lesson(0, 0), self.change_games(0, "new"), self.beat_a_record(0, 1)
        self.sync(self.offices[0], *self.seats.values())
        self.sit_in_a_lesson(0, 1)

    # What teachers do.

    @rule(number=ANY)
    def enrol(self, number):
        office = pick(self.offices, number // 3)
        classroom = pick(office.classrooms(), number)
        (card,) = classroom.enrol([Pupil(self.word())])
        self.happen(office, card.account.id, "class", classroom.id)
        self.give(office, card)

    def give(self, office, card):
        self.codes[card.account.salt] = card.code
        self.happen(office, card.account.id, "card", card.account.salt)

    @rule(number=ANY, what=st.sampled_from(["card", "card", "move", "move", "erase"]))
    def manage_a_pupil(self, number, what):
        office, pupil = self.office_and_pupil(number)
        if pupil is None:
            return
        classroom = office.classroom(pupil.class_id)
        if what == "card":
            self.give(office, *classroom.new_cards([pupil]))
        elif what == "erase":
            classroom.erase(pupil)
            self.happen(office, pupil.id, "erased")
        elif others := [c for c in Classroom.all(classroom.session) if c.id != classroom.id]:
            classroom.move(pupil, others[0])
            self.happen(office, pupil.id, "class", others[0].id)

    @rule(number=ANY)
    def set_homework(self, number):
        office = pick(self.offices, number // 3)
        classroom = pick(office.classrooms(), number // 2)
        homework = TeacherHomeworkService(classroom).assign(self.word(), puzzles=[FIVE_IN_ONE])
        self.happen(office, homework.id, "title", homework.title, class_id=classroom.id)

    @rule(number=ANY, deletes=st.sampled_from([False, False, True]))
    def change_homework(self, number, deletes):
        office = pick(self.offices, number // 3)
        classroom, homework = pick(office.homework(), number) or (None, None)
        if homework and deletes:
            TeacherHomeworkService(classroom).delete(homework)
            self.happen(office, homework.id, "erased")
        elif homework:
            title = TeacherHomeworkService(classroom).change(homework, self.word(), None).title
            self.happen(office, homework.id, "title", title, class_id=classroom.id)

    @rule(number=ANY, name=st.sampled_from(["note", None]))
    def write_to_a_pupil(self, number, name):
        """A note is written over. A fact, such as a correction, has a name of its own."""
        office, pupil = self.office_and_pupil(number)
        if pupil:
            name, text = name or self.word(), self.word()
            teacher = office.classroom(pupil.class_id).session
            teacher.space_of(pupil.id, "from-teacher").write(name, text)
            self.happen(office, f"{pupil.id} {name}", "text", text, pupil=pupil.id)

    @rule(number=ANY, hands_over=st.booleans())
    def share_a_class(self, number, hands_over):
        """Or hand it over, or take it back from the colleague."""
        office = pick(self.offices, number // 3)
        classroom = office.classroom(pick(office.classrooms(), number).id, 0)
        (other,) = classroom.other_teachers()
        if other in classroom.teachers() and not hands_over:
            classroom.unshare(other)
        else:
            classroom.share(other, hand_over=hands_over)

    @rule(number=ANY)
    def back_up(self, number):
        office, path = pick(self.offices, number), self.new_path(".zip")
        backing_up.back_up(office.teachers()[0], path)
        self.backups.append((path, frozenset(office.heard)))

    @rule(number=ANY, which=ANY, is_shared=st.booleans())
    def restore_a_backup(self, number, which, is_shared):
        """In place of a folder that is lost, or as a second one, for a colleague at home."""
        path, heard = pick(self.backups, which)
        office = Office(restore(path, self.new_path()), heard)
        if is_shared and len(self.offices) < 2:
            self.offices.append(office)
        else:
            self.offices[number % len(self.offices)] = office

    # What pupils do.

    @precondition(lambda self: self.seats)
    @rule(number=ANY, which=ANY, solved=st.booleans())
    def do_homework(self, number, which, solved):
        seat = pick(self.seats.values(), number)
        if work := pick(pupil_side.my_homework(seat.session), which):
            tried = attempt(solved=solved, at=time.time() + CLOCKS[seat.computer])
            pupil_side.record_attempt(seat.session, work.homework, tried)
            value = work.homework, solved, not work.attempts
            self.happen(seat, tried.id, "attempt", value, pupil=seat.session.id)

    @precondition(lambda self: self.seats)
    @rule(number=ANY, what=st.sampled_from(["title", "event", "title", "event", "deleted", "new"]))
    def change_games(self, number, what):
        seat = pick(self.seats.values(), number)
        games, word = SavedGameStore(seat.session), self.word()
        name = min(seat.session.space("games").names(), default=None)
        if name is None or what == "new":
            name, what = games.save(game(title=word), word), "title"
        elif what == "deleted":
            games.delete([name])
        else:
            games.change(name, **{what: word})
        self.happen(seat, name, what, word, pupil=seat.session.id)

    @precondition(lambda self: self.seats)
    @rule(number=ANY, more=st.integers(1, 9))
    def beat_a_record(self, number, more):
        seat = pick(self.seats.values(), number)
        (chosen := seat.session.settings).reload()
        chosen.set(RUSH_BEST, score := chosen.get(RUSH_BEST) + more)
        self.happen(seat, seat.session.id, "best", score, pupil=seat.session.id)

    @rule(computer=COMPUTERS)
    def wipe(self, computer):
        self.computers[computer] = self.new_path()
        self.seats = {key: seat for key, seat in self.seats.items() if seat.computer != computer}

    # Carriers.

    def seat(self, session, computer):
        seat = self.seats.setdefault((session.id, computer), Seat(session, computer, set()))
        seat.session = session
        return seat

    def clear_erased_seats(self):
        seats = self.seats.items()
        self.seats = {
            key: seat for key, seat in seats if seat.session.home_of(key[0]).path.is_dir()
        }

    def ask(self, office, pupil):
        return lambda request: office.answer(pupil.id, request).reply

    def met(self, office, seat):
        office.heard |= seat.heard
        seat.heard |= office.news_for(office.folder.directory.get(seat.session.id))
        self.clear_erased_seats()

    @rule(number=ANY, computer=COMPUTERS)
    def sit_in_a_lesson(self, number, computer):
        office, pupil = self.office_and_pupil(number)
        if pupil is None or self.ever(pupil.id, "erased"):
            return
        password_hash = hash_with_salt(code := self.codes[pupil.salt], pupil.salt)
        issuer = keys_of(office.classroom(pupil.class_id).session, pupil.class_id)[0].public_key
        folder, signer = (
            DataFolder.open(self.computers[computer]),
            Signer.from_password(code, password_hash),
        )
        session = network_sync.join(folder, signer, password_hash, issuer, self.ask(office, pupil))
        self.met(office, self.seat(session, computer))

    @rule(number=ANY, computer=COMPUTERS)
    def sit_with_a_homework_file(self, number, computer):
        office, pupil = self.office_and_pupil(number)
        if pupil is None or self.ever(pupil.id, "erased"):
            return
        send_homework(office.classroom(pupil.class_id), path := self.new_path(".gomoku-homework"))
        self.homework_files.append(path)
        folder = DataFolder.open(self.computers[computer])
        assert receive_homework(folder, path).is_news
        session = sign_in(folder, pupil.username, self.codes[pupil.salt])
        self.seat(session, computer).heard |= office.news_for(pupil)
        self.clear_erased_seats()

    @precondition(lambda self: self.homework_files)
    @rule(which=ANY, computer=COMPUTERS)
    def open_an_old_homework_file(self, which, computer):
        receive_homework(
            DataFolder.open(self.computers[computer]), pick(self.homework_files, which)
        )
        self.clear_erased_seats()

    @precondition(lambda self: self.seats)
    @rule(number=ANY, by_post=st.booleans())
    def hand_in_work(self, number, by_post):
        seat = pick(self.seats.values(), number)
        if by_post:
            path = hand_in(seat.session, self.new_path(".gomoku-work"))
            self.letters.append((path, {seat.session.id: set(seat.heard)}))
        else:
            hand_in(seat.session, self.stick / work_file_name(seat.session))
            self.on_stick[seat.session.id] |= seat.heard
        self.clear_erased_seats()

    @rule()
    def new_stick(self):
        self.stick, self.on_stick = self.new_path(), defaultdict(set)
        self.stick.mkdir()

    @rule(number=ANY, which=st.none() | ANY)
    def collect_work(self, number, which):
        """The stick, or one file that may be old, or have been collected before."""
        letter = None if which is None else pick(self.letters, which)
        self.deliver(pick(self.offices, number), *(letter or (self.stick, self.on_stick)))

    def deliver(self, office, path, heard):
        teachers = [each for each in office.teachers() if office.folder.classes.taught_by(each.id)]
        for teacher in teachers if heard else ():
            results = list(collect(teacher, [path]))
            if teacher is not teachers[0] and any(r.recovered and r.error for r in results):
                list(collect(teachers[0], [path]))  # A pupil has turned out to be theirs.
        for pupil_id, events in heard.items():
            if not self.ever(pupil_id, "erased"):
                office.heard |= events

    # At the end of the year everyone hands in and syncs, and then all must agree with the model.

    def teardown(self):
        try:
            if self.offices:
                self.finish_the_year()
        finally:
            shutil.rmtree(self.root)

    def finish_the_year(self):
        seats = [seat for seat in self.seats.values() if not self.ever(seat.session.id, "erased")]
        for seat in seats:
            hand_in(seat.session, self.stick / work_file_name(seat.session))
            self.on_stick[seat.session.id] |= seat.heard
        for office in self.offices:
            self.deliver(office, self.stick, self.on_stick)
        for _round in range(5):
            if not sum(self.sync(office, seat) for office in self.offices for seat in seats):
                break
        else:
            raise AssertionError("The copies do not come to rest.")
        for office in self.offices:
            self.check_records(office)
            for pupil in office.pupils():
                teacher = office.classroom(pupil.class_id).session
                if not self.ever(pupil.id, "erased"):
                    self.check_work(teacher, pupil.id, office.heard)
            for seat in seats:
                self.check_seat(office, seat)

    def sync(self, office, seat):
        replies = []

        def ask(request):
            replies.append(office.answer(seat.session.id, request))
            return replies[-1].reply

        has_changed = network_sync.sync(seat.session, ask)
        self.met(office, seat)
        return has_changed or any(reply.has_news for reply in replies)

    def check_value(self, heard, subject, field, value, default=None):
        """It is one that somebody set, and that no edit which this copy has heard of replaced."""
        edits = self.ever(subject, field)
        known = [event for event in edits if event in heard]
        allowed = [each.value for each in edits if not any(each in later.seen for later in known)]
        assert value in allowed + [default] * (not known), f"{field} is {value}, not {allowed}"

    def check_records(self, office):
        pupils = {each.id: each for each in office.pupils()}
        titles = {each.id: each.title for _classroom, each in office.homework()}
        for event in office.heard:
            if event.field == "erased":
                assert event.subject not in titles, "Deleted homework is back."
                assert not any(office.folder.path.glob(f"users/{event.subject}")), "Erased in vain."
            elif self.ever(event.subject, "erased") or event.pupil:
                continue
            elif event.class_id:
                self.check_value(office.heard, event.subject, "title", titles.get(event.subject))
            else:
                pupil = pupils.get(event.subject)
                value = pupil and (pupil.salt if event.field == "card" else pupil.class_id)
                self.check_value(office.heard, event.subject, event.field, value)

    def check_work(self, teacher, pupil_id, heard):
        own, shown = [e for e in self.events if e.pupil == pupil_id], shown_of(teacher, pupil_id)
        attempts = {each.id: each for log in shown["attempts"].values() for each in log}
        made = {event.subject: event for event in own if event.field == "attempt"}
        assert {key for key in made if made[key] in heard} <= attempts.keys() <= made.keys()
        assert all(self.began - DAY < each.at < time.time() + DAY for each in attempts.values())
        for log in shown["attempts"].values():
            tries = [made[each.id].value for each in log]
            is_clean = all(solved for _homework, solved, is_first in tries if is_first)
            earned = 100 if is_clean else 50 * any(solved for _homework, solved, _first in tries)
            mark, has_void_card = (
                PupilHomeworkProgress(tries[0][0], log).mark,
                self.ever(pupil_id, "card")[1:],
            )
            # A slip that comes with a replaced card does not spoil a clean first attempt.
            assert mark == earned or (has_void_card and (earned, mark) == (50, 100))
        assert shown["games"].keys() <= {event.subject for event in own}, "A game has doubled."
        for event in heard.intersection(own):
            if event.field == "best":
                assert shown["best"] >= event.value
            elif event.field == "text":
                text = shown["texts"].get(event.subject.split()[1])
                self.check_value(heard, event.subject, "text", text)
            elif event.field == "deleted":
                edits = self.ever(event.subject, "title") + self.ever(event.subject, "event")
                assert event.subject not in shown["games"] or not event.seen.issuperset(edits)
            elif event.field != "attempt" and not self.ever(event.subject, "deleted"):
                value = getattr(shown["games"].get(event.subject), event.field, None)
                self.check_value(heard, event.subject, event.field, value)

    def check_seat(self, office, seat):
        pupil = office.folder.directory.get(seat.session.id)
        classroom = office.classroom(pupil.class_id)
        assert shown_of(seat.session, pupil.id) == shown_of(classroom.session, pupil.id)
        listed = {work.homework.id: work.homework for work in pupil_side.my_homework(seat.session)}
        assert listed == {each.id: each for each in HomeworkStore(classroom.space).all()}
        for event in (each for each in seat.heard if each.field == "erased"):
            assert not any(seat.session.folder.path.glob(f"users/{event.subject}"))


def shown_of(session, pupil_id):
    games, home = SavedGameStore(session, pupil_id), session.home_of(pupil_id)
    return {
        "attempts": HomeworkAttemptStore(session, pupil_id).all(),
        "games": {name: games.load(name) for name in home.at("games").names()},
        "texts": home.at("from-teacher").read_all(str),
        "best": (home.read("settings", dict) or {}).get(RUSH_BEST.key, 0),
    }


@contextmanager
def cheaply():
    """Spares what cannot change a history. A file is read again only once it may have changed."""
    contents, read = {}, _store.read_start
    no_lock = SimpleNamespace(acquire=lambda **_options: None, release=lambda: None)

    def read_once(path, limit):
        if (name := str(path)) not in contents:
            contents[name] = read(path, 2**30)
        return contents[name][:limit]

    def replacing(source, target, replace=os.replace):
        contents.pop(str(target), None)
        return replace(source, target)

    def forgetting(change):
        return lambda *arguments, **options: contents.clear() or change(*arguments, **options)

    stand_ins = {
        "tempfile.tempdir": "/dev/shm" if Path("/dev/shm").is_dir() else None,
        "os.fsync": lambda _descriptor: None,
        "filelock.FileLock": lambda _path: no_lock,
        "secrets.token_bytes": random.randbytes,  # so that a seed gives the same ids again
        "accounts._passwords.COST": 4,
        "bcrypt.hashpw": cache(bcrypt.hashpw),
        "hashlib.scrypt": cache(hashlib.scrypt),
        "storage._store.read_start": read_once,
        "os.replace": replacing,
        "os.rename": forgetting(os.rename),
        "os.unlink": forgetting(os.unlink),
    }
    with ExitStack() as patches:
        for name, stand_in in stand_ins.items():
            patches.enter_context(patch(name, stand_in))
        yield


def run_histories(count, steps, number=0, shrinks=False):
    """Gives how many ran to the end of the year. The school that they start from is made once."""
    random.seed(f"school {number}")  # Hypothesis seeds it anew for each history.
    finished, first = [], SchoolYear()
    first.open_school()
    opened, writers = first.root.rename(f"{first.root}-opened"), dict(merge_history._writers)

    class Counted(SchoolYear):
        @initialize()
        def open_school(self):
            shutil.rmtree(self.root)
            shutil.copytree(opened, first.root, copy_function=os.link)  # No file changes in place.
            sessions = {  # They hold locks, which cannot be copied.
                id(each): Session(DataFolder(each.folder.path), each.account, each.signer)
                for each in (seat.session for seat in first.seats.values())
            }
            state = {name: getattr(first, name) for name in first.own_attributes}
            vars(self).update(deepcopy(state, sessions))
            merge_history._writers.clear()
            merge_history._writers.update(writers)

        def finish_the_year(self):
            finished.append(super().finish_the_year())

    phases = [Phase.generate] + [Phase.shrink] * shrinks
    chosen = settings(
        max_examples=count,
        stateful_step_count=steps,
        phases=phases,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    try:
        run_state_machine_as_test(seed(number)(Counted), settings=chosen)
    finally:
        shutil.rmtree(opened)
    return len(finished)
