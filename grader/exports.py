"""The gradebook as a file: for a spreadsheet, or in the layout that an LMS imports."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from courses.models import Membership
from courses.queries import doubles_in
from courses.rosters.columns import cell, find_layout
from courses.rosters.matching import Directory
from courses.rosters.reading import read_people
from courses.rosters.tables import Table
from courses.spreadsheets import Cell, as_csv, as_xlsx
from engine.errors import InputError
from engine.rationals import Q, from_decimal
from exercises.pools import Outline
from grader.gradebook import Gradebook, Standing
from grader.grades import Grade
from grader.percentages import as_number


@dataclass(frozen=True, slots=True)
class Lms:
    """`identity` gives each leading column its cell, and `keys` are those that the LMS goes by.

    `heading` names an assignment's column, and `decoration` is what its own downloads add to one.
    """

    name: str
    identity: dict[str, Callable[[Membership], str]]
    keys: tuple[str, ...]
    heading: str
    decoration: str
    excused: str = ""


def _login(member: Membership) -> str:
    return member.lms_username or member.user.username


LMSES = {
    "canvas": Lms(
        "Canvas",
        {
            "Student": lambda member: member.user.name,
            "ID": lambda member: member.lms_id,
            "SIS User ID": lambda member: member.student_id,
            # Canvas goes by the name where there is no ID. A guessed login could be another's.
            "SIS Login ID": lambda member: member.lms_username or member.user.email,
            "Section": lambda member: member.section,
        },
        keys=("Student",),
        heading="{title}",
        decoration=r" \([0-9]+\)$",
        excused="EX",
    ),
    "moodle": Lms(
        "Moodle",
        {"Email address": lambda m: m.user.email, "ID number": lambda m: m.student_id},
        keys=("Email address", "ID number"),
        heading="{title}",
        decoration=r"^(Assignment|Quiz|External tool): | \((Real|Percentage)\)$",
    ),
    "blackboard": Lms(
        "Blackboard",
        {
            "Last Name": lambda member: member.user.surname,
            "First Name": lambda member: member.user.given_name,
            "Username": _login,
            "Student ID": lambda member: member.student_id,
        },
        keys=("Username",),
        heading="{title}",
        decoration=r" \[Total Pts: (?:up to )?(?P<points>[0-9]+(\.[0-9]+)?)[^\]]*\] ?\|[0-9]+$",
    ),
    "brightspace": Lms(
        "Brightspace",
        {
            "OrgDefinedId": lambda member: member.student_id and f"#{member.student_id}",
            "Username": lambda member: f"#{_login(member)}",
        },
        keys=("Username",),
        heading="{title} Points Grade",
        decoration=r" Points Grade( <.*?(MaxPoints:(?P<points>[0-9]+(\.[0-9]+)?).*)?>)?$",
    ),
}
FORMATS = {"xlsx": "Excel", "csv": "CSV", **{key: lms.name for key, lms in LMSES.items()}}
_CANVAS_IGNORES = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")


@dataclass(frozen=True, slots=True)
class Export:
    """`left_out` and `new_columns` are what the LMS's own download had no place for."""

    content: bytes
    left_out: Sequence[Membership] = ()
    new_columns: Sequence[str] = ()


def export_grades(book: Gradebook, format: str, download: Table | None = None) -> Export:
    """With the LMS's own `download`, the file takes its people, column ids and points."""
    if format not in LMSES:
        return Export(as_xlsx(_in_full(book)) if format == "xlsx" else as_csv(_in_full(book)))
    lms = LMSES[format]
    _refuse_doubles([standing.member for standing in book.standings], lms)
    if download:
        headings, people = _people_in(download, book.standings, lms)
    else:
        headings, people = _people(book.standings, lms)
    columns, new_columns = {}, []
    for place, title in enumerate(_titles(book.outlines)):
        points = book.outlines[place].points
        found = download and _column_in(download, title, points, lms)
        if download and not found:
            if not any(_for_lms(s.grades[place], points, lms) not in (None, "") for _, s in people):
                continue
            new_columns.append(title)
        columns[place] = found or (lms.heading.format(title=title), points)
    rows: list[list[Cell]] = [[*headings, *(heading for heading, _ in columns.values())]]
    if format == "canvas":
        blanks = [""] * (len(headings) - 1)
        rows.append(["Points Possible", *blanks, *(_number(p) for _, p in columns.values())])
    for identity, standing in people:
        marks = (_for_lms(standing.grades[at], points, lms) for at, (_, points) in columns.items())
        rows.append([*identity, *marks])
    if format == "brightspace":
        rows = [[*row, "#" if place else "End-of-Line Indicator"] for place, row in enumerate(rows)]
    listed = {standing.member for _, standing in people}
    left_out = [standing.member for standing in book.standings if standing.member not in listed]
    return Export(as_csv(rows, with_mark=format != "brightspace"), left_out, new_columns)


def _in_full(book: Gradebook) -> list[list[Cell]]:
    words = {"excused": "Excused", "missing": "Missing", "unstarted": "Not started"}
    titles = zip(_titles(book.outlines), book.outlines, strict=True)
    rows: list[list[Cell]] = [
        [
            *("Name", "Surname", "Username", "Email", "Student ID", "Section", "Total (%)"),
            *(f"{category} (%)" for category in book.categories),
            *(f"{title} (out of {as_number(outline.points)})" for title, outline in titles),
        ]
    ]
    for standing in book.standings:
        member, user = standing.member, standing.member.user
        shares = [standing.total, *(subtotal.score for subtotal in standing.subtotals)]
        rows.append(
            [
                *(user.name, user.surname, user.username, user.email),
                *(member.student_id, member.section),
                *(_number(share and 100 * share) for share in shares),
                *(words.get(grade.status) or _number(grade.earned) for grade in standing.grades),
            ]
        )
    return rows


def _number(value: Q | None) -> Decimal | None:
    return None if value is None else Decimal(as_number(value))


def _for_lms(grade: Grade, points: Q, lms: Lms) -> Cell:
    if grade.status == "excused":
        return lms.excused
    return _number(grade.score and grade.score * points)


def _titles(outlines: Sequence[Outline]) -> list[str]:
    """No two alike, or an LMS would put both in one column."""
    seen: Counter[str] = Counter()
    titles = []
    for outline in outlines:
        title = _CANVAS_IGNORES.sub(lambda found: found[0].capitalize(), outline.assignment.title)
        seen[title.casefold()] += 1
        titles.append(f"{title} #{count}" if (count := seen[title.casefold()]) > 1 else title)
    return titles


def _column_in(download: Table, title: str, usual: Q, lms: Lms) -> tuple[str, Q] | None:
    """The LMS's heading for the assignment, and the points that it has it out of."""
    headings = find_layout(download).headings
    possible = next((row for row in download[:5] if row[:1] == ["Points Possible"]), [])
    for place, heading in enumerate(headings):
        if re.sub(lms.decoration, "", heading).casefold() == title.casefold():
            found = re.search(lms.decoration, heading)
            stated = (found and found.groupdict().get("points")) or cell(possible, place)
            is_number = re.fullmatch(r"[0-9]{1,9}([.,][0-9]{1,9})?", stated)
            points = from_decimal(stated.replace(",", ".")) if is_number else None
            return heading, points or usual
    return None


type People = tuple[list[str], list[tuple[list[str], Standing]]]


def _people(standings: Sequence[Standing], lms: Lms) -> People:
    for standing in standings:
        if not any(lms.identity[key](standing.member) for key in lms.keys):
            raise InputError(
                f"{lms.name} could not tell who {standing.member} is, and would refuse the file. "
                f"Import its roster first, or give its own download here."
            )
    rows = [([give(s.member) for give in lms.identity.values()], s) for s in standings]
    return list(lms.identity), rows


def _refuse_doubles(members: Sequence[Membership], lms: Lms) -> None:
    for unused, other in doubles_in(members):
        raise InputError(
            f"{unused} is here twice, as {unused.user.username} and {other.user.username}. "
            f"{lms.name} could take the wrong one's marks. Merge them under People or, if they "
            "are two people, give each a student ID."
        )


def _people_in(download: Table, standings: Sequence[Standing], lms: Lms) -> People:
    """The download's own identity columns, for those of its people who are in the course."""
    layout = find_layout(download)
    if not set(lms.keys) & set(layout.headings) and lms.name != "Moodle":  # Its are translated.
        raise InputError(f"This is not a download from {lms.name}: it has no {lms.keys[0]} column.")
    places = sorted(place for name, place in layout.columns.items() if name != "status")
    by_member = {standing.member: standing for standing in standings}
    rows = [
        ([cell(download[person.row - 1], place) for place in places], by_member[member])
        for person, member in Directory(by_member).match(read_people(download, layout))
        if member
    ]
    if not rows:
        raise InputError("None of your students is in this download.")
    return [layout.headings[place] for place in places], rows
