"""What commit 660fa95 stored opens whole, and shows what it showed then."""

import json
from pathlib import Path

import pytest

from storage import Store
from tests.commands import run_cli
from tests.release import inside, shown
from tests.release.stored import CLASS, PASSWORDS, ask, copy_release, sign_in

RECOVERY_CODE = "WJT8-727Z-VU5U-GSEW"
PAIRED_GAME = ["学生二", "pupil five", "h8", "i9", "j10"]


@pytest.fixture
def release(tmp_path):
    return copy_release(tmp_path / "v2", "v2")


def differences(then, now, path=""):
    """Everything that was shown must still be, with the same value. A further key is welcome."""
    if isinstance(then, dict) and isinstance(now, dict) and then:
        for key, value in then.items():
            yield from differences(value, now.get(key, "nothing"), f"{path}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif then != now:
        yield f"{path}: was {then!r}, is {now!r}"


def assert_shows(home, name, only=None):
    recorded = Path(__file__).with_name("v2") / "shown" / f"{name}.json"
    for user, then in json.loads(recorded.read_text(encoding="utf-8")).items():
        if only in (None, user):
            now = shown.to_the_teacher(home) if user == "teacher" else shown.to_a_pupil(home, user)
            now = json.loads(json.dumps(now))
            assert list(differences(then, now, user)) == []
            for part in ("games", "homework") if user != "teacher" else ():
                assert now[part].keys() == then[part].keys()
    assert Store(home).check() == []


def school_from(release, source):
    if source == "school":
        return release / source
    ask(release / "unused", "class", "restore", release / source, release / "restored", user=None)
    return release / "restored"


@pytest.mark.parametrize("source", ["school", "backup.zip"])
def test_the_teachers_folder_shows_what_it_showed(release, source):
    home = school_from(release, source)
    assert_shows(home, "school")
    ask(home, "class", "archive", CLASS, "003", "--undo")
    assert_shows(home, "archived-pupil")


def test_work_that_was_waiting_is_collected_once(release):
    home = release / "school"
    for news in ((2, 2), (0, 0)):
        (row,) = ask(home, "class", "collect", release / "pupil.gomoku-work")
        assert (row["username"], row["games"], row["attempts"]) == ("学生二", *news)
        assert_shows(home, "school-after-collecting")


def test_the_pupils_computer_shows_what_it_showed(release):
    assert_shows(release / "pupil-computer", "pupil-computer")


def test_the_homework_bundle_sets_up_a_new_computer(release):
    ask(release / "new", "class", "receive", release / "class.gomoku-homework", user=None)
    assert_shows(release / "new", "new-computer")


def test_the_stored_copies_go_on_merging(release):
    school, computer = release / "school", release / "pupil-computer"
    work, homework = release / "next.gomoku-work", release / "next.gomoku-homework"
    assert inside.has_unsent(sign_in(computer, "学生二"))
    ask(computer, "class", "hand-in", work, user="学生二")
    assert not inside.has_unsent(sign_in(computer, "学生二"))
    ask(school, "class", "collect", work)
    ask(school, "class", "collect", release / "pupil.gomoku-work")  # The older file undoes nothing.
    at_school, at_home = (shown.to_a_pupil(home, "学生二") for home in (school, computer))
    for part in ("homework", "games", "deleted_games", "attempts", "rush_record"):
        assert at_school[part] == at_home[part]
    ask(school, "class", "send", CLASS, homework)
    for bundle, is_news in ((homework, True), (release / "class.gomoku-homework", False)):
        assert ask(computer, "class", "receive", bundle, user=None)[0]["applied"] is is_news
    assert_shows(computer, "pupil-computer", only="学生二")


def test_the_lesson_that_was_cut_short_carries_on(release, monkeypatch):
    inside.make_lessons_last_for_ever(monkeypatch)
    lesson = inside.resumed_lesson(sign_in(release / "school", "teacher"), CLASS)
    assert lesson == {"locked": True, "shown": {"en": "Where next?"}, "running": [PAIRED_GAME]}


def test_accounts_open_and_a_replaced_card_stays_void(release):
    home = release / "school"
    for name in PASSWORDS.keys() - {"pupil three"}:
        (row,) = ask(home, "account", "show", user=name)
        assert row["awaits_approval"] is (name == "new teacher")
    assert [row["name"] for row in ask(home, "class", "list", user="late teacher")] == ["Club"]
    for folder, name, code in (
        ("school", "pupil three", "333333"),
        ("school", "学生二", "999999"),
        ("pupil-computer", "学生二", "999999"),
    ):
        show = "account", "show", "--user", name, "--password-stdin"
        assert run_cli(*show, "--data-dir", release / folder, stdin=f"{code}\n").refusal
    recover = "account", "recover", "--user", "teacher", "--password-stdin", "--json"
    result = run_cli(*recover, "--data-dir", home, stdin=f"{RECOVERY_CODE}\nnew\n")
    assert result.objects[0]["role"] == "teacher"


def test_settings_the_guest_and_the_teachers_lessons_are_kept(release):
    home = release / "school"
    pupil, teacher = sign_in(home, "pupil one"), sign_in(home, "teacher")
    chosen = {"language": "zh", "coordinates": False, "move-numbers": True, "guard": True}
    chosen |= {"sound": False, "audience": "improver", "learning_rule": "renju"}
    chosen |= {"study moves": 3, "study numbers": False, "starting-rating": 400}
    assert {key: inside.setting(pupil, key, None) for key in chosen} == chosen
    assert inside.setting(teacher, "term-start", "") == "2026-03-01"
    guest = inside.guest_of(inside.DataFolder.open(home))
    assert inside.setting(guest, "recent-accounts", []) == [pupil.id]
    assert [entry.title for entry in inside.SavedGameStore(guest).entries()] == ["guest game"]
    titles = {row["title"] for row in ask(home, "lessons", "list", user=None)}
    assert {"Club lesson", "Club drill"} <= titles


def test_a_deleted_game_comes_back_with_its_review(release):
    inside.restore_games(
        inside.SavedGameStore(sign_in(release / "school", "pupil one")), ["deleted"]
    )
    game = shown.to_a_pupil(release / "school", "pupil one")["games"]["deleted"]
    assert (game["moves"], len(game["grades"])) == ("h8a1h9a3h10a5h11a7h12", 9)
