"""Subcommands about people: how a roster is read, and an operator's care of accounts."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import click
lazy from django.conf import settings
lazy from django.core.exceptions import ValidationError
lazy from django.urls import reverse

from priorly.command.files import as_json, blaming
from priorly.command.site import prepare_site
from priorly.plain_text import printable
lazy from courses.actions.accounts import create_account
lazy from courses.errors import Refused
lazy from courses.links import password_token
lazy from courses.models import User
lazy from courses.rosters.columns import FIELDS, find_layout
lazy from courses.rosters.reading import read_people
lazy from courses.rosters.tables import read_table
lazy from engine.files import content_of
lazy from grader.personal_data import erase_account
lazy from priorly.command.printing import aligned
lazy from priorly.downloads import data_file

_SHOWN = ("name", "email", "username", "student_id", "section")


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=HEADING",
    help="Say what a column holds, as in last_name=Sukunimi. Its number will do for its heading.",
)
@click.option("--heading-row", type=click.IntRange(0), help="The row of headings, or 0 for none.")
@as_json
def roster(
    file: IO[bytes], columns: tuple[str, ...], heading_row: int | None, as_json: bool
) -> None:
    """Show how a roster is read. Nothing is imported."""
    with blaming(file.name):
        table = read_table(content_of(file))
        layout = find_layout(table, heading_row, dict(one.partition("=")[::2] for one in columns))
        enrolled = (person for person in read_people(table, layout) if not person.has_left)
        people = [{name: getattr(person, name) for name in _SHOWN} for person in enrolled]
    if as_json:
        for person in people:
            click.echo(json.dumps({name: value or None for name, value in person.items()}))
        return
    used = ", ".join(f"{FIELDS[f]} from “{layout.headings[c]}”" for f, c in layout.columns.items())
    rows = [[FIELDS[name] for name in _SHOWN], *(list(person.values()) for person in people)]
    click.echo(printable(f"{used}.\n\n{aligned(rows)}\n\nPeople: {len(people)}"))


@click.group()
def account() -> None:
    """Look after one person's account, across all their courses."""


@account.command()
@click.argument("username")
@click.argument("name")
@click.option("--administrator", is_flag=True, help="They may also register an LMS.")
def instructor(username: str, name: str, administrator: bool) -> None:
    """Let USERNAME create courses. A new account gets NAME, and a link to choose a password."""
    prepare_site()
    rights: dict[str, Any] = {"can_teach": True} | (
        {"is_administrator": True} if administrator else {}
    )
    if not User.objects.filter(username=User.normalize_username(username)).update(**rights):
        with _refusals():
            _print_link(create_account(username, name, None, **rights))


@account.command()
@click.argument("username")
def link(username: str) -> None:
    """Print a link with which USERNAME can choose a new password."""
    _print_link(_user(username))


@account.command()
@click.argument("username")
def export(username: str) -> None:
    """Print, as JSON, all that the site holds about USERNAME."""
    user = _user(username)
    click.echo(data_file(user, list(user.memberships.all()), as_student=False).content)


@account.command()
@click.argument("username")
@click.confirmation_option(prompt="Erase this account and all its work, for good?")
def erase(username: str) -> None:
    """Erase USERNAME and their work in every course."""
    user = _user(username)
    with _refusals():
        erase_account(user)


def _user(username: str) -> User:
    prepare_site()
    if user := User.objects.filter(username=User.normalize_username(username)).first():
        return user
    raise click.ClickException(f"Nobody has the username {username}.")


def _print_link(user: User) -> None:
    if not settings.PUBLIC_URL:
        click.echo("PRIORLY_URL is not set, so this takes the site to be on port 8000.", err=True)
    address = settings.PUBLIC_URL or "http://127.0.0.1:8000"
    click.echo(address + reverse("choose_password", args=[password_token(user)]))


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise click.ClickException(str(refusal)) from None
    except ValidationError as error:
        raise click.ClickException(" ".join(error.messages)) from None


COMMANDS = [roster, account]
