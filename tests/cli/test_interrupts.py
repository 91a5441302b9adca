"""Nothing here is timed: a search or a bot that is not stopped outlasts any wait."""

import _thread
import os
import queue
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.commands import run_cli
from tests.fake_engine import player

PATIENCE = 120
BOT = player("row")

# Holds a named pipe open for as long as it lives, and never moves.
STUCK_BOT = """
import sys, time
alive = open(sys.argv[1], "w")
input()
print("OK", flush=True)
print("started", file=alive, flush=True)
time.sleep(300)
print("outlived the match", file=alive, flush=True)
"""


@pytest.fixture
def ctrl_c():
    """A shell starts its background jobs with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize(
    ("search", "command"),
    [
        (
            "tutor.players.gomocup.outside_engine.OutsideEngine.analyse",
            ["analyse", "h8", "--player", BOT],
        ),
        ("tutor.players.gomocup.outside_engine.OutsideEngine.analyse", ["match", BOT, BOT]),
        ("mcts.UctSearch.analyse", ["analyse", "h8"]),
        ("engine.Solver.solve", ["solve", "h8"]),
    ],
)
def test_ctrl_c_stops_the_search(monkeypatch, search, command):
    stopped = queue.SimpleQueue()

    def interrupted(*_arguments, stop, **_options):
        _thread.interrupt_main()
        stopped.put(stop.wait(PATIENCE))
        raise RuntimeError("what a stopped search gives does not matter")

    monkeypatch.setattr(search, interrupted)
    monkeypatch.setattr("tutor.cli.players.search.load_engine", lambda: None)
    monkeypatch.setattr("tutor.cli.players.search.warm_up", lambda _rule: None)
    result = run_cli(*command)
    assert (result.status, result.out) == (130, "")
    assert stopped.get(timeout=PATIENCE)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize(
    ("name", "jobs"), [("SIGINT", 1), ("SIGHUP", 1), ("SIGTERM", 1), ("SIGTERM", 2)]
)
def test_a_stuck_bot_ends_with_its_match(tmp_path, name, jobs):
    number, fifo = getattr(signal, name), tmp_path / "alive"
    os.mkfifo(fifo)
    bot = "cmd:" + shlex.join([sys.executable, "-S", "-c", STUCK_BOT, str(fifo)])
    main = Path(__file__).parents[2] / "main.py"
    command = [sys.executable, main, "match", bot, bot, "--games=1", "--time=900", f"--jobs={jobs}"]
    with subprocess.Popen(
        command,
        start_new_session=True,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # the tests may run under nohup
    ) as match:
        with fifo.open() as alive:
            assert alive.readline() == "started\n"
            os.killpg(match.pid, number)
            assert alive.read() == ""
        assert match.wait(PATIENCE) == (130 if name == "SIGINT" else -number)
