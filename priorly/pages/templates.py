"""A course's problems: the list, the gallery, and each one's history and regrades."""

import secrets
from contextlib import suppress

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from engine.errors import InputError
from engine.templates.template import Template
from exercises.actions.drafting import draft_of, start_draft
from exercises.gallery import exhibits
from exercises.history import history
from exercises.pools import templates_in_order
from grader.actions import repairing
from grader.models import Regrade
from grader.regrade_reports import regrade_report
from grader.regrading import outdated
from grader.worksheets import solved
from priorly import access
from priorly.pages import Request, refusals_shown


@require_safe
def listed(request: Request, course_id: int) -> HttpResponse:
    course = access.taught_course(request.user, course_id)
    drafts = course.drafts.filter(author=request.user).defer("source")
    drafts = drafts.exclude(base__isnull=False, revision=0)  # Opened, and never changed.
    context = {"course": course, "templates": templates_in_order(course), "drafts": drafts}
    return render(request, "teaching/templates.html", context)


@require_safe
def gallery(request: Request, course_id: int) -> HttpResponse:
    course, search = access.taught_course(request.user, course_id), request.GET.get("q", "")
    found = [exhibit for exhibit in exhibits().values() if exhibit.matches(search)]
    return render(
        request, "teaching/gallery.html", {"course": course, "exhibits": found, "q": search}
    )


def exhibit(request: Request, course_id: int, key: str) -> HttpResponse:
    course = access.taught_course(request.user, course_id)
    if (chosen := exhibits().get(key)) is None:
        raise Http404
    if request.method == "POST":
        name = "" if chosen.key == chosen.kind else chosen.name
        name += " (copy)" * course.templates.filter(name=name).exists()
        return redirect("draft_editor", start_draft(course, request.user, name, chosen.source).pk)
    sample = solved(Template.from_yaml(chosen.source).draw(secrets.randbelow(10**6)).problem)
    context = {"course": course, "exhibit": chosen, "problem": sample}
    return render(request, f"teaching/{'sample' if request.htmx else 'exhibit'}.html", context)


@require_safe
def show(request: Request, template_id: int) -> HttpResponse:
    template = access.taught_template(request.user, template_id)
    context = {
        "course": template.course,
        "template": template,
        "history": history(template),
        "students": outdated(template.version).values("attempt__student").distinct().count(),
        "regrades": Regrade.objects.filter(version__template=template)
        .select_related("version")
        .reverse(),
    }
    with suppress(InputError):
        context["problem"] = solved(template.version.parsed.draw(1).problem)
    return render(request, "teaching/template.html", context)


@require_POST
def edit(request: Request, template_id: int) -> HttpResponse:
    template = access.taught_template(request.user, template_id)
    versions = {str(version.number): version for version in template.versions.all()}
    version = versions.get(request.POST.get("version", ""), template.version)
    if "copy" in request.POST:
        draft = start_draft(
            template.course, request.user, f"{template.name[:190]} (copy)", version.source
        )
    else:
        draft = draft_of(version, request.user)
    return redirect("draft_editor", draft.pk)


@require_POST
def new_regrade(request: Request, template_id: int) -> HttpResponse:
    template = access.taught_template(request.user, template_id)
    with refusals_shown(request):
        return redirect("regrade", repairing.preview_regrade(template, request.user).pk)
    return redirect("template", template.pk)


def regrade(request: Request, regrade_id: int) -> HttpResponse:
    regrade = access.regrade(request.user, regrade_id)
    chosen = request.POST or request.GET
    asked = chosen.get("remedy", "")
    remedy = asked if asked in Regrade.Remedy.values else regrade.remedy
    may_lower = "may_lower" in chosen
    if request.method == "POST":
        with refusals_shown(request):
            if "undo" in request.POST:
                repairing.undo_regrade(regrade)
            else:
                repairing.apply_regrade(regrade, may_lower=may_lower, remedy=remedy)
        return redirect("regrade", regrade.pk)
    template = regrade.version.template
    context = {
        "course": template.course,
        "template": template,
        "report": regrade_report(regrade, remedy, may_lower=may_lower),
        "remedy": remedy,
        "remedies": Regrade.Remedy.choices,
    }
    return render(request, "teaching/regrade.html", context)
