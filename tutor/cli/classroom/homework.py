"""The commands that set homework and show how it went."""

from collections.abc import Sequence

import click

from gomoku import Color, Rules, parse_position
from storage import plain
from tutor.classroom.errors import ClassroomError, no_mistakes_yet
from tutor.classroom.homework import task_sources
from tutor.classroom.homework.mark_explanation import parts_of, working_of
from tutor.classroom.homework.model import MAX_GAMES, MAX_PUZZLES, GameTask
from tutor.classroom.homework.pupil_marks import PupilMarks
from tutor.classroom.homework.question_results import results_of
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.reports.class_report import ClassReport
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.date_parsing import parse_date
from tutor.classroom.roster.groups import Groups
from tutor.cli.classroom.class_commands import classes, emit_rows, in_class, settle_marks
from tutor.cli.common import board_options, emit, load_engine, printable, table, warn
from tutor.common.concepts import Concept
from tutor.course.exercises import Exercise
from tutor.course.lesson_store import LessonStore
from tutor.course.puzzles import puzzle_named
from tutor.i18n import N_, _
from tutor.jobs.engine_worker import JobContext
from tutor.players.levels import LEVELS

_PUZZLES = click.IntRange(1, MAX_PUZZLES)
_LIMIT = click.IntRange(0, 1000)


@classes.command(help=N_("Set homework: any mix of lessons, puzzles and games."))
@in_class
@click.argument("title")
@click.option("--lesson", "lessons", multiple=True, metavar="ID", help=N_("A lesson, by its id."))
@click.option(
    "--puzzle", "named", multiple=True, metavar="ID", help=N_("A shipped puzzle, by its id.")
)
@click.option("--puzzles", "drawn", type=_PUZZLES, metavar="N", help=N_("Draw N shipped puzzles."))
@click.option(
    "--theme", type=click.Choice([c.value for c in Concept]), help=N_("Of the puzzles or mistakes.")
)
@click.option(
    "--difficulty",
    type=click.Choice([each.value for each in task_sources.Difficulty]),
    default="easy",
    help=N_("Of the drawn puzzles."),
)
@click.option("--position", "positions", multiple=True, help=N_("A puzzle of your own, as moves."))
@click.option("--mistakes", type=_PUZZLES, metavar="N", help=N_("N of the class's own mistakes."))
@click.option(
    "--games", type=click.IntRange(1, MAX_GAMES), metavar="N", help=N_("N games to play.")
)
@click.option(
    "--level", type=click.IntRange(1, len(LEVELS)), default=1, help=N_("The opponent in the games.")
)
@click.option(
    "--side", type=click.Choice(["black", "white"]), default="black", help=N_("The pupils' side.")
)
@board_options
@click.option("--hints", type=_LIMIT, metavar="N", help=N_("The most hints in a game or exercise."))
@click.option("--undos", type=_LIMIT, metavar="N", help=N_("The most undos in a game or exercise."))
@click.option("--due", default="", metavar="YYYY-MM-DD", help=N_("The last day to do it."))
@click.option("--instructions", default="", metavar="TEXT", help=N_("What pupils read first."))
@click.option("--group", metavar="NAME", help=N_("Only for this group or home class."))
@click.option("--pupil", "names", multiple=True, metavar="NAME", help=N_("Only for this pupil."))
def assign(
    classroom: Classroom,
    title: str,
    lessons: Sequence[str],
    named: Sequence[str],
    drawn: int | None,
    theme: str | None,
    difficulty: str,
    positions: Sequence[str],
    mistakes: int | None,
    games: int | None,
    level: int,
    side: str,
    rules: Rules,
    hints: int | None,
    undos: int | None,
    due: str,
    instructions: str,
    group: str | None,
    names: Sequence[str],
) -> None:
    group_name, members = Groups(classroom).find(group) if group is not None else ("", [])
    pupils = [*members, *map(classroom.find_pupil, names)]
    concept, last_day = Concept(theme) if theme else None, parse_date(due)
    known = LessonStore(classroom.session.folder).catalogue()
    tasks = [task_sources.lesson_task(known.get(name), rules.rule) for name in lessons]
    puzzles = [puzzle_named(name).exercise() for name in named]
    if drawn:
        hardness = task_sources.Difficulty(difficulty)
        found = task_sources.draw_puzzles(
            drawn, rules.rule, concept, hardness, TeacherHomeworkService(classroom).all()
        )
        puzzles += _as_many_as(drawn, found)
    if mistakes:
        examples = ClassReport(classroom).examples(mistakes, concept)
        puzzles += _as_many_as(mistakes, [example.exercise for example in examples])
    if own := [parse_position(text, rules) for text in positions]:
        load_engine()
        puzzles += [task_sources.solve_own_puzzle(JobContext(), position) for position in own]
    homework = TeacherHomeworkService(classroom).assign(
        title,
        lessons=tasks,
        puzzles=puzzles,
        games=GameTask(level, games, rules, Color(side)) if games else None,
        max_hints=hints,
        max_undos=undos,
        due=last_day,
        instructions=instructions,
        pupils=pupils or None,
        group="" if names else group_name,
    )
    for caution in filter(None, map(task_sources.caution_for, tasks)):
        warn(printable(caution))
    _emit_homework(classroom, homework.id)


def _as_many_as(count: int, found: list[Exercise]) -> list[Exercise]:
    if not found:
        raise no_mistakes_yet()
    if len(found) < count:
        warn(_("Only {count} could be found.").format(count=len(found)))
    return found


def _emit_homework(classroom: Classroom, only: str | None = None) -> None:
    book = TeacherHomeworkService(classroom).gradebook()
    rows = [
        {
            "id": homework.id,
            "title": homework.title,
            "content": homework.describe(),
            "due": homework.due and homework.due.isoformat(),
            "closed": homework.closed,
            "handed_in": sum(work[index].status.is_done for _pupil, work in book),
            "missing": [pupil.username for pupil, work in book if work[index].is_missing],
            "instructions": homework.instructions,
            "pupils": [pupil.username for pupil, work in book if work[index].is_set],
        }
        for index, homework in enumerate(TeacherHomeworkService(classroom).all())
        if only in (None, homework.id)
    ]
    headings = {"title": _("Homework"), "content": _("Task"), "due": _("Due")}
    emit_rows(rows, {**headings, "closed": _("Closed"), "missing": _("Not finished")})


@classes.command("homework", help=N_("List homework, or with a TITLE each pupil's work on it."))
@in_class
@click.argument("title", required=False)
def show_homework(classroom: Classroom, title: str | None) -> None:
    if title is None:
        _emit_homework(classroom)
        return
    homework = TeacherHomeworkService(classroom).find(title)
    settle_marks(classroom)
    rows = [
        {
            "username": pupil.username,
            "status": work.status.value,
            "status_text": work.status.label,
            "mark": work.mark,
            "attempts": len(work.attempts),
            "tries": plain(work.attempts),
        }
        for pupil, work in TeacherHomeworkService(classroom).work_on(homework)
    ]
    headings = {"username": _("Pupil"), "status_text": _("Status"), "mark": _("Mark")}
    emit_rows(rows, {**headings, "attempts": _("Attempts")})


@classes.command(help=N_("Show how each question of a homework went, and its wrong moves."))
@in_class
@click.argument("title")
def questions(classroom: Classroom, title: str) -> None:
    homework = TeacherHomeworkService(classroom).find(title)
    settle_marks(classroom)
    rows = [
        {
            "id": each.exercise.id,
            "question": each.name,
            "tried": len(each.tried),
            "solved": len(each.solved),
            "first_try": len(each.at_once),
            "wrong_moves": {str(move): count for move, count in each.wrong_moves.most_common()},
            "commonest": each.commonest_text,
        }
        for each in results_of(classroom, homework)
    ]
    headings = {"question": _("Question"), "tried": _("Tried"), "solved": _("Solved")}
    emit_rows(rows, {**headings, "first_try": _("First try"), "commonest": _("Wrong moves")})


@classes.command(help=N_("Take homework off the pupils' lists, and keep its marks."))
@in_class
@click.argument("title")
@click.option("--undo", is_flag=True, help=N_("Open it again."))
def close(classroom: Classroom, title: str, undo: bool) -> None:
    assigned = TeacherHomeworkService(classroom)
    homework = assigned.close(assigned.find(title), closed=not undo)
    _emit_homework(classroom, homework.id)


@classes.command(help=N_("Show how a pupil's mark was reached, correct it, or excuse the pupil."))
@in_class
@click.argument("title")
@click.argument("pupil")
@click.option("--set", "given", type=int, metavar="MARK", help=N_("Give this mark, from 0 to 100."))
@click.option("--excuse", is_flag=True, help=N_("Leave the homework out of the pupil's totals."))
@click.option("--undo", is_flag=True, help=N_("Take back the latest correction or excuse."))
@click.option("--reason", default="", metavar="TEXT", help=N_("Why. The pupil will see it."))
def mark(
    classroom: Classroom,
    title: str,
    pupil: str,
    given: int | None,
    excuse: bool,
    undo: bool,
    reason: str,
) -> None:
    if (given is not None) + excuse + undo not in ((1,) if reason else (0, 1)):
        raise ClassroomError("Give one of --set, --excuse and --undo.")
    assigned = TeacherHomeworkService(classroom)
    homework = assigned.find(title)
    account = classroom.find_pupil(pupil, [each for each, _work in assigned.work_on(homework)])
    settle_marks(classroom)
    if undo:
        PupilMarks(classroom.session, account).undo_correction(homework, reason)
    elif excuse or given is not None:
        PupilMarks(classroom.session, account).correct(homework, given, reason)
    (work,) = assigned.work_of(account, [homework])
    parts, working = parts_of(work) if work.is_set else [], working_of(work)
    row = {"username": account.username, "status": work.status.value, "mark": work.mark}
    row |= {"parts": plain(parts), "corrections": plain(work.corrections)}
    cells = ([each.task, each.how, f"{each.points:g}"] for each in parts)
    lines = table([_("Task"), _("Result"), _("Pts")], cells), *map(printable, working)
    emit(row, "\n".join(lines))
