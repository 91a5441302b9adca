"""Makes again, one at a time, the reviews that an older coach stored."""

from collections.abc import Callable
from functools import partial

from tutor.coach.analysis.game_grader import review_job
from tutor.coach.analysis.review import GameToReview, Review
from tutor.coach.review_store import ReviewStore
from tutor.i18n import _
from tutor.ui.shell.screen import Screen


def refresh_reviews(
    screen: Screen, reviews: ReviewStore, games: list[GameToReview], on_done: Callable[[], object]
) -> None:
    """Each is saved as it ends, so leaving the screen only puts off the rest."""
    waiting = iter(games)

    def review_next(_saved: object = None) -> None:
        if game := next(waiting, None):
            screen.submit(review_job, game, on_done=partial(keep, game))
        else:
            on_done()

    def keep(game: GameToReview, review: Review) -> None:
        screen.run(partial(reviews.keep, game, review), review_next)

    if games:
        screen.app.toast(_("The coach is taking a fresh look at these games…"))
    review_next()
