"""Where a site keeps its database and its secret key."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("PRIORLY_DATA") or user_data_path("priorly")).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """The site's key, made on first use and readable only by its owner."""
    path = folder / "secret-key"
    if not path.exists():
        # Linking is atomic and never overwrites, so processes that start together agree.
        with NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def private_file(path: Path) -> Path:
    """The path, created empty if need be, so that other users of the machine cannot read it."""
    if not path.exists():
        path.touch(mode=0o600)
    return path
