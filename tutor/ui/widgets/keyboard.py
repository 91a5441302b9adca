"""The keyboard as it is in a classroom: with Caps Lock on, a keypad, and a Chinese input method.

Everywhere else, bind only the plain key, such as "<Return>" or "<Control-z>".
"""

from __future__ import annotations

import ctypes
import re
import sys
import tkinter as tk

import ttkbootstrap as ttk

from tutor.i18n import _

_MOVES = ("Left", "Right", "Up", "Down", "Home", "End", "Prior", "Next", "Delete")
_KEYPAD = {"KP_Enter": "Return"} | {f"KP_{key}": key for key in _MOVES}
# On Windows, Tk takes a character from an input method for the key with the same number:
# "r" for F3, "." for Delete and "(" for Down.
_MISREAD = (*_MOVES, "Insert", *(f"F{number}" for number in range(1, 16)))
_TYPED_TEXT = "TypedText"  # a binding tag
_DEFAULT_CONTEXT = 0x10  # IACE_DEFAULT
_CAPS_LOCK = 0x2


def set_up(root: tk.Tk) -> None:
    for keypad, key in _KEYPAD.items():
        root.bind_all(f"<{keypad}>", f"event generate %W <{key}> -state %s")
    for key in _MISREAD:
        root.bind_class(_TYPED_TEXT, f"<{key}>", _type_misread_text)
    root.bind_all("<FocusIn>", lambda _event: _follow_focus(root), add=True)


def spellings(sequence: str) -> set[str]:
    """A shortcut, and what it becomes under Caps Lock or on the keypad."""
    capital = re.sub(r"\b[a-z](?=>$)", lambda letter: letter[0].upper(), sequence)
    return {sequence, capital, re.sub(r"^<Key-(\d)>$", r"<KP_\1>", sequence)}


def warn_of_mistyping(field: ttk.Entry, color: str) -> None:
    """For a field whose letters are hidden: say so when they are capitals, or Chinese."""
    note = tk.Label(field, font="TkTooltipFont", fg=color, bg="white")

    def follow(event: tk.Event[ttk.Entry]) -> None:
        is_capital = int(event.state) & _CAPS_LOCK and event.char.isalpha()
        is_chinese = any("\u3000" <= char <= "\u9fff" for char in event.char)
        note.configure(text=_("An input method is on") if is_chinese else _("Caps Lock is on"))
        if is_capital or is_chinese:
            note.place(relx=0.98, rely=0.5, anchor="e")
        else:
            note.place_forget()

    field.bind("<Key>", follow, add=True)


def _type_misread_text(event: tk.Event[tk.Misc]) -> str | None:
    if not (event.char and event.char.isprintable()):
        return None
    insert = "tk::TextInsert" if isinstance(event.widget, tk.Text) else "ttk::entry::Insert"
    event.widget.tk.call(insert, event.widget, event.char)
    return "break"


def _follow_focus(root: tk.Tk) -> None:
    """The input method is on only where words are typed. It would show a password on the screen,
    and keep letters from the board's shortcuts.
    """
    if not (focus := str(root.tk.call("focus"))):
        return
    kind = root.tk.call("winfo", "class", focus)
    is_field = kind in ("TEntry", "TCombobox", "TSpinbox", "Text")
    tags = root.tk.splitlist(root.tk.call("bindtags", focus))
    if is_field and _TYPED_TEXT not in tags:
        root.tk.call("bindtags", focus, (_TYPED_TEXT, *tags))
    # Tk has no such switch on X11: after `tk useinputmethods 0` the input method still takes the
    # keys, and the field loses what it commits.
    if sys.platform == "win32":
        is_secret = kind == "TEntry" and str(root.tk.call(focus, "cget", "-show"))
        context = _DEFAULT_CONTEXT if is_field and not is_secret else 0
        window = ctypes.c_void_p(ctypes.windll.user32.GetFocus())
        ctypes.windll.imm32.ImmAssociateContextEx(window, None, context)
