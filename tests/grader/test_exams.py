import json
import re

import pytest
from django.urls import reverse

from courses.errors import Refused
from engine.rationals import Q
from exercises.actions.assigning import save_assignment
from exercises.actions.drawing import practise, start_test
from exercises.actions.extending import grant_extension
from exercises.actions.working import Stale, Tab, give_up, save_draft, show_hint
from exercises.models import Assignment
from grader.actions.overriding import override_score, rule_on
from grader.actions.submitting import hand_in, submit_answers
from grader.models import Submission
from grader.sweep import sweep
from grader.worksheets import worksheet
from tests.support import LONG_AGO, ONE_SLIP, RIGHT, SCREENING, at, form, fresh, grade

LAPTOP, PHONE = "a" * 16, "b" * 16


@pytest.fixture
def exam(cast, clock):
    """An hour, taken between 09:00 and 12:00."""
    return cast.assign(SCREENING, SCREENING, type="exam", due_at=at("1 Mar 12:00"))


def sit(cast, exam, user=None):
    attempt = start_test(exam, user or cast.student)
    return attempt, *attempt.variants.all()


def test_saved_answers_are_marked_at_expiry_with_no_browser(cast, exam, clock):
    _, first, second = sit(cast, exam)
    save_draft(first, RIGHT)
    clock("1 Mar 10:00:00")
    save_draft(second, ONE_SLIP | {"posterior": "0.4.9"})
    sweep()
    assert not Submission.objects.exists()
    clock("1 Mar 10:00:01")
    with pytest.raises(Refused, match="Time was up"):
        save_draft(second, RIGHT)
    clock("1 Mar 10:00:03")
    sweep()
    sweep()
    assert Submission.objects.count() == 2
    assert grade(cast, exam).score == (1 + Q(2, 4)) / 2
    with pytest.raises(Refused, match="every attempt"):
        start_test(exam, cast.student)


def test_a_late_start_ends_with_the_window(cast, exam, clock):
    clock("1 Mar 11:50")
    attempt, *_ = sit(cast, exam)
    clock("1 Mar 12:00:03")
    sweep()
    attempt.refresh_from_db()
    assert not attempt.is_running
    assert (grade(cast, exam).status, grade(cast, exam).score) == ("marked", 0)
    assert grade(cast, exam, cast.classmate).status == "missing"
    with pytest.raises(Refused, match="closed"):
        start_test(exam, cast.classmate)


def test_extra_time_is_set_once_and_minutes_can_be_added_meanwhile(cast, exam, clock):
    cast.member(extra_time=50)
    clock("1 Mar 11:00")
    _, variant, _ = sit(cast, exam)
    clock("1 Mar 12:29")
    grant_extension(exam, cast.member(cast.instructor), students="sam", extra_minutes=10)
    clock("1 Mar 12:40")
    sweep()
    save_draft(variant, RIGHT)
    clock("1 Mar 12:41")
    sweep()
    assert grade(cast, exam).score == Q(1, 2)


def test_another_device_resumes_and_a_stale_one_overwrites_nothing(cast, exam):
    attempt, variant, _ = sit(cast, exam)
    save_draft(fresh(variant), {"hit": "1"}, Tab(0, LAPTOP, 1))
    save_draft(fresh(variant), {"hit": "0.1"}, Tab(0, LAPTOP, 3))
    with pytest.raises(Stale):
        save_draft(fresh(variant), {"hit": "0."}, Tab(0, LAPTOP, 2))
    assert start_test(exam, cast.student) == attempt
    on_phone = worksheet(fresh(variant))
    assert on_phone.problem.steps[0].text == "0.1"
    save_draft(fresh(variant), RIGHT, Tab(on_phone.revision, PHONE, 1))
    with pytest.raises(Stale):
        save_draft(fresh(variant), {"hit": "0.12"}, Tab(0, LAPTOP, 4))
    assert fresh(variant).draft == RIGHT


def test_a_stale_tab_uses_no_try_and_is_shown_both_texts(cast, client):
    variant = cast.variant()
    client.force_login(cast.student)
    url = reverse("submit", args=[variant.pk])
    client.post(url, form(ONE_SLIP) | {"revision": 0, "tab": LAPTOP})
    page = client.post(url, form({"hit": "0.777"}) | {"revision": 0, "tab": PHONE}).text
    assert "another tab" in page
    assert "<code>0.777</code> for step 1" in page
    assert 'value="0.095"' in page
    assert Submission.objects.count() == 1


def test_earlier_answers_sent_again_use_no_try(cast):
    variant = cast.variant()
    submit_answers(variant, ONE_SLIP)
    submit_answers(variant, {"hit": "0.7"})
    with pytest.raises(Refused, match="these very answers"):
        submit_answers(variant, ONE_SLIP)
    assert Submission.objects.count() == 2


def test_no_try_hint_or_solution_can_be_had_in_an_exam(cast, exam):
    _, variant, _ = sit(cast, exam)
    for act in (
        lambda: submit_answers(variant, RIGHT),
        lambda: show_hint(variant, "hit"),
        lambda: give_up(variant),
        lambda: practise(variant.item, cast.student),
    ):
        with pytest.raises(Refused):
            act()
    assert (Submission.objects.count(), fresh(variant).draft) == (0, RIGHT)


def test_nothing_tells_a_mark_until_everyones_time_is_up(cast, exam, client, clock):
    attempt, variant, other = sit(cast, exam)
    save_draft(variant, {"hit": "0.0095", "alarm": "0.1"})
    hand_in(attempt)
    override_score(other, Q(37, 100), "Seen on paper", cast.instructor)
    cast.member(cast.classmate, extra_time=50)
    client.force_login(cast.student)
    pages = {
        "course own_grades topics api:course api:own_grades api:practice": [cast.course.pk],
        "assignment api:progress": [exam.pk],
        "variant api:variant": [variant.pk],
        "api:submission": [Submission.objects.get().pk],
        "own_data api:own_data": [],
    }

    def telltales():
        texts = {
            n: client.get(reverse(n, args=args)).text
            for k, args in pages.items()
            for n in k.split()
        }
        telling = r'\b(25|31|37)%|"(1/4|31/100|37/100)"|"correct"|step correct|217|on paper'
        return {
            name
            for name, text in texts.items()
            if re.search(
                telling,
                re.sub(r'"(created|received|ends|drawn)_at": ?".*?"|value="\w{16,}"', "", text),
            )
        }

    clock("1 Mar 12:30")
    assert telltales() == set()
    rule_on(exam, cast.member(), cast.instructor, score=Q(31, 100), reason="Seen on paper")
    assert telltales() == set()
    assert grade(cast, exam, as_student=True).status == "withheld"
    clock("1 Mar 12:31")
    assert telltales() == {name for names in pages for name in names.split()}


@pytest.mark.parametrize(("feedback", "score"), [("handed_in", "1"), ("held", None)])
def test_marks_can_come_on_handing_in_or_be_held(cast, exam, client, clock, feedback, score):
    exam.feedback = feedback
    save_assignment(exam)
    attempt, variant, _ = sit(cast, exam)
    save_draft(variant, RIGHT)
    client.force_login(cast.student)
    for _ in range(2):
        handed_in = client.post(reverse("api:hand_in", args=[attempt.pk])).json()
    assert (handed_in["problems"][0]["score"], Submission.objects.count()) == (score, 1)
    assert "217}" not in json.dumps(client.get(reverse("api:variant", args=[variant.pk])).json())


def test_a_timed_quiz_marks_what_was_typed_but_gives_no_extra_try(cast, clock):
    quiz = cast.assign(SCREENING, SCREENING, type="quiz", minutes=5)
    _, answered, typed = sit(cast, quiz)
    submit_answers(answered, ONE_SLIP)
    save_draft(typed, RIGHT)
    clock("1 Mar 09:06")
    with pytest.raises(Refused):
        give_up(typed)
    sweep()
    assert (Submission.objects.count(), grade(cast, quiz).score) == (2, Q(7, 8))


def test_an_answer_typed_on_time_is_on_time_though_handed_in_later(cast, exam, clock):
    exam.late_until, exam.minutes = at("2 Mar 12:00"), None
    save_assignment(exam)
    _, early, late = sit(cast, exam)
    save_draft(early, RIGHT)
    clock("1 Mar 13:00")
    save_draft(late, RIGHT)
    clock("3 Mar 09:00")
    sweep()
    assert grade(cast, exam).score == Q(1, 2) + Q(1, 2) * Q(4, 5)


def test_a_make_up_leaves_the_class_its_marks_and_shows_nobody_a_solution(cast, exam, clock):
    attempt, first, _ = sit(cast, exam)
    save_draft(first, RIGHT)
    hand_in(attempt)
    clock("2 Mar 09:00")
    grant_extension(exam, cast.member(cast.instructor), students="cleo", due_at=at("4 Mar 12:00"))
    assert grade(cast, exam, as_student=True).score == Q(1, 2)
    assert not worksheet(fresh(first)).shows_solution
    with pytest.raises(Refused, match="once its solutions"):
        practise(first.item, cast.classmate)


@pytest.mark.parametrize(("minutes", "has_homework"), [(60, False), (24 * 60, True)])
def test_what_is_put_away_during_an_exam(cast, client, clock, minutes, has_homework):
    shared, other = cast.variant("kind: bayes"), cast.variant("kind: marginal")
    practice = practise(other.item, cast.student)
    new = Assignment.preset(
        "exam", course=cast.course, title="Final", opens_at=LONG_AGO, due_at=at("1 Mar 12:00")
    )
    new.minutes, quiz = minutes, cast.assign("kind: normalise", type="quiz")
    attempt, question = sit(cast, save_assignment(new, [shared.item.template]))
    client.force_login(cast.student)

    def is_shown():
        variants = shared, practice, other, question
        pages = [reverse(n, args=[v.pk]) for v in variants for n in ("variant", "api:variant")]
        pages.append(reverse("problem", args=[shared.item_id]))
        pages += [reverse(name, args=[cast.course.pk]) for name in ("topics", "api:practice")]
        return [client.get(page).status_code == 200 for page in pages]

    assert is_shown() == [False] * 4 + [has_homework] * 2 + [True] * 2 + [False] * 3
    started = client.post(reverse("api:attempts", args=[quiz.pk]))
    assert (started.status_code != 409) == has_homework
    assert (
        client.post(
            reverse("api:practice", args=[cast.course.pk]), {}, "application/json"
        ).status_code
        == 409
    )
    handed_in = client.post(reverse("api:hand_in", args=[attempt.pk])).json()
    assert not handed_in["is_running"]
    assert all(is_shown())


def test_staff_see_how_far_the_class_has_got(cast, exam, client):
    sit(cast, exam)
    client.force_login(cast.instructor)
    page = client.get(reverse("assignment", args=[exam.pk]))
    named = {stage: [*map(str, members)] for stage, members in page.context["turnout"].items()}
    assert named == {"Not started": ["Cleo"], "Under way": ["Sam"], "Handed in": []}
    assert reverse("work", args=[cast.member().pk, exam.pk]) in page.text
