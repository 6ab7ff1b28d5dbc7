"""A student's progress by topic, and ungraded practice."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from exercises.actions.drawing import practise
from grader.actions.practising import practise_next
from grader.topics import Study
from priorly import access
from priorly.controls import number_in
from priorly.pages import Request, refusals_shown


@require_safe
def topics(request: Request, course_id: int) -> HttpResponse:
    member = access.membership(request.user, course_id)
    study = Study(member)
    context = {"course": member.course, "study": study, "suggestion": study.suggest()}
    return render(request, "practice.html", context)


@require_POST
def next_problem(request: Request, course_id: int) -> HttpResponse:
    member = access.membership(request.user, course_id)
    with refusals_shown(request):
        variant, why = practise_next(member, number_in(request.POST.get("chapter")))
        if why:
            messages.info(request, why)
        return redirect("variant", variant.pk)
    return redirect("topics", course_id)


@require_POST
def this_problem(request: Request, item_id: int) -> HttpResponse:
    item, _ = access.item(request.user, item_id)
    with refusals_shown(request):
        return redirect("variant", practise(item, request.user).pk)
    return redirect("assignment", item.assignment_id)
