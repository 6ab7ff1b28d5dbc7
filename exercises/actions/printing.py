import json
from collections import Counter

from django.db import transaction
from django.db.models import F, Q

from courses.actions.founding import lock
from courses.errors import Refused
from courses.models import Role
from courses.queries import people_in
from courses.rosters.matching import Directory
from exercises.actions.drawing import draw_from
from exercises.models import Assignment, Attempt, Paper
from exercises.pools import Outline

MOST_SPARES = 200


def prepare_papers(assignment: Assignment, spares: int, named: str = "") -> list[Paper]:
    """One for each student yet to sit it, or each who is named, and spares. None is redrawn."""
    if not assignment.is_test:
        raise Refused("Only a quiz or an exam can be sat on paper.")
    outline, papers = Outline.of(assignment), assignment.papers.all()
    students = people_in(assignment.course).filter(role=Role.STUDENT, dropped_at=None)
    if named.strip():
        students = students.filter(pk__in=[one.pk for one in Directory(students).listed_in(named)])
    lacking = students.exclude(pk__in=papers.exclude(member=None).values("member"))
    if not named.strip():
        sittings = Attempt.objects.filter(assignment=assignment, drawn__isnull=False)
        lacking = lacking.exclude(user__in=sittings.values("student"))
    wanted = [*lacking, *[None] * (min(spares, MOST_SPARES) - papers.filter(member=None).count())]
    drawn = [Paper(assignment=assignment, member=one, problems=_draw(outline)) for one in wanted]
    with transaction.atomic():
        lock(assignment.course_id)
        served = set(papers.values_list("member", flat=True)) - {None}  # By a double click.
        Paper.objects.bulk_create(paper for paper in drawn if paper.member_id not in served)
    current = papers.filter(Q(member=None) | Q(member__in=students)).select_related("member__user")
    in_piles = F("member__section").asc(nulls_last=True), "member__user__sort_key", "pk"
    pile = list(current.order_by(*in_piles))
    unused = [paper for paper in pile if not paper.member_id]
    return [paper for paper in pile if paper.member_id] + unused[:spares]


def discard_papers(assignment: Assignment) -> None:
    """Void those whose answers are not yet typed in, so that new ones are drawn."""
    assignment.papers.filter(attempt=None).delete()


def _draw(outline: Outline) -> list[tuple[int, int, str]]:
    return [
        (item.pk, item.template.version.pk, json.dumps(draw_from(item.template.version).fixed))
        for item in outline.draw_sitting(Counter())
    ]
