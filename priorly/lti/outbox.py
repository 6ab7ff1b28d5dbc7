"""Queues each grade that differs from what the LMS was last given, and delivers it."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from courses.models import Role
from exercises.models import Assignment
from exercises.pools import outlines
from exercises.releases import Releases
from grader.grades import Grade, class_grades
from grader.models import Mark
from grader.percentages import as_number
from priorly.lti import LtiError
from priorly.lti.claims import SCORE_SCOPE
from priorly.lti.client import Unavailable, call_service
from priorly.lti.models import Connection, Delivery, Identity, Platform

# Time alone changes grades too: work falls due, and marks are released.
BETWEEN_REVIEWS = timedelta(minutes=5)
FIRST_RETRY = timedelta(seconds=5)
_LONGEST_RETRY = timedelta(hours=1)
_SENDING_TIME = timedelta(minutes=2)
_BATCH = 200
_NO_SCORE = {"activityProgress": "Initialized", "gradingProgress": "NotReady"}


def pass_grades_back() -> None:
    for connection in Connection.objects.filter(columns__isnull=False).distinct():
        queue_grades(connection)
    deliver()


def queue_grades(connection: Connection) -> None:
    """Looks at those with new marks or, after any logged change and now and then, at everyone."""
    course, now = connection.course, timezone.now()
    seen = {
        "last_mark": Mark.objects.aggregate(last=Max("pk", default=0))["last"],
        "last_log_entry": course.log.aggregate(last=Max("pk", default=0))["last"],
        "review_at": now + BETWEEN_REVIEWS,
    }
    students = course.memberships.filter(
        role=Role.STUDENT, dropped_at=None, user__identities__issuer=connection.platform.issuer
    )
    if connection.review_at > now and connection.last_log_entry == seen["last_log_entry"]:
        if connection.last_mark == seen["last_mark"]:
            return
        marks = Mark.objects.filter(pk__gt=connection.last_mark)
        students = students.filter(user__in=marks.values("submission__variant__attempt__student"))
        seen["review_at"] = connection.review_at
    columns = list(connection.columns.all())
    shown = list(
        Assignment.objects.filter(pk__in=[c.assignment_id for c in columns], is_hidden=False)
    )
    releases, members = Releases(shown), list(students)
    released = outlines(assignment for assignment in shown if releases.shows_marks(assignment))
    scores = {
        (member.pk, grade.outline.assignment.pk): _score(grade)
        for member, grades in zip(members, class_grades(members, released), strict=True)
        for grade in grades
    }
    wanted = {
        (column.pk, member.pk): scores[member.pk, column.assignment_id]
        for column in columns
        for member in members
        if (member.pk, column.assignment_id) in scores
    }
    unchanged = {name: getattr(connection, name) for name in seen}
    with transaction.atomic():
        # If another process has got there first, what it found may be the newer.
        if Connection.objects.filter(pk=connection.pk, **unchanged).update(**seen):
            _store(connection, wanted)


def resend(connection: Connection) -> None:
    deliveries = Delivery.objects.filter(column__connection=connection)
    deliveries.update(send_at=timezone.now(), revision=F("revision") + 1, failures=0)
    Connection.objects.filter(pk=connection.pk).update(review_at=timezone.now())


def deliver() -> None:
    now = timezone.now()
    down: dict[Platform, LtiError] = {}
    # Moodle refuses a score unless its time is later than the last, in whole seconds.
    due = Delivery.objects.filter(send_at__lte=now).exclude(tried_at__gt=now - timedelta(seconds=1))
    waiting = list(
        due.select_related("member", "column__assignment", "column__connection__platform").order_by(
            "send_at", "pk"
        )[:_BATCH]
    )
    is_released = {
        assignment: not assignment.is_hidden and Releases([assignment]).shows_marks(assignment)
        for assignment in {delivery.column.assignment for delivery in waiting}
    }
    for delivery in waiting:
        row = Delivery.objects.filter(pk=delivery.pk, revision=delivery.revision)
        if delivery.member.is_dropped or not is_released[delivery.column.assignment]:
            row.delete()  # It is queued afresh if that changes.
            continue
        delivery.tried_at, platform = timezone.now(), delivery.column.connection.platform
        claim = {"send_at": delivery.tried_at + _SENDING_TIME, "tried_at": delivery.tried_at}
        if not row.filter(send_at=delivery.send_at).update(**claim):
            continue
        try:
            if platform in down:
                raise down[platform]
            _send(delivery)
        except LtiError as error:
            down |= {platform: error} if isinstance(error, Unavailable) else {}
            delay = min(FIRST_RETRY * 2 ** min(delivery.failures, 20), _LONGEST_RETRY)
            row.update(send_at=timezone.now() + delay, failures=F("failures") + 1, error=str(error))
        else:
            row.update(send_at=None, failures=0, error="")


def _score(grade: Grade) -> dict[str, Any]:
    if grade.earned is None or grade.status == "unstarted":
        return _NO_SCORE | ({"comment": "Excused"} if grade.status == "excused" else {})
    return {
        "scoreGiven": float(as_number(grade.earned)),
        "scoreMaximum": float(grade.outline.points),
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
    }


def _store(connection: Connection, wanted: dict[tuple[int, int], dict[str, Any]]) -> None:
    now, new = timezone.now(), []
    stored = Delivery.objects.filter(
        column__connection=connection, member__in={member for _, member in wanted}
    )
    given = {
        (column, member): s for column, member, s in stored.values_list("column", "member", "score")
    }
    for (column, member), score in wanted.items():
        if (column, member) not in given:
            # With no score it would clear the column, so it is sent only to take one back.
            if score != _NO_SCORE:
                new.append(Delivery(column_id=column, member_id=member, score=score, send_at=now))
        elif score != given[column, member]:
            row = Delivery.objects.filter(column=column, member=member)
            row.update(score=score, send_at=now, revision=F("revision") + 1, failures=0)
    Delivery.objects.bulk_create(new)


def _send(delivery: Delivery) -> None:
    """Each try has a later time than any before, so a platform ignores one that arrives late."""
    assert delivery.tried_at
    platform, url = delivery.column.connection.platform, urlsplit(delivery.column.url)
    identity = Identity.objects.filter(issuer=platform.issuer, user=delivery.member.user_id).first()
    if identity is None:
        raise LtiError("This student is no longer connected to the LMS.")
    body = delivery.score | {
        "userId": identity.subject,
        "timestamp": delivery.tried_at.isoformat(timespec="milliseconds"),
        "https://canvas.instructure.com/lti/submission": {"new_submission": False},
    }
    scores_url = url._replace(path=f"{url.path.rstrip('/')}/scores").geturl()
    call_service(platform, SCORE_SCOPE, "lis.v1.score", scores_url, body)
