"""Real servers for the tests, each private and on a free loopback port."""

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
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psycopg
import pytest

PRIORLY = str(Path(sys.executable).with_name("priorly"))


def need(what, *programs):
    """The first of the programs that exists. Without one the test skips, except in CI."""
    if found := next(filter(None, map(shutil.which, programs)), None):
        return found
    return _lacking(what)


def need_fonts():
    if not any(Path("/usr/share/fonts").rglob("Noto*CJK*")):
        _lacking("Noto")


def _lacking(what):
    give_up = pytest.fail if os.environ.get("PRIORLY_TESTS_NEED_SERVICES") else pytest.skip
    give_up(f"{what} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError, httpx.TransportError, psycopg.OperationalError):
            if result := check():
                return result
        time.sleep(0.1)
    raise TimeoutError


@contextmanager
def running(command, log, stop=signal.SIGTERM, **options):
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        yield process
    except TimeoutError:
        pytest.fail(f"Waited in vain. {command[:2]} said:\n{log.read_text()}")
    finally:
        process.send_signal(stop)
        with suppress(subprocess.TimeoutExpired):
            process.wait(3)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def postgresql():
    debian = map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    programs = Path(need("PostgreSQL", *debian, "initdb")).resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        data, options = f"{folder}/data", {"user": user, "cwd": folder}
        create = [
            programs / "initdb",
            data,
            "--username=priorly",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run(create, check=True, capture_output=True, **options)
        command = [
            programs / "postgres",
            "-D",
            data,
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
            "-k",
            folder,
        ]
        url = f"postgresql://priorly@127.0.0.1:{port}/postgres"
        with running(command, Path(folder, "log"), signal.SIGINT, **options):
            eventually(lambda: psycopg.connect(url)).close()
            yield url


@contextmanager
def redis(folder):
    port = free_port()
    command = [
        need("Redis", "redis-server"),
        "--bind",
        "127.0.0.1",
        "--port",
        str(port),
        "--save",
        "",
    ]
    with running(command, folder / "redis.log", cwd=folder) as process:
        eventually(lambda: socket.create_connection(("127.0.0.1", port))).close()
        yield f"redis://127.0.0.1:{port}", process


@dataclass
class Site:
    url: str
    folder: Path
    environment: dict
    redis: subprocess.Popen | None = None

    def log(self, name="web"):
        return (self.folder / f"{name}.log").read_text()

    @property
    def setup_link(self):
        return re.search(r"http\S+/setup/\S+", self.log())[0]

    def rows(self, sql):
        if url := self.environment.get("DATABASE_URL"):
            connection = psycopg.connect(url)
        else:
            connection = sqlite3.connect(next(self.folder.rglob("priorly.sqlite3")))
        with closing(connection), connection:
            return connection.execute(sql).fetchall()


@contextmanager
def site(folder, command=(PRIORLY, "serve"), **variables):
    port = free_port()
    environment = {
        name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"
    }
    environment |= {"PRIORLY_DATA": str(folder / "data"), **variables}
    with running([*command, "--port", str(port)], folder / "web.log", env=environment, cwd=folder):
        eventually(
            lambda: httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).is_success
        )
        yield Site(f"http://127.0.0.1:{port}", folder, environment)


@contextmanager
def site_at_scale(folder):
    """The web server on PostgreSQL, with Redis and a Celery worker."""
    with (
        postgresql() as database_url,
        redis(folder) as (redis_url, redis_process),
        site(folder, DATABASE_URL=database_url, REDIS_URL=redis_url) as web,
        running([PRIORLY, "worker"], folder / "worker.log", env=web.environment, cwd=folder),
    ):
        web.redis = redis_process
        eventually(lambda: "ready." in web.log("worker"))
        yield web
