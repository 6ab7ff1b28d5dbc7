"""Text from a file that a person saved."""

import gzip
import zlib
from io import BytesIO
from pathlib import Path

from charset_normalizer import from_bytes

from engine.errors import InputError

LARGEST_FILE = 20_000_000
_GZIP = b"\x1f\x8b"


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"This cannot be read: {getattr(error, 'strerror', error)}.") from None
    return decode(data)


def decode(data: bytes) -> str:
    """The text in the bytes, which may be gzipped."""
    try:
        if data.startswith(_GZIP):
            data = gzip.open(BytesIO(data)).read(LARGEST_FILE + 1)  # noqa: SIM115
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"This cannot be unzipped: {error}.") from None
    if len(data) > LARGEST_FILE:
        raise InputError(f"This is larger than {LARGEST_FILE // 10**6} MB.")
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if best is None:
        raise InputError("This is not a text file.")
    return str(best)
