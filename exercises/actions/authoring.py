from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction

from courses.models import User
from engine.problems.explaining import final_answer
from engine.templates.template import Template
from exercises.models import Assignment, Attempt, Item, ProblemTemplate, TemplateVersion

TRIAL_DRAWS = 20


def save_template(template: ProblemTemplate, source: str, author: User | None) -> ProblemTemplate:
    """Store the source as the template's next version, once it has been seen to draw."""
    parsed = Template.from_yaml(source)
    draws = parsed.sample(TRIAL_DRAWS)
    filled = draws[0].filled
    has_plain_title = filled.title and "{{" not in filled.title
    template.name = template.name or (has_plain_title and filled.title) or filled.usual_title
    template.full_clean(exclude=["current"])
    # A choice is never offered afresh: drawing again until a guess lands would earn full marks.
    varies = len({final_answer(draw.problem) for draw in draws}) > 1

    with transaction.atomic():
        template.save(update_fields=["name"] if template.pk else None)  # Also locks the row.
        latest = template.versions.order_by("number").last()
        if latest is None or latest.source != source:
            template.current = TemplateVersion.objects.create(
                template=template,
                number=latest.number + 1 if latest else 1,
                source=source,
                kind=filled.kind,
                varies=varies,
                author=author,
            )
            template.save(update_fields=["current"])
    return template


@transaction.atomic
def save_assignment(assignment: Assignment, templates: Sequence[ProblemTemplate]) -> Assignment:
    """Create or change an assignment. No change may discard what students have done."""
    assignment.full_clean()
    templates = list(dict.fromkeys(templates))
    if not templates:
        raise ValidationError({"templates": "Choose at least one problem."})
    if any(template.course_id != assignment.course_id for template in templates):
        raise ValidationError({"templates": "Choose problems of this course."})
    if assignment.chapter and assignment.chapter.course_id != assignment.course_id:
        raise ValidationError({"chapter": "Choose a chapter of this course."})
    if assignment.pk:
        _keep_students_work(assignment, templates)
    assignment.save()
    assignment.items.exclude(template__in=templates).delete()
    Item.objects.bulk_create(
        [
            Item(assignment=assignment, template=template, position=position)
            for position, template in enumerate(templates, 1)
        ],
        update_conflicts=True,
        unique_fields=["assignment", "template"],
        update_fields=["position"],
    )
    return assignment


def _keep_students_work(assignment: Assignment, templates: Sequence[ProblemTemplate]) -> None:
    attempts = Attempt.objects.filter(assignment=assignment.pk)
    if attempts.exclude(assignment__type=assignment.type).exists():
        raise ValidationError({"type": "This has been started, so its type cannot change."})
    dropped = assignment.items.exclude(template__in=templates)
    if worked_on := dropped.filter(variants__isnull=False).first():
        message = f"“{worked_on.template}” has been started, so it cannot be taken out."
        raise ValidationError({"templates": message})
