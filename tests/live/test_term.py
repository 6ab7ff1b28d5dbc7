"""Running a course in Chromium, and sitting its exam."""

import csv
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.services import eventually
from tests.live.browsing import assert_accessible, click, sign_in
from tests.support import PASSWORD


def downloaded(page, button):
    with page.expect_download() as saving:
        click(page, button)
    return list(csv.DictReader(Path(saving.value.path()).read_text("utf-8-sig").splitlines()))


def test_from_a_roster_in_finnish_to_an_exported_grade(demo, new_page):
    teacher = sign_in(new_page, demo, "instructor")
    click(teacher, "People")
    click(teacher, "Import a roster")
    teacher.get_by_label("pasted text").fill("Nimi\tTunnus\tRyhmä\nAino Virtanen\tavirta\tLab A")
    click(teacher, "Preview")
    expect(teacher.get_by_role("alert")).to_contain_text("Say which column")
    for label, column in ("Full name", "1"), ("Username", "2"), ("Section", "3"):
        teacher.get_by_label(label).select_option(column)
    click(teacher, "Preview again")
    expect(teacher.get_by_role("heading", name="1 to be added")).to_be_visible()
    assert_accessible(teacher)
    teacher.get_by_role("button", name="Import").click()
    [link] = [
        r["Link"] for r in downloaded(teacher, "Download the links") if r["Username"] == "avirta"
    ]

    laptop = new_page(link)
    assert_accessible(laptop)
    laptop.get_by_label("Password").fill(PASSWORD)
    click(laptop, "Set password")
    click(laptop, "Midterm")
    click(laptop, "Start the exam")
    expect(laptop.get_by_role("timer")).to_contain_text("29:5")
    laptop.locator("#blank-1").fill("0.11")
    expect(laptop.locator("[data-saving]")).to_have_text("Saved")
    assert_accessible(laptop)

    phone = new_page(laptop.url, storage_state=laptop.context.storage_state())
    expect(phone.locator("#blank-1")).to_have_value("0.11")
    phone.context.set_offline(True)
    phone.locator("#blank-1").fill("0.22")
    expect(phone.get_by_role("alert")).to_contain_text("not saved")
    phone.context.set_offline(False)
    expect(phone.locator("[data-saving]")).to_have_text("Saved")
    laptop.locator("#blank-1").fill("0.33")
    expect(laptop.locator("#outcome")).to_contain_text("another tab")
    expect(laptop.locator("#blank-1")).to_have_value("0.22")

    laptop.locator("#blank-2").fill("1/")
    laptop.locator("#blank-2").press("Enter")
    for name in "Next question", "Next question", "Review and hand in":
        click(laptop, name)
    expect(laptop.get_by_text("A blank cannot be read")).to_be_visible()
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Hand in").dblclick()
    expect(laptop.get_by_text("Your answers are handed in")).to_be_visible()
    [(answers,)] = demo.rows("SELECT answers FROM grader_submission WHERE answers LIKE '%\"1/\"%'")
    assert "0.22" in answers

    assistant = sign_in(new_page, demo, "assistant")
    click(assistant, "Grades")
    assistant.get_by_label("Find a student").fill("aino")
    expect(assistant.locator("tbody tr:visible")).to_have_count(1)
    [(midterm,)] = demo.rows("SELECT id FROM exercises_assignment WHERE title = 'Midterm'")
    assistant.locator(f"tbody tr:visible a[href$='/assignments/{midterm}/']").click()
    assistant.locator(".rows a").first.click()
    assistant.get_by_label("Score").fill("80")
    assistant.get_by_label("Reason").fill("The method is right.")
    click(assistant, "Set this score")
    click(assistant, "Grades")
    click(assistant, "Export")
    assistant.get_by_label("CSV").check()
    [aino] = [row for row in downloaded(assistant, "Download") if row["Username"] == "avirta"]
    assert (aino["Midterm (out of 40)"], aino["Homework 1 (out of 30)"]) == ("8", "Missing")


def test_the_page_closes_itself_when_time_is_up(demo, new_page):
    student = sign_in(new_page, demo, "student")
    click(student, "Midterm")
    click(student, "Start the exam")
    demo.rows(
        "UPDATE exercises_attempt SET started_at = datetime('now', '-1796 seconds') WHERE is_running"
    )
    student.reload()
    student.locator("#blank-1").fill("0.987")
    expect(student.get_by_text("This is handed in")).to_be_visible()
    eventually(
        lambda: demo.rows("SELECT 1 FROM grader_submission WHERE answers LIKE '%\"0.987\"%'")
    )
