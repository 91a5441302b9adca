"""Uses an unpacked build as a school would. Its own Python runs `smoke.py FOLDER`."""

import ctypes
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

FOLDER = Path(sys.argv[-1]).absolute()
ON_WINDOWS = sys.platform == "win32"
SUFFIX = ".exe" if ON_WINDOWS else ""
COMMANDS = FOLDER / f"gomoku-tutor{SUFFIX}"
GAME = "h8g8i8i7j8j9k8l8h9h10h7g10h6h5j7f10"
PATIENCE_SECONDS = 180
WM_CLOSE = 0x10
INTERRUPTED = 130


def run(*arguments: object, stdin: str = "", **variables: str) -> list[dict[str, Any]]:
    done = subprocess.run(
        [COMMANDS, "--json", *map(str, arguments)],
        input=stdin,
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, (arguments, done.returncode, done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def start(*command: object) -> subprocess.Popen[str]:
    pipes: dict[str, Any] = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    return subprocess.Popen(list(map(str, command)), encoding="utf-8", **pipes)


def doctor_is_content() -> None:
    [report] = run("doctor")
    excused = "fonts" if ON_WINDOWS else ""  # Neither Wine nor a build server has Chinese fonts.
    assert all(check["ok"] for check in report["checks"] if check["check"] != excused), report
    assert {"search", "save", "listen"} <= {check["check"] for check in report["checks"]}


def the_guides_are_there() -> None:
    for folder, language in (("guide", "en"), ("guide/zh", "zh")):
        page = FOLDER / "guides/docs" / folder / "getting-started.html"
        assert f"sign-in-{language}.png" in page.read_text("utf-8")
        assert (FOLDER / f"guides/docs/images/sign-in-{language}.png").is_file()


def both_kernel_sets_give_the_same_moves() -> None:
    for player, rule in (("classic", "renju"), ("uct", "freestyle"), ("uct-plain", "standard")):
        search = "analyse", "-", "--player", player, "--rule", rule, "--nodes", 20000, "--seed", 1
        old, new = (
            run(*search, stdin=f"h8\nh8i9j7\n{GAME[:16]}\n", GOMOKU_TUTOR_KERNELS=kernels)
            for kernels in ("x86-64-v2", "x86-64-v3")
        )
        assert [each | {"seconds": 0} for each in old] == [each | {"seconds": 0} for each in new]


def games_are_converted_and_reviewed() -> None:
    Path("第一局.txt").write_text(GAME)
    star = "*" if ON_WINDOWS else "一局"  # On Windows the program expands a wildcard itself.
    run("convert", f"第{star}.txt", "--to", "sgf", "-o", "第一局.sgf")
    [review] = run("review", f"第{star}.sgf", "--html", "讲评.html")
    assert len(review["moves"]) == 16
    assert "<svg" in Path("讲评.html").read_text("utf-8")


def a_students_bot_plays_in_worker_processes() -> None:
    bot = shutil.copy(next(FOLDER.rglob("tutor/lab/example_bot.py")), "我的 bot.py")
    player = "cmd:" + (subprocess.list2cmdline if ON_WINDOWS else shlex.join)([sys.executable, bot])
    [match] = run("match", "level5", player, "--games", 2, "--jobs", 2, "--csv", "对局.csv")
    assert match["games"] == 2
    assert "crash" not in Path("对局.csv").read_text("utf-8-sig")


def the_engine_answers_a_match_manager() -> None:
    with start(FOLDER / f"pbrain-gomoku-tutor{SUFFIX}") as brain:
        assert brain.stdin
        assert brain.stdout
        replies = (line.strip() for line in brain.stdout if not line.startswith("MESSAGE"))
        print("START 15", file=brain.stdin, flush=True)
        assert next(replies) == "OK"
        stones = (f"{x},{y},{y}" for x in range(4) for y in (1, 2))
        print("BOARD", *stones, "DONE", sep="\n", file=brain.stdin, flush=True)
        assert next(replies) == "4,1"
        print("END", file=brain.stdin, flush=True)
    assert brain.returncode == 0


def a_pupil_joins_the_teachers_host() -> None:
    teacher = "--user", "老师", "--password-stdin"
    run("account", "register", "老师", "--teacher", "--password-stdin", stdin="teacher password\n")
    Path("名单.csv").write_bytes("姓名\r\n王伟\r\n李娜\r\n".encode("gbk"))
    card, _other = run(
        "class", "import", "名单.csv", "--class", "一班", *teacher, stdin="teacher password\n"
    )
    run("class", "assign", "一班", "第一周", "--puzzles", 2, *teacher, stdin="teacher password\n")
    with start(COMMANDS, "host", "--listen", "127.0.0.1:0", "--json", *teacher) as host:
        assert host.stdin
        assert host.stdout
        try:
            print("teacher password", file=host.stdin, flush=True)
            join = "class", "sync", "--join", json.loads(host.stdout.readline())["address"]
            pupil = "--user", card["username"], "--password-stdin", "--data-dir", "学生机"
            [line] = run(*join, *pupil, stdin=card["code"])
        finally:
            host.kill()
    assert line["homework"] == ["第一周"]
    run("class", "export", "一班", "成绩.xlsx", *teacher, stdin="teacher password\n")
    run(
        "event",
        "create",
        "春季杯",
        "--class",
        "一班",
        "--rounds",
        1,
        *teacher,
        stdin="teacher password\n",
    )
    assert len(run("event", "pair", "春季杯", *teacher, stdin="teacher password\n")) == 1


def is_window_shown() -> bool:
    if sys.platform == "win32":
        user32 = ctypes.windll.user32
        return bool(user32.IsWindowVisible(user32.FindWindowW("TkTopLevel", "五子棋教练")))
    from PIL import ImageGrab

    return ImageGrab.grab().getbbox() is not None  # The display is black until then.


def close_window(program: subprocess.Popen[str]) -> None:
    if sys.platform == "win32":
        user32 = ctypes.windll.user32
        user32.PostMessageW(user32.FindWindowW("TkTopLevel", None), WM_CLOSE, 0, 0)
    else:
        program.send_signal(signal.SIGINT)


def the_window_opens_and_closes() -> None:
    launcher = FOLDER / ("GomokuTutor.exe" if ON_WINDOWS else "GomokuTutor.sh")
    with start(launcher, "--lang", "zh") as program:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_window_shown():
            assert program.poll() is None and time.monotonic() < deadline
            time.sleep(0.5)
        # Any dialog about a missing font is left open, and the engine is given time to load.
        time.sleep(10)
        assert program.poll() is None
        while program.poll() is None and time.monotonic() < deadline:
            close_window(program)
            time.sleep(3)
        program.kill()
    assert program.returncode in ((0,) if ON_WINDOWS else (0, INTERRUPTED))
    assert not any(check["check"] == "log" for check in run("doctor")[0]["checks"])


def data_is_kept_beside_the_program() -> None:
    (FOLDER / "data").mkdir()
    try:
        run(
            "account",
            "register",
            "王伟",
            "--password-stdin",
            stdin="五子棋真好玩啊啊\n",
            GOMOKU_TUTOR_HOME="",
        )
        assert any((FOLDER / "data").glob("users/*/account.pkl"))
    finally:
        shutil.rmtree(FOLDER / "data")


STEPS: tuple[Callable[[], None], ...] = (
    doctor_is_content,
    the_guides_are_there,
    both_kernel_sets_give_the_same_moves,
    games_are_converted_and_reviewed,
    a_students_bot_plays_in_worker_processes,
    the_engine_answers_a_match_manager,
    a_pupil_joins_the_teachers_host,
    the_window_opens_and_closes,
    data_is_kept_beside_the_program,
)


def files_of_the_build() -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in FOLDER.rglob("*") if path.is_file()}


def main() -> None:
    before, scratch = files_of_the_build(), Path(tempfile.mkdtemp(prefix="五子棋 "))
    os.chdir(scratch)
    os.environ.update(
        GOMOKU_TUTOR_HOME=str(scratch / "data"),
        GOMOKU_TUTOR_CACHE=str(scratch / "cache"),
        GOMOKU_TUTOR_NETWORK="127.0.0.1",
        PYTHONHOME=str(scratch / "another Python"),
    )
    for step in STEPS:
        step()
        print("ok", step.__name__.replace("_", " "), flush=True)
    assert not any(scratch.glob("cache/*/*")), "something was compiled"
    assert files_of_the_build() == before, "a read-only share would have refused a write"
    print("ok nothing was compiled, and no file of the build was written")
    os.chdir(FOLDER)
    shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
