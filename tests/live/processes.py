"""What the tests need installed. Without it they skip, except in CI."""

import os
from pathlib import Path

import pytest

from benchmarks.services import program


def need(what, *programs):
    """The first of the programs that exists."""
    return next(filter(None, map(program, programs)), None) or _lacking(what)


def need_services():
    need("PostgreSQL", "initdb")
    need("Redis", "redis-server")


def need_fonts():
    if not any(Path("/usr/share/fonts").rglob("Noto*CJK*")):
        _lacking("Noto")


def _lacking(what):
    give_up = pytest.fail if os.environ.get("PRIORLY_TESTS_NEED_SERVICES") else pytest.skip
    give_up(f"{what} is not installed")
