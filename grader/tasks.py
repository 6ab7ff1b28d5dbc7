import logging

from celery import shared_task
from django.conf import settings

from grader.recording import record_mark

logger = logging.getLogger(__name__)


@shared_task(ignore_result=True, acks_late=True)  # type: ignore[untyped-decorator]
def mark_submission(submission_id: int) -> None:
    record_mark(submission_id)


def dispatch(submission_id: int) -> None:
    """Have a committed submission marked: by a worker if there is a broker, else here and now."""
    try:
        if settings.REDIS_URL:
            mark_submission.apply_async([submission_id], retry=False)
        else:
            mark_submission(submission_id)
    except Exception:
        # The answers are stored, so the student must not be told that submitting failed.
        logger.exception("Submission %s is left for the sweep", submission_id)
