"""A teacher's signature on each version that they wrote, which lets a pupil's copy give it back."""

from collections.abc import Callable, Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from accounts import Signer, is_signed_by
from tutor.data.file_versions import FileVersion


class FileVersionSigner:
    """The first of the `keys` signs. The `scope` keeps one pupil's file out of another's folder."""

    def __init__(self, keys: Callable[[], Sequence[Signer]], scope: str) -> None:
        self._keys, self._scope = cache(keys), scope  # Most merges need no key.
        self._made: dict[object, FileVersion] = {}

    def signed(self, key: str, version: FileVersion, shown: bytes) -> FileVersion:
        """A pupil can read only what is `shown`."""
        if (asked := (key, version.edit, shown)) not in self._made:
            signer = self._keys()[0]
            if shown != version.packed:
                sealed = signer.share_with(signer.public_key, version.packed)
                version = replace(version, packed=shown, sealed=sealed)
            signature = bytes.fromhex(signer.sign(self._content(key, version)))
            self._made[asked] = replace(version, signature=signature)
        return self._made[asked]

    def verified(self, key: str, version: FileVersion) -> FileVersion | None:
        """The version as the teacher wrote it, or None if they did not."""
        content = self._content(key, version)
        for signer in self._keys():
            if is_signed_by(signer.public_key, content, version.signature.hex()):
                packed = version.packed
                if version.sealed:
                    packed = signer.open_shared(signer.public_key, version.sealed) or b""
                return replace(version, packed=packed, sealed=b"", signature=b"")
        return None

    def _content(self, key: str, version: FileVersion) -> bytes:
        unsigned = replace(version, signature=b"")
        return b"gomoku-version\n" + msgspec.msgpack.encode((self._scope, key, unsigned))
