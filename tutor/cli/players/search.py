"""`analyse`, `solve` and `bench`: one search at a time."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Literal

import click

from gomoku import (
    Analysis,
    Candidate,
    Color,
    GomokuError,
    Limit,
    Move,
    Position,
    Rules,
    Solution,
    Verdict,
    diagram,
    format_move,
    format_moves,
)
from storage import Store
from tutor.cli.common import (
    SearchSettings,
    board_options,
    emit,
    load_engine,
    search_options,
    table,
    unfinished_position,
)
from tutor.cli.interrupts import abandonable, stoppable
from tutor.common.win_rate_words import analysis_percent, candidate_percent
from tutor.data.folder import current_folder
from tutor.i18n import N_, _, ngettext
from tutor.players import open_player, parse_player, warm_up
from tutor.players.lost_game_memory import Experience

SHOWN_CANDIDATES = 8
SHOWN_PLIES = 10
_MAX_LINE = 100_000

POSITION_HELP = N_(
    'POSITION is a move list such as h8i9j10, "" for the empty board,'
    " or - to read one position a line."
)
PLAYER_HELP = N_("uct, uct-plain, classic, classic-plain, level1 to level10, or cmd:COMMAND.")


@click.command(help=N_("Find the best move in a position."), epilog=POSITION_HELP)
@click.argument("position")
@click.option("--player", default="uct", show_default=True, metavar="PLAYER", help=PLAYER_HELP)
@board_options
@search_options
def analyse(position: str, player: str, rules: Rules, search: SearchSettings) -> None:
    spec, limit = parse_player(player), search.limit or Limit(1.0)
    spec.check_installed()
    positions = _positions(position, rules, any_order=False)
    if not spec.is_outside:
        load_engine()
        warm_up(rules.rule)
    experience = Experience(Store(current_folder()))
    with open_player(
        spec, seed=search.seed, threads=search.threads, experience=experience
    ) as searcher:
        for asked in positions:
            analysis = stoppable(partial(searcher.analyse, asked, limit))
            text = partial(_describe_analysis, asked, analysis, not spec.is_outside)
            emit(_analysis_data(analysis), text)


@click.command(help=N_("Prove a forced win for the side to move."), epilog=POSITION_HELP)
@click.argument("position")
@click.option(
    "--kind",
    type=click.Choice(["vcf", "vct"], case_sensitive=False),
    default="vct",
    show_default=True,
    help=N_("By fours alone (vcf), or by any threats (vct)."),
)
@board_options
@search_options
def solve(position: str, kind: Literal["vcf", "vct"], rules: Rules, search: SearchSettings) -> None:
    # The solver has one thread and no randomness, so `threads` and `seed` change nothing.
    limit = search.limit or Limit(5.0)
    positions = _positions(position, rules, any_order=True)
    load_engine()
    warm_up(rules.rule)
    from engine import Solver

    solver = Solver()
    for asked in positions:
        solution = stoppable(partial(solver.solve, asked, limit, kind=kind))
        line = solution.proof.main_line(asked) if solution.proof else ()
        data = {
            "result": solution.verdict.value,
            **({"line": list(map(format_move, line)), "plies": len(line)} if line else {}),
            "nodes": solution.nodes,
            "seconds": round(solution.seconds, 4),
        }
        emit(data, partial(_describe_solution, asked, solution, line, kind))


@click.command(help=N_("Measure the speed of the searchers."))
def bench() -> None:
    load_engine()
    import engine
    import mcts

    classic, uct = asdict(abandonable(engine.bench)), asdict(abandonable(mcts.bench))
    data = {
        "nodes": classic["nodes"] + uct["nodes"],
        **{f"classic_{name}": value for name, value in classic.items()},
        **{f"uct_{name}": value for name, value in uct.items()},
    }
    rows = ([name, f"{value:,.0f}"] for name, value in data.items())
    emit(data, lambda: table([_("Measure"), _("Value")], rows))


def _positions(text: str, rules: Rules, *, any_order: bool) -> Iterator[Position]:
    """A single position is checked at once, before the engine is loaded."""
    read = partial(unfinished_position, rules=rules, any_order=any_order)

    def read_lines() -> Iterator[Position]:
        for number, line in enumerate(iter(lambda: sys.stdin.readline(_MAX_LINE), ""), 1):
            try:
                yield read(line)
            except GomokuError as error:
                raise GomokuError("line {number}: {reason}", number=number, reason=error) from None

    return read_lines() if text == "-" else iter([read(text)])


def _analysis_data(analysis: Analysis) -> dict[str, object]:
    return {
        "move": format_move(analysis.move),
        "to_move": analysis.color.value,
        "win_rate": analysis.win_rate,
        "plies_to_win": analysis.plies_to_win,
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "seconds": round(analysis.seconds, 4),
        "line": list(map(format_move, analysis.line)),
        "candidates": [
            _candidate_data(each)
            for each in analysis.candidates
            if each.visits is not None or each.searched_rate is not None
        ],
    }


def _candidate_data(candidate: Candidate) -> dict[str, object]:
    data = {
        "move": str(candidate.move),
        "win_rate": candidate.win_rate,
        "visits": candidate.visits,
        "score": candidate.score,
        "line": list(map(format_move, candidate.line)),
    }
    return {name: value for name, value in data.items() if value is not None}


def _describe_analysis(position: Position, analysis: Analysis, has_figures: bool) -> str:
    is_black = analysis.color is Color.BLACK
    choice = _("Black plays {move}.") if is_black else _("White plays {move}.")
    parts = [
        diagram(position.play(analysis.move), analysis.move),
        "",
        choice.format(move=format_move(analysis.move)),
    ]
    if has_figures:
        figures = _("Win rate {rate}, depth {depth}, {nodes:,} nodes in {seconds:.2f} s.")
        parts.append(figures.format(rate=analysis_percent(analysis), **vars(analysis)))
    if analysis.is_from_book:
        parts.append(_("The move and its figures come from the opening book."))
    if analysis.plies_to_win:
        parts.append(_proved(analysis.plies_to_win))
        parts.append(_("The threat solver found the win first, so little search was needed."))
    if analysis.candidates:
        parts += ["", _candidate_table(analysis)]
    return "\n".join([*parts, ""])


def _candidate_table(analysis: Analysis) -> str:
    candidates = analysis.candidates[:SHOWN_CANDIDATES]
    by_visits = candidates[0].visits is not None
    rows = (
        [
            candidate.move,
            candidate_percent(analysis, candidate),
            candidate.visits if by_visits else "" if candidate.score is None else candidate.score,
            format_moves(candidate.line[:SHOWN_PLIES], " "),
        ]
        for candidate in candidates
    )
    measure = _("Visits") if by_visits else _("Evaluation")
    return table([_("Point"), _("Win rate"), measure, _("Best line")], rows)


def _proved(plies: int) -> str:
    return ngettext(
        "Proved: a forced win in {count} move.",
        "Proved: a forced win in {count} moves, counting both sides.",
        plies,
    ).format(count=plies)


def _describe_solution(
    position: Position, solution: Solution, line: tuple[Move, ...], kind: str
) -> str:
    if line:
        board = diagram(position.play(line[0]), line[0])
        return f"{board}\n\n{_proved(len(line))}\n{format_moves(line, ' ')}\n"
    if solution.verdict is Verdict.UNKNOWN:
        verdict = _("Unknown: the budget ran out. Try a longer --time.")
    elif kind == "vcf":
        verdict = _("There is no win by fours alone. Other wins may exist.")
    else:
        verdict = _("There is no win by continuous threats. Slower wins may exist.")
    return f"{diagram(position)}\n\n{verdict}\n"
