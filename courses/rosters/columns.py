"""Works out which column of a roster holds what."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from courses.names import folded
from courses.rosters.tables import Table
from engine.errors import InputError, unknown

FIELDS = {
    "name": "Full name",
    "first_name": "First name",
    "last_name": "Last name",
    "email": "Email address",
    "username": "Username",
    "student_id": "Student ID",
    "section": "Section",
    "lms_id": "Canvas ID",
    "status": "Enrolment status",
}
EMAIL = re.compile(r"[^\s<>@,;:]+@[^\s<>@,;]+\.[^\s<>@,;]+")

# Best first, in lower case, with no spaces or accents.
_HEADINGS = {
    "name": "fullname studentname name student firstnamelastname firstnamesurname",
    "first_name": "firstname firstnames givenname givennames forename first vorname prenom nombre",
    "last_name": "lastname surname familyname last nachname nom nomdefamille apellidos apellido",
    "email": "email emailaddress studentemail mail emailadresse courriel adressedecourriel correo",
    "username": "sisloginid username login loginid netid userlogin anmeldename",
    "student_id": "sisuserid orgdefinedid studentid idnumber studentnumber studentno sid "
    "matrikelnummer id",
    "section": "section sections classsection coursesection sectionname sectionnumber sectionno "
    "sec group groups tutorial lab labgroup labsection tutorialgroup seminargroup recitation "
    "discussion discussionsection gruppe groupe grupo",
    "status": "enrollmentstatus enrolmentstatus registrationstatus regstatus status",
}
_ROWS_SEARCHED = 30


@dataclass(frozen=True, slots=True)
class Layout:
    """`heading_row` counts from 1, and is 0 where there are no headings. Columns count from 0."""

    heading_row: int
    headings: list[str]
    columns: dict[str, int]


def find_layout(
    table: Table, heading_row: int | None = None, chosen: Mapping[str, str] | None = None
) -> Layout:
    """`chosen` overrules the guess. It gives a field a heading, a column's number, or nothing."""
    if not table:
        raise InputError("There is nothing in this roster.")
    heading_row = _heading_row(table) if heading_row is None else heading_row
    if not 0 <= heading_row <= len(table):
        raise InputError(f"There is no row {heading_row}.")
    named = table[heading_row - 1] if heading_row else []
    width = max(map(len, table))
    headings = [cell(named, column) or f"Column {column + 1}" for column in range(width)]
    columns = _by_heading(named)
    if not heading_row or not columns:
        columns = _by_content(table[heading_row:], width)
    for field, heading in (chosen or {}).items():
        if field not in FIELDS:
            raise InputError(unknown("field", field, FIELDS))
        column = _column_called(heading, headings) if heading else None
        columns = {f: c for f, c in columns.items() if f != field and c != column}
        columns |= {} if column is None else {field: column}
    return Layout(heading_row, headings, columns)


def cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", folded(heading))


def _by_heading(row: list[str]) -> dict[str, int]:
    plain = [_plain(heading) for heading in row]
    columns = {}
    for field, spellings in _HEADINGS.items():
        if found := next((one for one in spellings.split() if one in plain), None):
            columns[field] = plain.index(found)
    if "id" in plain and {"sisuserid", "sisloginid"} & set(plain):
        columns["lms_id"] = plain.index("id")
        columns = {f: c for f, c in columns.items() if (f, c) != ("student_id", columns["lms_id"])}
    if len(halves := {"first_name", "last_name"} & columns.keys()) == 1 and "name" in columns:
        # Beside "Surname", "Name" is the first name. Beside "Vorname", it is the last.
        [other] = {"first_name", "last_name"} - halves
        if plain[columns["name"]] == "name":
            columns[other] = columns.pop("name")
    return columns


def _heading_row(table: Table) -> int:
    top = table[:_ROWS_SEARCHED]
    known = [0 if _has_email(row) else len(_by_heading(row)) for row in top]
    if max(known):
        return known.index(max(known)) + 1
    widest = max(map(len, top))
    first = next(place for place, row in enumerate(top) if len(row) == widest)
    return 0 if _has_email(top[first]) or widest == 1 else first + 1


def _has_email(row: list[str]) -> bool:
    return any(EMAIL.search(text[:400]) for text in row if "@" in text)


def _by_content(rows: Table, width: int) -> dict[str, int]:
    """Email addresses show themselves. So does a name, if there is nothing else."""
    sample = [row for row in rows if row][:_ROWS_SEARCHED]
    used = [column for column in range(width) if any(cell(row, column) for row in sample)]
    emails = [c for c in used if 2 * sum(_has_email([cell(r, c)]) for r in sample) >= len(sample)]
    columns = {"email": emails[0]} if emails else {}
    others = [column for column in used if column not in emails]
    if len(others) == 1 and any(" " in cell(row, others[0]) for row in sample):
        columns["name"] = others[0]
    return columns


def _column_called(heading: str, headings: list[str]) -> int:
    if re.fullmatch(r"[0-9]{1,4}", heading) and 0 < int(heading) <= len(headings):
        return int(heading) - 1
    if _plain(heading) not in (plain := [_plain(one) for one in headings]):
        raise InputError(unknown("column", heading, headings))
    return plain.index(_plain(heading))
