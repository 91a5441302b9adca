"""A tiny Gomocup engine with one habit, good or bad, named by its first argument.

`row` fills its own row from the left and so wins in five moves; the others scatter stones.
"""

import shlex
import subprocess
import sys
import time
from pathlib import Path

SWAP2_REPLIES = {"off-board": "99,1 2,2 3,3", "occupied": "2,2 2,2 3,3", "drop": "2,2 3,3"}


def player(habit, *arguments):
    return command(sys.executable, "-S", __file__, habit, *arguments)


def command(*words):
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"cmd:{join(list(map(str, words)))}"


def logged_input(log):
    for line in map(str.strip, sys.stdin):
        if log:
            with Path(log).open("a") as file:
                print(line, file=file)
        yield line


def main(habit, log=None):
    taken, boards, requests = set(), 0, 0
    if habit == "banner":
        print("Fake engine 1.0\nMESSAGE 3,4 is a nice point\n", flush=True)
    lines = logged_input(log)
    for line in lines:
        word, _, rest = line.partition(" ")
        if word == "END" and habit != "immortal":
            return
        if word == "RESTART" and habit == "no-restart":
            print("UNKNOWN command", flush=True)
        elif word in ("START", "RESTART"):
            taken, boards = set(), 0
            print("ERROR unsupported size" if habit == "refuse" else "OK", flush=True)
        elif word == "TURN":
            taken.add(rest)
        elif word == "BOARD":
            taken = {stone.rpartition(",")[0] for stone in iter(lines.__next__, "DONE")}
            boards += 1
        elif word == "SWAP2BOARD":
            stones = list(iter(lines.__next__, "DONE"))
            print(SWAP2_REPLIES.get(habit, "SWAP" if stones else "9,9 9,10 12,12"), flush=True)
        if word in ("BEGIN", "TURN", "BOARD"):
            requests += 1
            if not (habit == "drop" and requests == 2) and boards < 2:
                print(reply(habit, taken), flush=True)
    if habit == "immortal":
        time.sleep(60)


def reply(habit, taken):
    if habit == "crash":
        sys.exit(3)
    if habit == "hang":
        time.sleep(60)
    while habit == "flood":
        print("MESSAGE", "x" * 10_000)
    if habit in ("occupied", "off-board"):
        return min(taken) if habit == "occupied" else "99,-1"
    row = (f"{x},0" for x in range(7) if habit == "row")
    scattered = (f"{x},{y}" for y in range(6, 0, -2) for x in range(0, 7, 2))
    rest = (f"{x},{y}" for y in range(7) for x in range(7))
    move = next(point for point in (*row, *scattered, *rest) if point not in taken)
    taken.add(move)
    return move


if __name__ == "__main__":
    main(*sys.argv[1:])
