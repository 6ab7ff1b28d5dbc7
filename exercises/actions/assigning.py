from collections.abc import Mapping, Sequence
from datetime import UTC
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.actions.founding import lock
from courses.errors import Refused
from courses.log import differences, log
from courses.models import Role, User
from exercises.models import Assignment, Attempt, Category, Item, ProblemTemplate, Variant
from exercises.pools import Outline

_USUAL_CATEGORIES: dict[str, tuple[str, int]] = {
    Assignment.Type.HOMEWORK: ("Homework", 40),
    Assignment.Type.QUIZ: ("Mini-quizzes", 20),
    Assignment.Type.EXAM: ("Exams", 40),
}


@transaction.atomic
def save_assignment(
    assignment: Assignment,
    templates: Sequence[ProblemTemplate] | None = None,
    author: User | None = None,
    *,
    points: Mapping[int, Decimal | str | None] | None = None,
    pools: Mapping[int, str] | None = None,
) -> Assignment:
    """Create or change an assignment. No change may discard what students have done.

    `points` and `pools` are keyed by template id. Whatever is not given stays as it is.
    """
    course = lock(assignment.course_id)
    stored = Assignment.objects.filter(pk=assignment.pk).first()
    before = Outline.of(stored) if stored else None
    _check_settings(assignment)
    items = _items(assignment, before, templates, points or {}, pools or {})
    after = Outline(assignment, items)
    _check_points(after)
    if before:
        _keep_students_work(before, after)
    if stored and (assignment.closes_at or timezone.now()) > timezone.now():
        assignment.extensions.update(is_make_up=False)  # It is yet to be over by its new dates.
    assignment.save()
    assignment.items.exclude(template__in=[item.template for item in items]).delete()
    Item.objects.bulk_create(
        items,
        update_conflicts=True,
        unique_fields=["assignment", "template"],
        update_fields=["position", "points", "pool"],
    )
    if before and (changed := _changes(before, after)):
        log(course, author, f"Changed {assignment}. {changed}")
    elif author and not before:
        dates = differences(course, Assignment(), assignment, Assignment.TIMELINE)
        log(course, author, f"Created {assignment}. {dates}".strip())
    return assignment


@transaction.atomic
def delete_assignment(assignment: Assignment, author: User) -> None:
    if _graded(assignment).exists():
        raise Refused("Students have worked on this. Hide it instead, and it no longer counts.")
    log(assignment.course, author, f"Deleted {assignment}.")
    Attempt.objects.filter(assignment=assignment).delete()
    assignment.delete()


@transaction.atomic
def save_category(category: Category, author: User | None) -> Category:
    category.full_clean()
    if category.course.categories.exclude(pk=category.pk).filter(name__iexact=category.name):
        raise ValidationError({"name": "Another category has this name."})
    before = Category.objects.filter(pk=category.pk).first() or Category()
    if changed := differences(category.course, before, category, Category.SETTINGS):
        log(category.course, author, f"Changed the category {category}. {changed}")
    category.save()
    return category


@transaction.atomic
def delete_category(category: Category, author: User) -> None:
    if category.assignments.exists():
        raise Refused(f"Move the assignments out of {category} first.")
    log(category.course, author, f"Deleted the category {category}.")
    category.delete()


def _check_settings(assignment: Assignment) -> None:
    for name in Assignment.TIMELINE:
        # Two times in one zone compare by the wall clock, which a clock change upsets.
        if (moment := getattr(assignment, name)) and 1 < moment.year < 9999:
            setattr(assignment, name, moment.astimezone(UTC))
    assignment.full_clean(exclude=["category"])
    if assignment.category_id is None:
        assignment.category = _usual_category(assignment)
    for name in "chapter", "category":
        if (chosen := getattr(assignment, name)) and chosen.course_id != assignment.course_id:
            raise ValidationError({name: f"Choose a {name} of this course."})


def _usual_category(assignment: Assignment) -> Category:
    course = assignment.course
    if like_it := course.assignments.filter(type=assignment.type).first():
        return like_it.category
    name, weight = _USUAL_CATEGORIES[assignment.type]
    return course.categories.get_or_create(name=name, defaults={"weight": weight})[0]


def _items(
    assignment: Assignment,
    before: Outline | None,
    templates: Sequence[ProblemTemplate] | None,
    points: Mapping[int, Decimal | str | None],
    pools: Mapping[int, str],
) -> list[Item]:
    old = {item.template: item for item in before.items} if before else {}
    items = []
    for position, template in enumerate(dict.fromkeys(old if templates is None else templates), 1):
        if template.course_id != assignment.course_id:
            raise ValidationError({"templates": "Choose problems of this course."})
        item = Item(assignment=assignment, template=template, position=position)
        kept = old.get(template, item)
        item.points = (
            None if points.get(template.pk) == "" else points.get(template.pk, kept.points)
        )
        item.pool = pools.get(template.pk, kept.pool).strip()
        try:
            item.clean_fields(exclude=["assignment", "template"])
        except ValidationError as error:
            raise ValidationError({"templates": f"“{template}”: {error.messages[0]}"}) from None
        items.append(item)
    if not items:
        raise ValidationError({"templates": "Choose at least one problem."})
    return items


def _check_points(outline: Outline) -> None:
    draws_some = outline.size < len(outline.pools)
    for rivals in [outline.items] if draws_some else outline.pools:
        if len({outline.points_of(item) for item in rivals}) > 1:
            message = "Problems that are drawn in place of each other need the same points."
            raise ValidationError({"templates": message})
    if not outline.points:
        raise ValidationError({"points": "Give it some points, or a category with no weight."})


def _graded(assignment: Assignment) -> QuerySet[Attempt]:
    """Students' graded work, as opposed to practice and the trials of staff."""
    students = assignment.course.memberships.filter(role=Role.STUDENT).values("user")
    attempts = Attempt.objects.filter(assignment=assignment, student__in=students)
    return attempts.exclude(number=Attempt.PRACTICE)


def _keep_students_work(before: Outline, after: Outline) -> None:
    assignment = after.assignment
    graded, attempts = _graded(assignment), Attempt.objects.filter(assignment=assignment)
    trials = attempts.exclude(pk__in=graded).exclude(number=Attempt.PRACTICE)
    if assignment.type != before.assignment.type:
        if graded.exists():
            raise ValidationError({"type": "This has been started, so its type cannot change."})
        trials.delete()
    is_past_due = assignment.due_at and assignment.due_at < timezone.now()
    if is_past_due and not assignment.is_test and after.size > before.size and graded.exists():
        message = "This is past due, so a new problem would lower every grade. Move its date too."
        raise ValidationError({"templates": message})
    pools = {item.template_id: item.pool for item in after.items}
    for item in before.items:
        pool = pools.get(item.template_id)
        if pool == item.pool or (pool is not None and assignment.is_test):
            continue
        if item.variants.filter(attempt__in=graded).exists():
            change = "be taken out" if pool is None else "change its pool"
            message = f"“{item.template}” has been started, so it cannot {change}."
            raise ValidationError({"templates": message})
        trials.filter(variants__item=item).delete()
        if pool is None:
            Variant.objects.filter(item=item).delete()


def _changes(before: Outline, after: Outline) -> str:
    course = after.assignment.course
    changes = [differences(course, before.assignment, after.assignment, Assignment.SETTINGS)]
    old = {item.template: item for item in before.items}
    for item in after.items:
        if (was := old.pop(item.template, None)) is None:
            changes.append(f"added “{item.template}”")
        elif changed := differences(course, was, item, ["points", "pool"]):
            changes.append(f"“{item.template}”, {changed}")
    changes += [f"took out “{template}”" for template in old]
    return "; ".join(filter(None, changes))
