"""Where one person has got to: in a course, and in each problem of an assignment."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from courses.models import Chapter, Membership
from engine.rationals import ZERO, Q
from exercises.models import Assignment, Attempt, Item, Variant
from exercises.pools import Outline, in_order, outlines
from exercises.releases import Releases
from exercises.timeline import Phase, Terms, Timetable
from grader.grades import Grade, grades_of
from grader.models import Score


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


def attempts_at(terms: Terms, student_id: int, *, as_student: bool = True) -> list[AttemptProgress]:
    """Each sitting of a test, or the one run at a homework, started or not."""
    assignment = terms.assignment
    if as_student and terms.phase(timezone.now()) == "upcoming":
        return []
    outline = Outline.of(assignment)
    graded = Attempt.objects.filter(assignment=assignment, student=student_id, number__gt=0)
    attempts = list(graded.order_by("number"))
    shows_marks = not as_student or terms.is_staff or Releases([assignment]).shows_marks(assignment)
    scored = Score.objects.filter(attempt__in=attempts).defer("gains") if shows_marks else []
    scores = {(score.attempt_id, score.item_id): score for score in scored}
    variants = Variant.objects.filter(attempt__in=attempts).only(
        "attempt", "item", "closed_at", "draft"
    )
    latest = {(variant.attempt_id, variant.item_id): variant for variant in variants}

    def problem(attempt_id: int, item: Item) -> ProblemProgress:
        named = item.template.name, item.pk, outline.points_of(item)
        if (variant := latest.get((attempt_id, item.pk))) is None:
            return ProblemProgress(*named)
        score = scores.get((attempt_id, item.pk)) or Score(value=None)
        state = bool(variant.closed_at), bool(variant.draft), score.manual_reason
        return ProblemProgress(*named, variant.pk, score.value, *state)

    if not assignment.is_test:
        pk = attempts[0].pk if attempts else 0
        items = outline.homework_of(student_id, {item for _, item in latest})
        return [AttemptProgress(pk or None, 1, [problem(pk, item) for item in items])]
    return [
        AttemptProgress(
            attempt.pk,
            attempt.number,
            [problem(attempt.pk, item) for item in outline.items if item.pk in attempt.drawn],
            attempt.is_running,
            attempt.started_at,
            terms.end_of(attempt),
        )
        for attempt in attempts
    ]


def attempt_of(attempt: Attempt, terms: Terms) -> AttemptProgress | None:
    """None for practice."""
    attempts = [] if attempt.is_practice else attempts_at(terms, attempt.student_id)
    return next((progress for progress in attempts if progress.id == attempt.pk), None)
