"""The terms that few players change, in a dialog of their own."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from gomoku import GomokuError, OpeningRule, Rule, Rules
from tutor.common.game_words import rule_names, size_names
from tutor.i18n import _, explain
from tutor.play.clocks import NO_CLOCK, TIME_CONTROLS, parse_time_control, time_control
from tutor.play.game import GameTerms
from tutor.play.opening_words import opening_rule_names, opening_rule_summary, usual_rule
from tutor.ui.play import words
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import DropDownChoice, Switch, enable
from tutor.ui.widgets.theme import px

T = TypeVar("T")
THINKING_SECONDS = (0.2, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 30.0, 60.0)


class GameOptionsDialog(FormDialog):
    """`on_change` is given the new terms when OK is pressed."""

    def __init__(
        self, screen: Screen, terms: GameTerms, on_change: Callable[[GameTerms], object]
    ) -> None:
        super().__init__(screen, _("Game options"))
        self._terms, self._on_change = terms, on_change
        form = self.form
        self._rule = self._choice(_("Rule"), rule_names(), terms.rules.rule)
        self._size = self._choice(_("Board size"), size_names(), terms.rules.size)
        openings = DropDownChoice(
            form, opening_rule_names(), terms.opening, self._suggest_rule, width=24
        )
        self._opening_rule = form.add(_("Opening rule"), openings)
        clocks = {each: time_control(*each) for each in sorted({*TIME_CONTROLS, terms.clock})}
        self._clock = self._choice(_("Clock"), clocks, terms.clock)
        self._clock.configure(state="normal")  # Any other clock can be typed.
        self._clock.bind("<KeyRelease>", lambda _event: self._refresh())
        self._opponent = self._choice(_("Opponent"), words.opponents(terms), terms.opponent)
        times = {
            seconds: _("{seconds} s").format(seconds=f"{seconds:g}")
            for seconds in sorted({*THINKING_SECONDS, terms.seconds})
        }
        self._seconds = self._choice(_("Thinking time"), times, terms.seconds)
        self._friend = form.add_entry(_("Friend's name"), terms.friend)
        loses = _("A forbidden move loses, as at a tournament")
        self._forbidden_loses = Switch(self.body, loses, terms.forbidden_loses)
        self._forbidden_loses.pack(anchor="w", pady=px(8))
        self.first_focus = self._rule if terms.opponent else self._friend
        self.add_submit(_("OK"), self._accept)
        self._refresh()

    def _choice(self, title: str, options: Mapping[T, str], value: T) -> DropDownChoice[T]:
        return self.form.add_choice(title, options, value, lambda _value: self._refresh())

    def _suggest_rule(self, opening: OpeningRule | None) -> None:
        self._rule.value = usual_rule(opening) or self._rule.value
        self._refresh()

    def _chosen(self) -> GameTerms:
        return replace(
            self._terms,
            rules=Rules(self._rule.value, self._size.value),
            opponent=self._opponent.value,
            seconds=self._seconds.value,
            opening=self._opening_rule.value,
            forbidden_loses=self._forbidden_loses.value and self._rule.value is Rule.RENJU,
        ).with_friend(self._friend.get())

    def _refresh(self) -> None:
        terms = self._chosen()
        is_untimed = self._clock.get() in ("", "0", time_control(*NO_CLOCK))
        enable(self._seconds, terms.opponent and not terms.level and is_untimed)
        enable(self._forbidden_loses, terms.rules.rule is Rule.RENJU)
        enable(self._friend, not terms.opponent)
        opening = opening_rule_summary(terms.opening) if terms.opening else ""
        typing = _("You can type any clock, such as 45+15 for 45 minutes and 15 seconds a move.")
        lines = words.rule_summary(terms.rules.rule), opening, words.about_opponent(terms), typing
        self.note.set("\n".join(filter(None, lines)), theme.MUTED)

    def _accept(self) -> None:
        try:
            terms = replace(self._chosen(), clock=parse_time_control(self._clock.get()))
        except GomokuError as error:
            self.refuse(explain(error))
        else:
            self.destroy()
            self._on_change(terms)
