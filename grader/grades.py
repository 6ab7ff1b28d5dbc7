"""What each student has for each assignment, worked out afresh from scores and deadlines."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from typing import Literal, get_args

from django.db.models import F, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from courses.models import Membership
from engine.rationals import ZERO, Q, from_fraction
from exercises.models import Attempt, Paper
from exercises.pools import Outline
from exercises.releases import Releases
from exercises.timeline import Terms, Timetable
from grader.gains import Gains, best_by, penalised
from grader.models import Ruling, Score
from grader.percentages import as_percent

Status = Literal["marked", "manual", "excused", "missing", "unstarted", "not_due", "withheld"]
STATUSES = get_args(Status)
_FEW = 500  # For more students than this, it is quicker to read the whole class's work.


@dataclass(slots=True)
class Grade:
    """`score` is the share of the points that counts, or None if the assignment is left out."""

    outline: Outline
    status: Status
    score: Q | None = None
    gained_late: Q = ZERO
    reason: str = ""
    is_on_paper: bool = False

    @property
    def earned(self) -> Q | None:
        return None if self.score is None else self.score * self.outline.points

    @property
    def explanation(self) -> str:
        due_at = self.outline.assignment.due_at
        if self.status == "marked" and self.score != 1 and due_at and due_at > timezone.now():
            return "Not due yet. This is its score so far."
        if self.is_on_paper:
            return "The paper sheet has not been typed in. Until it is, this counts as 0."
        if self.status == "manual":
            return f"Set to {as_percent(self.score)} by hand: {self.reason}"
        if not self.gained_late or self.score is None:
            return f"{_EXPLANATIONS[self.status]} {self.reason}".strip()
        penalty = self.outline.assignment.late_penalty
        on_time = self.score - self.gained_late * Q(100 - penalty, 100)
        return (
            f"{as_percent(on_time)} on time, and {as_percent(self.gained_late)} gained late, "
            f"which loses {penalty}% of its value."
        )


_EXPLANATIONS = {
    "marked": "",
    "excused": "Excused, so it does not count:",
    "missing": "Nothing was handed in, so it counts as 0.",
    "unstarted": "It has no due date, and counts as 0 until it is done.",
    "not_due": "Not due yet, so it does not count.",
    "withheld": "The marks are not released, so it does not count yet.",
}


def grades_of(member: Membership, outlines: Sequence[Outline], *, as_student: bool) -> list[Grade]:
    """`as_student` leaves out the marks that are not released."""
    work = _Work(outlines, [member.user_id])
    [grades] = work.grades([member], Timetable.of_member(member))
    if not as_student:
        return grades
    releases = Releases(outline.assignment for outline in outlines)
    return [
        grade
        if releases.shows_marks(grade.outline.assignment)
        or grade.status not in ("marked", "manual")
        else Grade(grade.outline, "withheld")
        for grade in grades
    ]


def class_grades(members: Sequence[Membership], outlines: Sequence[Outline]) -> list[list[Grade]]:
    """A row for each member, and in it a grade for each outline."""
    if not members:
        return []
    few = [member.user_id for member in members] if len(members) <= _FEW else None
    return _Work(outlines, few).grades(members, Timetable.of_course(members[0].course_id))


class _Work:
    def __init__(self, outlines: Sequence[Outline], students: list[int] | None) -> None:
        self.outlines, self.students, self.now = outlines, students, timezone.now()
        self.points = {item.pk: o.points_of(item) for o in outlines for item in o.items}
        assignments = [outline.assignment.pk for outline in outlines]
        attempts = Attempt.objects.filter(assignment__in=assignments, number__gt=Attempt.PRACTICE)
        scores = Score.objects.filter(item__assignment__in=assignments)
        rulings = Ruling.objects.filter(assignment__in=assignments)
        if students:
            attempts = attempts.filter(student__in=students)
            scores = Score.objects.filter(attempt__in=attempts)
            rulings = rulings.filter(member__user__in=students)

        self.rulings = {(ruling.member_id, ruling.assignment_id): ruling for ruling in rulings}
        self.earned: dict[int, Q] = {}
        parse = cache(from_fraction)  # A class has few different scores, and a great many of each.
        for attempt, item, text in scores.values_list("attempt", "item", _text("value")):
            gain = parse(text) * self.points.get(item, ZERO)
            self.earned[attempt] = self.earned.get(attempt, ZERO) + gain
        self.maybe_late: dict[int, list[tuple[int, Gains]]] = defaultdict(list)
        after_due = scores.filter(gained_at__gt=F("item__assignment__due_at"))
        for attempt, item, gains in after_due.values_list("attempt", "item", "gains"):
            self.maybe_late[attempt].append((item, gains))
        self.attempts: dict[tuple[int, int], list[tuple[int, Q | None]]] = defaultdict(list)
        out_of = cache(self._out_of)
        for pk, user, assignment, drawn, is_running in attempts.values_list(
            "pk", "student", "assignment", _text("drawn"), "is_running"
        ):
            if pk in self.earned or (drawn and not is_running):
                self.attempts[user, assignment].append((pk, drawn and out_of(drawn)))

    def grades(self, members: Iterable[Membership], timetable: Timetable) -> list[list[Grade]]:
        return [[self._grade(m, o, timetable) for o in self.outlines] for m in members]

    def _out_of(self, drawn: str) -> Q:
        return sum((self.points.get(int(pk), ZERO) for pk in drawn[1:-1].split(",")), ZERO)

    def _grade(self, member: Membership, outline: Outline, timetable: Timetable) -> Grade:
        assignment = outline.assignment
        if ruling := self.rulings.get((member.pk, assignment.pk)):
            status: Status = "excused" if ruling.score is None else "manual"
            return Grade(outline, status, ruling.score, reason=ruling.reason)
        if not (attempts := self.attempts.get((member.user_id, assignment.pk))):
            return self._undone(member, outline, timetable.terms(assignment, member))
        best = on_time = ZERO
        for attempt, drawn_points in attempts:
            if out_of := outline.points if drawn_points is None else drawn_points:
                earned = self.earned.get(attempt, ZERO)
                best = max(best, earned / out_of)
                if attempt in self.maybe_late and not member.is_staff:
                    earned -= self._late(attempt, timetable.terms(assignment, member).due_at)
                on_time = max(on_time, earned / out_of)
        if best == on_time:
            return Grade(outline, "marked", best)
        late = best - on_time
        return Grade(outline, "marked", penalised(best, late, assignment.late_penalty), late)

    def _late(self, attempt: int, due_at: datetime | None) -> Q:
        return sum(
            (
                (gains[-1][1] - best_by(gains, due_at)) * self.points.get(item, ZERO)
                for item, gains in self.maybe_late[attempt]
                if due_at
            ),
            ZERO,
        )

    def _undone(self, member: Membership, outline: Outline, terms: Terms) -> Grade:
        if terms.due_at is None:
            is_upcoming = terms.phase(self.now) == "upcoming"
            return Grade(outline, "not_due") if is_upcoming else Grade(outline, "unstarted", ZERO)
        if self.now <= terms.due_at or terms.is_staff:
            return Grade(outline, "not_due")
        is_on_paper = (
            outline.assignment.is_test and (member.pk, outline.assignment.pk) in self._sheets
        )
        return Grade(outline, "missing", ZERO, is_on_paper=is_on_paper)

    @cached_property
    def _sheets(self) -> set[tuple[int | None, int]]:
        papers = Paper.objects.filter(assignment__in=[one.assignment for one in self.outlines])
        if self.students:
            papers = papers.filter(member__user__in=self.students)
        return set(papers.values_list("member", "assignment"))


def _text(field: str) -> Cast:
    """The column as it is stored, which spares converting every row."""
    return Cast(field, TextField())
