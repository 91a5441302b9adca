"""Real processes on one folder: killed in the middle of saving, and thirty at once."""

import random
import subprocess
import sys
import time
from pathlib import Path

from accounts import AccountDirectory
from records import Library
from storage import Store

ROOT = Path(__file__).parents[2]

SAVER = """
import itertools, pathlib, sys
from storage import Store
store = Store(pathlib.Path(sys.argv[1]))
for number in itertools.count(int(sys.argv[2])):
    store.write(f"game-{number}", number)
    store.update("latest", list, lambda _old: [number, bytes(300_000)])
    print(number, flush=True)
"""

PUPIL = """
import pathlib, sys
from accounts import AccountError, AccountDirectory, _passwords
from records import GameRecord, Library
from storage import Store
_passwords.COST = 4
store, name = Store(pathlib.Path(sys.argv[1])), sys.argv[2]
directory = AccountDirectory(store)
print("ready", flush=True)
sys.stdin.readline()
try:
    directory.register("Contested", name)
except AccountError:
    pass
account, _code = directory.register(name, "pw")
library = Library(directory.space(account.id).at("games"))
for _turn in range(3):
    print(library.save(GameRecord(black=name)))
    store.update("count", int, lambda count: (count or 0) + 1)
"""


def start(program, *arguments):
    command = [sys.executable, "-c", program, *map(str, arguments)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True)


def test_nothing_acknowledged_is_lost_when_a_program_is_killed(tmp_path):
    store, chance = Store(tmp_path), random.Random(1)
    for kill in range(12):
        with start(SAVER, tmp_path, 100_000 * kill) as saver:
            first = saver.stdout.readline()  # also shows that the last kill left no lock behind
            time.sleep(chance.uniform(0, 0.02))
            saver.kill()
            lines = [first, *saver.stdout]
        acknowledged = [int(line) for line in lines if line.endswith("\n")]
        assert [store.read(f"game-{number}", int) for number in acknowledged] == acknowledged
        assert store.read("latest", list)[0] >= acknowledged[-1]
    assert store.check() == []


def test_thirty_programs_share_one_folder(tmp_path):
    pupils = {f"pupil {number}": start(PUPIL, tmp_path, f"pupil {number}") for number in range(30)}
    for process in pupils.values():
        assert process.stdout.readline() == "ready\n"
    for process in pupils.values():
        process.stdin.close()
    store = Store(tmp_path)
    directory = AccountDirectory(store)
    for name, process in pupils.items():
        with process:
            saved = process.stdout.read().split()
        library = Library(directory.space(directory.find(name).id).at("games"))
        assert [library.load(game_id).black for game_id in saved] == [name] * 3
    assert sorted(account.username for account in directory.accounts()) == sorted(
        ["Contested", *pupils]
    )
    assert (store.read("count", int), store.check()) == (90, [])
