"""A lab report: what a page shows, with the commands that repeat it."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gomoku import GomokuError, Limit, Position, Rules, format_moves
from records import Diagram
from storage import write_atomically
from tutor import __version__
from tutor.export.chart.layout import ChartLayout, ChartText
from tutor.export.chart.model import Chart
from tutor.export.chart.svg import figures_svg
from tutor.export.pages import write_page
from tutor.export.tables import csv_bytes
from tutor.i18n import _
from tutor.lab.steps.scene import CodeListing
from tutor.lab.steps.tree_picture import DrawnNode, TreeLayout
from tutor.players.spec import join_words

Rows = Sequence[Sequence[object]]
SUFFIXES = (".html", ".svg", ".csv")


@dataclass(frozen=True)
class LabReport:
    """A table's first row is its headings. `data` is the CSV, where the first table is too little.

    `commands` is empty where no command can name the position.
    """

    title: str
    notes: Sequence[str]
    commands: Sequence[str]
    seed: int | None
    tables: Sequence[Rows]
    picture: Chart | DrawnNode | None = None
    position: Position | None = None
    code: CodeListing | None = None
    data: Rows = ()
    is_timed: bool = False
    parts: Sequence[LabReport] = ()
    """Further sections of the web page."""

    def save(self, path: Path) -> None:
        """The file's ending chooses the whole report, its picture or its table."""
        check_name(path, has_picture=bool(self.picture))
        if path.suffix.lower() == ".svg":
            write_atomically(path, self._svg([*self.commands, *self._small_print()]))
        elif path.suffix.lower() == ".csv":
            headings, *rows = self.data or self.tables[0]
            source = self.seed, " && ".join(self.commands)
            lines = [[*headings, "seed", "command"], *([*row, *source] for row in rows)]
            write_atomically(path, csv_bytes(lines))
        else:
            write_page(
                path,
                Path(__file__).with_name("report.html"),
                title=self.title,
                report=self,
                sections=[(part, *part._drawings()) for part in (self, *self.parts)],
                repeat=_("To repeat this"),
                small_print=self._small_print(),
            )

    def _drawings(self) -> tuple[str, str]:
        return (
            self._svg([]).decode() if self.picture else "",
            Diagram(self.position, wood=False).svg(280) if self.position else "",
        )

    def _small_print(self) -> list[str]:
        seed = "" if self.seed is None else _("Seed {number}").format(number=self.seed)
        lines = [" · ".join(filter(None, (f"{_('Gomoku Tutor')} {__version__}", seed)))]
        if not self.commands:
            lines.append(_("No command can name this position. Set it up again in the lab."))
        if self.is_timed:
            lines.append(_("A budget of time gives other figures each run. One of nodes repeats."))
        return lines

    def _svg(self, footer: Sequence[str]) -> bytes:
        layout: ChartLayout | TreeLayout
        if isinstance(self.picture, DrawnNode):
            layout = TreeLayout(self.picture, 1200, 100 * self.picture.levels)
        else:
            layout = ChartLayout(self.picture or Chart(), 720, 440)
        room = int(layout.width / 7.5)
        lines = [
            part for line in footer for part in textwrap.wrap(line, room, break_on_hyphens=False)
        ]
        texts = [
            ChartText((10, layout.height + 16 * row), line, anchor="start")
            for row, line in enumerate(lines, 1)
        ]
        height = layout.height + 16 * len(lines) + 12
        return figures_svg([*layout.figures(), *texts], layout.width, height, "\n".join(footer))


def check_name(path: Path, *, has_picture: bool = True) -> None:
    endings = [suffix for suffix in SUFFIXES if has_picture or suffix != ".svg"]
    if path.suffix.lower() not in endings:
        raise GomokuError(
            "the name of this report must end with one of {endings}", endings=", ".join(endings)
        )


def command(*words: object) -> str:
    return join_words(["gomoku-tutor", *map(str, words)])


def position_command(name: str, position: Position, *words: object) -> list[str]:
    """A list of one command, or of none for stones that were set up instead of played."""
    if position.rewind(0) != Position(position.rules):
        return []
    moves = format_moves(position.moves)
    return [command(*name.split(), moves, *rule_words(position.rules), *words)]


def rule_words(rules: Rules) -> list[object]:
    return [] if rules == Rules() else ["--rule", rules.rule.value, "--size", rules.size]


def limit_words(limit: Limit) -> list[object]:
    return ["--nodes", limit.nodes] if limit.nodes else ["--time", f"{limit.seconds:g}"]
