"""The lesson code in large digits, and what to do if pupils cannot join with it."""

import sys
from functools import partial
from ipaddress import IPv4Address

import ttkbootstrap as ttk

from tutor.classroom.live import firewall
from tutor.classroom.live.host import Host
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.shared_widgets import lesson_bar
from tutor.ui.classroom.live.teacher_bar import TeacherLessonBar, big_code
from tutor.ui.shell.app import App
from tutor.ui.shell.projector import Slide, SlidesScreen
from tutor.ui.shell.routes import ClassesRoute, JoinCodeSlideRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import Paragraph, button, copy_to_clipboard
from tutor.ui.widgets.theme import px


def welcome(screen: Screen, parent: ttk.Frame, host: Host) -> ttk.Frame:
    frame = ttk.Frame(parent)
    column = ttk.Frame(frame)
    column.place(relx=0.5, rely=0.45, anchor="center", relwidth=0.95)
    big_code(column, host).pack()
    if blocked := firewall.blocked_program():
        trouble = _(
            "Windows Firewall has a rule that blocks this program, so pupils may be kept out. "
            "Windows makes one when its question is cancelled, or without an administrator."
        )
    elif IPv4Address(host.address.host).is_loopback:
        trouble = _(
            "This computer is on no network. Plug in its cable, and start the lesson again."
        )
    else:
        trouble = _("If nobody can join, this computer's firewall may be keeping them out.")
    for text, font in ((words.how_to_join(), theme.HEADING), (trouble, theme.BODY)):
        line = Paragraph(column, text, muted=font == theme.BODY, font=font)
        line.configure(anchor="n", justify="center")
        line.pack(fill="x", pady=px(10))
    advise = partial(
        _advise_on_firewall, screen, blocked or firewall.own_programs()[0], host.address.port
    )
    button(column, _("If pupils cannot join…"), advise, "warning" if blocked else "link").pack()
    return frame


def _advise_on_firewall(screen: Screen, program: str, port: int) -> None:
    message = _(
        "You can teach without the network, and need no rights for that: show boards on the "
        "projector, and under Classes send the homework to a USB stick and collect the work from "
        "it. The marks are the same.\n\nFor next time, ask whoever looks after this computer to "
        "remove any rule that blocks Gomoku Tutor, and then to allow it, or TCP port {port}."
    ).format(port=port)
    dialog = dialogs.Dialog(screen, _("If pupils cannot join…").rstrip("…"), message, width=520)
    if sys.platform == "win32":
        copy = partial(copy_to_clipboard, screen, firewall.unblock_commands(program))
        dialog.add_button(_("Copy the administrator's commands"), copy)
    dialog.add_button(_("Close"))
    dialog.add_button(_("Use a USB stick"), partial(screen.app.show, ClassesRoute()), default=True)


def project_code(app: App, route: JoinCodeSlideRoute) -> SlidesScreen:
    bar = lesson_bar(app, TeacherLessonBar)
    slide = Slide(words.how_to_join(), partial(big_code, host=bar.host))
    return SlidesScreen(app, route, _("Lesson code"), 1, lambda _index: slide)
