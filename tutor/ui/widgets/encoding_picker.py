"""The list of text encodings that an import offers."""

import tkinter as tk
from collections.abc import Callable

from tutor.i18n import _
from tutor.ui.widgets.controls import DropDownChoice


def encoding_choice(
    parent: tk.Misc, on_change: Callable[[str | None], object] | None = None
) -> DropDownChoice[str | None]:
    names: dict[str | None, str] = {None: _("Detect"), "utf-8": "UTF-8", "utf-16": "UTF-16"}
    names |= {"gb18030": "GBK", "cp950": "Big5", "cp932": "Shift-JIS", "cp949": "EUC-KR"}
    names |= {"cp1251": "Windows-1251", "cp1252": "Windows-1252", "mac-roman": "Mac Roman"}
    return DropDownChoice(parent, names, None, on_change)
