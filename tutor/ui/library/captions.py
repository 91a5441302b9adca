"""What the records list and the study board say of a record, and of the position shown."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from gomoku import (
    OPENINGS,
    Color,
    Ending,
    Foul,
    OpeningState,
    Position,
    Symmetry,
    format_move,
    opening_of,
)
from records import GameEntry, GameRecord, Result
from tutor.common.game_words import legible, opening_name, outcome_name, rule_name
from tutor.common.shape_words import paragraph, side_name
from tutor.i18n import N_, _
from tutor.library.study import Study
from tutor.play.opening_words import news, opening_rule_name
from tutor.ui.widgets.table import TableColumn

GRADE_SIGNS = {2: "!!", 1: "!", 0: "=", -1: "?", -2: "??"}

_OPENINGS = {opening.code: opening for opening in OPENINGS}
_NAMED_MOVES = 3
_FOULS = {
    Foul.DOUBLE_THREE: N_("White wins: Black played a forbidden double three"),
    Foul.DOUBLE_FOUR: N_("White wins: Black played a forbidden double four"),
    Foul.OVERLINE: N_("White wins: Black played a forbidden overline"),
}


def state_of(position: Position) -> str:
    """Who is to move, or how the game ended."""
    outcome, last = position.outcome, next(reversed(position.moves), None)
    if outcome and last and outcome.ending is Ending.FORBIDDEN_MOVE:
        foul = position.rewind(-1).foul(last)
        assert foul
        return _(_FOULS[foul])
    return outcome_name(outcome) or _("{side} to move").format(side=side_name(position.to_move))


def caption(record: GameRecord, node: int) -> str:
    """The opening is that of the line through the node, once no fork can change it."""
    tree = record.tree
    while tree.depth(node) < _NAMED_MOVES and len(tree.children(node)) == 1:
        node += 1
    opening = opening_of(record.position(node))
    facts = [
        players_of(record) if record.title else "",
        result_names()[record.result] if record.result else "",
        f"{rule_name(record.rules.rule)} {record.rules.size}×{record.rules.size}",
        opening_rule_name(record.opening_rule) if record.opening_rule else "",
        opening_name(opening) if opening else "",
        record.date[:16],
        record.event,
    ]
    if record.hints or record.undos:
        used = _("Hints: {hints} · Undos: {undos}")
        facts.append(used.format(hints=record.hints, undos=record.undos))
    return " · ".join(fact[:80] for fact in facts if fact)


def place_of(study: Study) -> str:
    tree, node, position, grade = study.record.tree, study.node, study.position, study.note.grade
    if not node:
        return state_of(position)
    place = f"{tree.depth(node)} / {tree.depth(tree.leaf(node))}"
    move = legible(format_move(tree.move(node))) + ("" if grade is None else GRADE_SIGNS[grade])
    return " · ".join((place, move, outcome_name(position.outcome) or state_of(position)))


def news_of(study: Study) -> str:
    """What the stones alone do not show."""
    position = study.position
    if position.outcome and position.outcome.ending is Ending.FORBIDDEN_MOVE:
        return state_of(position)
    if study.came_by and study.came_by.symmetry != Symmetry():
        return _("The tree has this position turned or mirrored, so the letters have turned.")
    if study.came_by:
        return _("The tree has this position by another order of moves.")
    legend = _("Dots are known moves. Rings lead into another line.") if study.is_library else ""
    return _opening_news(study.record, study.node) or legend


def _opening_news(record: GameRecord, node: int) -> str:
    """The swaps and offers that were made with the stones as they stand at a node."""
    play = record.opening
    if play is None or node > len(play.position.moves):
        return ""
    names = [_("The opener"), _("The other player")]
    if play.turn is None and record.black and record.white:  # only then are the colours final
        names[play.black], names[play.black.other] = record.black[:30], record.white[:30]
    said: list[str] = []
    for step in _steps(play):
        if len(step.position.moves) == node:
            # The news of a turn grows with each of its answers.
            text = news(step, names)
            said = [*(each for each in said if each not in text), text]
    if play.offers and node in (4, 5):
        offers = " ".join(map(str, play.offers))
        said.append(_("Fifth moves offered: {moves}").format(moves=offers))
    return legible(paragraph(said))


def _steps(play: OpeningState) -> Iterator[OpeningState]:
    """The opening after each answer that did more than place a stone."""
    before = replace(play, log=())
    for answer in play.log:
        after = before.answer(answer)
        if before.turn and before.turn.choices:
            yield after
        before = after


def result_names() -> dict[Result | None, str]:
    wins: dict[Result | None, str]
    wins = {Result.won_by(side): _("{side} wins").format(side=side_name(side)) for side in Color}
    return {**wins, Result.DRAW: _("Draw"), None: _("No result")}


def title_of(game: GameEntry | GameRecord) -> str:
    if game.title or not (game.black or game.white):
        return game.title or _("Untitled")
    return players_of(game)


def players_of(game: GameEntry | GameRecord) -> str:
    return f"● {game.black or '?'}  ○ {game.white or '?'}" if game.black or game.white else ""


def _opening_of(entry: GameEntry) -> str:
    return opening_name(_OPENINGS[entry.opening]) if entry.opening in _OPENINGS else ""


def _listed_title(entry: GameEntry) -> str:
    return entry.title or entry.event or _opening_of(entry) or _("Untitled")


def summary_of(entry: GameEntry) -> str:
    opening = _opening_of(entry)
    lines = [
        " · ".join(filter(None, (rule_name(entry.rule), f"{entry.size}×{entry.size}", opening)))
    ]
    if entry.nodes > entry.length:
        lines.append(_("Moves with variations: {count}").format(count=f"{entry.nodes:,}"))
    if entry.opponent:
        used = _("Hints: {hints} · Undos: {undos}")
        lines.append(used.format(hints=entry.hints, undos=entry.undos))
    return "\n".join(lines)


def game_columns(entry_of: Callable[[Any], GameEntry]) -> list[TableColumn[Any]]:
    """The columns of any table whose rows lead to stored games."""
    results = result_names() | {None: ""}
    return [
        TableColumn(_("Title"), lambda row: _listed_title(entry_of(row)), 130),
        TableColumn(_("Black"), lambda row: entry_of(row).black, 100),
        TableColumn(_("White"), lambda row: entry_of(row).white, 100),
        TableColumn(_("Result"), lambda row: results[entry_of(row).result], 88),
        TableColumn(_("Date"), lambda row: entry_of(row).date[:16], 128),
    ]
