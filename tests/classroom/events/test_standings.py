from dataclasses import replace

import pytest

from tutor.classroom.events import words
from tutor.classroom.events.model import (
    Entrant,
    Event,
    EventGame,
    EventGameResult,
    EventKind,
    TieBreak,
)
from tutor.classroom.events.pairing import with_next_round
from tutor.classroom.events.standings import standings


def event_of(kind, *rounds):
    """A game is written "AB 1-0", and a bye "E"."""

    def game(text):
        names, _space, score = text.partition(" ")
        opener, other = [*map("ABCDE".index, names), None][:2]
        return EventGame(opener, other, EventGameResult(score) if score else None)

    names = sorted({char for games in rounds for game in games for char in game if char.isupper()})
    games = tuple(tuple(map(game, games)) for games in rounds)
    return Event("Cup", kind, entrants=tuple(map(Entrant, names)), rounds=games)


SWISS = event_of(
    EventKind.SWISS,
    ["AC 1-0", "DB 0-1", "E"],
    ["BA 0-1", "ED +/-", "C"],
    ["AE draw", "CD 0-1", "B"],
)


def figures(event, tie_break):
    table = standings(replace(event, tie_breaks=(tie_break,)))
    return [each.tie_breaks[0] for each in sorted(table, key=lambda each: each.player)]


def test_the_points_count_byes_and_forfeits_as_wins():
    assert [(each.player, each.points) for each in standings(SWISS)] == [
        (0, 2.5),
        (4, 2.5),
        (1, 2),
        (2, 1),
        (3, 1),
    ]


# As opponents, with unplayed games as draws: A 2.5, B 1.5, C 0.5, D 1.5, E 1.5. A bye is worth 1.5.
@pytest.mark.parametrize(
    ("tie_break", "expected"),
    [
        (TieBreak.BUCHHOLZ, [3.5, 5.5, 5.5, 3.5, 5.5]),
        (TieBreak.MEDIAN, [1.5, 1.5, 1.5, 1.5, 1.5]),
        (TieBreak.TRUNCATED, [3, 4, 4, 3, 4]),
        (TieBreak.BERGER, [2.75, 3, 1.5, 0.5, 4.25]),
        (TieBreak.WINS, [2, 1, 0, 1, 1]),
        (TieBreak.DIRECT, [0.5, 0, 0, 1, 0.5]),
    ],
)
def test_each_tie_break_agrees_with_a_count_on_paper(tie_break, expected):
    assert figures(SWISS, tie_break) == expected


def test_the_order_of_the_tie_breaks_decides_and_those_still_level_share_a_place():
    def places(*tie_breaks):
        table = standings(replace(SWISS, tie_breaks=tie_breaks))
        return [("ABCDE"[each.player], each.place) for each in table]

    assert places() == [("A", 1), ("E", 1), ("B", 3), ("C", 4), ("D", 4)]
    assert places(TieBreak.WINS, TieBreak.BUCHHOLZ)[:2] == [("A", 1), ("E", 2)]
    assert places(TieBreak.BUCHHOLZ, TieBreak.WINS)[:2] == [("E", 1), ("A", 2)]


def test_a_swiss_cross_table_names_each_opponent_by_line():
    sheet = words.cross_table(replace(SWISS, win_points=2))
    assert sheet.rows[0] == (1, "A", "4●2", "3○2", "2●1", 5, 1)
    assert sheet.rows[1] == (2, "E", "Bye", "5●+", "1○1", 5, 1)


def test_a_round_robins_bye_is_worth_nothing_and_its_table_has_a_column_a_player():
    event = event_of(EventKind.ROUND_ROBIN, ["BC draw", "A"], ["AB 1-0", "C"], ["CA", "B"])
    assert words.cross_table(event).rows == [
        (1, "A", "×", "1", "…", 1, 1),
        (2, "B", "0", "×", "½", 0.5, 2),
        (3, "C", "…", "½", "×", 0.5, 2),
    ]
    assert figures(event, TieBreak.BERGER) == [0.5, 0.25, 0.25]


def test_missing_a_round_earns_no_tie_break_and_a_late_player_does_not_get_the_bye():
    late = event_of(EventKind.SWISS, ["AC 1-0", "DB 0-1"]).with_entrant(Entrant("E"))
    late = replace(late, planned_rounds=3, tie_breaks=(TieBreak.BUCHHOLZ,))
    assert figures(late, TieBreak.BUCHHOLZ) == [0, 0, 1, 1, 0]
    just_paired = replace(late, rounds=event_of(EventKind.SWISS, ["AC", "DB"]).rounds)
    assert {each.place for each in standings(just_paired)} == {1}
    assert with_next_round(late).rounds[1][-1].players == (3,)
