"""The compiled core: an incremental board, its evaluation, the threat solver and classic search.

To learn how classic search works, read `_alphabeta.py`.
"""

from engine._bench import bench
from engine._classic import ClassicOptions, ClassicSearch
from engine._kernel_cache import cache_report
from engine._search_inspection import (
    SearchEvent,
    SearchTrace,
    evaluation_terms,
    move_priors,
    trace_search,
)
from engine._solver import Solver
from engine._user_weights import count_threats, read_weights, sum_of_worths
from engine._weights import Evaluation, WinCurve, win_rate

__all__ = [
    "ClassicOptions",
    "ClassicSearch",
    "Evaluation",
    "SearchEvent",
    "SearchTrace",
    "Solver",
    "WinCurve",
    "bench",
    "cache_report",
    "count_threats",
    "evaluation_terms",
    "move_priors",
    "read_weights",
    "sum_of_worths",
    "trace_search",
    "win_rate",
]
