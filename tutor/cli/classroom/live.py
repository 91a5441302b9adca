"""`host`, which serves a teacher's data folder, and `class sync`, which a pupil points at it."""

import time
from contextlib import closing
from itertools import count

import click

from tutor.classroom.homework import pupil_side
from tutor.cli.classroom.class_commands import class_named
from tutor.cli.common import emit, printable, warn
from tutor.cli.sign_in import ask_secret, ask_user, back_up_if_due, signed_in, user_option
from tutor.course.attempts import AttemptLog
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.data.session import Session
from tutor.i18n import N_, _, explain

_POLL_SECONDS = 0.25
_POLLS_A_BACKUP = 3600


@click.command(help=N_("Serve this data folder to your pupils' computers until stopped."))
@click.option(
    "--listen", metavar="HOST:PORT", help=N_("Where to listen. By default, on every network.")
)
@click.option("--class", "class_name", metavar="NAME", help=N_("Serve only this class."))
@signed_in
def host(session: Session, listen: str | None, class_name: str | None) -> None:
    from tutor.classroom.live.address import parse_endpoint
    from tutor.classroom.live.host import Host

    endpoint = None if listen is None else parse_endpoint(listen)
    class_id = "" if class_name is None else class_named(session, class_name).id
    with closing(Host(session, class_id, endpoint)) as server:
        # With no window, nobody could take back the controls of a lesson that was cut short.
        server.room.show(None)
        server.room.lock_analysis(False)
        server.room.allow_challenges(True)
        addresses = [str(each) for each in server.addresses]
        text = _("Lesson code: {code}\nAddress: {address}\nPress Ctrl-C to stop.")
        code, others = str(server.code), [str(each) for each in server.other_codes]
        emit(
            {"address": addresses[0], "addresses": addresses, "code": code, "other_codes": others},
            text.format(code=" · ".join([code, *others]), address=addresses[0]),
        )
        told = ""
        for polls in count(1):
            if polls % _POLLS_A_BACKUP == 0:
                back_up_if_due(session)
            time.sleep(_POLL_SECONDS)
            if server.problem and told != (news := explain(server.problem)):
                warn(told := news)


@click.command("sync", help=N_("Sign a pupil in at the teacher's host, and sync both ways."))
@click.option(
    "--join", required=True, metavar="ADDRESS", help=N_("The host's address, or the lesson code.")
)
@user_option
def sync(join: str, user: str | None) -> None:
    from tutor.classroom.live import joining
    from tutor.classroom.live.messages import AskSalt

    folder, found = DataFolder.open(), joining.locate(join)
    who = AskSalt(username=ask_user(user).encode(errors="replace").decode()[:200])
    session = joining.join(folder, found.address, who, ask_secret(_("Password"))).session
    titles = [work.homework.title for work in pupil_side.my_homework(session)]
    games, attempts = len(SavedGameStore(session).entries()), len(AttemptLog(session).all())
    text = _("{name} is up to date. Games: {games}. Attempts: {attempts}. Homework: {homework}")
    homework = ", ".join(titles) or "–"
    emit(
        {"name": session.name, "homework": titles, "games": games, "attempts": attempts},
        printable(
            text.format(name=session.name, games=games, attempts=attempts, homework=homework)
        ),
    )
