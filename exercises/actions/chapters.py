from django.db import transaction
from django.db.models import Max

from courses.actions.founding import lock
from courses.models import Chapter
from engine.errors import InputError
from exercises.passages import passages

LONGEST_CHAPTER = 200_000


def save_chapter(chapter: Chapter) -> Chapter:
    """Store it once its examples have been seen to work. A new one goes last."""
    chapter.title, chapter.summary = (" ".join(t.split()) for t in (chapter.title, chapter.summary))
    chapter.body = chapter.body.replace("\r\n", "\n").replace("\0", "").strip() + "\n"
    if len(chapter.body) > LONGEST_CHAPTER:
        raise InputError(f"A chapter can have {LONGEST_CHAPTER:,} characters.")
    chapter.full_clean(exclude=["number"])
    passages(chapter.body)
    with transaction.atomic():
        lock(chapter.course_id)
        if chapter.pk is None:
            last = chapter.course.chapters.aggregate(last=Max("number"))["last"]
            chapter.number = (last or 0) + 1
        chapter.save(update_fields=["title", "summary", "body"] if chapter.pk else None)
    return chapter


@transaction.atomic
def move_chapter(chapter: Chapter, number: int) -> None:
    lock(chapter.course_id)
    others = list(chapter.course.chapters.exclude(pk=chapter.pk).defer("body"))
    others.insert(max(number - 1, 0), chapter)
    _renumber(others)


@transaction.atomic
def delete_chapter(chapter: Chapter) -> None:
    """Its assignments stay, with all their work, in no chapter."""
    lock(chapter.course_id)
    chapter.delete()
    _renumber(list(chapter.course.chapters.defer("body")))


def _renumber(chapters: list[Chapter]) -> None:
    for number, chapter in enumerate(chapters, 1):
        chapter.number = number
    Chapter.objects.bulk_update(chapters, ["number"])
