"""Subcommands that run the site."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import click
lazy import django
lazy from django.conf import settings
lazy from django.core.management import execute_from_command_line
lazy from django.db import OperationalError
lazy from django.urls import reverse

from priorly.command.files import blaming
from priorly.data_folder import data_folder
lazy from courses.first_run import setup_token
lazy from priorly import server
lazy from priorly.backups import migrate
lazy from priorly.celery import app
lazy from priorly.demo import prepare_demo
lazy from priorly.secret import site_secret

port_option = click.option("--port", default=8000, type=click.IntRange(1, 65535), show_default=True)


@click.command()
@port_option
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--workers", type=click.IntRange(1), help="Web processes. [default: one a core, to 4]"
)
def serve(port: int, host: str, workers: int | None) -> None:
    """Migrate the database and serve the site."""
    listener = server.listen(host, port)
    prepare_site()
    address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
    click.echo(f"Priorly is at {address}/ and keeps its data in {settings.DATA_FOLDER}")
    if token := setup_token():
        link = address + reverse("setup", args=[token])
        click.echo(f"Create the first instructor with this link, which works once:\n\n  {link}\n")
    server.run(listener, workers)


@click.command()
@port_option
def demo(port: int) -> None:
    """Serve a sample course with a simulated class, apart from any real data."""
    listener = server.listen("127.0.0.1", port)
    for name in (
        "DATABASE_URL",
        "REDIS_URL",
        "PRIORLY_URL",
        "PRIORLY_SECRET_KEY",
        "EMAIL_URL",
        "OIDC_ISSUER",
    ):
        os.environ.pop(name, None)
    os.environ["PRIORLY_DATA"] = str(_writable_data_folder() / "demo")
    prepare_site()
    server.calm_the_collector()
    passwords = prepare_demo()
    click.echo(f"The Priorly demo is at http://127.0.0.1:{port}/\n")
    for username, password in passwords.items():
        click.echo(f"  username: {username:12} password: {password}")
    click.echo("\nThe passwords are new at each start. Press Ctrl+C to stop.")
    server.run(listener, workers=None)


@click.command()
@click.option("--concurrency", type=click.IntRange(1), help="Processes. [default: one a core]")
def worker(concurrency: int | None) -> None:
    """Mark submissions that arrive through Redis."""
    if not os.environ.get("REDIS_URL"):
        raise click.ClickException("Set REDIS_URL. Without it, the web process does the marking.")
    set_up_django()
    options = [f"--concurrency={concurrency}"] if concurrency else []
    app.worker_main(
        ["--quiet", "worker", "--loglevel=info", "--without-mingle", "--without-gossip", *options]
    )


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands, such as changepassword."""
    set_up_django()
    execute_from_command_line(["priorly manage", *arguments])


def _writable_data_folder() -> Path:
    try:
        return data_folder()
    except OSError as error:
        message = (
            f"{error.filename} cannot hold the site's data: {error.strerror}. Set PRIORLY_DATA."
        )
        raise click.ClickException(message) from None


def set_up_django() -> None:
    _writable_data_folder()
    for name, schemes in _SCHEMES.items():
        url = os.environ.get(name)
        if url and urlsplit(url).scheme not in schemes:
            raise click.ClickException(f"{name} must start with {schemes[0]}://")
    if os.environ.get("EMAIL_URL") and not os.environ.get("PRIORLY_URL"):
        raise click.ClickException("Set PRIORLY_URL too: the links in emails are made from it.")
    if os.environ.get("OIDC_ISSUER") and not os.environ.get("OIDC_CLIENT_ID"):
        raise click.ClickException("Set OIDC_CLIENT_ID and OIDC_CLIENT_SECRET too.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "priorly.settings"
    django.setup()


def prepare_site() -> None:
    set_up_django()
    with using_the_database(), blaming("The database"):
        if saved := migrate():
            click.echo(
                f"The database has been upgraded. It was first backed up to {saved}", err=True
            )
        site_secret()


@contextmanager
def using_the_database() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        raise click.ClickException(f"The database cannot be used: {error}") from None


_SCHEMES = {
    "DATABASE_URL": ("postgresql", "postgres", "psql", "sqlite"),
    "REDIS_URL": ("redis", "rediss"),
    "PRIORLY_URL": ("https", "http"),
    "OIDC_ISSUER": ("https", "http"),
    "EMAIL_URL": ("smtp+tls", "smtp+ssl", "smtp"),
}
COMMANDS = [demo, serve, worker, manage]
