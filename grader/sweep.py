"""Ends the sittings whose time is up, and finishes what the queue has dropped. Needs no Redis."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Case, Count, F, Min, Q, When
from django.utils import timezone

from courses.models import Membership
from exercises.models import Assignment, Attempt
from exercises.timeline import Timetable
from grader.actions.submitting import hand_in
from grader.models import Regrade, Submission
from grader.recording import SWEEP_DELAY, mark_stored
from grader.regrading import advance

# An answer that arrived in time may still be waiting for its turn at the database.
SAVING_TIME = timedelta(seconds=2)


def sweep() -> None:
    _mark_overdue()
    _hand_in_expired()


def help_with_regrades() -> None:
    """All of them where there are no workers, and otherwise those that have stalled."""
    running = Regrade.objects.exclude(sweep_at=None)
    for regrade in running.filter(sweep_at__lte=timezone.now()) if settings.REDIS_URL else running:
        while advance(regrade.pk):
            pass


def _mark_overdue() -> None:
    overdue = Submission.objects.filter(marked_at=None, sweep_at__lte=timezone.now())
    for submission_id in list(overdue.values_list("pk", flat=True)):
        mark_stored(submission_id)


def _hand_in_expired() -> None:
    running = Attempt.objects.filter(is_running=True)
    now = timezone.now() - SAVING_TIME
    for assignment in Assignment.objects.filter(pk__in=running.values("assignment")):
        # Nobody has less than the usual time, so the others need not be looked at.
        suspects = running.filter(assignment=assignment)
        if not (assignment.closes_at and assignment.closes_at < now):
            if not assignment.minutes:
                continue
            suspects = suspects.filter(started_at__lt=now - timedelta(minutes=assignment.minutes))
        if not (attempts := list(suspects)):
            continue
        timetable = Timetable(assignment.extensions.all())
        members = Membership.objects.filter(
            course=assignment.course_id, user__in=[attempt.student_id for attempt in attempts]
        )
        terms = {member.user_id: timetable.terms(assignment, member) for member in members}
        for attempt in attempts:
            if (ends_at := terms[attempt.student_id].end_of(attempt)) and ends_at < now:
                hand_in(attempt)


def queue() -> dict[str, int]:
    """The whole site's submissions that wait for marks."""
    # One that is handed in counts as received when it was typed, which may be long before.
    queued_at = Case(When(faults=0, then=F("sweep_at") - SWEEP_DELAY), default=F("received_at"))
    found = Submission.objects.filter(marked_at=None).aggregate(
        depth=Count("pk"), faulty=Count("pk", filter=Q(faults__gt=0)), oldest=Min(queued_at)
    )
    now = timezone.now()
    oldest_seconds = int((now - (found.pop("oldest") or now)).total_seconds())
    return found | {"oldest_seconds": oldest_seconds}
