"""An assignment's own page, and starting and handing in a test."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from exercises.actions.drawing import start_test
from exercises.queries import has_a_sheet, sittings_seen_by
from exercises.releases import Releases
from grader.actions.submitting import hand_in
from grader.progress import assignment_progress, attempts_at
from grader.worksheets import unreadable_in
from priorly import access
from priorly.pages import Request, refusals_shown


@require_safe
@never_cache
def show(request: Request, assignment_id: int) -> HttpResponse:
    assignment, member = access.assignment(request.user, assignment_id)
    [progress] = assignment_progress(member, [assignment])
    attempts = attempts_at(progress.terms, member.user_id)
    running = next((attempt for attempt in attempts if attempt.is_running), None)
    context = {
        "course": member.course,
        "viewer": member,
        "assignment": assignment,
        "progress": progress,
        "terms": progress.terms,
        "attempts": attempts,
        "running": running,
        "unreadable": unreadable_in(running.id) if running and running.id else [],
        "attempts_left": max(progress.terms.attempts - len(attempts), member.is_staff),
        "has_a_sheet": assignment.is_test and has_a_sheet(member.user_id, assignment),
    }
    if member.is_staff and assignment.is_test:
        context["turnout"] = sittings_seen_by(member, assignment)
        context["shows_marks"] = Releases([assignment]).shows_marks(assignment)
    return render(request, "test.html" if assignment.is_test else "homework.html", context)


@require_POST
def start(request: Request, assignment_id: int) -> HttpResponse:
    assignment, _ = access.assignment(request.user, assignment_id)
    with refusals_shown(request):
        variants = start_test(assignment, request.user).variants
        first = variants.filter(closed_at=None).first() or variants.all()[0]
        return redirect("variant", first.pk)
    return redirect("assignment", assignment.pk)


@require_POST
def finish(request: Request, attempt_id: int) -> HttpResponse:
    attempt = access.attempt(request.user, attempt_id)
    with refusals_shown(request):
        hand_in(attempt)
    return redirect("assignment", attempt.assignment_id)
