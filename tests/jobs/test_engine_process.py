"""The engine process answers, stops, drops stale answers and comes back from the dead."""

import os
import time

import pytest

from gomoku import GomokuError
from tutor.jobs.engine_process import EngineProcess, EngineProcessError


def job(name):
    return f"tests.jobs.test_engine_process:{name}"


def echo(_context, value):
    return value


def until_stopped(context):
    context.report("started")
    context.stop.wait()
    return "stopped"


def refuse(_context):
    raise GomokuError("{point} is already taken", point="h8")


def die(_context):
    os._exit(1)


def warm_up(context):
    context.report((1, 2))


def wait(engine, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        engine.poll()
        time.sleep(0.005)


@pytest.fixture(scope="module")
def engine():
    engine = EngineProcess(job("warm_up"))
    yield engine
    engine.close()


def test_the_engine_says_when_it_is_ready(engine):
    engine.start()
    wait(engine, lambda: engine.status.ready)
    assert engine.pid not in (None, os.getpid())


@pytest.mark.parametrize(("ending", "answers"), [("stop", ["stopped"]), ("cancel", [])])
def test_a_stopped_job_answers_and_a_cancelled_one_never_does(engine, ending, answers):
    heard = []
    request = engine.submit(job("until_stopped"), on_done=heard.append, on_progress=heard.append)
    wait(engine, lambda: heard)
    getattr(request, ending)()
    engine.submit(job("echo"), "next", on_done=heard.append)
    wait(engine, lambda: not engine.busy)
    assert heard == ["started", *answers, "next"]


def test_an_error_arrives_ready_for_translation(engine):
    errors = []
    engine.submit(job("refuse"), on_done=pytest.fail, on_error=errors.append)
    wait(engine, lambda: errors)
    assert (errors[0].template, errors[0].details) == ("{point} is already taken", {"point": "h8"})


def test_a_job_that_kills_the_process_fails_and_the_next_one_runs(engine):
    heard = []
    engine.submit(job("die"), on_done=pytest.fail, on_error=heard.append)
    wait(engine, lambda: heard)
    engine.submit(job("echo"), "alive", on_done=heard.append)
    wait(engine, lambda: not engine.busy)
    assert isinstance(heard[0], EngineProcessError)
    assert heard[1:] == ["alive"]
