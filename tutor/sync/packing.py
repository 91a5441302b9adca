"""Values as compressed MessagePack, for the inside of a bundle and for the network."""

import zlib
from typing import TypeVar

import msgspec

from tutor.sync.errors import SyncError

T = TypeVar("T")


def pack(content: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(content), 3)


def unpack(data: bytes, kind: type[T], megabytes: int) -> T:
    """Raises ValueError if it is not what `pack` makes of that kind."""
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(data, megabytes * 2**20)
        if inflater.unconsumed_tail:
            raise SyncError("This work is larger than {limit} MB.", limit=megabytes)
        return msgspec.msgpack.decode(content, type=kind)
    except (zlib.error, msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error
