"""One round of a spaced drill: the openings' names, or a teacher's line."""

from __future__ import annotations

import random
import time
from collections.abc import Sequence
from functools import partial

import ttkbootstrap as ttk

from gomoku import OPENINGS, ClassicalOpening, Move, Position
from tutor.common.concepts import Concept
from tutor.common.shape_words import paragraph, side_name
from tutor.course import opening_drills
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt, ExerciseGoal
from tutor.course.opening_drills import DrillCard, DrillSchedule, spoken_name
from tutor.i18n import _
from tutor.ui.coach.drawing import move_numbers
from tutor.ui.course.exercise_screen import AHEAD, BaseExerciseScreen
from tutor.ui.course.message_page import IntroOrResultPage
from tutor.ui.course.speech_bubble import SpeechBubble
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import OpeningDrillRoute
from tutor.ui.widgets import sounds, theme
from tutor.ui.widgets.board_overlays import RingOverlay
from tutor.ui.widgets.controls import button, clear, enable, pack_if, restyle
from tutor.ui.widgets.theme import px

NAMES_OFFERED = 4


class OpeningDrillScreen(BaseExerciseScreen):
    """With no `drill`, it is on the 26 openings.

    What is new is shown before it is asked, in steps with a negative `index`.
    """

    def __init__(self, app: App, route: OpeningDrillRoute) -> None:
        super().__init__(app)
        self._drill = route.drill
        self._deck = opening_drills.cards_of(route.drill)

        def load() -> tuple[list[DrillCard], list[DrillCard]]:
            schedule = DrillSchedule(AttemptLog(app.session).all())
            cards = schedule.next_round(self._deck)
            return cards, [card for card in cards if schedule.is_new(card)]

        self.load(load, lambda loaded: self._start(*loaded))

    def _start(self, cards: list[DrillCard], new: Sequence[DrillCard] = ()) -> None:
        if not cards:
            end = self._end_page(_("Nothing to go over today"))
            end.offer(_("Practise anyway"), partial(self._start, self._some_cards()))
            return
        self.cards = cards
        self._to_show = [card for card in new if card.opening or _answer_to(card)]
        title = str(self._drill.title) if self._drill else _("Openings")
        self.begin(title, len(cards), -len(self._to_show))

    def build_panel(self) -> None:
        self._text = SpeechBubble(self.view.top, self.view.board)
        self._names = ttk.Frame(self.view.top)

    def _some_cards(self) -> list[DrillCard]:
        start = random.randrange(max(1, len(self._deck) - opening_drills.ROUND_SIZE + 1))
        return self._deck[start : start + opening_drills.ROUND_SIZE]

    def open_step(self) -> None:
        is_new = self.index < 0
        card = (self._to_show if is_new else self.cards)[self.index]
        self._names.pack_forget()
        pack_if(self._text, is_new or card.opening or self._drill, fill="x", pady=(0, px(4)))
        if is_new:
            self._introduce(card)
        elif card.step:
            self._text.say(str(card.step.text), face=False)
            self.view.show_step(card.step)
        elif card.opening:
            self._ask_name(card.opening)
        enable(self.view.next, is_new or card.step)

    def show_progress(self) -> None:
        if self.index < 0:
            text = _("Something new. Look first, and then I will ask you.")
            self.heading.show(text, [AHEAD] * self.total)
        else:
            super().show_progress()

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
        last = map(RingOverlay, filter(None, position.moves[-1:]))
        self.view.show(position, [*last, *move_numbers(position.moves)])

    def _ask_name(self, opening: ClassicalOpening) -> None:
        position = Position(moves=opening.moves)
        self.view.show(position, move_numbers(position.moves))
        self._text.say(_("What is this opening called?"))
        others = random.sample([each for each in OPENINGS if each != opening], NAMES_OFFERED - 1)
        clear(self._names)
        self._buttons = {}
        for name in random.sample([opening, *others], NAMES_OFFERED):
            answer = partial(self._answer, opening, name)
            self._buttons[name] = button(self._names, spoken_name(name), answer, "neutral big")
            self._buttons[name].pack(fill="x", pady=px(3))
        self._names.pack(fill="x", pady=px(4))

    def _answer(self, opening: ClassicalOpening, chosen: ClassicalOpening) -> None:
        item, is_right = opening_drills.naming_id(opening), chosen == opening
        if self.index in self.attempts:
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

    def finish(self) -> None:
        right = sum(attempt.score == 1 for attempt in self.attempts.values())
        end = self._end_page(_("You knew {right} of {total}").format(right=right, total=self.total))
        if right == len(self.cards):
            end.celebrate()
        end.offer(_("Keep going"), OpeningDrillRoute(drill=self._drill))

    def _end_page(self, title: str) -> IntroOrResultPage:
        text = _("What you know comes back after a few days, just before you would forget it.")
        end = IntroOrResultPage(self, [("moon-stars-fill", theme.GOLD)], title, text)
        end.offer(_("Stop here"), self.app.back)
        return end


def _answer_to(card: DrillCard) -> Move:
    """The move of a line that is learned by heart, where the pupil could not work it out."""
    exercise = card.step.exercise if card.step else None
    return exercise.answers[0] if exercise and exercise.goal is ExerciseGoal.FIND else None
