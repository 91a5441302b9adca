"""How a host is named: in full for scripts, and by a short code for the projector.

A lesson code has twelve digits. Five say where the host is, so that it is found where multicast is
blocked. Seven are the lesson's secret: see docs/reference/host.md.
"""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface

from tutor.classroom.live.errors import LiveError
from tutor.data.session import Session
from tutor.data.settings import LAST_HOST
from tutor.data.stores import FolderStores

PORTS = range(47815, 47819)  # the host takes the first that is free

SECRET_DIGITS = 7
_PLACE_DIGITS = 5
_SMALL_NETWORK = 24  # the prefix of one in which the last byte alone names a computer
_ENDPOINT = re.compile(r"(?P<host>[A-Za-z0-9.-]{1,253}):(?P<port>[0-9]{1,5})")


def parse_endpoint(text: str) -> tuple[str, int]:
    found = _ENDPOINT.fullmatch(text.strip())
    if found is None or int(found["port"]) > 65535:
        raise LiveError("{text} is not HOST:PORT, such as 192.168.1.5:47815.", text=text[:80])
    return found["host"], int(found["port"])


@dataclass(frozen=True)
class Address:
    """Written `HOST:PORT/KEY`. `key` is the teacher's public key, which pins the host."""

    host: str
    port: int
    key: str

    def __str__(self) -> str:
        return f"{self.host}:{self.port}/{self.key}"


@dataclass(frozen=True)
class LessonCode:
    """`place` is the last two bytes of the host's address, or the last byte of two of them.

    With an `endpoint` it is written `HOST:PORT/DIGITS`, and finds a host on another network.
    """

    place: int
    secret: str
    endpoint: tuple[str, int] | None = None

    def __str__(self) -> str:
        digits = f"{self.place:0{_PLACE_DIGITS}}{self.secret}"
        code = " ".join(digits[start : start + 4] for start in range(0, len(digits), 4))
        return "{}:{}/{}".format(*self.endpoint, code) if self.endpoint else code

    def hosts_near(self, own: IPv4Interface) -> list[str]:
        """Where the host may be, seen from a computer at `own`."""
        numbers = [int(own.ip) & ~0xFFFF | self.place]
        if own.network.prefixlen >= _SMALL_NETWORK:
            numbers += [int(own.ip) & ~0xFF | last for last in divmod(self.place, 256)]
        return [str(IPv4Address(number)) for number in dict.fromkeys(numbers)]


def lesson_codes(networks: list[IPv4Interface], secret: str) -> list[LessonCode]:
    """As few as serve all of the host's networks, in their order. Two small ones share a code."""
    places, rest = [], list(networks)
    while rest:
        first = rest.pop(0)
        if rest and min(first.network.prefixlen, rest[0].network.prefixlen) >= _SMALL_NETWORK:
            places.append(first.ip.packed[3] << 8 | rest.pop(0).ip.packed[3])
        else:
            places.append(int(first.ip) & 0xFFFF)
    return [LessonCode(place, secret) for place in dict.fromkeys(places)]


def parse_target(typed: str) -> Address | LessonCode:
    """A full address or a lesson code, whatever its width, spaces and dashes."""
    endpoint, slash, rest = unicodedata.normalize("NFKC", typed).strip().rpartition("/")
    if slash and re.fullmatch(r"[0-9a-fA-F]{64}", rest):
        return Address(*parse_endpoint(endpoint), rest.lower())
    digits = re.sub(r"[\s\-–—_,，、.。]", "", rest)
    if not re.fullmatch(rf"[0-9]{{{_PLACE_DIGITS + SECRET_DIGITS}}}", digits):
        if slash or ":" in rest:
            raise LiveError("This address is not whole. Copy all of it, or type the lesson code.")
        raise LiveError("A lesson code has 12 digits. Copy it from the teacher's screen.")
    if (place := int(digits[:_PLACE_DIGITS])) > 0xFFFF:
        raise LiveError("That is not a lesson code. Check the first digits.")
    return LessonCode(place, digits[_PLACE_DIGITS:], parse_endpoint(endpoint) if slash else None)


def remember_host(folder: FolderStores, at: Address) -> None:
    """For this computer, so that a pupil who later signs in as usual is in the lesson too."""
    Session(folder, None).settings.set(LAST_HOST, f"{at.host}:{at.port}")


def last_host(session: Session) -> Address | None:
    """Where this pupil's teacher may be. The key that pins the host came with the account."""
    if session.account and session.signer:
        with suppress(LiveError):
            endpoint = parse_endpoint(Session(session.folder, None).settings.get(LAST_HOST))
            return Address(*endpoint, session.account.issuer)
    return None
