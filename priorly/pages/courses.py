"""Creating a course, its settings, and copying it for another term."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.actions.founding import save_course
from courses.models import Course, time_zones
from exercises.actions.copying import copy_course, first_date
from exercises.content.importing import start_course
from priorly import access
from priorly.pages import Request
from priorly.pages.forms import errors_to


class NewCourseForm(forms.Form):
    title = forms.CharField()
    time_zone = forms.ChoiceField(
        choices=time_zones, initial="UTC", widget=forms.Select({"data-own-zone": ""})
    )
    built_in = forms.BooleanField(
        label="Start with the built-in chapters, homework and mini-quizzes",
        required=False,
        initial=True,
    )


class CourseForm(forms.ModelForm[Course]):
    new_code = forms.BooleanField(label="Replace the join code with a new one", required=False)

    class Meta:
        model = Course
        fields = Course.SETTINGS


class CopyForm(forms.Form):
    title = forms.CharField(label="Title of the copy")
    starts_on = forms.DateField(
        label="First date",
        required=False,
        widget=forms.DateInput({"type": "date"}),
    )


def new_course(request: Request) -> HttpResponse:
    access.require_teacher(request.user)
    form = NewCourseForm(request.POST or None)
    if form.is_valid():
        with errors_to(form):
            return redirect("course", start_course(instructor=request.user, **form.cleaned_data).pk)
    return render(request, "teaching/new_course.html", {"form": form})


def course_settings(request: Request, course_id: int) -> HttpResponse:
    course = access.taught_course(request.user, course_id)
    form = CourseForm(request.POST or None, instance=course)
    if form.is_valid():
        with errors_to(form):
            save_course(course, request.user, new_code=form.cleaned_data["new_code"])
            messages.success(request, "The settings are saved.")
            return redirect("course_settings", course.pk)
    return render(request, "teaching/settings.html", {"course": course, "form": form})


def copy(request: Request, course_id: int) -> HttpResponse:
    course = access.taught_course(request.user, course_id)
    form = CopyForm(request.POST or None, initial={"title": f"{course.title} (copy)"})
    if first := first_date(course):
        form.fields["starts_on"].help_text = (
            f"This takes the place of {first:%A} {first.day} {first:%B %Y}. Every other date moves "
            "by as many days, and keeps its time. The same weekday keeps the weekly pattern."
        )
    else:
        del form.fields["starts_on"]
    if form.is_valid():
        with errors_to(form):
            new = copy_course(course, request.user, **form.cleaned_data)
            messages.success(request, "This is the copy. Check its dates against the holidays.")
            return redirect("schedule", new.pk)
    return render(request, "teaching/copy.html", {"course": course, "form": form})
