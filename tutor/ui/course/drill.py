"""One sitting of a spaced drill: the openings' names, or a teacher's line."""

from __future__ import annotations

import random
import time
from functools import partial

import ttkbootstrap as ttk

from gomoku import OPENINGS, Opening, Position
from tutor.coach.concepts import Concept
from tutor.coach.sentences import opening_name
from tutor.course import drills
from tutor.course.attempts import Attempts
from tutor.course.drills import Card, Timetable
from tutor.course.exercises import Attempt
from tutor.course.lessons import Lesson
from tutor.i18n import _
from tutor.ui.course.exercise import ExerciseView
from tutor.ui.course.steps import AHEAD, SEEN, Finale, Heading, color_of, load_progress, show_step
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import sounds, theme
from tutor.ui.widgets.controls import Panel, Paragraph, button, enable, pack_if, restyle
from tutor.ui.widgets.overlays import Label
from tutor.ui.widgets.theme import px

NAMES_OFFERED = 4


class DrillScreen(Screen):
    """With no `drill`, it is on the 26 openings."""

    def __init__(self, app: App, drill: Lesson | None = None) -> None:
        super().__init__(app)
        self._drill = drill
        self._deck = drills.cards_of(drill) if drill else drills.opening_cards()
        self.cards: list[Card] = []
        self.index = 0
        self._attempts: dict[str, Attempt] = {}

        def load() -> list[Card]:
            return Timetable(Attempts(app.session).all()).sitting(self._deck)

        load_progress(self, load, self._begin)

    def _begin(self, cards: list[Card]) -> None:
        if not cards:
            end = Finale(
                self,
                [("moon-stars-fill", theme.GOLD)],
                _("Nothing to go over today"),
                _("What you know comes back after a few days, just before you would forget it."),
            )
            end.offer(_("Done"), self.app.back)
            end.offer(_("Practise anyway"), partial(self._begin, self._some_cards()))
            return
        self.cards = cards
        for child in self.winfo_children():
            child.destroy()
        self.view = view = ExerciseView(self, on_attempt=self._note, on_next=self._next)
        view.pack(fill="both", expand=True)
        self._heading = Heading(view.top, str(self._drill.title) if self._drill else _("Openings"))
        self._words = Panel(view.top, theme.SKY)
        self._text = Paragraph(self._words, font=theme.LARGE)
        self._text.pack(fill="x")
        self._names = ttk.Frame(view.top)
        self._names.columnconfigure((0, 1), weight=1, uniform="name")
        self._ask()

    def _some_cards(self) -> list[Card]:
        start = random.randrange(max(1, len(self._deck) - drills.SITTING + 1))
        return self._deck[start : start + drills.SITTING]

    def _next(self) -> None:
        self.view.finish()
        self.index += 1
        if self.index < len(self.cards):
            self._ask()
        else:
            self._finish()

    def _ask(self) -> None:
        card = self.cards[self.index]
        self._names.pack_forget()
        pack_if(self._words, card.opening or self._drill, fill="x", pady=(0, px(4)))
        if card.step:
            self._text.set(str(card.step.text))
            show_step(self.view, card.step)
        elif card.opening:
            self._ask_name(card.opening)
        enable(self.view.next, card.step)
        self._show_place()

    def _ask_name(self, opening: Opening) -> None:
        numbers = [Label(move, str(number)) for number, move in enumerate(opening.moves, 1)]
        self.view.show(Position(moves=opening.moves), numbers)
        self._text.set(_("What is this opening called?"))
        others = random.sample([each for each in OPENINGS if each != opening], NAMES_OFFERED - 1)
        for child in self._names.winfo_children():
            child.destroy()
        self._buttons = {}
        for at, name in enumerate(random.sample([opening, *others], NAMES_OFFERED)):
            answer = partial(self._answer, opening, name)
            self._buttons[name] = button(self._names, opening_name(name), answer, "neutral big")
            self._buttons[name].grid(
                row=at // 2, column=at % 2, sticky="ew", padx=px(3), pady=px(3)
            )
        self._names.pack(fill="x", pady=px(4))

    def _answer(self, opening: Opening, chosen: Opening) -> None:
        item, is_right = drills.naming_id(opening), chosen == opening
        if item in self._attempts:
            return
        said = _("Yes, this is {opening}.") if is_right else _("This one is {opening}.")
        self._text.set(said.format(opening=opening_name(opening)))
        for name, choice in self._buttons.items():
            enable(choice, name == opening)
        restyle(self._buttons[opening], "primary big" if is_right else "neutral big")
        if is_right:
            sounds.play("success")
        attempt = Attempt(item, (Concept.OPENING,), is_right, at=time.time())
        self.view.save(attempt)
        enable(self.view.next, True)

    def _note(self, attempt: Attempt) -> None:
        self._attempts[attempt.item] = attempt
        if self.view.winfo_exists():
            self._show_place()

    def _show_place(self) -> None:
        def color(at: int, card: Card) -> str:
            unanswered = SEEN if at < self.index else AHEAD
            return color_of(self._attempts[card.id]) if card.id in self._attempts else unanswered

        place = _("Question {number} of {total}").format(
            number=self.index + 1, total=len(self.cards)
        )
        self._heading.show(place, [color(*each) for each in enumerate(self.cards)], self.index)

    def _finish(self) -> None:
        right = sum(attempt.score == 1 for attempt in self._attempts.values())
        end = Finale(
            self,
            [("moon-stars-fill", theme.GOLD)],
            _("You knew {right} of {total}").format(right=right, total=len(self.cards)),
            _("What you know comes back after a few days, just before you would forget it."),
        )
        end.offer(_("Done"), self.app.back)
        end.offer(_("Keep going"), partial(self.app.replace, "drill", drill=self._drill))
