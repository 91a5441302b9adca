"""How a host is named: in full for scripts, and by a short code for the projector.

A lesson code has twelve digits. Five are the end of the host's IPv4 address, so that it is found
where discovery is blocked. Seven are a slow hash of the teacher's key and of the lesson's random
id, so that another computer cannot pass for the host: see docs/reference/host.md.
"""

import hashlib
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address

from tutor.classroom.live.errors import LiveError
from tutor.data.session import Session
from tutor.data.settings import LAST_HOST
from tutor.data.stores import FolderStores

PORTS = range(47815, 47819)  # the host takes the first that is free

_PLACE_DIGITS, _SEAL_DIGITS = 5, 7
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
    place: int
    seal: int

    @classmethod
    def of(cls, address: Address, lesson: str) -> "LessonCode":
        """It takes about a twentieth of a second, on purpose."""
        try:
            place = int(IPv4Address(address.host)) & 0xFFFF
        except ValueError:  # a host name
            place = 0
        return cls(place, _seal(address.key, lesson))

    def __str__(self) -> str:
        digits = f"{self.place:0{_PLACE_DIGITS}}{self.seal:0{_SEAL_DIGITS}}"
        return " ".join(digits[start : start + 4] for start in range(0, len(digits), 4))

    def host_near(self, own: str) -> str:
        """Where the host is, if it shares the first half of its address with this computer."""
        return str(IPv4Address(int(IPv4Address(own)) & ~0xFFFF | self.place))


def parse_target(typed: str) -> Address | LessonCode:
    """A full address or a lesson code, whatever its width, spaces and dashes."""
    text = unicodedata.normalize("NFKC", typed).strip()
    endpoint, slash, key = text.partition("/")
    if slash and re.fullmatch(r"[0-9a-fA-F]{64}", key):
        return Address(*parse_endpoint(endpoint), key.lower())
    if slash or ":" in text:
        raise LiveError("This address is not whole. Copy all of it, or type the lesson code.")
    digits = re.sub(r"[\s\-–—_,，、.。]", "", text)
    if not re.fullmatch(rf"[0-9]{{{_PLACE_DIGITS + _SEAL_DIGITS}}}", digits):
        raise LiveError("A lesson code has 12 digits. Copy it from the teacher's screen.")
    if (place := int(digits[:_PLACE_DIGITS])) > 0xFFFF:
        raise LiveError("That is not a lesson code. Check the first digits.")
    return LessonCode(place, int(digits[_PLACE_DIGITS:]))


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


@lru_cache(maxsize=32)
def _seal(key: str, lesson: str) -> int:
    salt = f"gomoku-tutor lesson {lesson}".encode()
    digest = hashlib.scrypt(key.encode(), salt=salt, n=2**14, r=8, p=1, maxmem=2**25, dklen=8)
    seal: int = int.from_bytes(digest) % 10**_SEAL_DIGITS
    return seal
