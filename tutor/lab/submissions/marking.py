"""A student's functions against the originals, at equal nodes."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gomoku import Limit, Rules
from tutor.jobs.engine_worker import JobContext
from tutor.lab.matches.openings import random_openings
from tutor.lab.submissions.child_process import run_apart
from tutor.lab.submissions.submission import FUNCTIONS, Submission
from tutor.lab.textbook.game import Gomoku, State
from tutor.lab.textbook.match import MatchScore, play_match
from tutor.lab.textbook.player import ChosenMove

RULES = Rules(size=9)
NODES = {"uct": 200, "alphabeta": 2000}


class SubmissionMark(NamedTuple):
    functions: list[str]
    search: str
    nodes: int
    score: MatchScore


def mark(
    context: JobContext, path: Path, games: int = 20, seed: int = 1, nodes: int | None = None
) -> list[SubmissionMark]:
    """One match for each search that the file changes. Progress is (games played, games in all)."""
    marks: list[SubmissionMark] = run_apart(context, path, _mark, games, seed, nodes)
    return marks


def _mark(
    submission: Submission,
    report: Callable[[object], None],
    games: int,
    seed: int,
    nodes: int | None,
) -> list[SubmissionMark]:
    def move(side: Submission, search: str, state: State, dice: random.Random) -> ChosenMove:
        report(None)
        player = side.player(search, Limit(nodes=nodes or NODES[search]))
        return player.choose(state if search == "uct" else side.guessing(state), dice)

    openings = list(map(Gomoku, random_openings(RULES, (games + 1) // 2, seed)))
    marks: list[SubmissionMark] = []
    for search in submission.searches:
        movers = [partial(move, side, search) for side in (submission, Submission())]
        for score in play_match(movers, openings, games, seed):
            report((len(marks) * games + score.tally.games, len(submission.searches) * games))
        names = [name for name in submission.functions if FUNCTIONS[name][0] == search]
        marks.append(SubmissionMark(names, search, nodes or NODES[search], score))
    return marks
