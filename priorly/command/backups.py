from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from priorly.command.files import blaming
from priorly.command.site import set_up_django, using_the_database
lazy from priorly import backups
lazy from priorly.backups import back_up, has_people


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
def backup(file: Path) -> None:
    """Write all the site's data to FILE. The site can go on running."""
    set_up_django()
    with _faults_of(file):
        if not has_people():
            raise click.ClickException(
                "This site has no data. Check PRIORLY_DATA and DATABASE_URL."
            )
        back_up(file)
    click.echo(f"Wrote {file}. It holds grades and keys, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@click.option("--replace", is_flag=True, help="Replace the site's data, once that is backed up.")
def restore(file: Path, replace: bool) -> None:
    """Load a backup, from either database, into this site."""
    set_up_django()
    with _faults_of(file):
        saved = backups.restore(file, replace=replace)
    click.echo(f"Restored {file}." + (f" What it replaced is in {saved}." if saved else ""))


@contextmanager
def _faults_of(file: Path) -> Iterator[None]:
    try:
        with using_the_database(), blaming(file):
            yield
    except OSError as error:
        raise click.ClickException(f"{file}: {error.strerror}.") from None


COMMANDS = [backup, restore]
