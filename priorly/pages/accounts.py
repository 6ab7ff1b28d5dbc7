"""Getting in: the first instructor, and students with a join code."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from courses.actions import create_account, join_course
from courses.first_run import is_setup_token
from courses.models import User
from courses.queries import course_with_code
from priorly.pages.forms import AccountForm, JoinForm, SignUpForm, errors_to


@login_not_required
@sensitive_post_parameters("password")
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_token(token):
        raise Http404
    form = AccountForm(request.POST or None)
    if form.is_valid():
        with errors_to(form):
            login(request, create_account(**form.cleaned_data, can_teach=True))
            return redirect("new_course")
    return render(request, "account/setup.html", {"form": form})


@login_not_required
@sensitive_post_parameters("password")
def join(request: HttpRequest) -> HttpResponse:
    user = request.user
    form_class = JoinForm if user.is_authenticated else SignUpForm
    form = form_class(request.POST or None, initial={"code": request.GET.get("code")})
    if form.is_valid():
        with errors_to(form):
            course = course_with_code(form.cleaned_data.pop("code"))
            if not isinstance(user, User):
                user = create_account(**form.cleaned_data)
                login(request, user)
            join_course(course, user)
            messages.success(request, f"You have joined {course}.")
            return redirect("course", course.pk)
    return render(request, "account/join.html", {"form": form})
