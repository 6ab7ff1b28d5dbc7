"""Text from a file that a person saved."""

import gzip
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from engine.errors import InputError

LARGEST_FILE = 20_000_000


def read_text(path: Path) -> str:
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"This cannot be read: {cause}.") from None
    return decode(data)


def decode(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise InputError(f"This is larger than {LARGEST_FILE // 10**6} MB.")
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if best is None:
        raise InputError("This is not a text file.")
    return str(best)
