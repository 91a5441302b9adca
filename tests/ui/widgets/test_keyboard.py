"""Caps Lock, the keypad and input methods."""

import ctypes
import sys
import tkinter as tk
from pathlib import Path

import pytest

import tutor
from tutor.ui.widgets import controls, dialogs

on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="only X11 names the keypad's keys")
WM_UNICHAR = 0x109


def focus_on(window, widget):
    widget.pack()
    window.pump()
    widget.focus_force()
    window.pump()
    return widget


@pytest.mark.parametrize(
    ("bound", "pressed"),
    [
        ("<Control-z>", "<Control-Lock-Z>"),
        ("<n>", "<Lock-N>"),
        pytest.param("<Key-1>", "<Mod2-KP_End>", marks=on_x11),
        pytest.param("<Next>", "<KP_Next>", marks=on_x11),
        pytest.param("<Delete>", "<KP_Delete>", marks=on_x11),
    ],
)
def test_a_shortcut_works_once_under_caps_lock_and_on_the_keypad(
    window, blank_screen, bound, pressed
):
    heard = []
    blank_screen.key(bound, lambda: heard.append(bound))
    focus_on(window, blank_screen)
    window.press(pressed)
    assert heard == [bound]


@on_x11
def test_the_keypads_enter_answers_a_dialog_and_presses_a_button_once(window, blank_screen):
    heard = []
    dialogs.ask_text(blank_screen, "Name", "", heard.append, initial="李娜")
    window.press("<KP_Enter>")
    focus_on(window, controls.button(blank_screen, "Go", lambda: heard.append("go")))
    window.press("<KP_Enter>")
    assert heard == ["李娜", "go"]


def test_nothing_else_binds_the_keypad_since_it_would_fire_twice():
    sources = Path(tutor.__file__).parent.rglob("*.py")
    assert [each.name for each in sources if "KP_" in each.read_text("utf-8")] == ["keyboard.py"]


@pytest.fixture
def commit(window, monkeypatch):
    """Delivers a character as an input method on Windows does, under the name of another key."""
    if sys.platform == "win32":
        user32 = ctypes.windll.user32
        return lambda char, _key: user32.SendMessageW(user32.GetFocus(), WM_UNICHAR, ord(char), 0)

    def send(char, key):
        with monkeypatch.context() as patch:
            # X11 gives these keys no character, so the event gets it on its way into Python.
            patch.setattr(tk.Event, "char", property(lambda _: char, lambda *_: None), False)
            window.press(key)

    return send


@pytest.mark.parametrize("make", [controls.entry, tk.Text])
def test_what_an_input_method_types_is_text_and_no_shortcut(window, blank_screen, commit, make):
    heard = []
    for key in ("<F1>", "<F2>", "<F5>"):
        blank_screen.key(key, lambda key=key: heard.append(key))
    focus_on(window, make(blank_screen))
    keys = {"p": "<F1>", "q": "<F2>", ".": "<Delete>", "%": "<Left>", "t": "<F5>", "(": "<Down>"}
    for char, key in keys.items():
        commit(char, key)
        window.pump()
    assert window.sees("pq.%t(") and heard == []
    window.press("<F5>")
    assert heard == ["<F5>"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a switch for it")
def test_the_input_method_is_on_for_names_and_off_for_passwords_and_boards(window, blank_screen):
    name, password = controls.entry(blank_screen), controls.entry(blank_screen, secret=True)
    states = []
    for widget in (name, password, name, tk.Canvas(blank_screen), tk.Text(blank_screen)):
        focus_on(window, widget)
        states.append(bool(ctypes.windll.imm32.ImmGetContext(ctypes.windll.user32.GetFocus())))
    assert states == [True, False, True, False, True]


def test_a_password_field_says_when_caps_lock_is_on(window, blank_screen):
    field = focus_on(window, controls.entry(blank_screen, secret=True))
    window.press("<Lock-Key-A>")
    assert window.sees("Caps Lock is on")
    window.press("<Key-b>")
    assert not window.sees("Caps Lock is on") and field.get().lower() == "ab"


def test_a_password_field_says_when_it_is_given_chinese(window, blank_screen, commit):
    focus_on(window, controls.entry(blank_screen, secret=True))
    commit("你", "<Key-a>")
    assert window.sees("An input method is on")
