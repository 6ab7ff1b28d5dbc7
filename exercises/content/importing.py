"""Brings files into a course. What has the same name is updated, and nothing is ever removed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from courses.actions.founding import create_course
from courses.models import Chapter, Course, User
from engine.errors import InputError, unknown
from engine.files import decode
from engine.templates.documents import read_yaml
from exercises.actions.assigning import save_assignment
from exercises.actions.authoring import save_template
from exercises.actions.chapters import save_chapter
from exercises.actions.uploading import save_file
from exercises.content import (
    BUILT_IN,
    CHAPTER,
    NO_SUMMARY,
    POINTS,
    POOLS,
    SETTINGS,
    STORED_SETTINGS,
    UNASSIGNED,
    Files,
    usual_assignment,
)
from exercises.content.packing import read_folder
from exercises.models import Assignment, ProblemTemplate

# A course has a hundred templates or more, so each gets a shorter check than in the editor.
VARIANTS_CHECKED = 10
_TEMPLATE = (".yaml", ".yml")
_UPLOAD = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".webp",
    ".bif",
    ".xml",
    ".xmlbif",
    ".bifxml",
    ".net",
    ".xdsl",
    ".gz",
)


@transaction.atomic
def start_course(title: str, instructor: User, *, built_in: bool, time_zone: str = "UTC") -> Course:
    course = create_course(title, instructor, time_zone)
    if built_in:
        import_course(course, read_folder(BUILT_IN), None)
    return course


@transaction.atomic
def import_course(course: Course, files: Files, author: User | None) -> None:
    """All of it, or none of it and an error that names the file."""
    paths = sorted(files, key=lambda path: [_in_natural_order(part) for part in path.parts])
    if not any(path.name == CHAPTER or path.suffix.lower() in _TEMPLATE for path in paths):
        raise InputError(f"There is no {CHAPTER} and no template here.")
    importer = _Importer(course, files, author)
    folders: dict[PurePosixPath, list[PurePosixPath]] = defaultdict(list)
    for path in paths:
        with _blaming(path):
            if path.suffix.lower() in _UPLOAD:
                save_file(course, path.name, files[path])
            elif path.name == CHAPTER:
                importer.add_chapter(path)
            elif path.suffix.lower() in _TEMPLATE and path.name != SETTINGS:
                folders[path.parent].append(path)
    for folder, sources in folders.items():
        templates = {path.name: importer.add_template(path) for path in sources}
        if folder.name not in ("", UNASSIGNED):
            with _blaming(folder / SETTINGS if folder / SETTINGS in files else folder):
                importer.add_assignment(folder, templates)


class _Importer:
    def __init__(self, course: Course, files: Files, author: User | None) -> None:
        self.course, self.files, self.author = course, files, author
        self.old_chapters = list(course.chapters.all())
        self.old_assignments = list(course.assignments.all())
        self.old_templates = list(course.templates.select_related("current"))
        self.chapters: dict[PurePosixPath, Chapter] = {}
        self.templates: dict[tuple[str, str], ProblemTemplate] = {}

    def add_chapter(self, path: PurePosixPath) -> None:
        parts = re.fullmatch(r"\s*# +(.+)\n\s*((?:.+\n?)*)([\s\S]*)", self._text(path) + "\n")
        if not parts:
            raise InputError("A chapter starts with its title, as in “# Sampling”.", line=1)
        chapter = _take(self.old_chapters, title=parts[1].strip()) or Chapter(course=self.course)
        chapter.title, chapter.summary, chapter.body = parts.groups()
        if chapter.summary.startswith(("#", "```")) or len(chapter.summary) > 300:
            chapter.summary, chapter.body = "", chapter.summary + chapter.body
        chapter.summary = chapter.summary.strip().removeprefix(NO_SUMMARY)
        self.chapters[path.parent] = save_chapter(chapter)

    def add_template(self, path: PurePosixPath) -> ProblemTemplate:
        """A template that stands in several folders is one problem, assigned several times."""
        with _blaming(path):
            text = self._text(path)
        named = re.match(r"# (?!yaml-language-server)(.+)\n", text)
        name, source = (named[1].strip(), text[named.end() :]) if named else ("", text)
        if (name, source) not in self.templates:
            with _blaming(path, first_line=2 if named else 1):
                data = read_yaml(source).data
                known_as = name or (data.get("title") if isinstance(data, dict) else None)
                same = [t for t in self.old_templates if t.version.source == source]
                template = _take(same, name=known_as) or (None if name else next(iter(same), None))
                template = template or _take([*self.old_templates], name=known_as)
                if template:
                    self.old_templates.remove(template)
                template = template or ProblemTemplate(course=self.course, name=name)
                self.templates[name, source] = save_template(
                    template, source, self.author, VARIANTS_CHECKED
                )
        return self.templates[name, source]

    def add_assignment(self, folder: PurePosixPath, templates: dict[str, ProblemTemplate]) -> None:
        chapter = self.chapters.get(folder.parent)
        number = list(self.chapters).index(folder.parent) + 1 if chapter else None
        has_settings = folder / SETTINGS in self.files
        written = _settings(self._text(folder / SETTINGS) if has_settings else "")
        points, pools = (_by_template(written.pop(key, {}), templates) for key in (POINTS, POOLS))
        usual = usual_assignment(folder.name, number, written.get("type", ""))
        settings = {key: getattr(usual, key) for key in STORED_SETTINGS} | written
        assignment = _take(
            self.old_assignments, title=settings["title"], chapter_id=chapter and chapter.pk
        )
        kept = assignment.templates if assignment else []
        assignment = assignment or Assignment(course=self.course, chapter=chapter)
        for key, value in settings.items():
            setattr(assignment, key, value)
        waits = assignment.type == "exam" or "over" in (assignment.feedback, assignment.solutions)
        assignment.is_hidden |= waits and not assignment.due_at  # Until it is given its dates.
        chosen = [*templates.values(), *kept]
        save_assignment(assignment, chosen, self.author, points=points, pools=pools)

    def _text(self, path: PurePosixPath) -> str:
        return decode(self.files[path]).replace("\r\n", "\n")


def _settings(text: str) -> dict[str, Any]:
    written = (read_yaml(text).data if text.strip() else None) or {}
    if not isinstance(written, dict):
        raise InputError("Write one setting on each line, such as “tries: 3”.")
    words = {"true": True, "yes": True, "false": False, "no": False}
    for key, value in written.items():
        if key not in (known := [*STORED_SETTINGS, POINTS, POOLS]):
            raise InputError(unknown("setting", key, known))
        if key in (POINTS, POOLS):
            continue
        if not isinstance(value, str):
            raise InputError("Write one setting on each line, such as “tries: 3”.")
        if key in ("minutes", "questions") and value.lower() in ("none", ""):
            written[key] = None
        elif key in ("hints", "new_numbers"):
            written[key] = words.get(value.lower(), value)
        elif key != "title":
            written[key] = value.lower()
    return written


def _by_template(written: object, templates: dict[str, ProblemTemplate]) -> dict[int, Any]:
    if not isinstance(written, dict) or not all(isinstance(v, str) for v in written.values()):
        raise InputError(f"Under {POINTS} and {POOLS}, give each problem's file a value.")
    for name in sorted(written.keys() - templates.keys()):
        raise InputError(unknown("file", name, templates))
    return {templates[name].pk: value for name, value in written.items()}


def _take(candidates: list[Any], **wanted: object) -> Any:
    """The first that has these values, which is then no longer a candidate."""
    for candidate in candidates:
        if all(getattr(candidate, key) == value for key, value in wanted.items()):
            candidates.remove(candidate)
            return candidate
    return None


def _in_natural_order(name: str) -> list[str]:
    return [
        part.zfill(20) if part.isdecimal() else part.lower() for part in re.split(r"(\d+)", name)
    ]


@contextmanager
def _blaming(path: PurePosixPath, first_line: int = 1) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        place = f"{path}:{error.line + first_line - 1}" if error.line else path
        raise InputError(f"{place}: {error.message}") from None
    except ValidationError as error:
        said = [f"{key}: {text}" for key, texts in error.message_dict.items() for text in texts]
        raise InputError(f"{path}: {' '.join(said)}") from None
