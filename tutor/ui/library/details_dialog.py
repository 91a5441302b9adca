"""The dialog that edits what is known about a game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gomoku import GomokuError, OpeningRule
from records import GameRecord, parse_date, parse_tags
from tutor.common.game_words import rule_names
from tutor.i18n import _, explain
from tutor.play.opening_words import usual_rule
from tutor.ui.library.captions import result_names
from tutor.ui.library.opening_rule_fields import OpeningRuleFields
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.controls import DropDownChoice


class RecordDetailsDialog(FormDialog):
    """Of a game against the computer or under a referee, only the title and tags can change."""

    def __init__(
        self, screen: Screen, record: GameRecord, on_done: Callable[[GameRecord], object]
    ) -> None:
        super().__init__(screen, _("Details"))
        self._record, self._on_done = record, on_done
        form = self.form
        labels = {"title": _("Title"), "tags": _("Tags, with commas")}
        is_editable = not (record.opponent or (record.human and record.result))
        if is_editable:
            labels |= {"black": _("Black"), "white": _("White")}
            labels |= {"event": _("Event"), "date": _("Date")}
        texts = {name: getattr(record, name) for name in labels} | {"tags": ", ".join(record.tags)}
        self._entries = {name: self.add_entry(labels[name], texts[name]) for name in labels}
        self._result = DropDownChoice(form, result_names(), record.result)
        self._rule = DropDownChoice(form, rule_names(), record.rules.rule)
        if is_editable:
            form.add(_("Result"), self._result)
            form.add(_("Rule"), self._rule)
        self._opening_fields = (
            OpeningRuleFields(form, record, self._suggest_rule) if is_editable else None
        )
        self.add_submit(_("OK"), self._accept)

    def _suggest_rule(self, opening: OpeningRule | None) -> None:
        self._rule.value = usual_rule(opening) or self._rule.value

    def _accept(self) -> None:
        old = self._record
        fields: dict[str, Any] = {name: field.get() for name, field in self._entries.items()}
        try:
            fields["tags"] = parse_tags(fields["tags"])
            fields["date"] = parse_date(fields.get("date", old.date))
            if self._result.value is not old.result:
                fields |= {"result": self._result.value, "termination": None}
            is_same_rule = self._rule.value is old.rules.rule
            record = replace(old if is_same_rule else old.with_rule(self._rule.value), **fields)
            record = self._opening_fields.applied_to(record) if self._opening_fields else record
        except GomokuError as error:
            self.refuse(explain(error))
        else:
            self.destroy()
            self._on_done(record)
