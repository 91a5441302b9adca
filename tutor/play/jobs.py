"""What a game asks of the engine process."""

import time
from dataclasses import replace

from gomoku import Analysis, Limit, Move, OpeningState, Position, Rules
from tutor.coach.analysis import blunder_guard
from tutor.coach.analysis.findings import Finding
from tutor.coach.analysis.hints import suggest_move
from tutor.coach.text.hints import Hint
from tutor.common.audience import Audience
from tutor.jobs.engine_worker import JobContext
from tutor.play.game import GameTerms
from tutor.players import create_player, parse_player
from tutor.players.fair_starts import fair_start
from tutor.players.jobs import kept_player
from tutor.players.lost_game_memory import Experience
from tutor.players.opening_player import OpeningRulePlayer, opening_limit

REPORT_SECONDS = 0.1


def choose_move(
    context: JobContext,
    terms: GameTerms,
    position: Position,
    seed: int,
    least_seconds: float,
    experience: Experience | None = None,
) -> Analysis:
    """A reply takes at least `least_seconds`, since an instant one is easy to overlook."""
    started = reported = time.monotonic()

    def report(analysis: Analysis) -> None:
        nonlocal reported
        if time.monotonic() - reported >= REPORT_SECONDS:
            reported = time.monotonic()
            context.report(replace(analysis, candidates=()))

    # A level has its own budget of nodes. No clock may cut it short, or a slow PC would weaken it.
    limit = Limit(nodes=1) if terms.level else Limit(terms.seconds)
    if experience:
        player = create_player(terms.opponent, experience=experience)
    else:
        player = kept_player(context, str(parse_player(terms.opponent).for_games()), seed)
    analysis = player.analyse(position, limit, stop=context.stop, on_progress=report)
    context.stop.wait(started + least_seconds - time.monotonic())
    return analysis


def take_opening_turn(
    context: JobContext, terms: GameTerms, play: OpeningState, seed: int, least_seconds: float
) -> OpeningState:
    started, limit = time.monotonic(), opening_limit(terms.level, Limit(terms.seconds))
    after = OpeningRulePlayer(seed, context.stop).take_turn(play, limit)
    context.stop.wait(started + least_seconds - time.monotonic())
    return after


def learn_from_loss(context: JobContext, experience: Experience, final: Position) -> int:
    return experience.learn(final, context.stop)


def find_fair_start(context: JobContext, rules: Rules) -> Position:
    return fair_start(rules, stop=context.stop)


def find_hint(context: JobContext, position: Position) -> Hint:
    return Hint.of(suggest_move(position, stop=context.stop))


def check_move(
    context: JobContext, position: Position, move: Move, audience: Audience
) -> Finding | None:
    return blunder_guard.check_move(position, move, audience, stop=context.stop)
