"""Turns an accepted launch into a member of a course."""

from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.db import transaction
from django.utils import timezone

from courses.actions.enrolling import save_member
from courses.actions.founding import lock
from courses.errors import Refused
from courses.models import Chapter, Course, Membership, Role, User
from courses.queries import people_in
from courses.rosters.matching import Directory
from courses.rosters.planning import Accounts
from courses.rosters.reading import Person
from engine.errors import InputError
from exercises.models import Assignment
from priorly.lti import LtiError
from priorly.lti.claims import Launch
from priorly.lti.models import Connection, Identity, Platform


def connection_of(platform: Platform, launch: Launch) -> Connection | None:
    return (
        platform.connections.select_related("course").filter(context_id=launch.context.id).first()
    )


def known_user(platform: Platform, launch: Launch) -> User | None:
    identities = Identity.objects.filter(issuer=platform.issuer, subject=launch.subject)
    return User.objects.filter(identities__in=identities).first()


def lookalike(course: Course, person: Person) -> Membership | None:
    """Whoever in the course has this person's student ID, email address or name."""
    with suppress(InputError):
        return Directory(people_in(course)).match([person])[0][1]
    return None


def is_waiting_for(member: Membership, person: Person) -> bool:
    """Whether it is only this student's place on a roster, which has no work and opens nothing.

    People can often change their own email address in an LMS, so that alone is never enough.
    """
    user = member.user
    has_their_id = bool(person.student_id) and member.student_id == person.student_id
    has_their_names = bool(person.email) and (user.email, user.name) == (person.email, person.name)
    if user.has_signed_up or user.can_teach or not (has_their_id or has_their_names):
        return False
    is_used = user.identities.exists() or user.attempts.exists()
    return not is_used and not user.memberships.exclude(pk=member.pk, role=Role.STUDENT).exists()


@transaction.atomic
def identify(platform: Platform, launch: Launch, user: User | None) -> User:
    """From now on the launch's subject opens this account, or else a new one."""
    Platform.objects.select_for_update(no_key=True).get(pk=platform.pk)  # Against a double click.
    if known := known_user(platform, launch):
        return known
    if user is None:
        user = Accounts().new(launch.person)
        user.save()
    elif user.identities.filter(issuer=platform.issuer).exists():
        raise LtiError(f"{user.username} is already connected to someone else in {platform}.")
    user.identities.create(issuer=platform.issuer, subject=launch.subject)
    return user


def connect(platform: Platform, launch: Launch, course: Course) -> Connection:
    details = {"course": course, "title": (launch.context.title or course.title)[:200]}
    return platform.connections.get_or_create(context_id=launch.context.id, defaults=details)[0]


@transaction.atomic
def admit(connection: Connection, launch: Launch, user: User) -> Assignment | Chapter | Course:
    """Give the user the role that the LMS does, and say what their link opens."""
    course = lock(connection.course_id)
    details = {"role": launch.role, "student_id": launch.person.student_id}
    member, is_new = course.memberships.get_or_create(user=user, defaults=details)
    if launch.role and (member.role, member.dropped_at) != (launch.role, None):
        member.role, member.dropped_at = launch.role, None
        with suppress(Refused):  # The only instructor stays one.
            save_member(member, user)
    target = _target(course, launch)
    _note_services(connection, launch, target, has_changed=is_new)
    return target


def _target(course: Course, launch: Launch) -> Assignment | Chapter | Course:
    """A link that was copied with its LMS course finds the namesake in the copy."""
    wanted = dict(parse_qsl(urlsplit(launch.target).query))
    wanted |= launch.custom if isinstance(launch.custom, dict) else {}
    for name, model in ("assignment", Assignment), ("chapter", Chapter):
        number = str(wanted.get(name, ""))
        if number.isascii() and number.isdecimal() and len(number) < 10:
            own = model.objects.filter(course=course)
            namesakes = own.filter(title__in=model.objects.filter(pk=number).values("title"))
            found: list[Any] = list(own.filter(pk=number) or namesakes)
            target: Assignment | Chapter | Course = found[0] if len(found) == 1 else course
            return target
    return course


def _note_services(
    connection: Connection, launch: Launch, target: object, has_changed: bool
) -> None:
    offered = {
        "members_url": launch.roster.context_memberships_url,
        "columns_url": launch.gradebook.lineitems,
        "scopes": sorted(launch.gradebook.scope),
    }
    changes: dict[str, object] = {
        name: value
        for name, value in offered.items()
        if value and value != getattr(connection, name)
    }
    if changes:
        changes["sync_at"] = timezone.now()
    if isinstance(target, Assignment) and 0 < len(launch.gradebook.lineitem) <= 1000:
        url = launch.gradebook.lineitem
        has_changed |= connection.columns.update_or_create(
            defaults={"assignment": target}, url=url
        )[1]
    if has_changed:
        changes["review_at"] = timezone.now()
    Connection.objects.filter(pk=connection.pk).update(**changes)
