"""Runs the site under gunicorn."""

import gc
import os
import socket
import time
from collections.abc import Callable
from threading import Lock
from typing import Any

import click
from gunicorn.app.base import BaseApplication
lazy from django.core.wsgi import get_wsgi_application
lazy from django.db import connection
lazy from django.template import engines
lazy from django.urls import reverse

lazy from engine.kinds import kinds
lazy from priorly.background import start_background_jobs

_MOST_DEFAULT_WORKERS = 4
_THREADS = 4
_LONGEST_TURN = 0.05


def listen(host: str, port: int) -> socket.socket:
    """Take the port first, so that no address is printed that the site cannot have."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise click.ClickException(f"Port {port} on {host} cannot be used: {cause}.") from None
    # Headers and body are sent apart. Without this, the body waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(listener: socket.socket, workers: int | None, *, has_jobs: bool = True) -> None:
    _Server(
        bind=f"fd://{listener.detach()}",
        workers=workers or min(os.process_cpu_count() or 1, _MOST_DEFAULT_WORKERS),
        worker_class="gthread",
        threads=_THREADS,
        preload_app=True,
        graceful_timeout=10,
        worker_connections=4000,
        loglevel="warning",
        control_socket_disable=True,
        post_worker_init=_start_worker if has_jobs else lambda worker: None,
    ).run()


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        self.options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        """Load everything before forking, so that the workers share its memory."""
        application = get_wsgi_application()
        reverse("home")
        engines.all()
        kinds()
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
        calm_the_collector()
        return _taking_turns(application) if connection.vendor == "sqlite" else application


def _taking_turns(application: Callable[..., Any]) -> Callable[..., Any]:
    """Quick requests run one at a time, and only a slow one is overtaken.

    Threads that run together hand the interpreter to each other at every query, while one of them
    holds SQLite's only write lock. That costs a third of the server's rate.
    """
    turn = Lock()
    began = [0.0]

    def in_turn(environ: dict[str, Any], start_response: object) -> Any:
        has_turn = False
        while not has_turn and time.monotonic() < began[0] + _LONGEST_TURN:
            has_turn = turn.acquire(timeout=_LONGEST_TURN)
        if has_turn := has_turn or turn.acquire(blocking=False):
            began[0] = time.monotonic()
        try:
            return application(environ, start_response)
        finally:
            if has_turn:
                turn.release()

    return in_turn


def calm_the_collector() -> None:
    """A gradebook makes 100,000 objects, and each full collection would walk the whole program."""
    gc.freeze()
    gc.set_threshold(20_000)


def _start_worker(worker: object) -> None:
    start_background_jobs()
