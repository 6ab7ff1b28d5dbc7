"""What every kind must do. A new kind is covered as soon as its file exists.

Once the manual lists it, it also needs an independent check of its answers, and several stories.
"""

import json
import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from engine.kinds import kinds
from engine.problems.explaining import answer_key, final_answer, hints, right_answer, solution
from engine.rationals import roughly
from engine.templates.template import Template, problem_from
from grader.marking.scoring import mark
from priorly.markup import block_html
from priorly.plain_text import as_text
from tests import brute_force
from tests.support import CHOICE, LISTED_KINDS, SCREENING, key_of

NEEDS_CONTENT = {
    "choice": CHOICE,
    "custom": SCREENING.replace(
        "{b: 0.01, h: 0.95, f: 0.10}",
        "{b: {from: 1%, to: 40%}, h: {from: 0.61, to: 0.99}, f: {from: 0.02, to: 0.3}}",
    ),
}
DEFAULTS = [NEEDS_CONTENT.get(name, f"kind: {name}") for name in kinds()]
FOR_A_CLASS = [f"kind: {name}" for name in LISTED_KINDS if name not in NEEDS_CONTENT]
SETTINGS = [
    "{kind: bayes, result: negative, precision: exact}",
    "{kind: bayes, story: plain, precision: 5, working: required}",
    "{kind: marginal, table: {variables: {A: [yes, no], B: [on, off], C: [x, y, z]}}, keep: [C, A]}",
    "{kind: normalise, values: 6}",
    "{kind: enumeration, network: {nodes: 3}}",
    "{kind: enumeration, network: {nodes: 7, max_parents: 3}, hidden: 2}",
    "{kind: enumeration, network: {nodes: 6, max_parents: 1}, story: plain}",
    "{kind: ghostbusters, readings: 1, prior: uneven}",
    "{kind: ghostbusters, grid: [10, 6], readings: 4, ask: 1}",
    "{kind: ghostbusters, readings: 1, predict: drawn}",
    "{kind: ghostbusters, grid: [3, 3], readings: 1, predict: drawn, prior: uneven}",
    "{kind: ghostbusters, readings: 1, stays: {from: 0.2, to: 0.7}}",
    "{kind: ghostbusters, bust: true, ask: 1}",
    "{kind: bayes, population: 10000}",
    "{kind: conditional, counts: true}",
    "{kind: conditional, distribution: true}",
    "{kind: conditional, negated: true, table: {variables: 3}}",
    "{kind: d_separation, ask: blanket}",
    "{kind: d_separation, paths: 2, network: {nodes: 5}, story: plain}",
    "{kind: elimination, hidden: 1, observed: 2}",
    "{kind: elimination, hidden: 3, entries: false, network: {nodes: 7}}",
    "{kind: estimate_table, smoothing: 0.5, table: {variables: 3}}",
    "{kind: estimate_table, smoothing: 0}",
    "{kind: event, join: and}",
    "{kind: event, dice: drawn}",
    "{kind: event, dice: {sides: [6, 6, 6], measure: total}}",
    "{kind: event, trials: drawn}",
    "{kind: event, trials: {knowing: at least one}}",
    "{kind: event, trials: {knowing: the first}}",
    "{kind: event, versus: drawn}",
    "{kind: expected_utility, states: 2, actions: 2}",
    "{kind: factorisation, own_tables: true, network: {nodes: 4}}",
    "{kind: gibbs, network: {nodes: 4}}",
    "{kind: independence, conditional: true}",
    "{kind: independence, table: {variables: {A: [x, y, z], B: [u, v, w]}}}",
    "{kind: joint_entry, network: {nodes: 7, max_parents: 3}}",
    "{kind: likelihood_weighting, samples: 6, hidden: 2}",
    "{kind: naive_bayes, classes: 3, clues: 2}",
    "{kind: naive_bayes, repeated: true, clues: 2}",
    "{kind: parameter_count, most_states: 2, network: {nodes: 8, max_parents: 3}}",
    "{kind: prior_sampling, numbers: 1, network: [{name: A, states: [x, y, z]}, {name: B, parents: [A]}, {name: C, parents: [B], states: [u, v, w]}]}",
    "{kind: product_rule, variables: 2, ask: 3}",
    "{kind: rejection_sampling, samples: 12, observed: 1, hidden: 1}",
    "{kind: table_inference, table: {variables: 2}}",
]


def short(source):
    return " ".join(source.split())[:60]


every_template = pytest.mark.parametrize("source", DEFAULTS + SETTINGS, ids=short)


@cache
def draws(source, count=40):
    template = Template.from_yaml(source)
    return [template.draw(seed) for seed in range(count)]


@every_template
def test_the_key_earns_full_marks_at_every_step(source):
    for draw in draws(source):
        result = mark(draw.problem, key_of(draw.problem))
        assert result.score == 1
        assert {step.verdict for step in result.steps.values()} == {"correct"}


@every_template
def test_each_part_of_the_printed_solution_earns_full_marks(source):
    for draw in draws(source)[:15]:
        problem = draw.problem
        for step in problem.steps.values():
            printed = solution(problem, step)
            if step.type == "choice":
                parts = [printed.split("**")[1].rstrip(".")]
            elif step.type == "formula":
                parts = [printed]
            elif step.type == "selection":
                groups = re.findall(
                    r"(?:([^.*]+): )?\*\*(.+?)\*\*\. ?", printed.removesuffix(step.why)
                )
                listed = [(group, text) for group, texts in groups for text in texts.split(", ")]
                parts = [", ".join(p.key for p in step.picks if (p.group, p.text) in listed)]
            else:
                printed = printed.removesuffix(step.why).strip()
                parts = re.split(r" = | \\approx ", printed.strip("$"))[1:]
                parts = [p for p in parts if not re.search("[A-Za-z]", re.sub(r"\\[a-z]+", "", p))]
                parts = parts[:-1] if problem.precision.exact and "approx" in printed else parts
            assert parts, printed
            for part in parts:
                assert mark(problem, {step.id: part}).steps[step.id].verdict == "correct", printed


@every_template
def test_every_named_mistake_is_diagnosed_from_a_final_blank_alone(source):
    declared, diagnosed = set(), set()
    for draw in draws(source):
        problem, key = draw.problem, answer_key(draw.problem)
        declared |= {m.name for step in problem.numeric_steps for m in step.mistakes}
        declared |= {name for entry in key.values() for name in entry.mistakes}
        for step in problem.finals:
            for name, value in key[step.id].mistakes.items():
                found = mark(problem, {step.id: value}).steps[step.id]
                assert found.verdict == "mistake"
                assert found.credit < 1 if hasattr(step, "wrong") else found.credit == 0
                assert name in found.mistakes
                assert found.message
                diagnosed.add(name)
    assert diagnosed == declared
    assert diagnosed


@every_template
def test_random_numbers_earn_under_two_percent(source):
    random = Random(7)
    scores = [
        mark(draw.problem, {step: f"{random.random():.3f}" for step in draw.problem.steps}).score
        for draw in draws(source)
        for _ in range(5)
    ]
    assert sum(scores) / len(scores) < 0.02


@every_template
def test_guessing_at_options_pays_little(source):
    def guess(step):
        if step.type == "choice":
            return random.choice(list(step.lettered))
        picks = getattr(step, "picks", ())
        return ", ".join(pick.key for pick in picks if pick.key != "none" and random.random() < 0.4)

    random = Random(7)
    problems = [draw.problem for draw in draws(source) if len(draw.problem.steps) > 1]
    for problem in problems:
        everything = {
            s.id: ", ".join(p.key for p in s.picks if p.key != "none")
            for s in problem.valued_steps
            if s.type == "selection"
        }
        assert mark(problem, everything).score == 0
    scores = [mark(p, {s.id: guess(s) for s in p.steps.values()}).score for p in problems * 5]
    assert sum(scores) <= 0.15 * len(scores)


@every_template
def test_the_fixed_template_is_the_same_problem_under_any_seed(source):
    for draw in draws(source)[:8]:
        stored = json.dumps(draw.fixed)
        assert problem_from(json.loads(stored)) == draw.problem
        assert Template.from_yaml(stored).draw(999).problem == draw.problem


@every_template
def test_variants_are_fair_and_repeatable(source):
    assert [draw.review.unfair for draw in draws(source)] == [[]] * 40
    assert Template.from_yaml(source).draw(3).fixed == draws(source)[3].fixed


@every_template
def test_all_text_typesets_and_no_hint_holds_a_key(source):
    for draw in draws(source)[:10]:
        problem = draw.problem
        texts = [problem.text, problem.question]
        for step in problem.steps.values():
            texts += [step.label, step.about, solution(problem, step), *hints(problem, step)]
            parts = (
                part for key in ("mistakes", "wrong", "options") for part in getattr(step, key, ())
            )
            texts += [part.message for part in parts]
            assert hints(problem, step) or len(problem.steps) == 1
        for step in problem.numeric_steps:
            decimals = re.findall(r"\d*\.\d+|\d+/\d+", " ".join(hints(problem, step)))
            keys = [problem.values[other.id] for other in problem.numeric_steps]
            assert set(decimals).isdisjoint([*map(roughly, keys), *map(str, keys)])
        html = "".join(map(block_html, texts))
        assert "bad-maths" not in html
        assert "$" not in html


def meant(problem, step):
    match step.type:
        case "choice":
            return as_text(step.lettered[step.right_letter].text).replace("\u00a0", " ")
        case "selection":
            return set(step.right)
        case "formula":
            return right_answer(problem, step)
    return problem.values[step.id]


@pytest.mark.parametrize("source", FOR_A_CLASS + SETTINGS, ids=short)
def test_final_answers_equal_brute_force(source):
    for draw in draws(source):
        expected = getattr(brute_force, draw.fixed["kind"])(draw.fixed)
        assert [meant(draw.problem, step) for step in draw.problem.finals] == expected


@pytest.mark.parametrize("source", FOR_A_CLASS)
def test_a_class_of_400_gets_different_answers_for_similar_work(source):
    drawn = draws(source, 400)
    # Names and picks can be copied only between students who are asked the same.
    answers = Counter(
        d.problem.numeric_answer or (d.problem.question, final_answer(d.problem)) for d in drawn
    )
    assert sum(count for count in answers.values() if count > 1) < 40
    blanks = [len(draw.problem.steps) for draw in drawn]
    assert max(blanks) - min(blanks) <= 1
    assert len({draw.fixed["story"] for draw in drawn}) >= 4


@every_template
@pytest.mark.parametrize("text", ["0.5", "0.25", "1"])
def test_one_number_in_every_blank_is_seldom_carried(source, text):
    results = [mark(d.problem, dict.fromkeys(d.problem.steps, text)) for d in draws(source)]
    verdicts = [step.verdict for result in results for step in result.steps.values()]
    assert verdicts.count("carried") < len(verdicts) / 10
