import io
import re
from zipfile import ZipFile

import pytest
from django.urls import reverse
from pypdf import PdfReader

from courses.errors import Refused
from courses.models import User
from engine.errors import InputError
from engine.rationals import Q
from exercises.actions.authoring import save_template
from exercises.actions.drawing import start_test
from exercises.actions.printing import prepare_papers
from exercises.models import Attempt, Paper
from priorly.exports.banks import export
from priorly.exports.paper import Sheet, as_pdf
from tests.live.processes import need_fonts
from tests.priorly.test_command import SCREENING_FILE, run
from tests.priorly.test_question_exports import EVERY
from tests.support import ONE_SLIP, RIGHT, SCREENING, at, grade, key_of, problem


def pages(pdf):
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


@pytest.fixture
def exam(cast, client, clock):
    client.force_login(cast.instructor)
    dates = {"due_at": at("2 Mar 12:00"), "late_until": at("3 Mar 12:00")}
    return cast.assign(SCREENING, "kind: bayes", type="exam", **dates)


def type_in(client, paper, *answers, **more):
    fields = {
        f"answer-{item}-{step}": text
        for item, some in zip(paper.variants, answers, strict=False)
        for step, text in some.items()
    }
    return client.post(reverse("paper", args=[paper.pk]), fields | more, follow=True).text


def test_each_student_has_their_own_sheet_and_the_key_is_apart(cast, exam, client):
    def printed():
        reply = client.post(reverse("print_papers", args=[exam.pk]), {"size": "a4", "spares": 1})
        return [
            pages(ZipFile(io.BytesIO(reply.content)).read(f"{n}.pdf")) for n in ("sheets", "key")
        ]

    sheets, key = printed()
    assert printed() == [sheets, key]
    assert len(sheets) == 3 * 2
    papers = prepare_papers(exam, 1)
    for paper, front, name in zip(papers, sheets[::2], ["Sam", "Cleo", "Name"], strict=True):
        assert (str(paper) in front, name in front) == (True, True)
    assert len({paper.problems[1][2] for paper in papers}) == 3
    assert not re.search("217|0.0876|0.1085", " ".join(sheets))
    assert re.search(r"0\.0876.*Inverse", " ".join(key), re.DOTALL)
    assert not Attempt.objects.exists()
    turnout = client.get(reverse("assignment", args=[exam.pk])).context["turnout"]
    assert (len(turnout["On paper"]), turnout["Not started"]) == (2, [])


def test_a_typed_in_sheet_is_marked_like_any_other_and_can_be_corrected(cast, exam, client, clock):
    paper, *_ = prepare_papers(exam, 0)
    clock("9 Mar 09:00")
    client.force_login(cast.assistant)
    found = client.get(reverse("papers", args=[exam.pk]), {"code": f" {str(paper).lower()}"})
    assert found.url == reverse("paper", args=[paper.pk])
    second = key_of(list(paper.variants.values())[1].problem)
    page = type_in(client, paper, RIGHT | {"alarm": "0.0.9"}, second)
    assert ("Question 1, step 2" in page, 'value="19/217"' in page) == (True, True)
    assert not Attempt.objects.exists()
    for answers, score in (RIGHT, 1), (RIGHT, 1), (ONE_SLIP, Q(7, 8)), ({}, Q(1, 2)):
        type_in(client, paper, answers, second)
        assert grade(cast, exam).score == score
    assert Attempt.objects.count() == 1
    assert "0.0095" in cast.member().log.all()[1].text


def test_nobody_sits_it_both_ways(cast, exam):
    assert len(prepare_papers(exam, 0, "sam")) == 1
    with pytest.raises(Refused, match="on paper"):
        start_test(exam, cast.student)
    assert start_test(exam, cast.classmate).is_running
    assert [paper.member.user for paper in prepare_papers(exam, 0)] == [cast.student]
    assert len(prepare_papers(exam, 0, "cleo")) == 1


def test_a_student_is_told_that_their_sheet_is_not_yet_typed_in(cast, exam, client, clock):
    prepare_papers(exam, 0, "sam")
    client.force_login(cast.student)
    page = client.get(reverse("assignment", args=[exam.pk])).text
    assert ("You sit this on paper" in page, "Start the exam" in page) == (True, False)
    clock("9 Mar 09:00")
    assert "has not been typed in" in grade(cast, exam, as_student=True).explanation
    assert "Nothing was handed in" in grade(cast, exam, cast.classmate).explanation


def test_a_spare_sheet_needs_an_owner(cast, exam, client):
    *_, spare = prepare_papers(exam, 1)
    assert "just one student" in type_in(client, spare, RIGHT)
    type_in(client, spare, RIGHT, student="cleo")
    assert grade(cast, exam, cast.classmate).score == Q(1, 2)
    client.post(reverse("print_papers", args=[exam.pk]), {"discard": ""})
    assert Paper.objects.get().member.user == User.objects.get(username="cleo")


def test_names_print_in_any_script_and_are_never_code():
    need_fonts()
    names = ["Әлия Серікова", "王小明", "김민준", "Nguyễn Thị", '#panic("x") $a$ *b* \\']
    sheets = [Sheet("A", name, [(problem(SCREENING), "")]) for name in [*names, "محمد", "प्रिया"]]
    for name, page in zip(names, pages(as_pdf("T", sheets))[::2], strict=False):
        assert name in page
    with pytest.raises(InputError, match="No font on this machine"):
        as_pdf("T", [Sheet("A", "\U0010fffd", [])])


def test_every_kind_prints():
    made = export("All", EVERY, "pdf", 1)
    for pdf in made.content, made.key:
        assert len(re.findall(r"seed \d+", " ".join(pages(pdf)))) == len(EVERY)


def test_the_command_writes_the_key_beside_the_sheets(tmp_path):
    run(
        "export", SCREENING_FILE, "--format", "pdf", "--variants", 3, "--out", tmp_path / "test.pdf"
    )
    assert {f.name: len(pages(f.read_bytes())) for f in tmp_path.iterdir()} == {
        "test.pdf": 6,
        "test-key.pdf": 3,
    }


def test_every_sheets_pages_count_from_one_and_come_in_pairs():
    long = [(problem("kind: enumeration"), "")] * 3
    sheets = [Sheet(f"S{n}", "", long[: n % 3 + 1]) for n in range(12)]
    footers = [re.search(r"(S\d+) · (\d+)", page).groups() for page in pages(as_pdf("T", sheets))]
    for sheet in sheets:
        numbers = [int(number) for code, number in footers if code == sheet.code]
        assert numbers == list(range(1, len(numbers) + 1))
        assert len(numbers) in (2, 4, 6)


def test_a_sheet_typed_in_after_a_correction_is_marked_by_it(cast, client, clock):
    client.force_login(cast.instructor)
    source = "{kind: custom, values: {p: 0.2}, steps: [{id: both, formula: p + p}]}"
    exam = cast.assign(source, type="exam", due_at=at("2 Mar 12:00"))
    first, second = prepare_papers(exam, 0)
    [template] = exam.templates
    save_template(template, source.replace("p + p", "p * p"), cast.instructor, 10)
    assert "earlier version" not in type_in(client, first, {"both": "0.04"})
    assert grade(cast, exam, first.member.user).score == 1
    save_template(template, source.replace("0.2", "0.3"), cast.instructor, 10)
    assert "earlier version" in type_in(client, second, {"both": "0.04"})


def test_a_reprint_has_no_more_spares_than_are_asked_for(cast, exam):
    assert [len(prepare_papers(exam, n, "Sam")) for n in (3, 0, 1)] == [4, 1, 2]
