"""The report of each page of the lab."""

from __future__ import annotations

from collections.abc import Sequence

from gomoku import Color, Limit, Position, format_move, format_moves
from tutor.i18n import _, explain
from tutor.lab.arena import ArenaSettings, Format
from tutor.lab.compare import Thinking, Truth, effort_chart, measure_text, rate_text
from tutor.lab.conclusions import Row
from tutor.lab.evaluation import Evaluation
from tutor.lab.experiments import EXPERIMENTS
from tutor.lab.export import games_table, standings_data, standings_table, strength_chart
from tutor.lab.report import LabReport, command, limit_words, position_command, rule_words
from tutor.lab.scene import Scene
from tutor.lab.tournament import Tournament
from tutor.lab.tree import Path
from tutor.players import PlayerSpec

TOP_MOVES = 10


def steps_report(
    scene: Scene, position: Position, spec: PlayerSpec, seed: int, step: int, picked: Path | None
) -> LabReport:
    words = ["--player", spec, "--seed", seed, "--step", step]
    if picked is not None:
        words += ["--node", format_moves(picked)]
    return LabReport(
        _("Alpha-beta steps") if spec.name == "classic" else _("UCT steps"),
        [f"{spec}", scene.heading, scene.story, *scene.sums],
        position_command("steps", position, *words),
        seed,
        [[scene.columns, *scene.rows.values()]],
        scene.tree,
        position,
        scene.code,
        data=[scene.columns, *(list(map(_as_number, row)) for row in scene.rows.values())],
    )


def _as_number(cell: str) -> int | str:
    """As text, a signed value would be marked in a CSV file as no formula."""
    return int(cell) if cell.lstrip("+-").isdecimal() else cell


def evaluation_report(evaluation: Evaluation, position: Position, kind: str) -> LabReport:
    sides = {Color.BLACK: _("Black"), Color.WHITE: _("White")}
    rows = (
        [sides[part.color], part.title, format_moves(part.points, " "), part.value]
        for part in evaluation.parts
    )
    return LabReport(
        _("Evaluation"),
        [evaluation.summary(position.to_move)],
        position_command("evaluate", position, "--evaluation", kind),
        None,
        [[[_("Player"), _("Shape"), _("Empty points"), _("Value")], *rows]],
        position=position,
    )


def compare_report(
    thinkers: Sequence[Thinking],
    truths: Sequence[Truth],
    position: Position,
    limit: Limit,
    seed: int,
) -> LabReport:
    words = [*limit_words(limit), "--seed", seed]
    moves = (
        [thinker.spec.label, each.move, rate_text(each), measure_text(each)]
        for thinker in thinkers
        if thinker.latest
        for each in thinker.latest.candidates[:TOP_MOVES]
    )
    progress = (
        [thinker.spec.label, at.nodes, at.seconds, at.depth, format_move(at.move), at.win_rate]
        for thinker in thinkers
        for at in thinker.reports
    )
    return LabReport(
        _("Compare"),
        [truth.sentence(each.spec.label) for each, truth in zip(thinkers, truths, strict=False)],
        [
            line
            for thinker in thinkers
            for line in position_command("analyse", position, "--player", thinker.spec, *words)
        ],
        seed,
        [[[_("Player"), _("Point"), _("Win rate"), f"{_('Visits')} / {_('Value')}"], *moves]],
        effort_chart(thinkers, by_nodes=bool(limit.nodes)),
        position,
        data=[["player", "nodes", "seconds", "depth", "move", "win_rate"], *progress],
        is_timed=not limit.nodes,
    )


def experiment_report(name: str, rows: Sequence[Row], seed: int) -> LabReport:
    experiment = EXPERIMENTS[name]
    return LabReport(
        _(experiment.question),
        [_(experiment.method), experiment.outcome(rows)],
        [command("experiment", name, "--seed", seed)],
        seed,
        [experiment.table(rows)],
        experiment.chart(rows),
        experiment.sample.position,
        data=[list(rows[0]), *(list(row.values()) for row in rows)],
    )


def arena_report(event: Tournament, plan: ArenaSettings, seed: int) -> LabReport:
    """`plan` and `seed` are those that made the event."""
    played = _("Games played: {done} of {total}")
    forfeit = _("game {number} is forfeited: {reason}")
    forfeits = (
        forfeit.format(number=game.task.number, reason=explain(game.forfeit))
        for game in event.games
        if game.forfeit
    )
    return LabReport(
        _("Arena"),
        [played.format(done=len(event.played), total=len(event.tasks)), *forfeits],
        _arena_commands(plan, event.tasks[0].opening, seed),
        seed,
        [standings_table(event), games_table(event)],
        strength_chart(event),
        data=standings_data(event),
        is_timed=any(not entrant.limit.nodes for entrant in event.entrants),
    )


def _arena_commands(plan: ArenaSettings, opening: Position, seed: int) -> list[str]:
    first, second, *_others = plan.players
    words = [*rule_words(opening.rules), *limit_words(plan.limit), "--seed", seed]
    if plan.format is Format.WATCH:
        if not (opening.moves and position_command("", opening)):
            return []
        watch = command("match", first, second, "--games", 1, "--openings", "start.txt", *words)
        return [f"echo {format_moves(opening.moves)} > start.txt", watch]
    words += ["--games", plan.games]
    if plan.openings_file:
        words += ["--openings", plan.openings_file]
    if plan.format is Format.SWEEP:
        sweep = plan.sweep.option, *plan.sweep.values
        return [command("sweep", first, *sweep, "--against", second, *words)]
    return [command("match" if len(plan.players) == 2 else "tournament", *plan.players, *words)]
