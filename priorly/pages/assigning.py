"""Setting work: an assignment's problems and rules, and the whole term's dates."""

import math
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from exercises.actions.assigning import delete_assignment, save_assignment
from exercises.models import Assignment, Item
from exercises.pools import in_order, templates_in_order
from exercises.queries import shared_elsewhere
from priorly import access
from priorly.controls import number_in
from priorly.pages import Request, refusals_shown
from priorly.pages.forms import MomentField, errors_to

_FOR_TESTS = ("minutes", "questions", "attempts", "feedback")


class AssignmentForm(forms.ModelForm[Assignment]):
    class Meta:
        model = Assignment
        fields = [name for name in Assignment.SETTINGS if name != "type"]
        field_classes = dict.fromkeys(Assignment.TIMELINE, MomentField)
        labels = {"late_penalty": "Late penalty (%)", "hint_cost": "Cost of a hint (%)"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        course = self.instance.course
        chapter, category = self.fields["chapter"], self.fields["category"]
        assert isinstance(chapter, forms.ModelChoiceField)
        assert isinstance(category, forms.ModelChoiceField)
        chapter.queryset, chapter.empty_label = course.chapters.defer("body"), "None"
        category.queryset, category.empty_label = course.categories.all(), "As usual for its type"
        for name in ["new_numbers"] if self.instance.is_test else _FOR_TESTS:
            del self.fields[name]


class DatesForm(forms.Form):
    """Only what was changed on the page is saved, so it undoes nobody else's changes."""

    opens_at = MomentField(label="Opens", required=False, show_hidden_initial=True)
    due_at = MomentField(label="Due", required=False, show_hidden_initial=True)
    late_until = MomentField(label="Late until", required=False, show_hidden_initial=True)
    is_hidden = forms.BooleanField(label="Hidden", required=False, show_hidden_initial=True)

    def __init__(self, data: Any, assignment: Assignment) -> None:
        initial = {name: getattr(assignment, name) for name in Assignment.SCHEDULE}
        super().__init__(data, initial=initial, prefix=str(assignment.pk))
        self.assignment = assignment
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = f"{assignment}: {field.label}"


def schedule(request: Request, course_id: int) -> HttpResponse:
    """Assistants only look."""
    is_saving = request.method == "POST"
    viewer = (access.instructor if is_saving else access.staff)(request.user, course_id)
    course = viewer.course
    assignments = in_order(course).annotate(extension_count=Count("extensions"))
    with timezone.override(course.zone):
        rows = [DatesForm(request.POST if is_saving else None, one) for one in assignments]
        if is_saving and _save_dates(request, rows):
            messages.success(request, "The dates are saved.")
            return redirect("schedule", course.pk)
        context = {"course": course, "viewer": viewer, "rows": rows, "has_failed": is_saving}
        return render(
            request, "teaching/schedule.html", context | {"types": Assignment.Type.choices}
        )


@transaction.atomic
def _save_dates(request: Request, rows: list[DatesForm]) -> bool:
    for form in rows:
        if form.is_valid() and form.changed_data:
            for name in form.changed_data:
                setattr(form.assignment, name, form.cleaned_data[name])
            with errors_to(form):
                save_assignment(form.assignment, author=request.user)
    has_errors = any(form.errors for form in rows)
    transaction.set_rollback(has_errors)
    return not has_errors


def new_assignment(request: Request, course_id: int) -> HttpResponse:
    course, query = access.taught_course(request.user, course_id), request.GET
    type = query["type"] if query.get("type") in Assignment.Type.values else "homework"
    chapter = course.chapters.defer("body").filter(pk=number_in(query.get("chapter")) or 0).first()
    assignment = Assignment.preset(str(type), course=course, chapter=chapter)
    chosen = [Item(template_id=pk) for pk in map(number_in, query.getlist("template")) if pk]
    return _editor(request, assignment, chosen)


def edit_assignment(request: Request, assignment_id: int) -> HttpResponse:
    assignment = access.taught_assignment(request.user, assignment_id)
    return _editor(request, assignment, list(assignment.items.all()))


@require_POST
def delete(request: Request, assignment_id: int) -> HttpResponse:
    assignment = access.taught_assignment(request.user, assignment_id)
    with refusals_shown(request):
        delete_assignment(assignment, request.user)
        messages.success(request, f"{assignment} is deleted. Its problems are kept.")
    return redirect("schedule", assignment.course_id)


def _editor(request: Request, assignment: Assignment, chosen: list[Item]) -> HttpResponse:
    course = assignment.course
    templates = {one.pk: one for one in templates_in_order(course)}
    chosen = _posted_items(request) if request.POST else chosen
    chosen = [item for item in chosen if item.template_id in templates]
    with timezone.override(course.zone):
        form = AssignmentForm(request.POST or None, instance=assignment)
        if form.is_valid():
            with errors_to(form):
                save_assignment(
                    assignment,
                    [templates[item.template_id] for item in chosen],
                    request.user,
                    points={item.template_id: item.points for item in chosen},
                    pools={item.template_id: item.pool for item in chosen},
                )
                messages.success(request, f"{assignment} is saved.")
                for item in shared_elsewhere(assignment):
                    messages.warning(
                        request,
                        f"“{item.template}” has one answer for everyone, and is in "
                        f"{item.assignment} too. Whoever does either will know it for the other.",
                    )
                return redirect("assignment", assignment.pk)
        ticked = {item.template_id: item for item in chosen}
        problems = [(templates[pk], ticked.get(pk)) for pk in dict.fromkeys([*ticked, *templates])]
        context = {
            "course": course,
            "form": form,
            "problems": problems,
            "types": Assignment.Type.choices,
        }
        return render(request, "teaching/assignment.html", context)


def _posted_items(request: Request) -> list[Item]:
    post = request.POST
    ticked = [pk for pk in map(number_in, post.getlist("templates")) if pk]
    ticked.sort(key=lambda pk: number_in(post.get(f"place-{pk}")) or math.inf)
    return [
        Item(
            template_id=pk,
            points=post.get(f"points-{pk}", "").strip(),
            pool=post.get(f"pool-{pk}", ""),
        )
        for pk in ticked
    ]
