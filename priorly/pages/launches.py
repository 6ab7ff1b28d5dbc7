"""The pages that an LMS sends a browser to. Those that it shows in a frame use no cookie."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csp import csp_override
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from courses.models import Course, Role, User
from courses.queries import memberships_of
from exercises.content.importing import start_course
from priorly.downloads import address
from priorly.lti import LtiError, admitting, deep_links, handshakes, keys, registration
from priorly.lti.claims import Launch
from priorly.lti.models import Connection, Handshake, origin
from priorly.pages.courses import NewCourseForm
from priorly.pages.forms import errors_to

type View = Callable[..., HttpResponse]


def tool_addresses(request: HttpRequest) -> dict[str, str]:
    return {name: address(request, f"lti_{name}") for name in ("login", "launch", "choose", "keys")}


def _explains_refusals(view: View) -> View:
    @wraps(view)
    def explaining(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except LtiError as error:
            return render(request, "lti/refused.html", {"reason": error}, status=403)

    return login_not_required(never_cache(explaining))


def _from_an_lms(view: View) -> View:
    """Such a view trusts only what is signed, so a frame or a forged form gains nothing."""
    anywhere = csp_override(settings.SECURE_CSP | {"frame-ancestors": ["*"], "form-action": ["*"]})
    return csrf_exempt(anywhere(xframe_options_exempt(_explains_refusals(view))))


@login_not_required
@require_safe
def keyset(request: HttpRequest) -> HttpResponse:
    return JsonResponse(keys.keyset())


@_from_an_lms
def login(request: HttpRequest) -> HttpResponse:
    query = request.POST or request.GET
    is_choosing = query.get("target_link_uri", "").startswith(address(request, "lti_choose"))
    if request.headers.get("Sec-Fetch-Dest") == "iframe" and not is_choosing:
        return render(request, "lti/new_window.html", {"query": query.urlencode()})
    back = address(request, "lti_choose" if is_choosing else "lti_launch")
    handshake, url = handshakes.begin(query.dict(), back)
    response = redirect(url)
    response.set_cookie(
        "launch",
        handshake.nonce,
        max_age=handshakes.LIFETIME,
        path=reverse("lti_enter", args=[handshake.state]),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@_from_an_lms
@require_POST
def launch(request: HttpRequest) -> HttpResponse:
    post = request.POST
    if "error" in post:
        raise LtiError(f"The LMS said: {post.get('error_description') or post['error']}")
    site = address(request, "home")
    handshake, launch = handshakes.accept(post.get("state", ""), post.get("id_token", ""), site)
    if launch.role is None:
        raise LtiError("The LMS lists you as neither a student nor staff of this course.")
    # A post from another site brings no cookies, but the request that follows it does.
    return redirect("lti_pick" if launch.deep_linking else "lti_enter", handshake.state)


@_from_an_lms
def pick(request: HttpRequest, state: str) -> HttpResponse:
    handshake, launch = handshakes.accepted(state)
    if not launch.deep_linking or launch.role not in (Role.INSTRUCTOR, Role.ASSISTANT):
        raise LtiError("Only the course's staff can add links.")
    connection = admitting.connection_of(handshake.platform, launch)
    links = deep_links.links_to(
        connection.course if connection else None, address(request, "lti_launch")
    )
    context = {"settings": launch.deep_linking, "links": links, "connection": connection}
    if request.method != "POST":
        return render(request, "lti/pick.html", context)
    chosen = [link for key, link in links.items() if key in request.POST.getlist("link")]
    token = deep_links.response_to(
        handshake.platform, launch, [] if "cancel" in request.POST else chosen
    )
    handshake.delete()
    return render(request, "lti/return.html", context | {"token": token})


@_explains_refusals
def enter(request: HttpRequest, state: str) -> HttpResponse:
    handshake, launch = handshakes.accepted(state)
    if request.COOKIES.get("launch") != handshake.nonce or launch.deep_linking:
        raise LtiError("This launch began in another browser, or in a frame that has no cookies.")
    connection = admitting.connection_of(handshake.platform, launch)
    if connection is None and launch.role != Role.INSTRUCTOR:
        raise LtiError("Your instructor has yet to open Priorly from this course, and set it up.")
    if (user := _account(request, handshake, launch, connection)) is None:
        return render(request, "lti/account.html", {"launch": launch})
    if not user.is_active:
        raise LtiError("Your account here has been closed.")
    if request.user != user:
        auth.login(request, user)
    if connection is None:
        return _set_up(request, handshake, launch, user)
    target = admitting.admit(connection, launch, user)
    handshake.delete()
    if getattr(target, "is_hidden", False) and launch.role == Role.STUDENT:
        target = connection.course
    return redirect(target._meta.model_name or "", target.pk)


def _account(
    request: HttpRequest, handshake: Handshake, launch: Launch, connection: Connection | None
) -> User | None:
    """None while the person has yet to say whether they have an account here already."""
    platform, person = handshake.platform, launch.person
    if known := admitting.known_user(platform, launch):
        return known
    if "new" in request.POST:
        return admitting.identify(platform, launch, None)
    if "same" in request.POST and isinstance(request.user, User):
        return admitting.identify(platform, launch, request.user)
    if connection is None or launch.role != Role.STUDENT:
        return None
    if member := admitting.lookalike(connection.course, person):
        is_theirs = admitting.is_waiting_for(member, person)
        return admitting.identify(platform, launch, member.user) if is_theirs else None
    is_familiar = person.email and User.objects.filter(email=person.email).exists()
    return None if is_familiar else admitting.identify(platform, launch, None)


def _set_up(request: HttpRequest, handshake: Handshake, launch: Launch, user: User) -> HttpResponse:
    taught = {str(m.course_id): m.course for m in memberships_of(user) if m.teaches}
    posted = request.POST if "create" in request.POST else None
    form = NewCourseForm(posted, initial={"title": launch.context.title})
    course: Course | None = taught.get(request.POST.get("course", ""))
    with errors_to(form), transaction.atomic():
        if form.is_valid():
            course = start_course(instructor=user, **form.cleaned_data)
        if course:
            admitting.connect(handshake.platform, launch, course)
            return redirect("lti_enter", handshake.state)
    return render(request, "lti/set_up.html", {"launch": launch, "taught": taught, "form": form})


@_from_an_lms
def register(request: HttpRequest, token: str) -> HttpResponse:
    if not registration.is_registration_token(token):
        raise LtiError("This registration link has been used, or has expired. Copy a new one.")
    url = request.GET.get("openid_configuration", "")
    if not origin(url):
        raise LtiError("Paste this link into your LMS, which opens it with its own address.")
    if request.method != "POST":
        return render(request, "lti/register.html", {"host": urlsplit(url).hostname})
    bearer = request.GET.get("registration_token", "")
    platform = registration.register(url, bearer, tool_addresses(request))
    return render(request, "lti/register.html", {"platform": platform})
