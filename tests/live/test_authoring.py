"""Writing, publishing and repairing problems in Chromium, on both set-ups."""

import re
from fractions import Fraction

from playwright.sync_api import expect

from tests.live.browsing import assert_accessible, click, sign_in, sign_up
from tests.priorly.test_editor import LATE


def start_from(page, search, name):
    click(page, "Problems")
    click(page, "Write a problem")
    page.get_by_label("Search by topic").fill(search)
    expect(page.get_by_text("Normalising", exact=True)).to_have_count(0)
    page.get_by_text(name, exact=True).first.click()
    click(page, "Copy and adapt")
    expect(page.get_by_label("Name in lists")).to_be_visible()


def publish(page, version):
    click(page, "Check and publish")
    expect(page.get_by_text(f"Published as version {version}")).to_be_visible()


def test_authoring_and_repair(site, new_page):
    teacher = new_page(site.setup_link)
    preview = teacher.locator("#preview")
    sign_up(teacher, "Ada Byron", "Create account")
    teacher.get_by_label("Title").fill("Probability")
    teacher.get_by_label("Start with the built-in").uncheck()
    click(teacher, "Create course")
    code = teacher.locator(".code").inner_text()

    start_from(teacher, "sensitivity", "Bayes’ rule")
    teacher.get_by_label("Name in lists").fill("Owls")
    teacher.get_by_label("Things", exact=True).fill("owls")
    teacher.get_by_label("Prior", exact=True).fill("140%")
    expect(teacher.locator(".field:has(> label:text-is('Prior')) .culprit-note")).to_contain_text(
        "from 0 to 1"
    )
    teacher.get_by_label("Prior", exact=True).fill("3% to 9%")
    expect(preview).to_contain_text("as a share of all owls")
    click(teacher, "Try it")
    preview.locator("#blank-4").fill("0.99999")
    click(teacher, "Mark")
    expect(preview.locator(".verdict").last).to_have_text("Not right")
    assert_accessible(teacher)
    click(teacher, "Check")
    expect(preview).to_contain_text("No faults. 500 variants")
    publish(teacher, 1)

    start_from(teacher, "your own", "A calculation")
    teacher.get_by_label("Name in lists").fill("Two hits")
    teacher.get_by_label("Text", exact=True).fill(
        "Each shot scores with probability {{ p }}. Do two in a row?"
    )
    teacher.get_by_role("button", name="Remove: Step 1").click()
    expect(teacher.get_by_label("Formula", exact=True)).to_have_count(1)
    teacher.get_by_label("Formula", exact=True).fill("p * (1 - p)")
    expect(preview.locator(".keys")).to_contain_text("twice")
    teacher.reload()
    expect(teacher.get_by_label("Formula", exact=True)).to_have_value("p * (1 - p)")
    publish(teacher, 1)
    problem_page = teacher.url
    click(teacher, "Assign this problem")
    teacher.get_by_label("Title").fill("Week one")
    teacher.get_by_role("button", name="Assign").click()

    student = new_page(f"{site.url}/join/?code={code}")
    sign_up(student, "Sam Lee", "Join")
    click(student, "Week one")
    click(student, "Two hits")
    chance = Fraction(re.search(r"0\.\d+", student.locator(".statement").inner_text())[0])
    student.locator("#blank-1").fill(str(chance**2))
    click(student, "Submit")
    expect(student.locator(".result")).to_be_visible()

    teacher.goto(problem_page)
    click(teacher, "Edit")
    teacher.get_by_label("Formula", exact=True).fill("p * p")
    publish(teacher, 2)
    expect(teacher.locator(".difference ins").first).to_contain_text("p * p")
    assert_accessible(teacher)
    click(teacher, "Preview a regrade")
    expect(teacher.locator(".lead")).to_contain_text("1 would gain")
    assert_accessible(teacher)
    click(teacher, "Apply the regrade")
    expect(teacher.locator(".lead")).to_contain_text("Done.")

    student.reload()
    expect(student.locator(".result")).to_contain_text("100%")
    click(student, "Probability")
    expect(student.get_by_text("to 100%")).to_be_visible()
    if "redis" in site.services:
        assert "continue_regrade" in site.log("worker")


def test_filling_in_a_network_keeps_the_place_and_takes_a_range(demo, new_page):
    teacher = sign_in(new_page, demo, "instructor")
    start_from(teacher, "enumeration", "Inference by enumeration")
    teacher.get_by_role("button", name="Fill in from the preview: Network").click()
    expect(teacher.get_by_role("group", name="Variable 1")).to_be_in_viewport()
    cells = teacher.locator(".sheet td input")
    cells.nth(0).fill("0.05 to 0.15")
    teacher.get_by_label("Name", exact=True).first.fill("Renamed")
    teacher.keyboard.press("Tab")
    publish(teacher, 1)
    expect(teacher.locator(".diagram").first).to_contain_text("Renamed")


def test_a_tables_rows_move_with_its_parents(demo, new_page):
    teacher = sign_in(new_page, demo, "instructor")
    start_from(teacher, "joint", "One cell of the joint table")
    click(teacher, "Show YAML")
    teacher.get_by_label("Template (YAML)").fill(LATE)
    click(teacher, "Show the form")
    teacher.get_by_label("Parents").nth(2).fill("Rain, Strike")
    late = teacher.locator(".sheet").nth(2)
    expect(late.locator("th").first).to_have_text("Rain")
    expect(late.get_by_label("yes, no, yes", exact=True)).to_have_value("0.6")


def test_an_added_option_takes_the_focus_and_is_named_while_it_is_empty(demo, new_page):
    teacher = sign_in(new_page, demo, "instructor")
    start_from(teacher, "multiple-choice", "A quick question")
    teacher.get_by_role("button", name="Add: Options").click()
    expect(teacher.locator("#preview [role=alert]")).to_contain_text("Option 3, text: This is")
    expect(teacher.get_by_role("group", name="Option 3").get_by_label("Text")).to_be_focused()


def test_a_regrades_preview_follows_the_chosen_remedy(demo, new_page):
    teacher = sign_in(new_page, demo, "instructor")
    teacher.wait_for_url("**/courses/1/")
    [(template,)] = demo.rows("""
        SELECT template_id FROM exercises_item JOIN exercises_assignment a ON a.id = assignment_id
        WHERE title = 'Class test' AND position = 2
    """)
    teacher.goto(f"{demo.url}/templates/{template}/")
    click(teacher, "Edit")
    click(teacher, "Show YAML")
    teacher.get_by_label("Template (YAML)").fill("kind: bayes\nprior: 3.17%")
    publish(teacher, 2)
    click(teacher, "Preview a regrade")
    expect(teacher.locator(".lead")).to_contain_text(re.compile(r", [1-9]\d* would gain"))
    teacher.get_by_label("Leave their work").check()
    expect(teacher.locator(".lead")).to_contain_text(", 0 would gain")
    expect(teacher.get_by_role("table")).not_to_contain_text("Gain")
