"""From a launch to a grade in the LMS, against Open edX's code. And single sign-on."""

import json
import os
import re
from pathlib import Path

import httpx
import pytest
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from benchmarks import services
from benchmarks.services import eventually
from engine.templates.template import problem_from
from tests.live import processes
from tests.live.browsing import assert_accessible, click, sign_up
from tests.support import key_of

# Open edX's library is under the AGPL, so it stays out of this project's environment.
PEERS = ["lti-consumer-xblock==11.4.4", "lti1p3platform==0.1.8", "flask"]


@pytest.fixture
def lms(site):
    """It is on localhost and the site on 127.0.0.1, which a browser takes for different sites."""
    uv, port = processes.need("uv", os.environ.get("UV", "uv")), services.free_port()
    command = [uv, "run", "--isolated", "--no-project", *(f"--with={peer}" for peer in PEERS)]
    command += [
        Path(__file__).with_name("open_edx.py"),
        str(port),
        site.url,
        site.folder / "scores",
    ]
    with services.Service(command, site.folder / "lms.log", cwd=site.folder):
        eventually(lambda: httpx.get(f"http://127.0.0.1:{port}/keys", trust_env=False), 240)
        yield f"http://localhost:{port}"


def opened_from(page):
    with page.context.expect_page() as window:
        page.frame_locator("iframe").get_by_role("link", name="Open Priorly").click()
    return window.value


@pytest.mark.parametrize("site", ["at scale"], indirect=True)
def test_from_a_launch_to_a_grade_in_the_lms(site, lms, new_page):
    teacher = new_page(site.setup_link)
    assert_accessible(teacher)
    sign_up(teacher, "Ada Byron", "Create account")
    teacher.goto(f"{site.url}/platforms/")
    assert_accessible(teacher)
    click(teacher, "Enter the LMS")
    details = {"Name": "Open edX", "Issuer": lms, "Client ID": "client"}
    urls = {"Authentication URL": "auth", "Access token URL": "token", "Public keyset URL": "keys"}
    for label, text in (details | {label: f"{lms}/{path}" for label, path in urls.items()}).items():
        teacher.get_by_label(label).fill(text)
    click(teacher, "Save")

    teacher.goto(f"{lms}/course?who=ada")
    window = opened_from(teacher)
    expect(window.get_by_role("heading", name="Welcome, Ada")).to_be_visible()
    assert_accessible(window)
    click(window, "I am Ada Byron (ada)")
    assert_accessible(window)
    click(window, "Create course")
    expect(window.get_by_role("heading", name="STAT 101")).to_be_visible()
    teacher.goto(f"{lms}/course?who=ada&choose")
    frame = teacher.frame_locator("iframe")
    frame.get_by_label("Homework 4").wait_for()
    assert_accessible(new_page(teacher.frames[1].url))
    frame.get_by_label("Homework 4").press("Space")
    frame.get_by_role("button", name="Add").press("Enter")
    expect(frame.get_by_text("Added Homework 4")).to_be_visible()
    eventually(lambda: site.rows("SELECT 1 FROM courses_user WHERE name = 'Jo Ng'"))

    student = opened_from(new_page(f"{lms}/course?who=sam"))
    expect(student.get_by_role("heading", name="Homework 4")).to_be_visible()
    httpx.post(f"{lms}/switch", trust_env=False)
    click(student, "A positive result")
    student.locator("#blank-1").wait_for()
    [(fixed,)] = site.rows("SELECT fixed FROM exercises_variant")
    student.locator("[name=answer-posterior]").fill(
        key_of(problem_from(json.loads(fixed)))["posterior"]
    )
    click(student, "Submit")
    expect(student.locator(".result")).to_contain_text("100%")

    eventually(lambda: site.rows("SELECT 1 FROM lti_delivery WHERE failures > 0"))
    click(window, "Grades")
    click(window, "1 not arrived")
    expect(window.get_by_text(re.compile("Sam Lee, Homework 4: .*503"))).to_be_visible()
    assert_accessible(window)
    httpx.post(f"{lms}/switch", trust_env=False)
    [score] = map(json.loads, eventually((site.folder / "scores").read_text).splitlines())
    assert (score["userId"], score["scoreGiven"], score["scoreMaximum"]) == ("sam", 5, 20)
    assert "Traceback" not in site.log("lms")


def test_single_sign_on(tmp_path, new_page, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    with run_server_in_thread() as provider:
        issuer = f"http://localhost:{provider.server_port}"
        settings = {"OIDC_ISSUER": issuer, "OIDC_CLIENT_ID": "priorly", "OIDC_CLIENT_SECRET": "s"}
        with services.site(
            tmp_path, (services.PRIORLY, "serve"), OIDC_NAME="Campus", **settings
        ) as site:

            def sign_on(page, subject, **claims):
                httpx.put(f"{issuer}/users/{subject}", json=claims, trust_env=False)
                page.locator("input[name=sub]").fill(subject)
                click(page, "Authorize")
                return page

            def arrive(subject, **claims):
                page = new_page(site.url)
                click(page, "Sign in with Campus")
                return sign_on(page, subject, **claims)

            teacher = new_page(site.setup_link)
            sign_up(teacher, "Ada Byron", "Create account")
            teacher.get_by_label("Title").fill("Probability")
            teacher.get_by_label("Start with").uncheck()
            click(teacher, "Create course")
            teacher.goto(f"{site.url}/courses/1/people/roster/")
            teacher.get_by_label("pasted text").fill("Sam Lee <sam@example.edu>")
            click(teacher, "Preview")
            teacher.get_by_role("button", name="Import").click()

            email = {"email": "sam@example.edu", "name": "Somebody"}
            for page in arrive("x", **email), arrive("y", preferred_username="ada", name="Y"):
                expect(page.get_by_text("You are in no course yet")).to_be_visible()
            for _ in range(2):
                sam = arrive("s", email_verified=True, **email)
                expect(sam.locator(".account summary")).to_have_text("Sam Lee")
            expect(
                arrive("z", email_verified=True, **email).get_by_text("An account has this")
            ).to_be_visible()

            teacher.locator(".account summary").click()
            click(teacher, "Connect Campus")
            sign_on(teacher, "a")
            expect(arrive("a").locator(".account summary")).to_have_text("Ada Byron")
            sam.goto(f"{site.url}/password/")
            expect(sam.get_by_role("heading", name="Choose a password")).to_be_visible()
            assert "Internal Server Error" not in site.log()
