"""The `priorly` command. Its imports are lazy, so it starts quickly and sets Django up first."""

import sys

import click

from priorly.command import backups, courses, exporting, networks, people, site, templates
from priorly.plain_text import printable


@click.group(
    commands=[
        c
        for m in (templates, exporting, networks, site, backups, courses, people)
        for c in m.COMMANDS
    ]
)
@click.version_option(package_name="priorly")
def priorly() -> None:
    """Exercises on probability and Bayesian networks, marked exactly and step by step."""


def main() -> None:
    """Run the command, giving a user's error one line and exit status 2."""
    try:
        priorly(standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        click.echo(printable(f"priorly: {' '.join(error.format_message().split())}"), err=True)
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
