import re

import pytest
from django.urls import reverse

from engine.problems.explaining import solution
from engine.problems.steps import ChoiceStep
from engine.templates.template import Template
from exercises.content import BUILT_IN
from exercises.content.importing import import_course
from exercises.content.packing import read_folder
from grader.marking.scoring import mark
from priorly.markup import block_html
from tests.support import LISTED_KINDS, key_of

TEMPLATES = sorted(BUILT_IN.rglob("*.yaml"))


@pytest.mark.parametrize("file", TEMPLATES, ids=lambda file: str(file.relative_to(BUILT_IN)))
def test_each_template_draws_fair_problems_that_its_own_key_solves(file):
    draws = Template.from_yaml(file.read_text(encoding="utf-8")).sample(60)
    assert not [draw.review.unfair for draw in draws if draw.review.unfair]
    problem = draws[0].problem
    assert mark(problem, key_of(problem)).score == 1

    texts = [problem.text, problem.question, problem.explanation]
    texts += [solution(problem, step) for step in problem.steps.values()]
    texts += [mistake.message for step in problem.numeric_steps for mistake in step.mistakes]
    for step in problem.steps.values():
        if isinstance(step, ChoiceStep):
            texts += [text for option in step.options for text in (option.text, option.message)]
            assert step.reasons or all(o.correct or o.message for o in step.options)
    assert not re.search(r"bad-maths|\$|\{\{", "".join(map(block_html, texts)))
    assert problem.explanation or file.parent.name == "homework"


def test_each_chapter_has_a_worked_example_and_a_pool_of_questions(cast, client):
    import_course(cast.course, read_folder(BUILT_IN), None)
    client.force_login(cast.student)
    pages = {}
    for chapter in cast.course.chapters.all():
        pages[chapter.title] = page = client.get(reverse("chapter", args=[chapter.pk])).text
        assert "Worked example" in page
        assert not re.search(r"bad-maths|\$|\{\{|```", page)
        assert chapter.assignments.get(type="quiz").items.count() >= 8
    assert len(pages) == 9
    assert "<strong>8.76%</strong>" in pages["Bayes’ rule"]
    assert "35.8%" in pages["Exact inference"]


def test_the_course_sets_every_kind():
    assert {Template.from_file(file).data["kind"] for file in TEMPLATES} == set(LISTED_KINDS)


def test_each_passage_that_is_named_is_a_heading_of_its_chapter():
    named = {file: Template.from_file(file).data.get("passage") for file in TEMPLATES}
    assert any(named.values())
    for file, heading in named.items():
        assert not heading or f"## {heading}\n" in (file.parents[1] / "chapter.md").read_text()
