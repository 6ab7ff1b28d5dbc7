import logging

from celery import shared_task
from django.conf import settings

from grader.broker import broker
from grader.models import Submission
from grader.recording import mark_stored, record_mark
from grader.regrading import advance

logger = logging.getLogger(__name__)

_WORKERS_ON_A_REGRADE = 2


@shared_task(ignore_result=True, acks_late=True)  # type: ignore[untyped-decorator]
def mark_submission(submission_id: int) -> None:
    mark_stored(submission_id)
    broker.announce_marks(submission_id)


@shared_task(ignore_result=True, acks_late=True)  # type: ignore[untyped-decorator]
def continue_regrade(regrade_id: int) -> None:
    """One batch at a time, so that live submissions can go in between."""
    if advance(regrade_id):
        broker.publish(continue_regrade, regrade_id)


def dispatch_regrade(regrade_id: int) -> None:
    """Have workers take it up. With none, do one batch now. The web processes do the rest."""
    try:
        if not settings.REDIS_URL:
            advance(regrade_id)
        for _ in range(_WORKERS_ON_A_REGRADE):
            broker.publish(continue_regrade, regrade_id)
    except Exception:
        logger.exception("Regrade %s is left for the sweep", regrade_id)


def dispatch(submission: Submission) -> None:
    """Have a committed submission marked: by a worker if Redis takes it, else here and now."""
    try:
        if not broker.publish(mark_submission, submission.pk):
            record_mark(submission)
    except Exception:
        # The answers are stored, so the student must not be told that submitting failed.
        logger.exception("Submission %s is left for the sweep", submission.pk)
