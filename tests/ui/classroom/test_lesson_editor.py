"""A lesson is made by clicking, checked by the coach, and passed on as a file."""

import tkinter as tk
from tkinter import ttk

from tests.school import game
from tests.ui.classroom.steps import do
from tutor.course.lesson_store import LessonStore
from tutor.data.games import SavedGameStore
from tutor.ui.shell.routes import CourseRoute


def write(window, words):
    window.settle()
    window.widgets(tk.Text)[0].insert("end", words)
    window.settle()


def choose(window, label):
    window.settle()
    window.choose(label)
    window.settle()


def test_a_lesson_from_an_empty_board_and_a_game(window, school, picks, tmp_path):
    SavedGameStore(school.teacher).save(game("h8g8i8a1j8a3k8a5c12"))
    window.enter(school.teacher, CourseRoute())
    window.pick("Make a lesson…")
    window.fill("活三: A/B")
    window.play("h8")
    window.play("i8")
    choose(window, "Make five")
    assert window.sees("Not ready: no move does")
    do(window, "Save the lesson")
    assert window.sees("Write a few words for step 1")
    do(window, "OK")
    write(window, "Three in a row")
    do(window, "Save the lesson")
    assert window.sees("step 1: no move does")
    do(window, "OK")
    choose(window, "Make an open three")
    assert window.sees("The coach checked it")

    do(window, "Add a step", "From a game…", "Choose", "Take back", "Use this position")
    write(window, "Win now")
    choose(window, "Find one of my own answers")
    window.play("c12")
    do(window, "Save the lesson")
    assert window.sees("a mistake in step 2")
    do(window, "Cancel", "Undo the change")
    window.play("l8")
    do(window, "Wrong moves")
    for point in ("l9", "b2", "b2"):
        window.play(point)
        window.settle()
    assert window.sees("× L9") and not window.sees("× b2")
    (reply,) = (each for each in window.widgets(ttk.Entry) if each.get().startswith("Not there"))
    reply.insert("end", " Count to five.")
    picks.append(tmp_path)
    window.pick("Save as a file for a colleague…")
    window.settle()
    (made,) = LessonStore(school.folder).catalogue().own
    assert [(str(s.text), len(s.position.stones)) for s in made.steps] == [
        ("Three in a row", 2),
        ("Win now", 8),
    ]

    assert {str(point): str(text) for point, text in made.steps[1].replies.items()} == {
        "l9": "Not there. Look again. Count to five."
    }

    window.pick("Delete the lesson…")
    do(window, "Delete")
    assert LessonStore(school.folder).catalogue().own == []
    picks.extend(tmp_path.glob("*.toml"))
    window.pick("Add a lesson…")
    window.settle()
    assert LessonStore(school.folder).catalogue().own == [made]
    window.pick("Change a lesson…")
    do(window, "Open")
    assert window.screen.draft.lesson_id == made.id and window.sees("活三: A/B")
