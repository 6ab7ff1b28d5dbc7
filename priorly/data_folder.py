"""Where a site keeps its SQLite database and its automatic backups."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("PRIORLY_DATA") or user_data_path("priorly")).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def private_file(path: Path) -> Path:
    """The path, created empty if need be, so that other users of the machine cannot read it."""
    if not path.exists():
        path.touch(mode=0o600)
    return path
