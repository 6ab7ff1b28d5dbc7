from collections.abc import Sequence
from typing import NamedTuple

from courses.models import LogEntry, Membership, Notice, User
from courses.prepared import insert_all
from exercises.models import Item
from exercises.releases import Releases


class Change(NamedTuple):
    student: int
    item: int
    news: str


def announce(changes: Sequence[Change], author: User | None) -> None:
    """Log changes to scores in one course, and tell each student who may know their marks."""
    if not changes:
        return
    listed = Item.objects.filter(pk__in={change.item for change in changes})
    items = {item.pk: item for item in listed.select_related("template", "assignment")}
    course = items[changes[0].item].assignment.course_id
    enrolled = Membership.objects.filter(course=course, user__in=[c.student for c in changes])
    members = dict(enrolled.values_list("user", "pk"))
    releases = Releases(item.assignment for item in items.values())
    entries, notices = [], []
    for student, item, news in changes:
        assignment = items[item].assignment
        text = f"“{items[item].template}” in {assignment} {news}"
        entries.append(
            LogEntry(course_id=course, author=author, about_id=members[student], text=text)
        )
        if not assignment.is_hidden and releases.shows_marks(assignment):
            notices.append(Notice(course_id=course, user_id=student, text=text))
    insert_all(entries)
    insert_all(notices)
