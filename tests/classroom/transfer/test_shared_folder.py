"""Dates in a folder that the pupils' computers write to themselves."""

import re
import time
from datetime import date, timedelta

import pytest

from tests.school import FIVE_IN_ONE, attempt, open_school
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.model import HomeworkStatus
from tutor.classroom.reports.term_report import save_term_reports
from tutor.classroom.transfer.backup_schedule import back_up_if_due
from tutor.classroom.transfer.shared_folder_work import date_new_work
from tutor.course.attempts import AttemptLog
from tutor.play.finished_games import FinishedGame, FinishedGameLog

DAY = 86_400


@pytest.mark.parametrize("error", [-4000 * DAY, -200 * DAY, 200 * DAY])
def test_work_counts_in_the_term_in_which_it_was_done(tmp_path, monkeypatch, error):
    now = time.time()
    with monkeypatch.context() as last_term:
        last_term.setattr("time.time", lambda: now - 100 * DAY)
        pupil = (school := open_school()).pupil()
        AttemptLog(pupil).add(attempt("last-term", at=time.time() + error))
    back_up_if_due(school.teacher)
    AttemptLog(pupil).add(attempt(at=now + error))
    FinishedGameLog(pupil).add(FinishedGame("game", now + error, 1.0, level=2))
    since = date.today() - timedelta(30)
    save_term_reports(school.classroom, tmp_path / "term.html", since, [pupil.account])
    text = " ".join(re.sub("<.*?>", " ", (tmp_path / "term.html").read_text("utf-8")).split())
    assert " 1 Exercises solved 1 / 1 Games won" in text


def test_a_fast_clock_does_not_make_homework_late_once_that_day_comes():
    school = open_school()
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE], due=date.today())
    pupil_side.record_attempt(school.pupil(), homework, attempt(at=time.time() + 20 * DAY))
    date_new_work(school.classroom)
    (work,) = pupil_side.my_homework(school.pupil())
    assert work.attempts[0].at <= time.time() and work.status is HomeworkStatus.HANDED_IN


def test_right_dates_stay_when_the_teachers_clock_goes_back_or_a_pupil_joins(monkeypatch):
    school, now = open_school(), time.time()
    joiner = school.folder.register("joiner", "pw")[0]
    joiner.join_class(school.classroom.school_class().code)
    dates = {school.pupil(): now + 3 * DAY, joiner: now - 300 * DAY}
    for session, at in dates.items():
        AttemptLog(session).add(attempt(at=at))
    for clock in (now - 4000 * DAY, now + 4 * DAY):
        monkeypatch.setattr("time.time", lambda clock=clock: clock)
        date_new_work(school.classroom)
    assert {session: AttemptLog(session).all()[0].at for session in dates} == dates
