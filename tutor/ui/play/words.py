"""What the play screen says about a game."""

from gomoku import Color, Ending, OpeningState, Rule, Seat, opening_of
from tutor.common.game_words import opening_name, rule_name
from tutor.common.shape_words import side_name
from tutor.i18n import _
from tutor.play.clocks import NO_CLOCK, time_control
from tutor.play.game import TWO_PEOPLE, Game, GameTerms
from tutor.play.opening_words import news, opening_rule_name
from tutor.play.opponents import character_of_level, opponent_of
from tutor.play.rating_words import why_unrated
from tutor.play.store import player_names
from tutor.play.turns import EngineJobKind, TurnController
from tutor.players import PlayerSpec
from tutor.players.description import SEARCHERS, describe
from tutor.players.levels import LEVELS
from tutor.ui.widgets.shortening import shortened

OPENING_MOVES = 6  # for how long the opening's name is shown


def rule_summary(rule: Rule) -> str:
    return {
        Rule.FREESTYLE: _("Five or more in a row wins."),
        Rule.STANDARD: _("Exactly five in a row wins."),
        Rule.RENJU: _("Black may not make a double three, a double four or an overline."),
    }[rule]


def terms_line(terms: GameTerms) -> str:
    """The size gives way to what is less plain to see."""
    extra = f"{terms.rules.size}×{terms.rules.size}"
    if terms.opening or terms.clock != NO_CLOCK:
        extra = opening_rule_name(terms.opening) if terms.opening else time_control(*terms.clock)
    return f"{rule_name(terms.rules.rule)} · {extra}"


def rating_terms(flow: TurnController) -> str:
    """Said before a game starts."""
    if flow.is_rated:
        return _("This game is rated. A hint or an undo makes it unrated, and a reset loses it.")
    return why_unrated(flow.game) or _("Not rated while “Stop my blunders” is on.")


def names_by_seat(game: Game, user: str) -> list[str]:
    other = opponent_of(game.terms).name
    return [shortened(user if seat is game.seat else other) for seat in Seat]


def opponents(terms: GameTerms) -> dict[str, str]:
    """Every choice by its PLAYER text, the present one among them."""
    known = {
        **{name: _(title) for name, title in SEARCHERS.items()},
        **{f"level{it.number}": character_of_level(it.number).caption for it in LEVELS},
        TWO_PEOPLE: _("Two people at one board"),
    }
    return known | {terms.opponent: known.get(terms.opponent, terms.opponent)}


def about_opponent(terms: GameTerms) -> str:
    if not (terms.level or terms.opponent in SEARCHERS):
        return ""
    text = _("{player}: {description}")
    return text.format(
        player=opponent_of(terms).name, description=describe(PlayerSpec(terms.opponent).for_games())
    )


def headline(flow: TurnController, user: str) -> str:
    game = flow.game
    if flow.waiting is EngineJobKind.GUARD:
        return _("Checking your move…")
    if game.computers_turn and flow.problem:
        return _("The computer cannot move")
    if game.computers_turn:
        return _("Thinking…") if flow.started else _("Press Start")
    if game.terms.opponent:
        return _("Your move")
    if game.opening:
        return _("{side} to move").format(side=names_by_seat(game, user)[game.state.seat_on_turn])
    return _("{side} to move").format(side=_person(game, game.position.to_move, user))


def how_it_opened(game: Game, user: str) -> str:
    """Said until the user has had a move, since the guide has left the screen."""
    terms = game.terms
    if not terms.opening or game.opening or game.played > 1:
        return ""
    play = OpeningState(terms.opening, terms.rules, game.opening_log)
    return news(play, names_by_seat(game, user))


def detail(game: Game) -> str:
    position = game.position
    if not position.moves:
        return rule_summary(position.rules.rule)
    side, move = side_name(position.to_move.opponent), position.moves[-1]
    if move is None:
        return _("{side} passed. A second pass draws the game.").format(side=side)
    text = _("Move {number}: {side} played {point}.")
    text = text.format(number=len(position.moves), side=side, point=move)
    opening = opening_of(position) if len(position.moves) <= OPENING_MOVES else None
    if opening and not game.terms.guided:
        return _("{news} Opening: {name}").format(news=text, name=opening_name(opening))
    return text


def verdict(game: Game, user: str) -> str:
    if game.winner is None:
        return _("A draw")
    if not game.terms.opponent:
        return _("{side} wins").format(side=_person(game, game.winner, user))
    if game.winner is game.terms.side:
        return _("You win!")
    return _("{side} wins").format(side=opponent_of(game.terms).name)


def _person(game: Game, color: Color, user: str) -> str:
    """One of two people: by name if both have one, and otherwise by colour."""
    return shortened(player_names(game, user)[color]) if game.terms.friend else side_name(color)


def ending(game: Game) -> str:
    outcome = game.position.outcome
    if game.out_of_time:
        return _("{side} ran out of time.").format(side=side_name(game.out_of_time))
    if game.agreed_draw:
        return _("The players agreed to a draw.")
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
