"""Follows links as each role, and runs axe on a page of every route, in the light and the dark."""

import re
from urllib.parse import urlsplit

from django.urls import resolve

from benchmarks.routes import routes
from tests.live.browsing import assert_accessible, click, sign_in

DOWNLOADS = "own_data person_data export_content picture health"
BUTTONS = (
    "dismiss practise_next start_test hand_in practise draft submit hint new_numbers give_up report "
    "edit_template new_regrade draft_preview discard_draft arrange_chapter invite drop_person "
    "merge_person delete_assignment withdraw_extension reply lms_action"
)
# The test with a real LMS checks those of these that are pages.
ELSEWHERE = ("api:", "lti_", "openid_", "setup")


def route_of(url):
    return resolve(urlsplit(url).path).url_name


def crawl(page, seen, *more):
    """From where the page is, as it is."""
    site, waiting = page.url[: page.url.index("/", 8)], [None, *more]
    for url in waiting:
        name = route_of(url or page.url)
        if url and (name in seen or name in DOWNLOADS.split()):
            continue
        assert not url or page.goto(site + url.removeprefix(site)).status in (200, 403), url
        seen |= {name, route_of(page.url)}
        assert_accessible(page)
        links = page.locator("a[href]").evaluate_all("links => links.map(link => link.href)")
        waiting += [link.partition("#")[0] for link in links if link.startswith(site)]


def test_every_page_is_accessible(demo, new_page):
    seen = set()
    crawl(new_page(demo.url), seen, "/inactive/", "/lti/register/expired/")

    student = sign_in(new_page, demo, "student")
    student.wait_for_url("**/courses/1/")
    crawl(student, seen, "/sign-out/", "/password/set/", "/play/ghost/")
    student.goto(demo.url)
    for name in "Midterm", "Start the exam":
        click(student, name)
    student.get_by_role("timer").wait_for()
    crawl(student, seen)
    for path, status in ("/courses/1/grades/", 403), ("/courses/9/", 404):
        assert student.goto(demo.url + path).status == status
        assert_accessible(student)

    teacher = sign_in(new_page, demo, "instructor")
    teacher.wait_for_url("**/courses/1/")
    [(exam,)] = demo.rows("SELECT id FROM exercises_assignment WHERE title = 'Midterm'")
    crawl(teacher, seen, "/courses/new/")

    teacher.goto(f"{demo.url}/assignments/{exam}/")
    crawl(teacher, seen)

    def arrive(path, *buttons, at):
        teacher.goto(demo.url + path)
        for button in buttons:
            click(teacher, button) if isinstance(button, str) else button()
        teacher.get_by_text(re.compile(at)).first.wait_for()
        crawl(teacher, seen)

    def fill(label, text):
        return lambda: teacher.get_by_label(label).fill(text)

    pasted = fill("Or pasted text", "Name,Email\nAda Byron,ada@example.edu")
    arrive("/courses/1/people/roster/", pasted, "Preview", at="1 to be added")
    arrive("/templates/1/", "Edit", at="Edit a problem")
    precise = fill("Template (YAML)", "kind: event\ndice: drawn\nprecision: 4")
    repair = "Edit", "Show YAML", precise, "Check and publish", "Preview a regrade"
    arrive("/templates/1/", *repair, at="Nothing has changed yet")
    teacher.goto(f"{demo.url}/assignments/{exam}/papers/print/")
    fill("Students", "student")()
    with teacher.expect_download():
        click(teacher, "Download the sheets and key")
    arrive(f"/assignments/{exam}/papers/", at="The code on the sheet")
    details = [fill(label, "https://lms.test") for label in ("Name", "Issuer", "Client ID")]
    details += [fill(f"{n} URL", "https://lms.test") for n in ("Authentication", "token", "keyset")]
    arrive("/platforms/new/", *details, "Save", at="is registered")
    [(waiting,)] = demo.rows("SELECT max(id) - 1 FROM courses_membership")
    arrive(f"/people/{waiting}/", at="yet to sign in")
    teacher.goto(f"{demo.url}/people/{waiting}/")
    click(teacher, "Get their invitation link")
    link = teacher.get_by_label("Link").input_value()
    crawl(teacher, seen, link)

    pages = {name for name in routes() if not name.startswith(ELSEWHERE)}
    assert pages - seen == {*DOWNLOADS.split(), *BUTTONS.split()}


def test_a_terms_dates_repeat_weekly_and_are_not_left_unsaved_by_accident(demo, new_page):
    page = sign_in(new_page, demo, "instructor")
    click(page, "Assignments")
    page.get_by_label("Homework 7: Opens").fill("2027-01-04T09:00")
    click(page, "Repeat weekly")
    opens = [page.get_by_label(f"Homework {n}: Opens").input_value() for n in (6, 8, 9)]
    assert opens == ["", "2027-01-11T09:00", "2027-01-18T09:00"]
    page.get_by_label("Homework 7: Opens").fill("2027-01-05T09:00")
    click(page, "Repeat weekly")
    assert page.get_by_label("Homework 9: Opens").input_value() == "2027-01-19T09:00"
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()
