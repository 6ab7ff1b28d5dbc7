"""What a member of staff is shown: an assistant, only what concerns their own students."""

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from courses.models import Membership
from courses.prepared import Slot, prepared
from courses.queries import people_seen_by, students_of
from exercises.models import Assignment, Attempt, Extension, Item, Paper, Report, Variant


def extensions_seen_by(staff: Membership, assignment: Assignment) -> QuerySet[Extension]:
    granted = assignment.extensions.select_related("member__user")
    if staff.teaches or not staff.limited_to:
        return granted
    return granted.filter(Q(member__in=people_seen_by(staff)) | Q(section__in=staff.limited_to))


def reports_seen_by(staff: Membership) -> QuerySet[Report]:
    """Those that wait for a reply come first, oldest first."""
    # With a join, SQLite walks every variant of the course to find the few that have a report.
    in_course = Variant.objects.filter(attempt__assignment__course=staff.course_id)
    reports = Report.objects.filter(Exists(in_course.filter(pk=OuterRef("variant"))))
    if not staff.teaches:
        reports = reports.filter(variant__attempt__student__in=people_seen_by(staff).values("user"))
    return reports.select_related(
        "variant__attempt__student",
        "variant__attempt__assignment",
        "variant__item__template",
        "replied_by",
    ).order_by(Case(When(reply="", then="pk")).asc(nulls_last=True), "-pk")


def sittings_seen_by(staff: Membership, test: Assignment) -> dict[str, list[Membership]]:
    """Those of their students who are at each stage of it."""
    attempts = Attempt.objects.filter(assignment=test, number__gt=0)
    on_paper = test.papers.filter(attempt=None).values_list("member__user", flat=True)
    stages = dict.fromkeys(on_paper, "On paper")
    for student, is_running in attempts.order_by("is_running").values_list("student", "is_running"):
        stages[student] = "Under way" if is_running else "Handed in"
    found: dict[str, list[Membership]] = {"Under way": [], "Handed in": [], "Not started": []}
    for member in students_of(staff):
        found.setdefault(stages.get(member.user_id, "Not started"), []).append(member)
    return found


def shared_elsewhere(assignment: Assignment) -> QuerySet[Item]:
    """The other uses of those of its problems that have the same answer for everyone."""
    shared = assignment.items.filter(template__current__varies=False).values("template")
    others = Item.objects.filter(template__in=shared).exclude(assignment=assignment)
    return others.select_related("template", "assignment")


def has_a_sheet(student_id: int, test: Assignment) -> bool:
    """One that is printed for them, and not yet typed in."""
    return test.papers.filter(member__user=student_id, attempt=None).exists()


def papers_seen_by(staff: Membership, assignment: Assignment) -> QuerySet[Paper]:
    theirs = Q(member=None) | Q(member__in=people_seen_by(staff))
    return assignment.papers.filter(theirs).select_related("member__user")


@prepared
def reports_on(variant: Slot) -> QuerySet[Report]:
    return Report.objects.filter(variant=variant).select_related("replied_by")
