"""How soon the window and the engine are ready, and the longest that the window ever stalls.

    python -m benchmarks.window                  later starts, then a tour of the app
    python -m benchmarks.window --first-start    with an empty engine cache, so that it compiles
    python -m benchmarks.window --year           the tour and the teacher's, after a year of games

Each start is a new process, timed from just before it is launched. A stall is the gap between
two beats of a 2 ms timer on Tk's thread. Beside it stands the processor time that
the thread used in one gap, which holds on a busy machine too. With no display, an Xvfb is started.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count, cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tutor.ui.shell.app import App
    from tutor.ui.shell.navigation import Route

STARTS = 5
BEAT_MILLISECONDS = 2
CACHE_VARIABLE = "GOMOKU_TUTOR_CACHE"
PASSWORD = "a long password"
LOST_GAME = "h8i9j10h9g9i7i8j8k7g8h10f10i10g10k10l10g11f12j9k8"

Step = tuple[str, Callable[[], object]]
"""What the user is doing now, and the condition that ends it."""


def tour(app: App) -> Iterator[Step]:
    """Arrive, play each algorithm, ask for a hint, review a game, and open each pupil's screen."""
    from gomoku import parse_position
    from tutor.common.concepts import PositionTrait
    from tutor.course.lesson_store import course
    from tutor.play.game import GUIDED, Game, GameTerms
    from tutor.play.guided_game import tip_for
    from tutor.players.game_ratings import LevelProgress
    from tutor.ui.play.opponent_ladder import LadderDialog
    from tutor.ui.shell import routes

    def idle() -> bool:
        return not (app.engine.busy or app.background.busy or app.saves.busy)

    def opening(*screens: Route, note: str = "") -> Iterator[Step]:
        for route in screens:
            app.show(route)
            yield f"opening {route.name}{note}", idle

    def signing_in(name: str) -> Iterator[Step]:
        app.background.start(lambda _job: app.folder.sign_in(name, PASSWORD), app.enter, app.report)
        yield f"signing in as {name}", lambda: app.session.name == name and idle()

    yield from signing_in("pupil")
    yield from opening(routes.RulesIntroRoute(), routes.PlacementTestRoute())
    app.show(routes.PlayRoute(terms=GUIDED))
    yield "opening play", idle
    screen: Any = app.screen
    flow = screen.flow
    for _move in range(4):
        flow.play(tip_for(flow.game.position).points[0])
        yield "a guided game", lambda: idle() and (flow.game.users_turn or flow.held)
    ladder = LadderDialog(screen, LevelProgress(), str)
    yield "the ladder", idle
    ladder.destroy()
    for opponent in ("uct", "classic", "level3"):
        flow.begin(Game.new(GameTerms(opponent=opponent, seconds=0.5)))
        for _move in range(4):
            if flow.game.users_turn:
                centre = flow.game.position.rules.centre
                free = flow.game.position.legal_points()
                flow.play(min(free, key=lambda p: abs(p.x - centre.x) + abs(p.y - centre.y)))
                yield f"playing {opponent}", idle
    screen.hint()
    yield "a hint", idle
    flow.resign()
    yield "the result", idle
    app.show(routes.ReviewRoute(position=parse_position(LOST_GAME)))
    yield "a review", idle
    yield from opening(*(route for route, tab in routes.TABS.items() if tab.is_for(app.session)))
    app.show(routes.LessonRoute(lesson_id="five"))
    yield "a lesson", idle
    app.show(routes.StageTestRoute(test=next(lesson for lesson in course() if lesson.is_test)))
    yield "a stage's test", idle
    yield from opening(
        routes.SolvePuzzlesRoute(),
        routes.PuzzleRushRoute(),
        routes.RetryMistakesRoute(),
        routes.RetryMistakesRoute(trait=PositionTrait.DIAGONAL),
        routes.OpeningListRoute(),
        routes.OpeningDrillRoute(),
        routes.AccountRoute(),
    )
    app.show(routes.PlayRoute())
    yield "opening play", idle
    app.set_language("zh")
    yield "changing language", idle
    # Chinese is wrapped by our own code
    yield from opening(
        routes.HomeRoute(), routes.CourseRoute(), routes.ProgressRoute(), note=" in Chinese"
    )
    pupil_id = app.session.id
    app.sign_out()
    yield "signing out", idle
    yield from signing_in("teacher")
    yield from opening(routes.ClassesRoute(page="dashboard"), note=", the dashboard")
    screen = app.screen
    report = screen.page.report
    cases = routes.MistakeExamplesRoute(report=report, row=report.rows[0], concept=None)
    yield from opening(cases, routes.ProgressRoute(user_id=pupil_id), note=" as the teacher")


def fill(home: Path, days: int) -> None:
    """A teacher and a pupil, who each day played three games, reviewed them and did ten puzzles.

    Twenty games of a pupil who overlooks slanting lines take turns. None is examined yet.
    """
    from accounts import Role
    from benchmarks.weakness_detection import scripted_game
    from gomoku import Color, Rules, format_moves
    from tutor.common.concepts import Concept
    from tutor.course.attempts import SECONDS_A_DAY, AttemptLog
    from tutor.course.exercises import Attempt
    from tutor.course.puzzles import shipped
    from tutor.data.folder import DataFolder
    from tutor.play.finished_games import FinishedGame, FinishedGameLog
    from tutor.players.game_ratings import RatedResultStore

    folder, chance = DataFolder.open(home), random.Random(0)
    teacher = folder.register("teacher", PASSWORD, Role.TEACHER)[0]
    pupil = folder.register("pupil", PASSWORD)[0]
    pupil.join_class(folder.classes.create(teacher.id, "Class").code)
    games = (scripted_game(Color.BLACK, lambda it: "diagonal" in it, chance) for _game in count())
    finished = islice((game for game in games if game.outcome and game.rules == Rules()), 20)
    save_reviewed = import_module("tests.school").save_reviewed
    for number, game in zip(range(3 * days), cycle(finished)):
        at = time.time() - (days - number / 3) * SECONDS_A_DAY
        game_id = save_reviewed(pupil, {7: Concept.THREE}, format_moves(game.moves), at)
        RatedResultStore(pupil).record(game_id, 2, number % 2, at)
        FinishedGameLog(pupil).add(FinishedGame(game_id, at, number % 2, level=2, real=True))
    for number, puzzle in zip(range(10 * days), cycle(shipped())):
        at = time.time() - (days - number / 10) * SECONDS_A_DAY
        attempt = Attempt(puzzle.id, puzzle.themes, number % 3 > 0, at=at, rating=puzzle.rating)
        AttemptLog(pupil).add(attempt)


def _clocks() -> tuple[float, float]:
    return time.perf_counter(), time.thread_time()


def measure(launched: float, with_tour: bool) -> None:
    """Start as `main.py` does, and print the figures as JSON."""
    import_module("tutor.cli")
    from tutor.ui.startup_order import open_window

    app = open_window(language="en")
    root = app.root
    figures: dict[str, Any] = {"window": time.time() - launched, "stalls": {}}
    figures["processor"] = time.thread_time()

    def script() -> Iterator[Step]:
        yield "waiting for the engine", lambda: app.engine.status.ready or app.engine.status.problem
        if app.engine.status.problem:
            raise app.engine.status.problem
        figures["engine"] = time.time() - launched
        if with_tour:
            yield from tour(app)

    steps = script()

    def beat(step: Step, last: tuple[float, float], calm_beats: int) -> None:
        now, (doing, is_done) = _clocks(), step
        wall, processor = figures["stalls"].get(doing, (0, 0))
        figures["stalls"][doing] = max(wall, now[0] - last[0]), max(processor, now[1] - last[1])
        calm_beats = calm_beats + 1 if is_done() else 0
        following = next(steps, None) if calm_beats > 50 else step
        if following:
            calm_beats *= following is step
            root.after(BEAT_MILLISECONDS, beat, following, now, calm_beats)
        else:
            print(json.dumps(figures))
            app.close()

    def give_up(error: BaseException) -> None:
        raise SystemExit(f"the tour failed: {error!r}")

    app.on_bug = give_up  # type: ignore[method-assign]
    beat(next(steps), _clocks(), 0)
    root.mainloop()


def start(*options: str, days: int = 0, **environment: str) -> Any:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    with tempfile.TemporaryDirectory() as home:
        if options:
            with import_module("unittest.mock").patch("os.fsync"):  # It would only slow the set-up.
                fill(Path(home), days)
        command = [sys.executable, "-m", "benchmarks.window", "--launched", str(time.time())]
        output = subprocess.check_output(
            [*command, *options],
            cwd=Path(__file__).parents[1],
            env={**os.environ, "GOMOKU_TUTOR_HOME": home, **environment},
        )
    return json.loads(output)


def print_stalls(stalls: dict[str, tuple[float, float]]) -> None:
    print(f"longest stall: {max(stalls.values())[0] * 1000:.0f} ms")
    for doing, (wall, processor) in stalls.items():
        print(f"  {wall * 1000:4.0f} ms  ({processor * 1000:3.0f} ms of processor)  {doing}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-start", action="store_true")
    parser.add_argument("--year", action="store_true")
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    parser.add_argument("--tour", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.launched:
        measure(options.launched, options.tour)
        return
    with import_module("tests.ui.display").display():
        if options.first_start:
            with tempfile.TemporaryDirectory() as cache:
                first = start(days=0, **{CACHE_VARIABLE: cache})
            print(f"first start: window {first['window']:.2f} s, engine {first['engine']:.1f} s")
            print_stalls(first["stalls"])
            return
        start()  # fills the engine's cache, if need be
        if options.year:
            print_stalls(start("--tour", days=365)["stalls"])
            return
        runs = [start() for _run in range(STARTS)]
        for part in ("window", "processor", "engine"):
            times = [run[part] for run in runs]
            print(f"{part}: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
        print_stalls(start("--tour")["stalls"])


if __name__ == "__main__":
    main()
