"""A game in words: its rules, whose turn it is, its moves and its evaluation."""

from tutor.i18n import N_, _
from tutor.lab.xiangqi.game import XiangqiGame
from tutor.lab.xiangqi.pieces import piece_name
from tutor.lab.xiangqi.state import Xiangqi

RULES = (
    N_(
        "Red moves first. A side with no legal move loses, in check or not. No move may leave your"
        " general attacked, or the two generals facing on an open file."
    ),
    N_(
        "General (G): one step along a line, inside the palace.\n"
        "Advisor (A): one step diagonally, inside the palace.\n"
        "Elephant (E): two steps diagonally over an empty point, never across the river.\n"
        "Horse (H): one step along a line to an empty point, then one diagonally outwards.\n"
        "Chariot (Ch): any distance along a line.\n"
        "Cannon (Ca): as a chariot, but it captures only by jumping exactly one piece.\n"
        "Soldier (S): one step forwards, and across the river also sideways."
    ),
    N_(
        "The game ends when a position comes for the third time. A side that alone gave check with"
        " every move in between loses. Any other repetition is a draw here, even a chase. Sixty"
        " moves each with nothing captured or turned up are a draw too."
    ),
    N_(
        "In cờ úp, all pieces but the generals are shuffled and lie face down. One moves first as"
        " the piece that usually starts on its point, and is then turned up. A face-up advisor may"
        " leave the palace, and a face-up elephant may cross the river. A piece that is captured"
        " face down is shown to both players. A move that showed a piece cannot be taken back."
    ),
)


def status_text(game: XiangqiGame) -> str:
    state = game.state
    if result := state.result:
        endings = {
            1: _("Red wins: {reason}."),
            0: _("Black wins: {reason}."),
            0.5: _("A draw: {reason}."),
        }
        return endings[result.points].format(reason=_(result.ending.value))
    words = [_("Red to move") if state.is_red else _("Black to move")]
    words += [_("Check!")] * state.in_check + [_("Searching…")] * (not game.is_humans_turn(state))
    return " · ".join(words)


def evaluation_rows(state: Xiangqi) -> list[list[str]]:
    red, black = state.parts(True), state.parts(False)
    names = _("Material"), _("Placement"), _("Mobility"), _("Total")
    rows = zip(names, (*red, sum(red)), (*black, sum(black)), strict=True)
    return [
        [_("Evaluation"), _("Red"), _("Black"), _("Red's lead")],
        *([name, str(own), str(other), f"{own - other:+d}"] for name, own, other in rows),
    ]


def moves_text(game: XiangqiGame) -> str:
    lines = []
    for number, (move, shown, captured, after) in enumerate(game.played, 1):
        text = f"{number}. {piece_name(after.board[move.target])} {move}"
        if captured:
            text += f" × {piece_name(captured)}"
        lines.append(f"{text} ({_('turned up')})" if shown else text)
    return "\n".join(lines)


def unseen_text(state: Xiangqi) -> str:
    """What each side's face-down pieces may be."""
    lines = []
    for side, is_own in ((_("Red"), str.isupper), (_("Black"), str.islower)):
        kinds = dict.fromkeys(filter(is_own, state.unseen))
        if pieces := ", ".join(f"{piece_name(kind)} {state.unseen.count(kind)}" for kind in kinds):
            lines.append(_("{side}, not yet seen: {pieces}").format(side=side, pieces=pieces))
    return "\n".join(lines)
