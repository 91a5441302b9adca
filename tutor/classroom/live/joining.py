"""Finding a lesson and signing in at it, from any data folder. All of it is slow."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from accounts import Signer, WrongPasswordError, hash_with_salt
from gomoku import ExplainedError
from tutor.classroom.live import address, host_discovery, network_thread
from tutor.classroom.live import messages as say
from tutor.classroom.live.address import Address, LessonCode
from tutor.classroom.live.connection import Connection, PupilCredentials
from tutor.classroom.live.errors import UnreachableError
from tutor.classroom.live.saved_lesson import is_hosted_from
from tutor.classroom.transfer import network_sync
from tutor.data import encrypted_pupil_work
from tutor.data.folder import DataFolder
from tutor.data.session import Session

LOOK_SECONDS = 6  # A whole room may be connecting at once.


@dataclass(frozen=True)
class FoundLesson:
    """A host that has shown that it holds the key in its `address`.

    It names its `classes` only for the lesson code.
    """

    address: Address
    classes: tuple[say.ServedClass, ...] = ()


@dataclass(frozen=True)
class SignedInPupil:
    """A pupil who has signed in. `shares_folder` is True where the host serves their own folder."""

    session: Session
    address: Address
    identity: PupilCredentials
    ticket: str = ""
    shares_folder: bool = False


def locate(typed: str) -> FoundLesson:
    """The lesson with this lesson code or full address."""
    target = address.parse_target(typed)
    if isinstance(target, Address):
        with _connected(target):
            return FoundLesson(target)
    refusals: list[ExplainedError] = []
    announced: list[tuple[str, int]] = []
    found = network_thread.wait_for(_first_with(target, _places_in(target), refusals))
    if not found and not target.endpoint:
        announced = host_discovery.search()
        found = network_thread.wait_for(_first_with(target, announced, refusals))
    if found:
        return found
    if refusals:  # A delay, or a host of another version, says more than a wrong code.
        raise min(refusals, key=lambda error: isinstance(error, WrongPasswordError))
    if announced:
        raise UnreachableError(
            "A lesson is running, but the firewall of the teacher's computer keeps this one out. "
            "Tell your teacher."
        )
    raise UnreachableError(
        "No lesson with this code was found. Check the digits, and that the cable is in."
    )


def join(folder: DataFolder, at: Address, who: say.AskSalt, password: str) -> SignedInPupil:
    """Sign in, and bring this folder and the host's into step."""
    with _connected(at) as connection:
        offer = network_thread.wait_for(connection.ask(who, say.Salt))
        password_hash = hash_with_salt(password, offer.salt)
        signer = Signer.from_password(password, password_hash)
        welcome = network_thread.wait_for(connection.prove(offer, signer, password_hash))
        identity, ticket = PupilCredentials(welcome.pupil, signer, password_hash), welcome.ticket
        if is_hosted_from(folder, connection.greeting):
            session = Session(folder, folder.directory.get(welcome.pupil))
            return SignedInPupil(session, at, identity, ticket, shares_folder=True)
        encrypted_pupil_work.unlock(folder, welcome.pupil, signer)
        is_new_here = all(each.id != welcome.pupil for each in folder.directory.accounts())
        session = network_sync.join(folder, signer, password_hash, at.key, carrier(connection))
        if is_new_here:
            encrypted_pupil_work.note_came_by_lesson(session)
        address.remember_host(folder, at)
        return SignedInPupil(session, at, identity, ticket)


def resume(session: Session, at: Address) -> SignedInPupil | None:
    """For a pupil who has signed in as usual, with an account from the teacher's computer."""
    if session.account is None or session.signer is None:
        return None
    return SignedInPupil(
        session, at, PupilCredentials(session.id, session.signer, session.account.password_hash)
    )


def carrier(connection: Connection) -> Callable[[bytes], bytes]:
    """The `ask` that the merge wants."""
    return lambda request: network_thread.wait_for(connection.exchange(request))


@contextmanager
def _connected(at: Address) -> Iterator[Connection]:
    connection = network_thread.wait_for(Connection.open(at.host, at.port, at.key))
    try:
        yield connection
    finally:
        network_thread.wait_for(connection.close())


def _places_in(code: LessonCode) -> list[tuple[str, int]]:
    if code.endpoint:
        return [code.endpoint]
    hosts = {host for own in host_discovery.own_networks() for host in code.hosts_near(own)}
    return [(host, port) for host in sorted(hosts) for port in address.PORTS]


async def _first_with(
    code: LessonCode, places: Iterable[tuple[str, int]], refusals: list[ExplainedError]
) -> FoundLesson | None:
    """All are tried at once, and a place where nothing answers holds nobody up."""

    async def ask(host: str, port: int) -> FoundLesson:
        connection = await Connection.open(host, port, seconds=LOOK_SECONDS)
        try:
            return FoundLesson(connection.address, await connection.class_lists(code.secret))
        finally:
            await connection.close()

    tasks = [asyncio.create_task(ask(*place)) for place in places]
    try:
        for next_done in asyncio.as_completed(tasks):
            try:
                return await next_done
            except ExplainedError as error:
                if not isinstance(error, UnreachableError):
                    refusals.append(error)
        return None
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
