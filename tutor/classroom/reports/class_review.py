"""Reviewing all of a class's games on every core. Each is saved as it ends, so a run resumes."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import closing
from itertools import islice
from typing import TypeVar

from accounts import Account
from gomoku import StopSignal
from tutor.classroom.errors import ClassroomError
from tutor.classroom.reports.review_cache import cached_reviews, played_game, side_of
from tutor.classroom.roster.classroom import Classroom
from tutor.coach.analysis.game_grader import review_game
from tutor.coach.analysis.review import GameToReview, Review
from tutor.coach.review_store import ReviewStore
from tutor.data.games import SavedGameStore
from tutor.jobs.process_pool import WorkerProcessPool

K = TypeVar("K")

_POLL_SECONDS = 0.1


def review_class(
    classroom: Classroom,
    *,
    jobs: int | None = None,
    stop: StopSignal | None = None,
    on_progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> tuple[int, int]:
    """Gives the number of games that were dealt with, and the number that were waiting."""
    session, done = classroom.session, 0
    # A game between classmates is in the records of both, and is reviewed once.
    waiting: dict[str, list[Account]] = {}
    for pupil in classroom.pupils():
        cached = cached_reviews(session, pupil.id)
        for game_id in (*cached.waiting, *cached.outdated):
            waiting.setdefault(game_id, []).append(pupil)

    def finish(game_id: str, review: Review | None = None) -> None:
        nonlocal done
        for pupil in waiting[game_id]:
            # Read again: a game that its pupil has played on meanwhile stays waiting.
            record = review and played_game(SavedGameStore(session, pupil.id), game_id)
            if review and record and record.played() == review.final:
                side, at = side_of(record, pupil.name), GameToReview.of(record).played_at
                ReviewStore(session, pupil.id).save(review, game_id, side, at)
        done += 1
        on_progress(done, len(waiting))

    def unreviewed() -> Iterator[tuple[str, GameToReview]]:
        for game_id, (pupil, *_others) in waiting.items():
            if stop and stop.is_set():
                return
            if (record := played_game(SavedGameStore(session, pupil.id), game_id)) is None:
                finish(game_id)
                continue
            subject = GameToReview.of(record)
            review = ReviewStore(session, pupil.id).load(subject.final, subject.tournament_opening)
            if review:  # only renamed, say
                finish(game_id, review)
            else:
                yield game_id, subject

    on_progress(0, len(waiting))
    with closing(review_all(unreviewed(), stop, jobs)) as reviews:
        for game_id, review in reviews:
            finish(game_id, review)
    return done, len(waiting)


def review_all(
    games: Iterable[tuple[K, GameToReview]], stop: StopSignal | None = None, jobs: int | None = None
) -> Generator[tuple[K, Review], None, None]:
    """Reviews in the order in which they end. Processes start only when there is work for them."""
    jobs = jobs or os.cpu_count() or 1
    queue, pool = iter(games), WorkerProcessPool(jobs)
    running: dict[Future[Review], K] = {}
    try:
        while not (stop and stop.is_set()):
            for key, subject in islice(queue, 2 * jobs - len(running)):
                running[pool.submit(_review, subject)] = key
            if not running:
                return
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    except BrokenExecutor as error:
        raise ClassroomError(
            "A reviewing process stopped, perhaps for lack of memory. "
            "The finished reviews are kept: start again to do the rest."
        ) from error
    finally:
        pool.close()


def _review(subject: GameToReview) -> Review:
    return review_game(subject.final, subject.tournament_opening, stop=WorkerProcessPool.stopped)
