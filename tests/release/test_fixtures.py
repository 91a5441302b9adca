"""What a release stored is evidence only while nobody changes it."""

import hashlib
from pathlib import Path

import pytest

CHECKSUMS = {
    "v1": "df846880ad8af34171eb12cf3230027bb36418afdc389ff66315885833dc6b5f",
    "v2": "e2e0ded47df3b97f9bf6448a655865f2d2ef11a21ca08d138d5e8d8fa3421773",
}


def checksum(folder):
    files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    lines = (
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {name}\n"
        for name, path in sorted(files.items())
    )
    return hashlib.sha256("".join(lines).encode()).hexdigest()


@pytest.mark.parametrize("release", CHECKSUMS)
def test_the_stored_files_are_as_the_release_wrote_them(release):
    assert checksum(Path(__file__).with_name(release)) == CHECKSUMS[release]
