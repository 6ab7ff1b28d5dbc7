from django.db import transaction

from courses.errors import Refused
from courses.models import Notice, User
from exercises.actions.working import locked
from exercises.models import Report, Variant

MOST_REPORTS = 10


def report_problem(variant: Variant, text: str) -> Report:
    """Sending the same words again makes no second report."""
    report = Report(variant=variant, text=text.strip(), answers=variant.draft)
    report.full_clean(exclude=["answers", "replied_by"])
    with locked(variant.attempt_id):
        earlier = {one.text: one for one in variant.reports.all()}
        if report.text in earlier:
            return earlier[report.text]
        if len(earlier) >= MOST_REPORTS:
            raise Refused(f"You have reported this problem {MOST_REPORTS} times already.")
        report.save()
    return report


@transaction.atomic
def reply_to(report: Report, reply: str, author: User) -> None:
    if not reply.strip():
        raise Refused("Write a reply first.")
    if reply.strip() != report.reply:
        report.reply, report.replied_by = reply.strip(), author
        report.full_clean(exclude=["answers"])
        report.save()
        variant = report.variant
        assignment = variant.attempt.assignment
        text = (
            f"“{variant.item.template}” in {assignment} has a reply to your report: {report.reply}"
        )
        Notice.objects.create(
            course_id=assignment.course_id, user_id=variant.attempt.student_id, text=text
        )
