"""Who may reach what. Pages and the API fetch every object through here.

An outsider gets 404, and so learns nothing. So does someone who has been dropped, and an assistant
who asks after a student of another section. A member whose role is too small gets 403.
"""

from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from courses.models import Chapter, Course, Membership, User
from courses.prepared import Slot, prepared
from courses.queries import people_seen_by, place_of
from exercises.models import (
    Assignment,
    Attempt,
    Category,
    Draft,
    Extension,
    Item,
    Paper,
    ProblemTemplate,
    Report,
    Variant,
)
from exercises.queries import extensions_seen_by, papers_seen_by
from exercises.sittings import require_not_put_away
from exercises.timeline import terms_for
from grader.models import Regrade, Submission

# Anyone in the course


def membership(user: User, course_id: int) -> Membership:
    if (member := place_of(user.pk, course_id)) is None or member.is_dropped:
        raise Http404
    member.user = user
    return member


def chapter(user: User, chapter_id: int) -> tuple[Chapter, Membership]:
    found = get_object_or_404(Chapter, pk=chapter_id)
    member = membership(user, found.course_id)
    found.course = member.course
    return found, member


def assignment(user: User, assignment_id: int) -> tuple[Assignment, Membership]:
    found = get_object_or_404(Assignment, pk=assignment_id)
    return found, _admitted(user, found)


def item(user: User, item_id: int) -> tuple[Item, Membership]:
    found = _one(_items(item_id))
    return found, _admitted(user, found.assignment)


@prepared
def _items(pk: Slot) -> QuerySet[Item]:
    return Item.objects.select_related("assignment", "template__current").filter(pk=pk)


def _admitted(user: User, assignment: Assignment) -> Membership:
    member = membership(user, assignment.course_id)
    if assignment.is_hidden and not member.is_staff:
        raise Http404
    assignment.course = member.course
    return member


# Its owner alone


def attempt(user: User, attempt_id: int) -> Attempt:
    found = get_object_or_404(user.attempts.select_related("assignment"), pk=attempt_id)
    _admitted(user, found.assignment)
    return found


def variant(user: User, variant_id: int) -> Variant:
    found = _one(_variants(variant_id, user.pk))
    attempt = found.attempt
    member = _admitted(user, attempt.assignment)
    attempt.terms = terms_for(member, attempt.assignment)
    if found.is_sitting_elsewhere and not attempt.is_running:
        require_not_put_away(user.pk, found.item_id, is_practice=attempt.is_practice)
    return cast(Variant, found)


@prepared
def _variants(pk: Slot, owner: Slot) -> QuerySet[Any]:
    running = Attempt.objects.filter(student=owner, is_running=True)
    whole = Variant.objects.select_related("attempt__assignment", "version")
    whole = whole.annotate(is_sitting_elsewhere=Exists(running))
    return whole.filter(pk=pk, attempt__student=owner).defer("version__source")


def _one[Row](rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def submission(user: User, submission_id: int) -> Submission:
    found = get_object_or_404(Submission, pk=submission_id)
    found.variant = variant(user, found.variant_id)
    return found


# Instructors, and assistants within their sections


def staff(user: User, course_id: int) -> Membership:
    member = membership(user, course_id)
    if not member.is_staff:
        raise PermissionDenied("Only the course's staff can do this.")
    return member


def staffed_assignment(user: User, assignment_id: int) -> tuple[Assignment, Membership]:
    found, _ = assignment(user, assignment_id)
    return found, staff(user, found.course_id)


def person(user: User, member_id: int) -> tuple[Membership, Membership]:
    """The person, and the member of staff who is looking."""
    viewer = staff(user, get_object_or_404(Membership, pk=member_id).course_id)
    return get_object_or_404(people_seen_by(viewer), pk=member_id), viewer


def work(user: User, member_id: int, assignment_id: int) -> tuple[Membership, Assignment]:
    found, viewer = person(user, member_id)
    return found, get_object_or_404(viewer.course.assignments, pk=assignment_id)


def reviewed_variant(user: User, variant_id: int) -> tuple[Variant, Membership]:
    """The variant, and its owner."""
    variants = Variant.objects.select_related("attempt__assignment", "item__template", "version")
    found = get_object_or_404(variants, pk=variant_id)
    viewer = staff(user, found.attempt.assignment.course_id)
    found.attempt.assignment.course = viewer.course
    return found, get_object_or_404(people_seen_by(viewer), user=found.attempt.student_id)


def report(user: User, report_id: int) -> Report:
    found = get_object_or_404(Report, pk=report_id)
    found.variant, _ = reviewed_variant(user, found.variant_id)
    return found


def extension(user: User, extension_id: int) -> Extension:
    found = get_object_or_404(Extension.objects.select_related("assignment"), pk=extension_id)
    viewer = staff(user, found.assignment.course_id)
    return get_object_or_404(extensions_seen_by(viewer, found.assignment), pk=extension_id)


def paper(user: User, paper_id: int) -> tuple[Paper, Membership]:
    found = get_object_or_404(Paper.objects.select_related("assignment"), pk=paper_id)
    viewer = staff(user, found.assignment.course_id)
    return get_object_or_404(papers_seen_by(viewer, found.assignment), pk=paper_id), viewer


# Instructors alone


def require_teacher(user: User) -> None:
    if not user.can_teach:
        raise PermissionDenied("Only instructors can create courses.")


def require_administrator(user: User) -> None:
    if not user.is_administrator:
        raise PermissionDenied("Only the site's administrators can do this.")


def instructor(user: User, course_id: int) -> Membership:
    member = membership(user, course_id)
    if not member.teaches:
        raise PermissionDenied("Only the course's instructors can do this.")
    return member


def taught_course(user: User, course_id: int) -> Course:
    return instructor(user, course_id).course


def _taught[OfCourse: (Membership, ProblemTemplate, Chapter, Category, Draft)](
    user: User, among: QuerySet[OfCourse], pk: int
) -> OfCourse:
    found = get_object_or_404(among, pk=pk)
    found.course = taught_course(user, found.course_id)
    return found


def taught_person(user: User, member_id: int) -> Membership:
    return _taught(user, Membership.objects.select_related("user"), member_id)


def taught_template(user: User, template_id: int) -> ProblemTemplate:
    return _taught(user, ProblemTemplate.objects.select_related("current"), template_id)


def taught_assignment(user: User, assignment_id: int) -> Assignment:
    found, _ = assignment(user, assignment_id)
    taught_course(user, found.course_id)
    return found


def taught_chapter(user: User, chapter_id: int) -> Chapter:
    return _taught(user, Chapter.objects.all(), chapter_id)


def taught_category(user: User, category_id: int) -> Category:
    return _taught(user, Category.objects.all(), category_id)


def draft(user: User, draft_id: int) -> Draft:
    return _taught(user, user.drafts.select_related("base__template"), draft_id)


def regrade(user: User, regrade_id: int) -> Regrade:
    found = get_object_or_404(Regrade.objects.select_related("version__template"), pk=regrade_id)
    taught_course(user, found.version.template.course_id)
    return found
