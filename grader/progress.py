"""Scores added up: for one assignment, one student's course, or a whole class."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, F

from courses.models import Chapter, Course, User
from courses.queries import students_of
from engine.rationals import ZERO, Q
from exercises.models import Assignment, Attempt, Variant
from grader.models import Score


@dataclass(frozen=True, slots=True)
class AssignmentProgress:
    """`score` is None until something has been marked."""

    assignment: Assignment
    size: int
    score: Q | None


@dataclass(frozen=True, slots=True)
class ChapterProgress:
    """`chapter` is None for the assignments that belong to no chapter."""

    chapter: Chapter | None
    assignments: list[AssignmentProgress]

    @property
    def score(self) -> Q | None:
        return overall([progress.score for progress in self.assignments])


@dataclass(frozen=True, slots=True)
class ProblemProgress:
    """A homework problem is opened by its `item`, and a quiz question by its `variant`."""

    name: str
    item: int
    variant: int | None
    score: Q | None
    is_finished: bool


@dataclass(frozen=True, slots=True)
class AttemptProgress:
    number: int
    problems: list[ProblemProgress]

    @property
    def score(self) -> Q | None:
        return overall([problem.score for problem in self.problems])

    @property
    def is_finished(self) -> bool:
        return all(problem.is_finished for problem in self.problems)


@dataclass(frozen=True, slots=True)
class StudentScores:
    student: User
    scores: list[Q | None]

    @property
    def overall(self) -> Q | None:
        return overall(self.scores)


@dataclass(frozen=True, slots=True)
class Gradebook:
    assignments: list[Assignment]
    rows: list[StudentScores]

    @property
    def averages(self) -> list[Q | None]:
        """For each assignment, the mean of the students who have a score."""
        columns = zip(*(row.scores for row in self.rows), strict=True)
        return [overall([score for score in column if score is not None]) for column in columns]


def percentage(score: Q | None) -> int:
    """The score as a whole percentage. Only full marks show as 100."""
    if score is None:
        return 0
    return min(int((score * 200 + 1) // 2), 100 if score == 1 else 99)


def overall(scores: list[Q | None]) -> Q | None:
    """The mean, in which work not yet marked counts as 0."""
    marked = [score for score in scores if score is not None]
    return sum(marked, ZERO) / len(scores) if marked else None


def course_progress(course: Course, student: User) -> list[ChapterProgress]:
    sizes = _assignment_sizes(course)
    best = _best_scores(sizes, attempt__assignment__course=course, attempt__student=student)
    by_chapter = defaultdict(list)
    for assignment, size in sizes.items():
        progress = AssignmentProgress(assignment, size, best.get((student.pk, assignment.pk)))
        by_chapter[assignment.chapter_id].append(progress)
    chapters = [ChapterProgress(c, by_chapter[c.pk]) for c in course.chapters.defer("body")]
    return [*chapters, ChapterProgress(None, by_chapter[None])] if by_chapter[None] else chapters


def gradebook(course: Course) -> Gradebook:
    sizes = _assignment_sizes(course)
    best = _best_scores(sizes, attempt__assignment__course=course)
    rows = [
        StudentScores(student, [best.get((student.pk, assignment.pk)) for assignment in sizes])
        for student in students_of(course)
    ]
    return Gradebook(list(sizes), rows)


def attempts_at(assignment: Assignment, student: User | int) -> list[AttemptProgress]:
    """Each sitting of a quiz, or the one run at a homework, started or not."""
    mine = {"attempt__assignment": assignment, "attempt__student": student}
    scores = {
        (number, item): value
        for number, item, value in Score.objects.filter(**mine).values_list(
            "attempt__number", "item", "value"
        )
    }
    latest = {
        (number, item): (variant, closed_at is not None)
        for number, item, variant, closed_at in Variant.objects.filter(**mine).values_list(
            "attempt__number", "item", "pk", "closed_at"
        )
    }
    items = list(assignment.items.values_list("pk", "template__name"))
    attempts = []
    for number in sorted({number for number, _ in latest}) if assignment.is_quiz else [1]:
        problems = []
        for item, name in items:
            variant, is_closed = latest.get((number, item), (None, False))
            if variant or not assignment.is_quiz:
                problems.append(
                    ProblemProgress(name, item, variant, scores.get((number, item)), is_closed)
                )
        attempts.append(AttemptProgress(number, problems))
    return attempts


def attempt_of(attempt: Attempt) -> AttemptProgress:
    attempts = attempts_at(attempt.assignment, attempt.student_id)
    return next(progress for progress in attempts if progress.number == attempt.number)


def _assignment_sizes(course: Course) -> dict[Assignment, int]:
    """How many problems each assignment asks, in the order of the course."""
    counted = (
        course.assignments.annotate(pool=Count("items"))
        .select_related("chapter")
        .defer("chapter__body")
    )
    return {
        assignment: min(assignment.pool, assignment.questions)
        if assignment.is_quiz
        else assignment.pool
        for assignment in counted.order_by(F("chapter__number").asc(nulls_last=True), "pk")
    }


def _best_scores(sizes: dict[Assignment, int], **where: object) -> dict[tuple[int, int], Q]:
    """Each student's best attempt at each assignment, keyed by the two ids."""
    size_of = {assignment.pk: size for assignment, size in sizes.items()}
    attempts: dict[tuple[int, int, int], Q] = defaultdict(lambda: ZERO)
    for student, assignment, number, drawn, value in Score.objects.filter(**where).values_list(
        "attempt__student", "attempt__assignment", "attempt__number", "attempt__questions", "value"
    ):
        attempts[student, assignment, number] += value / (drawn or size_of[assignment])
    best: dict[tuple[int, int], Q] = {}
    for (student, assignment, _), score in attempts.items():
        best[student, assignment] = max(score, best.get((student, assignment), ZERO))
    return best
