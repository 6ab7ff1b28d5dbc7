"""An author's adjustments, the check, and the schema."""

import json
import re

import jsonschema
import pytest
from ruamel.yaml import YAML

from engine.errors import InputError, TooSlow
from engine.kinds import kinds
from engine.problems.explaining import answer_key, hints, solution
from engine.problems.fairness import review
from engine.problems.slips import wrong_values
from engine.rationals import Q
from engine.templates.checking import check
from engine.templates.schema import template_schema
from engine.templates.template import Template
from exercises.content import BUILT_IN
from grader.marking.scoring import mark
from tests.support import CASES, SCREENING, key_of, problem

BAYES = (CASES / "templates" / "bayes.yaml").read_text()


def test_own_words_hints_messages_and_weights():
    owls = problem(
        BAYES
        + "words: {things: owls, with_it: 'sick {owls}', positive: hoot}\nquestion: Is it sick?\n"
        "blanks: {evidence: {hint: Add both sorts., weight: 5}}\nmessages: {inverse: 'Only {{ prior }} are sick.'}"
    )
    assert (owls.question, owls.steps["evidence"].about) == (
        "Is it sick?",
        "Owls that hoot, as a share of all owls",
    )
    assert "sick {owls}" in owls.text
    assert hints(owls, owls.steps["evidence"])[0] == "Add both sorts."
    assert mark(owls, {"posterior": "0.95"}).steps["posterior"].message == "Only 1% are sick."
    assert mark(owls, {"evidence": "0.1085"}).score == Q(5, 8)


def test_a_hidden_step_has_no_blank_but_is_still_diagnosed_and_explained():
    hard = problem(BAYES + "blanks: {joint_*: {hidden: true}}")
    assert list(hard.steps) == ["evidence", "posterior"]
    found = mark(hard, {"evidence": "0.1095"})
    assert found.steps["evidence"].mistakes == ("complement_left_out",)
    assert "slip in the working" in found.steps["evidence"].message
    assert "0.0095" in solution(hard, hard.steps["evidence"])
    assert "for you to work out first" in hints(hard, hard.steps["evidence"])[1]


@pytest.mark.parametrize("kind", sorted(kinds().keys() - {"choice", "custom"}))
def test_the_working_of_any_kind_can_be_hidden(kind):
    for seed in range(3):
        hard = problem(f"kind: {kind}\nblanks: {{working: {{hidden: true}}}}", seed)
        assert all(step.final for step in hard.steps.values())
        assert mark(hard, key_of(hard)).score == 1
        for step_id, entry in answer_key(hard).items():
            assert solution(hard, hard.steps[step_id])
            assert hints(hard, hard.steps[step_id])
            for name, value in entry.mistakes.items():
                assert name in mark(hard, {step_id: value}).steps[step_id].mistakes
        assert mark(hard, {step.id: "7" for step in hard.numeric_steps if step.final}).score < 1


@pytest.mark.parametrize(
    ("blanks", "complaint"),
    [
        ("{evidense: {weight: 2}}", "Did you mean “evidence”"),
        ("{posterior: {hidden: true}}", "must stay"),
        ("{'*': {weight: 0}}", "above 0"),
    ],
)
def test_faulty_adjustments(blanks, complaint):
    with pytest.raises(InputError, match=complaint):
        problem(f"{BAYES}blanks: {blanks}")


def custom(values, formula, more=""):
    return f"kind: custom\nvalues: {values}\nsteps: [{{id: x, formula: {formula}{more}}}]\n"


WIDE = "{a: {from: 0.011, to: 0.989}}"


@pytest.mark.parametrize(
    ("source", "findings"),
    [
        ("kind: bayes", []),
        (SCREENING, []),
        (
            custom(WIDE, "a", ", mistakes: {same: {formula: 1 - (1 - a)}}"),
            ["fault mistake_matches_key"],
        ),
        (
            custom("{a: 0.37}", "a", ", mistakes: {same: {formula: 1 - (1 - a)}}"),
            ["fault mistake_matches_key"],
        ),
        (
            custom("{a: 0.37, b: 0.37}", "a", ", mistakes: {other: {formula: b}}"),
            ["warning mistake_matches_key"],
        ),
        (BAYES, []),
        (BAYES.replace("1%", "50%", 1), ["warning mistake_matches_key"] * 2),
        (custom(WIDE, "a") + "require: a > 1", ["fault condition_unmet"]),
        (custom(WIDE, "a") + "require: a > 0.93", ["warning condition_unmet"]),
        (custom("{a: 0}", "1 / a"), ["fault division_by_zero"]),
        (custom("{a: {from: 0, to: 60}}", "1 / a"), ["warning division_by_zero"]),
        (custom(WIDE, "2 * a"), ["warning out_of_range"]),
        (
            "{kind: bayes, prior: 0.3, sensitivity: 0, false_positive_rate: 0}",
            ["fault impossible_evidence"],
        ),
        (custom("{a: {from: 0.131, to: 0.139}}", "a"), ["warning few_answers"]),
        (custom(WIDE, "a / (2 * a)"), ["warning few_answers", "warning guessable"]),
        ("{kind: joint_entry, network: {nodes: {one_of: [3, 9]}}}", ["warning uneven_work"]),
        ("{kind: bayes, messages: {invers: No.}}", ["warning unknown_mistake"]),
    ],
)
def test_the_check(source, findings):
    report = check(Template.from_yaml(source), variants=200)
    assert [f"{finding.severity} {finding.code}" for finding in report.findings] == findings


def test_a_finding_has_an_example_and_the_histogram_counts_every_variant():
    report = check(Template.from_yaml(custom(WIDE, "2 * a")), variants=100)
    assert sum(bar.count for bar in report.histogram) == report.variants == 100
    with pytest.raises(InputError, match="not a probability"):
        Template.from_data(report.findings[0].example).draw(1)


def test_a_template_that_would_take_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr("engine.templates.template.MOST_SECONDS", 0)
    with pytest.raises(TooSlow):
        problem(custom(WIDE, "a") + "require: a > 1")


def test_each_description_in_the_schema_is_a_whole_sentence():
    described = re.findall(
        r'"description": "([^"]+)"', json.dumps(template_schema(), ensure_ascii=False)
    )
    assert len(described) > 100
    assert {text for text in described if not text.endswith(".")} == set()


def test_the_published_schema_takes_every_shipped_template_and_refuses_a_misspelling():
    jsonschema.Draft202012Validator.check_schema(template_schema())
    validator = jsonschema.Draft202012Validator(template_schema())
    for file in [*BUILT_IN.rglob("*.yaml"), *(CASES / "templates").iterdir()]:
        validator.validate(YAML(typ="safe").load(file))
    assert not validator.is_valid({"kind": "bayes", "priour": 0.1})
    assert not validator.is_valid({"kind": "bayes", "prior": {"form": 1}})


def test_a_solution_prints_a_fraction_in_lowest_terms_once():
    source = "kind: custom\nvalues: {a: 6, b: 55}\nsteps: [{id: x, formula: a / b}]"
    problem = Template.from_yaml(source).draw(0).problem
    assert solution(problem, problem.steps["x"]).count("{6}{55}") == 1


def test_when_time_runs_out_a_student_gets_the_fairest_variant_so_far(monkeypatch):
    clock = iter([0, 1, 99])
    monkeypatch.setattr("engine.templates.template.thread_time", lambda: next(clock))
    never_fair = "kind: custom\nvalues: {a: {from: 0.1, to: 0.9}}\nsteps: [{id: x, formula: a, mistakes: {m: {formula: a, message: No.}}}]"
    assert Template.from_yaml(never_fair).draw(1).review.unfair
    assert next(clock, None) is None


@pytest.mark.parametrize("rates", [("90%", "5%"), ("95%", "2%"), ("80%", "60%")])
def test_an_authors_range_is_drawn_from_across_its_width(rates):
    source = "{kind: bayes, prior: {from: 2%%, to: 8%%}, sensitivity: %s, false_positive_rate: %s}"
    drawn = Template.from_yaml(source % rates).sample(100)
    assert len({draw.fixed["prior"] for draw in drawn}) >= 5


def test_the_check_says_why_a_range_has_been_narrowed():
    source = "{kind: bayes, prior: {from: 1%, to: 5%}, sensitivity: 90%, false_positive_rate: 12%}"
    [few] = [f for f in check(Template.from_yaml(source), 60).findings if f.code == "few_answers"]
    assert "“complement_left_out” would earn credit at step joint_false" in few.message


def test_two_wrong_joins_of_one_size_are_no_overlap():
    asked = problem(
        "{kind: elimination, entries: false, order: [B, A], query: {C: yes}, given: {D: yes}, network: [{name: A}, {name: B, parents: A}, {name: C, parents: B}, {name: D, parents: C}]}"
    )
    sizes = wrong_values(asked)["size_1"]
    assert sizes["summed_out_already"] == sizes["factor_not_joined"] == 4
    assert review(asked).overlaps == []
