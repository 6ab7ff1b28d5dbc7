"""Keeps a course's roster and gradebook columns in step with the LMS's."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from courses.actions.founding import lock
from courses.log import log
from courses.models import Membership, Role
from courses.queries import people_in
from courses.rosters.matching import Directory
from courses.rosters.planning import Accounts
from engine.errors import InputError
from exercises.pools import in_order, outlines
from priorly.lti import LtiError
from priorly.lti.admitting import is_waiting_for
from priorly.lti.claims import COLUMN_SCOPE, ROSTER_SCOPE, LineItem, Members, Someone, parsed
from priorly.lti.client import call_service, pages
from priorly.lti.deep_links import line_item
from priorly.lti.models import Connection, Identity

BETWEEN_SYNCS = timedelta(hours=1)


def sync_what_is_due() -> None:
    for connection in Connection.objects.filter(sync_at__lte=timezone.now()):
        unclaimed = Connection.objects.filter(pk=connection.pk, sync_at=connection.sync_at)
        if unclaimed.update(sync_at=timezone.now() + BETWEEN_SYNCS):
            sync(connection)


def sync(connection: Connection) -> str:
    """Says what went wrong, if anything did. That is also kept, for the instructor's page."""
    errors = []
    for part in _find_columns, _sync_roster:
        try:
            part(connection)
        except LtiError as error:
            errors.append(str(error))
    error_text = " ".join(dict.fromkeys(errors))
    stored = Connection.objects.filter(pk=connection.pk)
    stored.update(sync_error=error_text, review_at=timezone.now())
    return error_text


def create_columns(connection: Connection) -> int:
    """One for each assignment that students can see, and that has none."""
    if not connection.columns_url or COLUMN_SCOPE not in connection.scopes:
        raise LtiError("The LMS does not let this tool create columns. Add links there instead.")
    _find_columns(connection)
    lacking = in_order(connection.course).filter(is_hidden=False)
    wanted = outlines(lacking.exclude(pk__in=connection.columns.values("assignment")))
    for outline in wanted:
        service = connection.platform, COLUMN_SCOPE, "lis.v2.lineitem", connection.columns_url
        made = parsed(LineItem, call_service(*service, line_item(outline)).data)
        connection.columns.get_or_create(url=made.id, assignment=outline.assignment)
    Connection.objects.filter(pk=connection.pk).update(review_at=timezone.now())
    return len(wanted)


def _find_columns(connection: Connection) -> None:
    """Those that links have made, though nobody has opened them. Deleted ones are forgotten."""
    readable = (s for s in (COLUMN_SCOPE, f"{COLUMN_SCOPE}.readonly") if s in connection.scopes)
    if not (connection.columns_url and (scope := next(readable, None))):
        return
    known = set(connection.columns.values_list("url", flat=True))
    assignments = {f"assignment-{one.pk}": one for one in connection.course.assignments.all()}
    listed = pages(connection.platform, scope, "lis.v2.lineitemcontainer", connection.columns_url)
    items = [parsed(LineItem, one) for page in listed for one in _as_list(page)]
    for item in items:
        if item.id not in known and item.resourceId in assignments:
            connection.columns.get_or_create(
                defaults={"assignment": assignments[item.resourceId]}, url=item.id
            )
    gone = known - {item.id for item in items}
    # A platform may spell one column's address in two ways, so it must also have refused a grade.
    connection.columns.filter(url__in=gone, deliveries__error__contains="answered 404").delete()


def _as_list(page: object) -> list[object]:
    if not isinstance(page, list):
        raise LtiError("The LMS's list of columns cannot be read.")
    return page


def _sync_roster(connection: Connection) -> None:
    media_type = "lti-nrps.v2.membershipcontainer"
    listed = pages(connection.platform, ROSTER_SCOPE, media_type, connection.members_url)
    everyone = [one for page in listed for one in parsed(Members, page).members]
    # An empty roster is a fault: it should hold at least the instructor.
    if active := [one for one in everyone if one.status == "Active" and one.role]:
        _enrol(connection, list({one.subject: one for one in active}.values()))


@transaction.atomic
def _enrol(connection: Connection, active: Sequence[Someone]) -> None:
    """Staff get their role when they launch. Only students who came from the LMS are dropped."""
    course, issuer = lock(connection.course_id), connection.platform.issuer
    members = {member.user_id: member for member in people_in(course)}
    identities = Identity.objects.filter(issuer=issuer)
    users = dict(identities.values_list("subject", "user"))
    connected = set(users.values())
    unconnected = Directory(member for user, member in members.items() if user not in connected)
    accounts = Accounts()
    for one in (one for one in active if one.role == Role.STUDENT):
        if one.subject not in users:
            if (user_id := _account_for(one, unconnected, accounts)) is None:
                continue
            users[one.subject] = identities.create(
                issuer=issuer, subject=one.subject, user_id=user_id
            ).user_id
        member = members.get(users[one.subject])
        if member is None:
            details = {"user_id": users[one.subject], "student_id": one.person.student_id}
            log(course, None, "Added from the LMS.", course.memberships.create(**details))
        elif member.is_dropped and not member.is_staff:
            _set_dropped(member, is_dropped=False)
    if course.connections.count() == 1:  # Otherwise they may be in another of its LMS courses.
        staying = {users.get(one.subject) for one in active}
        for user in (connected & members.keys()) - staying:
            if not (members[user].is_staff or members[user].is_dropped):
                _set_dropped(members[user], is_dropped=True)


def _account_for(one: Someone, unconnected: Directory, accounts: Accounts) -> int | None:
    """None if they seem to have an account here. They prove that when they first launch."""
    try:
        [(_, member)] = unconnected.match([one.person])
    except InputError:
        return None
    if member:
        return member.user_id if is_waiting_for(member, one.person) else None
    if accounts.has_email(one.person.email):
        return None
    user = accounts.new(one.person)
    user.save()
    return user.pk


def _set_dropped(member: Membership, *, is_dropped: bool) -> None:
    member.is_dropped = is_dropped
    member.save(update_fields=["dropped_at"])
    log(member.course, None, f"{'Dropped' if is_dropped else 'Returned'} in the LMS.", member)
