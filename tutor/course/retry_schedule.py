"""When a mistake comes back. FSRS does the scheduling, replayed from the pupil's attempts."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from tutor.course.exercises import Attempt

# Whatever is missed comes back in the same lesson; whatever is solved, even with hints,
# waits for a day or more.
RELEARNING_WAIT = timedelta(minutes=10)


def due_time(attempts: Iterable[Attempt]) -> float:
    """When the exercise of these attempts is next due; 0 if it was never tried."""
    attempts = sorted(attempts, key=lambda attempt: attempt.at)
    if not attempts:
        return 0.0
    if attempts[-1].wrong_moves or not attempts[-1].solved:
        return attempts[-1].at + RELEARNING_WAIT.total_seconds()
    from fsrs import Card, Rating, Scheduler

    scheduler = Scheduler(learning_steps=[], relearning_steps=[], enable_fuzzing=False)
    card = Card(card_id=0, due=datetime.fromtimestamp(0, UTC))
    for attempt in attempts:
        recall = {1.0: Rating.Good, 0.5: Rating.Hard}.get(attempt.score, Rating.Again)
        card, _log = scheduler.review_card(card, recall, datetime.fromtimestamp(attempt.at, UTC))
    return card.due.timestamp()
