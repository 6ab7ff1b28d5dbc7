"""Work that each web process does on the side. Every job is safe to run in many at once."""

import logging
import time
from collections.abc import Callable
from threading import Thread

from django.db import connections

from grader.sweep import help_with_regrades, sweep
from priorly.lti.outbox import pass_grades_back
from priorly.lti.syncing import sync_what_is_due
from priorly.mail import send_letters

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_ROUNDS = 3


def start_background_jobs() -> None:
    """A thread each, so that a slow mail server or LMS holds up no marks."""
    for job in sweep, help_with_regrades, send_letters, sync_what_is_due, pass_grades_back:
        Thread(target=_for_ever, args=[job], name=job.__name__, daemon=True).start()


def _for_ever(job: Callable[[], None]) -> None:
    while True:
        time.sleep(_SECONDS_BETWEEN_ROUNDS)
        try:
            job()
        except Exception:
            logger.exception("%s failed, and will run again", job.__name__)
        finally:
            connections.close_all()
