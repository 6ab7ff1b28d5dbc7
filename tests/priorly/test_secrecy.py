"""No page or API reply that a student can get holds a key before its release."""

import html
import re

import pytest
from django.urls import reverse

from engine.kinds import kinds
from engine.problems.explaining import answer_key
from engine.rationals import Q, roughly
from exercises.actions.drawing import start_test
from exercises.actions.working import give_up
from tests.support import CHOICE

WITHOUT_FRACTIONS = ["choice", "custom", "d_separation", "factorisation", "parameter_count"]


def everything_shown(client, variant, wrong):
    """Take every hint and submit wrong answers, by page and by API, and gather all replies."""
    assignment = variant.attempt.assignment
    form = {f"answer-{step_id}": text for step_id, text in wrong.items()}
    replies = []

    def call(method, name, key, data=None):
        options = {"content_type": "application/json"} if name.startswith("api:") else {}
        for headers in {}, {"HX-Request": "true"}:
            reply = getattr(client, method)(
                reverse(name, args=[key]), data, headers=headers, **options
            )
            assert reply.status_code < 500
            replies.append(reply.text)

    call("post", "draft", variant.pk, form)
    call("put", "api:draft", variant.pk, {"answers": wrong})
    for step_id in variant.problem.steps:
        call("post", "hint", variant.pk, form | {"step": step_id})
        call("post", "api:hints", variant.pk, {"step": step_id})
    if variant.tries > 1:
        call("post", "submit", variant.pk, form)
        call("post", "api:submissions", variant.pk, {"answers": wrong})
        call("get", "api:submission", variant.submissions.get().pk)
    for name in "variant", "api:variant":
        call("get", name, variant.pk)
    for name in "assignment", "api:progress", "api:assignment":
        call("get", name, assignment.pk)
    for name in "course", "api:course":
        call("get", name, assignment.course_id)
    # Typeset maths has spaces such as 0.2222em.
    return html.unescape(re.sub(r"[\d.]+em\b", "", "\n".join(replies)))


def spellings(value):
    """A fraction as text, LaTeX or MathML, and any decimal with its first three figures."""
    top, bottom = value.numerator, value.denominator
    digits = re.match(r"0\.0*\d{3}|\d+\.\d\d", roughly(value, 9) + "00")[0]
    decimals = "|".join(map(re.escape, {digits, roughly(value)}))
    return rf"(?<![\d.]){top}(/|\}}\{{|</mn><mn>){bottom}(?!\d)|(?<!\d)({decimals})"


@pytest.mark.parametrize("kind", sorted(kinds().keys() - set(WITHOUT_FRACTIONS)))
def test_no_key_or_wrong_formula_value_is_sent_early(cast, client, clock, monkeypatch, kind):
    # With a fixed seed and time, no key happens to equal a stated number or a timestamp's seconds.
    monkeypatch.setattr("secrets.randbits", lambda _: 5)
    variant = cast.variant(f"kind: {kind}")
    problem = variant.problem
    public = [given.value for given in problem.givens.values()]
    numeric = [step.id for step in problem.numeric_steps]
    entries = [answer_key(problem)[step_id] for step_id in numeric]
    found = [Q(v) for entry in entries for v in (entry.answer, *entry.mistakes.values())]
    secrets = [v for v in found if v > 0 and v.denominator > 2 and v not in public]
    secrets = [v for v in secrets if v > 1 or v.denominator > 20]
    client.force_login(cast.student)

    shown = everything_shown(
        client,
        variant,
        {s.id: "7e7" if s.type == "count" else "7e-9" for s in problem.numeric_steps},
    )
    assert [v for v in secrets if re.search(spellings(v), shown)] == []
    assert not re.search(r'"(seed|fixed)"|"key":{', shown)

    give_up(variant)
    released = client.get(reverse("variant", args=[variant.pk])).text
    assert any(re.search(spellings(v), released) for v in secrets), "the search can find a key"


def test_a_choice_gives_nothing_away_before_it_is_answered(cast, client):
    variant = start_test(cast.assign(CHOICE, type="quiz"), cast.student).variants.get()
    client.force_login(cast.student)
    shown = everything_shown(client, variant, {"answer": "A"})
    assert not re.search("correct|too_large|None is above|lie between|Right answer", shown)
    client.post(reverse("submit", args=[variant.pk]), {"answer-answer": "A"})
    assert "lie between" in client.get(reverse("variant", args=[variant.pk])).text


@pytest.mark.parametrize("kind", ["d_separation", "factorisation"])
def test_picks_and_formulas_give_nothing_away(cast, client, kind):
    variant = cast.variant(f"kind: {kind}")
    steps, key = variant.problem.steps.values(), answer_key(variant.problem)
    client.force_login(cast.student)
    selection = next(step for step in steps if step.type == "selection")
    wrong = next(pick.key for pick in selection.picks if pick.key not in selection.right)
    shown = everything_shown(client, variant, {selection.id: wrong})
    secrets = [selection.why, *(key[s.id].answer for s in steps if s.type == "formula")]
    assert not [secret for secret in secrets if secret in shown]
    assert not re.search(r'"(right|wrong|correct|when|why)":', shown)

    give_up(variant)
    assert selection.why in client.get(reverse("api:variant", args=[variant.pk])).text
