"""One student's work as staff see it, marks set by hand, and replies to reports."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from exercises.actions.reporting import reply_to
from exercises.queries import reports_seen_by
from grader.actions.overriding import override_score, rule_on
from grader.percentages import from_percent
from grader.reviews import review_of, work_of
from priorly import access
from priorly.pages import Request, page_of, refusals_shown
from priorly.pages.forms import errors_to


class OverrideForm(forms.Form):
    percent = forms.DecimalField(
        label="Score (%)", required=False, min_value=0, max_value=100, decimal_places=2
    )
    reason = forms.CharField(
        max_length=1000, help_text="The student sees this. Each change needs one."
    )

    def clean(self) -> None:
        if "set" not in self.data:
            self.cleaned_data["percent"] = None
        elif self.cleaned_data.get("percent", 0) is None:
            self.add_error("percent", "Give a percentage.")


def work(request: Request, member_id: int, assignment_id: int) -> HttpResponse:
    member, assignment = access.work(request.user, member_id, assignment_id)
    form = OverrideForm(request.POST or None)
    if form.is_valid():
        with errors_to(form):
            rule_on(
                assignment,
                member,
                request.user,
                reason=form.cleaned_data["reason"],
                score=from_percent(form.cleaned_data["percent"]),
                is_excused="excuse" in request.POST,
            )
            return redirect("work", member.pk, assignment.pk)
    context = {
        "course": assignment.course,
        "member": member,
        "assignment": assignment,
        "form": form,
    }
    return render(request, "grades/work.html", context | {"work": work_of(member, assignment)})


def review(request: Request, variant_id: int) -> HttpResponse:
    variant, member = access.reviewed_variant(request.user, variant_id)
    form = OverrideForm(request.POST or None)
    if form.is_valid():
        with errors_to(form):
            score, reason = from_percent(form.cleaned_data["percent"]), form.cleaned_data["reason"]
            override_score(variant, score, reason, request.user)
            messages.success(request, "The mark is changed.")
            return redirect("review", variant.pk)
    assignment = variant.attempt.assignment
    viewer = access.staff(request.user, assignment.course_id)
    context = {
        "course": assignment.course,
        "member": member,
        "assignment": assignment,
        "form": form,
    }
    return render(
        request, "grades/review.html", context | {"review": review_of(variant), "viewer": viewer}
    )


@require_safe
def reports(request: Request, course_id: int) -> HttpResponse:
    viewer = access.staff(request.user, course_id)
    context = {"course": viewer.course, "page": page_of(request, reports_seen_by(viewer))}
    return render(request, "teaching/reports.html", context)


@require_POST
def reply(request: Request, report_id: int) -> HttpResponse:
    report = access.report(request.user, report_id)
    with refusals_shown(request):
        reply_to(report, request.POST.get("reply", ""), request.user)
        messages.success(request, "The student has your reply.")
    return redirect("reports", report.variant.attempt.assignment.course_id)
