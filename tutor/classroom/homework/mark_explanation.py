"""How a mark was reached, in the same words for the teacher and the pupil."""

from dataclasses import dataclass, replace
from datetime import date

from tutor.classroom.homework.model import (
    GAME_POINTS,
    HomeworkStatus,
    MarkCorrection,
    PupilHomeworkProgress,
)
from tutor.classroom.homework.task_sources import task_name
from tutor.i18n import _


@dataclass(frozen=True)
class MarkExplanationRow:
    """An exercise or a game, which is worth one point."""

    task: str
    how: str
    points: float


def parts_of(work: PupilHomeworkProgress) -> list[MarkExplanationRow]:
    homework = work.homework
    parts = [
        MarkExplanationRow(task_name(homework, item), _how(work, item), work.points_for(item))
        for item in homework.items
    ]
    for game in work.counted_games:
        used = _("Hints: {count}").format(count=game.hints) if game.hints else ""
        undone = _("Undos: {count}").format(count=game.undos) if game.undos else ""
        how = " · ".join(filter(None, [game.result.label, used, undone]))
        parts.append(MarkExplanationRow(_("Game"), how, GAME_POINTS[game.result]))
    return parts + [MarkExplanationRow(_("Game"), _("Not played"), 0)] * (
        homework.size - len(parts)
    )


def working_of(work: PupilHomeworkProgress) -> list[str]:
    """The sum, and then each of the teacher's corrections."""
    earned = replace(work, corrections=())
    if earned.mark is not None:
        text = _("Points: {points} of {total}. That is a mark of {mark} out of 100.")
        lines = [text.format(points=f"{work.points:g}", total=work.homework.size, mark=earned.mark)]
    elif earned.status is HomeworkStatus.NOT_STARTED and work.homework.is_over:
        lines = [_("It was not started in time, which counts as 0.")]
    else:
        lines = [earned.status.label]
    if work.is_doubtful:
        lines.append(_("The teacher's computer has yet to check one of the solutions."))
    return [*lines, *map(_correction_text, work.corrections)]


def _how(work: PupilHomeworkProgress, item: str) -> str:
    attempts, points = work.attempts_at(item), work.points_for(item)
    if not points:
        return _("Not solved") if attempts else _("Not tried")
    if points == 1:
        return _("Solved at the first try")
    firsts = [each for each in attempts if each.turn == attempts[0].turn]
    if any(each.wrong_moves for each in firsts):
        return _("Solved after a wrong move")
    return _("Solved with a hint") if any(e.hints for e in firsts) else _("Solved at a later try")


def _correction_text(correction: MarkCorrection) -> str:
    if correction.undoes:
        text = _("{date}: {teacher} undid a correction. {reason}")
    elif correction.mark is None:
        text = _("{date}: {teacher} excused this homework, so it does not count. Reason: {reason}")
    else:
        text = _("{date}: {teacher} changed the mark to {mark}. Reason: {reason}")
    return text.format(date=date.fromtimestamp(correction.at), **vars(correction)).strip()
