from collections.abc import Collection

from django.db import transaction

from courses.errors import Refused
from courses.models import User
from engine.errors import InputError
from engine.templates.checking import USUAL_VARIANTS, Report, check
from exercises.files import parse_template
from exercises.models import ProblemTemplate, TemplateVersion


class Faulty(InputError):
    def __init__(self, report: Report) -> None:
        super().__init__(report.faults[0].message)
        self.report = report


class Overtaken(Refused):
    def __init__(self, newer: TemplateVersion) -> None:
        super().__init__(f"Version {newer.number} has been published since you began.")
        self.newer = newer


def save_template(
    template: ProblemTemplate,
    source: str,
    author: User | None,
    variants: int = USUAL_VARIANTS,
    versions_seen: Collection[int | None] | None = None,
) -> ProblemTemplate:
    """Publish the source as the template's next version, unless the check finds a fault."""
    parsed, file_id = parse_template(template.course_id, source)
    report = check(parsed, variants)
    if report.faults:
        raise Faulty(report)
    template.warnings = [finding.message for finding in report.findings]
    filled = parsed.draw(1).filled
    has_plain_title = filled.title and "{{" not in filled.title
    template.name = template.name or (has_plain_title and filled.title) or filled.usual_title
    template.name = " ".join(template.name.split())
    template.full_clean(exclude=["current"])

    with transaction.atomic():
        template.save(update_fields=["name"] if template.pk else None)  # Also locks the row.
        latest = template.versions.order_by("number").last()
        if latest and versions_seen is not None and latest.number not in versions_seen:
            raise Overtaken(latest)
        if latest is None or (latest.source, latest.network_file_id) != (source, file_id):
            template.current = TemplateVersion.objects.create(
                template=template,
                number=latest.number + 1 if latest else 1,
                source=source,
                network_file_id=file_id,
                kind=filled.kind,
                # A choice is never offered afresh, or guessing again and again would pay.
                varies=report.answers > 1,
                author=author,
            )
            template.save(update_fields=["current"])
    return template
