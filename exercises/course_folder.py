"""Loads a course's content from a folder of Markdown and YAML.

Each subfolder is a chapter: `chapter.md`, and a template for each file in `homework/` and `quiz/`.
"""

import re
from pathlib import Path

from django.db import transaction

from courses.actions import create_course
from courses.models import Chapter, Course, User
from exercises.actions.authoring import save_assignment, save_template
from exercises.models import Assignment, ProblemTemplate

BUILT_IN = Path(__file__).parent / "builtin"


@transaction.atomic
def start_course(title: str, instructor: User, *, built_in: bool) -> Course:
    course = create_course(title, instructor)
    if built_in:
        import_folder(course, BUILT_IN)
    return course


@transaction.atomic
def import_folder(course: Course, folder: Path) -> None:
    for number, file in enumerate(sorted(folder.glob("*/chapter.md")), 1):
        heading, summary, body = file.read_text(encoding="utf-8").split("\n\n", 2)
        chapter = Chapter.objects.create(
            course=course,
            number=number,
            title=heading.removeprefix("# "),
            summary=" ".join(summary.split()),
            body=body,
        )
        for type in Assignment.Type:
            sources = sorted((file.parent / type.value).glob("*.yaml"))
            if templates := [_import_template(course, source) for source in sources]:
                title = f"{type.label} {number}"
                save_assignment(
                    Assignment(course=course, chapter=chapter, title=title, type=type), templates
                )


def _import_template(course: Course, file: Path) -> ProblemTemplate:
    """A comment on the first line names the template, and leaves its stories their own titles."""
    source = file.read_text(encoding="utf-8")
    name = re.match(r"# (.+)", source)
    return save_template(ProblemTemplate(course=course, name=name[1] if name else ""), source, None)
