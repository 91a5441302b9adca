"""One stepper for the textbook's three searches, on any of the lab's games."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from gomoku import Color, GomokuError, Limit, Position
from tutor.i18n import N_
from tutor.jobs.engine_worker import JobContext
from tutor.lab.steps.alphabeta_scene import alphabeta_scene
from tutor.lab.steps.alphabeta_trace import SIDES, AlphaBetaTrace
from tutor.lab.steps.code_tracer import TracedGameState
from tutor.lab.steps.scene import SearchStepDisplay, TreeLabels
from tutor.lab.steps.textbook_trace import record_textbook_trace
from tutor.lab.steps.textbook_uct import TextbookUctTrace, record_simulations
from tutor.lab.steps.typed_tree import MAX_LEVELS, TypedTree
from tutor.lab.steps.uct_scene import uct_scene
from tutor.lab.submissions.child_process import run_apart
from tutor.lab.submissions.submission import FUNCTIONS, Submission
from tutor.lab.textbook.game import Gomoku, State
from tutor.lab.textbook.player import TextbookPlayer
from tutor.lab.textbook.uct import playout
from tutor.lab.xiangqi.computer import xiangqi_player
from tutor.lab.xiangqi.state import Xiangqi

SEARCH_TITLES = {"minimax": N_("Minimax"), "alphabeta": N_("Alpha-beta"), "uct": N_("UCT")}
RecordedSearch = AlphaBetaTrace | TextbookUctTrace


@dataclass(frozen=True)
class TextbookRun:
    """Minimax and alpha-beta take the first `width` moves of a board game, to this `depth`.

    A student's file replaces selection in any game, and the other functions in Gomoku.
    """

    game: TypedTree | Position | Xiangqi
    search: str
    depth: int = 3
    width: int | None = 3
    seed: int = 1
    file: Path | None = None


@dataclass
class TextbookPageSettings:
    """What the Textbook page shows. `game` is "tree", "gomoku" or "xiangqi"."""

    game: str = "tree"
    text: str = "[[5, 9, 6],\n [4, 8, 1],\n [7, [2, 10], 3]]"
    search: str = "alphabeta"
    depth: int = 2
    width: int = 3
    file: Path | None = None


def record_run(context: JobContext, run: TextbookRun) -> RecordedSearch:
    if run.file:
        trace: RecordedSearch = run_apart(context, run.file, _record, run)
        return trace
    return _record(Submission(), lambda _progress: None, run)


def textbook_scene(trace: RecordedSearch, step: int) -> SearchStepDisplay:
    if isinstance(trace, TextbookUctTrace):
        return uct_scene(trace.snapshot(step))
    return alphabeta_scene(trace, step)


def _record(
    submission: Submission, _report: Callable[[object], None], run: TextbookRun
) -> RecordedSearch:
    game, is_uct, depth, width = run.game, run.search == "uct", run.depth, run.width
    player = TextbookPlayer(run.search, Limit(nodes=1))
    state: State
    if isinstance(game, Position):
        state, labels = Gomoku(game), TreeLabels(Color.BLACK, [SIDES[Color.BLACK]])
        player = submission.player(run.search, player.limit)
    elif isinstance(game, Xiangqi):
        state, labels = game, TreeLabels(Color.WHITE, [N_("Red is MAX, and Black is MIN.")])
        player = xiangqi_player(run.search, player.limit)
    else:
        state, labels, depth, width = game, TreeLabels(ends=dict(game.ends())), MAX_LEVELS + 1, None
        low, high = min(labels.ends.values()), max(labels.ends.values())
        if is_uct and (low < 0 or high > 1):
            state = game.rescaled(low, high) if low < high else game.rescaled(low - 1, high + 1)
            labels.notes.append(N_("For UCT, the lowest end counts as 0 and the highest as 1."))
    if not state.moves():
        raise GomokuError("the game is already over")
    own = [
        function
        for name, function in submission.functions.items()
        if (FUNCTIONS[name][0] == "uct") == is_uct
        and (name == "selection" or isinstance(game, Position))
    ]
    if run.file and not own:
        labels.notes.append(N_("Your file changes nothing in this search."))
    if not is_uct:
        state = submission.guessing(state) if isinstance(game, Position) else state
        if width:
            labels.notes.append(N_("Only the first few moves of each node are searched."))
        prunes = run.search == "alphabeta"
        return record_textbook_trace(TracedGameState(state, width), depth, prunes, own, labels)
    trace = TextbookUctTrace(labels, player.c, "selection" in submission.functions)
    rollout = player.rollout if isinstance(game, Xiangqi) else playout
    record_simulations(
        trace, state, replace(player, score=submission.selection), own, rollout, run.seed
    )
    return trace
