"""Sharing a class with a colleague, or handing it over."""

from collections.abc import Callable
from functools import partial

from accounts import Account
from tutor.classroom.roster.classroom import Classroom
from tutor.i18n import _
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.controls import DropDownChoice, button, label, row


def ask_to_share(screen: Screen, classroom: Classroom) -> None:
    def change(work: Callable[[], None], news: str) -> None:
        def changed(_done: None) -> None:
            screen.app.rebuild()
            screen.app.toast(news.format(name=classroom.name), "success")

        screen.run(work, changed)

    def ask(found: tuple[list[Account], list[Account]]) -> None:
        (teacher, *colleagues), others = found
        title, session = _("Teachers of {name}").format(name=classroom.name), classroom.session
        if teacher.id != session.id:
            text = _("{teacher} shares this class with you.").format(teacher=teacher.username)
            leave = partial(classroom.unshare, session.refresh())
            gone = partial(change, leave, _("You no longer have {name}."))
            dialogs.confirm(screen, title, text, _("Leave the class"), gone)
        elif not others:
            text = _(
                "Your colleague first needs a teacher's account in this data folder. "
                "Once they have made one, approve it on your account page."
            )
            dialogs.tell(screen, title, text)
        else:
            _offer(screen, classroom, title, colleagues, others, change)

    screen.run(lambda: (classroom.teachers(), classroom.other_teachers()), ask)


def _offer(
    screen: Screen,
    classroom: Classroom,
    title: str,
    colleagues: list[Account],
    others: list[Account],
    change: Callable[[Callable[[], None], str], None],
) -> None:
    def share(hand_over: bool) -> None:
        work = partial(classroom.share, choice.value, hand_over=hand_over)
        question = _("Hand the class over to {teacher}?").format(teacher=choice.value.username)
        dialog.destroy()
        if hand_over:
            text = _("You will no longer see its pupils or marks. Only they can give it back.")
            hand = partial(change, work, _("You no longer have {name}."))
            dialogs.confirm(screen, question, text, _("Hand over"), hand)
        else:
            change(work, _("Your colleague now has {name} too."))

    def stop(colleague: Account) -> None:
        dialog.destroy()
        change(partial(classroom.unshare, colleague), _("Your colleague no longer has {name}."))

    text = _(
        "A colleague sees the class's pupils, games and marks, and can teach it and set homework. "
        "The pupils' cards keep working."
    )
    dialog = dialogs.Dialog(screen, title, text)
    for each in colleagues:
        line = row(dialog.body)
        label(line, _("Shared with {teacher}").format(teacher=each.username)).pack(side="left")
        button(line, _("Stop sharing"), partial(stop, each), "link").pack(side="right")
    choice = DropDownChoice(row(dialog.body), {each: each.username for each in others}, others[0])
    choice.pack(fill="x")
    dialog.add_button(_("Hand over…"), partial(share, True), closes=False)
    dialog.add_submit(_("Share"), partial(share, False))
