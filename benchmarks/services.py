"""Real servers, each private and on a free loopback port. The tests start theirs here too."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import httpx
import psycopg

lazy from priorly.command.site import prepare_site

PRIORLY = str(Path(sys.executable).with_name("priorly"))


def program(name: str) -> str | None:
    debian = map(str, Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return next(filter(None, map(shutil.which, [*debian, name])), None)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def eventually[Result](check: Callable[[], Result], seconds: float = 60) -> Result:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError, httpx.TransportError, psycopg.OperationalError):
            if result := check():
                return result
        time.sleep(0.1)
    raise TimeoutError


class Service:
    """A process and its children, which can be killed and started again."""

    def __init__(
        self,
        command: Sequence[object],
        log: Path,
        is_ready: Callable[[], object] = lambda: True,
        stop: signal.Signals = signal.SIGTERM,
        **options: Any,
    ) -> None:
        self.command, self.log, self.options = list(map(str, command)), log, options
        self._is_ready, self._stop = is_ready, stop

    def start(self, seconds: float = 240) -> None:
        with self.log.open("a") as output:
            self.process = subprocess.Popen(
                self.command, stdout=output, stderr=output, start_new_session=True, **self.options
            )
        eventually(lambda: self.process.poll() is not None or self._is_ready(), seconds)
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.command[:2]} ended, and said:\n{self.log.read_text()}")

    def signal(self, number: signal.Signals) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def kill(self) -> None:
        self.signal(signal.SIGKILL)
        self.process.wait()

    def stop(self, seconds: float = 3) -> None:
        self.process.send_signal(self._stop)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        self.kill()

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


@contextmanager
def postgresql() -> Iterator[tuple[str, Service]]:
    programs = Path(program("initdb") or "initdb").resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    port = free_port()
    url = f"postgresql://priorly@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        options = "--username=priorly --auth=trust --encoding=UTF8 --no-locale --no-sync"
        create = [str(programs / "initdb"), f"{folder}/data", *options.split()]
        subprocess.run(create, check=True, capture_output=True, user=user, cwd=folder)
        command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", folder]

        def is_ready() -> bool:
            psycopg.connect(url).close()
            return True

        log = Path(folder, "log")
        with Service(command, log, is_ready, signal.SIGINT, user=user, cwd=folder) as service:
            yield url, service


@contextmanager
def redis(folder: Path) -> Iterator[tuple[str, Service]]:
    port = free_port()

    def is_ready() -> bool:
        socket.create_connection(("127.0.0.1", port)).close()
        return True

    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with Service(command, folder / "redis.log", is_ready, cwd=folder) as service:
        yield f"redis://127.0.0.1:{port}", service


def environment_for(folder: Path, **variables: str) -> dict[str, str]:
    inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"PRIORLY_DATA": str(folder / "data"), **variables}


@dataclass
class Site:
    """`services` has the web server and, at scale, the worker, Redis and PostgreSQL."""

    url: str
    folder: Path
    environment: dict[str, str]
    services: dict[str, Service] = field(default_factory=dict)

    def log(self, name: str = "web") -> str:
        return (self.folder / f"{name}.log").read_text()

    @property
    def setup_link(self) -> str:
        return str(re.findall(r"http\S+/setup/\S+", self.log())[0])

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        connection: Any
        if url := self.environment.get("DATABASE_URL"):
            connection = psycopg.connect(url)
        else:
            connection = sqlite3.connect(next(self.folder.rglob("priorly.sqlite3")), timeout=20)
        with closing(connection), connection:
            return list(connection.execute(sql).fetchall())


@contextmanager
def site(
    folder: Path, command: Sequence[str] = (PRIORLY, "serve"), name: str = "web", **variables: str
) -> Iterator[Site]:
    port, environment = free_port(), environment_for(folder, **variables)
    url = f"http://127.0.0.1:{port}"
    folder.mkdir(exist_ok=True)

    def is_ready() -> bool:
        return httpx.get(f"{url}/healthz", trust_env=False).is_success

    log = folder / f"{name}.log"
    with Service([*command, "--port", port], log, is_ready, env=environment, cwd=folder) as web:
        yield Site(url, folder, environment, {"web": web})


def worker(web: Site) -> Service:
    log = web.folder / "worker.log"

    def is_ready() -> bool:
        return log.read_text().rpartition("Connected to")[2].count("ready.") > 0

    return Service(
        [PRIORLY, "worker"],
        log,
        is_ready,
        env=web.environment,
        cwd=web.folder,
    )


@contextmanager
def site_at_scale(folder: Path, **variables: str) -> Iterator[Site]:
    """The web server on PostgreSQL, with Redis and a Celery worker."""
    with ExitStack() as stack:
        database_url, database = stack.enter_context(postgresql())
        redis_url, broker = stack.enter_context(redis(folder))
        urls = {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
        web = stack.enter_context(site(folder, (PRIORLY, "serve"), **urls, **variables))
        marker = stack.enter_context(worker(web))
        web.services |= {"postgresql": database, "redis": broker, "worker": marker}
        yield web


def join_site(web: Site) -> None:
    """Give this process the site's database, so that it can set up and check the work."""
    os.environ.update(web.environment)
    prepare_site()
