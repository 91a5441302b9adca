"""The rows of a form that take a score sheet's opening rule, swaps and fifth moves."""

from collections.abc import Callable
from dataclasses import replace

import ttkbootstrap as ttk

from gomoku import OpeningRule, format_moves
from records import GameRecord, parse_points, swap_chances, swaps_in, with_opening
from tutor.i18n import _
from tutor.play.opening_words import opening_rule_names
from tutor.ui.widgets.controls import Form, Switch, enable, pack_if
from tutor.ui.widgets.theme import MUTED, px


class OpeningRuleFields:
    def __init__(
        self, form: Form, record: GameRecord, on_rule: Callable[[OpeningRule | None], object]
    ) -> None:
        def chosen(rule: OpeningRule | None) -> None:
            self._refresh()
            on_rule(rule)

        play = record.opening
        rules = opening_rule_names()
        self._rule = form.add_choice(_("Opening rule"), rules, record.opening_rule, chosen)
        row, swaps = ttk.Frame(form), swaps_in(play) if play else set()
        form.add(_("Swapped after move"), row)
        self._swaps = {at: Switch(row, str(at), at in swaps) for at in range(1, 6)}
        self._no_rule = ttk.Label(row, text=_("Choose an opening rule first."), foreground=MUTED)
        has_more = "more" in record.opening_log
        self._more = Switch(row, _("Two more stones"), has_more, lambda _on: self._refresh())
        offers = format_moves(play.offers, " ") if play else ""
        self._offers = form.add_entry(_("Fifth moves offered"), offers)
        self._refresh()
        self._initial = self._typed()

    def applied_to(self, record: GameRecord) -> GameRecord:
        """Untouched fields change nothing, since a file may give only a part of its opening."""
        rule, swaps, offers, more = typed = self._typed()
        if typed == self._initial:
            return record
        if rule is None:
            return replace(record, opening_rule=None, opening_log=())
        return with_opening(record, rule, swaps, parse_points(offers), more)

    def _typed(self) -> tuple[OpeningRule | None, set[int], str, bool]:
        swaps = {at for at in self._chances() if self._swaps[at].value}
        offers = self._offers.get() if self._has_offers() else ""
        return self._rule.value, swaps, offers, self._has_more()

    def _has_offers(self) -> bool:
        return self._rule.value not in (None, OpeningRule.SWAP, OpeningRule.SWAP2)

    def _has_more(self) -> bool:
        return self._rule.value is OpeningRule.SWAP2 and self._more.value

    def _chances(self) -> tuple[int, ...]:
        rule = self._rule.value
        return (5,) if self._has_more() else swap_chances(rule) if rule else ()

    def _refresh(self) -> None:
        for at, switch in self._swaps.items():
            switch.pack_forget()
            pack_if(switch, at in self._chances(), side="left", padx=(0, px(8)))
        pack_if(self._no_rule, self._rule.value is None, side="left")
        pack_if(self._more, self._rule.value is OpeningRule.SWAP2, side="right")
        enable(self._offers, self._has_offers())
