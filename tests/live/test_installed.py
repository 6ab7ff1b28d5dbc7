"""The demo, run from a built wheel, away from the checkout."""

import os
import re
import stat
import subprocess
import sys
import sysconfig
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks import services
from tests.live.browsing import click, sign_in
from tests.support import ROOT


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "wheel")
    # -S leaves out the path file through which the checkout itself is installed.
    command = [sys.executable, "-S", "-c", "from priorly.command import main; main()", "demo"]
    path = os.pathsep.join([str(folder / "wheel"), sysconfig.get_path("purelib")])
    unused = "postgresql://127.0.0.1:1/never"
    with services.site(folder, command, PYTHONPATH=path, DATABASE_URL=unused) as site:
        del site.environment["DATABASE_URL"]
        yield site


def test_the_demo_keeps_private_data_of_its_own_with_a_marked_class(demo):
    assert [path.name for path in (demo.folder / "data").iterdir()] == ["demo"]
    for path in [demo.folder / "data", *(demo.folder / "data").rglob("*")]:
        assert not stat.S_IMODE(path.stat().st_mode) & 0o077, path
    assert demo.rows("SELECT count(*) FROM grader_submission WHERE marked_at IS NULL") == [(0,)]
    assert demo.rows("SELECT count(*) FROM grader_mark")[0][0] > 100


def test_a_problem_can_be_submitted_without_javascript(demo, new_page):
    page = sign_in(new_page, demo, "student", java_script_enabled=False)
    page.get_by_role("link", name="Bayes’ rule").click()
    page.get_by_role("link", name="Homework").click()
    page.get_by_role("link", name="A positive result").click()
    sensitivity = re.findall(r"\d+%", page.locator(".statement").inner_text())[1]
    page.locator("#blank-4").fill(sensitivity)
    page.locator("#blank-4").press("Enter")
    expect(page.locator("#feedback-4")).to_contain_text("The question asks the reverse")


def test_typing_survives_leaving_the_page_at_once_and_a_lost_connection_is_reported(demo, new_page):
    page = sign_in(new_page, demo, "instructor")
    page.get_by_role("link", name="Joint tables").click()
    page.get_by_role("link", name="Homework").click()
    page.get_by_role("link", name="Normalise a row").click()
    page.locator("#blank-1").fill("0.4242")
    page.goto(demo.url)
    assert services.eventually(
        lambda: "0.4242" in str(demo.rows("SELECT draft FROM exercises_variant")), 10
    )

    page.go_back()
    page.context.set_offline(True)
    page.locator("#blank-2").fill("0.1")
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    expect(page.locator("#blank-2")).to_have_value("0.1")


def test_a_cold_problem_page_is_light(demo, new_page):
    warm = sign_in(new_page, demo, "student")
    click(warm, "Homework 7")
    url = demo.url + warm.locator(".rows a").first.get_attribute("href")
    page = new_page(url, storage_state=warm.context.storage_state())
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate(
        "Object.fromEntries(performance.getEntries().map(e => [e.name, e.transferSize ?? 0]))"
    )
    assert sum(name.endswith(".woff2") for name in sizes) >= 3
    assert sum(sizes.values()) <= 350_000


def test_the_api_page_loads_with_no_outside_help(demo, new_page):
    expect(new_page(f"{demo.url}/api/docs/").get_by_text("/api/tokens/current/")).to_be_visible()
