"""Takes chance and the wall clock out of the window, so that a test runs the same way each time."""

import itertools
import os
import pkgutil
import random
import sys
import tkinter as tk
from functools import cache

import pytest

from gomoku import Limit
from tutor.jobs.background_thread import BackgroundThreads
from tutor.jobs.engine_process import EngineProcess
from tutor.jobs.save_queue import SaveQueue
from tutor.ui.shell.app import App

SEED = int(os.environ.get("GOMOKU_TEST_SEED", "1"))
PATIENCE_SECONDS = 600  # enough for a first compile on a busy machine
NODES_A_SECOND = 2000
ENDLESS_SECONDS = 30  # with this thinking time or more, the computer thinks until it is stopped


def _is_called_by_program():
    return sys._getframe(2).f_globals.get("__name__", "").startswith("tutor.")


def seed_chance(patch):
    """Seed `random`, and every `random.Random()` that the program makes without a seed."""
    create = random.Random.__init__

    def seeded(self, seed=None):
        create(self, SEED if seed is None and _is_called_by_program() else seed)

    patch.setattr(random.Random, "__init__", seeded)
    random.seed(SEED)


def wait_for_slow_disks(patch):
    """The program gives up on a save after a few seconds, which a busy machine can need."""
    flush, wait, save_setting = SaveQueue.flush, BackgroundThreads.wait, App.save_setting

    def save_setting_now(app, key, value):
        save_setting(app, key, value)
        app.background._threads[-1].join()  # the next step may read the file, or move its folder

    patch.setattr(App, "save_setting", save_setting_now)
    patch.setattr(SaveQueue, "flush", lambda self, _seconds: flush(self, PATIENCE_SECONDS))
    patch.setattr(BackgroundThreads, "wait", lambda self, _seconds: wait(self, PATIENCE_SECONDS))


class SteadyEngine(EngineProcess):
    """Its jobs are seeded, and an opponent's thinking time becomes a number of nodes."""

    def __init__(self):
        super().__init__(warm_up=None)

    def submit(self, job, /, *args, **options):
        return super().submit(_run_steadily, job, *args, **options)


def _run_steadily(context, job, /, *args, **options):
    _steady_this_process()
    return (pkgutil.resolve_name(job) if isinstance(job, str) else job)(context, *args, **options)


@cache
def _steady_this_process():
    patch = pytest.MonkeyPatch()
    seed_chance(patch)
    patch.setattr("tutor.play.jobs.Limit", _in_nodes)


def _in_nodes(seconds=None, nodes=None):
    if seconds and seconds >= ENDLESS_SECONDS:
        return Limit(PATIENCE_SECONDS)
    return Limit(nodes=nodes or round(seconds * NODES_A_SECOND))


class Clock:
    """Holds the timers that the program sets on widgets. They fire only when it is moved on."""

    def __init__(self, patch):
        self.now = 0
        self._timers = {}
        numbers, after, cancel = itertools.count(), tk.Misc.after, tk.Misc.after_cancel

        def hold(widget, milliseconds, action=None, *args):
            is_ours = _is_called_by_program() and not isinstance(widget, tk.Tk)
            if not (is_ours and action and isinstance(milliseconds, int)):
                return after(widget, milliseconds, action, *args)
            name = f"held#{next(numbers)}"
            self._timers[name] = self.now + milliseconds, widget, lambda: action(*args)
            return name

        def drop(widget, name):
            if self._timers.pop(name, None) is None:
                cancel(widget, name)

        patch.setattr(tk.Misc, "after", hold)
        patch.setattr(tk.Misc, "after_cancel", drop)

    def step(self, until, sparing=()):
        """Fire the next timer that is due by `until`, unless its widget is of a spared class."""
        due = {
            name: at
            for name, (at, widget, _action) in self._timers.items()
            if at <= until and not isinstance(widget, sparing)
        }
        if not due:
            self.now = until
            return False
        at, widget, action = self._timers.pop(min(due, key=due.get))
        self.now = max(self.now, at)
        if widget.winfo_exists():
            try:
                action()
            except Exception:
                widget._report_exception()
        return True
