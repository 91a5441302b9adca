"""Turns self-play games into what the spatial network learns from."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numba
import numpy as np

from engine.kernels import (
    CODES,
    DECIDED,
    MARGIN,
    MESSAGE_REACH,
    MESSAGES,
    STRIDE,
    Array,
    Board,
    BoardHolder,
    cell_of,
    evaluate,
    messages,
    priors_of,
    setting_of,
    with_network,
)
from training.self_play import SelfPlayGame, candidate_cells
from training.training_positions import quiet_positions

SIZE = 15
POINTS = SIZE * SIZE
NO_CHOICE = -100
NO_CANDIDATE = -1500
"""As a prior: too low for any correction to bring the move back."""
ROWS_A_MESSAGE = 2 * (MESSAGE_REACH + 1)
"""A vector for each distance along a straight line, then along a diagonal."""
_WIDE = SIZE + 2 * MESSAGE_REACH
_STEPS = (1, _WIDE, _WIDE + 1, 1 - _WIDE)
_CELLS = (STRIDE * (MARGIN + np.arange(SIZE)[:, None]) + MARGIN + np.arange(SIZE)).ravel()


class SpatialSamples(NamedTuple):
    """A row a position. The network corrects `scores` and `priors`, which come from the shapes."""

    codes: Array
    """The mover's and the waiter's code on each point."""
    settings: Array
    scores: Array
    priors: Array
    targets: Array
    choices: Array

    def rows(self, which: Array) -> "SpatialSamples":
        return SpatialSamples(*(column[which] for column in self))


@cache
def _holder() -> BoardHolder:
    return BoardHolder(with_network({}))


def samples_of(games: Iterable[SelfPlayGame]) -> SpatialSamples:
    rows = [
        _sample(board, cell_of(best), target, is_lost=score < -DECIDED)
        for board, best, score, target in quiet_positions(_holder(), games)
    ]
    return SpatialSamples(*map(np.array, zip(*rows, strict=True)))


def _sample(board: Board, best: int, target: float, is_lost: bool) -> tuple[object, ...]:
    cells, priors = candidate_cells(board), np.full(STRIDE * STRIDE, NO_CANDIDATE, np.int16)
    priors[cells] = priors_of(board, cells)
    choice = int(np.searchsorted(_CELLS, best)) if best in cells and not is_lost else NO_CHOICE
    codes = board.codes[_CELLS].view(np.uint16).reshape(POINTS, 2)
    codes = codes[:, ::-1] if board.to_move else codes
    return codes, setting_of(board), evaluate(board), priors[_CELLS], np.float32(target), choice


class Links(NamedTuple):
    """Who hears what in a batch. Only the points that speak take part."""

    points: Array
    """Each speaker's position in the batch times `POINTS`, plus its point."""
    sent: Array
    """The messages that occur. The waiter's are numbered from `MESSAGES`."""
    vectors: Array
    """For each link, a row among the `ROWS_A_MESSAGE` of every message that occurs."""
    hearers: Array
    """For each link, the speaker that hears it."""


def links_of(batch: SpatialSamples) -> Links:
    return Links(*_find_links(batch.codes, batch.settings, messages()[0]))


@numba.njit  # type: ignore[untyped-decorator]
def _find_links(codes: Array, settings: Array, message_of: Array) -> tuple[Array, ...]:
    most = len(codes) * POINTS * 8 * (2 * MESSAGE_REACH + 1) + 1
    vectors, hearers = np.empty(most, np.int32), np.empty(most, np.int32)
    points, sent = np.empty(len(codes) * POINTS, np.int32), np.empty(2 * MESSAGES, np.int32)
    number_of = np.full(2 * MESSAGES, -1, np.int32)
    speaker_at, says = np.empty(_WIDE**2, np.int32), np.empty((_WIDE**2, 8), np.int32)
    speakers = kinds = links = 0
    for sample in range(len(codes)):
        speaker_at[:] = -1
        for point in range(POINTS):
            at, speaks = (point // SIZE + MESSAGE_REACH) * _WIDE + point % SIZE + MESSAGE_REACH, 0
            for role in range(2):
                code = codes[sample, point, role] + CODES * (settings[sample] == 2 + role)
                for direction in range(4):
                    says[at, 4 * role + direction] = message_of[code, direction]
                    speaks |= message_of[code, direction]
            if speaks:
                speaker_at[at], points[speakers] = speakers, sample * POINTS + point
                speakers += 1
        for at in range(_WIDE**2):
            for line in range(8 if speaker_at[at] >= 0 else 0):
                if not says[at, line]:
                    continue
                message, direction = says[at, line] + line // 4 * MESSAGES, line % 4
                if number_of[message] < 0:
                    number_of[message], sent[kinds] = kinds, message
                    kinds += 1
                first = number_of[message] * ROWS_A_MESSAGE + direction // 2 * (MESSAGE_REACH + 1)
                for away in range(-MESSAGE_REACH, MESSAGE_REACH + 1):
                    vectors[links] = first + abs(away)
                    hearers[links] = speaker_at[at + away * _STEPS[direction]]
                    links += hearers[links] >= 0
    return points[:speakers], sent[:kinds], vectors[:links], hearers[:links]
