"""What needs a browser: picking in pictures, and the playthings."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.services import eventually
from tests.live.browsing import assert_accessible, click, sign_in


@pytest.mark.parametrize(
    ("homework", "name"),
    [
        (6, "d-separation, path"),
        (6, "A Markov blanket"),
        (3, "With a hidden"),
        (8, "Rejection"),
        (5, "two readings"),
    ],
)
def test_the_picture_and_the_list_pick_together(demo, new_page, homework, name):
    page = sign_in(new_page, demo, "student")
    click(page, f"Homework {homework}")
    click(page, name)
    parts = page.locator(".pickable")
    parts.nth(1).click()
    expect(page.locator(".picks :checked")).to_have_count(1)
    assert page.locator(".picks :checked").get_attribute("data-picks") == parts.nth(
        1
    ).get_attribute("data-target")
    page.locator(".picks [data-picks]:not(:checked)").last.press("Space")
    expect(page.locator(".picked")).to_have_count(2)
    assert_accessible(page)

    click(page, "Submit")
    expect(page.locator(".result")).to_be_visible()
    page.reload()
    expect(page.locator(".picked")).to_have_count(2)


def test_a_formula_is_read_back_as_it_is_typed(demo, new_page):
    page = sign_in(new_page, demo, "student")
    click(page, "Homework 6")
    click(page, "Read off the factorisation")
    one, other, *_ = page.locator(".node text").all_text_contents()
    page.locator(".formula input").fill(f"p({one.lower()}|{other.upper()})")
    expect(page.locator(".read").last).to_have_text(f"Read as P({one} | {other})")


def test_the_playthings(demo, new_page):
    page = sign_in(new_page, demo, "student")
    contents = page.url

    def open_chapter(title):
        page.goto(contents)
        click(page, title)
        assert_accessible(page)

    for title in "Uncertainty", "Joint tables", "Inference from a table", "Limits":
        open_chapter(title)
    open_chapter("Bayes’ rule")
    page.get_by_label("Have the condition").fill("2")
    page.get_by_label("Sensitivity").fill("90")
    expect(page.locator(".tally").first).to_contain_text("15.5%")

    open_chapter("Networks")
    for name in "John", "Mary":
        page.locator(f".plaything [data-target='node {name}']").click()
        expect(page.locator(f".plaything [data-target='node {name}']")).to_contain_text("= yes")
    expect(page.locator(".plaything [data-target='node Burglary']")).to_contain_text("28.4%")

    open_chapter("Sampling")
    page.locator(".plaything select").select_option(label="Cloudy, sprinkler on, grass wet")
    expect(page.locator(".runs figcaption").last).to_contain_text("against an exact 0.815")

    open_chapter("Independence")
    for count, cell in enumerate(["2-2", "6-4"], 1):
        page.locator(f"#spot-{cell}").press("Enter")
        expect(page.locator(".board .probe")).to_have_count(count)
    page.get_by_label("Bust").check()
    page.locator("#spot-3-3").click()
    expect(page.locator(".ghost .tally")).to_contain_text(re.compile("Got it|got away"))
    click(page, "New game")
    expect(page.locator(".board .probe")).to_have_count(0)


def test_a_reload_that_overtakes_the_last_save_loses_nothing(demo, new_page):
    page = sign_in(new_page, demo, "student")
    click(page, "Homework 4")
    click(page, "A positive result")
    page.route("**/draft/", lambda route: route.abort())
    page.locator(".entry input").first.fill("0.25")
    page.reload()
    expect(page.locator(".entry input").first).to_have_value("0.25")
    page.unroute("**/draft/")
    expect(page.locator(".read").first).to_have_text("Read as 0.25")
    click(page, "Submit")
    expect(page.locator(".result")).to_be_visible()


def test_going_on_with_no_connection_is_questioned_and_loses_nothing(demo, new_page):
    page = sign_in(new_page, demo, "student")
    for name in "Midterm", "Start the exam":
        click(page, name)
    blank, status = page.locator(".entry input").first, page.locator("[data-saving]")
    blank.click()
    question = page.url
    page.context.set_offline(True)
    blank.fill("0.4242")
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    with page.expect_event("dialog") as asked:
        page.get_by_role("button", name="Next question").click(no_wait_after=True)
    assert asked.value.type == "beforeunload"
    with page.expect_event("framenavigated"):
        asked.value.accept()

    page.context.set_offline(False)
    page.goto(question)
    expect(blank).to_have_value("0.4242")
    expect(status).to_have_text("Saved")
    assert "0.4242" in str(demo.rows("SELECT draft FROM exercises_variant"))

    page.context.set_offline(True)
    blank.fill("0.5151")
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    other_tab = page.context.new_page()
    page.close()
    other_tab.context.set_offline(False)
    other_tab.route("**/draft/", lambda route: route.abort())
    other_tab.goto(demo.url)
    click(other_tab, "Midterm")
    warning = other_tab.locator("[data-held]").first
    expect(warning).to_be_visible()
    other_tab.unroute("**/draft/")
    other_tab.reload()
    assert eventually(lambda: "0.5151" in str(demo.rows("SELECT draft FROM exercises_variant")), 10)
    expect(warning).to_be_hidden()
