import logging

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from grader.models import Regrade, Submission
from grader.recording import record_mark, unmarked
from grader.regrading import advance

logger = logging.getLogger(__name__)


@shared_task(ignore_result=True, acks_late=True)  # type: ignore[untyped-decorator]
def mark_submission(submission_id: int) -> None:
    for submission in unmarked(submission_id):
        record_mark(submission)


@shared_task(ignore_result=True, acks_late=True)  # type: ignore[untyped-decorator]
def continue_regrade(regrade_id: int) -> None:
    """One batch at a time, so that live submissions can go in between."""
    if advance(regrade_id):
        continue_regrade.apply_async([regrade_id], retry=False)


def dispatch_regrade(regrade_id: int) -> None:
    """Have a worker take it up. With no broker, do one batch now and leave the sweep the rest."""
    try:
        if settings.REDIS_URL:
            continue_regrade.apply_async([regrade_id], retry=False)
        elif advance(regrade_id):
            Regrade.objects.filter(pk=regrade_id).exclude(sweep_at=None).update(
                sweep_at=timezone.now()
            )
    except Exception:
        logger.exception("Regrade %s is left for the sweep", regrade_id)


def dispatch(submission: Submission) -> None:
    """Have a committed submission marked: by a worker if there is a broker, else here and now."""
    try:
        if settings.REDIS_URL:
            mark_submission.apply_async([submission.pk], retry=False)
        else:
            record_mark(submission)
    except Exception:
        # The answers are stored, so the student must not be told that submitting failed.
        logger.exception("Submission %s is left for the sweep", submission.pk)
