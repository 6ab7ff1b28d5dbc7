from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from django.utils.text import slugify

from courses.models import Course
from engine.templates.documents import write_yaml
from exercises.content import (
    CHAPTER,
    NO_CHAPTER,
    POINTS,
    POOLS,
    SETTINGS,
    STORED_SETTINGS,
    UNASSIGNED,
    Files,
    chapter_text,
    usual_assignment,
)
from exercises.files import PICTURE, base_name, current_files
from exercises.models import Assignment, Item, ProblemTemplate


def export_course(course: Course) -> Files:
    """Its chapters, problems, assignments and files. Nothing about any student."""
    files: Files = {}
    uploads = current_files(course.pk)
    assignments = list(
        course.assignments.prefetch_related("items__template__current__network_file")
    )
    for chapter in course.chapters.all():
        folder = PurePosixPath(_numbered(chapter.number, chapter.title))
        files[folder / CHAPTER] = chapter_text(chapter).encode()
        for name in uploads.keys() & {
            base_name(found[2]) for found in PICTURE.finditer(chapter.body)
        }:
            files[folder / name] = bytes(uploads[name].content)
        own = [assignment for assignment in assignments if assignment.chapter_id == chapter.pk]
        files |= _assignments(own, folder, chapter.number)
    loose = [assignment for assignment in assignments if assignment.chapter_id is None]
    files |= _assignments(loose, PurePosixPath(NO_CHAPTER), None)
    unassigned = course.templates.filter(items=None).select_related("current")
    files |= _templates(unassigned, PurePosixPath(UNASSIGNED))
    for name in uploads.keys() - {path.name for path in files}:
        files[PurePosixPath(name)] = bytes(uploads[name].content)
    return files


def _numbered(number: int, name: str) -> str:
    return f"{number:02}-{slugify(name)[:50]}".rstrip("-")


def _assignments(
    assignments: Sequence[Assignment], parent: PurePosixPath, number: int | None
) -> Files:
    files: Files = {}
    is_usual = [assignment.type for assignment in assignments] in (
        ["homework", "quiz"],
        ["homework"],
        ["quiz"],
    )
    for place, assignment in enumerate(assignments, 1):
        folder = parent / (
            assignment.type if is_usual and number else _numbered(place, assignment.title)
        )
        items = list(assignment.items.all())
        if settings := _settings(assignment, items, folder.name, number):
            files[folder / SETTINGS] = write_yaml(settings).encode()
        files |= _templates((item.template for item in items), folder)
    return files


def _settings(
    assignment: Assignment, items: list[Item], folder: str, number: int | None
) -> dict[str, object]:
    """Those that the folder's name and the type do not already imply."""
    usual = usual_assignment(folder, number, assignment.type)
    usual.type = usual_assignment(folder, number).type
    settings = {
        key: "none" if value is None else value
        for key in STORED_SETTINGS
        if (value := getattr(assignment, key)) != getattr(usual, key)
    }
    files = {f"{_numbered(n, item.template.name)}.yaml": item for n, item in enumerate(items, 1)}
    points = {name: item.points for name, item in files.items() if item.points is not None}
    pools = {name: item.pool for name, item in files.items() if item.pool}
    return settings | {key: given for key, given in [(POINTS, points), (POOLS, pools)] if given}


def _templates(templates: Iterable[ProblemTemplate], folder: PurePosixPath) -> Files:
    files: Files = {}
    for place, template in enumerate(templates, 1):
        version = template.version
        files[folder / f"{_numbered(place, template.name)}.yaml"] = (
            f"# {template.name}\n{version.source}".encode()
        )
        if version.network_file:
            files[folder / version.network_file.name] = bytes(version.network_file.content)
    return files
