"""What the play screen says about a game."""

from gomoku import Color, Ending, Rule, opening_of
from tutor.coach.sentences import opening_name, rule_name, side_name
from tutor.i18n import _
from tutor.play.game import TWO_PEOPLE, Game
from tutor.play.store import player_names
from tutor.play.turns import GameFlow, Wait
from tutor.players.levels import LEVELS


def rule_summary(rule: Rule) -> str:
    return {
        Rule.FREESTYLE: _("Five or more in a row wins."),
        Rule.STANDARD: _("Exactly five in a row wins."),
        Rule.RENJU: _("Black may not make a double three, a double four or an overline."),
    }[rule]


def opponents() -> dict[str, str]:
    label = _("Level {number}: {name}")
    return {
        "uct": _("UCT algorithm"),
        "classic": _("Classic algorithm (alpha-beta)"),
        "uct-plain": _("Plain UCT algorithm (textbook)"),
        **{f"level{it.number}": label.format(number=it.number, name=it.name) for it in LEVELS},
        TWO_PEOPLE: _("Two people at one board"),
    }


def headline(flow: GameFlow) -> str:
    game = flow.game
    if game.over:
        return _verdict(game)
    if flow.waiting is Wait.GUARD:
        return _("Checking your move…")
    if game.computers_turn and flow.problem:
        return _("The computer cannot move")
    if game.computers_turn:
        return _("Thinking…") if flow.started else _("Press Start")
    if game.terms.opponent:
        return _("Your move")
    return _("{side} to move").format(side=side_name(game.position.to_move))


def detail(game: Game) -> str:
    position = game.position
    if game.over:
        return _ending(game)
    if not position.moves:
        return rule_summary(position.rules.rule)
    side, move = side_name(position.to_move.opponent), position.moves[-1]
    if move is None:
        return _("{side} passed. A second pass draws the game.").format(side=side)
    text = _("Move {number}: {side} played {point}.")
    return text.format(number=len(position.moves), side=side, point=move)


def caption(game: Game, user: str) -> str:
    rules, opening = game.position.rules, opening_of(game.position)
    parts = [rule_name(rules.rule), f"{rules.size}×{rules.size}"]
    names = player_names(game, user)
    players = _("Black: {black} · White: {white}")
    players = players.format(black=names[Color.BLACK], white=names[Color.WHITE])
    return players + "\n" + " · ".join([*parts, opening_name(opening)] if opening else parts)


def _verdict(game: Game) -> str:
    if game.winner is None:
        return _("A draw")
    if not game.terms.opponent:
        return _("{side} wins").format(side=side_name(game.winner))
    return _("You win!") if game.winner is game.terms.side else _("The computer wins")


def _ending(game: Game) -> str:
    outcome = game.position.outcome
    if outcome is None:
        return _("{side} resigned.").format(side=side_name(game.resigned or game.terms.side))
    if outcome.winner and outcome.line:
        text = _("{side} made five, from {start} to {end}.")
        return text.format(
            side=side_name(outcome.winner), start=min(outcome.line), end=max(outcome.line)
        )
    return {
        Ending.FORBIDDEN_MOVE: _("Black played a forbidden move."),
        Ending.FULL_BOARD: _("The board is full."),
        Ending.TWO_PASSES: _("Both sides passed."),
    }[outcome.ending]
