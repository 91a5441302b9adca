import csv
import threading
import time
from dataclasses import replace

import openpyxl
import pytest

from accounts import Pupil
from gomoku import Color
from tests.school import FIVE_IN_ONE, LOST_GAME, attempt, game, save_reviewed
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework import pupil_side
from tutor.classroom.reports.class_report import ClassReport, CommonMistake
from tutor.classroom.reports.class_review import review_class
from tutor.classroom.reports.mark_book import export_marks
from tutor.classroom.reports.term_report import save_term_reports
from tutor.classroom.reports.worksheet import save_worksheet
from tutor.common.concepts import Concept
from tutor.data.games import SavedGameStore
from tutor.i18n import set_language

THREE, FOUR = Concept.THREE, Concept.FOUR
OTHER_GAME = "h8i9a1i10a3i11"


def test_the_heat_map_counts_each_pupils_own_mistakes_and_opens_their_games(school):
    first, second = school.pupil(0), school.pupil(1)
    shared = save_reviewed(first, {7: THREE, 8: Concept.VCF, 9: FOUR})
    old = save_reviewed(first, {5: THREE}, OTHER_GAME, at=time.time() - 40 * 86_400)
    save_reviewed(second, {7: THREE, 8: Concept.VCF, 9: FOUR})
    save_reviewed(second, {}, "h8")
    report = ClassReport(school.classroom)
    assert [dict(row.mistakes) for row in report.rows] == [
        {THREE: 2, FOUR: 1},
        {THREE: 1, FOUR: 1},
        {},
    ]
    assert report.common_errors() == [CommonMistake(THREE, 3, 2), CommonMistake(FOUR, 2, 2)]
    assert report.rows[1].rate(THREE) == 0.5
    cases = report.cases(first.id, THREE)
    assert [(case.game.id, case.moves) for case in cases] == [(shared, (7,)), (old, (5,))]
    assert (len(report.cases(concept=FOUR)), len(report.cases(second.id))) == (2, 2)
    assert ClassReport(school.classroom, days=30).rows[0].mistakes[THREE] == 1

    examples = report.examples(5)
    assert [(len(each.exercise.position.moves), each.pupils) for each in examples] == [
        (6, 2),
        (8, 2),
        (4, 1),
    ]


def test_the_cached_report_follows_new_changed_and_deleted_games(school):
    def counts():
        report = ClassReport(school.classroom)
        return report.reviewed, report.waiting

    pupil = school.pupil()
    games = SavedGameStore(pupil)
    games.save(game("h8", human=None))  # a study
    reviewed = save_reviewed(pupil, {7: THREE})
    assert counts() == counts() == (1, 0)
    new = games.save(game(OTHER_GAME))
    assert counts() == (1, 1)
    games.delete([new, reviewed])
    assert counts() == (0, 0)
    games.restore([reviewed])
    next(school.folder.path.rglob("digest.pkl")).write_bytes(b"damaged")
    assert review_class(school.classroom)[0] <= 1  # its review is still there: no engine runs
    assert counts() == (1, 0)


def test_a_game_between_classmates_counts_once_and_is_reviewed_for_both(school):
    for index, side in enumerate(Color):
        SavedGameStore(school.pupil(index)).save(game(OTHER_GAME, human=side), "shared")
    assert ClassReport(school.classroom).waiting == 1
    assert review_class(school.classroom, jobs=1) == (1, 1)
    report = ClassReport(school.classroom)
    assert (report.reviewed, report.waiting) == (1, 0)
    assert [len(row.games) for row in report.rows] == [1, 1, 0]


def test_the_trend_compares_the_latest_games_with_those_before(school):
    for index, drops in enumerate([(0.4, 0.4, 0.2, 0.2), (0.2, 0.2, 0.4, 0.4), (0.2, 0.4)]):
        pupil = school.pupil(index)
        for day, drop in enumerate(drops):
            save_reviewed(pupil, {7: THREE}, at=1e9 + day, drop=drop)
    better, worse, new = (row.trend for row in ClassReport(school.classroom).rows)
    assert better > 0 and worse == -better and new is None


def test_a_cancelled_batch_keeps_its_reviews_and_resumes(school):
    games = SavedGameStore(school.pupil())
    for moves in (LOST_GAME, LOST_GAME.replace("b13", "c13"), LOST_GAME.replace("b13", "d13")):
        games.save(game(moves))
    stop = threading.Event()
    done, total = review_class(
        school.classroom, jobs=1, stop=stop, on_progress=lambda done, _total: done and stop.set()
    )
    assert (1 <= done < 3, total, ClassReport(school.classroom).reviewed) == (True, 3, done)
    assert review_class(school.classroom, jobs=2) == (3 - done, 3 - done)
    assert review_class(school.classroom) == (0, 0)
    assert all(7 in case.moves for case in ClassReport(school.classroom).cases())


NASTY = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "a;=1+1", '"x",=1']


@pytest.fixture
def marked(school):
    school.classroom.enrol([Pupil(name, f"9{index}") for index, name in enumerate(NASTY)])
    homework = school.homework.assign("=HYPERLINK(1)", puzzles=[FIVE_IN_ONE])
    pupil_side.record_attempt(school.pupil(), homework, attempt(hints=1, seconds=12.0))
    set_language("zh")
    return ClassReport(school.classroom)


def test_csv_keeps_chinese_and_holds_no_formula(marked, tmp_path):
    export_marks(marked, tmp_path / "marks.CSV")
    text = (tmp_path / "marks.CSV").read_text(encoding="utf-8")
    assert text.startswith('\ufeff"学号","姓名"')
    assert ["001", "王伟", "王伟", "50", "已完成", "0", "", "", "50", "50.0", ""] in csv.reader(
        text.splitlines()
    )
    for delimiter in ",;":
        cells = [cell for row in csv.reader(text.splitlines(), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_xlsx_keeps_text_as_text_and_marks_as_numbers(marked, tmp_path):
    export_marks(marked, tmp_path / "marks.xlsx")
    book = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    rows = list(book["成绩"].values)
    assert ("001", "王伟", "王伟", 50, "已完成", 0, None, None, 50, 50, None) in rows
    assert set(NASTY) <= {row[1] for row in rows}
    assert "f" not in {cell.data_type for sheet in book for row in sheet.rows for cell in row}
    assert list(book["作答记录"].values)[1][-3:] == (1, 0, 12)
    with pytest.raises(ClassroomError, match="must end in"):
        export_marks(marked, tmp_path / "marks.xls")


def test_the_workbook_counts_the_mistakes_that_the_dashboard_does(school, tmp_path):
    homework = school.homework.assign("Week 1", puzzles=[replace(FIVE_IN_ONE, concepts=(FOUR,))])
    pupil_side.record_attempt(school.pupil(), homework, attempt(wrong_moves=("m2",)))
    save_reviewed(school.pupil(), {9: FOUR})
    export_marks(report := ClassReport(school.classroom), tmp_path / "marks.xlsx")
    headings, first, *_others = openpyxl.load_workbook(tmp_path / "marks.xlsx")["Mistakes"].values
    assert first[headings.index("Fours")] == report.rows[0].errors[FOUR] == 2


def test_missed_homework_shows_the_0_that_the_average_counts(school, tmp_path):
    school.homework.close(school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE]))
    school.homework.assign("Week 2", puzzles=[FIVE_IN_ONE])
    export_marks(ClassReport(school.classroom), tmp_path / "marks.xlsx")
    _headings, first, *_others = openpyxl.load_workbook(tmp_path / "marks.xlsx")["Marks"].values
    assert first[3:7] == (0, "Not started", None, "Not started") and first[-3:-1] == (0, 0)
    save_term_reports(school.classroom, tmp_path / "term.html")
    assert (tmp_path / "term.html").read_text(encoding="utf-8").count("0 (Not started)") == 3


def test_a_worksheet_has_no_names_or_answers_and_its_key_has_the_answers(school, tmp_path):
    with pytest.raises(ClassroomError, match="Review"):
        save_worksheet("3A", ClassReport(school.classroom).examples(6), tmp_path / "sheet.html")
    save_reviewed(school.pupil(2), {7: THREE, 9: FOUR})
    key = save_worksheet("<3A>", ClassReport(school.classroom).examples(6), tmp_path / "sheet.html")
    sheet, answers = (path.read_text(encoding="utf-8") for path in (tmp_path / "sheet.html", key))
    assert sheet.count("<svg") == answers.count("<svg") == answers.count("Answer: g6") == 2
    assert not any(word in sheet for word in ("g6", "Ann", "<3A>"))


def test_games_that_an_older_coach_reviewed_wait_to_be_reviewed_again(school, monkeypatch):
    save_reviewed(school.pupil(), {7: THREE})
    assert ClassReport(school.classroom).waiting == 0
    monkeypatch.setattr("tutor.classroom.reports.review_cache.COACH_VERSION", 99)
    report = ClassReport(school.classroom)
    assert (report.reviewed, report.waiting, report.rows[0].waiting) == (1, 1, [])
