import enum
import errno
import hashlib
import os
import pickle
import shutil
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import storage
from storage import Store, _file_format, _safe_file_operations, _store

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text()
    | st.binary(),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


@pytest.fixture
def store(tmp_path):
    (tmp_path / "data").mkdir()
    return Store(tmp_path / "data")


def enveloped(payload, version=1):
    numbers = version.to_bytes(2) + (version ^ 0xFFFF).to_bytes(2)
    return b"GMKTUTOR" + numbers + hashlib.sha256(payload).digest() + payload


@given(values)
def test_any_built_in_value_comes_back(value):
    assert _file_format.decode(_file_format.encode(value, Path()), Path()) == value


def test_version_1_is_the_documented_layout(store):
    (store.path / "a.pkl").write_bytes(enveloped(pickle.dumps({"x": 1})))
    assert store.read("a", dict) == {"x": 1}


def test_every_flipped_bit_and_every_truncation_is_noticed():
    content = _file_format.encode({"moves": "h8i9"}, Path())
    number = int.from_bytes(content)
    flipped = [(number ^ 1 << bit).to_bytes(len(content)) for bit in range(8 * len(content))]
    for broken in flipped + [content[:end] for end in range(len(content))]:
        with pytest.raises(storage.DamagedFileError):
            _file_format.decode(broken, Path())


def test_a_pickle_that_names_a_function_is_not_run(store, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    (store.path / "a.pkl").write_bytes(enveloped(pickle.dumps(MakesFolder())))
    assert store.read("a", dict) is None
    assert not (tmp_path / "ran").exists()


def test_what_would_not_load_is_not_saved(store):
    with pytest.raises(TypeError, match="Side"):
        store.write("a", [enum.IntEnum("Side", "BLACK").BLACK])
    assert store.names() == []


@pytest.mark.parametrize("content", [b"", b"rubbish" * 20, enveloped(pickle.dumps(7))])
def test_a_damaged_file_is_set_aside_and_the_rest_opens(store, content):
    games = store.at("games")
    games.write("good", {"x": 1})
    (games.path / "bad.pkl").write_bytes(content)
    assert games.read_all(dict) == {"good": {"x": 1}}
    assert [problem.path.name for problem in store.problems] == ["bad.pkl"]
    assert games.names() == ["good"]
    (kept,) = Store(store.root).check()
    assert kept.path.read_bytes() == content


def test_a_newer_file_is_refused_and_untouched(store):
    games = store.at("games")
    games.write("old", {})
    content = enveloped(b"anything", version=2)
    (games.path / "new.pkl").write_bytes(content)
    for action in (
        lambda: games.read("new", dict),
        lambda: games.write("new", {}),
        lambda: games.delete("new"),
        games.erase,
    ):
        with pytest.raises(storage.NewerVersionError):
            action()
    assert games.read_all(dict) == {"old": {}}
    assert (games.path / "new.pkl").read_bytes() == content


def test_an_older_file_is_migrated(store, monkeypatch):
    store.write("a", {"x": 1})
    monkeypatch.setattr(_file_format, "FORMAT_VERSION", 2)
    monkeypatch.setitem(_file_format.MIGRATIONS, 1, lambda path, data: data | {"from": path.stem})
    assert store.read("a", dict) == {"x": 1, "from": "a"}


def test_a_full_disk_keeps_the_old_value(store, monkeypatch):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    store.write("a", [1])
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(storage.DiskFullError):
        store.write("a", [2])
    assert store.read("a", list) == [1]
    assert [path.name for path in store.path.iterdir()] == ["a.pkl"]


def test_a_vanished_folder_is_reported_and_not_made_again(store):
    games = store.at("users", "games")
    games.write("a", [1])
    shutil.rmtree(store.root)
    for action in (lambda: games.write("a", [2]), lambda: games.read("a", list), games.names):
        with pytest.raises(storage.FolderGoneError):
            action()
    assert not store.root.exists()


def test_an_oversized_value_is_refused(store, monkeypatch):
    monkeypatch.setattr(_file_format, "MAX_BYTES", 2**20)
    with pytest.raises(storage.StorageError, match="larger than 1 MB"):
        store.write("a", bytes(2**20))


@pytest.mark.parametrize("name", ["", "..", "a/b", "a\\b", "A", "nul", "王", "a\n", "a" * 101])
def test_names_cannot_be_paths_or_user_text(store, name):
    with pytest.raises(storage.StorageError):
        store.write(name, 1)
    with pytest.raises(storage.StorageError):
        store.at(name)


def test_a_held_lock_times_out(store, monkeypatch):
    monkeypatch.setattr(_store, "LOCK_SECONDS", 0.05)
    with store.lock("a"), pytest.raises(storage.BusyError):
        store.update("a", int, lambda old: 1)


def test_replacing_waits_for_a_reader_on_windows(store, monkeypatch):
    refusals = [PermissionError(), PermissionError()]
    replace = os.replace

    def busy_replace(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(_safe_file_operations, "_PAUSES", (0, 0))
    monkeypatch.setattr(os, "replace", busy_replace)
    store.write("a", [1])
    assert store.read("a", list) == [1]


def test_dataclasses_are_validated(store):
    @dataclass(frozen=True)
    class Mark:
        name: str
        scores: tuple[int, ...]

    store.write("good", storage.plain(Mark("王伟", (1, 2))))
    store.write("bad", {"name": "王伟", "scores": ["1"]})
    assert store.read_all(storage.parser(Mark)) == {"good": Mark("王伟", (1, 2))}


def test_a_stored_file_outwaits_a_virus_scanner_and_an_export_does_not(
    store, tmp_path, monkeypatch
):
    replace, waited = os.replace, []

    def held_for_ten_seconds(source, target):
        if sum(waited) < 10:
            raise PermissionError
        return replace(source, target)

    monkeypatch.setattr(_safe_file_operations, "_PAUSES", (0.4, 0.8))
    monkeypatch.setattr(_safe_file_operations, "time", SimpleNamespace(sleep=waited.append))
    monkeypatch.setattr(os, "replace", held_for_ten_seconds)
    with pytest.raises(storage.StorageError, match="open in another program"):
        storage.write_atomically(tmp_path / "marks.csv", b"")
    store.write("a", [1])
    assert store.read("a", list) == [1]
