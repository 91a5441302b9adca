"""`steps` and `evaluate`: the lab's trees and its evaluation, as its reports repeat them."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from gomoku import GomokuError, Rules, format_moves, parse_moves
from tutor.cli.common import board_options, emit, load_engine, table, unfinished_position
from tutor.cli.interrupts import stoppable
from tutor.cli.lab.options import report_option, seed_option
from tutor.i18n import N_
from tutor.lab import evaluation_breakdown
from tutor.lab.page_reports import evaluation_report, steps_report
from tutor.lab.report import LabReport
from tutor.lab.sample_positions import TINY_CASES
from tutor.lab.steps.alphabeta_scene import alphabeta_scene
from tutor.lab.steps.alphabeta_trace import record_trace
from tutor.lab.steps.scene import SearchStepDisplay
from tutor.lab.steps.uct_replay import MAX_STEPS, UctReplay
from tutor.lab.steps.uct_scene import uct_scene
from tutor.lab.steps.uct_snapshot import PHASES
from tutor.players import OPTIONS, parse_player

if TYPE_CHECKING:
    from engine import Evaluation

DEFAULT_SIMULATIONS = 20


@click.command(help=N_("Show the tree of a search at one of its steps."))
@click.argument("position")
@click.option(
    "--player",
    default=TINY_CASES["alphabeta"].player,
    metavar="PLAYER",
    help=N_("uct, uct-plain or classic. The default is a tiny alpha-beta search."),
)
@click.option(
    "--step",
    type=click.IntRange(0),
    metavar="N",
    help=N_("The default is the end of classic search, or 20 simulations of UCT."),
)
@click.option("--node", metavar="MOVES", help=N_("List the moves of this node."))
@seed_option
@board_options
@report_option
def steps(
    position: str,
    player: str,
    step: int | None,
    node: str | None,
    seed: int,
    rules: Rules,
    report_file: Path | None,
) -> None:
    spec, start = parse_player(player), unfinished_position(position, rules)
    picked = None if node is None else tuple(parse_moves(node))
    if spec.name not in OPTIONS:
        raise GomokuError("only UCT and classic search can be shown step by step")
    if not spec.is_classic and (step or 0) > MAX_STEPS:
        raise GomokuError("UCT is shown for at most {limit} steps", limit=MAX_STEPS)
    load_engine()
    if spec.is_classic:
        trace = stoppable(lambda stop: record_trace(start, spec, seed, stop))
        step = trace.last_step if step is None else min(step, trace.last_step)
        scene = alphabeta_scene(trace, step, picked)
    else:
        replay = UctReplay(start, spec, seed)
        snapshot = replay.snapshot(
            DEFAULT_SIMULATIONS * len(PHASES) if step is None else step, picked or ()
        )
        step, scene = snapshot.steps, uct_scene(snapshot, picked)
    if picked and not any(drawn.path == picked for drawn in scene.tree.walk()):
        raise GomokuError("the tree has no node {line} at this step", line=format_moves(picked))
    emit_scene(scene, step, steps_report(scene, start, spec, seed, step, picked), report_file)


def emit_scene(
    scene: SearchStepDisplay, step: int, report: LabReport, report_file: Path | None
) -> None:
    nodes = [
        {"line": format_moves(drawn.path), "name": drawn.name, "figures": drawn.figures}
        for drawn in scene.tree.walk()
    ]
    data = {"step": step, "heading": scene.heading, "text": scene.explanation, "nodes": nodes}
    emit(data, _text(report, "\n".join(scene.tree.outline())))
    if report_file:
        report.save(report_file)


@click.command(help=N_("Take the evaluation of a position apart."))
@click.argument("position")
@click.option(
    "--evaluation",
    "kind",
    type=click.Choice(list(evaluation_breakdown.KINDS)),
    default="learned",
    show_default=True,
    help=N_("The spatial network, a smaller learned one, evolved weights or fixed weights."),
)
@board_options
@report_option
def evaluate(position: str, kind: "Evaluation", rules: Rules, report_file: Path | None) -> None:
    start = unfinished_position(position, rules)
    load_engine()
    found = evaluation_breakdown.evaluate(start, kind)
    report = evaluation_report(found, start, kind)
    if report_file:
        report.save(report_file)
    parts = [{**part._asdict(), "points": list(map(str, part.points))} for part in found.parts]
    data = {"score": found.score, "win_rate": found.win_rate, "forced": found.is_forced}
    emit({**data, "parts": parts}, _text(report))


def _text(report: LabReport, *middle: str) -> str:
    headings, *rows = report.tables[0]
    return "\n\n".join(["\n".join(report.notes), *middle, table(list(map(str, headings)), rows)])
