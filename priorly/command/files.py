"""What the subcommands that work on files share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from engine.errors import InputError

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


@contextmanager
def blaming(file: Path | str, line: int | None = None) -> Iterator[None]:
    """Report a fault in the input as `file:line: cause`."""
    try:
        yield
    except InputError as error:
        line = line or error.line
        place = f"{file}:{line}" if line else file
        raise click.ClickException(f"{place}: {error.message}") from None
