"""Another computer: a real window in a process of its own, driven through a pipe."""

import multiprocessing
import traceback
from contextlib import contextmanager
from functools import partial

from tutor.ui.shell.routes import LiveJoinRoute


def awaits(window, words):
    window.wait(lambda: window.sees(words), 60)


def join(window, typed, name, code):
    window.show(LiveJoinRoute())
    window.fill(typed)
    window.click("Join")
    awaits(window, name)
    window.click(name)
    window.fill(code)
    window.click("Sign in")
    awaits(window, "You are in the lesson")


def reaches(window, screen):
    window.wait(lambda: window.app.is_on(screen), 60)
    window.settle()


def is_paused(window):
    return bool(window.root.grab_current()) and window.sees("Eyes on the teacher")


def resumes(window):
    window.wait(lambda: not is_paused(window), 60)


def has_stone(window, point):
    window.wait(lambda: point in map(str, window.screen.board.position.stones), 60)


def sign_out(window):
    window.app.sign_out()
    window.wait(lambda: not window.app.signed_in, 60)


class Computer:
    """Calls a function of this module with the window, or else a method of its `Driver`."""

    def __init__(self, pipe):
        self._pipe = pipe

    def __getattr__(self, name):
        return partial(self._call, name)

    def _call(self, *command):
        self._pipe.send(command)
        failure, result = self._pipe.recv()
        assert not failure, failure
        return result


@contextmanager
def other_computer(home, port):
    context = multiprocessing.get_context("spawn")
    near, far = context.Pipe()
    process = context.Process(target=_obey, args=(far, home, port))
    process.start()
    far.close()
    try:
        yield Computer(near)
    finally:
        near.close()
        process.join()


def _obey(pipe, home, port):
    from tests.ui.driver import open_window
    from tutor.classroom.live import address

    address.PORTS = [port]
    try:
        with open_window(home=home) as window:
            while True:
                name, *arguments = pipe.recv()
                own = globals().get(name)
                try:
                    result = (partial(own, window) if own else getattr(window, name))(*arguments)
                    pipe.send(("", result if isinstance(result, bool | list) else None))
                except Exception:
                    pipe.send((traceback.format_exc(), None))
    except EOFError:
        pass
