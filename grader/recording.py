"""Marks a stored submission and records the result, exactly once."""

import logging
from datetime import timedelta

from django.db import OperationalError
from django.db.models import F, QuerySet
from django.utils import timezone

from courses.prepared import Slot, insert, prepared, prepared_update
from engine.problems.explaining import right_answer
from engine.problems.problem import Problem
from exercises.actions.working import catch_up, close, locked
from grader.findings import note_findings
from grader.marking.results import Result
from grader.marking.scoring import mark
from grader.models import Mark, Score, Submission
from grader.queries import scores_in

logger = logging.getLogger(__name__)

SWEEP_DELAY = timedelta(seconds=10)
_LONGEST_RETRY_DELAY = timedelta(minutes=10)


def mark_stored(submission_id: int) -> None:
    for submission in _unmarked(submission_id):
        record_mark(submission)


def record_mark(submission: Submission) -> None:
    """Safe to run twice, or at once. A fault leaves the submission unmarked, never a zero."""
    try:
        variant, fixed = submission.variant, submission.variant.fixed
        result = mark(variant.problem, submission.current_answers)
        with locked(variant.attempt_id):
            if _claim(submission.pk, timezone.now()):
                catch_up(variant)
                if variant.fixed != fixed:  # A regrade has just corrected it.
                    result = mark(variant.problem, submission.current_answers)
                _store(submission, result)
    except OperationalError:
        raise  # The database is at fault, and the submission keeps its place in the queue.
    except Exception:
        logger.exception("Submission %s could not be marked, and will be retried", submission.pk)
        delay = min(SWEEP_DELAY * 2 ** min(submission.faults, 10), _LONGEST_RETRY_DELAY)
        waiting = Submission.objects.filter(pk=submission.pk, marked_at=None)
        waiting.update(faults=F("faults") + 1, sweep_at=timezone.now() + delay)


def key_of(problem: Problem) -> dict[str, str]:
    return {step.id: right_answer(problem, step) for step in problem.steps.values()}


def _store(submission: Submission, result: Result) -> None:
    variant = submission.variant
    new = insert(Mark.of(submission, result, key_of(variant.problem)))
    scores = [] if variant.attempt.is_practice else scores_in(variant.attempt_id, variant.item_id)
    note_findings(new, may_be_first=not any(score.gains for score in scores))
    if not variant.attempt.is_practice:
        [score] = scores or [Score(attempt_id=variant.attempt_id, item_id=variant.item_id)]
        score.keep([*score.gains, new.result])
    if result.score == 1 or len(_marked(variant.pk)) >= variant.tries:
        close(variant)


@prepared
def _unmarked(pk: Slot) -> QuerySet[Submission]:
    return Submission.objects.filter(pk=pk, marked_at=None).select_related("variant__attempt")


@prepared_update
def _claim(pk: Slot, now: Slot) -> tuple[QuerySet[Submission], dict[str, object]]:
    return Submission.objects.filter(pk=pk, marked_at=None), {"marked_at": now}


@prepared
def _marked(variant: Slot) -> QuerySet[Submission, int]:
    return (
        Submission.objects.filter(variant=variant)
        .exclude(marked_at=None)
        .values_list("pk", flat=True)
    )
