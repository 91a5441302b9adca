"""Games save themselves, survive a crash, and wait in memory for a disk that fails."""

import errno
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from gomoku import Color, parse_moves, parse_position
from records import Note, Result, Termination
from storage import DiskFullError, FolderGoneError, plain
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.jobs.save_queue import SaveQueue
from tutor.play.game import Game, GameTerms
from tutor.play.store import PlayedGameSaver
from tutor.players.game_ratings import RatedResultStore

PATIENCE = 60
WON = "h8a1i8a2j8a3k8a4l8"


def game_of(moves, **terms):
    return replace(Game.new(GameTerms(**terms)), position=parse_position(moves))


@pytest.fixture
def session():
    return DataFolder.open().register("Ann", "pw")[0]


@pytest.fixture
def queue():
    queue = SaveQueue()
    yield queue
    queue.drop()


@pytest.fixture
def store(session, queue):
    return PlayedGameSaver(session, queue)


def test_a_finished_game_is_listed_with_its_help_and_is_not_rated(session, queue, store):
    game = replace(game_of(WON, opponent="level2"), hints=2, undos=1)
    for _again in range(2):
        store.save(game)
        assert queue.flush(PATIENCE)
    record = SavedGameStore(session).load(game.id)
    assert (record.black, record.white, record.result) == ("Ann", "Level 2", Result.BLACK)
    assert (record.human, record.opponent, record.hints, record.undos) == ("black", "level2", 2, 1)
    assert RatedResultStore(session).history() == []
    assert store.resumable() is None


def test_a_resignation_is_recorded(session, queue, store):
    store.save(game := game_of("h8h9").resign())
    queue.flush(PATIENCE)
    record = SavedGameStore(session).load(game.id)
    assert (record.result, record.termination) == (Result.WHITE, Termination.RESIGNATION)


def test_an_unfinished_game_is_not_listed_and_goes_when_it_is_given_up(session, queue, store):
    store.save(game := game_of("h8h9"))
    queue.flush(PATIENCE)
    assert (store.resumable(), store.resumable("some-homework")) == (game, None)
    store.save(replace(game, abandoned=True))
    queue.flush(PATIENCE)
    assert (store.resumable(), SavedGameStore(session).entries()) == (None, [])


def test_playing_on_keeps_the_title_and_the_notes_of_an_earlier_save(session, queue, store):
    games, game = SavedGameStore(session), replace(game_of("h8h9"), listed=True)
    store.save(game)
    queue.flush(PATIENCE)
    noted = replace(games.load(game.id), title="Mine").with_note(1, Note("good"))
    games.save(noted, game.id)
    store.save(game.play(parse_moves("i8")[0]))
    queue.flush(PATIENCE)
    assert (games.load(game.id).title, len(games.load(game.id).moves)) == ("Mine", 3)
    assert noted in [games.load(entry.id) for entry in games.entries()]


CRASH = """
import os
from tests.play.test_store import *
queue = SaveQueue()
PlayedGameSaver(DataFolder.open().guest(), queue).save(game_of("h8h9i8", side=Color.WHITE))
queue.flush(PATIENCE)
os._exit(9)
"""


def test_an_unfinished_game_survives_a_crash(queue):
    crash = subprocess.run([sys.executable, "-c", CRASH], cwd=Path(__file__).parents[2])
    game = PlayedGameSaver(DataFolder.open().guest(), queue).resumable()
    assert crash.returncode == 9
    assert (game.position, game.terms.side) == (parse_position("h8h9i8"), Color.WHITE)


def test_a_game_that_ended_just_before_a_crash_is_listed_afterwards(session, queue, store):
    game = game_of(WON)
    session.space("unfinished").write(game.id, plain(game))
    assert store.resumable() is None
    queue.flush(PATIENCE)
    assert game.id in SavedGameStore(session)


def test_a_full_disk_keeps_the_game_until_there_is_room(session, queue, store, monkeypatch):
    def no_room(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", no_room)
        store.save(game := game_of(WON))
        assert not queue.flush(PATIENCE)
        assert isinstance(queue.problem, DiskFullError)
    assert queue.flush(PATIENCE)
    assert game.id in SavedGameStore(session)


def test_games_can_be_copied_elsewhere_while_the_folder_is_gone(session, queue, store, tmp_path):
    session.folder.path.rename(tmp_path / "unplugged")
    store.save(game_of(WON))
    store.save(game_of("h8h9"))
    assert not queue.flush(PATIENCE)
    assert isinstance(queue.problem, FolderGoneError)
    store.copy_unsaved(tmp_path / "copy.sgf")
    text = (tmp_path / "copy.sgf").read_text(encoding="utf-8")
    assert (text.count("PB[Ann]"), text.count(";B["), text.count(";W[")) == (2, 6, 5)
