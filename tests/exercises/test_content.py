from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

import pytest
from django.urls import reverse

from courses.actions.founding import create_course
from courses.models import Chapter
from engine.errors import InputError
from exercises.actions.assigning import save_assignment
from exercises.actions.chapters import move_chapter, save_chapter
from exercises.actions.uploading import save_file
from exercises.content import BUILT_IN
from exercises.content.exporting import export_course
from exercises.content.importing import import_course
from exercises.content.packing import read_folder, read_zip, write_zip
from exercises.models import Assignment, TemplateVersion
from tests.support import CASES, CHOICE, SCREENING

GIF = b"GIF89a\x01\x00\x01\x00\x00\x00\x00;"


def everything(course):
    return (
        list(course.chapters.values_list("number", "title", "summary", "body")),
        sorted(
            course.templates.values_list("name", "current__source", "current__network_file__name"),
            key=str,
        ),
        sorted(
            (
                a.title,
                a.type,
                a.chapter and a.chapter.title,
                a.tries,
                a.hints,
                [t.name for t in a.templates],
            )
            for a in course.assignments.all()
        ),
        {file.name: bytes(file.content) for file in course.files.all()},
    )


@pytest.fixture
def course(cast):
    course = cast.course
    save_file(course, "garden.bif", (CASES / "networks" / "garden.bif").read_bytes())
    save_file(course, "my plot.gif", GIF)
    save_file(course, "unused.gif", GIF)
    first = save_chapter(
        Chapter(course=course, title="Ça va?", body="Text first.\n\n![A plot](my-plot.gif)")
    )
    move_chapter(
        save_chapter(Chapter(course=course, title="Before", summary="Short.", body="$x$")), 1
    )
    shared, on_file = (
        cast.template("# A note\n" + SCREENING),
        cast.template("kind: joint_entry\nnetwork: garden.bif"),
    )
    cast.template(CHOICE)
    save_assignment(
        Assignment(course=course, chapter=first, title="Quiz warm-up", tries=5, hints=False),
        [shared, on_file],
    )
    save_assignment(Assignment(course=course, chapter=first, title="no", type="quiz"), [on_file])
    save_assignment(Assignment(course=course, title="Extra"), [shared])
    return course


def test_a_course_goes_through_a_zip_unchanged_and_importing_again_changes_nothing(cast, course):
    copy, archive = create_course("Copy", cast.instructor), write_zip(export_course(course))
    for _ in range(2):
        import_course(copy, read_zip(BytesIO(archive)), cast.instructor)
        assert everything(copy) == everything(course)
    assert TemplateVersion.objects.filter(template__course=copy).count() == 3
    assert write_zip(export_course(copy)) == archive


def test_the_built_in_course_is_such_a_folder(cast):
    for _ in range(2):
        import_course(cast.course, read_folder(BUILT_IN), None)
    copy = create_course("Copy", cast.instructor)
    import_course(copy, export_course(cast.course), None)
    assert everything(copy) == everything(cast.course)
    assert cast.course.templates.count() == len(list(BUILT_IN.rglob("*.yaml")))


def test_a_zip_as_windows_or_a_mac_makes_it(cast, course):
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, content in export_course(course).items():
            is_text = path.suffix in (".md", ".yaml")
            archive.writestr(
                f"My course\\{path}",
                content.decode().replace("\n", "\r\n").encode("utf-8-sig") if is_text else content,
            )
            archive.writestr(f"__MACOSX/._{path.name}{len(archive.namelist())}.yaml", b"\0")
    copy = create_course("Copy", cast.instructor)
    import_course(copy, read_zip(buffer), None)
    assert everything(copy) == everything(course)


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("1/homework/b.yaml", "# Name\nkind: bayes\npriour: 1%", r"1/homework/b.yaml:3: .*“prior”"),
        ("1/homework/assignment.yaml", "tries: many", "assignment.yaml: tries"),
        ("1/homework/assignment.yaml", "trys: 2", "Did you mean “tries”"),
        ("2/chapter.md", "No title", "2/chapter.md:1: A chapter starts"),
        (
            "1/homework/b.yaml",
            "kind: gibbs\nnetwork: ../../etc/asia.bif",
            "no uploaded network “asia.bif”",
        ),
    ],
)
def test_a_fault_names_its_file_and_nothing_is_imported(cast, name, text, complaint):
    files = {
        "1/chapter.md": "# One\n\nSum.\n\nText",
        "1/homework/a.yaml": "kind: bayes",
        name: text,
    }
    with pytest.raises(InputError, match=complaint):
        import_course(cast.course, {PurePosixPath(n): t.encode() for n, t in files.items()}, None)
    assert everything(cast.course) == ([], [], [], {})


def test_what_is_no_zip_or_unfolds_too_far_is_refused(monkeypatch):
    with pytest.raises(InputError, match="not a zip"):
        read_zip(BytesIO(b"PK nonsense"))
    monkeypatch.setattr("exercises.content.packing.MOST_BYTES", 1000)
    with pytest.raises(InputError, match="A course can have"):
        read_zip(BytesIO(write_zip({PurePosixPath("a.yaml"): b" " * 2000})))


def test_students_get_pictures_and_no_other_file(cast, course, client):
    client.force_login(cast.student)
    address = reverse("picture", args=[course.pk, "my-plot.gif"])
    assert (
        f'src="{address}"' in client.get(reverse("chapter", args=[course.chapters.last().pk])).text
    )
    assert client.get(address).content == GIF
    assert client.get(reverse("picture", args=[course.pk, "garden.bif"])).status_code == 404
    with pytest.raises(InputError, match="PNG, JPEG"):
        save_file(course, "drawing.svg", b"<svg onload='x'/>")


def test_the_api_writes_chapters_and_moves_content(cast, course, client):
    client.force_login(cast.instructor)
    copy = create_course("Copy", cast.instructor)
    archive = BytesIO(client.get(reverse("api:content", args=[course.pk])).content)
    assert client.post(reverse("api:content", args=[copy.pk]), {"file": archive}).status_code == 204
    assert everything(copy) == everything(course)
    address = reverse("api:chapters", args=[copy.pk])
    client.post(address, {"title": "First", "body": "Hello", "number": 1}, "application/json")
    assert [chapter.title for chapter in copy.chapters.all()] == ["First", "Before", "Ça va?"]
    faulty = client.post(
        address, {"title": "Bad", "body": "a\n\n```example e\nkind: bays\n```"}, "application/json"
    )
    assert (faulty.status_code, faulty.json()["line"]) == (400, 4)


def test_a_chapter_changed_meanwhile_is_not_overwritten_unseen(cast, course, client):
    client.force_login(cast.instructor)
    chapter = course.chapters.first()
    address = reverse("edit_chapter", args=[chapter.pk])
    mine = {
        "title": "Before",
        "body": "Mine",
        "save": "",
        "seen": client.get(address).context["seen"],
    }
    chapter.body = "Theirs"
    save_chapter(chapter)
    page = client.post(address, mine)
    assert ("<del>-Theirs</del>" in page.text, course.chapters.first().body) == (True, "Theirs\n")
    client.post(address, mine | {"seen": page.context["seen"]})
    assert course.chapters.first().body == "Mine\n"
