import logging
import time
from contextlib import suppress
from typing import Any

from celery import shared_task
from django.conf import settings
from django.db import DatabaseError
from django.db.models import QuerySet

from courses.prepared import Slot, prepared
from grader.models import Submission
from grader.recording import record_mark, unmarked
from grader.regrading import advance

logger = logging.getLogger(__name__)

_PAUSES_FOR_MARKS = (0.008, 0.006, 0.008, 0.012, 0.02, 0.03, 0.05, 0.1)
_SECONDS_OF_DISTRUST = 5
_WORKERS_ON_A_REGRADE = 2


class _Broker:
    """After a failure it is left alone for a while, or each request would wait out its timeouts."""

    doubted_until = 0.0

    @property
    def is_trusted(self) -> bool:
        return bool(settings.REDIS_URL) and time.monotonic() > self.doubted_until

    def publish(self, task: Any, pk: int) -> None:
        try:
            task.apply_async([pk], retry=False)
        except Exception as error:
            self.doubted_until = time.monotonic() + _SECONDS_OF_DISTRUST
            logger.warning(
                "Redis took no task (%s). The web process marks for now.", type(error).__name__
            )


_broker = _Broker()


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
    """Have workers take it up. With none, do one batch now. The web processes do the rest."""
    try:
        if not settings.REDIS_URL:
            advance(regrade_id)
        for _ in range(_WORKERS_ON_A_REGRADE):
            if _broker.is_trusted:
                _broker.publish(continue_regrade, regrade_id)
    except Exception:
        logger.exception("Regrade %s is left for the sweep", regrade_id)


def dispatch(submission: Submission) -> None:
    """Have a committed submission marked: by a worker if Redis takes it, else here and now."""
    try:
        if _broker.is_trusted:
            _broker.publish(mark_submission, submission.pk)
        if not _broker.is_trusted:
            record_mark(submission)
    except Exception:
        # The answers are stored, so the student must not be told that submitting failed.
        logger.exception("Submission %s is left for the sweep", submission.pk)


def await_marks(submission: Submission) -> None:
    """A worker is usually so quick that waiting costs less than a second request would."""
    with suppress(DatabaseError):
        for pause in _PAUSES_FOR_MARKS if _broker.is_trusted else ():
            time.sleep(pause)
            if not _is_queued(submission.pk):
                return


@prepared
def _is_queued(pk: Slot) -> QuerySet[Submission, int]:
    return Submission.objects.filter(pk=pk, marked_at=None, faults=0).values_list("pk", flat=True)
