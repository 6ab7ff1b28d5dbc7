from collections.abc import Sequence

from django.db import transaction

from courses.actions.founding import lock
from courses.models import Course, LogEntry, Membership, User
from courses.rosters.planning import MEMBER_FIELDS, Outcome, Plan, plan_import
from courses.rosters.reading import Person


@transaction.atomic
def import_roster(
    course: Course, people: Sequence[Person], author: User, *, drop_others: bool
) -> Plan:
    """Do what the preview showed. Nobody's work is ever removed."""
    lock(course.pk)
    plan = plan_import(course, people, author)
    changes = [change for change in plan.changes if change.outcome != Outcome.UNCHANGED]
    members = [change.member for change in changes]
    users = [change.member.user for change in plan.changes]
    _store(User, users, ["name", "surname", "sort_key", "email"])
    news = [f"{c.outcome.label} by roster. {'; '.join(c.details)}".strip() for c in changes]
    for member in plan.absent if drop_others else []:
        member.is_dropped = True
        members.append(member)
        news.append("Dropped by roster.")
    _store(Membership, members, [*MEMBER_FIELDS.values(), "dropped_at"])
    LogEntry.objects.bulk_create(
        LogEntry(course=course, author=author, about=member, text=text)
        for member, text in zip(members, news, strict=True)
    )
    return plan


def _store(model: type[User | Membership], rows: Sequence[object], fields: list[str]) -> None:
    model.objects.bulk_create(
        rows,  # type: ignore[arg-type]
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=fields,
    )
