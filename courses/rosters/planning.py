"""What importing a roster would do. Nothing here is saved."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from django.db.models import TextChoices
from django.utils.text import slugify

from courses.models import Course, Membership, User
from courses.queries import accounts_managed_by, people_in
from courses.rosters.columns import FIELDS
from courses.rosters.matching import Directory
from courses.rosters.reading import Person, key

MEMBER_FIELDS = {
    "section": "section",
    "student_id": "student_id",
    "username": "lms_username",
    "lms_id": "lms_id",
}


class Outcome(TextChoices):
    ADDED = "added"
    RETURNED = "returned"
    CHANGED = "changed"
    DROPPED = "dropped"
    UNCHANGED = "unchanged"


@dataclass(slots=True)
class Change:
    """`member` already has the new values. `edits` holds each field's old and new one."""

    member: Membership
    outcome: Outcome
    edits: dict[str, tuple[str, str]] = field(default_factory=dict)
    has_account: bool = True

    @property
    def details(self) -> list[str]:
        return [f"{FIELDS[name]}: {a or 'none'} → {b}" for name, (a, b) in self.edits.items()]


@dataclass(frozen=True, slots=True)
class Plan:
    """`absent` are students whom the roster leaves out. Its `leavers` are not in the course."""

    changes: list[Change]
    absent: list[Membership]
    leavers: list[Person]

    @property
    def by_outcome(self) -> dict[str, list[Change]]:
        return {o.value: [c for c in self.changes if c.outcome == o] for o in Outcome}


def plan_import(course: Course, people: Sequence[Person], author: User) -> Plan:
    members = list(people_in(course))
    pairs = Directory(members).match(people)
    accounts, taken = Accounts(), {member.user_id for member in members}
    managed = set(
        accounts_managed_by(author).filter(memberships__course=course).values_list("pk", flat=True)
    )
    spellings = {key(member.section): member.section for member in members}
    changes, leavers = [], []
    for person, member in pairs:
        if person.has_left:
            if member is None or member.is_dropped:
                leavers.append(person)
            elif not member.is_staff:
                member.is_dropped = True
                why = {"status": ("enrolled", person.status)}
                changes.append(Change(member, Outcome.DROPPED, why))
            continue
        person.section = spellings.setdefault(key(person.section), person.section)
        if member is None:
            user = accounts.existing(person, taken) or accounts.new(person)
            taken.add(user.pk)
            change = Change(Membership(course=course, user=user), Outcome.ADDED)
            change.has_account = user.pk is not None
        elif member.is_staff:
            continue
        else:
            change = Change(member, Outcome.RETURNED if member.dropped_at else Outcome.UNCHANGED)
        _update(change, person, owns_account=change.member.user_id in managed)
        changes.append(change)
    listed = {member for _, member in pairs}
    absent = [m for m in members if not (m in listed or m.is_staff or m.dropped_at)]
    return Plan(changes, absent, leavers)


def _update(change: Change, person: Person, *, owns_account: bool) -> None:
    member = change.member
    member.dropped_at = None
    places: list[tuple[str, object, str]] = [(n, member, a) for n, a in MEMBER_FIELDS.items()]
    if owns_account:
        places += [(name, member.user, name) for name in ("name", "email")]
    for name, row, attribute in places:
        old, new = getattr(row, attribute), getattr(person, name)
        has_lost_zeros = key(old) == key(new) and len(new) < len(old)
        if new and new != old and not has_lost_zeros:
            setattr(row, attribute, new)
            change.edits[name] = old, new
    member.user.set_surname(person.surname)
    if change.outcome == Outcome.ADDED:
        change.edits.clear()
    elif change.edits and change.outcome == Outcome.UNCHANGED:
        change.outcome = Outcome.CHANGED


def _could_be(person: Person, user: User) -> bool:
    if person.email and user.email:
        return person.email == user.email
    ours, theirs = (set(re.findall(r"\w+", name.casefold())) for name in (person.name, user.name))
    return ours <= theirs or theirs <= ours


class Accounts:
    """Finds newcomers the accounts that they have on this site, and makes them new ones."""

    @cached_property
    def _by_username(self) -> dict[str, User]:
        return {user.username: user for user in User.objects.all()}

    @cached_property
    def _by_email(self) -> dict[str, User]:
        return {user.email: user for user in self._by_username.values() if user.pk and user.email}

    def has_email(self, email: str) -> bool:
        return email in self._by_email

    def existing(self, person: Person, taken: Collection[int]) -> User | None:
        by_username = self._by_username.get(person.username or person.email)
        if by_username and not _could_be(person, by_username):
            by_username = None  # Someone else got the username first.
        found = [self._by_email.get(person.email), by_username]
        return next((user for user in found if user and user.pk and user.pk not in taken), None)

    def new(self, person: Person) -> User:
        """It is not yet saved."""
        wanted = person.username or person.email or person.student_id
        wanted = wanted or slugify(person.name, allow_unicode=True).replace("-", ".")
        stem = re.sub(r"[^\w.@+-]", "", User.normalize_username(wanted))[:140] or "student"
        options = (f"{stem}{number if number > 1 else ''}" for number in count(1))
        username = next(option for option in options if option not in self._by_username)
        user = User(username=username, name=str(person) or username, email=person.email)
        user.set_surname(person.surname)
        user.set_unusable_password()
        self._by_username[username] = user
        return user
