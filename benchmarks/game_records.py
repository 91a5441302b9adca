"""How quickly records are read, listed and searched.

    python -m benchmarks.game_records read [FILE...]   large generated files, and any that you name
    python -m benchmarks.game_records library [GAMES]  the first page and a position search (10,000)
    python -m benchmarks.game_records open [FILE]      import a RenLib tree and open it on the board
    python -m benchmarks.game_records big              the same with 22 MB, then edit, save, search

The last three drive the real window, on an Xvfb if there is no display. A stall is the gap between
two beats of a 2 ms timer on Tk's thread.
"""

from __future__ import annotations

import argparse
import math
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from gomoku import OPENINGS, SYMMETRIES, Point, format_moves, parse_position
from records import GameRecord, MoveTree, ReadOptions, Result, read_paths, to_sgf
from tutor.ui.shell.routes import PositionSearchRoute, RecordsRoute, StudyRoute

if TYPE_CHECKING:
    from tutor.ui.shell.app import App

Step = tuple[str, Callable[[], object]]
"""What the user asked for, and how to ask. The step ends when no thread is working."""

MIDDLE = [Point(x, y) for x in range(2, 13) for y in range(2, 13)]
SAMPLE_NODES = 147_000
BIG_BYTES = 22_000_000


def random_games(count: int) -> Iterator[GameRecord]:
    """Forty moves each, from a named opening in any orientation."""
    chance = random.Random(1)
    for number in range(count):
        symmetry = chance.choice(SYMMETRIES)
        opening = [symmetry.point(point, 15) for point in chance.choice(OPENINGS).moves]
        moves = list(dict.fromkeys([*opening, *chance.sample(MIDDLE, 40)]))[:40]
        yield GameRecord(
            tree=MoveTree.from_moves(moves),
            black=f"Player {chance.randrange(500)}",
            white=f"Player {chance.randrange(500)}",
            result=chance.choice(list(Result)),
            date=f"{2000 + number % 30}-07-01",
        )


def renlib_tree(nodes: int) -> bytes:
    """Three moves from every position, each with a label."""

    def branches(count: int, depth: int) -> Iterator[bytes]:
        sizes = [size for index in range(3) if (size := (count + 2 - index) // 3)]
        for index, size in enumerate(sizes):
            x, row = MIDDLE[3 * depth + index]
            flags = 0x01 | 0x80 * (index < len(sizes) - 1) | 0x40 * (size == 1)
            yield bytes([16 * row + x + 1, flags, 0, 1, ord("a") + index, 0])
            yield from branches(size - 1, depth + 1)

    return b"\xffRenLib\xff\x03\x04" + b"\xff" * 10 + b"".join(branches(nodes, 0))


def big_library() -> bytes:
    """11 million moves: wide and full of transpositions, then narrow, as real libraries are."""
    chance = random.Random(1)
    near = [point for point in MIDDLE if max(abs(point.x - 7), abs(point.y - 7)) <= 2]
    far = [point for point in MIDDLE if point not in near]
    chance.shuffle(far)
    widths = (1, 24, 16, 8, 5)

    def node(point: Point, index: int, count: int, rest: bytes) -> bytes:
        flags = 0x80 * (index < count - 1) | 0x40 * (not rest)
        return bytes([16 * (14 - point.y) + point.x + 1, flags]) + rest

    @cache
    def narrow(moves: int, depth: int) -> bytes:
        sizes = [size for size in (moves - moves // 4, moves // 4) if size]
        return b"".join(
            node(far[2 * depth + index], index, len(sizes), narrow(size - 1, depth + 1))
            for index, size in enumerate(sizes)
        )

    def wide(line: tuple[Point, ...]) -> bytes:
        if len(line) == len(widths):
            return narrow(BIG_BYTES // 2 // math.prod(widths), 0)
        free = [point for point in near if point not in line] if line else [Point(7, 7)]
        points = chance.sample(free, widths[len(line)])
        return b"".join(
            node(point, index, len(points), wide((*line, point)))
            for index, point in enumerate(points)
        )

    return renlib_tree(0) + wide(())


def rif_database(megabytes: int) -> bytes:
    """About 670 bytes a game, so that 100 MB hold 150,000 of them."""
    players = "".join(f'<player id="{n}" name="Player" surname="{n}"/>' for n in range(500))
    head = f'<database><players>{players}</players><tournaments><tournament id="1"/></tournaments>'
    block = "".join(
        f'<game tournament="1" black="{n % 500}" white="{n % 499}" bresult="1">'
        f"<move>{format_moves(game.moves, ' ')}</move><info>{'words ' * 75}</info></game>\n"
        for n, game in enumerate(random_games(1000))
    )
    return f"{head}<games>{block * round(megabytes * 1e6 / len(block))}</games></database>".encode()


def read(folder: Path, named: list[Path]) -> None:
    """In seconds of CPU. Two sizes of each kind show whether the time grows linearly."""

    def timed(path: Path) -> GameRecord:
        started, games, moves = time.process_time(), 0, 0
        for found in read_paths([path]):
            if isinstance(found, GameRecord):
                games, moves, last = games + 1, moves + len(found.tree) - 1, found
        seconds, megabytes = time.process_time() - started, path.stat().st_size / 1e6
        print(f"{path.name}: {megabytes:.1f} MB, {games:,} games, {moves:,} moves: {seconds:.2f} s")
        return last

    def written(name: str, content: bytes) -> Path:
        (folder / name).write_bytes(content)
        return folder / name

    for nodes in (100_000, 1_000_000):
        tree = timed(written("tree.lib", renlib_tree(nodes)))
        timed(written("tree.sgf", to_sgf(tree).encode()))
    for megabytes in (10, 100):
        timed(written("database.rif", rif_database(megabytes)))
    for path in named:
        timed(path)


def library_steps(app: App, count: int) -> Iterator[Step]:
    from tutor.data.games import SavedGameStore

    games = SavedGameStore(app.session)
    with patch("os.fsync"):  # filling the library is not what is measured
        for record in random_games(count):
            games.save(record)
    time.sleep(3)  # the index does not keep files that have only just changed
    started = time.perf_counter()
    SavedGameStore(app.session).entries()
    print(f"{count:,} games: building the index took {time.perf_counter() - started:.1f} s")
    yield "first page", lambda: app.show(RecordsRoute())
    screen: Any = app.screen
    assert len(screen.table.rows) == count
    yield "search by player", lambda: screen.filters.search.insert(0, "player 123")
    for moves in ("h8", "h8 h9 i9", format_moves(record.moves[:20])):
        position = parse_position(moves, any_order=True)
        name = f"search by the position after move {len(position.stones)}"
        yield name, partial(app.show, PositionSearchRoute(position=position))
        screen = app.screen
        assert screen.matches.rows


def opening_steps(app: App, path: Path) -> Iterator[Step]:
    from tutor.library.bulk_actions import import_games

    def start_import() -> None:
        work = partial(import_games, games=app.games(), source=[path], options=ReadOptions())
        app.background.start(
            work, lambda done: app.show(StudyRoute(game_id=done.first)), app.report
        )

    yield f"import and open {path.name}", start_import
    screen: Any = app.screen
    print(f"  it has {len(screen.study.record.tree) - 1:,} moves")
    for key in ("<Right>", "<Right>", "<Down>", "<End>"):
        yield f"press {key}", screen.shortcuts[key]


def big_steps(app: App, path: Path) -> Iterator[Step]:
    import resource  # which Windows lacks

    yield from opening_steps(app, path)
    screen: Any = app.screen
    study, position = screen.study, screen.study.position
    yield "go to move 4", screen.act(study.go_to, 4)
    yield "add a move", screen.act(study.play, Point(0, 0))
    yield "write a comment", screen.act(study.set_comment, "A corner")
    yield "make it the main line", screen.act(study.promote)
    yield "save", screen.save
    yield "list the records", partial(app.show, RecordsRoute())
    turned = SYMMETRIES[5].position(position)
    yield (
        f"find a position of move {len(position.moves)}",
        partial(app.show, PositionSearchRoute(position=turned)),
    )
    screen = app.screen
    assert screen.matches.rows
    yield "open the saved library", partial(app.show, StudyRoute(game_id=study.game_id))
    print(f"most memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def in_the_window(script: Callable[[App], Iterator[Step]]) -> None:
    from tutor.ui.startup_order import open_window

    app = open_window(language="en")
    root = app.root

    def steps() -> Iterator[Step]:
        while not (app.engine.status.ready or app.engine.status.problem):
            yield "", lambda: time.sleep(0.2)
        yield "", lambda: app.enter(app.folder.guest())
        yield from script(app)

    def begin(remaining: Iterator[Step]) -> None:
        name, ask = next(remaining, ("", None))
        if ask is None:
            app.close()
            return
        started, cpu = time.perf_counter(), time.process_time()

        def beat(last: float, stall: float) -> None:
            root.update_idletasks()
            now = time.perf_counter()
            stall = max(stall, now - last)
            if app.background.busy:
                root.after(2, beat, now, stall)
                return
            if name:
                spent = f"{now - started:.2f} s ({time.process_time() - cpu:.2f} s of CPU)"
                print(f"{name}: {spent}, longest stall {stall * 1000:.0f} ms")
            root.after(200, begin, remaining)

        ask()
        root.after(2, beat, started, 0.0)

    def give_up(error: BaseException) -> None:
        raise SystemExit(f"the benchmark failed: {error!r}")

    app.on_bug = give_up  # type: ignore[method-assign]
    root.after(0, begin, steps())
    root.mainloop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["read", "library", "open", "big"])
    parser.add_argument("values", nargs="*")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOMOKU_TUTOR_HOME"] = str(Path(folder, "data"))
        if options.what == "read":
            read(Path(folder), [Path(name) for name in options.values])
            return
        with import_module("tests.ui.display").display():
            if options.what == "library":
                count = int(options.values[0]) if options.values else 10_000
                in_the_window(lambda app: library_steps(app, count))
            elif options.what == "big":
                (path := Path(folder, "big.lib")).write_bytes(big_library())
                print(f"{path.name}: {path.stat().st_size / 1e6:.1f} MB")
                in_the_window(lambda app: big_steps(app, path))
            else:
                (generated := Path(folder, "tree.lib")).write_bytes(renlib_tree(SAMPLE_NODES))
                path = Path(options.values[0]) if options.values else generated
                in_the_window(lambda app: opening_steps(app, path))


if __name__ == "__main__":
    main()
