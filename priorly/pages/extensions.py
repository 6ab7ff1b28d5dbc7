from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_POST

from courses.queries import sections_of
from exercises.actions.extending import grant_extension, withdraw_extension
from exercises.models import Assignment
from exercises.queries import extensions_seen_by
from exercises.releases import Releases
from priorly import access
from priorly.pages import Request
from priorly.pages.forms import MomentField, choices, errors_to


class ExtensionForm(forms.Form):
    students = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Names, usernames, student IDs or email addresses. You can paste a list.",
    )
    section = forms.ChoiceField(label="Or a whole section", required=False)
    due_at = MomentField(label="New due date", required=False)
    extra_minutes = forms.IntegerField(
        required=False, min_value=0, help_text="For a sitting that is under way, or yet to start."
    )
    extra_attempts = forms.IntegerField(required=False, min_value=0)
    reason = forms.CharField(required=False, help_text="Only staff see this.")

    def __init__(self, *args: Any, assignment: Assignment, sections: list[str], **kwargs: Any):
        super().__init__(*args, **kwargs)
        section = self.fields["section"]
        assert isinstance(section, forms.ChoiceField)
        section.choices = choices(sections, blank="None")
        self.fields["due_at"].help_text = f"In {assignment.course.time_zone} time."
        applies = {
            "section": sections,
            "due_at": assignment.due_at,
            "extra_minutes": assignment.minutes,
            "extra_attempts": assignment.is_test,
        }
        self.fields = {
            name: field for name, field in self.fields.items() if applies.get(name, True)
        }


def extensions(request: Request, assignment_id: int) -> HttpResponse:
    assignment, viewer = access.staffed_assignment(request.user, assignment_id)
    with timezone.override(viewer.course.zone):
        form = ExtensionForm(
            request.POST or None,
            initial={"students": request.GET.get("student")},
            assignment=assignment,
            sections=sections_of(viewer),
        )
        if form.is_valid():
            with errors_to(form):
                given = {name: value for name, value in form.cleaned_data.items() if value}
                count = len(grant_extension(assignment, viewer, **given))
                granted = f"Granted {count} extension{pluralize(count)}."
                messages.success(request, granted if count else "They have this extension already.")
                return redirect("extensions", assignment.pk)
        context = {
            "course": viewer.course,
            "viewer": viewer,
            "assignment": assignment,
            "form": form,
            "extensions": extensions_seen_by(viewer, assignment),
            "is_over": Releases([assignment]).is_over(assignment),
        }
        return render(request, "teaching/extensions.html", context)


@require_POST
def withdraw(request: Request, extension_id: int) -> HttpResponse:
    extension = access.extension(request.user, extension_id)
    withdraw_extension(extension, request.user)
    return redirect("extensions", extension.assignment_id)
