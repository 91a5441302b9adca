"""Data that the release stored opens whole: folders, bundles and backups."""

import zipfile

import pytest

from gomoku import Color, Rule, Rules, format_moves, parse_point, parse_position
from records import MarkShape, Note, Result
from storage import Store
from tests.commands import run_cli
from tests.release import inside
from tests.release.stored import CLASS, RECOVERY_CODE, ask, sign_in
from tutor.data.settings import SettingDefinition

LOST_GAME = "h8g7m2g8m13g9b2g10b13g11"
GRADES = ["best", "good", "blunder", "good", "blunder", "good", "mistake", "best", "good", "best"]
LONG_AFTER = 4e9


def marks(home, title):
    rows = ask(home, "class", "homework", CLASS, title)
    return {row["username"]: (row["mark"], row["status"]) for row in rows if row["tries"]}


def assert_undamaged(home):
    assert Store(home).check() == []


def check_accounts(home):
    def shown(name):
        (row,) = ask(home, "account", "show", user=name)
        return row["role"], row["awaits_approval"], row["class"]

    assert shown("teacher") == ("teacher", False, None)
    assert shown("new teacher") == ("teacher", True, None)
    assert {shown(name) for name in ("student", "pupil one", "学生二")} == {
        ("student", False, CLASS)
    }
    (group,) = ask(home, "class", "list")
    assert (group["name"], group["pupils"], group["code"]) == (CLASS, 3, "F4AAY9")
    pupils = ask(home, "class", "pupils", CLASS)
    assert [(row["number"], row["name"], row["archived"]) for row in pupils] == [
        ("", "student", False),
        ("001", "pupil one", False),
        ("002", "学生二", False),
        ("003", "pupil three", True),
    ]


def check_settings(home):
    settings = sign_in(home, "pupil one").settings
    assert settings.get(SettingDefinition("language", "en")) == "zh"
    assert settings.get(SettingDefinition("coordinates", True)) is False
    assert settings.get(SettingDefinition("move-numbers", False)) and settings.get(
        SettingDefinition("guard", False)
    )
    terms = settings.get(SettingDefinition("terms", {}))
    assert (terms["opponent"], terms["side"], terms["seconds"]) == ("level3", "white", 2.0)
    teacher = sign_in(home, "teacher")
    assert (
        teacher.settings.get(SettingDefinition("class", ""))
        == inside.Classroom.named(teacher, CLASS).id
    )


def check_guest(home):
    guest = inside.guest_of(inside.DataFolder.open(home))
    assert guest.settings.get(SettingDefinition("language", "en")) == "zh"
    assert [entry.title for entry in inside.SavedGameStore(guest).entries()] == ["guest game"]


def check_games(home):
    games = inside.SavedGameStore(sign_in(home, "pupil one"))
    assert {entry.id for entry in games.entries()} == {"lost", "study"}
    lost, study = games.load("lost"), games.load("study")
    assert format_moves(lost.moves) == LOST_GAME
    assert (lost.result, lost.human, lost.opponent) == (Result.WHITE, Color.BLACK, "level2")
    assert (lost.hints, lost.undos, lost.date) == (1, 2, "2025-03-10 10:00:00")
    assert (study.title, study.tags) == ("变化 study", ("opening", "开局"))
    assert (study.black, study.white, study.date) == ("pupil one", "学生二", "2025-03-01")
    assert (study.event, study.place, study.round) == ("club", "room 1", "2")
    assert (study.rules, study.times) == (Rules(Rule.STANDARD, 13), (1000, 2000, 1500))
    assert [format_moves(study.tree.line(node)) for node in (3, 5)] == ["g7h8i9", "g7f6e5"]
    g7, h8, f6, e5 = map(parse_point, ("g7", "h8", "f6", "e5"))
    drawn = ((g7, MarkShape.TRIANGLE),), ((h8, "A"),), ((f6, e5),)
    assert study.tree.note(5) == Note("另一种下法", *drawn, grade=1)
    annotation = games.annotation("lost")
    assert (annotation.teacher, annotation.date) == ("teacher", "2025-03-10 11:00:00")
    assert annotation.record.tree.note(7).comment == "Block the three. 先挡活三。"


def check_game_in_progress(home):
    game = inside.game_in_progress(sign_in(home, "pupil one"))
    assert game.position == parse_position("h8i9j10", Rules(Rule.RENJU))
    assert (game.terms.opponent, game.terms.side) == ("level3", Color.WHITE)
    assert (game.hints, game.seconds, game.rated) == (1, 12.5, True)


def check_ratings_and_attempts(home):
    pupil = sign_in(home, "pupil one")
    ((at, rating),) = inside.RatedResultStore(pupil).history()
    assert int(at) == 1741600802
    # A rating is worked out afresh from the results, so only its direction is stored data.
    assert rating.value < inside.RatedResultStore(sign_in(home, "teacher")).rating().value
    attempts = inside.attempts_of(pupil)
    assert [attempt.solved for attempt in attempts] == [True] * 6 + [False]
    assert (attempts[4].item, attempts[4].rating, attempts[4].at) == ("816c4020", 230, 1741601100)
    assert (format_moves(attempts[5].wrong_moves), attempts[5].hints) == ("a2", 1)


def check_reviews(home):
    pupil = sign_in(home, "pupil one")
    reviews = inside.ReviewStore(pupil)
    summary = reviews.summary("lost")
    assert (summary.own_accuracy, summary.at) == (22.7, 1741600800)
    review = reviews.behind(summary)
    assert [move.grade.value for move in review.moves] == GRADES
    assert (str(review.moves[6].best), str(review.moves[6].proof.move)) == ("g10", "g6")
    retries = inside.MistakeExerciseStore(pupil).due(LONG_AFTER)
    assert {str(exercise.played) for exercise in retries} == {"m2", "m13", "b2"}
    row = next(row for row in ask(home, "class", "report", CLASS) if row["name"] == "pupil one")
    assert (row["games"], row["accuracy"], row["mistakes"]) == (1, 22.7, {"two": 2, "three": 1})


def check_homework(home):
    rows = ask(home, "class", "homework", CLASS)
    assert [(row["title"], row["due"], row["closed"]) for row in rows] == [
        ("Lessons", "2025-03-20", False),
        ("Puzzles", "2025-03-05", False),
        ("对局", None, False),
        ("Mistakes", None, True),
    ]
    assert marks(home, "Lessons") == {"pupil one": (100, "handed-in")}
    assert marks(home, "Puzzles") == {"pupil one": (75, "late")}
    assert marks(home, "Mistakes") == {"pupil one": (0, "handed-in")}
    classroom = inside.Classroom.named(sign_in(home, "teacher"), CLASS)
    lessons, puzzles, games, _mistakes = homework = inside.TeacherHomeworkService(classroom).all()
    keys = [
        [
            format_moves(each.answers)
            for each in inside.TeacherHomeworkService(classroom).answer_key(h)
        ]
        for h in homework
    ]
    assert keys == [[], ["l7", "g8"], [], ["h9"]]
    assert (puzzles.max_hints, games.max_hints, games.max_undos) == (1, 2, 0)
    assert (games.games.level, games.games.count, games.games.side) == (2, 1, Color.BLACK)
    assert [task.lesson_id for task in lessons.lessons] == ["five", "own-club"]
    for task in lessons.lessons:  # Otherwise homework that is already set could not be finished.
        assert set(task.items) <= {exercise.id for exercise in inside.lesson_of(task).exercises}


def check_teachers_material(home):
    lessons = {row["id"]: row for row in ask(home, "lessons", "list", user=None)}
    assert (lessons["own-club"]["title"], lessons["own-club"]["exercises"]) == ("Club lesson", 1)
    (puzzle,) = inside.TeacherPuzzleStore(sign_in(home, "teacher")).all()
    assert (format_moves(puzzle.position.moves), str(puzzle.proof.move)) == ("h8a1i8a3j8a5", "g8")


def check_experience(home):
    (row,) = ask(home, "experience", "show", user=None)
    assert (row["rule"], row["size"], row["positions"]) == ("freestyle", 15, 4)
    before_the_loss = parse_position(LOST_GAME).rewind(6)
    assert inside.Experience(Store(home)).marks(before_the_loss) == {parse_point("b2"): 0.0}


def check_deleted_game(home):
    pupil = sign_in(home, "pupil one")
    games, reviews = inside.SavedGameStore(pupil), inside.ReviewStore(pupil)
    assert [entry.title for entry in games.deleted_entries()] == ["deleted"]
    inside.restore_games(games, ["deleted"])
    assert format_moves(games.load("deleted").moves) == "h8a1i8a3j8a5k8a7g8"
    assert len(reviews.behind(reviews.summary("deleted")).moves) == 9


def check_all_but_bundles(home):
    for check in (
        check_accounts,
        check_settings,
        check_guest,
        check_games,
        check_game_in_progress,
        check_ratings_and_attempts,
        check_reviews,
        check_homework,
        check_teachers_material,
        check_experience,
        check_deleted_game,
    ):
        check(home)


def check_collected_work(home, release):
    assert marks(home, "对局") == {"学生二": (100, "handed-in")}
    pupil = sign_in(home, "学生二")
    assert len(inside.RatedResultStore(pupil).history()) == 1
    assert inside.SavedGameStore(pupil).annotation("won").record.tree.note(9).comment == "下得好！"
    for news in ((1, 2), (0, 0)):
        (row,) = ask(home, "class", "collect", release / "pupil.gomoku-work")
        assert (row["username"], row["games"], row["attempts"]) == ("学生二", *news)
    assert marks(home, "Puzzles")["学生二"] == (100, "late")
    assert inside.SavedGameStore(pupil).load("home").title == "at home"
    assert len(inside.attempts_of(pupil)) == 2


def send(home, computer):
    bundle = home.with_name("next.gomoku-homework")
    ask(home, "class", "send", CLASS, bundle)
    return receive(computer, bundle)


def receive(computer, bundle):
    (row,) = ask(computer, "class", "receive", bundle, user=None)
    assert (row["class"], row["pupils"], row["homework"]) == (CLASS, 3, 3)
    assert ask(computer, "account", "show", user="学生二")[0]["class"] == CLASS
    return row["applied"]


def restored(release, name):
    ask(release / "unused", "class", "restore", release / name, release / "restored", user=None)
    return release / "restored"


def stored_files(home):
    """Those of the release, without the history that a restore begins."""
    return sorted(path for path in home.rglob("*.pkl") if path.stem != "history")


@pytest.fixture
def unread(monkeypatch):
    """Gives those of some stored files that no store has been asked for."""
    asked, read = set(), Store.read

    def watched(store, name, *arguments, **options):
        asked.add(store.path / f"{name}.pkl")
        return read(store, name, *arguments, **options)

    monkeypatch.setattr(Store, "read", watched)
    # A spare is read only when its twin is lost, which has a test of its own.
    return lambda files: [f for f in files if f not in asked and not f.stem.endswith("-spare")]


@pytest.mark.parametrize("source", ["school", "backup.zip"])
def test_the_teachers_folder_opens_whole(release, unread, source):
    home = release / source if source == "school" else restored(release, source)
    files = stored_files(home)
    assert len(files) == 55
    check_all_but_bundles(home)
    check_collected_work(home, release)
    assert send(home, release / "pupil-computer")  # which trusts only the stored key
    assert unread(files) == []
    assert_undamaged(home)


def test_a_backup_from_before_the_first_bundle_opens_whole_and_can_send(release, unread):
    with zipfile.ZipFile(release / "backup-before-send.zip") as archive:
        assert not any("/bundles/" in name for name in archive.namelist())
    home = restored(release, "backup-before-send.zip")
    files = [file for file in stored_files(home) if file.parent.name != "bundles"]  # the new key
    check_all_but_bundles(home)
    assert unread(files) == []
    assert send(home, release / "new-computer")
    assert send(home, release / "pupil-computer")  # which knew the key that was lost
    ask(release / "pupil-computer", "class", "hand-in", release / "after", user="学生二")
    assert ask(home, "class", "collect", release / "after")[0]["games"] == 2
    assert_undamaged(home)


def test_the_pupils_computer_opens_whole_and_hands_in(release, unread):
    home, work = release / "pupil-computer", release / "again.gomoku-work"
    files = sorted(home.rglob("*.pkl"))
    assert inside.open_feedback(sign_in(home, "pupil one")) == 0  # That game is at school.
    pupil = sign_in(home, "学生二")
    assert inside.open_feedback(pupil) == 1
    assert inside.SavedGameStore(pupil).annotation("won").record.tree.note(9).comment == "下得好！"
    assert len(inside.RatedResultStore(pupil).history()) == 1
    assert inside.marks_at_desk(pupil) == {"Lessons": None, "Puzzles": 100, "对局": 100}
    assert {entry.id for entry in inside.SavedGameStore(pupil).entries()} == {"home", "won"}
    ask(home, "class", "hand-in", work, user="学生二")
    assert unread(files) == []
    (row,) = ask(release / "school", "class", "collect", work)
    assert (row["games"], row["attempts"]) == (1, 2)
    assert_undamaged(home)


def test_the_homework_bundle_sets_up_a_new_computer(release):
    home = release / "new-computer"
    assert receive(home, release / "class.gomoku-homework")
    waiting = inside.marks_at_desk(sign_in(home, "pupil one"))
    assert waiting == {"Lessons": None, "Puzzles": None, "对局": None}
    ask(home, "class", "hand-in", release / "new.gomoku-work", user="pupil one")
    (row,) = ask(release / "school", "class", "collect", release / "new.gomoku-work")
    assert row["username"] == "pupil one"


def test_the_spares_stand_in_for_lost_accounts_classes_and_keys(release):
    home = release / "school"
    spares = list(home.rglob("*-spare.pkl"))
    assert len(spares) == 8
    for spare in spares:
        spare.with_name(spare.name.replace("-spare", "")).unlink()
    check_accounts(home)
    check_collected_work(home, release)


def test_the_recovery_code_still_works(release):
    recover = "account", "recover", "--user", "teacher", "--password-stdin", "--json"
    result = run_cli(*recover, "--data-dir", release / "school", stdin=f"{RECOVERY_CODE}\nnew\n")
    assert result.objects[0]["role"] == "teacher"
    assert inside.DataFolder.open(release / "school").sign_in("teacher", "new").is_teacher


def test_reviews_and_marks_stay_visible_under_a_newer_coach(release, monkeypatch):
    inside.raise_coach_version(monkeypatch)
    check_reviews(release / "school")
    check_homework(release / "school")
    check_deleted_game(release / "school")


def test_an_export_keeps_the_stored_review_under_a_newer_coach(release, monkeypatch):
    inside.raise_coach_version(monkeypatch)
    record = inside.commented(
        inside.SavedGameStore(sign_in(release / "school", "pupil one")), "lost"
    )
    assert "h9" in record.tree.note(3).comment.lower()
