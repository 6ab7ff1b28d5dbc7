import csv
import io
import json
from dataclasses import asdict

import openpyxl
import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from courses.actions.enrolling import join_course
from courses.actions.rosters import import_roster
from courses.models import User
from courses.queries import students_of
from courses.rosters.columns import find_layout
from courses.rosters.matching import Directory
from courses.rosters.planning import plan_import
from courses.rosters.reading import Person, read_people
from courses.rosters.tables import read_table
from engine.errors import InputError
from engine.rationals import Q
from grader.actions.submitting import submit_answers
from tests.support import CASES, ONE_SLIP, grade

ROSTERS = CASES / "rosters"
EXPECTED = json.loads((ROSTERS / "expected.json").read_text(encoding="utf-8"))
JOSE = Person("José Muñoz", "jm@example.edu", section="A")


def people(data, **options):
    table = read_table(data.encode() if isinstance(data, str) else data)
    return read_people(table, find_layout(table, **options))


def workbook(rows, formats=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for place, number_format in formats:
        book.active[place].number_format = number_format
    book.save(file)
    return file.getvalue()


def load(cast, text, drop_others=False):
    plan = import_roster(cast.course, people(text), cast.instructor, drop_others=drop_others)
    return [change.outcome for change in plan.changes]


@pytest.mark.parametrize("as_workbook", [False, True])
@pytest.mark.parametrize("name", EXPECTED)
def test_every_layout(name, as_workbook):
    data = (ROSTERS / name).read_bytes()
    found = people(workbook(read_table(data)) if as_workbook else data)
    assert [
        {key: asdict(person)[key] or None for key in wanted}
        for person, wanted in zip(found, EXPECTED[name], strict=True)
    ] == EXPECTED[name]


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nNAME;E-MAIL;Group\nJosé Muñoz;JM@example.edu;A",
        "Spring term\n\nName\tEmail\tSection\nMuñoz, José\tjm@example.edu\tA\n\nTotal: 1\t\t",
        'Name, Email, Section\n"Muñoz, José", jm@example.edu, A\nName, Email, Section',
        "Vorname;Name;E-Mail-Adresse;Gruppe\nJose\u0301;Mun\u0303oz;jm@example.edu;A",
        "Email|Section\nJosé Muñoz <jm@example.edu>|A\njm@example.edu|B",
    ],
)
def test_as_people_type_it(text):
    assert people(text) == [JOSE]


def test_pasted_lines_need_no_headings():
    assert people("Muñoz, José <jm@example.edu>\nzo@example.edu\nal@example.edu") == [
        Person("José Muñoz", "jm@example.edu"),
        Person(email="zo@example.edu"),
        Person(email="al@example.edu"),
    ]
    assert people("José Muñoz\nZoë Ng") == [Person("José Muñoz"), Person("Zoë Ng")]
    assert people("Zoë Ng, zo@example.edu") == [Person("Zoë Ng", "zo@example.edu")]


def test_a_lone_name_is_a_student_and_a_lone_note_is_not():
    found = people("Name,Email,Section\nJo Bloggs,,\nExported on 4 March 2027,,")
    assert found == [Person("Jo Bloggs")]


def test_a_workbooks_ids_are_as_shown():
    data = workbook([["Name", "Student ID"], ["A B", 417], ["C D", 1e10]], [("B2", "00000")])
    assert [person.student_id for person in people(data)] == ["00417", "10000000000"]


def test_unknown_columns_can_be_mapped():
    text = "Etunimi;Sukunimi;Tunnus\nAino;Virtanen;avirta"
    with pytest.raises(InputError, match=r"which column.*“Etunimi”"):
        people(text)
    chosen = {"first_name": "etunimi", "last_name": "2", "username": "Tunnus"}
    assert people(text, chosen=chosen) == [Person("Aino Virtanen", username="avirta")]


@pytest.mark.parametrize(
    ("data", "line", "message"),
    [
        ("Name,Email\nA B,a@b.edu\nC D,cd at b.edu", 3, "not an email address"),
        ("Name,ID\nA B,7\nC D,007", 3, "Rows 2 and 3 share"),
        ("Name,ID\nA B,1.23E+11", 2, "rounded the ID"),
        ("Name,Email\n", None, "nobody"),
        (b"\xd0\xcf\x11\xe0....", None, "Save it as .xlsx"),
        (b"PK\x03\x04 and no more", None, "damaged"),
        pytest.param("Name\n" + "A B\n" * 20_002, None, "20,000 rows", id="too long"),
    ],
)
def test_what_cannot_be_read_is_named(data, line, message):
    with pytest.raises(InputError, match=message) as caught:
        people(data)
    assert caught.value.line == line


@given(
    st.lists(
        st.from_regex(r"[A-ZÄ][a-zé’\"]{1,6} [A-Z][a-z;|]{1,6}", fullmatch=True),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.permutations(range(3)),
)
def test_whatever_a_csv_writer_writes_is_read_back(names, separator, encoding, order):
    rows = [[name, f"s{n}@example.edu", f"00{n}1"] for n, name in enumerate(names)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [row[column] for column in order] for row in [["Name", "Email", "ID"], *rows]
    )
    found = people(text.getvalue().encode(encoding))
    assert [[p.name, p.email, p.student_id] for p in found] == rows


@pytest.mark.parametrize("name", EXPECTED)
def test_importing_twice_changes_nothing(cast, name):
    data = (ROSTERS / name).read_bytes()
    assert load(cast, data) == ["added"] * 2
    before = cast.course.log.count(), list(cast.course.memberships.values())
    assert load(cast, data) == ["unchanged"] * 2
    assert (cast.course.log.count(), list(cast.course.memberships.values())) == before


def test_the_same_person_in_another_layout_is_one_person(cast):
    for name in "plain.csv", "canvas.csv", "brightspace.csv", "blackboard.xls", "moodle.csv":
        load(cast, (ROSTERS / name).read_bytes())
    [jose] = cast.course.memberships.filter(user__name="José Muñoz")
    assert (jose.user.email, jose.student_id, jose.lms_id) == ("jmunoz@example.edu", "00417", "101")
    assert students_of(cast.member(cast.instructor)).count() == 2 + 3
    assert load(cast, "Name,ID\nJosé Muñoz,417") == ["unchanged"]


def test_a_preview_changes_nothing_and_says_who_would_go(cast):
    found = people("Name,Username,Section\nSam,sam,b\nNew Comer,new,C\nAda,ada,A")
    plan = plan_import(cast.course, found, cast.instructor)
    assert [change.outcome for change in plan.changes] == ["changed", "added"]
    assert "Section: A → B" in plan.changes[0].details
    assert plan.absent == [cast.member(cast.classmate)]
    assert (cast.member().section, User.objects.count()) == ("A", 5)


def test_a_student_who_drops_and_returns_keeps_their_work(cast, client):
    variant = cast.variant()
    submit_answers(variant, ONE_SLIP)
    client.force_login(cast.student)
    url = reverse("variant", args=[variant.pk])
    load(cast, "Username\ncleo", drop_others=True)
    assert client.get(url).status_code == 404
    assert cast.member(cast.assistant).dropped_at is None
    assert load(cast, "Username\nsam") == ["returned"]
    assert client.get(url).status_code == 200
    assert grade(cast, variant.item.assignment).score == Q(3, 4)


def test_a_roster_cannot_take_over_or_confuse_another_courses_account(cast):
    elsewhere = cast.outsider.memberships.get().course
    join_course(elsewhere, cast.student)
    join_course(elsewhere, User.objects.create(username="jo", name="Jo March"))
    load(cast, "Name,Username,Email\nSam,sam,ada@example.edu\nJo Bloggs,jo,")
    assert User.objects.get(username="sam").email == ""
    assert cast.course.memberships.get(lms_username="jo").user.username == "jo2"


def test_a_mistyped_id_gives_nobody_anothers_work(cast):
    load(cast, "Name,Username,ID\nSam,sam,7")
    with pytest.raises(InputError, match="belongs to Sam"):
        load(cast, "Name,Username,ID\nJo Bloggs,jo,7")
    assert load(cast, "Name,Username,ID\nAlex Renamed,sam,7") == ["changed"]


def test_a_pasted_list_names_students_in_any_way(cast):
    load(cast, "Name,Email,ID\nJosé Muñoz,jm@example.edu,00417\nSam,other@example.edu,9")
    directory = Directory(students_of(cast.member(cast.instructor)))
    for text in "Muñoz, José", "417", "José <JM@example.edu>", "josé muñoz\t00417":
        assert [str(member) for member in directory.listed_in(text)] == ["José Muñoz"]
    assert len(directory.listed_in("cleo, Muñoz, José")) == 2
    assert len(directory.listed_in("cleo, 417;\n\n9\ncleo")) == 3
    with pytest.raises(InputError, match="“Nobody”"):
        directory.listed_in("cleo\nNobody")


def test_a_registrars_status_column_leaves_out_those_who_have_left(cast):
    load(cast, "Name,Email\nBo Li,bo@example.edu")
    listed = people(
        "Name,Email,Class Section,Enrollment Status\n"
        "Ada Byron,ada@example.edu,A,Dropped\n"
        "Ada Byron,ada@example.edu,B,Enrolled\n"
        "Bo Li,bo@example.edu,A,WITHDRAWN\n"
        "Cy Oh,cy@example.edu,A,Active\n"
        "Di Wu,di@example.edu,A,W\n"
        "Ed Ng,ed@example.edu,A,Waiting\n"
    )
    plan = import_roster(cast.course, listed, cast.instructor, drop_others=False)
    assert [(str(c.member), c.outcome) for c in plan.changes] == [
        ("Ada Byron", "added"),
        ("Bo Li", "dropped"),
        ("Cy Oh", "added"),
    ]
    assert [str(person) for person in plan.leavers] == ["Di Wu", "Ed Ng"]
    enrolled = {str(member): member.section for member in students_of(cast.member(cast.instructor))}
    assert (enrolled["Ada Byron"], "Bo Li" in enrolled) == ("B", False)


def test_a_section_that_has_lost_its_zeros_is_the_same_section(cast):
    load(cast, "Name,Email,Section\nBo Li,bo@example.edu,002")
    load(cast, "Name,Email,Section\nBo Li,bo@example.edu,2\nCy Oh,cy@example.edu,2")
    assert cast.course.memberships.filter(section="002").count() == 2


def test_a_middle_name_can_be_left_out_unless_two_people_then_match(cast):
    load(cast, 'Name,ID\n"Brown, Tyler J.",1\nMaría José Álvarez,2\nAl B. Li,3\nAl C. Li,4')
    directory = Directory(students_of(cast.member(cast.instructor)))
    found = directory.listed_in("Tyler Brown, maria alvarez")
    assert [member.student_id for member in found] == ["1", "2"]
    with pytest.raises(InputError, match="could be"):
        directory.only("Al Li")
