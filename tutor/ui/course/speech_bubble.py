"""The coach's face beside the bubble that it speaks in."""

import tkinter as tk

import ttkbootstrap as ttk

from tutor.ui.coach.linked_text import CoachParagraph
from tutor.ui.widgets import faces, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Panel, label, pack_if
from tutor.ui.widgets.faces import Mood
from tutor.ui.widgets.theme import px

FACE = 56
_FILLS: dict[Mood, str] = {
    "calm": theme.SKY,
    "thinking": theme.PAPER,
    "glad": theme.MINT,
    "surprised": theme.CREAM,
}


class SpeechBubble(ttk.Frame):
    """The bubble's colour follows the mood. `caption` is a smaller line under what is said."""

    def __init__(self, parent: tk.Misc, board: BoardView) -> None:
        super().__init__(parent)
        self._face, self._bubble = label(self), Panel(self, padding=12)
        self._bubble.pack(side="right", fill="both", expand=True)
        self._main = CoachParagraph(self._bubble, board=board, font=theme.LARGE)
        self._main.pack(fill="x", expand=True)
        self.caption = CoachParagraph(self._bubble, board=board)

    def say(self, text: str, mood: Mood = "calm", caption: str = "", face: bool = True) -> None:
        """Leave out the `face` where the coach also speaks elsewhere on the screen."""
        fill = _FILLS[mood]
        self._bubble.paint(fill)
        self._face.configure(image=faces.face("coach", FACE, mood))
        pack_if(self._face, face, side="left", anchor="n", padx=(0, px(6)), before=self._bubble)
        for sentence, words in ((self._main, text), (self.caption, caption)):
            sentence.configure(background=fill)
            sentence.set(words)
        pack_if(self.caption, caption, fill="x", pady=(px(4), 0))
