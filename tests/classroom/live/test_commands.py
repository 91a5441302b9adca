"""`host` and `class sync`, on loopback and between network namespaces that the test makes."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from storage import new_id
from tests.commands import run_cli
from tests.school import FIVE_IN_ONE, attempt
from tests.school import game as saved_game
from tutor.classroom.live.host_discovery import NETWORK_VARIABLE
from tutor.course.attempts import AttemptLog
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore

ROOT = Path(__file__).parents[3]
AS_TEACHER = ("--user", "teacher", "--password-stdin")


@contextmanager
def hosting(*options, inside=(), env=None):
    command = [*inside, sys.executable, "main.py", "--json", "host", *AS_TEACHER, *options]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, env=env, text=True, **pipes) as process:
        try:
            print("pw", file=process.stdin, flush=True)
            yield json.loads(process.stdout.readline())
        finally:
            process.kill()


def sync(address, folder, card, code=None):
    who = ("--user", card.account.username, "--password-stdin")
    arguments = ("--json", "--data-dir", folder, "class", "sync", "--join", address, *who)
    return run_cli(*arguments, stdin=f"{code or card.code}\n")


def test_a_pupil_syncs_with_the_host_from_any_folder(school, tmp_path):
    card = school.cards[2]
    school.homework.assign("第一周", puzzles=[FIVE_IN_ONE])
    with hosting("--listen", "localhost:0") as ready:
        assert "password is wrong" in sync(ready["address"], tmp_path / "a", card, "no").refusal
        assert sync(ready["address"], tmp_path / "a", card).objects == [
            {"name": "Ann Lee", "homework": ["第一周"], "games": 0, "attempts": 0}
        ]
        ann = school.pupil(2, DataFolder(tmp_path / "a"))
        SavedGameStore(ann).save(saved_game())
        AttemptLog(ann).add(attempt())
        for folder in ("a", "a", "b"):
            (line,) = sync(ready["address"], tmp_path / folder, card).objects
            assert (line["games"], line["attempts"]) == (1, 1)
    assert "No lesson answers" in sync(ready["address"], tmp_path / "a", card).refusal


@pytest.mark.parametrize(
    ("address", "cause"), [("", "12 digits"), ("127.0.0.1:5", "not whole"), ("9" * 12, "first")]
)
def test_a_bad_address_is_named(school, tmp_path, address, cause):
    assert cause in sync(address, tmp_path, school.cards[0]).refusal


def test_only_a_teacher_hosts_and_only_at_a_real_endpoint(school):
    card = school.cards[2]
    as_pupil = ("--user", card.account.username, "--password-stdin")
    assert "Only a teacher" in run_cli("host", *as_pupil, stdin=card.code).refusal
    for listen in ("", "127.0.0.1", "127.0.0.1:70000"):
        assert "HOST:PORT" in run_cli("host", "--listen", listen, *AS_TEACHER, stdin="pw").refusal


@pytest.fixture
def two_computers():
    """The command prefixes of two namespaces, joined by a cable and to nothing else."""
    if not shutil.which("ip"):
        pytest.skip("network namespaces need Linux's `ip`")

    def ip(line):
        done = subprocess.run(["ip", *line.split()], capture_output=True, text=True)
        if done.returncode:
            pytest.skip(f"network namespaces cannot be made here: {done.stderr.strip()}")

    names = [f"gomoku-{new_id()[:8]}" for _ in range(2)]
    with ExitStack() as stack:
        for name in names:
            ip(f"netns add {name}")
            stack.callback(subprocess.run, ["ip", "netns", "delete", name])
        ip(f"-n {names[0]} link add lan type veth peer name lan netns {names[1]}")
        for name, own in zip(names, ("192.168.77.5", "192.168.77.6"), strict=True):
            ip(f"-n {name} address add {own}/24 dev lan")
            ip(f"-n {name} link set lan up")
            ip(f"-n {name} link set lo up")
        # The teacher's second adapter, to the school, sorts first.
        ip(f"-n {names[0]} link add school type veth peer name far")
        ip(f"-n {names[0]} address add 10.3.1.20/24 dev school")
        ip(f"-n {names[0]} link set school up")
        yield [("ip", "netns", "exec", name) for name in names]


LOOK = """
import json, sys
from tutor.classroom.live import joining, host_discovery
searched = next(filter(None, (host_discovery.search() for _ in range(20))))
host_discovery.search = list  # as where multicast is blocked
print(json.dumps([searched, str(joining.locate(sys.argv[1]).address)]))
"""


def test_a_teacher_with_two_adapters_is_found_by_search_and_by_the_code(school, two_computers):
    teachers, pupils = two_computers
    env = {name: value for name, value in os.environ.items() if name != NETWORK_VARIABLE}
    with hosting(inside=teachers, env=env) as ready:
        command = [*pupils, sys.executable, "-c", LOOK, ready["code"]]
        found = subprocess.run(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, check=True)
    school_side, room_side = ready["addresses"]
    assert school_side.startswith("10.3.1.20:47815/")
    assert json.loads(found.stdout) == [[["192.168.77.5", 47815]], room_side]
