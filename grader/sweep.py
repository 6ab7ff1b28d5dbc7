"""Marks whatever the queue has dropped. It needs only the database."""

import logging
import time
from threading import Thread

from django.db import connections
from django.utils import timezone

from grader.models import Submission
from grader.recording import record_mark

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_SWEEPS = 3


def sweep() -> None:
    overdue = Submission.objects.filter(marked_at=None, sweep_at__lte=timezone.now())
    for submission_id in list(overdue.values_list("pk", flat=True)):
        record_mark(submission_id)


def start_sweeping() -> None:
    Thread(target=_sweep_for_ever, name="sweep", daemon=True).start()


def _sweep_for_ever() -> None:
    while True:
        time.sleep(_SECONDS_BETWEEN_SWEEPS)
        try:
            sweep()
        except Exception:
            logger.exception("The sweep failed, and will run again")
        finally:
            connections.close_all()
