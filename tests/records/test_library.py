import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts import NotAllowedError, Role
from gomoku import SYMMETRIES, Position, Rules, parse_moves, parse_point, parse_position
from records import (
    GameFilter,
    Library,
    RecordError,
    Result,
    parse_sgf,
    search_position,
    to_sgf,
)
from records._index import entry_of
from storage import Store
from tests.trees import game, records
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore

SAVER = """
import sys, pathlib, records, storage
library = records.Library(storage.Store(pathlib.Path(sys.argv[1])))
for number in range(int(sys.argv[2])):
    record = records.GameRecord(title=str(number))
    library.save(record, "everyones")
    list(library.add_new([records.GameRecord(black=str(number))]))
    print(library.save(record), flush=True)
    library.entries()
"""


@pytest.fixture
def library(tmp_path):
    return Library(Store(tmp_path))


def saver(folder, count):
    command = [sys.executable, "-c", SAVER, folder, str(count)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]
    )


def age(folder, days):
    for path in folder.glob("*.pkl"):
        os.utime(path, (time.time() - days * 86_400,) * 2)


def test_save_change_delete_and_restore(library, tmp_path):
    game_id = library.save(game())
    library.attach(game_id, "review", [1])
    for title in ("one", "two"):
        library.change(game_id, title=title)
        assert [entry.title for entry in library.entries()] == [title]
    library.delete(game_id)
    assert (library.entries(), library.attached("review")) == ([], set())
    with pytest.raises(RecordError, match="deleted"):
        library.load(game_id)
    library.empty_old_bin()
    library.restore(game_id)
    assert library.load(game_id) == game(title="two")
    assert library.attachment(game_id, "review", list) == [1]
    library.delete(game_id)
    age(tmp_path / "bin", 31)
    library.empty_old_bin()
    assert list(tmp_path.rglob("*.pkl")) == []


def test_importing_twice_makes_no_duplicates(library):
    own = library.save(game("h8", black="me"))
    incoming = [game(), game(), game(black="x"), parse_sgf(to_sgf(library.load(own)))]
    added = list(library.add_new(incoming))
    assert [is_new for _, is_new in added] == [True, False, True, False]
    library.change(added[0][0], black="edited")
    assert not any(is_new for _, is_new in library.add_new(incoming))


def test_the_index_spares_reading_games_and_is_never_believed_over_them(
    library, tmp_path, monkeypatch
):
    for number in range(10):
        library.save(game(title=str(number)), f"a{number}")
    age(tmp_path, 1)
    entries = library.entries()
    with monkeypatch.context() as patched:
        patched.setattr("records._index.from_plain", None)
        assert Library(Store(tmp_path)).entries() == entries
    Library(Store(tmp_path)).change("a3", title="x")
    assert library.entries()[0].title == "x"
    (tmp_path / "index" / "a.pkl").write_bytes(b"junk")
    assert len(Library(Store(tmp_path)).entries()) == 10


def test_a_damaged_game_is_set_aside_and_the_others_open(tmp_path):
    library = Library(store := Store(tmp_path))
    good, bad = library.save(game()), library.save(game())
    (tmp_path / f"{bad}.pkl").write_bytes(b"junk")
    store.write("odd", {"not": "a game"})
    assert [entry.id for entry in library.entries()] == [good]
    assert len(store.problems) == len(list(tmp_path.glob("*.damaged"))) == 2


def test_a_kill_in_mid_save_loses_nothing_acknowledged(tmp_path):
    saved = set()
    for pause in range(6):
        with saver(tmp_path, 10**6) as process:
            lines = process.stdout.readline()
            time.sleep(pause / 300)
            process.kill()
            saved |= set((lines + process.stdout.read()).split())
    store = Store(tmp_path)
    assert {entry.id for entry in Library(store).entries()} > saved > set()
    assert store.problems == store.check() == []


def test_thirty_processes_share_one_library(tmp_path):
    processes = [saver(tmp_path, 3) for _ in range(30)]
    saved = {line for process in processes for line in process.communicate()[0].split()}
    entries = Library(Store(tmp_path)).entries()
    assert (len(saved), len(entries)) == (90, 90 + 3 + 1)
    assert saved < {entry.id for entry in entries}


@pytest.mark.parametrize(
    ("wanted", "ids"),
    [
        ({"text": "ＡＮＮ"}, "ab"),
        ({"text": "cup 小明"}, "b"),
        ({"text": "花月"}, "a"),
        ({"text": "ann Kagetsu"}, "a"),
        ({"text": "ge"}, ""),
        ({"since": "2030-07", "until": "2030-07-01"}, "ab"),
        ({"since": "2030-07-02"}, "b"),
        ({"until": "2029"}, ""),
        ({"results": frozenset({Result.DRAW, None})}, "bc"),
        ({"opening": "D4"}, "a"),
        ({"tag": "Study"}, "c"),
    ],
)
def test_filters(wanted, ids):
    games = {
        "a": game("h8 g8 g9", black="Ann", date="2030-07-01 09:00", result=Result.BLACK),
        "b": game(black="小明", white="Joanna", event="Cup", date="2030", result=Result.DRAW),
        "c": game(tags=("study",)),
    }
    entries = [entry_of(name, 0, record) for name, record in games.items()]
    assert "".join(entry.id for entry in GameFilter(**wanted).select(entries)) == ids


@given(records(), st.sampled_from(SYMMETRIES), st.data())
def test_a_position_is_found_in_any_symmetry(record, symmetry, data):
    node = data.draw(st.integers(0, record.tree.main_length))
    position = symmetry.position(record.position(node))
    (match,) = search_position([entry_of("a", 0, record)], position, lambda _id: record).matches
    found = match.symmetry.position(record.position(match.move_count))
    assert found.as_setup() == position.as_setup()


def test_continuations_are_counted_across_symmetries_and_move_orders():
    games = [
        game("h8 i9 j8 a1", result=Result.BLACK),
        game("j8 i9 h8 a1", result=Result.WHITE),
        game("h8 g9 f8 o1", result=Result.BLACK),
        game("h8 i9 j8 b1"),
        game("h8 j8 i9 a1"),
    ]
    entries = [entry_of("a", 0, record) for record in games]
    best, other = search_position(entries, parse_position("h8 i9 j8"), pytest.fail).continuations
    assert (best.move, best.games, best.black_wins, best.white_wins) == (parse_point("a1"), 3, 2, 1)
    assert (other.move, other.games) == (parse_point("b1"), 1)
    assert search_position(entries, parse_position("h8"), pytest.fail).continuations[0].games == 3
    assert search_position(entries, Position(Rules(size=9)), pytest.fail).matches == ()


def test_who_may_do_what_with_a_pupils_game():
    folder = DataFolder.open()
    teacher = folder.register("t", "x", Role.TEACHER)[0]
    ann, bob = (folder.register(name, "x")[0] for name in ("ann", "bob"))
    code = folder.classes.create(teacher.id, "3A").code
    ann.join_class(code), bob.join_class(code)
    own, taught = SavedGameStore(ann), SavedGameStore(teacher, ann.id)
    game_id = own.save(game())
    notes = game().with_comments({2: "Block!"}).with_line(1, parse_moves("c3"))[0]
    taught.annotate(game_id, notes)
    assert (own.annotated(), own.load(game_id)) == ({game_id}, game())
    assert (own.annotation(game_id).record, own.annotation(game_id).teacher) == (notes, "t")
    assert SavedGameStore(bob).entries() == []
    with pytest.raises(RecordError, match="keep the moves"):
        taught.annotate(game_id, replace(notes, tree=notes.tree.promoted(7)))
    for forbidden in (
        lambda: SavedGameStore(bob, ann.id),
        lambda: SavedGameStore(folder.guest(), ann.id),
        lambda: own.annotate(game_id, notes),
        lambda: own.attach(game_id, "annotation", {}),
        lambda: taught.save(notes, game_id),
        lambda: taught.change(game_id, title="x"),
        lambda: taught.delete([game_id]),
    ):
        with pytest.raises(NotAllowedError):
            forbidden()
    folder.classes.move_pupil(teacher.id, ann.id, None)
    with pytest.raises(NotAllowedError):
        taught.load(game_id)
