"""The choices of a tournament opening in words, each credited to whoever made it."""

from collections.abc import Mapping

from gomoku import Color
from tutor.coach.analysis.opening_decisions import DecisionKind, OpeningDecision
from tutor.common.shape_words import paragraph, side_name
from tutor.common.win_rate_words import estimated_percent
from tutor.i18n import N_, _

_CHOICES = {
    "black": N_("{who} took Black."),
    "white": N_("{who} took White."),
    "more": N_("{who} placed two more stones."),
    "offer": N_("{who} kept Black and offered ten fifth moves."),
}


def decision_text(decision: OpeningDecision, names: Mapping[Color, str], with_numbers: bool) -> str:
    """`names` are the players', by the colour that each ended with."""
    is_good, by, best = decision.grade.is_good, decision.by, decision.best
    if decision.act is DecisionKind.PROPOSAL:
        made = N_("{who} proposed this opening.") if by else ""
        verdict = N_("It is about level.") if is_good else N_("The opening favours {best}.")
    elif decision.act is DecisionKind.COLOUR:
        made, verdict = _CHOICES[decision.chosen], _colour_verdict(decision)
    elif decision.act is DecisionKind.OFFER:
        made, verdict = "", N_("{who} offered {chosen}, a poor fifth move.")
        verdict = N_("{who} offered sound fifth moves.") if is_good else verdict
    else:
        made, verdict = N_("{who} kept {chosen}."), N_("Keeping {best} would have left Black less.")
        verdict = N_("No other offer was clearly worse for Black.") if is_good else verdict
    has_numbers = with_numbers and not is_good and decision.value is not None
    numbers = N_("That left a chance of {value}.") if has_numbers else ""
    unnamed = _("The player who ended with {side}").format(side=side_name(by)) if by else ""
    return paragraph(
        _(each).format(
            who=(by and names.get(by)) or unnamed,
            chosen=decision.chosen,
            best=side_name(Color(best)) if best in tuple(Color) else best,
            value=estimated_percent(decision.value or 0),
        )
        for each in (made, verdict, numbers)
        if each
    )


def _colour_verdict(decision: OpeningDecision) -> str:
    if decision.grade.is_good:
        is_open = decision.value is None
        return N_("The colours could still change.") if is_open else N_("That was a sound choice.")
    if decision.chosen == "offer":
        return N_("The coach finds fewer than ten good ones, and White keeps the worst.")
    if decision.best == "offer":
        return N_("Offering ten fifth moves was better: the coach finds ten good ones.")
    return N_("{best} was the better side to take.")
