"""Text from a file that a person saved."""

from pathlib import Path

from charset_normalizer import from_bytes

from engine.errors import InputError

LARGEST_FILE = 20_000_000


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"This cannot be read: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise InputError(f"This is larger than {LARGEST_FILE // 10**6} MB.")
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if best is None:
        raise InputError("This is not a text file.")
    return str(best)
