"""What it costs to bring work to the teacher, by stick and by network.

    python -m benchmarks.sync [--pupils 45] [--weeks 40]

Each week has one homework of five puzzles. Each pupil does it and ten more exercises, plays two
games, and hands in to one stick that keeps all the old files. The teacher collects at the end.
The same is measured for a tenth of the weeks, and the ratios are printed.
"""

from __future__ import annotations

import argparse
import tempfile
import time
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

from accounts import Pupil, Role
from storage import new_id, plain
from tutor.classroom.homework.model import AttemptResult, HomeworkAttempt
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import network_sync
from tutor.classroom.transfer.collecting import collect
from tutor.classroom.transfer.handing_in import hand_in, work_file_name
from tutor.classroom.transfer.receiving_homework import receive_homework
from tutor.classroom.transfer.sending_homework import send_homework
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.play.finished_games import FinishedGame, FinishedGameLog
from tutor.players.game_ratings import RatedResultStore

_WEEK = 7 * 86_400
_SOLVED = AttemptResult.SOLVED
_MOVES = "h8i9i8j7j8g8k8l8h7h6j9k10g6f5i10h11l7m6j11i5j10j12g7f7f6e6d5e5g5g4"


def fill_stick(root: Path, pupils: int, weeks: int) -> tuple[Any, Any]:
    """The school, and its last pupil at their own computer."""
    made, start = import_module("tests.school"), time.time() - weeks * _WEEK
    roster = [Pupil(f"Pupil {number}") for number in range(pupils)]
    folder = DataFolder.open(root / "school")
    classroom = Classroom.create(folder.register("teacher", "a long one", Role.TEACHER)[0], "Club")
    school = made.School(folder, classroom, classroom.enrol(roster))
    puzzles = [replace(made.FIVE_IN_ONE, id=f"puzzle-{number}") for number in range(5)]
    with patch("time.time", lambda: start):
        homework = [school.homework.assign(f"Week {n}", puzzles=puzzles) for n in range(weeks)]
        send_homework(school.classroom, root / "homework")
    receive_homework(computer := DataFolder.open(root / "computer"), root / "homework")
    (root / "stick").mkdir()
    for index in range(pupils):
        pupil = school.pupil(index, computer)
        for week, each in enumerate(homework):
            at = start + week * _WEEK
            solved = [
                HomeworkAttempt(at + n, new_id(), _SOLVED, p.id, turn=1, line="l8")
                for n, p in enumerate(puzzles)
            ]
            pupil.space("homework").write(each.id, plain(solved))
            tried = [made.attempt(f"exercise-{n}", at=at + n) for n in range(15)]
            pupil.space("attempts").write(f"day-{int(at // 86_400)}", plain(tried))
            for _game in range(2):
                game_id = SavedGameStore(pupil).save(made.game(_MOVES, opponent="level2"))
                RatedResultStore(pupil).record(game_id, 2, 0.0, at=at)
                FinishedGameLog(pupil).add(FinishedGame(game_id, at, 0.0))
            hand_in(pupil, root / "stick" / work_file_name(pupil))
    return school, pupil


def measure(pupils: int, weeks: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as path:
        with patch("os.fsync", lambda _descriptor: None), patch("accounts._passwords.COST", 4):
            school, pupil = fill_stick(Path(path), pupils, weeks)
        stick, figures = Path(path, "stick"), dict[str, float]()
        figures["KB on the stick"] = sum(each.stat().st_size for each in stick.iterdir()) / 1000
        for name in ("collect", "collect again"):
            wall, cpu = time.perf_counter(), time.process_time()
            if any(each.error for each in collect(school.teacher, [stick])):
                raise SystemExit("A file was refused.")
            figures[f"{name}, seconds"] = time.perf_counter() - wall
            figures[f"{name}, CPU seconds"] = time.process_time() - cpu
        if any(work.mark != 100 for _pupil, works in school.homework.gradebook() for work in works):
            raise SystemExit("A mark is wrong.")
        said: list[bytes] = []

        def ask(request: bytes) -> bytes:
            said.extend([request, school.ask(pupils - 1)(request)])
            return said[-1]

        for name in ("first sync", "sync with nothing new", "sync of one game"):
            if name == "sync of one game":
                SavedGameStore(pupil).save(import_module("tests.school").game(_MOVES))
            said.clear()
            network_sync.sync(pupil, ask)
            figures[f"{name}, KB"] = sum(map(len, said)) / 1000
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=45)
    parser.add_argument("--weeks", type=int, default=40)
    options = parser.parse_args()
    few, many = (measure(options.pupils, n) for n in (max(1, options.weeks // 10), options.weeks))
    print(f"{'':32}{'a tenth':>10}{'all':>10}{'ratio':>8}")
    for name, value in many.items():
        print(f"{name:32}{few[name]:10.2f}{value:10.2f}{value / few[name]:8.1f}")


if __name__ == "__main__":
    main()
