"""The people in a roster's rows."""

import re
import unicodedata
from dataclasses import dataclass, field

from courses.rosters.columns import EMAIL, FIELDS, Layout, cell
from courses.rosters.tables import Table
from engine.errors import InputError, quoted

IDENTIFIERS = ("student_id", "lms_id", "username", "email")

_LONGEST = {"name": 200, "section": 200, "email": 150, "username": 150}
_NOBODY = re.compile(
    r"points possible|student, test|test student|totals?\b.*|\d+ (students|rows).*|\W+",
    re.IGNORECASE,
)
_NOTE = re.compile(r": | [0-9]|^[0-9]+ |( [^ ]+){6}")  # No name has a number, or seven words.
_HAS_LEFT = re.compile(
    r"(?<!not )\b(drop|withdr[ae]w|inactive|cancel|deleted|unenrol|not enrol|wait(ing|-? ?list))"
    r"|^(w|wd|wl|d|dr)$",
    re.IGNORECASE,
)
_NOTHING = ("-", "–", "n/a", "#n/a", "null")


@dataclass(slots=True)
class Person:
    """What the roster does not give is empty."""

    name: str = ""
    email: str = ""
    username: str = ""
    student_id: str = ""
    section: str = ""
    lms_id: str = ""
    status: str = field(default="", compare=False)
    surname: str = field(default="", compare=False)
    row: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return self.name or self.email or self.username or self.student_id

    @property
    def has_left(self) -> bool:
        return bool(_HAS_LEFT.search(self.status))

    @property
    def keys(self) -> list[tuple[str, str]]:
        return [(name, key(value)) for name in IDENTIFIERS if (value := getattr(self, name))]


def key(identifier: str) -> str:
    """What stays of an identifier when a spreadsheet has eaten its leading zeros."""
    return re.sub(r"^0+(?=[0-9]+$)", "", identifier.casefold())


def read_people(table: Table, layout: Layout) -> list[Person]:
    """Each person once, though they have a row for each of their sections."""
    if not layout.columns.keys() - {"section", "lms_id", "status"}:
        headings = ", ".join(map(quoted, layout.headings[:12]))
        raise InputError(f"Say which column has names, usernames or email addresses: {headings}.")
    headings_row = table[layout.heading_row - 1] if layout.heading_row else None
    people: list[Person] = []
    known: dict[tuple[str, str], Person] = {}
    for number, row in enumerate(table[layout.heading_row :], layout.heading_row + 1):
        if row == headings_row or not (person := _person(row, number, layout)):
            continue
        keys = person.keys or [("name", person.name.casefold())]
        if earlier := next((known[one] for one in keys if one in known), None):
            _merge(earlier, person)
        else:
            people.append(person)
        known |= dict.fromkeys(keys, earlier or person)
    if not people:
        raise InputError("There is nobody in this roster.")
    return people


def _person(row: list[str], number: int, layout: Layout) -> Person | None:
    found = dict.fromkeys(FIELDS, "")
    found |= {name: _bare(cell(row, column)) for name, column in layout.columns.items()}
    first, last = found.pop("first_name"), found.pop("last_name")
    if first and last:
        found["name"] = f"{first} {last}"
    person = Person(**found, row=number)
    person.name = person.name or first or last
    is_note = len(layout.columns) > 1 and sum(map(bool, row)) == 1 and _NOTE.search(row[-1])
    if not str(person) or is_note or _NOBODY.fullmatch(person.name or row[0]):
        return None
    for name, label in FIELDS.items():
        if len(getattr(person, name, "")) > (longest := _LONGEST.get(name, 100)):
            raise InputError(f"{label} is longer than {longest} characters.", line=number)
    if person.email:
        _read_address(person)
    if re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", person.student_id, re.IGNORECASE):
        message = f"A spreadsheet has rounded the ID {person.student_id}. Save the column as text."
        raise InputError(message, line=number)
    person.student_id = re.sub(r"^([0-9]+)\.0+$", r"\1", person.student_id)
    person.name, surname = _first_name_first(person.name)
    person.surname = surname or last
    person.username = person.username.lower()
    return person


def _bare(text: str) -> str:
    """Without what Brightspace and spreadsheets add to keep it text."""
    if text.lower() in _NOTHING:
        return ""
    return unicodedata.normalize("NFC", re.sub(r"""^="(.*)"$|^[#']""", r"\1", text)).strip()


def _read_address(person: Person) -> None:
    if not (address := EMAIL.search(person.email)):
        raise InputError(f"{quoted(person.email)} is not an email address.", line=person.row)
    before = person.email[: address.start()].removesuffix("mailto:")
    person.name, person.email = person.name or before.strip(' "<'), address[0].lower()


def _first_name_first(name: str) -> tuple[str, str]:
    """It also gives the surname, where a comma shows that."""
    last, _, first = (part.strip() for part in name.partition(","))
    if not first or "," in first or re.fullmatch(r"(Jr|Sr|II|III|IV)\.?", first):
        return name, ""
    return f"{first} {last}", last


def _merge(earlier: Person, again: Person) -> None:
    for name in "name", *IDENTIFIERS:
        old, new = getattr(earlier, name), getattr(again, name)
        if old and new and key(old) != key(new):
            raise InputError(
                f"Rows {earlier.row} and {again.row} share an ID, username or email address, "
                f"but one has {quoted(old)} and the other {quoted(new)}.",
                line=again.row,
            )
        setattr(earlier, name, old or new)
    if earlier.has_left and not again.has_left:  # They have moved to another section.
        earlier.section, earlier.status = again.section, again.status
    earlier.section = earlier.section or again.section
