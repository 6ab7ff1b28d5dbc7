"""What a class's marks say about the class. Floats are fine here: none of this is a grade."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import chain

import numpy as np
from django.db.models import Count, Max, Q, QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from courses.models import Course, Membership
from engine.problems.explaining import mistake_title
from exercises.models import Assignment, Attempt, Item
from exercises.pools import in_order
from grader.findings import mistake_message
from grader.models import FirstTry, Mark, Ruling, Slip, Submission

MOST_MISTAKES = 8
FEWEST_TO_CORRELATE = 10


@dataclass(frozen=True, slots=True)
class CommonMistake:
    """`message` is the feedback that one of the students had for it, in that `problem`."""

    name: str
    students: int
    message: str
    problem: str

    @property
    def title(self) -> str:
        return mistake_title(self.name)


@dataclass(frozen=True, slots=True)
class Stumble:
    step: int
    label: str
    students: int


@dataclass(slots=True)
class ProblemInsight:
    """From first tries. `difficulty` is the share of the marks that they lost.

    `discrimination` is their correlation with the same students' mean on all other problems.
    """

    item: Item
    students: int = 0
    difficulty: float | None = None
    discrimination: float | None = None
    stumbles: list[Stumble] = field(default_factory=list)

    @property
    def worst_stumble(self) -> Stumble | None:
        return max(self.stumbles, key=lambda stumble: stumble.students, default=None)

    @property
    def flawless(self) -> int:
        return self.students - sum(stumble.students for stumble in self.stumbles)


@dataclass(frozen=True, slots=True)
class Turnout:
    """The excused are in neither count."""

    assignment: Assignment
    started: int
    not_started: list[Membership]

    @property
    def is_pressing(self) -> bool:
        due_at = self.assignment.due_at
        return bool(self.started or (due_at and due_at < timezone.now() + timedelta(weeks=1)))

    @property
    def usernames(self) -> list[str]:
        return [member.user.username for member in self.not_started]


@dataclass(frozen=True, slots=True)
class Insights:
    students: int
    mistakes: list[CommonMistake]
    problems: list[ProblemInsight]
    turnout: list[Turnout]


def assignments_in_view(course: Course, chosen: int | None) -> list[Assignment]:
    """The chosen one, or else all that students have been able to start."""
    opened = in_order(course).filter(is_hidden=False).exclude(opens_at__gt=timezone.now())
    return list(in_order(course).filter(pk=chosen) if chosen else opened)


def insights(
    course: Course, students: QuerySet[Membership], assignments: Sequence[Assignment]
) -> Insights:
    members = list(students)
    items = Item.objects.filter(assignment__in=assignments).select_related("template")
    by_assignment = {assignment.pk: assignment for assignment in assignments}
    places = {pk: place for place, pk in enumerate(by_assignment)}
    problems = {}
    for item in sorted(items, key=lambda item: places[item.assignment_id]):
        item.assignment = by_assignment[item.assignment_id]
        problems[item.pk] = ProblemInsight(item)
    theirs = FirstTry.objects.filter(student__in=students.values("user"))
    _add_statistics(problems, theirs.filter(item__assignment__course=course))
    _add_stumbles(problems, theirs)
    mistakes = _commonest(_slips(students, assignments))
    return Insights(len(members), mistakes, list(problems.values()), _turnout(members, assignments))


def submissions_behind(
    students: QuerySet[Membership],
    assignments: Sequence[Assignment],
    *,
    mistake: str = "",
    item: int | None = None,
    step: int | None = None,
) -> QuerySet[Submission]:
    """Those with the mistake, or else the first tries at the item that stumbled at the step."""
    found: QuerySet[Slip] | QuerySet[FirstTry]
    if mistake:
        found = _slips(students, assignments).filter(name=mistake)
    else:
        theirs = FirstTry.objects.filter(student__in=students.values("user"))
        found = theirs.filter(item__assignment__in=assignments, item__pk=item or 0)
        found = found.filter(step=step) if step else found
    ids = found.values_list("submission", flat=True)
    behind = Submission.objects.filter(pk__in=ids).order_by("-pk")
    return behind.select_related(
        "variant__attempt__student", "variant__attempt__assignment", "variant__item__template"
    ).prefetch_related("marks")


def _slips(students: QuerySet[Membership], assignments: Sequence[Assignment]) -> QuerySet[Slip]:
    theirs = Slip.objects.filter(student__in=students.values("user"), is_graded=True)
    return theirs.filter(item__assignment__in=assignments)


def _commonest(slips: QuerySet[Slip]) -> list[CommonMistake]:
    counted = slips.values_list("name").annotate(
        students=Count("student", distinct=True),
        sample=Coalesce(Max("submission", filter=Q(is_certain=True)), Max("submission")),
    )
    top = list(counted.order_by("-students", "name")[:MOST_MISTAKES])
    samples = Mark.objects.filter(submission__in=[sample for _, _, sample in top])
    marks = {mark.submission_id: mark for mark in samples}
    where = dict(samples.values_list("submission", "submission__variant__item__template__name"))
    return [
        CommonMistake(name, students, mistake_message(marks[sample], name), where[sample])
        for name, students, sample in top
    ]


def _add_statistics(problems: dict[int, ProblemInsight], tries: QuerySet[FirstTry]) -> None:
    rows = tries.filter(item__in=list(problems)).values_list("item", "student", "score")
    if not (table := np.fromiter(chain.from_iterable(rows), float).reshape(-1, 3)).size:
        return
    items, students, scores = table[np.argsort(table[:, 0], kind="stable")].T
    whole = tries.values_list("student").annotate(Sum("score"), Count("pk")).order_by("student")
    ids, sums, counts = np.array(list(whole)).T
    place = np.searchsorted(ids, students).clip(max=len(ids) - 1)
    has_others = counts[place] > 1
    elsewhere = (sums[place] - scores) / np.maximum(counts[place] - 1, 1)
    for pk, start, count in zip(
        *np.unique(items, return_index=True, return_counts=True), strict=True
    ):
        problem, own = problems[int(pk)], slice(start, start + count)
        problem.students, problem.difficulty = int(count), 1 - float(scores[own].mean())
        pairs = scores[own][has_others[own]], elsewhere[own][has_others[own]]
        if len(pairs[0]) >= FEWEST_TO_CORRELATE and min(map(np.ptp, pairs)) > 1e-9:
            problem.discrimination = float(np.corrcoef(*pairs)[0, 1])


def _add_stumbles(problems: dict[int, ProblemInsight], tries: QuerySet[FirstTry]) -> None:
    wrong = tries.filter(item__in=list(problems), step__isnull=False).values_list("item", "step")
    for item, step, label, count in wrong.annotate(Max("label"), Count("pk")).order_by("step"):
        problems[item].stumbles.append(Stumble(step or 0, label, count))


def _turnout(members: list[Membership], assignments: Sequence[Assignment]) -> list[Turnout]:
    started, ruled = defaultdict(set), defaultdict(set)
    attempts = Attempt.objects.filter(assignment__in=assignments, number=1)
    for assignment, student in attempts.values_list("assignment", "student"):
        started[assignment].add(student)
    rulings = Ruling.objects.filter(assignment__in=assignments)
    for assignment, student in rulings.values_list("assignment", "member__user"):
        ruled[assignment].add(student)
    by_user = {member.user_id: member for member in members}
    turnout = []
    for one in assignments:
        accounted_for = started[one.pk] | ruled[one.pk]
        absent = [member for user, member in by_user.items() if user not in accounted_for]
        turnout.append(Turnout(one, len(started[one.pk] & by_user.keys()), absent))
    return turnout
