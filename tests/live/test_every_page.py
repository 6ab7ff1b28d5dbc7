"""Follows links as each role, and runs axe on one page of each route, at phone width."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.live.browsing import assert_accessible_at_phone_width, sign_in

DOWNLOADS = {"own_data", "person_data", "export_content"}


def crawl(page, site, seen):
    waiting = [page.url]
    while waiting:
        url = waiting.pop(0)
        name = resolve(urlsplit(url).path).url_name
        if name in seen or name in DOWNLOADS:
            continue
        seen.add(name)
        assert page.goto(url).ok, url
        assert_accessible_at_phone_width(page)
        links = page.locator("a[href]").evaluate_all("links => links.map(link => link.href)")
        waiting += [link.partition("#")[0] for link in links if link.startswith(site.url)]
    return seen


@pytest.mark.parametrize(
    ("username", "scheme", "expected"),
    [
        ("student", "dark", "course chapter assignment problem topics own_grades home join"),
        (
            "instructor",
            "light",
            "schedule new_assignment edit_assignment extensions people person edit_person roster "
            "add_person erase_person gradebook categories export_grades log work review reports "
            "insights submissions course_settings copy_course templates template gallery exhibit "
            "contents edit_chapter new_course",
        ),
    ],
)
def test_every_page_is_accessible(demo, new_page, username, scheme, expected):
    page = sign_in(new_page, demo, username, color_scheme=scheme)
    page.get_by_role("navigation", name="Course").wait_for()
    assert crawl(page, demo, set()) >= set(expected.split())
