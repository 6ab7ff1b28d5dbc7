"""Mends what happens when a student who is on the roster comes in by the join code."""

from django.db import transaction

from courses.actions.founding import lock
from courses.errors import Refused
from courses.log import log
from courses.models import Membership, User
from courses.queries import accounts_managed_by
from courses.rosters.planning import MEMBER_FIELDS
from courses.rosters.reading import IDENTIFIERS, key
from exercises.models import Paper
from grader.models import Ruling
from grader.personal_data import remove_member

_IDENTIFIERS = [MEMBER_FIELDS[name] for name in IDENTIFIERS if name in MEMBER_FIELDS]


@transaction.atomic
def merge_places(unused: Membership, kept: Membership, author: User) -> None:
    """Give one student all that was recorded of another place, which has no work, and remove it."""
    course = lock(kept.course_id)
    if unused == kept or unused.is_staff or kept.is_staff:
        raise Refused("Only two different students can be merged.")
    if unused.user.attempts.filter(assignment__course=course).exists():
        raise Refused(f"{unused.user.username} has work of their own, which would be lost.")
    for name in _IDENTIFIERS:
        one, other = getattr(unused, name), getattr(kept, name)
        if one and other and key(one) != key(other):
            raise Refused(f"The roster has them as two people: {one} and {other}.")
    note = f"Took over the roster's place for {unused} ({unused.user.username})."
    for name in *_IDENTIFIERS, "section", "extra_time":
        setattr(kept, name, getattr(unused, name) or getattr(kept, name))
    kept.save()
    if accounts_managed_by(author).filter(pk=kept.user_id).exists():
        note += f" Their email address was {kept.user.email}." * bool(kept.user.email)
        kept.user.email = unused.user.email or kept.user.email
        kept.user.set_surname(unused.user.surname)
        kept.user.save()
    ruled = Ruling.objects.filter(member=kept).values("assignment")
    Ruling.objects.filter(member=unused).exclude(assignment__in=ruled).update(member=kept)
    Paper.objects.filter(member=unused).update(member=kept)
    unused.extensions.update(member=kept)
    unused.log.update(about=kept)
    log(course, author, note, kept)
    remove_member(unused)
