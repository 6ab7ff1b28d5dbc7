"""Where one person has got to: in a course, and in each problem of an assignment."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast

from django.db.models import F, FilteredRelation, QuerySet
from django.db.models import Q as Where
from django.utils import timezone

from courses.models import Chapter, Membership
from courses.prepared import Slot, prepared
from engine.rationals import ZERO, Q
from exercises.models import Assignment, Attempt, Item
from exercises.pools import Outline, in_order, outlines
from exercises.releases import Releases
from exercises.timeline import Phase, Terms, Timetable
from grader.grades import Grade, grades_of


@dataclass(frozen=True, slots=True)
class AssignmentProgress:
    grade: Grade
    terms: Terms

    @property
    def assignment(self) -> Assignment:
        return self.terms.assignment

    @property
    def phase(self) -> Phase:
        return self.terms.phase(timezone.now())


@dataclass(frozen=True, slots=True)
class ChapterProgress:
    """`chapter` is None for the assignments that belong to no chapter."""

    chapter: Chapter | None
    assignments: list[AssignmentProgress]


@dataclass(frozen=True, slots=True)
class ProblemProgress:
    """A homework problem is opened by its `item`, and a test's question by its `variant`."""

    name: str
    item: int
    points: Q
    variant: int | None = None
    score: Q | None = None
    is_finished: bool = False
    has_draft: bool = False
    manual_reason: str = ""


@dataclass(frozen=True, slots=True)
class AttemptProgress:
    """Its `score` is before any late penalty. Homework that is not yet started has no `id`."""

    id: int | None
    number: int
    problems: list[ProblemProgress]
    is_running: bool = False
    started_at: datetime | None = None
    ends_at: datetime | None = None

    @property
    def score(self) -> Q | None:
        earned = [p.score * p.points for p in self.problems if p.score is not None]
        possible = sum((problem.points for problem in self.problems), ZERO)
        return sum(earned, ZERO) / possible if earned and possible else None

    @property
    def seconds_left(self) -> int | None:
        if not (self.is_running and self.ends_at):
            return None
        return max(int((self.ends_at - timezone.now()).total_seconds() // 1) + 1, 0)


def assignment_progress(member: Membership, listed: list[Assignment]) -> list[AssignmentProgress]:
    timetable = Timetable.of_member(member)
    grades = grades_of(member, outlines(listed), as_student=not member.is_staff)
    return [AssignmentProgress(g, timetable.terms(g.outline.assignment, member)) for g in grades]


def course_progress(member: Membership) -> list[ChapterProgress]:
    listed = [a for a in in_order(member.course) if member.is_staff or not a.is_hidden]
    by_chapter = defaultdict(list)
    for progress in assignment_progress(member, listed):
        by_chapter[progress.assignment.chapter_id].append(progress)
    chapters = [ChapterProgress(c, by_chapter[c.pk]) for c in member.course.chapters.defer("body")]
    return [*chapters, ChapterProgress(None, by_chapter[None])] if by_chapter[None] else chapters


def coming_up(chapters: list[ChapterProgress]) -> list[AssignmentProgress]:
    """The next few deadlines of work that can still gain."""
    ahead = [
        (progress.terms.due_at, progress)
        for chapter in chapters
        for progress in chapter.assignments
        if progress.terms.due_at and progress.phase != "closed" and not progress.terms.is_staff
        if progress.grade.score != 1 and progress.grade.status not in ("excused", "withheld")
    ]
    return [progress for _, progress in sorted(ahead, key=lambda pair: pair[0])[:3]]


def is_undated(chapters: list[ChapterProgress]) -> bool:
    """Whether there is work, and all of it is open for ever, as in a new course."""
    work = [progress.assignment for chapter in chapters for progress in chapter.assignments]
    return bool(work) and not any(getattr(a, name) for a in work for name in Assignment.SCHEDULE)


def attempts_at(terms: Terms, student_id: int, *, as_student: bool = True) -> list[AttemptProgress]:
    """Each sitting of a test, or the one run at a homework, started or not."""
    assignment = terms.assignment
    if as_student and terms.phase(timezone.now()) == "upcoming":
        return []
    return [_progress(attempt, terms, as_student) for attempt in _attempts(assignment, student_id)]


def attempt_of(attempt: Attempt, terms: Terms) -> AttemptProgress | None:
    """None for practice."""
    return None if attempt.is_practice else _progress(attempt, terms, as_student=True)


def _attempts(assignment: Assignment, student_id: int) -> list[Attempt]:
    graded = Attempt.objects.filter(assignment=assignment, student=student_id, number__gt=0)
    unstarted = [] if assignment.is_test else [Attempt(student_id=student_id)]
    return list(graded.order_by("number")) or unstarted


def _progress(attempt: Attempt, terms: Terms, as_student: bool) -> AttemptProgress:
    assignment = terms.assignment
    shows_marks = not as_student or terms.is_staff or Releases([assignment]).shows_marks(assignment)
    listed = {
        row.pk: row for row in _work_in(assignment.pk, attempt.pk)
    }  # The latest variant wins.
    outline = Outline(assignment, list(listed.values()))
    if attempt.drawn is not None:
        items = [item for item in outline.items if item.pk in attempt.drawn]
    else:
        items = outline.homework_of(
            attempt.student_id, {pk for pk, row in listed.items() if row.variant}
        )
    problems = [
        ProblemProgress(
            row.name,
            row.pk,
            outline.points_of(row),
            row.variant,
            row.score if shows_marks else None,
            is_finished=bool(row.closed_at),
            has_draft=bool(row.draft),
            manual_reason=(shows_marks and row.reason) or "",
        )
        for row in cast(list[Any], items)
    ]
    if not attempt.is_sitting:
        return AttemptProgress(attempt.pk, 1, problems)
    timing = attempt.is_running, attempt.started_at, terms.end_of(attempt)
    return AttemptProgress(attempt.pk, attempt.number, problems, *timing)


@prepared
def _work_in(assignment: Slot, attempt: Slot) -> QuerySet[Item, Any]:
    """Each item, once for every variant of it that the attempt has had, with its score."""
    joined = Item.objects.filter(assignment=assignment).alias(
        own=FilteredRelation("variants", condition=Where(variants__attempt=attempt)),
        best=FilteredRelation("scores", condition=Where(scores__attempt=attempt)),
    )
    named = joined.annotate(
        name=F("template__name"),
        variant=F("own__pk"),
        closed_at=F("own__closed_at"),
        draft=F("own__draft"),
        score=F("best__value"),
        reason=F("best__manual_reason"),
    )
    fields = "pk position points pool name variant closed_at draft score reason"
    return named.order_by("position", "variant").values_list(*fields.split(), named=True)
