"""How long the class dashboard takes to open, in the real window, for a class and for ten.

    python -m benchmarks.dashboard

A few games between weak levels are played and reviewed by the engine. Their files are then copied
until each pupil has 100, beside ten pieces of homework. The time runs from the click to the drawn
heat map. "First" has no cached digests, as after a restore; "again" is the median of five.
With no display, an Xvfb is started. It makes 85,000 small files in TMPDIR, and deletes them.
"""

from __future__ import annotations

import shutil
import statistics
import tempfile
import time
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from accounts import Pupil, Role
from gomoku import Color, Position
from records import GameRecord
from storage import new_id
from tutor.classroom.homework.model import AttemptResult, GameTask, HomeworkAttempt
from tutor.classroom.homework.store import HomeworkAttemptStore
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.classroom import Classroom
from tutor.coach.analysis.game_grader import review_game
from tutor.coach.analysis.review import Review
from tutor.coach.review_store import ReviewStore
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.jobs.engine_process import EngineProcess
from tutor.players import create_player
from tutor.players.game_loop import mover, play_out
from tutor.ui.shell.routes import ClassesRoute, DataFolderRoute

if TYPE_CHECKING:
    import tkinter as tk

PUPILS = (40, 400)
GAMES_EACH = 100
HOMEWORK = 10
SAMPLES = 8
REPEATS = 5


def sample_review(seed: int) -> Review:
    black, white = (mover(create_player(level, seed=seed)) for level in ("level2", "level3"))
    return review_game(play_out(Position(), black, white, max_moves=60))


def fill_class(path: Path, pupils: int, samples: list[Review]) -> Classroom:
    teacher = DataFolder.open(path).register("teacher", "teacher password", Role.TEACHER)[0]
    classroom = Classroom.create(teacher, "Class")
    classroom.enrol([Pupil(f"Pupil {number}", str(number)) for number in range(pupils)])
    homework = [
        TeacherHomeworkService(classroom).assign(f"Week {n}", games=GameTask(count=5))
        for n in range(HOMEWORK)
    ]
    for index, review in enumerate(samples):
        record = GameRecord.from_position(review.final, human=Color.BLACK)
        ReviewStore(teacher).save(
            review, SavedGameStore(teacher).save(record, f"g{index}"), Color.BLACK
        )
    for number, pupil in enumerate(classroom.pupils()):
        attempts = HomeworkAttemptStore(teacher, pupil.id)
        for each in homework:
            for _game in range(5):
                attempts.add(each.id, HomeworkAttempt(time.time(), new_id(), AttemptResult.WON))
        source, home = teacher.space("games").path.parent, path / "users" / pupil.id
        names = {new_id(): f"g{(number + game) % len(samples)}" for game in range(GAMES_EACH)}
        for part in ("games", "reviews/summaries"):
            (home / part).mkdir(parents=True)
            for name, sample in names.items():
                shutil.copyfile(source / part / f"{sample}.pkl", home / part / f"{name}.pkl")
    return classroom


def open_dashboard(root: tk.Tk, classroom: Classroom) -> float:
    from tutor.ui.shell.app import App

    app = App(root, DataFolder(classroom.session.folder.path), EngineProcess())
    app.enter(classroom.session, DataFolderRoute())
    root.update()
    screen: Any

    def watch() -> None:
        if screen.page and screen.page.report:
            root.update_idletasks()
            root.quit()
        else:
            root.after(2, watch)

    started = time.perf_counter()
    app.show(ClassesRoute(page="dashboard"))
    screen = app.screen
    root.after(0, watch)
    root.mainloop()
    seconds = time.perf_counter() - started
    report = screen.page.report
    assert (report.reviewed, report.waiting) == (GAMES_EACH * len(report.rows), 0)
    app.shut_down()
    for child in root.winfo_children():
        child.destroy()
    return seconds


def main() -> None:
    from tutor.ui.launch import preload, set_up_root
    from tutor.ui.widgets.system_checks import open_root

    samples = [sample_review(seed) for seed in range(SAMPLES)]
    mistakes = statistics.fmean(len(review.mistakes(Color.BLACK)) for review in samples)
    print(f"{mistakes:.1f} mistakes by the pupil in each game")
    figures = []
    with import_module("tests.ui.display").display():
        root = open_root()
        set_up_root(root)
        root.deiconify()
        preload()  # as the app does while the user signs in
        for pupils in PUPILS:
            with tempfile.TemporaryDirectory() as folder:
                # Slow hashes and flushes would only lengthen the set-up.
                with patch("accounts._passwords.COST", 4), patch("os.fsync"):
                    classroom = fill_class(Path(folder), pupils, samples)
                first = open_dashboard(root, classroom)
                again = statistics.median(
                    open_dashboard(root, classroom) for _run in range(REPEATS)
                )
                figures.append((first, again))
                games = pupils * GAMES_EACH
                print(f"{pupils} pupils, {games} games: first {first:.2f} s, again {again:.2f} s")
        root.destroy()
    first, again = (large / small for small, large in zip(*figures, strict=True))
    print(f"ten times the class: first {first:.1f} times as long, again {again:.1f} times")


if __name__ == "__main__":
    main()
