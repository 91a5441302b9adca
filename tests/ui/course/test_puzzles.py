import pytest

from accounts import Role
from gomoku import Color, Rule
from records import parse_sgf
from tests.school import open_school
from tests.ui.course.solving import open_screen, solve
from tutor.classroom.homework.pupil_side import record_attempt
from tutor.classroom.homework.task_sources import lesson_task
from tutor.common.concepts import Concept
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.course.mastery import puzzle_rating
from tutor.course.opening_drills import make_drill, spoken_name
from tutor.course.puzzle_picker import RUSH_SECONDS
from tutor.course.puzzles import matching
from tutor.data.settings import STARTING_RATING
from tutor.home.daily_plan import plan_for
from tutor.home.due_openings import due_count
from tutor.ui.shell.routes import OpeningListRoute, PuzzleRushRoute, PuzzlesRoute, SolvePuzzlesRoute

FIVES = matching(Rule.FREESTYLE, Concept.FIVE)


def test_a_set_ends_with_what_was_gained_and_leads_back(window):
    screen = open_screen(window, SolvePuzzlesRoute(topic=Concept.TRAP, count=2))
    first = screen.puzzle
    assert first.rule is Rule.RENJU and Concept.TRAP in first.themes
    assert window.sees("half the score") and not window.sees("your rating")
    assert not window.sees("About this puzzle")
    solve(window)
    assert window.sees("About this puzzle") and not window.sees(first.id)
    window.click("Next puzzle")
    solve(window)
    window.click("Finish")
    assert window.sees("You solved 2 of 2.")
    assert not window.sees("Puzzle rating") and window.button("Continue")


def test_a_set_home_and_progress_agree_on_how_many_were_solved(window):
    open_screen(window, SolvePuzzlesRoute(puzzle_ids=[each.id for each in FIVES[:2]]))
    window.play("a1")
    window.settle()
    window.click("Try again")
    solve(window)
    window.click("Next puzzle")
    solve(window)
    window.click("Finish")
    window.settle()
    plan = plan_for(window.app.session)
    assert window.sees("You solved 2 of 2.") and window.sees("Of those, 1 took a wrong move")
    assert not window.sees("All of them!")
    assert plan.gains.puzzles_solved == plan.progress.puzzles_solved == 2


def test_a_settled_rating_is_shown_with_what_a_set_added(window):
    open_screen(window, PuzzlesRoute())
    assert not window.sees("Puzzle rating")
    attempts = AttemptLog(window.app.session)
    for at in range(12):
        attempts.add(Attempt(f"own-{at}", (), at % 2 == 0, at=at, rating=600))
    before = round(puzzle_rating(attempts.all()).value)
    window.show(SolvePuzzlesRoute(puzzle_ids=[FIVES[-1].id]))
    window.wait(lambda: window.sees(str(before)))
    assert window.sees("A hint halves your score, and your rating may fall.")
    solve(window)
    window.click("Finish")
    after = round(puzzle_rating(attempts.all()).value)
    assert window.sees(f"Puzzle rating: {after} (+{after - before})")


def test_a_set_waits_while_a_puzzle_is_analysed(window):
    open_screen(window, SolvePuzzlesRoute(puzzle_ids=[each.id for each in FIVES[:2]]))
    assert not window.sees("Analyse")
    solve(window)
    window.click("Analyse")
    assert window.screen.board.position.stones == FIVES[0].exercise().position.stones
    window.app.back()
    window.click("Next puzzle")
    window.click("Finish")
    assert window.sees("You solved 1 of 2.")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_missed_puzzle_is_listed_until_it_is_solved(window, language):
    open_screen(window, PuzzlesRoute())
    window.show(SolvePuzzlesRoute(puzzle_ids=[FIVES[0].id]))
    window.settle()
    window.click("Show answer")
    window.app.back()
    window.app.set_language(language)
    window.settle()
    assert window.clipped() == []
    window.app.set_language("en")
    window.settle()
    window.click("Try these again")
    solve(window)
    window.app.back()
    window.wait(lambda: window.sees("Missed puzzles (0)"))


def test_a_rush_ends_with_the_clock_or_the_third_miss_and_changes_no_rating(window):
    open_screen(window, PuzzleRushRoute())
    window.click("Go!")
    solve(window)
    window.elapse(RUSH_SECONDS * 1000 - 2000)
    assert window.sees(" 0:0")
    window.elapse(5000)
    assert window.sees("Puzzles solved: 1") and window.sees("A new record!")
    window.click("Rush again")
    window.settle()
    window.click("Go!")
    for _miss in range(3):
        window.click("Give up")
        window.elapse(3000)
    assert window.sees("Puzzles solved: 0") and window.sees("Your best: 1")
    window.settle()
    assert [attempt.rating for attempt in AttemptLog(window.app.session).all()] == [None] * 4


def test_the_openings_are_drilled_by_picture_and_by_name(window):
    open_screen(window, OpeningListRoute())
    assert window.sees("I13 Suisei") and window.clipped() == []
    window.click("Learn the names")
    window.settle()
    for name in ("Kagetsu, the Flower Moon", "Hogetsu, the Bay Moon", "Kansei, the Cold Star"):
        assert window.sees(f"This is {name}.")
        window.click("Next")
    assert window.sees("What is this opening called?") and window.clipped() == []
    for card in window.screen.cards:
        if card.opening:
            window.click(spoken_name(card.opening))
        solve(window)
        window.click("Next")
    assert window.sees("You knew 6 of 6")
    window.click("Stop here")
    window.wait(lambda: window.sees("D4 Kagetsu ✓"))
    assert due_count(window.app.session) == 0


def test_a_teacher_picks_a_line_and_a_pupil_drills_it(window, tmp_path, monkeypatch):
    path = tmp_path / "book.sgf"
    monkeypatch.setattr("tkinter.filedialog.askopenfilename", lambda **_options: str(path))
    teacher, _code = window.app.folder.register("teacher", "long password", Role.TEACHER)
    window.enter(teacher, OpeningListRoute())
    window.click("Add a line from a library…")
    window.click("Open a library file…")
    window.wait(lambda: window.sees(".sgf: it cannot be opened"))
    window.click("OK")
    path.write_text("(;SZ[15];B[hh];W[hg](;B[ig])(;B[hj];W[gg];B[ig]))")
    window.click("Open a library file…")
    window.settle()
    for move in ("h8", "h9", "a1", "h6"):
        window.play(move)
    window.click("Add the drill")
    window.wait(lambda: window.sees("Positions to learn: 2"))
    open_screen(window, OpeningListRoute())
    assert window.sees("Zuisei (direct no. 11)") and not window.sees("Remove")
    window.click("Practise")
    window.settle()
    for move in ("h6", "i9"):
        assert window.sees(f"In this line, Black plays {move}.")
        window.click("Next")
    window.settle()
    window.play("i9")
    window.wait(lambda: window.sees("in another line"))
    window.enter(teacher, OpeningListRoute())
    window.settle()
    window.click("Remove")
    window.click("Remove")
    window.settle()
    window.settle()
    assert not window.sees("Your teacher's lines") and window.sees("D1 Kansei")


def test_a_line_that_came_as_homework_joins_the_trainer_once_it_is_done(window):
    school = open_school(window.app.folder)
    drill = make_drill(parse_sgf("(;SZ[15];B[hh];W[hg];B[ig])"), 0, Color.BLACK, "Our line")
    homework = school.homework.assign("Lines", lessons=[lesson_task(drill)])
    window.enter(pupil := school.pupil(), OpeningListRoute())
    window.settle()
    assert not window.sees("Our line")
    missed = Attempt(drill.exercises[0].id, (Concept.OPENING,), False, at=1)
    record_attempt(pupil, homework, missed)
    AttemptLog(pupil).add(missed)
    window.show(PuzzlesRoute())
    window.wait(lambda: window.sees("To go over today: 1."))
    assert plan_for(pupil).openings_due == 1
    window.click("Learn the openings")
    window.wait(lambda: window.sees("Our line"))


def test_a_double_click_on_next_is_one_step_and_enter_goes_on(window):
    screen = open_screen(window, SolvePuzzlesRoute(puzzle_ids=[each.id for each in FIVES[:4]]))
    solve(window)
    following = window.button("Next puzzle")
    following.event_generate("<Enter>")
    for at, event in enumerate(["<Button-1>", "<ButtonRelease-1>"] * 2):
        following.event_generate(event, x=5, y=5, time=1000 + 40 * at)
    window.settle()
    assert screen.index == 1
    screen.view.board.focus_force()
    window.press("<Return>")
    assert screen.index == 1 and screen.view.board.cursor
    solve(window)
    window.press("<Return>")
    assert screen.index == 2


def test_a_threat_is_pointed_at_and_a_club_players_rating_starts_at_their_level(window):
    open_screen(window, PuzzlesRoute())
    window.app.session.settings.set(STARTING_RATING, 1350)
    puzzle = next(each for each in matching(theme=Concept.THREE) if each.kind == "threat")
    window.show(SolvePuzzlesRoute(puzzle_ids=[puzzle.id]))
    window.settle()
    assert window.sees("could make an open four") and not window.sees("1350")
    assert not window.sees("Can I make five?")
    solve(window)
    assert window.sees("would make an open four")
    assert window.screen.view.board.position.stones == puzzle.exercise().position.stones
    assert puzzle_rating(AttemptLog(window.app.session).all()).value > 1350


def test_an_opening_has_its_verdict_its_lines_and_a_game_under_renju(window):
    open_screen(window, OpeningListRoute())
    window.click("I13 Suisei")
    assert window.sees("White wins with best play") and window.sees("Computed by this program")
    assert window.clipped() == []
    window.click("Next move")
    shown = window.screen.board.position
    window.click("Play as Black")
    window.settle()
    game = window.screen.flow.game
    assert len(shown.moves) == 4 and game.position == shown
    assert (game.terms.rules.rule, game.terms.side) == (Rule.RENJU, Color.BLACK)
