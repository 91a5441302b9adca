"""The merge under any order of edits and meetings, with no accounts or carriers round it."""

import itertools
import os
import shutil
import tempfile
from pathlib import Path

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from records import Library
from storage import Store, plain
from tests.school import attempt, game
from tutor.classroom.transfer.pupil_file_copies import RULES
from tutor.data.file_versions import FileVersion, edited, join
from tutor.sync import merge
from tutor.sync.errors import SyncError
from tutor.sync.merge import FileInTransit
from tutor.sync.synced_files import CopyLayout

COMPUTERS = st.integers(0, 2)
NAMES = st.sampled_from("ab")
STEPS = st.lists(
    st.tuples(st.sampled_from(["write", "delete", "log", "set", "comment"]), COMPUTERS, NAMES)
    | st.tuples(st.sampled_from(["meet", "post", "deliver"]), COMPUTERS, COMPUTERS),
    min_size=4,
    max_size=16,
)


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)


def homes_in(path, count=3):
    return [Store(Path(path)).at(f"computer-{number}") for number in range(count)]


def sent(key, packed):
    return FileInTransit(key, [FileVersion((1, "other"), packed=packed)])


def files_of(home):
    with merge.opened(CopyLayout(home, RULES)) as copy:
        return list(copy.files())


def take(home, entries):
    with merge.opened(CopyLayout(home, RULES)) as copy:
        return copy.take(entries)


def meet(one, other):
    return take(one, files_of(other)) + take(other, files_of(one))


def contents(home):
    files = (path.relative_to(home.path).with_suffix("") for path in home.path.rglob("*.pkl"))
    return {
        path.as_posix(): msgspec.msgpack.decode(msgspec.msgpack.encode(value))
        for path in files
        if path.parts[0] != "local"
        if (value := home.at(*path.parts[:-1]).read(path.name, lambda value: value)) is not None
    }


def comments(home):
    library = Library(home.at("games"))
    records = (library.load(name) for name in home.at("games").names())
    return {word for record in records for word in record.tree.note(1).comment.split()}


def act(home, verb, name, word):
    if verb == "write":
        home.at("stars").write(name, word)
    elif verb == "delete":
        home.at("stars").delete(name)
    elif verb == "log":
        home.at("log").update(name, list, lambda log: [*(log or []), {"id": word}])
    elif verb == "set":
        home.update("settings", dict, lambda known: (known or {}) | {name: word})
    elif verb == "try":
        tried = plain(attempt(id=word))
        home.at("attempts").update(name, list, lambda log: [*(log or []), tried])
    elif verb in ("title", "tags", "drop"):
        library = Library(home.at("games"))
        if name not in library:
            library.save(game("h8"), name)
        elif verb == "drop":
            library.delete(name)
        else:
            library.change(name, **{verb: word if verb == "title" else (word,)})
    else:
        library = Library(home.at("games"))
        said = library.load(name).tree.note(1).comment if name in library else ""
        library.save(game("h8").with_comments({1: f"{said} {word}"}), name)


@settings(max_examples=25, phases=[Phase.generate])
@given(STEPS)
def test_copies_agree_in_the_end_and_nothing_is_lost_or_doubled(steps):
    with tempfile.TemporaryDirectory() as path:
        homes, in_the_post, made = homes_in(path), {}, {}
        for number, (verb, at, other) in enumerate(steps):
            if verb == "meet":
                meet(homes[at], homes[other])
            elif verb == "post":
                in_the_post[other] = files_of(homes[at])
            elif verb == "deliver":  # late, again, or to the computer that wrote it
                take(homes[at], in_the_post.get(other, []))
            else:
                act(homes[at], verb, other, f"w{number}")
                made.setdefault(verb, {}).setdefault(other, []).append(f"w{number}")
        for _round in range(3):
            meet(homes[0], homes[1]), meet(homes[0], homes[2])
        final = contents(homes[0])
        assert contents(homes[1]) == contents(homes[2]) == final
        for old in in_the_post.values():
            take(homes[1], old)
        assert {k: v for k, v in contents(homes[1]).items() if k in final} == final
        for name, words in made.get("log", {}).items():
            assert sorted(each["id"] for each in final[f"log/{name}"]) == sorted(words)
        assert final.get("settings", {}).keys() == made.get("set", {}).keys()
        assert comments(homes[0]) == {w for each in made.get("comment", {}).values() for w in each}


@given(st.lists(st.tuples(st.booleans(), COMPUTERS, COMPUTERS), max_size=12))
@settings(max_examples=200)
def test_joining_versions_is_commutative_associative_and_idempotent(steps):
    states = [[], [], []]
    for number, (is_edit, at, other) in enumerate(steps):
        made = [edited(states[at], f"pc{at}", [f"field{other}"], bytes([number]))]
        states[at] = made if is_edit else join(states[at], states[other])
    a, b, c = states
    assert join(a, b) == join(b, a)
    assert join(join(a, b), c) == join(a, join(b, c))
    assert join(a, a) == a


VERBS = ["write", "delete", "log", "set", "comment", "try", "title", "tags", "drop", "meet", "meet"]


@settings(max_examples=15, phases=[Phase.generate])
@given(st.lists(st.tuples(st.sampled_from(VERBS), COMPUTERS), min_size=6, max_size=14))
def test_merging_folders_is_commutative_associative_and_idempotent(steps):
    with tempfile.TemporaryDirectory() as path:
        homes, spare = homes_in(path), iter(homes_in(path, 20)[3:])
        for number, (verb, at) in enumerate([("title", 0), ("meet", 0), ("meet", 1), *steps]):
            if verb == "meet":
                meet(homes[at], homes[(at + 1) % 3])
            else:
                act(homes[at], verb, "a", f"w{number}")

        def merged(*carriers):
            home = next(spare)
            for files in carriers:
                take(home, files)
            return home

        a, b, c = map(files_of, homes)
        whole = contents(merged(a, b, c))
        for order in list(itertools.permutations([a, b, c]))[3:]:
            assert contents(merged(*order)) == whole
        assert contents(merged(a, files_of(merged(b, c)))) == whole
        again = merged(a, b, c)
        assert take(again, [*a, *b, *c, *files_of(again)]) == []


def test_an_untouched_copy_does_not_bring_back_a_game_however_often_it_was_edited(tmp_path):
    hub, one, other = homes_in(tmp_path)
    (library := Library(one.at("games"))).save(game(), "a")
    meet(hub, one), meet(hub, other)
    for number in range(20):
        library.change("a", title=str(number))
        meet(hub, one)
    library.delete("a")
    for home in (one, other, one):
        meet(hub, home)
    assert [home.at("games").names() for home in (hub, one, other)] == [[]] * 3


def test_a_title_from_one_computer_and_tags_from_two_are_all_kept(tmp_path):
    one, other = homes_in(tmp_path, 2)
    Library(one.at("games")).save(game(), "a")
    meet(one, other)
    Library(one.at("games")).change("a", title="Final", tags=("club",))
    Library(other.at("games")).change("a", tags=("开局",), event="Cup")
    meet(one, other)
    for home in (one, other):
        kept = Library(home.at("games")).load("a")
        assert (kept.title, set(kept.tags), kept.event) == ("Final", {"club", "开局"}, "Cup")
        assert home.at("games").names() == ["a"]


@pytest.mark.parametrize("on_the_other", [7, 9])
def test_the_best_score_is_kept_whatever_else_is_set(tmp_path, on_the_other):
    hub, one, other = homes_in(tmp_path)
    one.write("settings", {"rush_best": 7})
    meet(hub, one), meet(hub, other)
    one.write("settings", {"rush_best": 12})
    for language in ("zh", "en", "zh"):
        other.write("settings", {"rush_best": on_the_other, "language": language})
        meet(hub, other)
    meet(hub, one)
    assert contents(one) == contents(hub) == {"settings": {"rush_best": 12, "language": "zh"}}


def test_a_folder_that_was_rolled_back_does_not_pass_its_edits_off_as_later_ones(tmp_path):
    hub, home, image = homes_in(tmp_path)
    act(home, "comment", "a", "first")
    meet(hub, home)
    shutil.copytree(home.path, image.path)
    for word in ("second", "third"):
        act(home, "comment", "a", word)
        meet(hub, home)
        shutil.rmtree(home.path)
        shutil.copytree(image.path, home.path)
    assert comments(hub) == {"first", "second", "third"}


@given(st.lists(st.tuples(COMPUTERS, st.none() | st.integers(0, 2)), min_size=1, max_size=6))
@settings(max_examples=20)
def test_an_edit_made_after_a_meeting_wins_whatever_the_clocks_say(edits):
    with tempfile.TemporaryDirectory() as path:
        hub, *homes = homes_in(path, 4)
        for number, (at, value) in enumerate(edits):
            meet(hub, homes[at])
            stars = homes[at].at("stars")
            stars.delete("a") if value is None else stars.write("a", value)
            for file in stars.path.glob("*.pkl"):
                os.utime(file, (1e9 - number,) * 2)
            meet(hub, homes[at])
            assert contents(hub).get("stars/a") == value


def test_a_damaged_file_comes_back_from_the_other_copy(tmp_path):
    one, other = homes_in(tmp_path, 2)
    one.at("stars").write("a", 3)
    meet(one, other)
    (other.path / "stars" / "a.pkl").write_bytes(b"spoilt")
    assert meet(one, other) == ["stars/a"]
    assert contents(one) == contents(other) == {"stars/a": 3}


def test_a_game_that_was_only_played_on_is_not_doubled(tmp_path):
    one, other = homes_in(tmp_path, 2)
    for moves in ("h8", "h8g7", "h8g7m2"):
        Library(one.at("games")).save(game(moves), "a")
        files_of(one)
    Library(other.at("games")).save(game(), "a")
    meet(one, other)
    assert one.at("games").names() == other.at("games").names() == ["a"]
    assert Library(one.at("games")).load("a") == game()


def test_a_game_that_ended_on_one_computer_is_not_resumed_on_another(tmp_path):
    one, other = homes_in(tmp_path, 2)
    one.at("unfinished").write("a", 1)
    meet(one, other)
    one.at("unfinished").delete("a")
    other.at("unfinished").write("a", 2)
    meet(one, other)
    assert contents(one) == contents(other) == {}


@pytest.mark.parametrize(
    ("key", "packed"),
    [
        ("account", msgspec.msgpack.encode({"role": "teacher"})),
        ("local/history", b"\x01"),
        ("games/index/a", b"\x01"),
        ("games/a", msgspec.msgpack.encode({"codes": 1})),
        ("settings", b"\x01"),
        ("stars/a", b"\x80\x04N."),
        ("stars/a", b"\xd4\x05\x00"),
        ("stars/a", b"\x91" * 100_000 + b"\x01"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_what_does_not_belong_is_left_out_and_the_rest_is_taken(tmp_path, key, packed):
    (home,) = homes_in(tmp_path, 1)
    assert take(home, [sent(key, packed), sent("z/z", b"\x01")]) == ["z/z"]
    assert [path.name for path in home.path.rglob("*.pkl") if path.stem != "history"] == ["z.pkl"]


def test_a_pupils_files_have_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(merge, "MAX_FILES", 2)
    with pytest.raises(SyncError, match="at most 2 files"):
        take(homes_in(tmp_path)[0], [sent(f"stars/{name}", b"\x01") for name in "abc"])
    assert contents(homes_in(tmp_path)[0]) == {}
