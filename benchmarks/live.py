"""A lesson on loopback: signing in together, how soon a move is seen, and what the host costs.

    python -m benchmarks.live                60 pupils, and the teacher's real window
    python -m benchmarks.live --sign-in      only their signing in, with no window
    python -m benchmarks.live --next         how soon each Next of a plan reaches the last pupil
    python -m benchmarks.live --scaling      60 pupils and then 600, with no window

The host is a process of its own. Each pupil is a real connection with an empty data folder, and
has homework, 20 games and 100 attempts to fetch. Then all are paired, and each game gets a move
every two seconds. This machine also does the work of every pupil's computer, so `--scaling` makes
their password hashes cheap. The host hashes nothing.
"""

from __future__ import annotations

import argparse
import asyncio
import multiprocessing
import os
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any
from unittest.mock import patch

from accounts import Pupil, Role, SignInCard
from gomoku import Point, Rule, parse_position
from records import GameRecord
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.live import joining, network_thread, reconnecting_client
from tutor.classroom.live import messages as say
from tutor.classroom.live.game import LiveTerms
from tutor.classroom.live.host import Host
from tutor.classroom.live.host_discovery import NETWORK_VARIABLE
from tutor.classroom.live.reconnecting_client import PupilLink
from tutor.classroom.plans.plan_file import shipped_plans
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.teaching.running_plan import LessonRun
from tutor.course import puzzles
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.data.session import Session
from tutor.ui.shell.routes import ClassesRoute, TeachLessonRoute

LOOPBACK = "127.0.0.1"
WEEK = 13  # Its plan has every kind of step, and games from a set position.
ROOM, GAMES, ATTEMPTS = 60, 20, 100
MOVE_SECONDS, SETTLE_SECONDS, PATIENCE_SECONDS = 2.0, 10, 60
MOVES = [str(Point(2 * (n % 7), 2 * (n // 7))) for n in range(20)]  # too far apart to end a game

Times = dict[tuple[str, int], float]
"""When something happened, by a pupil's name and the number of stones."""


@dataclass(frozen=True)
class Figures:
    ready_seconds: float
    pupils_cpu_seconds: float  # signing in, all together
    to_opponent: list[float]
    to_wall: list[float]
    cpu_seconds: list[float]  # of the host: starting, signing in, playing
    megabytes: float


def make_school(path: Path, pupils: int) -> tuple[Session, list[SignInCard]]:
    teacher = DataFolder.open(path).register("teacher", "teacher password", Role.TEACHER)[0]
    exercises = [each.exercise() for each in puzzles.matching(Rule.FREESTYLE, None)[:10]]
    cards = []
    for first in range(0, pupils, ROOM):
        classroom = Classroom.create(teacher, f"Class {first}")
        TeacherHomeworkService(classroom).assign("Week 1", puzzles=exercises)
        numbers = range(first, min(pupils, first + ROOM))
        cards += classroom.enrol([Pupil(f"Pupil {number}") for number in numbers])
    return teacher, cards


def add_histories(teacher: Session, cards: list[SignInCard]) -> None:
    model = cards[0].account.id
    for number in range(GAMES):
        position = parse_position("".join(random.Random(number).sample(MOVES, len(MOVES))))
        SavedGameStore(teacher, model).save(GameRecord.from_position(position))
    for number in range(ATTEMPTS):
        at = 1.8e9 + number // 10 * 7 * 86_400
        AttemptLog(teacher, model).add(Attempt(f"puzzle-{number}", (), True, at=at))
    for card in cards[1:]:
        for feature in ("games", "attempts"):
            source, target = (teacher.space_of(each, feature) for each in (model, card.account.id))
            shutil.copytree(source.path, target.path)


# The teacher's computer


def serve(path: Path, pipe: Connection, has_window: bool, has_plan: bool) -> None:
    folder = DataFolder.open(path)
    session = Session(folder, folder.directory.find("teacher"))
    host, drawn = Host(session, endpoint=(LOOPBACK, 0)), Times()

    class_id = Classroom.all(session)[0].id if has_plan else ""
    run = LessonRun(session, class_id, shipped_plans()[WEEK - 1] if has_plan else None, host.room)

    def obey(presenter: Any = None) -> bool:
        order = pipe.recv()
        if order == "next":
            label, pressed = presenter.next_words(), time.perf_counter()
            if is_going := not run.is_at_end:
                presenter.next()
            pipe.send(is_going and (label, pressed))
            return True
        if order == "call off":
            host.room.referee.call_off_friendlies()
        if order == "pair":
            host.room.pair_everyone(LiveTerms(seconds=600))
        pipe.send((time.process_time(), _peak_megabytes(), drawn))
        return bool(order != "stop")

    if has_window:
        _show_wall(host, run, drawn, pipe, obey)
    else:
        pipe.send(str(host.code_at(host.address)))
        while obey():
            pass
    host.close()


def _show_wall(host: Host, run: LessonRun, drawn: Times, pipe: Connection, obey: Any) -> None:
    from tutor.jobs.engine_process import EngineProcess
    from tutor.ui.classroom.live.board_grid import PupilTile, TileContent
    from tutor.ui.classroom.live.teacher_bar import TeacherLessonBar
    from tutor.ui.launch import SWITCH_SECONDS, collect_garbage, preload, set_up_root
    from tutor.ui.shell.app import App
    from tutor.ui.widgets.system_checks import open_root

    def show(tile: PupilTile, look: TileContent, draw: Any = PupilTile.show) -> None:
        if look != tile.look:
            draw(tile, look)  # The canvas is painted by an idle task that is now before ours.
            key = look.name, len(look.position.moves)
            root.after_idle(lambda: drawn.setdefault(key, time.perf_counter()))

    def listen() -> None:
        if pipe.poll() and not obey(bar.presenter):
            root.quit()
        root.after(50, listen)

    with import_module("tests.ui.display").display(), patch.object(PupilTile, "show", show):
        root = open_root()
        set_up_root(root)
        sys.setswitchinterval(SWITCH_SECONDS)
        collect_garbage(root)
        preload()
        root.geometry("1366x740")
        root.deiconify()
        app = App(root, DataFolder.open(host.session.folder.path), EngineProcess(warm_up=None))
        app.enter(host.session, ClassesRoute())
        bar = TeacherLessonBar(app, host, run)
        app.show(TeachLessonRoute())
        root.update()
        pipe.send(str(host.code_at(host.address)))
        listen()
        root.mainloop()


def _peak_megabytes() -> float:
    """From Linux's high-water mark, which unlike `getrusage` starts afresh in a new program."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


# The pupils' computers


def sign_in(homes: Path, code: str, card: SignInCard) -> joining.SignedInPupil:
    at = joining.locate(code).address
    folder = DataFolder.open(homes / card.account.id)
    entry = joining.join(folder, at, say.AskSalt(card.account.id), card.code)
    games = SavedGameStore(entry.session).entries()
    if pupil_side.waiting_homework(entry.session) != 1 or len(games) != GAMES:
        raise SystemExit("a pupil did not get all of their work")
    return entry


def attend(entry: joining.SignedInPupil) -> PupilLink:
    link = PupilLink(entry)
    while not link.is_joined:
        time.sleep(0.05)
    return link


async def play(links: list[PupilLink], sent: Times, heard: Times) -> None:
    def hear(link: PupilLink) -> None:
        if game := link.current.game:
            heard.setdefault((link.pupil.session.name, len(game.log)), time.perf_counter())

    async def move_in_turn(link: PupilLink) -> None:
        link.on_change = partial(hear, link)
        while not (game := link.current.game):
            await asyncio.sleep(0.05)
        own = game.seat_of(link.pupil.session.id)
        for step in range(own, len(MOVES), 2):
            await asyncio.sleep(began + step * MOVE_SECONDS - time.perf_counter())
            while (link.pupil.session.name, step) not in heard and step:
                await asyncio.sleep(0.05)
            await asyncio.sleep(random.uniform(0, MOVE_SECONDS))
            sent[game.players[own.other].name, step + 1] = time.perf_counter()
            await link.connection.ask(say.PlayMove(game.id, step, MOVES[step]), say.Done)

    began = time.perf_counter() + 1
    await asyncio.gather(*map(move_in_turn, links))
    await asyncio.sleep(1)


def follow_plan(links: list[PupilLink], order: Callable[[str], Any]) -> None:
    """Press Next in the teacher's window to the plan's end. Pupils answer each question."""

    def view(link: PupilLink) -> object:
        return link.controls, link.current.game and link.current.game.id

    def hear(link: PupilLink) -> None:
        if view(link) != before[link]:
            heard.setdefault(link, time.perf_counter())

    heard: dict[PupilLink, float] = {}
    syncs: dict[PupilLink, int] = {}
    before = {link: view(link) for link in links}
    for link in links:
        link.on_change = partial(hear, link)
    while press := order("next"):
        label, pressed = press
        while len(heard) < len(links):
            if time.perf_counter() > pressed + PATIENCE_SECONDS:
                raise SystemExit(f"{label} did not reach every pupil")
            time.sleep(0.05)
        delay, shown = max(heard.values()) - pressed, links[0].controls.shown
        words = shown.words["en"][:40] if shown else "the end"
        print(f"  {1000 * delay:5.0f} ms to the last pupil: {label} ({words})", flush=True)
        if shown and shown.has_homework:
            while any(link.syncs_with_news == syncs[link] for link in links):
                if time.perf_counter() > pressed + PATIENCE_SECONDS:
                    raise SystemExit("The homework did not reach every pupil")
                time.sleep(0.05)
            print(f"  {time.perf_counter() - pressed:5.1f} s until its puzzles had followed")
        if shown and shown.asks and links[0].controls.tally is None:
            points = shown.choices or shown.position.legal_points()
            for link in links:
                link.tell(say.Vote(shown.id, random.choice(points)))
        if "games" in label:
            order("call off")
            time.sleep(SETTLE_SECONDS)  # The games go into the pupils' records.
        time.sleep(1)
        syncs = {link: link.syncs_with_news for link in links}
        before = {link: view(link) for link in links}
        heard.clear()


def measure(pupils: int, has_window: bool, plays: bool = True, has_plan: bool = False) -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        teacher, cards = make_school(Path(scratch, "school"), pupils)
        add_histories(teacher, cards)
        pipe, far = multiprocessing.Pipe()
        arguments = teacher.folder.path, far, has_window, has_plan
        process = multiprocessing.get_context("spawn").Process(None, serve, "host", arguments)
        process.daemon = True
        process.start()
        far.close()

        def order(word: str) -> Any:
            pipe.send(word)
            return pipe.recv()

        code, cpu = pipe.recv(), [0.0, order("time")[0]]
        began, used = time.perf_counter(), time.process_time()
        with ThreadPoolExecutor(ROOM) as pool:
            entries = list(pool.map(partial(sign_in, Path(scratch), code), cards))
            links = list(pool.map(attend, entries))
        ready = time.perf_counter() - began, time.process_time() - used
        time.sleep(3)
        cpu.append(order("time")[0])
        sent, heard = Times(), Times()
        if has_plan:
            follow_plan(links, order)
        if plays:
            order("pair")
            network_thread.wait_for(play(links, sent, heard))
        last, megabytes, drawn = order("stop")
        for link in links:
            link.close()
        process.join()
    phases = [later - earlier for earlier, later in zip(cpu, [*cpu[1:], last], strict=True)]
    to_wall = [drawn[key] - moment for key, moment in sent.items()] if has_window else []
    to_opponent = [heard[key] - moment for key, moment in sent.items()]
    return Figures(*ready, to_opponent, to_wall, phases, megabytes)


def report(pupils: int, figures: Figures) -> None:
    print(f"{pupils} pupils, with a load average of {os.getloadavg()[0]:.1f}")
    print(f"  all working after {figures.ready_seconds:.1f} s", end="")
    print(f", of which their own computers' share was {figures.pupils_cpu_seconds:.1f} s of CPU")
    for name, delays in (("opponent", figures.to_opponent), ("wall", figures.to_wall)):
        if delays:
            cuts = [1000 * cut for cut in statistics.quantiles(delays, n=100)]
            print(f"  to the {name}: median {cuts[49]:.0f} ms, 99% {cuts[98]:.0f} ms", end="")
            print(f" of {len(delays)} moves")
    text = "  host: {:.0f} MB at most; CPU {:.1f} s to start, {:.1f} s signing in, {:.1f} s playing"
    print(text.format(figures.megabytes, *figures.cpu_seconds), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pupils", type=int, default=ROOM, help="an even number")
    parser.add_argument("--scaling", action="store_true", help="and then ten times as many")
    parser.add_argument("--sign-in", action="store_true", help="and play no games")
    parser.add_argument("--next", action="store_true", help="and teach a plan")
    options = parser.parse_args()
    os.environ[NETWORK_VARIABLE] = LOOPBACK
    if options.next:
        with patch("accounts._passwords.COST", 4):
            measure(options.pupils, has_window=True, plays=False, has_plan=True)
        return
    if not options.scaling:
        plays = not options.sign_in
        report(options.pupils, measure(options.pupils, has_window=plays, plays=plays))
        return
    # Looking for unsent work is each pupil's computer's affair, and here they are all one.
    with (
        patch("accounts._passwords.COST", 4),
        patch.object(reconnecting_client, "SEND_SECONDS", 20),
    ):
        report(options.pupils, few := measure(options.pupils, has_window=False))
        report(10 * options.pupils, many := measure(10 * options.pupils, has_window=False))
    cpu, memory = sum(many.cpu_seconds) / sum(few.cpu_seconds), many.megabytes / few.megabytes
    print(f"Ten times the pupils cost {cpu:.1f} times the CPU and {memory:.1f} times the memory")


if __name__ == "__main__":
    main()
