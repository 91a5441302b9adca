"""The turns of a game: the user's moves, the computer's replies, hints and the guard."""

from __future__ import annotations

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any

from gomoku import Analysis, Color, Move, OpeningState, Point, Position
from tutor.coach.analysis.findings import Finding
from tutor.coach.text.hints import STEPS, Hint
from tutor.common.audience import Audience
from tutor.common.threats import threat_marks
from tutor.jobs.engine_process import EngineProcess, EngineRequest
from tutor.jobs.engine_worker import Job
from tutor.play import jobs
from tutor.play.clocks import thinking_seconds
from tutor.play.game import Game, GameActionRefusedError, GameTerms
from tutor.players.lost_game_memory import Experience
from tutor.players.spec import LEARNING_LEVEL

LEAST_REPLY_SECONDS = 0.3
DRAW_FROM_MOVE = 30
CONTENT_WITH_DRAW = 0.55  # the most chance to win that the computer gives up


class EngineJobKind(Enum):
    """What the engine is working on."""

    REPLY = auto()
    HINT = auto()
    GUARD = auto()


@dataclass(frozen=True)
class MoveHeldByGuard:
    """A move that the guard is checking, or has stopped because of `finding`."""

    point: Point
    finding: Finding | None = None


class TurnController:
    """Calls `save` with every new state of the game, and `on_change` when there is news to show.

    At most one request is with the engine, and every change of the game cancels it first, so an
    answer can only reach the position that asked for it.
    """

    def __init__(
        self,
        engine: EngineProcess,
        game: Game,
        save: Callable[[Game], object],
        experience: Experience | None = None,
    ) -> None:
        self._engine, self._save, self._experience = engine, save, experience
        self._request: EngineRequest | None = None
        self._on_change: Callable[[], object] | None = None
        self._clock = time.monotonic()
        self.game, self.started = game, False
        self.guarded = self.marks_threats = False
        self.audience = Audience.IMPROVER
        self.waiting: EngineJobKind | None = None
        self.problem: Exception | None = None
        self.analysis: Analysis | None = None
        self.last_search: Analysis | None = None  # of a move that was neither forced nor proved
        self.held: MoveHeldByGuard | None = None
        self.hint: Hint | None = None
        self.hint_step = 0
        self._set_up(game, started=game.is_under_way)

    def attach(self, on_change: Callable[[], object]) -> None:
        """The game is on the screen: its clock runs, and the computer may move."""
        self._on_change = on_change
        self._clock = self._ticked = time.monotonic()
        self.proceed()

    def detach(self) -> None:
        if self.game.clock and self.started and not self.game.over and self.tick():
            self._store(self.game)
        self._on_change = None
        if self.waiting is EngineJobKind.GUARD:
            self.held = None
        self._cancel()

    # Beginning and ending

    def begin(self, game: Game, *, started: bool = True) -> None:
        """Give up the present game for another. Until it is `started`, the computer waits.

        To give up a rated game is to resign it.
        """
        if self.game.is_at_stake:
            self._store(self.game.resign())
        elif not self.game.over and self._stored:
            self._save(replace(self.game, abandoned=True))
        self._set_up(game, started)
        self._clear()
        if self._stored:
            self._save(game)
        self.proceed()

    def reset(self, terms: GameTerms) -> None:
        self.begin(Game.new(terms), started=False)

    def resign(self) -> None:
        if self.tick():
            self._advance(self.game.resign())

    @property
    def may_offer_draw(self) -> bool:
        game = self.game
        return game.users_turn and game.played > 0 and not game.terms.homework

    def offer_draw(self) -> bool:
        """Whether it is taken. Two people have agreed already, and the computer judges the game."""
        game, chance = self.game, self.analysis.win_rate if self.analysis else 1
        is_content = len(game.position.moves) >= DRAW_FROM_MOVE and chance <= CONTENT_WITH_DRAW
        if self.may_offer_draw and (is_content or not game.terms.opponent) and self.tick():
            self._advance(replace(self.game, agreed_draw=True))
        return self.game.agreed_draw

    def tick(self) -> bool:
        """Run the clock up to now. False if that has ended the game.

        It stands while the game is off the screen, and while the engine cannot answer.
        """
        now, game = time.monotonic(), self.game
        elapsed, self._ticked = now - self._ticked, now
        if not (game.clock and self._on_change and self.started) or game.over:
            return True
        if game.users_turn or (self._engine.status.ready and not self.problem):
            self.game = game.spend(elapsed)
        if self.game.over:
            self._advance(self.game)
        return not self.game.over

    def list_in_records(self) -> None:
        self._store(replace(self.game, listed=True))
        self._tell()

    # Moves

    def play(self, move: Move) -> None:
        """The user's move. It is ignored out of turn; an illegal one raises IllegalMoveError."""
        if self.game.opening:
            self.answer(str(move))
            return
        if not self.game.users_turn or self.waiting is EngineJobKind.GUARD or not self.tick():
            return
        if self.marks_threats and threat_marks(self.game.position):
            self.game = self.game.tried(None)  # It says nothing of what the user would have seen.
        after = self.game.play(move)
        if move and self.guarded and self.game.terms.allows_guard and not after.over:
            self._cancel()
            self.accept_help()
            self.held = MoveHeldByGuard(move)
            question = self.game.position, move, self.audience
            self._ask(EngineJobKind.GUARD, jobs.check_move, self._checked, *question)
        else:
            self._advance(after)

    def answer(self, answer: str) -> None:
        """The user's next step of the opening. A wrong one raises IllegalMoveError."""
        if self.game.users_turn and self.tick() and (play := self.game.opening):
            self._advance(self.game.open_with(play.answer(answer)))

    def undo(self) -> None:
        if self.held:
            self.withdraw()
            return
        if not self.tick():
            return
        game = self.game.undo()
        self.analysis = None
        self._advance(game)

    def set_players(self, opponent: str, side: Color, seconds: float, friend: str = "") -> None:
        """Takes effect at once, also in the middle of a search."""
        if self.game.over:
            return
        game = self.game.with_players(opponent, side, seconds, friend)
        if (opponent, side) != (self.game.terms.opponent, self.game.terms.side):
            self.analysis = self.last_search = None
        self._clear()
        self._store(game)
        self.proceed()

    def hurry(self) -> None:
        """Have the computer play the best move it has so far."""
        if self._request and self.waiting is EngineJobKind.REPLY and not self.game.terms.level:
            self._request.stop()

    def proceed(self) -> None:
        """Let the computer move if it is due to. After a `problem`, this tries again."""
        game, self.problem = self.game, None
        if not (self._on_change and self.started and game.computers_turn) or self.waiting:
            self._tell()
            return
        terms, least_seconds = game.terms, LEAST_REPLY_SECONDS
        if game.clock:
            terms = replace(terms, seconds=thinking_seconds(game.clock, game.state.seat_on_turn))
            least_seconds = min(least_seconds, terms.seconds)
        ask, pace = partial(self._ask, EngineJobKind.REPLY), (self._seed, least_seconds)
        if game.opening:
            ask(jobs.take_opening_turn, self._opened, terms, game.opening, *pace)
        else:
            ask(jobs.choose_move, self._replied, terms, game.position, *pace, self._memory)

    @property
    def _memory(self) -> Experience | None:
        return self._experience if self.game.terms.opponent == LEARNING_LEVEL else None

    def _learn(self) -> None:
        """In a lane of its own, so that nothing waits. Saving the game reports a failing folder."""
        game = self.game
        if self._memory and game.winner is game.terms.side and not game.out_of_time:
            self._engine.submit(
                jobs.learn_from_loss,
                self._memory,
                self.game.position,
                on_done=lambda _count: None,
                on_error=lambda _error: None,
                lane="experience",
            )

    def _replied(self, analysis: Analysis) -> None:
        self.analysis = analysis
        if analysis.nodes > 1 and not analysis.plies_to_win:
            self.last_search = analysis
        if self.tick():
            has_proof = bool(analysis.plies_to_win) and analysis.win_rate > 0.5
            self._advance(replace(self.game.play(analysis.move), faces_proof=has_proof))

    def _opened(self, play: OpeningState) -> None:
        if self.tick():
            self._advance(self.game.open_with(play))

    def _thinking(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._tell()

    # The coach

    @property
    def is_rated(self) -> bool:
        """The guard would stop only losses from counting, so no guarded game is rated."""
        return self.game.is_rated and not (self.guarded and self.game.terms.allows_guard)

    def accept_help(self) -> None:
        if self.game.is_rated and not self.game.over:
            self._store(replace(self.game, assisted=True))

    def resign_and_play_on(self) -> None:
        """The loss is saved, and the same position stays on the board as an unrated game."""
        if self.game.is_at_stake:
            self.begin(self.game.unrated_copy())

    @property
    def can_hint(self) -> bool:
        if not self.game.users_turn or self.waiting or self.game.opening:
            return False
        return self.hint_step < STEPS if self.hint else self.game.hints_left != 0

    def next_hint(self) -> None:
        """The next of the three steps. Together they count as one hint."""
        if not self.can_hint:
            raise GameActionRefusedError("no hint is available now")
        self.held = None
        if self.hint:
            self.hint_step += 1
            self._tell()
        else:
            self._ask(EngineJobKind.HINT, jobs.find_hint, self._hinted, self.game.position)

    def insist(self) -> None:
        """Play the move that the guard holds."""
        if (held := self.held) and self.tick():
            self._advance(self.game.play(held.point))

    def withdraw(self) -> None:
        self._cancel()
        self.held = None
        self._tell()

    def _hinted(self, hint: Hint) -> None:
        self.hint, self.hint_step = hint, 1
        self._count_hint(None)

    def _checked(self, finding: Finding | None) -> None:
        if finding and self.held:
            self.held = replace(self.held, finding=finding)
            self._count_hint(self.held.point)
        else:
            self.insist()

    def _count_hint(self, tried: Move) -> None:
        self._store(replace(self.game.tried(tried), hints=self.game.hints + 1))
        self._tell()

    # Keeping the parts in step

    @property
    def shown(self) -> Position:
        """The position to draw: the game's, with the move that the guard holds."""
        return self.game.position.play(self.held.point) if self.held else self.game.position

    def _set_up(self, game: Game, started: bool) -> None:
        self.game, self.started, self._stored = game, started, _worth_storing(game)
        self.analysis = self.last_search = None
        self._seed = random.getrandbits(30)  # new for each game, so no memorised line repeats
        self._clock = self._ticked = time.monotonic()

    def _advance(self, game: Game) -> None:
        self._clear()
        self.started = True
        self._store(game)
        self._learn()
        self.proceed()

    def _store(self, game: Game) -> None:
        now = time.monotonic()
        self.game, self._clock = replace(game, seconds=game.seconds + now - self._clock), now
        self._stored = self._stored or _worth_storing(game)
        if self._stored:
            self._save(self.game)

    def _clear(self) -> None:
        self._cancel()
        self.held, self.hint, self.hint_step = None, None, 0

    def _cancel(self) -> None:
        if self._request:
            self._request.cancel()
        self._request = self.waiting = None

    def _ask(
        self, wait: EngineJobKind, job: Job, on_done: Callable[[Any], None], *arguments: Any
    ) -> None:
        def done(answer: object) -> None:
            self._request = self.waiting = None
            on_done(answer)

        self.waiting, self.problem = wait, None
        self._request = self._engine.submit(
            job, *arguments, on_done=done, on_progress=self._thinking, on_error=self._failed
        )
        self._tell()

    def _failed(self, error: Exception) -> None:
        """A guard that cannot check a move must not keep the user from playing it."""
        self._request = self.waiting = None
        self.insist()
        self.problem = error
        self._tell()

    def _tell(self) -> None:
        if self._on_change:
            self._on_change()


def _worth_storing(game: Game) -> bool:
    return bool(game.is_under_way or game.hints or game.undos or game.resigned or game.listed)
