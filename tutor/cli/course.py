"""The commands `puzzles` and `lessons`."""

from functools import partial
from pathlib import Path

import click

from gomoku import Rule, format_move, parse_moves
from tutor.cli.classroom import plans
from tutor.cli.common import emit, load_engine, printable, table, wants_json, warn
from tutor.cli.interrupts import abandonable
from tutor.common import concept_words
from tutor.common.concepts import TACTICAL, Concept
from tutor.common.errors import UnusableMaterialError
from tutor.course import lesson_store
from tutor.course.puzzles import Puzzle, matching
from tutor.data.folder import DataFolder
from tutor.i18n import N_, _, explain
from tutor.jobs.engine_worker import JobContext


@click.group(help=N_("The shipped puzzles."))
def puzzles() -> None:
    pass


@puzzles.command("list", help=N_("List the shipped puzzles, easiest first, with their solutions."))
@click.option(
    "--rule",
    type=click.Choice([rule.value for rule in Rule], case_sensitive=False),
    help=N_("Only puzzles under this rule."),
)
@click.option(
    "--theme",
    type=click.Choice([concept.value for concept in TACTICAL], case_sensitive=False),
    help=N_("Only puzzles with this theme."),
)
def list_puzzles(rule: str | None, theme: str | None) -> None:
    listed = matching(Rule(rule) if rule else None, Concept(theme) if theme else None)
    if wants_json():
        for puzzle in listed:
            emit(_puzzle_data(puzzle), "")
        return
    headings = [_("Puzzle"), _("Rule"), _("Task"), _("Difficulty"), _("Topic")]
    headings += [_("Position"), _("Solution")]
    rows = (
        (
            each.id,
            each.rule,
            each.kind,
            each.rating,
            concept_words.title(each.themes[0]),
            each.position,
            each.line,
        )
        for each in listed
    )
    click.echo(table(headings, rows))


def _puzzle_data(puzzle: Puzzle) -> dict[str, object]:
    keys = ("id", "rule", "position", "themes", "rating", "features")
    data = {key: getattr(puzzle, key) for key in keys} | {"goal": puzzle.kind}
    lists = {"line": puzzle.line, "answers": puzzle.answers}
    return data | {key: [*map(format_move, parse_moves(text))] for key, text in lists.items()}


@click.group(help=N_("The course, and teachers' own lessons."))
def lessons() -> None:
    pass


for _command in (plans.list_plans, plans.print_plan, plans.check_plan):
    lessons.add_command(_command)


@lessons.command("list", help=N_("List the lessons, those in the data folder too."))
def list_lessons() -> None:
    listed = lesson_store.LessonStore(DataFolder.open()).catalogue()
    for problem in listed.problems:
        warn(explain(problem))
    rows = [
        (each.id, str(each.title), each.concept, len(each.exercises)) for each in listed.lessons
    ]
    if wants_json():
        for row in rows:
            emit(dict(zip(("id", "title", "concept", "exercises"), row, strict=True)), "")
    else:
        click.echo(table([_("Lesson"), _("Title"), _("Topic"), _("Exercises")], rows))


@lessons.command("check", help=N_("Read lesson files and solve every exercise in them."))
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
def check_lessons(files: tuple[Path, ...]) -> None:
    read = [(path, lesson_store.read_own_lesson(path)) for path in files]
    if any(each.goal.needs_engine for _path, lesson in read for each in lesson.exercises):
        load_engine()
    for path, lesson in read:
        if problems := abandonable(partial(lesson_store.check_lesson, JobContext(), lesson)):
            cause = "; ".join(map(explain, problems))
            raise UnusableMaterialError("{file}: {cause}", file=path.name, cause=cause)
        steps, exercises = len(lesson.steps), len(lesson.exercises)
        data = {"title": str(lesson.title), "steps": steps, "exercises": exercises}
        text = _("{title}: no fault found (steps: {steps}, exercises: {exercises})")
        emit(data, printable(text.format(**data)))
