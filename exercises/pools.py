"""Which of an assignment's problems a student gets, and what they are worth."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from hashlib import sha256

from django.db.models import F, QuerySet

from courses.models import Course
from engine.rationals import ZERO, Q, from_decimal
from exercises.models import Assignment, Item, ProblemTemplate


@dataclass(frozen=True)
class Outline:
    """The same number of problems and points for every student, whichever they get."""

    assignment: Assignment
    items: list[Item]

    @classmethod
    def of(cls, assignment: Assignment) -> Outline:
        items = assignment.items.select_related("template__current")
        return cls(assignment, list(items.defer("template__current__source")))

    @cached_property
    def pools(self) -> list[list[Item]]:
        """An item in no pool is a pool of its own."""
        grouped: dict[str | int, list[Item]] = {}
        for item in self.items:
            grouped.setdefault(item.pool.casefold() or item.position, []).append(item)
        return list(grouped.values())

    @property
    def size(self) -> int:
        return min(len(self.pools), self.assignment.questions or len(self.pools))

    @cached_property
    def points(self) -> Q:
        return sum((self.points_of(pool[0]) for pool in self.pools[: self.size]), ZERO)

    def points_of(self, item: Item) -> Q:
        return from_decimal(Decimal(self.assignment.points if item.points is None else item.points))

    def homework_of(self, student_id: int, started: Collection[int]) -> list[Item]:
        """From each pool, the item that the student has started or else the one that is theirs."""

        def rank(item: Item) -> tuple[bool, bytes]:
            return item.pk not in started, sha256(f"{student_id} {item.pk}".encode()).digest()

        return [min(pool, key=rank) if pool[1:] else pool[0] for pool in self.pools]

    def draw_sitting(self, met: Counter[int]) -> list[Item]:
        """Those that the student has met least, with a concept and a calculation if possible."""
        random = secrets.SystemRandom()
        offered = [min(pool, key=lambda i: (met[i.pk], random.random())) for pool in self.pools]
        offered.sort(key=lambda item: (met[item.pk], random.random()))
        first_of_each = {item.template.version.kind == "choice": item for item in reversed(offered)}
        required = [item for item in offered if item in first_of_each.values()]
        picked = list(dict.fromkeys([*required, *offered]))[: self.size]
        return sorted(picked, key=lambda item: item.position)


def in_order(course: Course) -> QuerySet[Assignment]:
    """A course's assignments, chapter by chapter."""
    listed = course.assignments.select_related("chapter", "category").defer("chapter__body")
    return listed.order_by(F("chapter__number").asc(nulls_last=True), "pk")


def templates_in_order(course: Course) -> list[ProblemTemplate]:
    """Those not yet assigned, newest first, and then the rest as a student meets them."""
    places = {pk: place for place, pk in enumerate(in_order(course).values_list("pk", flat=True))}
    listed = course.templates.select_related("current").prefetch_related("items__assignment")

    def first_use(template: ProblemTemplate) -> tuple[int, int]:
        uses = ((places[item.assignment_id], item.position) for item in template.items.all())
        return min(uses, default=(-1, -template.pk))

    return sorted(listed, key=first_use)


def outlines(assignments: Iterable[Assignment]) -> list[Outline]:
    found = {assignment.pk: Outline(assignment, []) for assignment in assignments}
    for item in Item.objects.filter(assignment__in=list(found)):
        found[item.assignment_id].items.append(item)
    return list(found.values())
