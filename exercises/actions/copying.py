"""A course for another term: the same content and settings, new dates, and no students."""

from datetime import UTC, date, datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Model

from courses.actions.founding import create_course
from courses.models import Course, User
from exercises.files import current_files
from exercises.models import Assignment, Item


def first_date(course: Course) -> date | None:
    moments = [m for row in course.assignments.values_list(*Assignment.TIMELINE) for m in row if m]
    return min(moments).astimezone(course.zone).date() if moments else None


@transaction.atomic
def copy_course(
    course: Course, instructor: User, *, title: str, starts_on: date | None = None
) -> Course:
    """`starts_on` is where the first date moves to. The rest follow, keeping their clock times."""
    shift = timedelta()
    if first := first_date(course):
        if starts_on is None or not 2000 < starts_on.year < 2150:
            raise ValidationError({"starts_on": f"Say which day takes the place of {first}."})
        shift = starts_on - first
    new = create_course(title, instructor, course.time_zone)
    templates = list(course.templates.select_related("current"))
    wanted = {pk for t in templates if (pk := t.version.network_file_id)}
    wanted |= {file.pk for file in current_files(course.pk).values()}
    files = {file.pk: file for file in course.files.filter(pk__in=wanted)}
    chapters = {chapter.pk: chapter for chapter in course.chapters.all()}
    categories = {category.pk: category for category in course.categories.all()}
    for row in [*files.values(), *chapters.values(), *categories.values()]:
        _copy(row, course=new)
    copies = {template.pk: template for template in templates}
    for template in templates:
        version = template.version
        _copy(template, course=new, current=None)
        file = files.get(version.network_file_id or 0)
        template.current = _copy(version, template=template, number=1, network_file=file)
        template.save()
    for assignment in course.assignments.all():
        items = list(Item.objects.filter(assignment=assignment))
        dates = {n: _shifted(getattr(assignment, n), shift, course) for n in Assignment.TIMELINE}
        chapter, category = chapters.get(assignment.chapter_id or 0), assignment.category_id
        _copy(assignment, course=new, chapter=chapter, category=categories[category], **dates)
        for item in items:
            _copy(item, assignment=assignment, template=copies[item.template_id])
    return new


def _copy[Row: Model](row: Row, **changes: object) -> Row:
    """Store the row as a new one, which this object then stands for."""
    row.pk, row._state.adding = None, True
    for name, value in changes.items():
        setattr(row, name, value)
    row.save()
    return row


def _shifted(moment: datetime | None, shift: timedelta, course: Course) -> datetime | None:
    return moment and (moment.astimezone(course.zone) + shift).astimezone(UTC)
