"""The queries that every submission makes."""

from django.db.models import QuerySet

from courses.prepared import Slot, prepared
from grader.models import Mark, Score, Submission


@prepared
def submissions_to(variant: Slot) -> QuerySet[Submission]:
    return Submission.objects.filter(variant=variant)


@prepared
def marks_of(submission: Slot) -> QuerySet[Mark]:
    return Mark.objects.filter(submission=submission).defer("key")


@prepared
def scores_in(attempt: Slot, item: Slot) -> QuerySet[Score]:
    return Score.objects.filter(attempt=attempt, item=item)
