"""Where the games that are played go: a file for crashes, the records and the rating."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from gomoku import Color, Seat
from records import GameRecord, to_sgf
from storage import parser, plain, write_atomically
from tutor.data.games import SavedGameStore
from tutor.data.merge_rules import DeletionWinsMergeRule
from tutor.data.session import Session
from tutor.data.settings import GAME_TERMS, UserSettings
from tutor.i18n import _
from tutor.jobs.save_queue import SaveQueue
from tutor.play.game import Game, GameTerms, parse_game
from tutor.players.description import SEARCHERS
from tutor.players.game_ratings import RatedResultStore

UNFINISHED = "unfinished"
# A game that ended on one computer has ended.
MERGE_RULE = DeletionWinsMergeRule(f"{UNFINISHED}/*")
_FIRST_OPPONENT = "uct-plain"


def remembered_terms(settings: UserSettings) -> GameTerms:
    with suppress(ValueError):
        return parser(GameTerms)({"opponent": _FIRST_OPPONENT} | settings.get(GAME_TERMS))
    return GameTerms(opponent=_FIRST_OPPONENT)


def opponent_name(opponent: str) -> str:
    if level := GameTerms(opponent=opponent).level:
        return _("Level {number}").format(number=level)
    return _(SEARCHERS[opponent]) if opponent in SEARCHERS else opponent


def player_names(game: Game, user: str) -> dict[Color, str]:
    other = opponent_name(game.terms.opponent) or game.terms.friend or _("Friend")
    return {game.terms.side: user, game.terms.side.opponent: other}


def record_of(game: Game, user: str) -> GameRecord:
    names, terms = player_names(game, user), game.terms
    return game.state.record(
        [names[game.state.color_of(seat)] for seat in Seat],
        date=datetime.fromtimestamp(game.started_at).isoformat(" ", "seconds"),
        event=terms.title,
        human=terms.side if terms.opponent else None,
        opponent=terms.opponent,
        hints=game.hints,
        undos=game.undos,
    )


class PlayedGameSaver:
    """One user's. Every step of a save can be repeated, so a crash or a retry does no harm.

    `on_saved` is one of those steps: it hears of each state of a game, and may hear one twice.
    """

    def __init__(
        self,
        session: Session,
        queue: SaveQueue,
        on_saved: Callable[[Session, Game], None] = lambda _session, _game: None,
    ) -> None:
        self._session, self._queue, self._on_saved = session, queue, on_saved
        self._unfinished = session.space(UNFINISHED)

    def save(self, game: Game) -> None:
        """Returns at once. The queue holds the game until it is on the disk."""
        self._queue.put(game.id, game, self._write)

    def resumable(self, homework: str = "") -> Game | None:
        """The latest unfinished game, a rated one first. One that ended in a crash is saved now."""
        held = {game.id: game for game in self._queue.unsaved(Game)}
        games = self._unfinished.read_all(parse_game) | held
        for game in games.values():
            if game.over or game.abandoned:
                self.save(game)
        running = (game for game in games.values() if not game.over and not game.abandoned)
        matching = (game for game in running if game.terms.homework == homework)
        return max(matching, key=lambda game: (game.is_at_stake, game.started_at), default=None)

    def copy_unsaved(self, path: Path) -> None:
        """Write the games that the data folder could not take to an SGF file somewhere else."""
        records = (record_of(game, self._session.name) for game in self._queue.unsaved(Game))
        write_atomically(path, "".join(map(to_sgf, records)).encode())

    def _write(self, game: Game) -> None:
        session, terms = self._session, game.terms
        if not game.abandoned:
            self._unfinished.write(game.id, plain(game))
        if game.listed or terms.homework or (game.over and game.position.stones):
            self._write_record(game)
        if game.is_real and game.is_rated and terms.level:
            RatedResultStore(session).record(game.id, terms.level, game.score)
        self._on_saved(session, game)
        if game.over:
            session.announce(game)
        if game.over or game.abandoned:
            self._unfinished.delete(game.id)

    def _write_record(self, game: Game) -> None:
        """What the user has added to an earlier save of this game is kept."""
        games, record = SavedGameStore(self._session), record_of(game, self._session.name)
        if game.id in games:
            earlier = games.load(game.id)
            record = replace(record, title=earlier.title, tags=earlier.tags)
            # The clock's times are properties, and no work of the user's.
            notes = (replace(note, properties=()) for _node, note in earlier.tree.notes())
            if len(earlier.tree) > len(earlier.moves) + 1 or any(notes):
                games.save(earlier)
        games.save(record, game.id)
