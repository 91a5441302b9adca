"""The choices of a tournament opening, in words."""

from gomoku import (
    Color,
)
from tutor.coach.analysis.opening_decisions import LEVEL, Decision, DecisionKind
from tutor.common.shape_words import paragraph, side_name
from tutor.i18n import _


def decision_text(decision: Decision, with_numbers: bool) -> str:
    is_good = decision.grade.is_good
    fields = {"chosen": decision.chosen, "best": decision.best}
    numbers = _("That choice is worth {value:.0%}, and the best one {most:.0%}.")
    if decision.act is DecisionKind.PROPOSAL:
        fields["best"] = side_name(Color(decision.best))
        text = _("The opening favours {best}, so whoever chooses a colour now can get ahead.")
        text = _("The opening is about level, so it is a fair one to propose.") if is_good else text
        numbers = _("The weaker colour has a chance of {value:.0%}.")
    elif decision.act is DecisionKind.COLOUR:
        text = _colour_text(decision)
    elif decision.act is DecisionKind.OFFER:
        text = _("Black offered {chosen}, a poor fifth move, and White may keep just that one.")
        text = _("Black's offers for the fifth move were sound.") if is_good else text
    elif is_good:
        text = _("White kept {chosen}. No other offer was clearly worse for Black.")
    else:
        text = _("White kept {chosen}, but keeping {best} would have left Black with less.")
    shown = with_numbers and (decision.act is DecisionKind.PROPOSAL or not is_good)
    figures = numbers.format(value=decision.value, most=decision.best_value) if shown else ""
    return paragraph([text.format(**fields), figures])


def _colour_text(decision: Decision) -> str:
    choices = {
        "black": _("Taking Black"),
        "white": _("Taking White"),
        "more": _("Placing two more stones"),
        "offer": _("Offering ten fifth moves"),
    }
    if not decision.grade.is_good:
        text = _("{choice} gave the stronger colour, {best}, to the other player.")
        return text.format(choice=choices[decision.chosen], best=side_name(Color(decision.best)))
    is_clear = decision.value > 0.5 + LEVEL
    text = _("{choice} was the right choice.") if is_clear else _("{choice} was a fair choice.")
    return text.format(choice=choices[decision.chosen])
