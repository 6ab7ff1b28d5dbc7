"""Single sign-on by OpenID Connect: which account the provider's word opens."""

from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse

from courses.models import Role, User
from courses.rosters.planning import Accounts
from courses.rosters.reading import Person


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    @transaction.atomic
    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        if sociallogin.is_existing or sociallogin.state.get("process") == "connect":
            return
        data = sociallogin.account.extra_data
        claims = data.get("id_token", {}) | data.get("userinfo", {})
        email = str(claims.get("email") or "").lower() if claims.get("email_verified") else ""
        username = User.normalize_username(str(claims.get("preferred_username") or ""))
        person = Person(str(claims.get("name") or "")[:200], email[:150], username[:150])
        user = _place_on_a_roster(person)
        if user is None and email and User.objects.filter(email=email).exists():
            message = "An account has this address. Sign in to it, then connect it from the menu."
            raise _back_to_sign_in(request, message)
        sociallogin.user = user or Accounts().new(person)
        sociallogin.save(request, connect=True)

    def on_authentication_error(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        raise _back_to_sign_in(request, "Single sign-on did not succeed. Please try again.")

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: object) -> str:
        return reverse("home")


def _place_on_a_roster(person: Person) -> User | None:
    """An account that was made for them and never used. A username opens only a student's."""
    unused = User.objects.not_signed_up().filter(socialaccount=None)
    if person.email and (found := unused.filter(email=person.email).first()):
        return found
    staff = Q(can_teach=True) | Q(memberships__role__in=[Role.INSTRUCTOR, Role.ASSISTANT])
    return unused.filter(username=person.username, email="").exclude(staff).first()


def _back_to_sign_in(request: HttpRequest, message: str) -> Exception:
    messages.error(request, message)
    error: Exception = ImmediateHttpResponse(redirect("account_login"))
    return error
