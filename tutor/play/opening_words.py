"""What a pupil is told at each step of a tournament opening."""

from collections.abc import Sequence

from gomoku import Color, OpeningRule, OpeningState, OpeningStep, Rule, Seat
from tutor.common.shape_words import paragraph, side_name
from tutor.i18n import N_, _, ngettext

_RULES = {
    OpeningRule.SWAP: (
        N_("Swap after the first move"),
        N_("One player places a black stone. The other then chooses a colour."),
    ),
    OpeningRule.SWAP2: (
        N_("Swap2"),
        N_("One player places three stones. The other chooses a colour, or adds two more first."),
    ),
    OpeningRule.RIF: (
        N_("RIF (two fifth moves)"),
        N_("After three stones the colours may be swapped. Black then offers two fifth moves."),
    ),
    OpeningRule.YAMAGUCHI: (
        N_("Yamaguchi"),
        N_("The opener places three stones and says how many fifth moves Black must offer."),
    ),
    OpeningRule.SOOSYRV8: (
        N_("Soosyrv-8"),
        N_("The colours may be swapped after moves 3 and 4. Black offers up to eight fifth moves."),
    ),
    OpeningRule.TARAGUCHI10: (
        N_("Taraguchi-10"),
        N_("The colours may be swapped after each of the first five stones."),
    ),
}
_CHOICES = {
    "black": N_("Take Black"),
    "white": N_("Take White"),
    "more": N_("Add two stones"),
    "offer": N_("Offer ten fifth moves"),
}


def opening_rule_name(rule: OpeningRule) -> str:
    return _(_RULES[rule][0])


def opening_rule_names() -> dict[OpeningRule | None, str]:
    return {None: _("No opening rule"), **{rule: opening_rule_name(rule) for rule in OpeningRule}}


def usual_rule(opening: OpeningRule | None) -> Rule | None:
    """What tournaments play it with. The first swap has no one custom."""
    if opening in (None, OpeningRule.SWAP):
        return None
    return Rule.STANDARD if opening is OpeningRule.SWAP2 else Rule.RENJU


def opening_rule_summary(rule: OpeningRule) -> str:
    return _(_RULES[rule][1])


def choice_label(answer: str) -> str:
    return _(_CHOICES[answer]) if answer in _CHOICES else answer


def instruction(play: OpeningState) -> tuple[str, str]:
    """What the player on turn must do, and a tip on doing it well."""
    assert play.turn
    match play.turn.step:
        case OpeningStep.PLACE:
            return _placing(play), _placing_tip(play)
        case OpeningStep.CHOOSE:
            return _("Which colour do you want?"), _choosing_tip(play)
        case OpeningStep.DECLARE:
            tip = _("The more moves Black must offer, the better for White. Keep it fair.")
            return _("How many fifth moves must Black offer?"), tip
        case OpeningStep.OFFER:
            text = _("Offer fifth move {number} of {total}.")
            tip = _("White keeps the weakest one. Mirror images do not count twice.")
            return text.format(number=len(play.offers) + 1, total=play.offers_due), tip
    tip = _("Keep the one that helps Black least. The others are taken away.")
    return _("Click the fifth move that stays."), tip


def _placing(play: OpeningState) -> str:
    reach, number = play.turn and play.turn.reach, len(play.position.moves) + 1
    is_black = play.position.to_move is Color.BLACK
    if reach == 0:
        return _("Place stone 1, a black one, in the centre.")
    if is_black:
        text = _("Place stone {number}, a black one, inside the frame.") if reach else ""
        text = text or _("Place stone {number}, a black one, anywhere.")
    else:
        text = _("Place stone {number}, a white one, inside the frame.") if reach else ""
        text = text or _("Place stone {number}, a white one, anywhere.")
    return text.format(number=number)


def _placing_tip(play: OpeningState) -> str:
    if play.settled_at and play.rule in (OpeningRule.RIF, OpeningRule.YAMAGUCHI):
        return _("You are White now, so play the best move that you can find.")
    return _("Your opponent will choose a colour, so keep the two sides even.")


def _choosing_tip(play: OpeningState) -> str:
    facts = [_("{side} moves next.").format(side=side_name(play.position.to_move))]
    if play.offers_due:
        text = ngettext(
            "Black must offer {count} fifth move.",
            "Black must offer {count} fifth moves.",
            play.offers_due,
        )
        facts.append(text.format(count=play.offers_due))
    if "more" in play.answers():
        facts.append(_("If you add two stones, your opponent chooses instead."))
    if "offer" in play.answers():
        facts.append(_("If you offer ten, you stay Black and nobody can swap again."))
    return paragraph(facts)


def news(play: OpeningState, names: Sequence[str]) -> str:
    """What the last player decided in their turn, where the stones do not show it."""
    lines: list[str] = []
    actor: Seat | None = None
    for count, answer in enumerate(play.log):
        turn = OpeningState(play.rule, play.rules, play.log[:count]).turn
        assert turn
        if turn.seat is not actor:
            actor, lines = turn.seat, []
        if text := _decision(turn.step, answer):
            lines.append(text.format(name=names[turn.seat], answer=answer))
    return paragraph(lines)


def _decision(step: OpeningStep, answer: str) -> str:
    if step is OpeningStep.DECLARE:
        return _("{name} set the number of fifth moves at {answer}.")
    if step is OpeningStep.PICK:
        return _("{name} kept {answer}.")
    decisions = {
        "black": _("{name} took Black."),
        "white": _("{name} took White."),
        "more": _("{name} chose to add two stones."),
        "offer": _("{name} chose to offer ten fifth moves."),
    }
    return decisions.get(answer, "")
