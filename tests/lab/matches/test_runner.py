"""Games are neither lost nor doubled when workers die. The cluster is one that the test starts."""

import multiprocessing
import os
import signal
import sys

import pytest

from gomoku import Limit, Rules
from tests.fake_engine import player
from tutor.lab.bots import EXAMPLE_BOT, bot_player
from tutor.lab.matches.openings import random_openings
from tutor.lab.matches.runner import play_games
from tutor.lab.matches.tournament import TournamentError, match_players, round_robin
from tutor.players import parse_player

GAMES = 8


@pytest.fixture
def match():
    specs = [bot_player(EXAMPLE_BOT), parse_player(player("row"))]
    return round_robin(match_players(specs, Limit(1)), GAMES, random_openings(Rules(), GAMES, 1))


def assert_whole(match, games):
    assert sorted(game.scheduled.number for game in games) == list(range(1, GAMES + 1))
    assert all(game.final.outcome for game in games)
    for game in games:
        match.add(game)
    assert match.tally(match.players[0]).wins == GAMES


def test_a_killed_local_worker_costs_no_game(match):
    bystanders, killed = set(multiprocessing.active_children()), []

    def kill_once(number, _position):
        if number > 2 and not killed:
            killed.append((set(multiprocessing.active_children()) - bystanders).pop())
            killed[0].kill()

    games = list(play_games(match.schedule, jobs=2, on_position=kill_once))
    assert killed
    assert_whole(match, games)


def test_a_killed_cluster_worker_costs_no_game(match):
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        pids, games, killed = client.run(os.getpid), [], []
        for game in play_games(match.schedule, cluster=cluster.scheduler_address):
            games.append(game)
            busy = [worker for worker, schedule in client.processing().items() if schedule]
            if busy and not killed:
                killed.append(pids[busy[0]])
                os.kill(killed[0], getattr(signal, "SIGKILL", signal.SIGTERM))
    assert killed
    assert_whole(match, games)


def test_a_cluster_without_dask_says_what_to_install(match, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(TournamentError, match="pip install"):
        next(play_games(match.schedule, cluster="unused"))
