"""The main job in Chromium: on SQLite alone, and on PostgreSQL with Redis and a worker."""

import json
import re
from fractions import Fraction
from math import prod

from playwright.sync_api import expect

from engine.templates.template import problem_from
from tests.live.browsing import assert_accessible, click, sign_up
from tests.support import PASSWORD, key_of


def products_from_the_page(page):
    """Works out the four products as a student would, from the tables and the steps' labels."""
    tables = {}
    for table in page.locator(".figure-table").all():
        parents = [name.lower() for name in table.locator("th.corner").all_inner_texts()]
        rows = [row.split() for row in table.locator("tbody tr").all_inner_texts()]
        chances = {tuple(row[:-1]): Fraction(row[-1]) for row in rows}
        tables[table.locator("caption").inner_text().lower()] = parents, chances

    def factor(name, world):
        parents, chances = tables[name]
        chance = chances[tuple(world[parent] for parent in parents)]
        return chance if world[name] == "yes" else 1 - chance

    labels = page.locator(".symbol .offscreen").all_text_contents()
    outcomes = [re.findall(r"(¬?)([a-z]+)", labels[index]) for index in (0, 1, 3, 4)]
    worlds = [{name: "no" if negated else "yes" for negated, name in found} for found in outcomes]
    return [prod(factor(name, world) for name in world) for world in worlds]


def fill_in_working(page, a, b, c, d):
    values = [a, b, a + b, c, d, c + d, a + b + c + d, (a + b) / (a + b + c + d)]
    for blank, value in zip(page.locator(".entry input").all(), values, strict=True):
        blank.fill(f"{float(value):.5g}")


def take_quiz_with_one_question_skipped(page, site):
    click(page, "Start the quiz")
    page.get_by_text("Skip", exact=True).click()
    page.get_by_role("button", name="Show the solution").click()
    for _ in range(3):
        click(page, "Next question")
        expect(page.get_by_text("1 try left")).to_be_visible()
        [(fixed,)] = site.rows(
            f"SELECT fixed FROM exercises_variant WHERE id = {page.url.split('/')[-2]}"
        )
        for step_id, answer in key_of(problem_from(json.loads(fixed))).items():
            if page.get_by_role("radio").count():
                page.locator(f"[value={answer}]").check()
            else:
                page.locator(f"[name=answer-{step_id}]").fill(answer)
        click(page, "Submit")
        expect(page.locator(".result")).to_contain_text("100%")
        expect(page.locator(".explanation")).to_be_visible()
    assert_accessible(page)
    click(page, "See your score")


def test_the_main_job(site, new_page):
    teacher = new_page(site.setup_link)
    sign_up(teacher, "Ada Byron", "Create account")
    teacher.get_by_label("Title").fill("Probability")
    click(teacher, "Create course")
    code = teacher.locator(".code").inner_text()
    click(teacher, "Problems")
    click(teacher, "Write a problem")
    teacher.get_by_text("Inference by enumeration").click()
    click(teacher, "Copy and adapt")
    click(teacher, "Show YAML")
    expect(teacher.get_by_label("Template (YAML)")).to_be_visible()
    teacher.get_by_label("Name in lists").fill("A random network")
    teacher.get_by_label("Template (YAML)").fill(
        "kind: enumeration\nnetwork: {nodes: 5}\nworking: required"
    )
    expect(teacher.locator("#preview .node")).to_have_count(5)
    click(teacher, "Check and publish")
    click(teacher, "Assign this problem")
    teacher.get_by_label("Title").fill("Week one")
    assert_accessible(teacher)
    teacher.get_by_role("button", name="Assign").click()

    joining = new_page(f"{site.url}/join/?code={code}")
    sign_up(joining, "Sam Lee", "Join")
    student = new_page(site.url, color_scheme="dark")
    student.get_by_label("Username").fill("Sam")
    student.get_by_label("Password").fill(PASSWORD)
    click(student, "Sign in")
    click(student, "Week one")
    click(student, "A random network")
    expect(student.locator(".node")).to_have_count(5)

    a, b, c, d = products_from_the_page(student)
    # Large enough to show in the sum, however small the first product is.
    slipped = a * Fraction(613, 1009) if a > b / 10 else a + b * Fraction(53, 1009)
    fill_in_working(student, slipped, b, c, d)
    expect(student.locator("#read-8")).to_contain_text("Read as 0.")
    student.reload()
    student.evaluate("window.neverReloaded = true")
    student.locator("#blank-8").press("Enter")
    expect(student.locator(".result")).to_contain_text("88%")
    verdicts = student.locator(".verdict").all_text_contents()
    assert verdicts[0] in ("Not right", "A common slip")
    assert [verdicts[index] for index in (1, 3, 4, 5)] == ["Correct"] * 4
    assert verdicts[2].startswith("Right method")
    assert all(verdicts[index].startswith(("Right method", "Correct")) for index in (6, 7))
    expect(student.locator(".solution")).to_have_count(0)

    for hints_shown in 1, 2:
        student.locator(".hint-button").first.click()
        expect(student.locator(".hints > *")).to_have_count(hints_shown)
    expect(student.locator(".lit")).to_have_count(4)
    assert_accessible(student)
    fill_in_working(student, a, b, c, d)
    click(student, "Submit again")
    expect(student.locator(".result")).to_contain_text("100%")
    expect(student.locator(".solution")).to_have_count(8)
    assert student.evaluate("window.neverReloaded")

    click(student, "Probability")
    assert_accessible(student)
    click(student, "Exact inference")
    assert_accessible(student)
    quiz = student.get_by_role("link", name="Mini-quiz").locator(".name").inner_text()
    click(student, quiz)
    take_quiz_with_one_question_skipped(student, site)
    expect(student.locator(".heading .score").first).to_have_text("75%")

    click(teacher, "Probability")
    click(teacher, "Grades")
    columns = [text.split("\n")[0] for text in teacher.locator("thead th").all_inner_texts()[1:]]
    scores = dict(zip(columns, teacher.locator("tbody td").all_inner_texts(), strict=True))
    assert (scores["Week one"], scores[quiz]) == ("100%", "75%")
    assert_accessible(teacher)
    assert site.rows("SELECT count(*) FROM grader_mark") == [(5,)]
    if "redis" in site.services:
        assert site.log("worker").count("succeeded") == 5
