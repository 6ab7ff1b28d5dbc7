"""Who may reach what. Pages and the API fetch every object through here.

An outsider gets 404, and so learns nothing. A student gets 403 for an instructor's page.
"""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from courses.models import Chapter, Course, Membership, User
from exercises.models import Assignment, Draft, Item, ProblemTemplate, Variant
from grader.models import Regrade, Submission


def require_teacher(user: User) -> None:
    if not user.can_teach:
        raise PermissionDenied("Only instructors can create courses.")


def membership(user: User, course_id: int) -> Membership:
    return get_object_or_404(user.memberships.select_related("course"), course=course_id)


def taught_course(user: User, course_id: int) -> Course:
    member = membership(user, course_id)
    if not member.teaches:
        raise PermissionDenied("Only the course's instructors can do this.")
    return member.course


def taught_template(user: User, template_id: int) -> ProblemTemplate:
    template = get_object_or_404(ProblemTemplate.objects.select_related("current"), pk=template_id)
    template.course = taught_course(user, template.course_id)
    return template


def taught_assignment(user: User, assignment_id: int) -> Assignment:
    found = assignment(user, assignment_id)
    taught_course(user, found.course_id)
    return found


def taught_chapter(user: User, chapter_id: int) -> Chapter:
    found = chapter(user, chapter_id)
    taught_course(user, found.course_id)
    return found


def taught_variant(user: User, variant_id: int) -> Variant:
    found = get_object_or_404(Variant.objects.select_related("attempt__assignment"), pk=variant_id)
    taught_course(user, found.attempt.assignment.course_id)
    return found


def draft(user: User, draft_id: int) -> Draft:
    found = get_object_or_404(user.drafts.select_related("base__template"), pk=draft_id)
    found.course = taught_course(user, found.course_id)
    return found


def regrade(user: User, regrade_id: int) -> Regrade:
    found = get_object_or_404(Regrade.objects.select_related("version__template"), pk=regrade_id)
    taught_course(user, found.version.template.course_id)
    return found


def chapter(user: User, chapter_id: int) -> Chapter:
    chapters = Chapter.objects.select_related("course")
    return get_object_or_404(chapters, pk=chapter_id, course__memberships__user=user)


def assignment(user: User, assignment_id: int) -> Assignment:
    assignments = Assignment.objects.select_related("course")
    return get_object_or_404(assignments, pk=assignment_id, course__memberships__user=user)


def item(user: User, item_id: int) -> Item:
    items = Item.objects.select_related("assignment", "template__current")
    return get_object_or_404(items, pk=item_id, assignment__course__memberships__user=user)


def variant(user: User, variant_id: int) -> Variant:
    return get_object_or_404(
        Variant.objects.select_related("attempt__assignment__course", "version"),
        pk=variant_id,
        attempt__student=user,
        attempt__assignment__course__memberships__user=user,
    )


def test_under_way(user: User) -> Assignment | None:
    """A quiz that the user has begun and not finished, during which they may use no aids."""
    unfinished = Variant.objects.filter(attempt__student=user, closed_at=None)
    tests = Assignment.objects.exclude(type=Assignment.Type.HOMEWORK)
    return tests.filter(pk__in=unfinished.values("attempt__assignment")).first()


def submission(user: User, submission_id: int) -> Submission:
    found = get_object_or_404(Submission, pk=submission_id)
    found.variant = variant(user, found.variant_id)
    return found
