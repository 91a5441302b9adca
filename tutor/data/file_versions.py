"""Versions of one file, and the two things that happen to them: an edit, and a join.

A file's state is the set of its versions that no other has seen. `join` is a union of such sets, so
it is commutative, associative and idempotent. What the file holds is worked out from the set.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta

MAX_FILE_BYTES = 8 * 2**20  # A larger file, such as a whole opening book, stays where it is.
CREATED = ""  # among a version's `edits`: the one that set every field that is not listed

_Count = Annotated[int, Meta(ge=0, le=2**62)]
_Writer = Annotated[str, Meta(max_length=16)]
# A count that is above all that its writer had seen of the file, and that writer.
Edit = tuple[_Count, _Writer]


class FileVersion(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """`seen` is its version vector, and `edits` says which edit last set each field.

    `packed` is the value as MessagePack, and empty for a deletion. What a teacher wrote travels
    with a `signature`, and `sealed` then holds its real value if pupils may not read all of it.
    """

    edit: Edit
    seen: Annotated[dict[_Writer, _Count], Meta(max_length=20_000)] = {}
    edits: Annotated[dict[Annotated[str, Meta(max_length=200)], Edit], Meta(max_length=2000)] = {}
    packed: Annotated[bytes, Meta(max_length=MAX_FILE_BYTES)] = b""
    sealed: Annotated[bytes, Meta(max_length=MAX_FILE_BYTES + 100)] = b""
    signature: Annotated[bytes, Meta(max_length=64)] = b""

    @property
    def value(self) -> Any:
        return msgspec.msgpack.decode(self.packed) if self.packed else None

    def has_seen(self, edit: Edit) -> bool:
        count, writer = edit
        return count < self.edit[0] and count <= self.seen.get(writer, -1)

    def edit_of(self, field: str) -> Edit:
        return self.edits.get(field) or self.edits.get(CREATED) or self.edit


def join(*sets: Iterable[FileVersion]) -> list[FileVersion]:
    """The versions that no other has seen, in an order that every copy agrees on."""
    found = (version for versions in sets for version in versions)
    ordered = sorted(found, key=lambda each: (each.edit, each.signature, each.packed))
    distinct = {version.edit: version for version in ordered}.values()
    return [each for each in distinct if not any(other.has_seen(each.edit) for other in distinct)]


def edited(
    before: Sequence[FileVersion],
    writer: str,
    changed: Iterable[str],
    packed: bytes,
    least: int = 0,
) -> FileVersion:
    """The version that replaces all of those `before`, with a count of at `least` so much."""
    seen: dict[str, int] = {}
    for version in before:
        for other, count in (*version.seen.items(), version.edit[::-1]):
            seen[other] = max(count, seen.get(other, 0))
    edit = (max(least, max(seen.values(), default=0) + 1), writer)
    names = {CREATED, *(name for version in before for name in version.edits)} if before else ()
    edits = {name: max(version.edit_of(name) for version in before) for name in sorted(names)}
    return FileVersion(edit, seen, edits | dict.fromkeys(changed if before else (), edit), packed)


def latest_edits(versions: Sequence[FileVersion], field: str) -> list[FileVersion]:
    """Those whose edit of this field has not been seen and replaced, the latest last."""

    def is_replaced(edit: Edit) -> bool:
        return any(each.edit_of(field) > edit and each.has_seen(edit) for each in versions)

    standing = (each for each in versions if not is_replaced(each.edit_of(field)))
    return sorted(standing, key=lambda each: (each.edit_of(field), each.edit))


def from_counter(count: int, checksum: bytes, past: Iterable[bytes], packed: bytes) -> FileVersion:
    """A version as the second release kept it: a counter, and the checksums of earlier values."""
    seen = {each.hex(): count - 1 for each in past}
    return FileVersion((count, checksum.hex()), seen, {}, packed)
