"""One round of a spaced drill: the openings' names, or a teacher's line."""

from __future__ import annotations

import random
import time
from collections.abc import Sequence
from functools import partial

import ttkbootstrap as ttk

from gomoku import OPENINGS, Move, Opening, Position
from tutor.common.concepts import Concept
from tutor.common.shape_words import paragraph, side_name
from tutor.course import drills
from tutor.course.attempts import Attempts
from tutor.course.drills import DrillCard, DrillSchedule, spoken_name
from tutor.course.exercises import Attempt, Goal
from tutor.i18n import _
from tutor.ui.course.exercise import ExerciseView
from tutor.ui.course.speech_bubble import SpeechBubble
from tutor.ui.course.steps import (
    AHEAD,
    SEEN,
    MessagePage,
    ProgressHeading,
    color_of,
    load_progress,
    show_step,
)
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import DrillRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import sounds, theme
from tutor.ui.widgets.controls import button, enable, pack_if, restyle
from tutor.ui.widgets.overlays import Highlight, Label, Overlay
from tutor.ui.widgets.theme import px

NAMES_OFFERED = 4


class DrillScreen(Screen):
    """With no `drill`, it is on the 26 openings. What is new is shown before it is asked."""

    def __init__(self, app: App, route: DrillRoute) -> None:
        super().__init__(app)
        self._drill = route.drill
        self._deck = drills.cards_of(route.drill) if route.drill else drills.opening_cards()
        self.cards: list[DrillCard] = []
        self.to_show: list[DrillCard] = []
        self.index = 0
        self._attempts: dict[str, Attempt] = {}

        def load() -> tuple[list[DrillCard], list[DrillCard]]:
            schedule = DrillSchedule(Attempts(app.session).all())
            cards = schedule.next_round(self._deck)
            return cards, [card for card in cards if schedule.is_new(card)]

        load_progress(self, load, lambda loaded: self._begin(*loaded))

    def _begin(self, cards: list[DrillCard], new: Sequence[DrillCard] = ()) -> None:
        if not cards:
            end = MessagePage(
                self,
                [("moon-stars-fill", theme.GOLD)],
                _("Nothing to go over today"),
                _("What you know comes back after a few days, just before you would forget it."),
            )
            end.offer(_("Stop here"), self.app.back)
            end.offer(_("Practise anyway"), partial(self._begin, self._some_cards()))
            return
        self.cards = cards
        self.to_show = [card for card in new if card.opening or _answer_to(card)]
        for child in self.winfo_children():
            child.destroy()
        self.view = view = ExerciseView(self, on_attempt=self._note, on_next=self._next)
        view.pack(fill="both", expand=True)
        self._heading = ProgressHeading(
            view.top, str(self._drill.title) if self._drill else _("Openings")
        )
        self._text = SpeechBubble(view.top, view.board)
        self._names = ttk.Frame(view.top)
        self._ask()

    def _some_cards(self) -> list[DrillCard]:
        start = random.randrange(max(1, len(self._deck) - drills.ROUND_SIZE + 1))
        return self._deck[start : start + drills.ROUND_SIZE]

    def _next(self) -> None:
        self.view.finish()
        if self.to_show:
            del self.to_show[0]
        else:
            self.index += 1
        if self.index < len(self.cards):
            self._ask()
        else:
            self._finish()

    def _ask(self) -> None:
        card = self.cards[self.index]
        self._names.pack_forget()
        has_words = self.to_show or card.opening or self._drill
        pack_if(self._text, has_words, fill="x", pady=(0, px(4)))
        if self.to_show:
            self._introduce(self.to_show[0])
            return
        if card.step:
            self._text.say(str(card.step.text), face=False)
            show_step(self.view, card.step)
        elif card.opening:
            self._ask_name(card.opening)
        enable(self.view.next, card.step)
        self._show_place()

    def _introduce(self, card: DrillCard) -> None:
        if card.opening:
            position = Position(moves=card.opening.moves)
            text = _("This is {opening}. Remember where stone 3 goes.")
            self._text.say(text.format(opening=spoken_name(card.opening)))
        elif card.step and (move := _answer_to(card)):
            position = card.step.position.play(move)
            text = _("In this line, {side} plays {move}.")
            said = text.format(side=side_name(card.step.position.to_move), move=move)
            self._text.say(paragraph([said, str(card.step.after)]))
        self.view.show(
            position, [*map(Highlight, filter(None, position.moves[-1:])), *_numbers(position)]
        )
        self._heading.show(
            _("Something new. Look first, and then I will ask you."), [AHEAD] * len(self.cards)
        )

    def _ask_name(self, opening: Opening) -> None:
        position = Position(moves=opening.moves)
        self.view.show(position, _numbers(position))
        self._text.say(_("What is this opening called?"))
        others = random.sample([each for each in OPENINGS if each != opening], NAMES_OFFERED - 1)
        for child in self._names.winfo_children():
            child.destroy()
        self._buttons = {}
        for name in random.sample([opening, *others], NAMES_OFFERED):
            answer = partial(self._answer, opening, name)
            self._buttons[name] = button(self._names, spoken_name(name), answer, "neutral big")
            self._buttons[name].pack(fill="x", pady=px(3))
        self._names.pack(fill="x", pady=px(4))

    def _answer(self, opening: Opening, chosen: Opening) -> None:
        item, is_right = drills.naming_id(opening), chosen == opening
        if item in self._attempts:
            return
        said = _("Yes, this is {opening}.") if is_right else _("This one is {opening}.")
        self._text.say(
            said.format(opening=spoken_name(opening)), "glad" if is_right else "surprised"
        )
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
        def color(at: int, card: DrillCard) -> str:
            unanswered = SEEN if at < self.index else AHEAD
            return color_of(self._attempts[card.id]) if card.id in self._attempts else unanswered

        place = _("Question {number} of {total}").format(
            number=self.index + 1, total=len(self.cards)
        )
        self._heading.show(place, [color(*each) for each in enumerate(self.cards)], self.index)

    def _finish(self) -> None:
        right = sum(attempt.score == 1 for attempt in self._attempts.values())
        end = MessagePage(
            self,
            [("moon-stars-fill", theme.GOLD)],
            _("You knew {right} of {total}").format(right=right, total=len(self.cards)),
            _("What you know comes back after a few days, just before you would forget it."),
        )
        if right == len(self.cards):
            end.celebrate()
        end.offer(_("Stop here"), self.app.back)
        end.offer(_("Keep going"), partial(self.app.replace, DrillRoute(drill=self._drill)))


def _answer_to(card: DrillCard) -> Move:
    """The move of a line that is learned by heart, where the pupil could not work it out."""
    exercise = card.step.exercise if card.step else None
    return exercise.answers[0] if exercise and exercise.goal is Goal.FIND else None


def _numbers(position: Position) -> list[Overlay]:
    return [Label(move, str(number)) for number, move in enumerate(position.moves, 1) if move]
