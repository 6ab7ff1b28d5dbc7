"""A course's totals: weighted categories, with the lowest scores dropped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from courses.models import Course, Membership
from engine.rationals import ZERO, Q, from_decimal
from exercises.models import Assignment, Category
from exercises.pools import Outline, in_order, outlines
from grader.grades import Grade, class_grades, grades_of


@dataclass(slots=True)
class Subtotal:
    """`share` is its part in the total, which only categories with counted work have."""

    category: Category
    grades: list[Grade]
    dropped: list[Grade]
    earned: Q
    possible: Q
    share: Q = ZERO

    @property
    def score(self) -> Q | None:
        return self.earned / self.possible if self.possible else None

    @property
    def not_due(self) -> list[Assignment]:
        return [grade.outline.assignment for grade in self.grades if grade.status == "not_due"]

    @property
    def contribution(self) -> Q:
        return self.share * (self.score or ZERO)


@dataclass(slots=True)
class Standing:
    member: Membership
    grades: list[Grade]
    subtotals: list[Subtotal]
    total: Q | None


@dataclass(frozen=True, slots=True)
class Gradebook:
    outlines: list[Outline]
    categories: list[Category]
    standings: list[Standing]

    @property
    def means(self) -> list[Q | None]:
        """For each assignment, the mean of the students who have been marked."""
        columns = zip(*(standing.grades for standing in self.standings), strict=True)
        marked = (
            [g.score or ZERO for g in column if g.status in ("marked", "manual")]
            for column in columns
        )
        return [sum(scores, ZERO) / len(scores) if scores else None for scores in marked]

    def with_idle_work_last(self) -> Gradebook:
        """Work that is not due and that nobody has begun would push the marks out of sight."""
        rows = [standing.grades for standing in self.standings]
        order = sorted(
            range(len(self.outlines)),
            key=lambda place: all(row[place].status in ("not_due", "unstarted") for row in rows),
        )
        standings = [
            replace(s, grades=[s.grades[place] for place in order]) for s in self.standings
        ]
        return Gradebook([self.outlines[place] for place in order], self.categories, standings)


def gradebook(course: Course, students: Sequence[Membership]) -> Gradebook:
    scheme = _Scheme(course)
    rows = class_grades(students, scheme.outlines)
    standings = [scheme.standing(*pair) for pair in zip(students, rows, strict=True)]
    return Gradebook(scheme.outlines, list(scheme.places), standings)


def standing_of(member: Membership, *, as_student: bool) -> Standing:
    scheme = _Scheme(member.course)
    return scheme.standing(member, grades_of(member, scheme.outlines, as_student=as_student))


class _Scheme:
    def __init__(self, course: Course) -> None:
        self.outlines = outlines(in_order(course).filter(is_hidden=False))
        self.places: dict[Category, list[int]] = {}
        for place, outline in enumerate(self.outlines):
            self.places.setdefault(outline.assignment.category, []).append(place)
        self.weights = [from_decimal(category.weight) for category in self.places]

    def standing(self, member: Membership, grades: list[Grade]) -> Standing:
        subtotals = [
            _subtotal(category, [grades[place] for place in places])
            for category, places in self.places.items()
        ]
        counted = [pair for pair in zip(subtotals, self.weights, strict=True) if pair[0].possible]
        if not (weights := sum((weight for _, weight in counted), ZERO)):
            return Standing(member, grades, subtotals, None)
        for subtotal, weight in counted:
            subtotal.share = weight / weights
        return Standing(member, grades, subtotals, sum((s.contribution for s in subtotals), ZERO))


def _subtotal(category: Category, grades: list[Grade]) -> Subtotal:
    counted = [grade for grade in grades if grade.score is not None]
    pairs = [
        ((grade.score or ZERO) * grade.outline.points, grade.outline.points) for grade in counted
    ]
    dropped = best_to_drop(pairs, min(category.drop_lowest, len(pairs) - 1))
    earned, possible = _sums(pairs, dropped)
    return Subtotal(category, grades, [counted[place] for place in dropped], earned, possible)


def best_to_drop(pairs: Sequence[tuple[Q, Q]], count: int) -> list[int]:
    """The places of the (earned, possible) pairs whose loss leaves the best ratio.

    Where points differ, those are not always the lowest percentages. Each round drops the pairs
    that fall furthest short of the ratio so far, until that no longer rises (Dinkelbach's method).
    """
    dropped: list[int] = []
    ratio = ZERO
    while count > 0:
        surplus = [earned - ratio * possible for earned, possible in pairs]
        dropped = sorted(range(len(pairs)), key=surplus.__getitem__)[:count]
        earned, possible = _sums(pairs, dropped)
        if earned / possible == ratio:
            break
        ratio = earned / possible
    return dropped


def _sums(pairs: Sequence[tuple[Q, Q]], without: list[int]) -> tuple[Q, Q]:
    kept = [pair for place, pair in enumerate(pairs) if place not in without]
    return sum([pair[0] for pair in kept], ZERO), sum([pair[1] for pair in kept], ZERO)
