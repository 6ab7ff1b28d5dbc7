import csv
import io
import re
from base64 import b64decode

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from courses.models import Membership, User
from exercises.actions.drawing import open_problem
from grader.actions.overriding import rule_on
from grader.actions.submitting import submit_answers
from tests.support import CASES, ONE_SLIP, SCREENING, at

FORMULA = '=HYPERLINK("http://example.org")'


@pytest.fixture
def export(cast, client, clock):
    """José has 3/4 of Quiz 1, and Zoë is excused. Both miss the second, and the third is not due."""
    people = {
        cast.student: ("José Muñoz", "jmunoz", "00417", "101"),
        cast.classmate: ("Zoë O’Neil", "zoneil", "00522", "102"),
    }
    for user, (name, login, student_id, lms_id) in people.items():
        user.name, user.email = name, f"{login}@example.edu"
        user.save()
        cast.member(user, lms_username=login, student_id=student_id, lms_id=lms_id)
    first = cast.assign(SCREENING, title="Quiz 1", points=6)
    cast.assign(SCREENING, title="Final Score", due_at=at("2 Mar 09:00"))
    cast.assign(SCREENING, title="quiz 1", due_at=at("9 Mar 09:00"))
    submit_answers(open_problem(first.items.get(), cast.student), ONE_SLIP)
    rule_on(first, cast.member(cast.classmate), cast.instructor, is_excused=True, reason="Ill")
    clock("3 Mar 09:00")
    client.force_login(cast.instructor)

    def download(format, own=None):
        body = {"format": format}
        if own:
            body["download"] = SimpleUploadedFile(own, (CASES / "rosters" / own).read_bytes())
        reply = client.post(reverse("export_grades", args=[cast.course.pk]), body)
        if held := re.search('base64,([^"]+)', "" if format == "xlsx" else reply.text):
            download.warning = reply.text
            assert "export-form" not in reply.text, "sent again, the form would lack its upload"
            return b64decode(held[1]).decode("utf-8-sig").splitlines()
        if "Content-Disposition" not in reply:
            return reply.text
        return reply.content if format == "xlsx" else reply.content.decode("utf-8-sig").splitlines()

    return download


def test_a_spreadsheet_keeps_missing_excused_and_not_due_apart(export):
    assert export("csv") == [
        "Name,Surname,Username,Email,Student ID,Section,Total (%),Homework (%),Quiz 1 (out of 6),Final score (out of 5),quiz 1 #2 (out of 5)",
        "José Muñoz,Muñoz,sam,jmunoz@example.edu,00417,A,40.91,40.91,4.5,Missing,",
        "Zoë O’Neil,O’Neil,cleo,zoneil@example.edu,00522,B,0,0,Excused,Missing,",
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(export("xlsx"))).active
    assert [cell.value for cell in sheet[2]][4:] == [
        "00417",
        "A",
        40.91,
        40.91,
        4.5,
        "Missing",
        None,
    ]


def test_each_lms_gets_its_own_layout(export):
    assert export("canvas") == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1,Final score,quiz 1 #2",
        "Points Possible,,,,,6,5,5",
        "José Muñoz,101,00417,jmunoz,A,4.5,0,",
        "Zoë O’Neil,102,00522,zoneil,B,EX,0,",
    ]
    assert export("moodle")[:2] == [
        "Email address,ID number,Quiz 1,Final score,quiz 1 #2",
        "jmunoz@example.edu,00417,4.5,0,",
    ]
    assert export("blackboard")[1] == "Muñoz,José,jmunoz,00417,4.5,0,"
    assert export("brightspace")[:2] == [
        "OrgDefinedId,Username,Quiz 1 Points Grade,Final score Points Grade,quiz 1 #2 Points Grade,End-of-Line Indicator",
        "#00417,#jmunoz,4.5,0,,#",
    ]


def test_the_lmss_own_download_gives_its_people_ids_and_points(export):
    assert export("canvas", "canvas.csv")[:3] == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (501),Final score",
        "Points Possible,,,,,10,5",
        '"Muñoz, José",101,00417,jmunoz,Lab A,7.5,0',
    ]
    assert export("blackboard", "blackboard.xls") == [
        "Last Name,First Name,Username,Student ID,Quiz 1 [Total Pts: 10 Score] |123456,Final score",
        "Muñoz,José,jmunoz,00417,7.5,0",
    ]
    assert re.search("left out:</b> Zoë.*new ones:</b> Final score.<", export.warning, re.DOTALL)
    assert (
        export("brightspace", "brightspace.csv")[1]
        == "#00417,#jmunoz,Muñoz,José,jmunoz@example.edu,7.5,0,#"
    )
    assert "Last downloaded" not in export("moodle", "moodle.csv")[0]
    assert "not a download from Canvas" in export("canvas", "moodle.csv")


def test_a_file_that_moodle_would_refuse_is_not_made(export):
    User.objects.update(email="")
    Membership.objects.update(student_id="")
    assert "could not tell who José Muñoz is" in export("moodle")


def test_nobodys_text_becomes_a_formula(cast, export):
    User.objects.update(name=FORMULA)
    cast.course.assignments.update(title=FORMULA)
    Membership.objects.update(section=FORMULA, student_id=FORMULA)
    for format in "csv", "canvas", "moodle", "blackboard", "brightspace":
        cells = [cell for row in csv.reader(export(format)) for cell in row]
        assert any("HYPERLINK" in cell for cell in cells)
        assert not any(cell.startswith("=") for cell in cells)
    sheet = openpyxl.load_workbook(io.BytesIO(export("xlsx"))).active
    assert (sheet["A2"].value, sheet["A2"].data_type) == (FORMULA, "s")
