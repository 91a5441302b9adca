"""Finding a lesson and signing in at it, from any data folder. All of it is slow."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from accounts import Signer, hash_with_salt
from gomoku import ExplainedError
from tutor.classroom.live import address, loop, network
from tutor.classroom.live import messages as say
from tutor.classroom.live.address import Address, LessonCode
from tutor.classroom.live.connection import Connection, Identity
from tutor.classroom.live.errors import LiveError, UnreachableError
from tutor.classroom.live.game import Person
from tutor.classroom.live.saved_lesson import is_hosted_from
from tutor.classroom.transfer import network_sync
from tutor.data.folder import DataFolder
from tutor.data.session import Session

LOOK_SECONDS = 4


@dataclass(frozen=True)
class FoundLesson:
    """A host that has answered, and has shown that it holds the key in its `address`."""

    address: Address
    code: LessonCode
    teacher: str
    classes: tuple[say.ServedClass, ...]


@dataclass(frozen=True)
class SignedInPupil:
    """A pupil who has signed in. `shares_folder` is True where the host serves their own folder."""

    session: Session
    address: Address
    identity: Identity
    ticket: str = ""
    shares_folder: bool = False


def discover() -> list[FoundLesson]:
    """The lessons that announce themselves on this computer's networks."""
    return _look_at(network.search())


def locate(typed: str) -> FoundLesson:
    """The lesson with this lesson code or full address."""
    target = address.parse_target(typed)
    if isinstance(target, Address):
        with _connected(target) as connection:
            return _found(connection)
    hosts = {target.host_near(str(own.ip)) for own in network.own_networks()}
    near = [(host, port) for host in sorted(hosts) for port in address.PORTS]
    for places in (near.copy, network.search):
        for found in _look_at(places()):
            if found.code.seal == target.seal:
                return found
    raise UnreachableError(
        "No lesson with this code was found. Check the digits, and that the cable is in."
    )


def names(at: Address, class_id: str) -> tuple[Person, ...]:
    with _connected(at) as connection:
        return loop.wait_for(connection.ask(say.ListNames(class_id), say.Names)).pupils


def join(folder: DataFolder, at: Address, who: say.AskSalt, password: str) -> SignedInPupil:
    """Sign in, and bring this folder and the host's into step."""
    with _connected(at) as connection:
        salt = loop.wait_for(connection.ask(who, say.Salt))
        password_hash = hash_with_salt(password, salt.salt)
        signer = Signer.from_password(password, password_hash)
        identity = Identity(salt.pupil, signer, password_hash)
        ticket = loop.wait_for(connection.sign_in(identity))
        if is_hosted_from(folder, connection.greeting):
            session = Session(folder, folder.directory.get(salt.pupil))
            return SignedInPupil(session, at, identity, ticket, shares_folder=True)
        session = network_sync.join(folder, signer, password_hash, at.key, carrier(connection))
        address.remember_host(folder, at)
        return SignedInPupil(session, at, identity, ticket)


def resume(session: Session, at: Address) -> SignedInPupil | None:
    """For a pupil who has signed in as usual, with an account from the teacher's computer."""
    if session.account is None or session.signer is None:
        return None
    return SignedInPupil(
        session, at, Identity(session.id, session.signer, session.account.password_hash)
    )


def carrier(connection: Connection) -> Callable[[bytes], bytes]:
    """The `ask` that the merge wants."""
    return lambda request: loop.wait_for(connection.exchange(request))


@contextmanager
def _connected(at: Address) -> Iterator[Connection]:
    connection = loop.wait_for(Connection.open(at.host, at.port, at.key))
    try:
        yield connection
    finally:
        loop.wait_for(connection.close())


def _look_at(places: Iterable[tuple[str, int]]) -> list[FoundLesson]:
    async def greet(host: str, port: int) -> Connection | None:
        try:
            connection = await Connection.open(host, port, seconds=LOOK_SECONDS)
        except UnreachableError:
            return None
        except ExplainedError as error:
            refusals.append(error)
            return None
        await connection.close()
        return connection

    async def greet_all() -> list[Connection | None]:
        return await asyncio.gather(*(greet(*place) for place in places))

    refusals: list[ExplainedError] = []
    # A host that is on several networks is listed once.
    greeted = {each.address.key: each for each in loop.wait_for(greet_all()) if each}
    if not greeted and (other := next((e for e in refusals if isinstance(e, LiveError)), None)):
        raise other  # such as a host of another version
    return [_found(connection) for connection in greeted.values()]


def _found(connection: Connection) -> FoundLesson:
    greeting = connection.greeting
    code = LessonCode.of(connection.address, greeting.lesson)
    return FoundLesson(connection.address, code, greeting.teacher.name, greeting.classes)
