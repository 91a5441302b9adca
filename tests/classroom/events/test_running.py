"""Whole events: from the command line, and through the host."""

import csv
from dataclasses import replace

import pytest

from accounts import NotAllowedError
from gomoku import Seat
from tests.classroom.live.hosted import HostedLesson
from tests.cli.classroom.test_commands import as_user, register
from tutor.classroom.events.at_host import close_at_host, start_at_host
from tutor.classroom.events.model import Entrant, Event, EventGameResult, EventKind
from tutor.classroom.events.pairing import with_next_round
from tutor.classroom.events.store import EventStore
from tutor.common.game_state import GameEnding
from tutor.data.games import SavedGameStore

NAMES = ["王伟", "=1+1", "<b>Ann</b>", "Bo", "Cy"]


def event(*arguments):
    return as_user("teacher", "event", *arguments)


def test_a_swiss_from_entries_to_certificates(tmp_path):
    register("teacher", "--teacher")
    assert event("create", "春季杯", *NAMES, "--rounds", 3).objects[0]["players"] == 5
    assert "already an event" in event("create", " 春季杯").refusal
    for number in (1, 2, 3):
        assert "last result" in event("certificates", "春季杯", tmp_path / "c.html").refusal
        for game in event("pair", "春季杯").objects:
            assert game["round"] == number
            if game["opponent"]:
                assert event("result", "春季杯", game["table"], "１：０").objects
        if number == 1:
            assert event("enter", "春季杯", "Late").objects[0]["players"] == 6
            assert event("withdraw", "春季杯", "bo").objects[0]["players"] == 5
    before = {row["name"]: row["points"] for row in event("standings", "春季杯").objects}
    assert event("result", "春季杯", 1, "½:½", "--round", 1).objects[0]["result"] == "draw"
    after = {row["name"]: row["points"] for row in event("standings", "春季杯").objects}
    assert after["王伟"] == before["王伟"] - 0.5
    assert event("list").objects[0]["finished"]

    for command, name in (("export", "t.csv"), ("export", "t.html"), ("certificates", "c.html")):
        assert event(command, "春季杯", tmp_path / name).objects
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        assert "'=1+1" in [row[1] for row in csv.reader(file)]
    for page in ("t.html", "c.html"):
        assert "&lt;b&gt;Ann" in (tmp_path / page).read_text("utf-8")
    assert "finished in place 1 of 春季杯" in (tmp_path / "c.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["result", "Cup", 1, "3-0"], "is not a result"),
        (["result", "Cup", 9, "1-0"], "no table 9"),
        (["result", "Cup", 3, "1-0"], "A bye has no result"),
        (["pairings", "Cup", "--round", 2], "Round 2 has not been paired"),
        (["challenge", "Cup", "Cy", "Bo"], "Only a ladder"),
        (["set", "Cup", "--rounds", 99], "1 to 15 rounds"),
        (["export", "Cup", "table.pdf"], "must end in"),
        (["withdraw", "Cup", "Zed"], "no player called Zed"),
        (["pair", "Mug"], "no event called Mug"),
    ],
)
def test_a_wrong_command_names_its_cause(arguments, cause):
    register("teacher", "--teacher")
    event("create", "Cup", *NAMES)
    event("pair", "Cup")
    assert cause in event(*arguments).refusal


def test_an_afternoon_on_the_command_line():
    def tables(*arguments):
        return [(row["opener"], row["opponent"]) for row in event(*arguments).objects]

    register("teacher", "--teacher")
    event("create", "Cup", "Al", "Bo", "Cy", "Di", "Ed", "Flo", "--rounds", 3)
    assert event("absent", "Cup", "ed", "Flo").objects[0]["absent"] == ["Ed", "Flo"]
    assert event("apart", "Cup", "Al", "Cy").objects[0]["apart"] == [["Al", "Cy"]]
    assert tables("pair", "Cup") == [("Al", "Bo"), ("Di", "Cy")]
    event("result", "Cup", 1, "1-0")
    assert tables("seat", "Cup", "Ed", "Di") == [("Al", "Bo"), ("Ed", "Di"), ("Cy", None)]
    assert "Al has a result" in event("seat", "Cup", "Al", "Flo").refusal


def test_a_pupil_runs_no_events(school):
    with pytest.raises(NotAllowedError):
        EventStore(school.pupil())


def test_the_hosts_results_come_in_and_a_typed_one_stands(school, monkeypatch):
    events = EventStore(school.teacher)
    entrants = events.entrants([card.account.username for card in school.cards] + ["Guest"])
    assert entrants[-1] == Entrant("Guest")
    cup = events.create(Event("Cup", EventKind.ROUND_ROBIN, entrants=tuple(entrants)))
    cup = events.change(cup.id, lambda now: with_next_round(with_next_round(now)))
    with HostedLesson(school) as lesson:
        referee = lesson.room.referee
        assert start_at_host(events, cup.id, 1, lesson.room) == 0  # Nobody is connected.
        monkeypatch.setattr(lesson.room, "present", lambda: [each.pupil_id for each in entrants])
        assert (
            start_at_host(events, cup.id, 1, lesson.room)
            == start_at_host(events, cup.id, 1, lesson.room)
            == 1
        )
        [first] = referee.games()
        for step, move in enumerate(["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"]):
            player = first.players[step % 2].id
            referee.act(player, first.id, lambda t, s, n=step, m=move: t.answer(s, n, m))
        start_at_host(events, cup.id, 2, lesson.room)
        [second] = (each for each in referee.games() if not each.verdict)
        events.change(cup.id, lambda now: replace(now, name="Renamed during the round"))
        events.change(cup.id, lambda now: now.with_score(second.id, EventGameResult.DRAW))
        close_at_host(events, lesson.room)
        assert referee.game(second.id).verdict == GameEnding(called_off=True)

    scores = {game.id: game.score for game in events.load(cup.id).games()}
    assert (scores[first.id], scores[second.id]) == (
        EventGameResult.OPENER_WON,
        EventGameResult.DRAW,
    )
    assert (
        SavedGameStore(school.teacher, first.players[Seat.CHOOSER].id).load(first.id).event == "Cup"
    )
    events.change(cup.id, lambda now: now.with_score(first.id, None))
    assert sum(game.is_open for game in events.load(cup.id).games()) == 3


def test_an_erased_pupils_name_leaves_the_table_and_their_results_stay(school):
    events, ann = EventStore(school.teacher), school.cards[2].account
    entrants = (*events.entrants(["Guest", ann.name, "Other"]),)
    made = Event("Cup", EventKind.ROUND_ROBIN, entrants=entrants, apart=((ann.name, "Other"),))
    made = events.change(events.create(made).id, with_next_round)
    school.classroom.erase(ann)
    (shown,) = events.all()
    assert [each.name for each in shown.entrants] == ["Guest", "#2", "Other"]
    assert shown.rounds == made.rounds != ()
    assert not any(b"Ann Lee" in path.read_bytes() for path in school.folder.path.rglob("*.pkl"))
