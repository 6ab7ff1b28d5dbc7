"""Marks a stored submission and records the result, exactly once."""

import logging
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from engine.problems.explaining import right_answer
from engine.problems.problem import Problem
from exercises.actions.working import close, locked
from exercises.models import Variant
from grader.findings import note_findings
from grader.marking.results import Result
from grader.marking.scoring import mark
from grader.models import Mark, Score, Submission

logger = logging.getLogger(__name__)

SWEEP_DELAY = timedelta(seconds=10)
_LONGEST_RETRY_DELAY = timedelta(minutes=10)


def record_mark(submission_id: int) -> None:
    """Safe to run twice, or at once. A fault leaves the submission unmarked, never a zero."""
    unmarked = Submission.objects.filter(pk=submission_id, marked_at=None)
    submission = unmarked.select_related("variant__attempt").first()
    if submission is None:
        return
    try:
        variant = submission.variant
        result = mark(variant.problem, submission.current_answers)
        with locked(variant.attempt_id):
            if not Variant.objects.filter(pk=variant.pk, version=variant.version_id).exists():
                variant.refresh_from_db()  # A regrade has just corrected it.
                result = mark(variant.problem, submission.current_answers)
            if unmarked.update(marked_at=timezone.now()):
                _store(submission, result)
    except Exception:
        logger.exception("Submission %s could not be marked, and will be retried", submission_id)
        delay = min(SWEEP_DELAY * 2 ** min(submission.faults, 10), _LONGEST_RETRY_DELAY)
        unmarked.update(faults=F("faults") + 1, sweep_at=timezone.now() + delay)


def new_mark(submission: Submission, problem: Problem, result: Result) -> Mark:
    key = {step.id: right_answer(problem, step) for step in problem.steps.values()}
    return Mark(submission=submission, score=result.score, steps=result.as_json()["steps"], key=key)


def _store(submission: Submission, result: Result) -> None:
    variant = submission.variant
    mark = new_mark(submission, variant.problem, result)
    mark.save()
    note_findings(mark)
    if not variant.attempt.is_practice:
        whose = {"attempt_id": variant.attempt_id, "item_id": variant.item_id}
        score = Score.objects.filter(**whose).first() or Score(**whose)
        score.keep([*score.gains, mark.result])
    if result.score == 1 or variant.submissions.exclude(marked_at=None).count() >= variant.tries:
        close(variant)
