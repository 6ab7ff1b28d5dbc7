"""Finishes whatever the queue has dropped: submissions first, then regrades. It needs no Redis."""

import logging
import time
from threading import Thread

from django.db import connections
from django.utils import timezone

from grader.models import Regrade, Submission
from grader.recording import SWEEP_DELAY, record_mark
from grader.regrading import advance

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_SWEEPS = 3


def sweep() -> None:
    _mark_overdue()
    for regrade in Regrade.objects.filter(sweep_at__lte=timezone.now()):
        unclaimed = Regrade.objects.filter(pk=regrade.pk, sweep_at=regrade.sweep_at)
        if unclaimed.update(sweep_at=timezone.now() + SWEEP_DELAY):
            while advance(regrade.pk):
                _mark_overdue()


def _mark_overdue() -> None:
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
