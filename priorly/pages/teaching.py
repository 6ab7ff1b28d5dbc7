"""An instructor's courses, assignments and scores."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from exercises.actions.authoring import save_assignment
from exercises.content.importing import start_course
from exercises.models import Assignment
from grader.progress import gradebook
from priorly import access
from priorly.pages import Request
from priorly.pages.forms import AssignmentForm, CourseForm, errors_to


def new_course(request: Request) -> HttpResponse:
    access.require_teacher(request.user)
    form = CourseForm(request.POST or None)
    if form.is_valid():
        with errors_to(form):
            return redirect("course", start_course(instructor=request.user, **form.cleaned_data).pk)
    return render(request, "teaching/new_course.html", {"form": form})


@require_safe
def scores(request: Request, course_id: int) -> HttpResponse:
    course = access.taught_course(request.user, course_id)
    return render(request, "teaching/scores.html", {"course": course, "book": gradebook(course)})


def new_assignment(request: Request, course_id: int) -> HttpResponse:
    assignment = Assignment(course=access.taught_course(request.user, course_id))
    chapters = {str(chapter.pk): chapter for chapter in assignment.course.chapters.defer("body")}
    assignment.chapter = chapters.get(request.GET.get("chapter", ""))
    chosen = [pk for pk in request.GET.getlist("template") if pk.isdecimal() and len(pk) < 18]
    return _assignment_editor(request, assignment, chosen)


def edit_assignment(request: Request, assignment_id: int) -> HttpResponse:
    assignment = access.taught_assignment(request.user, assignment_id)
    chosen = [str(template.pk) for template in assignment.templates]
    return _assignment_editor(request, assignment, chosen)


def _assignment_editor(request: Request, assignment: Assignment, chosen: list[str]) -> HttpResponse:
    form = AssignmentForm(request.POST or None, instance=assignment, initial={"templates": chosen})
    if form.is_valid():
        ticked = {str(template.pk): template for template in form.cleaned_data["templates"]}
        in_order = [ticked[pk] for pk in dict.fromkeys([*chosen, *ticked]) if pk in ticked]
        with errors_to(form):
            save_assignment(assignment, in_order)
            messages.success(request, f"{assignment} is saved, and students can see it.")
            return redirect("assignment", assignment.pk)
    return render(request, "teaching/assignment.html", {"course": assignment.course, "form": form})
