"""Textbook code, as large as its room allows, with the lines of one step lit."""

import tkinter as tk
from tkinter import font

from tutor.lab.steps.scene import CodeListing
from tutor.lab.steps.tree_picture import NodeStyle
from tutor.ui.widgets import theme
from tutor.ui.widgets.theme import px

_LINE_HEIGHT, _CHARACTER_WIDTH = 1.15, 0.61


def code_font(pixels: float) -> tuple[str, int]:
    return font.nametofont("TkFixedFont").actual("family"), theme.sized_font(pixels)[1]


class CodeView(tk.Canvas):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, width=px(100), height=px(100), background=theme.PAPER)
        self.configure(highlightthickness=1, highlightbackground=theme.BORDER)
        self.listing = CodeListing((), frozenset())
        self.bind("<Configure>", lambda _event: self.show(self.listing))

    def show(self, listing: CodeListing) -> None:
        self.listing = listing
        self.delete("all")
        if not listing.lines:
            return
        width, margin = self.winfo_width(), px(3)
        row = (self.winfo_height() - 2 * margin) / len(listing.lines)
        across = (width - 2 * margin) / max(map(len, listing.lines)) / _CHARACTER_WIDTH
        size = int(min(row / _LINE_HEIGHT, across))
        row, face = min(row, size * 1.5), code_font(size)
        for number, line in enumerate(listing.lines):
            top = margin + number * row
            if number in listing.lit:
                self.create_rectangle(
                    0, top, width, top + row, fill=NodeStyle.LIT.value[0], width=0
                )
            ink = theme.PRIMARY if line.lstrip().startswith("#") else theme.INK
            self.create_text(margin, top + row / 2, text=line, anchor="w", font=face, fill=ink)
