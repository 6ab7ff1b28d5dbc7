"""Files to and from a folder or a zip."""

import zlib
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from engine.errors import InputError
from exercises.content import Files

MOST_FILES = 5000
MOST_BYTES = 100_000_000


def read_folder(folder: Path) -> Files:
    paths = {PurePosixPath(path.relative_to(folder).as_posix()): path for path in folder.rglob("*")}
    wanted = {name: path for name, path in paths.items() if _counts(name) and path.is_file()}
    _check_size([path.stat().st_size for path in wanted.values()])
    return {name: path.read_bytes() for name, path in wanted.items()}


def read_zip(file: IO[bytes] | Path) -> Files:
    """Nothing is unpacked to disk, so no name in the zip can lead anywhere."""
    try:
        with ZipFile(file) as archive:
            named = {PurePosixPath(i.filename.replace("\\", "/")): i for i in archive.infolist()}
            wanted = {
                name: info for name, info in named.items() if _counts(name) and not info.is_dir()
            }
            _check_size([info.file_size for info in wanted.values()])
            return {name: archive.read(info) for name, info in wanted.items()}
    except InputError:
        raise
    except BadZipFile, OSError, EOFError, RuntimeError, ValueError, zlib.error:
        raise InputError("This is not a zip file, or it is damaged or has a password.") from None


def write_folder(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def write_zip(files: Files) -> bytes:
    """With no dates in it, so that the same content gives the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(str(name)), content, ZIP_DEFLATED)
    return buffer.getvalue()


def _counts(name: PurePosixPath) -> bool:
    return bool(name.name) and not any(part.startswith((".", "__MACOSX")) for part in name.parts)


def _check_size(sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
        raise InputError(
            f"A course can have {MOST_FILES:,} files, of {MOST_BYTES // 10**6} MB in all."
        )
