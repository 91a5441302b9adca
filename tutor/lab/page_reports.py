"""The report of each page of the lab."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from gomoku import Color, Limit, Position, format_move, format_moves
from tutor.common.win_rate_words import candidate_percent
from tutor.i18n import _
from tutor.lab.evaluation_breakdown import EvaluationBreakdown
from tutor.lab.experiment_conclusions import Measurement
from tutor.lab.matches.background_tournament import ArenaFormat, ArenaSettings
from tutor.lab.matches.results import (
    forfeit_text,
    games_table,
    player_notes,
    result_notes,
    standings_data,
    standings_table,
    strength_chart,
)
from tutor.lab.matches.tournament import Tournament
from tutor.lab.report import LabReport, command, limit_words, position_command, rule_words
from tutor.lab.side_by_side import JudgedMove, SearchProgress, effort_chart, measure_text
from tutor.lab.steps.scene import SearchStepDisplay
from tutor.lab.steps.textbook_run import SEARCH_TITLES, TextbookRun
from tutor.lab.steps.tree_picture import MovePath
from tutor.lab.steps.typed_tree import TypedTree
from tutor.lab.which_is_better import ALL_EXPERIMENTS, COMPARISON
from tutor.lab.which_is_better_conclusions import overall_answer
from tutor.lab.xiangqi.fen import format_fen, parse_fen
from tutor.players import PlayerSpec
from tutor.players.description import described

TOP_MOVES = 10
WHOLE_COMPARISON = "which-is-better"


def steps_report(
    scene: SearchStepDisplay,
    position: Position,
    spec: PlayerSpec,
    seed: int,
    step: int,
    picked: MovePath | None,
) -> LabReport:
    words = ["--player", spec, "--seed", seed, "--step", step]
    if picked is not None:
        words += ["--node", format_moves(picked)]
    title = _("Alpha-beta steps") if spec.is_classic else _("UCT steps")
    commands = position_command("steps", position, *words)
    return _scene_report(scene, title, commands, seed, position, described(spec))


def textbook_report(scene: SearchStepDisplay, run: TextbookRun, step: int) -> LabReport:
    game, position = run.game, None
    words = ["--search", run.search, "--seed", run.seed, "--step", step]
    if run.search != "uct" and not isinstance(game, TypedTree):
        words += ["--depth", run.depth, "--width", run.width or 0]
    if run.file:
        words += ["--file", run.file]
    if isinstance(game, TypedTree):
        commands = [command("textbook", "steps", "tree", game.text, *words)]
    elif isinstance(game, Position):
        commands, position = position_command("textbook steps gomoku", game, *words), game
    else:
        name, fen = "co-up" if game.is_co_up else "xiangqi", format_fen(game)
        is_whole = parse_fen(fen, name).unseen == game.unseen  # A FEN omits captured pieces.
        commands = [command("textbook", "steps", name, fen, *words)] if is_whole else []
    return _scene_report(scene, _(SEARCH_TITLES[run.search]), commands, run.seed, position)


def _scene_report(
    scene: SearchStepDisplay,
    title: str,
    commands: Sequence[str],
    seed: int,
    position: Position | None,
    *notes: str,
) -> LabReport:
    return LabReport(
        title,
        [*notes, scene.heading, scene.explanation, *scene.sums],
        commands,
        seed,
        [[scene.columns, *scene.rows.values()]],
        scene.tree,
        position,
        scene.code,
        data=[scene.columns, *(list(map(_as_number, row)) for row in scene.rows.values())],
    )


def _as_number(cell: str) -> float | str:
    """As text, a signed value would be marked in a CSV file as no formula."""
    if not re.fullmatch(r"[-+]?[0-9]+(\.[0-9]+)?", cell):
        return cell
    return float(cell) if "." in cell else int(cell)


def evaluation_report(evaluation: EvaluationBreakdown, position: Position, kind: str) -> LabReport:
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
    searches: Sequence[SearchProgress],
    judged_moves: Sequence[JudgedMove],
    position: Position,
    limit: Limit,
    seed: int,
) -> LabReport:
    words = [*limit_words(limit), "--seed", seed]
    moves = (
        [search.spec.label, each.move, candidate_percent(search.latest, each), measure_text(each)]
        for search in searches
        if search.latest
        for each in search.latest.candidates[:TOP_MOVES]
    )
    progress = (
        [search.spec.label, at.nodes, at.seconds, at.depth, format_move(at.move), at.win_rate]
        for search in searches
        for at in search.reports
    )
    stopped = _("The searches were stopped early, so the commands may give other figures.")
    return LabReport(
        _("Compare"),
        [
            "" if all(search.is_complete for search in searches) else stopped,
            *player_notes([search.spec for search in searches]),
            *(
                judged.sentence(each.spec.label)
                for each, judged in zip(searches, judged_moves, strict=False)
            ),
        ],
        [
            line
            for search in searches
            for line in position_command("analyse", position, "--player", search.spec, *words)
        ],
        seed,
        [[[_("Player"), _("Point"), _("Win rate"), f"{_('Visits')} / {_('Value')}"], *moves]],
        effort_chart(searches, position.to_move, by_nodes=bool(limit.nodes)),
        position,
        data=[["player", "nodes", "seconds", "depth", "move", "win_rate"], *progress],
        is_timed=not limit.nodes,
    )


def experiment_report(name: str, rows: Sequence[Measurement], seed: int) -> LabReport:
    experiment = ALL_EXPERIMENTS[name]
    return LabReport(
        _(experiment.question),
        [_(experiment.method), experiment.outcome(rows)],
        [command("experiment", name, "--seed", seed)],
        seed,
        [experiment.table(rows)],
        experiment.chart(rows),
        experiment.sample.position if experiment.sample else None,
        data=[list(rows[0]), *(list(row.values()) for row in rows)],
        is_timed=experiment.is_timed,
    )


def comparison_answer(measured: Mapping[str, Sequence[Measurement]]) -> str:
    if all(len(measured.get(name, ())) == len(each.settings) for name, each in COMPARISON.items()):
        return overall_answer(measured)
    return _("Not every experiment was finished, so there is no answer yet.")


def comparison_report(measured: Mapping[str, Sequence[Measurement]], seed: int) -> LabReport:
    data = (
        [name, COMPARISON[name].cell("setting", row), key, value]
        for name, rows in measured.items()
        for row in rows
        for key, value in row.items()
        if key != "setting"
    )
    parts = [experiment_report(name, rows, seed) for name, rows in measured.items() if rows]
    return LabReport(
        _("Which is better, and why?"),
        comparison_answer(measured).splitlines(),
        [command("experiment", WHOLE_COMPARISON, "--seed", seed)],
        seed,
        [],
        data=[["experiment", "setting", "measure", "value"], *data],
        is_timed=True,
        parts=parts,
    )


def arena_report(tournament: Tournament, settings: ArenaSettings, seed: int) -> LabReport:
    """`settings` and `seed` are those that made the tournament."""
    played = _("Games played: {done} of {total}")
    forfeits = (forfeit_text(game) for game in tournament.games if game.forfeit)
    return LabReport(
        _("Arena"),
        [
            *player_notes([player.spec for player in tournament.players]),
            played.format(done=len(tournament.played), total=len(tournament.schedule)),
            *result_notes(tournament),
            *forfeits,
        ],
        _arena_commands(settings, tournament.schedule[0].opening, seed),
        seed,
        [standings_table(tournament), games_table(tournament)],
        strength_chart(tournament),
        data=standings_data(tournament),
        is_timed=any(not player.limit.nodes for player in tournament.players),
    )


def _arena_commands(settings: ArenaSettings, opening: Position, seed: int) -> list[str]:
    first, second, *_others = settings.players
    words = [*rule_words(opening.rules), *limit_words(settings.limit), "--seed", seed]
    words += ["--games", settings.games_a_pair]
    if settings.starts_from_position:
        if not (opening.moves and position_command("", opening)):
            return []
        watch = command("match", first, second, "--openings", "start.txt", *words)
        return [f"echo {format_moves(opening.moves)} > start.txt", watch]
    if settings.openings_file:
        words += ["--openings", settings.openings_file]
    if settings.format is ArenaFormat.SWEEP:
        sweep = settings.sweep.option, *settings.sweep.values
        return [command("sweep", first, *sweep, "--against", second, *words)]
    players = settings.entrants
    return [command("match" if len(players) == 2 else "tournament", *players, *words)]
