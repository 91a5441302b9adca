"""The outside of a bundle: signed JSON, so that a file from a stick is never unpickled."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

import msgspec

from accounts import Signer, is_signed_by
from storage import write_atomically
from tutor.data.chosen_files import read_limited
from tutor.sync.errors import SyncError

T = TypeVar("T")

VERSION = 3
MAX_MEGABYTES = 256
_START = b'{"format":"gomoku-'


class BundleKind(StrEnum):
    HOMEWORK = "gomoku-homework"
    WORK = "gomoku-work"

    @property
    def suffix(self) -> str:
        return f".{self.value}"


class _Label(msgspec.Struct):
    format: BundleKind
    version: int


class _Envelope(_Label):
    signer: str
    signature: str
    content: msgspec.Raw


@dataclass(frozen=True)
class Bundle:
    """A file whose signature is good. `signer` is the public key that made it."""

    path: Path
    version: int
    signer: str
    body: bytes

    def content(self, kind: type[T]) -> T:
        return decode(self.body, kind, self.path)


def write_bundle(path: Path, kind: BundleKind, signer: Signer, content: object) -> None:
    body = msgspec.json.encode(content)
    signature = signer.sign(_signed_part(kind, VERSION, body))
    envelope = _Envelope(kind, VERSION, signer.public_key, signature, msgspec.Raw(body))
    data = msgspec.json.encode(envelope)
    if len(data) > MAX_MEGABYTES * 2**20:
        raise SyncError(
            "{path} was not saved: it would be larger than {limit} MB.",
            path=str(path),
            limit=MAX_MEGABYTES,
        )
    write_atomically(path, data)


def read_bundle(path: Path, kind: BundleKind) -> Bundle:
    data = read_limited(path, MAX_MEGABYTES).removeprefix(b"\xef\xbb\xbf")
    if not data.strip(b"\0") or (data.startswith(_START) and not data.rstrip().endswith(b"}")):
        raise SyncError(
            "{name} is cut short. The stick may have been pulled out too soon. "
            "Delete the file, and have it saved again.",
            name=path.name,
        )
    label = decode(data, _Label, path)
    if label.version > VERSION:
        raise SyncError(
            "{path} was written by a newer Gomoku Tutor and is left untouched. "
            "Update this copy to use it.",
            path=str(path),
        )
    if label.format is not kind:
        if kind is BundleKind.WORK:
            raise SyncError("{name} is homework, not a pupil's work.", name=path.name)
        raise SyncError("{name} is a pupil's work, not homework.", name=path.name)
    envelope = decode(data, _Envelope, path)
    body = bytes(envelope.content)
    if not is_signed_by(
        envelope.signer, _signed_part(kind, label.version, body), envelope.signature
    ):
        raise SyncError(
            "{name} has been changed or damaged since it was saved. "
            "Delete the file, and have it saved again.",
            name=path.name,
        )
    return Bundle(path, label.version, envelope.signer, body)


def decode(data: bytes, kind: type[T], path: Path) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise damaged(path) from error


def damaged(path: Path) -> SyncError:
    return SyncError("{name} is not a Gomoku Tutor bundle, or is damaged.", name=path.name)


def _signed_part(kind: BundleKind, version: int, body: bytes) -> bytes:
    return f"{kind.value} {version}\n".encode() + body
