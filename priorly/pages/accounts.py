"""Getting in: the first instructor, a join code, an invitation, or a forgotten password."""

from functools import partial
from typing import Any

from allauth.socialaccount.providers.openid_connect import views as oidc
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe
from requests import RequestException

from courses.actions import accounts
from courses.actions.enrolling import join_course
from courses.first_run import is_setup_token
from courses.links import token_owner
from courses.models import User
from courses.queries import course_with_code
from priorly.downloads import data_file
from priorly.pages import Request
from priorly.pages.forms import errors_to


class JoinForm(forms.Form):
    code = forms.CharField(
        label="Join code",
        max_length=40,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )


class PasswordForm(forms.Form):
    password = forms.CharField(
        strip=False,
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class AccountForm(PasswordForm):
    name = forms.CharField(label="Full name", widget=forms.TextInput({"autocomplete": "name"}))
    username = forms.CharField(
        help_text="You will sign in with this. An email address is fine.",
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    email = forms.EmailField(
        required=False, help_text="Optional, in case you forget your password."
    )
    field_order = ["code", "name", "username", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_EMAIL:
            del self.fields["email"]


class SignUpForm(AccountForm, JoinForm):
    pass


class ForgottenForm(forms.Form):
    login = forms.CharField(label="Username or email address", max_length=254)


@login_not_required
@sensitive_post_parameters("password")
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_token(token):
        raise Http404
    form = AccountForm(request.POST or None)
    if form.is_valid():
        with errors_to(form):
            rights: dict[str, Any] = {"can_teach": True, "is_administrator": True}
            login(request, accounts.create_account(**form.cleaned_data | rights))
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
                user = accounts.create_account(**form.cleaned_data)
                login(request, user)
            join_course(course, user)
            messages.success(request, f"You have joined {course}.")
            return redirect("course", course.pk)
    return render(request, "account/join.html", {"form": form})


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST or None)
    if form.is_valid():
        with errors_to(form):
            accounts.ask_for_password_link(form.cleaned_data["login"])
            messages.success(request, "If that account has an email address, a link is on its way.")
            return redirect("account_login")
    context = {"form": form, "sends_email": settings.SENDS_EMAIL}
    return render(request, "account/forgotten.html", context)


@login_not_required
@sensitive_post_parameters("password")
def choose_password(request: HttpRequest, token: str) -> HttpResponse:
    if (owner := token_owner(token)) is None:
        return render(request, "account/choose_password.html", status=404)
    form = PasswordForm(request.POST or None)
    if form.is_valid():
        with errors_to(form):
            accounts.choose_password(owner, form.cleaned_data["password"])
            login(request, owner)
            messages.success(
                request, f"Your password is set. Sign in as {owner.username} next time."
            )
            return redirect("home")
    return render(request, "account/choose_password.html", {"form": form, "owner": owner})


@require_safe
def own_data(request: Request) -> HttpResponse:
    return data_file(request.user, list(request.user.memberships.all()), as_student=True)


@login_not_required
def single_sign_on(request: HttpRequest, provider_id: str, is_back: bool = False) -> HttpResponse:
    try:
        response: HttpResponse = (oidc.callback if is_back else oidc.login)(request, provider_id)
    except RequestException:
        messages.error(request, "The sign-on service cannot be reached. Please try again.")
        return redirect("account_login")
    return response


back_from_sign_on = login_not_required(partial(single_sign_on, is_back=True))
