"""Certificates to print: for a stage of the course, or for anything else that is earned."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tutor.course.stages import Stage, StageTestResult
from tutor.export.pages import write_page
from tutor.i18n import _

TEMPLATE = Path(__file__).with_name("certificate.html")


@dataclass(frozen=True)
class Certificate:
    """`heading` says what was earned. `at` is in seconds since 1970."""

    name: str
    heading: str
    lines: Sequence[str]
    at: float

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d", time.localtime(self.at))


def write_certificates(path: Path, certificates: Sequence[Certificate]) -> None:
    """One A4 page each, lying on its side. An empty name leaves a line to write on."""
    write_page(
        path,
        TEMPLATE,
        title=_("Certificate"),
        certificates=certificates,
        program=_("Gomoku Tutor"),
        date_label=_("Date"),
        signer_label=_("Signature"),
    )


def stage_certificate(name: str, stage: Stage, result: StageTestResult) -> Certificate:
    heading = _("has passed stage {number}: {title}").format(number=stage.number, title=stage.title)
    mark = _("Test result: {mark} out of {total}")
    lines = stage.skills, mark.format(mark=result.mark, total=len(stage.test.exercises))
    return Certificate(name, heading, lines, result.at)
