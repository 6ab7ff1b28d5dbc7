"""Backups, upgrades, several machines, a failing database, and what the logs say."""

import json
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest
from playwright.sync_api import expect
from ruamel.yaml import YAML

from benchmarks import services
from benchmarks.services import PRIORLY, eventually
from tests.live import processes
from tests.live.browsing import click, sign_in
from tests.support import CASES, ROOT


def priorly(*arguments, **environment):
    command = [PRIORLY, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def contents(backup):
    """Each database spells a JSON column, or a decimal, in a way of its own."""

    def meaning(value):
        try:
            return json.loads(
                value if isinstance(value, str) else json.dumps(value), parse_int=float
            )
        except ValueError:
            return value

    with ZipFile(backup) as archive:
        return {
            name: sorted(
                json.dumps(row if isinstance(row, dict) else [*map(meaning, row)], sort_keys=True)
                for row in map(json.loads, archive.open(name))
            )
            for name in archive.namelist()
        }


def real_data_of(demo):
    return demo.environment | {"PRIORLY_DATA": str(demo.folder / "data" / "demo")}


@pytest.fixture(scope="module")
def backup(demo):
    """Of the running demo."""
    assert priorly("backup", demo.folder / "demo.zip", **real_data_of(demo)).returncode == 0
    return demo.folder / "demo.zip"


def test_a_site_moves_to_postgresql_and_grows_to_two_of_each(demo, backup, tmp_path, new_page):
    """Each has a data folder of its own, so they share only PostgreSQL and Redis."""
    processes.need_services()
    compose = YAML().load(ROOT / "docker-compose.yml")["services"]
    serve = json.loads((ROOT / "Dockerfile").read_text().rpartition("CMD ")[2])
    assert [serve[:2], compose["worker"]["command"]] == [
        ["priorly", "serve"],
        ["priorly", "worker"],
    ]
    with services.postgresql() as (database, _), services.redis(tmp_path) as (redis, _):
        urls = {"DATABASE_URL": database, "REDIS_URL": redis}
        with (
            services.site(tmp_path / "a", **urls) as a,
            services.site(tmp_path / "b", **urls) as b,
            services.worker(a),
            services.worker(b),
        ):
            assert "Restored" in priorly("restore", backup, **a.environment).stdout
            assert "--replace" in priorly("restore", backup, **a.environment).stderr
            priorly("backup", tmp_path / "again.zip", **b.environment)
            moved, original = contents(tmp_path / "again.zip"), contents(backup)
            assert [name for name in original if moved[name] != original[name]] == [
                "courses_sitesecret.jsonl"
            ]
            assert len(original["grader_mark.jsonl"]) > 100
            for check in compose["web"]["healthcheck"], compose["worker"]["healthcheck"]:
                script = check["test"][-1].replace("http://127.0.0.1:8000", a.url)
                subprocess.run(
                    [sys.executable, "-c", script],
                    env=a.environment | {"no_proxy": "*"},
                    check=True,
                )

            demo.url, home = a.url, demo.url
            page = sign_in(new_page, demo, "instructor")
            demo.url = home
            page.goto(f"{a.url}/courses/1/chapters/new/")
            csrf = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
            picture = {"file": {"name": "a.gif", "mimeType": "image/gif", "buffer": b"GIF89a"}}
            headers = {"X-CSRFToken": csrf}
            assert page.request.post(
                f"{a.url}/api/courses/1/files/", multipart=picture, headers=headers
            ).ok
            assert page.request.get(f"{b.url}/courses/1/pictures/a.gif").body() == b"GIF89a"

            def is_marked_by_both(items=iter(range(1, 99))):  # noqa: B008
                opened = page.request.post(
                    f"{a.url}/api/problems/{next(items)}/variant/", headers=headers
                )
                if opened.ok:
                    url = f"{b.url}/api/variants/{opened.json()['id']}/submissions/"
                    step = opened.json()["problem"]["steps"][0]["id"]
                    page.request.post(url, data={"answers": {step: "1"}}, headers=headers)
                return all("succeeded" in one.log("worker") for one in (a, b))

            eventually(is_marked_by_both)
            saved = priorly("restore", backup, "--replace", **a.environment).stdout.split()[-1]
            assert len(contents(saved.rstrip("."))["grader_mark.jsonl"]) > len(
                original["grader_mark.jsonl"]
            )
            assert b.rows("SELECT count(*) + 1 FROM grader_mark") == [
                (len(original["grader_mark.jsonl"]),)
            ]


def test_an_upgrade_backs_up_first_and_its_backup_can_be_restored(backup, tmp_path):
    site = services.environment_for(tmp_path)
    priorly("restore", backup, **site)
    priorly("manage", "migrate", "knox", "0008", **site)  # As an older release would have left it.
    assert "first backed up" in priorly("account", "link", "student", **site).stderr
    [older] = (tmp_path / "data" / "backups").iterdir()
    assert contents(older)["manifest.json"] != contents(backup)["manifest.json"]

    damaged = tmp_path / "damaged.zip"
    with ZipFile(backup) as whole, ZipFile(damaged, "w") as part:
        for name in set(whole.namelist()) - {"grader_mark.jsonl"}:
            part.writestr(name, whole.read(name))
    for file in damaged, CASES / "marking.jsonl":
        assert "Nothing was changed" in priorly("restore", file, "--replace", **site).stderr
    assert "Restored" in priorly("restore", older, "--replace", **site).stdout
    priorly("backup", tmp_path / "new.zip", **site)
    assert contents(tmp_path / "new.zip") == contents(backup)
    assert (tmp_path / "new.zip").stat().st_mode & 0o077 == 0


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
def test_a_full_disk_and_a_locked_database_keep_what_was_typed(tmp_path, backup, demo, new_page):
    priorly("restore", backup, **services.environment_for(tmp_path))
    with services.site(tmp_path) as site:
        site.log = demo.log  # For its passwords.
        pages = [sign_in(new_page, site, "student", java_script_enabled=on) for on in (True, False)]
        for number, page in enumerate(pages):
            click(page, "Homework 4")
            page.locator(".rows a").nth(number).click()
            page.locator("#blank-1").wait_for()
        with_script, plain = pages
        master = site.services["web"].process.pid

        def limit_files(size):
            for pid in Path(f"/proc/{master}/task/{master}/children").read_text().split():
                resource.prlimit(int(pid), resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        limit_files(1)
        with_script.locator("#blank-1").fill("0.4242")
        expect(with_script.get_by_role("alert")).to_contain_text("may be full")
        limit_files(resource.RLIM_INFINITY)
        eventually(lambda: site.rows("SELECT 1 FROM exercises_variant WHERE draft LIKE '%0.4242%'"))

        with closing(sqlite3.connect(tmp_path / "data" / "priorly.sqlite3")) as hog:
            hog.execute("BEGIN IMMEDIATE")
            plain.locator("#blank-1").fill("0.3131")
            plain.get_by_role("button", name="Submit").click()
            expect(plain.get_by_text("The database is busy")).to_be_visible()
            expect(plain.get_by_text("0.3131")).to_be_visible()
        click(plain, "Send it again")
        expect(plain.get_by_text("2 tries left")).to_be_visible()


def test_behind_an_https_proxy_djangos_checks_pass_and_logs_hold_no_secrets(tmp_path):
    with services.site(tmp_path, PRIORLY_URL="https://priorly.example.edu") as site:
        checked = priorly("manage", "check", "--deploy", "--fail-level=WARNING", **site.environment)
        assert (checked.returncode, checked.stderr) == (0, "")
        proxied = {"Host": "priorly.example.edu", "X-Forwarded-Proto": "https"}
        with httpx.Client(base_url=site.url, headers=proxied, trust_env=False) as proxy:
            page = proxy.get("/sign-in/")
            assert (
                "Secure" in page.headers["Set-Cookie"],
                "Strict-Transport-Security" in page.headers,
            ) == (True, True)
            [(key,)] = site.rows("SELECT key FROM courses_sitesecret")
            site.rows("ALTER TABLE courses_user RENAME TO gone")
            proxy.get("/password/choose/1.hush/")
            proxy.post("/api/tokens/", json={"username": "a", "password": "hush"})
        assert "/password/choose/…" in site.log()
        assert not [secret for secret in ("hush", key) if secret in site.log()]
