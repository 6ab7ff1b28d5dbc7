"""The gradebook, how it is weighted, and taking it elsewhere."""

from base64 import b64encode

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from courses.queries import called, log_seen_by, sections_of, students_of
from exercises.actions.assigning import delete_category, save_category
from exercises.models import Category
from grader.exports import FORMATS
from grader.gradebook import gradebook, standing_of
from grader.models import Score
from grader.sweep import queue
from priorly import access
from priorly.controls import number_in
from priorly.downloads import exported_grades, grades_file
from priorly.lti.models import Delivery
from priorly.pages import Request, page_of, refusals_shown
from priorly.pages.forms import choices, errors_to

_STUDENTS_ON_A_PAGE = 500


class CategoryForm(forms.ModelForm[Category]):
    class Meta:
        model = Category
        fields = Category.SETTINGS


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        label="For", choices=list(FORMATS.items()), initial="xlsx", widget=forms.RadioSelect
    )
    section = forms.ChoiceField(required=False)
    download = forms.FileField(
        label="The gradebook as downloaded from your LMS",
        required=False,
        help_text="Optional, and safest. The export then has its people, column ids and points.",
    )


@require_safe
def book(request: Request, course_id: int) -> HttpResponse:
    viewer, section = access.staff(request.user, course_id), request.GET.get("section", "")
    course = viewer.course
    search = request.GET.get("q", "")
    page = page_of(request, called(search, students_of(viewer, section)), _STUDENTS_ON_A_PAGE)
    hidden = course.assignments.filter(is_hidden=True)
    theirs = students_of(viewer).filter(user=OuterRef("attempt__student"))
    marked = Score.objects.filter(Exists(theirs), item__assignment=OuterRef("pk"))
    book = gradebook(course, list(page)).with_idle_work_last()
    by_total = request.GET.get("sort") == "total"
    if by_total:
        book.standings.sort(key=lambda standing: standing.total or 0)
    context = {
        "course": course,
        "viewer": viewer,
        "book": book,
        "by_total": by_total,
        "page": page,
        "search": search,
        "sections": sections_of(viewer),
        "section": section,
        "queue": queue(),
        "undelivered": Delivery.objects.filter(
            column__connection__course=course, failures__gt=0
        ).count(),
        "left_out": hidden.filter(Exists(marked)),
    }
    return render(request, "grades/book.html", context)


@require_safe
def own(request: Request, course_id: int) -> HttpResponse:
    member = access.membership(request.user, course_id)
    context = {"course": member.course, "standing": standing_of(member, as_student=True)}
    return render(request, "grades/own.html", context)


def categories(request: Request, course_id: int) -> HttpResponse:
    course = access.taught_course(request.user, course_id)
    listed = course.categories.annotate(assignment_count=Count("assignments")).order_by("pk")
    if doomed := listed.filter(pk=number_in(request.POST.get("delete")) or 0).first():
        with refusals_shown(request):
            delete_category(doomed, request.user)
        return redirect("categories", course.pk)
    rows = [
        CategoryForm(
            request.POST or None,
            instance=category,
            prefix=str(category.pk or "new"),
            empty_permitted=not category.pk,
            use_required_attribute=False,
        )
        for category in [*listed, Category(course=course)]
    ]
    with transaction.atomic():
        for form in rows:
            if form.is_valid() and form.has_changed():
                with errors_to(form):
                    save_category(form.instance, request.user)
        transaction.set_rollback(has_errors := any(form.errors for form in rows))
    if request.POST and not has_errors:
        messages.success(request, "The weights are saved.")
        return redirect("categories", course.pk)
    return render(request, "grades/categories.html", {"course": course, "rows": rows})


@never_cache
def export(request: Request, course_id: int) -> HttpResponse:
    viewer = access.staff(request.user, course_id)
    form = ExportForm(request.POST or None, request.FILES or None)
    section = form.fields["section"]
    assert isinstance(section, forms.ChoiceField)
    section.choices = choices(sections_of(viewer), blank="All")
    context: dict[str, object] = {"course": viewer.course, "form": form}
    if form.is_valid():
        with errors_to(form):
            format, group, own = form.cleaned_data.values()
            made = exported_grades(viewer, format, group, own)
            if not (made.left_out or made.new_columns):
                return grades_file(made, viewer.course, format, group)
            # The page holds the file, as a browser would not send the upload again.
            context |= {"made": made, "file": b64encode(made.content).decode()}
    return render(request, "grades/export.html", context)


@require_safe
def log(request: Request, course_id: int) -> HttpResponse:
    viewer = access.staff(request.user, course_id)
    entries = log_seen_by(viewer)
    if about := number_in(request.GET.get("person")):
        entries = entries.filter(about=about)
    context = {"course": viewer.course, "page": page_of(request, entries)}
    return render(request, "grades/log.html", context)
