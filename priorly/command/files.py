"""Reading the files that people name on the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from engine.errors import InputError


@contextmanager
def blaming(file: Path | str, line: int | None = None) -> Iterator[None]:
    """Report a fault in the input as `file:line: cause`."""
    try:
        yield
    except InputError as error:
        line = line or error.line
        place = f"{file}:{line}" if line else file
        raise click.ClickException(f"{place}: {error.message}") from None
