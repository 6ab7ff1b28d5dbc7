from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.errors import Refused
from engine.rationals import Q
from exercises.actions.assigning import save_assignment
from exercises.actions.drawing import draw_new_numbers, open_problem, start_test
from exercises.actions.working import give_up
from exercises.models import Variant
from grader.actions.submitting import UnreadableAnswers, submit_answers
from grader.gradebook import gradebook
from grader.models import Mark, Score, Submission
from grader.progress import course_progress
from grader.recording import SWEEP_DELAY
from grader.sweep import sweep
from grader.tasks import mark_submission
from grader.worksheets import worksheet
from tests.support import CHOICE, ONE_SLIP, RIGHT, SCREENING, key_of


def seen(variant):
    return worksheet(Variant.objects.get(pk=variant.pk))


def store_only(variant, answers):
    """A submission whose task was lost, as when the process dies just after the commit."""
    now = timezone.now()
    return variant.submissions.create(answers=answers, received_at=now, sweep_at=now)


def test_a_submission_keeps_the_text_as_typed_and_its_mark_keeps_the_key(cast):
    typed = ONE_SLIP | {"alarm": " 9,9 % "}
    submission = submit_answers(cast.variant(), typed)
    mark = Mark.objects.get()
    assert Submission.objects.get().answers == typed
    assert (mark.submission, mark.score, mark.key["posterior"]) == (submission, Q(3, 4), "19/217")


@pytest.mark.parametrize(
    ("answers", "error"), [(RIGHT | {"hit": "0.0.1"}, UnreadableAnswers), ({}, Refused)]
)
def test_unreadable_or_empty_answers_use_no_try_and_are_kept(cast, answers, error):
    variant = cast.variant()
    with pytest.raises(error, match="No try was used"):
        submit_answers(variant, answers)
    sheet = seen(variant)
    assert sheet.tries_used == 0
    assert {step.id: step.text for step in sheet.problem.steps if step.text} == answers


def test_the_same_answers_again_use_no_try_even_after_the_last(cast):
    variant = cast.variant(tries=1)
    assert submit_answers(variant, ONE_SLIP) == submit_answers(
        variant, ONE_SLIP | {"hit": "0.095 "}
    )
    with pytest.raises(Refused, match="finished"):
        submit_answers(variant, RIGHT)
    assert (Submission.objects.count(), Score.objects.get().value) == (1, Q(3, 4))


def test_another_try_never_lowers_the_score(cast):
    variant = cast.variant()
    submit_answers(variant, ONE_SLIP)
    submit_answers(variant, {"hit": "0.7"})
    assert (seen(variant).score, Score.objects.get().value) == (0, Q(3, 4))


@pytest.mark.parametrize(
    "finish",
    [
        lambda variant: submit_answers(variant, RIGHT),
        lambda variant: (
            submit_answers(variant, {"hit": "0.7"}) and submit_answers(variant, {"hit": "0.8"})
        ),
        give_up,
    ],
    ids=["full marks", "no tries left", "given up"],
)
def test_the_solution_comes_when_the_variant_can_earn_no_more(cast, finish):
    variant = cast.variant(tries=3)
    submit_answers(variant, ONE_SLIP)
    assert not any(step.solution for step in seen(variant).problem.steps)
    finish(variant)
    assert r"\frac{19}{217}" in seen(variant).problem.steps[-1].solution

    assignment = variant.attempt.assignment
    assignment.tries = 10
    save_assignment(assignment, assignment.templates)
    with pytest.raises(Refused):
        submit_answers(Variant.objects.get(), RIGHT | {"hit": "19/2000"})


def test_a_task_delivered_twice_marks_once(cast):
    submission = store_only(cast.variant(), ONE_SLIP)
    mark_submission(submission.pk)
    mark_submission(submission.pk)
    assert (Mark.objects.count(), seen(submission.variant).tries_used) == (1, 1)


def test_the_sweep_marks_what_was_dropped_and_meanwhile_no_extra_try_can_be_had(cast):
    variant = cast.variant(tries=1)
    store_only(variant, ONE_SLIP)
    assert seen(variant).status == "marking"
    with pytest.raises(Refused, match="still being marked"):
        submit_answers(variant, RIGHT)
    sweep()
    assert (seen(variant).status, seen(variant).score) == ("closed", Q(3, 4))


def test_a_fault_in_the_grader_uses_no_try_gives_no_zero_and_is_retried(cast, monkeypatch):
    variant = cast.variant(tries=1)
    with monkeypatch.context() as broken:
        broken.setattr("grader.recording.mark", lambda *_: 1 / 0)
        submit_answers(variant, RIGHT)
    sheet = seen(variant)
    assert (sheet.status, sheet.tries_used, sheet.score) == ("delayed", 0, None)
    sweep()
    assert not Score.objects.exists()

    Submission.objects.update(sweep_at=timezone.now() - timedelta(seconds=1))
    sweep()
    assert Score.objects.get().value == 1


def test_scores_add_up_exactly_and_the_best_attempt_counts(cast):
    homework = cast.assign(SCREENING, "kind: bayes", "kind: normalise")
    quiz = cast.assign(CHOICE, "kind: bayes", "kind: marginal", type="quiz", questions=2)
    first, second, _ = (open_problem(item, cast.student) for item in homework.items.all())
    submit_answers(first, ONE_SLIP)
    submit_answers(second, key_of(second.problem))
    submit_answers(draw_new_numbers(second), {"posterior": "0"})
    for answered in 1, 0:
        variants = list(start_test(quiz, cast.student).variants.all())
        for variant in variants[:answered]:
            submit_answers(variant, key_of(variant.problem))
        for variant in variants:
            give_up(variant)

    expected = [(Q(3, 4) + 1) / 3, Q(1, 2)]
    cleo, sam = gradebook(cast.course, [cast.member(cast.classmate), cast.member()]).standings
    assert [grade.status for grade in cleo.grades] == ["unstarted"] * 2
    assert [grade.score for grade in sam.grades] == expected
    assert sam.total == (40 * expected[0] + 20 * expected[1]) / 60
    [progress] = course_progress(cast.member())
    assert [entry.grade.score for entry in progress.assignments] == expected


def test_staff_see_the_queue_and_a_waiting_student_that_their_answer_is_safe(cast, client, clock):
    submission = store_only(cast.variant(), ONE_SLIP)
    Submission.objects.update(sweep_at=submission.received_at + SWEEP_DELAY)
    clock("1 Mar 09:01:30")
    client.force_login(cast.assistant)
    assert (
        "1 waiting, the oldest for 1:30"
        in client.get(reverse("gradebook", args=[cast.course.pk])).text
    )
    client.force_login(cast.student)
    page = client.get(reverse("variant", args=[submission.variant_id])).text
    assert "safely stored" in page
    assert "You can close this page" in page
