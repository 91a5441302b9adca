"""The commands under `lessons` that list, print and check lesson plans."""

from functools import partial
from pathlib import Path

import click

from tutor.classroom.plans import claim_checker
from tutor.classroom.plans.model import Plan
from tutor.classroom.plans.plan_file import read_plan, shipped_plans
from tutor.classroom.plans.printing import save_plan
from tutor.cli.common import emit, load_engine, printable, table, wants_json
from tutor.cli.interrupts import abandonable
from tutor.cli.path_checks import refuse_to_replace
from tutor.common.errors import UnusableMaterialError
from tutor.i18n import N_, _, explain
from tutor.jobs.engine_worker import JobContext


@click.command("plans", help=N_("List the lesson plans of the school year."))
def list_plans() -> None:
    weeks = list(enumerate(shipped_plans(), 1))
    if not wants_json():
        rows = [(week, plan.id, str(plan.title)) for week, plan in weeks]
        click.echo(table([_("Week"), _("Lesson"), _("Title")], rows))
        return
    for week, plan in weeks:
        parts = [{"title": str(part.title), "minutes": part.minutes} for part in plan.parts]
        words = {"title": str(plan.title), "aim": str(plan.aim)}
        emit({"id": plan.id, "week": week, **words, "parts": parts}, "")


@click.command("print-plan", help=N_("Save a plan to print. PLAN is a week, an id or a file."))
@click.argument("plan")
@click.option(
    "-o",
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    help=N_("The HTML file to write."),
)
def print_plan(plan: str, out: Path) -> None:
    refuse_to_replace([out], [Path(plan)])
    save_plan(_plan_named(plan), out)
    emit({"path": str(out)}, printable(str(out)))


@click.command("check-plan", help=N_("Check a plan's answers and facts with the engine."))
@click.argument("plan")
def check_plan(plan: str) -> None:
    found = _plan_named(plan)
    load_engine()
    if problems := abandonable(partial(claim_checker.check_plan, JobContext(), found)):
        raise UnusableMaterialError(
            "{file}: {cause}", file=plan, cause="; ".join(map(explain, problems))
        )
    count = sum(len(step.facts) for step in found.steps)
    data = {"title": str(found.title), "steps": len(found.steps), "facts": count}
    emit(
        data,
        printable(_("{title}: no fault found (steps: {steps}, facts: {facts})").format(**data)),
    )


def _plan_named(name: str) -> Plan:
    for week, plan in enumerate(shipped_plans(), 1):
        if name in (str(week), plan.id):
            return plan
    if not Path(name).suffix:
        raise UnusableMaterialError("there is no lesson {name}", name=repr(name))
    return read_plan(Path(name))
