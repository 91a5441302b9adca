"""Kernels across launches. These tests compile the engine, so they are the slowest of all."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from engine import cache_report
from engine._kernel_cache import KernelCache

ROOT = Path(__file__).parents[2]
EXERCISE = """
import random
from dataclasses import replace
import engine, mcts
from gomoku import Limit, Position, Rule, Rules

steps = []
mcts.prepare(lambda done, total: steps.append(total))
chance, moves = random.Random(1), []
options = (mcts.PLAIN, mcts.GUIDED, replace(mcts.GUIDED, playouts="guided", radius=0))
players = [engine.ClassicSearch(seed=1), *(mcts.UctSearch(o, seed=1, memory_mb=1) for o in options)]
for rule in Rule:
    for size in (7, 20):
        position = Position(Rules(rule, size))
        while not position.outcome:
            move = chance.choice(players).analyse(position, Limit(nodes=1500)).move
            if chance.random() < 0.3:
                move = chance.choice(position.legal_points() or [None])
            position = position.play(move)
            moves.append(str(move))
print(steps[-1], *moves)
"""


def launch(cache, **variables):
    environment = {**os.environ, "GOMOKU_TUTOR_CACHE": os.fspath(cache), **variables}
    command = [sys.executable, "-c", EXERCISE]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    kernels, *moves = done.stdout.split()
    return int(kernels), moves


def test_with_bounds_checks_a_second_launch_loads_the_same_code_and_damage_is_mended(tmp_path):
    compiled, moves = launch(tmp_path, NUMBA_BOUNDSCHECK="1")
    loaded, again = launch(tmp_path, NUMBA_BOUNDSCHECK="1")
    assert loaded < compiled
    assert again == moves

    damaged = max(tmp_path.glob("mcts-*/*.nbc"), key=lambda path: path.stat().st_size)
    damaged.write_bytes(damaged.read_bytes()[:-900] + bytes(900))
    assert launch(tmp_path, NUMBA_BOUNDSCHECK="1") == (compiled, moves)


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GOMOKU_TUTOR_CACHE", os.fspath(tmp_path / "cache"))
    monkeypatch.setattr("tempfile.tempdir", os.fspath(tmp_path))
    monkeypatch.setattr("engine._kernel_cache._SHIPPED", tmp_path / "no kernels are shipped")
    return tmp_path / "cache"


def test_a_folder_is_trusted_only_once_its_checksum_is_written(cache_folder):
    cache = KernelCache("engine")
    cache.start_afresh()
    (cache.folder / "kernel.nbc").write_bytes(b"code")
    assert not cache.is_whole()
    cache.write_checksum()
    assert cache.is_whole()
    assert (cache_report().folder, cache_report().ready) == (cache_folder, False)


def test_an_unusable_folder_is_replaced_by_a_temporary_one(cache_folder):
    cache_folder.write_text("a file in the way")
    report = cache_report()
    assert report.problem is None
    assert report.folder.parent == cache_folder.parent
    assert report.folder != cache_folder


def test_a_folder_that_refuses_new_files_is_replaced_at_once(cache_folder, monkeypatch):
    open_file, refused = os.open, []

    def refuse(path, *arguments):
        if Path(path).parent == cache_folder:
            refused.append(path)
            raise PermissionError(13, "Access is denied")
        return open_file(path, *arguments)

    monkeypatch.setattr(os, "open", refuse)
    assert KernelCache("engine").folder.parent != cache_folder
    assert len(refused) == 1


def test_other_users_may_share_the_folder(cache_folder, tmp_path):
    cache_report()
    (tmp_path / "ordinary").mkdir()
    assert cache_folder.stat().st_mode == (tmp_path / "ordinary").stat().st_mode


def test_shipped_kernels_serve_any_processor_of_their_kind_until_damaged(cache_folder, monkeypatch):
    monkeypatch.setattr("numba.config.CPU_NAME", "x86-64-v2")
    monkeypatch.setattr("numba.config.CPU_FEATURES", "+sse4.2")
    for package in ("engine", "mcts"):
        built = KernelCache(package)
        built.start_afresh()
        (built.folder / "kernel.nbc").write_bytes(b"code")
        built.write_checksum()
    shipped = cache_folder.rename(cache_folder.with_name("shipped"))
    monkeypatch.setattr("engine._kernel_cache._SHIPPED", shipped)
    monkeypatch.setattr("llvmlite.binding.get_host_cpu_name", lambda: "another")
    monkeypatch.setattr(os, "utime", Mock(side_effect=PermissionError))
    assert (cache_report().folder, cache_report().ready) == (shipped, True)
    assert not cache_folder.exists()

    (shipped / built.folder.name / "kernel.nbc").write_bytes(b"cod")
    assert KernelCache("mcts").folder.parent == cache_folder
