"""All of a site's data as one zip, which either database can write and read.

It has a manifest, and a file of JSON lines for each table. Tables are read as the manifest's
migrations left them, so a later release can load them and then migrate.
"""

import json
import os
import subprocess
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from engine.errors import InputError
from priorly.dumps import dumped, load

FORMAT = 1
_MANIFEST = "manifest.json"
_MADE_BY_DJANGO = ("auth", "contenttypes")

Migrations = set[tuple[str, str]]


def back_up(path: Path) -> None:
    """As things stood at one moment. It holds nobody up, and replaces a file only when whole."""
    with NamedTemporaryFile(dir=path.parent, suffix=".part") as draft:
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive, _snapshot():
            applied = _applied()
            archive.writestr(
                _MANIFEST, json.dumps({"format": FORMAT, "migrations": sorted(applied)})
            )
            for model in _models(applied):
                with archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as file:
                    file.writelines(dumped(model))
        draft.flush()
        os.fsync(draft.fileno())
        whole = Path(f"{draft.name}.whole")
        whole.hardlink_to(draft.name)
        whole.replace(path)


def back_up_before(change: str) -> Path:
    folder = Path(settings.DATA_FOLDER, "backups")
    folder.mkdir(mode=0o700, exist_ok=True)
    back_up(path := folder / f"before-{change}-{timezone.now():%Y-%m-%dT%H%M%S}.zip")
    return path


def migrate() -> Path | None:
    """Bring the database up to date. If it had to be changed, say where its backup is."""
    with _alone():
        executor = MigrationExecutor(connection)
        applied, targets = _applied(), executor.loader.graph.leaf_nodes()
        if applied - executor.loader.graph.nodes.keys():
            raise InputError("This database is from a later release of Priorly. Upgrade first.")
        if not executor.migration_plan(targets):
            return None
        saved = back_up_before("upgrade") if has_people() else None
        executor.migrate(targets)
        call_command("createcachetable", verbosity=0)
        return saved


def restore(path: Path, *, replace: bool) -> Path | None:
    """All of it or none of it. If data is replaced, say where its backup is."""
    with _opened(path) as (archive, wanted):
        if has_people() and not replace:
            raise InputError("This site has data. Add --replace to lose it for the backup's.")
        if not _applied():
            MigrationExecutor(connection).migrate(_last_of(wanted))
            call_command("createcachetable", verbosity=0)
        if _applied() != wanted:
            migrate()
        if _applied() != wanted:
            with TemporaryDirectory() as folder:
                return restore(_upgraded(path, Path(folder)), replace=replace)
        saved = back_up_before("restore") if has_people() else None
        _load(archive, _models(wanted))
    migrate()
    return saved


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, Migrations]]:
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            wanted = {(app, name) for app, name in manifest["migrations"]}
            known = MigrationExecutor(connection).loader.graph.nodes.keys()
            if manifest["format"] > FORMAT or wanted - known:
                raise InputError("This backup is from a later release of Priorly. Upgrade first.")
            yield archive, wanted
    except InputError:
        raise
    except (
        BadZipFile,
        KeyError,
        ValueError,
        TypeError,
        EOFError,
        zlib.error,
        DataError,
        IntegrityError,
    ):
        raise InputError("This is not a backup, or it is damaged. Nothing was changed.") from None


def _upgraded(path: Path, folder: Path) -> Path:
    """The same backup as this release would write it, by way of an empty site."""
    scratch = os.environ | {"PRIORLY_DATA": str(folder), "DATABASE_URL": ""}
    for arguments in ["restore", path], ["backup", folder / "new.zip"]:
        command = [
            sys.executable,
            "-c",
            "from priorly.command import main; main()",
            *map(str, arguments),
        ]
        if (
            done := subprocess.run(command, env=scratch, capture_output=True, text=True)
        ).returncode:
            raise InputError(done.stderr.strip().removeprefix(f"priorly: {path}: "))
    return folder / "new.zip"


@transaction.atomic
def _load(archive: ZipFile, models: list[type[Model]]) -> None:
    with connection.cursor() as cursor:
        # A running server has its key in memory, so a site that has one keeps it.
        models = [
            m for m in models if m.__name__ != "SiteSecret" or not m._default_manager.exists()
        ]
        for sql in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(sql)
        for model in models:
            with archive.open(f"{model._meta.db_table}.jsonl") as file:
                load(model, TextIOWrapper(file))
        for sql in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(sql)


def _applied() -> Migrations:
    return set(MigrationExecutor(connection).recorder.applied_migrations())


def _last_of(migrations: Migrations) -> list[tuple[str, str]]:
    return list(dict(sorted(migrations)).items())


def _models(migrations: Migrations) -> list[type[Model]]:
    state = MigrationExecutor(connection).loader.project_state(_last_of(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return [m for m in models if m._meta.app_label not in _MADE_BY_DJANGO and not m._meta.proxy]


def has_people() -> bool:
    if "courses_user" not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM courses_user LIMIT 1")
        return bool(cursor.fetchone())


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "sqlite":
        connection.cursor().execute("BEGIN DEFERRED")  # The usual kind would lock writers out.
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
        return
    with transaction.atomic():
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


@contextmanager
def _alone() -> Iterator[None]:
    """Web machines that start together must not all migrate."""
    is_shared = connection.vendor == "postgresql"
    if is_shared:
        connection.cursor().execute("SELECT pg_advisory_lock(7401)")
    try:
        yield
    finally:
        if is_shared:
            connection.cursor().execute("SELECT pg_advisory_unlock(7401)")
