"""What a proof or the rules show of a move, in an audience's words."""

from gomoku import Foul
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.common.audience import Audience
from tutor.common.shape_words import (
    either,
    move_name,
    paragraph,
    row_phrase,
    side_name,
    tactic_name,
)
from tutor.common.tactics import WinningTactic
from tutor.i18n import N_, _

_FOULS = {
    Foul.DOUBLE_THREE: N_("{move} is forbidden to Black: it makes a double three."),
    Foul.DOUBLE_FOUR: N_("{move} is forbidden to Black: it makes a double four."),
    Foul.OVERLINE: N_("{move} is forbidden to Black: it makes six or more in a row."),
}
_FACTS = {
    FindingKind.BUILDS: N_("{move} makes {shape}."),
    FindingKind.UNBLOCKED: N_("{move} leaves {shape} unblocked."),
    FindingKind.WRONG_BLOCK: N_("{move} blocks {shape}, but that is not enough."),
    FindingKind.OUTPACED: N_("{move} makes {shape}, but a four comes before a three."),
    FindingKind.MISSED_WIN: N_("{move} misses a win."),
    FindingKind.ESCAPES: N_(
        "After {move}, {opponent} answers {answers} and the coach finds no win left."
    ),
    FindingKind.DELAYS: N_(
        "{move} only delays: {opponent} blocks at {answers}, and the threat remains."
    ),
}


def fact(finding: Finding, audience: Audience = Audience.CLUB) -> str:
    """What the move does and what follows it, without giving away a better one."""
    template = _FOULS[finding.foul] if finding.foul else _FACTS.get(finding.kind, "")
    follows = _opponents_win(finding, audience) if finding.is_refuted and finding.proof else ""
    return paragraph(fill(each, finding, audience) for each in (template, follows) if each)


def _opponents_win(finding: Finding, audience: Audience) -> str:
    if finding.tactic is WinningTactic.FIVE:
        return N_("Now {opponent} can make five at {key}.")
    if finding.tactic is WinningTactic.OPEN_FOUR:
        return N_("Now {opponent} can make an open four at {key}, which cannot be blocked.")
    is_plain = audience is Audience.BEGINNER
    if finding.kind is not FindingKind.ALLOWED_WIN:
        if is_plain:
            return N_("{opponent} can still play {key} and win, with {tactic}.")
        return N_("{opponent} can play {key} and win by force, with {tactic}.")
    if is_plain:
        return N_("After {move}, {opponent} can play {key} and win, with {tactic}.")
    return N_("After {move}, {opponent} can play {key} and win by force, with {tactic}.")


def fill(template: str, finding: Finding, audience: Audience) -> str:
    return _(template).format(
        move=move_name(finding.move),
        side=side_name(finding.color),
        opponent=side_name(finding.color.opponent),
        shape=row_phrase(finding.shape, finding.row, audience) if finding.shape else "",
        tactic=tactic_name(finding.tactic, audience) if finding.tactic else "",
        key=finding.proof.move if finding.proof else "",
        answers=either(finding.answers) if finding.answers else "",
        better=move_name(finding.better),
    )
