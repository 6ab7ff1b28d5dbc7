"""Finds which member of a course a row of a roster, or a pasted name, stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable

from courses.models import Membership
from courses.names import folded
from courses.rosters.columns import EMAIL
from courses.rosters.reading import IDENTIFIERS, Person, key
from engine.errors import InputError, quoted


class Directory:
    def __init__(self, members: Iterable[Membership]) -> None:
        self._members: dict[tuple[str, str], list[Membership]] = defaultdict(list)
        for member in members:
            user = member.user
            keys = {*_as_person(member).keys, ("username", key(user.username)), _named(user.name)}
            given = user.given_name.partition(" ")[0]
            for one in *keys, ("short name", _named(f"{given} {user.surname}")[1]):
                self._members[one].append(member)

    def match(self, people: Iterable[Person]) -> list[tuple[Person, Membership | None]]:
        """By identifier. Failing that by name, if nothing that is known says otherwise."""
        pairs = [(person, self._by_identifier(person)) for person in people]
        rows: dict[Membership, Person] = {}
        for person, member in pairs:
            if member and rows.setdefault(member, person) is not person:
                message = f"Rows {rows[member].row} and {person.row} are both {member}."
                raise InputError(message, line=person.row)
        namesakes: dict[tuple[str, str], int] = defaultdict(int)
        for person, member in pairs:
            namesakes[_named(person.name)] += member is None
        return [
            (person, member or self._by_name(person, rows, namesakes[_named(person.name)]))
            for person, member in pairs
        ]

    def listed_in(self, text: str) -> list[Membership]:
        """Names, usernames, IDs or addresses: one a line, or with commas between."""
        entries: list[str] = []
        for line in filter(None, map(str.strip, text.splitlines())):
            parts = [part for part in map(str.strip, re.split(r"[,;\t]", line)) if part]
            entries += [line] if self._called(line) else self._rejoined(parts)
        if strangers := [quoted(entry) for entry in entries if not self._called(entry)]:
            raise InputError(f"None of your students is {' or '.join(strangers[:20])}.")
        return list(dict.fromkeys(_only(self._called(entry), entry) for entry in entries))

    def only(self, text: str) -> Membership:
        if len(found := self.listed_in(text)) != 1:
            raise InputError("Name just one student.")
        return found[0]

    def namesakes(self, member: Membership) -> list[Membership]:
        return [other for other in self._members[_named(member.user.name)] if other != member]

    def _rejoined(self, parts: list[str]) -> list[str]:
        """The comma in “García, José” does not part two people."""
        entries: list[str] = []
        for part in parts:
            if entries and not self._called(entries[-1]) and self._called(f"{entries[-1]} {part}"):
                entries[-1] += f", {part}"
            else:
                entries.append(part)
        return entries

    def _called(self, text: str) -> list[Membership]:
        addresses = EMAIL.findall(text[:400])
        text = addresses[0] if len(addresses) == 1 else text
        keys = [*((name, key(text)) for name in IDENTIFIERS if name != "lms_id"), _named(text)]
        found = list(dict.fromkeys(m for one in keys for m in self._members.get(one, [])))
        return found or self._members.get(("short name", _named(text)[1]), [])

    def _by_identifier(self, person: Person) -> Membership | None:
        for one in [*person.keys, *([("username", key(person.email))] if person.email else [])]:
            if found := self._members.get(one):
                return _confirmed(person, _only(found, str(person), person.row))
        return None

    def _by_name(
        self, person: Person, taken: dict[Membership, Person], namesakes: int
    ) -> Membership | None:
        given = {name for name, _ in person.keys}
        found = [
            member
            for member in self._members.get(_named(person.name), [])
            if member not in taken and not given & {name for name, _ in _as_person(member).keys}
        ]
        if found and namesakes > 1:
            message = (
                f"Several rows are called {person}. Give the one in the course their ID first."
            )
            raise InputError(message, line=person.row)
        return _only(found, person.name, person.row) if found else None


def _as_person(member: Membership) -> Person:
    return Person(
        email=member.user.email,
        username=member.lms_username,
        student_id=member.student_id,
        lms_id=member.lms_id,
    )


def _confirmed(person: Person, member: Membership) -> Membership:
    """A mistyped ID must not hand one student's work to another."""
    known = dict(_as_person(member).keys)
    agreements = [known[name] == value for name, value in person.keys if name in known]
    ours, theirs = (set(_named(name)[1].split()) for name in (person.name, member.user.name))
    if ours and not ours & theirs and agreements.count(True) < 2 and not all(agreements):
        message = f"{person} has an ID, username or email address that belongs to {member}."
        raise InputError(message, line=person.row)
    return member


def _named(name: str) -> tuple[str, str]:
    """The same whichever name comes first."""
    return "name", " ".join(sorted(re.findall(r"[^\s,]+", folded(name))))


def _only(members: list[Membership], text: str, line: int | None = None) -> Membership:
    if len(members) > 1:
        usernames = " or ".join(member.user.username for member in members[:5])
        advice = "Give a username or, if they are one person, merge them under People."
        raise InputError(f"{quoted(text)} could be {usernames}. {advice}", line=line)
    return members[0]
