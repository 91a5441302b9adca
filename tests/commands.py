"""Runs the command line inside the test's process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from tutor.cli import run


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def refusal(self):
        """The one line that bad input earns."""
        assert (self.status, len(self.err.splitlines())) == (2, 1), self
        return self.err


def run_cli(*arguments, stdin=""):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", io.StringIO(stdin)):
        status = run([str(argument) for argument in arguments])
    return Result(status, out.getvalue(), err.getvalue())
