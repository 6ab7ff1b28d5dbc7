"""An instructor's pages."""

import secrets

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from engine.errors import InputError
from engine.kinds import kinds
from engine.templates.template import Template
from exercises.actions.authoring import save_assignment, save_template
from exercises.course_folder import start_course
from exercises.models import Assignment, ProblemTemplate
from grader.progress import gradebook
from grader.worksheets import solved
from priorly import access
from priorly.pages import Request
from priorly.pages.forms import AssignmentForm, CourseForm, TemplateForm, errors_to

_FIRST_DRAFT = "kind: bayes\nprior: {from: 1%, to: 30%, step: 1%}\n"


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


@require_safe
def templates(request: Request, course_id: int) -> HttpResponse:
    course = access.taught_course(request.user, course_id)
    listed = course.templates.select_related("current").prefetch_related("items__assignment")
    context = {"course": course, "templates": listed.order_by("-pk")}
    return render(request, "teaching/templates.html", context)


def new_template(request: Request, course_id: int) -> HttpResponse:
    template = ProblemTemplate(course=access.taught_course(request.user, course_id))
    return _template_editor(request, template, _FIRST_DRAFT)


def edit_template(request: Request, template_id: int) -> HttpResponse:
    template = access.taught_template(request.user, template_id)
    return _template_editor(request, template, template.version.source)


def _template_editor(request: Request, template: ProblemTemplate, source: str) -> HttpResponse:
    form = TemplateForm(request.POST or None, initial={"name": template.name, "source": source})
    context = {"course": template.course, "template": template, "form": form, "kinds": _kinds()}
    try:
        if form.is_valid() and "save" in request.POST:
            with errors_to(form):
                template.name = form.cleaned_data["name"]
                save_template(template, form.cleaned_data["source"], request.user)
                messages.success(request, f"Saved as version {template.version.number}.")
                return redirect("template", template.pk)
        # The seed stays while the author types, so that only their own changes show.
        typed = request.POST.get("seed", "")
        keeps_seed = typed.isdecimal() and len(typed) < 10 and "reshuffle" not in request.POST
        context["seed"] = seed = int(typed) if keeps_seed else secrets.randbelow(10**6)
        draw = Template.from_yaml(request.POST.get("source", source)).draw(seed)
        context["preview"] = solved(draw.problem)
    except InputError as error:
        context["error"] = error
    return render(request, f"teaching/{'preview' if request.htmx else 'template'}.html", context)


def _kinds() -> list[tuple[str, str, list[str]]]:
    return [(name, kind.summary(), kind.own_keys()) for name, kind in kinds().items()]


def new_assignment(request: Request, course_id: int) -> HttpResponse:
    assignment = Assignment(course=access.taught_course(request.user, course_id))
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
