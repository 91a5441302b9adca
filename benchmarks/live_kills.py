"""Kills the host and the pupils' programs at random, then looks for work that is lost or doubled.

    python -m benchmarks.live_kills [--kills 200]

Each pupil is a process that saves games and attempts, syncs them, and plays a classmate. It notes
what the host has acknowledged. After one kill of a pupil in three, their folder is wiped too.
At the end the notes are compared with the teacher's folder, and with an empty one that syncs.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import random
import shutil
import socket
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from accounts import SignInCard
from benchmarks.live import LOOPBACK, make_school
from gomoku import parse_position
from records import GameRecord
from storage import new_id
from tutor.classroom.live import joining, reconnecting_client
from tutor.classroom.live import messages as say
from tutor.classroom.live.address import Address
from tutor.classroom.live.errors import LiveError, UnreachableError
from tutor.classroom.live.game import LiveTerms
from tutor.classroom.live.host import Host
from tutor.classroom.live.host_discovery import NETWORK_VARIABLE
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.data.session import Session
from tutor.data.teacher_key import teacher_key

PUPILS = 4
PAUSE_SECONDS = 0.05
WORK_CHANCE = 0.1  # at each pause
LONGEST_WAIT = 0.4  # from the victim's first acknowledgement to the kill
PATIENCE_SECONDS = 120


def serve(path: Path, port: int) -> None:
    folder = DataFolder.open(path)
    host = Host(Session(folder, folder.directory.find("teacher")), endpoint=(LOOPBACK, port))
    while True:
        with suppress(LiveError):  # Nobody is free.
            host.room.pair_everyone(LiveTerms(size=9))
        time.sleep(PAUSE_SECONDS)


def work(home: Path, notes: Path, at: Address, card: SignInCard) -> None:
    def note(*fact: object) -> None:
        with notes.open("a") as file:
            file.write(json.dumps([card.account.id, *fact]) + "\n")

    reconnecting_client.RETRY_SECONDS = PAUSE_SECONDS
    entry = None
    while entry is None:
        time.sleep(PAUSE_SECONDS)
        with suppress(UnreachableError):
            entry = joining.join(DataFolder.open(home), at, say.AskSalt(card.account.id), card.code)
    link, session, unsent = reconnecting_client.PupilLink(entry), entry.session, list[str]()
    while True:
        time.sleep(PAUSE_SECONDS)
        if random.random() < WORK_CHANCE:
            name = new_id()
            SavedGameStore(session).save(GameRecord.from_position(parse_position("h8"), title=name))
            AttemptLog(session).add(Attempt(name, (), True, at=time.time()))
            unsent.append(name)
        with suppress(LiveError):
            game = link.current.game
            if game and game.to_act is game.seat_of(session.id):
                # From a corner outwards, so that games are short.
                move = str(random.choice(game.position.legal_points()[:12]))
                link.tell(say.PlayMove(game.id, len(game.log), move))
                note("move", game.id, len(game.log), move)
            if unsent:
                link.sync()
                while unsent:
                    note("work", unsent.pop())


def run(kills: int, scratch: Path, seed: int = 1) -> tuple[Counter[str], list[str]]:
    """What happened, and each fault."""
    with patch("accounts._passwords.COST", 4):
        teacher, cards = make_school(scratch / "school", PUPILS)
    with socket.create_server((LOOPBACK, 0)) as spare:
        at = Address(LOOPBACK, spare.getsockname()[1], teacher_key(teacher).public_key)
    homes, notes = ([scratch / f"{kind}{n}" for n in range(PUPILS)] for kind in ("home", "notes"))
    jobs: list[Callable[[], None]] = [
        partial(work, homes[n], notes[n], at, cards[n]) for n in range(PUPILS)
    ]
    jobs.append(partial(serve, teacher.folder.path, at.port))
    for path in notes:
        path.touch()
    counts = _kill_at_random(jobs, homes, notes, kills, random.Random(seed))
    facts = [json.loads(line) for path in notes for line in path.read_text().splitlines()]
    counts.update(fact[1] for fact in facts)
    with closing(Host(teacher, endpoint=(LOOPBACK, 0))) as host:
        host.room.referee.call_off_friendlies()
        host.room.referee.tick()
        return counts, [fault for card in cards for fault in _audit(host, card, facts, scratch)]


def _kill_at_random(
    jobs: list[Callable[[], None]],
    homes: list[Path],
    notes: list[Path],
    kills: int,
    chance: random.Random,
) -> Counter[str]:
    # A server that has done the imports starts each process in a few milliseconds.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(
        ["benchmarks.live", "cryptography.x509", "nacl.signing", "filelock"]
    )

    def start(job: Callable[[], None]) -> Any:
        process = context.Process(target=job, daemon=True)
        process.start()
        return process

    processes, counts = list(map(start, jobs)), Counter[str]()
    try:
        for kill in range(kills):
            victim = PUPILS if kill % 2 else chance.randrange(PUPILS)
            watched = notes[victim : victim + 1] or notes
            sizes, deadline = [p.stat().st_size for p in watched], time.time() + PATIENCE_SECONDS
            while sizes == [path.stat().st_size for path in watched]:
                if time.time() > deadline or not all(each.is_alive() for each in processes):
                    raise SystemExit(f"the lesson did not go on after {kill} kills")
                time.sleep(0.01)
            time.sleep(chance.uniform(0, LONGEST_WAIT))
            processes[victim].kill()
            processes[victim].join()
            counts["host killed" if victim == PUPILS else "pupil killed"] += 1
            if victim < PUPILS and chance.random() < 1 / 3:
                shutil.rmtree(homes[victim])
                counts["folder wiped"] += 1
            processes[victim] = start(jobs[victim])
    finally:
        for process in processes:
            process.kill()
            process.join()
    return counts


def _audit(host: Host, card: SignInCard, facts: list[list[Any]], scratch: Path) -> list[str]:
    pupil, faults = card.account.id, []
    own = [fact[1:] for fact in facts if fact[0] == pupil]
    names = [fact[1] for fact in own if fact[0] == "work"]
    moves = [fact[1:] for fact in own if fact[0] == "move"]
    fresh = DataFolder.open(scratch / f"fresh-{pupil}")
    returned = joining.join(fresh, host.address, say.AskSalt(pupil), card.code).session
    for place, session in (("teacher's", host.session), ("empty", returned)):
        games = SavedGameStore(session, pupil)
        records = {entry.id: games.load(entry.id) for entry in games.entries()}
        titles = Counter(record.title for record in records.values() if record.title)
        items = Counter(attempt.item for attempt in AttemptLog(session, pupil).all())
        for kind, found in (("game", titles), ("attempt", items)):
            wrong = [name for name in {*names, *found} if found[name] != 1]
            faults += [f"{place} folder: {kind} {name} is there {found[name]}×" for name in wrong]
        for game, step, move in moves:
            if game not in records or [*map(str, records[game].moves[step : step + 1])] != [move]:
                faults.append(f"{place} folder: move {step + 1} of {game} is not {move}")
        for name, record in records.items():
            if not record.title and host.room.referee.game(name) is None:
                faults.append(f"{place} folder: {name} is a copy of a refereed game")
        faults += [f"{place} folder: {each.path} is damaged" for each in session.folder.problems]
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    os.environ[NETWORK_VARIABLE] = LOOPBACK
    with tempfile.TemporaryDirectory() as scratch:
        counts, faults = run(options.kills, Path(scratch), options.seed)
    print(", ".join(f"{name}: {count}" for name, count in counts.items()))
    print("\n".join(faults) or "Nothing acknowledged was lost, and nothing was doubled.")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
