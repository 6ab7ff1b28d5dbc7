"""Who is in a course, and each person's place in it."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from courses.actions import enrolling
from courses.actions.accounts import post_letters
from courses.models import Membership, Role
from courses.queries import doubles_in, people_in, people_seen_by, sections_of
from courses.rosters.matching import Directory
from courses.spreadsheets import Cell, as_csv
from grader.actions.merging import merge_places
from grader.gradebook import standing_of
from grader.personal_data import erase_member
from priorly import access
from priorly.downloads import data_file, download, password_link
from priorly.pages import Request, refusals_shown
from priorly.pages.forms import choices, errors_to

_IN_ANOTHER_COURSE = "They are in another course too. Whoever runs this site can make their link."


class NewPersonForm(forms.Form):
    username = forms.CharField(help_text="If nobody has it yet, an account is made for them.")
    name = forms.CharField(label="Full name", required=False, help_text="For a new account.")
    email = forms.EmailField(required=False, help_text="Optional.")
    role = forms.ChoiceField(choices=Role.choices, initial=Role.ASSISTANT, widget=forms.RadioSelect)


class MemberForm(forms.ModelForm[Membership]):
    limited_to = forms.MultipleChoiceField(
        label="Sections that they look after (all, if none is ticked)",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Membership
        fields = Membership.SETTINGS
        labels = {"extra_time": "Extra time (%)"}

    def __init__(self, *args: Any, sections: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        limited_to = self.fields["limited_to"]
        assert isinstance(limited_to, forms.ChoiceField)
        limited_to.choices = choices(sorted({*sections, *self.instance.limited_to}))


class ErasureForm(forms.Form):
    username = forms.CharField(label="To confirm, type their username")


@require_safe
def listed(request: Request, course_id: int) -> HttpResponse:
    viewer = access.staff(request.user, course_id)
    people = list(people_seen_by(viewer))
    current = [member for member in people if not member.dropped_at]
    context = {
        "course": viewer.course,
        "viewer": viewer,
        "groups": {
            "Staff": [member for member in current if member.is_staff],
            "Students": [member for member in current if not member.is_staff],
            "Dropped": [member for member in people if member.dropped_at],
        },
        "doubles": doubles_in(people) if viewer.teaches else [],
        "waiting": sum(not member.user.has_signed_up for member in current),
        "sends_email": settings.SENDS_EMAIL,
    }
    return render(request, "people/list.html", context)


def add(request: Request, course_id: int) -> HttpResponse:
    course = access.taught_course(request.user, course_id)
    form = NewPersonForm(request.POST or None)
    if form.is_valid():
        with errors_to(form):
            member = enrolling.add_person(course, request.user, **form.cleaned_data)
            messages.success(request, f"{member} is in the course.")
            return redirect("person", member.pk)
    return render(request, "people/add.html", {"course": course, "form": form})


@require_POST
def invite(request: Request, course_id: int) -> HttpResponse:
    course = access.taught_course(request.user, course_id)
    if "email" not in request.POST:
        rows: list[list[Cell]] = [["Name", "Email", "Username", "Link"]]
        for user, token in enrolling.issue_invitations(course, request.user).items():
            link = password_link(request, token) if token else _IN_ANOTHER_COURSE
            rows.append([user.name, user.email, user.username, link])
        return download(as_csv(rows), f"{course} invitations", "csv")
    with refusals_shown(request):
        waiting = enrolling.not_yet_signed_up(course)
        count = post_letters(waiting, course)
        rest = f" {len(waiting) - count} have no address." if count < len(waiting) else ""
        messages.success(request, f"Invitations on their way: {count}.{rest}")
    return redirect("people", course.pk)


@require_safe
def person(request: Request, member_id: int) -> HttpResponse:
    member, viewer = access.person(request.user, member_id)
    context = {
        "course": viewer.course,
        "viewer": viewer,
        "member": member,
        "standing": None if member.is_staff else standing_of(member, as_student=False),
        "log": member.log.select_related("author")[:20],
    }
    return render(request, "people/person.html", context)


def edit(request: Request, member_id: int) -> HttpResponse:
    member = access.taught_person(request.user, member_id)
    sections = sections_of(access.staff(request.user, member.course_id))
    form = MemberForm(request.POST or None, instance=member, sections=sections)
    if form.is_valid():
        with errors_to(form):
            enrolling.save_member(member, request.user)
            messages.success(request, "The changes are saved.")
            return _back_to(request, member)
    return render(
        request, "people/edit.html", {"course": member.course, "member": member, "form": form}
    )


@require_POST
def drop(request: Request, member_id: int) -> HttpResponse:
    member = access.taught_person(request.user, member_id)
    member.is_dropped = "return" not in request.POST
    with refusals_shown(request):
        enrolling.save_member(member, request.user)
    return _back_to(request, member)


@require_POST
def merge(request: Request, member_id: int) -> HttpResponse:
    unused = access.taught_person(request.user, member_id)
    with refusals_shown(request):
        others = people_in(unused.course).exclude(pk=unused.pk)
        kept = Directory(others).only(request.POST.get("student", ""))
        merge_places(unused, kept, request.user)
        messages.success(request, f"{kept} now has the place on the roster.")
        return redirect("people", kept.course_id)
    return redirect("person", unused.pk)


@require_POST
@never_cache
def link(request: Request, member_id: int) -> HttpResponse:
    member = access.taught_person(request.user, member_id)
    with refusals_shown(request):
        address = password_link(request, enrolling.issue_password_token(member, request.user))
        context = {"course": member.course, "member": member, "link": address}
        return render(request, "people/link.html", context)
    return redirect("person", member.pk)


@require_safe
def data(request: Request, member_id: int) -> HttpResponse:
    member = access.taught_person(request.user, member_id)
    return data_file(member.user, [member], as_student=False)


def erase(request: Request, member_id: int) -> HttpResponse:
    member = access.taught_person(request.user, member_id)
    form = ErasureForm(request.POST or None)
    if form.is_valid() and form.cleaned_data["username"].lower() != member.user.username:
        form.add_error("username", f"Their username is {member.user.username}.")
    if form.is_valid():
        with errors_to(form):
            is_oneself = member.user == request.user
            erase_member(member, request.user)
            messages.success(request, "Their data has been erased.")
            return redirect("home") if is_oneself else redirect("people", member.course_id)
    return render(
        request, "people/erase.html", {"course": member.course, "member": member, "form": form}
    )


def _back_to(request: Request, member: Membership) -> HttpResponse:
    """Someone who has just changed their own place may no longer be let in there."""
    return redirect("home") if member.user == request.user else redirect("person", member.pk)
