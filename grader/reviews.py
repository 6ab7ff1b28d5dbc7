"""A student's work in full, for staff. Nothing here waits for a release."""

from dataclasses import dataclass

from courses.models import Membership
from engine.rationals import Q
from exercises.models import Assignment, Report, Variant
from exercises.pools import outlines
from exercises.timeline import Terms, terms_for, terms_in
from grader.grades import Grade, grades_of
from grader.models import Mark, Score, Submission
from grader.progress import AttemptProgress, attempts_at
from grader.worksheets import Sheet, as_marked, solved


@dataclass(frozen=True, slots=True)
class Work:
    grade: Grade
    terms: Terms
    attempts: list[AttemptProgress]


@dataclass(frozen=True, slots=True)
class Try:
    """`marks` are all that it has had, and `sheet` shows the last."""

    submission: Submission
    marks: list[Mark]
    sheet: Sheet
    is_late: bool


@dataclass(frozen=True, slots=True)
class Review:
    """`siblings` are all the variants that the student had of this problem in this attempt."""

    variant: Variant
    problem: Sheet
    tries: list[Try]
    unsubmitted: Sheet | None
    score: Score | None
    siblings: list[int]
    reports: list[Report]

    @property
    def value(self) -> Q | None:
        return self.score.value if self.score else None


def work_of(member: Membership, assignment: Assignment) -> Work:
    terms = terms_for(member, assignment)
    [grade] = grades_of(member, outlines([assignment]), as_student=False)
    return Work(grade, terms, attempts_at(terms, member.user_id, as_student=False))


def review_of(variant: Variant) -> Review:
    attempt = variant.attempt
    due_at = None if attempt.is_practice else terms_in(attempt).due_at
    tries = []
    for submission in variant.submissions.prefetch_related("marks"):
        marks = list(submission.marks.all())
        sheet = as_marked(variant.problem, submission.current_answers, marks[-1] if marks else None)
        tries.append(
            Try(submission, marks, sheet, bool(due_at and submission.received_at > due_at))
        )
    is_unsubmitted = variant.draft and not (tries and tries[-1].submission.answers == variant.draft)
    return Review(
        variant,
        solved(variant.problem),
        tries,
        as_marked(variant.problem, variant.draft, None) if is_unsubmitted else None,
        Score.objects.filter(attempt=attempt, item=variant.item_id).first(),
        list(attempt.variants.filter(item=variant.item_id).values_list("pk", flat=True)),
        list(variant.reports.select_related("replied_by")),
    )
