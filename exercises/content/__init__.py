"""A course's content as plain files, fit for git. The built-in course is such a folder.

    01-first-chapter/chapter.md        "# Title", a paragraph of summary, and then the text
    01-first-chapter/picture.png       pictures and networks lie beside what uses them
    01-first-chapter/homework/*.yaml   a folder for each assignment, with its problems in order
    01-first-chapter/quiz/assignment.yaml   its settings, where they are not the usual ones
    assignments/NAME/                  assignments in no chapter
    problems/*.yaml                    problems that are not assigned

A comment on a template's first line is its name.
"""

import re
from pathlib import Path, PurePosixPath

from courses.models import Chapter
from exercises.models import Assignment

type Files = dict[PurePosixPath, bytes]

BUILT_IN = Path(__file__).parent.parent / "builtin"
CHAPTER, SETTINGS, UNASSIGNED, NO_CHAPTER = (
    "chapter.md",
    "assignment.yaml",
    "problems",
    "assignments",
)
NO_SUMMARY = "<!-- -->"  # Stands in for one, so that the first paragraph is not taken for it.
STORED_SETTINGS = ("title", "type", *Assignment.RULES)  # Dates and weights belong to a term.
POINTS, POOLS = "problem_points", "pools"


def usual_assignment(folder: str, chapter_number: int | None, type: str = "") -> Assignment:
    """What a folder stands for, where its settings say nothing else."""
    named = (t for t in ("quiz", "exam") if t in re.findall("[a-z]+", folder.lower()))
    usual = Assignment.preset(type or next(named, Assignment.Type.HOMEWORK))
    usual.title = f"{usual.get_type_display()} {chapter_number}" if chapter_number else folder
    return usual


def chapter_text(chapter: Chapter) -> str:
    return f"# {chapter.title}\n\n{chapter.summary or NO_SUMMARY}\n\n{chapter.body}"
