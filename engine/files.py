"""Text from a file that a person saved."""

import gzip
import zlib
from io import BytesIO
from pathlib import Path
from typing import Protocol

from charset_normalizer import from_bytes

from engine.errors import InputError

LARGEST_FILE = 20_000_000
_GZIP = b"\x1f\x8b"


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def content_of(file: Readable) -> bytes:
    """No more of it than shows that it is too large."""
    return file.read(LARGEST_FILE + 1)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = content_of(file)
    except (OSError, ValueError) as error:
        raise InputError(f"This cannot be read: {getattr(error, 'strerror', error)}.") from None
    return decode(data)


def decode(data: bytes) -> str:
    """The text in the bytes, which may be gzipped."""
    try:
        if data.startswith(_GZIP):
            data = content_of(gzip.GzipFile(fileobj=BytesIO(data)))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"This cannot be unzipped: {error}.") from None
    if len(data) > LARGEST_FILE:
        raise InputError(f"This is larger than {LARGEST_FILE // 10**6} MB.")
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if best is None:
        raise InputError("This is not a text file.")
    return str(best)
