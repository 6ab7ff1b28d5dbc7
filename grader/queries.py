"""The queries that every submission makes."""

from typing import Any

from django.db.models import F, QuerySet

from courses.prepared import Slot, prepared
from grader.models import Score, Submission


@prepared
def submissions_to(variant: Slot) -> QuerySet[Submission]:
    return Submission.objects.filter(variant=variant)


@prepared
def marked_submissions_to(variant: Slot) -> QuerySet[Any]:
    """Each once for every mark that it has had, or else just once. The latest comes last."""
    joined = Submission.objects.filter(variant=variant).annotate(
        score=F("marks__score"),
        steps=F("marks__steps"),
        regrade=F("marks__regrade"),
        closed_at=F("variant__closed_at"),
    )
    return joined.order_by("pk", "marks__pk")


@prepared
def scores_in(attempt: Slot, item: Slot) -> QuerySet[Score]:
    return Score.objects.filter(attempt=attempt, item=item)
