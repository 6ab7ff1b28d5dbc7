"""When a number is right, how later steps follow it, and what the whole scores."""

import re
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.rationals import Q, roughly
from grader.marking.scoring import mark
from tests.grader.samples import (
    RARE,
    marked,
)
from tests.support import CASES, CHOICE, ONE_SLIP, RIGHT, SCREENING, cases, problem


def verdicts(result):
    return {step_id: step.verdict for step_id, step in result.steps.items()}


def one_step(key, text, type="number", precision=3):
    source = f"{{kind: custom, precision: {precision}, steps: [{{id: x, formula: {key}, type: {type}}}]}}"
    step = mark(problem(source), {"x": text}).steps["x"]
    return step.verdict, str(step.credit)


@pytest.mark.parametrize("case", cases("marking.jsonl"), ids=lambda case: case["why"])
def test_cases(case):
    asked = problem((CASES / "templates" / case["template"]).read_text())
    result = mark(asked, case["answers"])
    assert verdicts(result) == dict.fromkeys(asked.steps, "blank") | case["verdicts"]
    assert {i: list(s.mistakes) for i, s in result.steps.items() if s.mistakes} == case["mistakes"]
    assert str(result.score) == case["score"]


@pytest.mark.parametrize(
    ("key", "text", "options", "expected"),
    [
        ("0.25", "0.2509", {}, ("correct", "1")),
        ("0.25", "0.251", {}, ("wrong", "0")),
        ("0.25", "0.249", {}, ("wrong", "0")),
        ("0.1", "0.0991", {}, ("correct", "1")),
        ("0.5", ".5", {}, ("correct", "1")),
        ("0", "0.0", {}, ("correct", "1")),
        ("0", "1e-9", {}, ("wrong", "0")),
        ("-1/3", "-0.333", {}, ("correct", "1")),
        ("-1/3", "-0.33", {}, ("rough", "1/2")),
        ("1/3", "33%", {}, ("rough", "1/2")),
        ("1/3", "3.3×10^-1", {}, ("rough", "1/2")),
        ("1/3", "0.330", {}, ("wrong", "0")),
        ("1/3", "333/1000", {}, ("rough", "1/2")),
        ("0.103", "0.10", {}, ("rough", "1/2")),
        ("0.103", "0.1", {}, ("rough", "0")),
        ("0.125", "0.12", {}, ("rough", "1/2")),
        ("0.125", "0.13", {}, ("rough", "1/2")),
        ("6/67", "0.089", {}, ("rough", "1/2")),
        ("0.19", "0.1", {}, ("wrong", "0")),
        ("0.0054", "0.01", {}, ("rough", "0")),
        ("0.0049", "0.01", {}, ("wrong", "0")),
        ("0.054", "0.1", {}, ("wrong", "0")),
        ("8000/729", "11", {}, ("correct", "1")),
        ("8000/729", "11", {"precision": "exact"}, ("rough", "1/2")),
        ("250.3", "250", {}, ("correct", "1")),
        ("11.3", "11", {}, ("rough", "1/2")),
        ("1085", "1084", {}, ("rough", "1/2")),
        ("0.9995", "1", {"type": "probability"}, ("wrong", "0")),
        ("0.253", "1/4", {}, ("wrong", "0")),
        ("0.97", "1", {}, ("wrong", "0")),
        ("1234.5", "1200", {}, ("rough", "1/2")),
        ("1085", "1084", {"type": "count"}, ("wrong", "0")),
        ("1085", "1.09e3", {"type": "count"}, ("wrong", "0")),
        ("1/3", "0.33", {"precision": 2}, ("correct", "1")),
        ("1/3", "0.333", {"precision": 5}, ("rough", "1/2")),
        ("1/3", "0.33333", {"precision": "exact"}, ("rough", "1/2")),
        ("1/3", "0.1/0.3", {"precision": "exact"}, ("correct", "1")),
        ("1/8", "0.125", {"precision": "exact"}, ("correct", "1")),
    ],
)
def test_when_a_number_matches(key, text, options, expected):
    assert one_step(key, text, **options) == expected


@given(st.integers(1, 10**6), st.integers(1, 10**6), st.integers(1, 6), st.booleans())
def test_rounding_and_cutting_off_both_pass(top, bottom, figures, cuts):
    typed = Context(figures, ROUND_DOWN if cuts else ROUND_HALF_UP).divide(top, bottom)
    assert one_step(f"{top}/{bottom}", f"{typed:e}", precision=figures)[0] == "correct"


@pytest.mark.parametrize("kind", ["bayes", "enumeration", "ghostbusters", "normalise"])
@given(seed=st.integers(0, 30), data=st.data())
def test_one_slip_anywhere_costs_exactly_one_step(kind, seed, data):
    asked = problem(f"{{kind: {kind}, working: required}}", seed)
    slipped = data.draw(st.sampled_from(list(asked.steps)))
    values = dict(asked.values)
    for step in asked.numeric_steps:
        values[step.id] = step.formula.evaluate(values) * (
            Q(937, 1009) if step.id == slipped else 1
        )
    if all(values[step_id] <= 1 for step_id in asked.steps):
        result = mark(asked, {step_id: roughly(values[step_id], 6) for step_id in asked.steps})
        assert [i for i, step in result.steps.items() if step.credit != 1] == [slipped]


def test_working_kept_in_the_calculator_is_carried_though_it_was_typed_rounded():
    # 0.0079 + 0.099 = 0.1069, typed as 0.106. 0.0079 / 0.1069 is 0.0739, but / 0.106 is 0.0745.
    answers = {"hit": "0.0079", "alarm": "0.099", "evidence": "0.106"}
    for posterior in "0.0739", "0.0745":
        assert (
            verdicts(mark(problem(SCREENING), answers | {"posterior": posterior}))["posterior"]
            == "carried"
        )


def test_a_given_used_through_a_blank_step_shows_that_the_work_is_real():
    result = mark(problem(SCREENING), {"hit": "0.095", "posterior": "0.490"})
    assert verdicts(result)["posterior"] == "carried"


def test_one_number_in_every_blank_earns_nothing_for_being_its_own_mean():
    asked = problem("kind: ghostbusters")
    assert mark(asked, dict.fromkeys(asked.steps, "0.5173")).score == 0


def test_an_unreadable_step_earns_nothing_and_the_others_are_marked():
    result = mark(problem(SCREENING), RIGHT | {"alarm": "0.09.9", "hit": " \u200b"})
    assert list(verdicts(result).values()) == ["blank", "unreadable", "correct", "correct"]
    assert result.score == Q(1, 2)


def test_several_matching_mistakes_are_all_named():
    source = "{kind: bayes, prior: 0.2, sensitivity: 0.9, false_positive_rate: 0.1}"
    step = mark(problem(source), {"posterior": "0.9"}).steps["posterior"]
    assert set(step.mistakes) == {"inverse", "false_rate_complement", "equal_priors"}


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        (ONE_SLIP, "only because of step 1"),
        (ONE_SLIP | {"posterior": "0.777"}, "Start again from step 1"),
        (RIGHT | {"posterior": "0.777"}, "steps 1 and 3 are right"),
        ({"posterior": "0.777"}, "Fill in your working from step 1"),
        ({"posterior": "0.0105"}, "slip at step 2.*sound robots that pass"),
        ({"posterior": "0.088"}, "at least 3"),
    ],
)
def test_feedback_points_to_where_it_began_and_keeps_the_key(answers, words):
    message = mark(problem(SCREENING), answers).steps["posterior"].message
    assert re.search(words, message)
    assert not re.search("0.087|19/217", message)


def test_a_choice_is_marked_by_its_option():
    asked = problem(CHOICE)
    letters = {option.text: letter for letter, option in asked.steps["answer"].lettered.items()}
    for text, verdict in [("0.3", "correct"), ("1.3", "mistake"), ("-0.3", "wrong")]:
        for answer in text, letters[text].lower():
            result = mark(asked, {"answer": answer})
            assert (verdicts(result)["answer"], result.score) == (verdict, verdict == "correct")
    assert verdicts(mark(asked, {"answer": "D"})) == {"answer": "unreadable"}


def test_an_answer_to_an_unknown_step_is_an_error_not_a_zero():
    with pytest.raises(InputError, match="Did you mean “posterior”"):
        mark(problem(SCREENING), {"postrior": "19/217"})


def test_too_few_figures_of_ones_own_value_earn_half():
    steps = marked("{kind: normalise, values: [0.05, 0.45]}", "0.6", "0.083", "0.75")
    assert [step.credit for step in steps] == [0, Q(1, 2), 1]


def test_a_zero_that_follows_from_ones_own_picks_is_carried_on():
    source = """
kind: rejection_sampling
network: [{name: A}, {name: B, parents: [A]}]
query: {A: yes}
given: {B: yes}
samples: [{A: yes, B: yes}, {A: no, B: yes}, {A: no, B: yes}, {A: no, B: no}]
"""
    steps = marked(source, "s2, s3", "2", "0", "0")
    assert [step.verdict for step in steps[1:4]] == ["carried"] * 3


def test_a_repaired_choice_says_nothing_against_an_option_that_earns_credit():
    source = CHOICE.replace("mistake: too_large", "accepted: true, mistake: too_large")
    for text, credit in ("0.3", 1), ("1.3", 1), ("-0.3", 0):
        [step] = marked(source, text)
        assert (step.credit, "above 1" in step.message) == (credit, False)


@pytest.mark.parametrize(
    ("working", "final", "score"),
    [("optional", "0.076", Q(1, 2)), ("required", "0.076", Q(1, 8)), ("optional", "0.08", 0)],
)
def test_a_rough_final_answer_alone_earns_half_where_working_is_optional(working, final, score):
    asked = problem(RARE.replace("}", f", working: {working}}}"))
    assert mark(asked, {"posterior": final}).score == score


@pytest.mark.parametrize(
    ("prior", "typed", "score"),
    [("12%", ".03 .70 .73 .04", Q(3, 4)), ("50%", ".11 .40 .51 .22", Q(7, 8))],
)
def test_working_that_excuses_a_rough_final_answer_does_not_make_it_right(prior, typed, score):
    asked = problem(
        f"{{kind: bayes, prior: {prior}, sensitivity: 78%, false_positive_rate: 21%, result: negative}}"
    )
    assert mark(asked, dict(zip(asked.steps, typed.split(), strict=True))).score == score
