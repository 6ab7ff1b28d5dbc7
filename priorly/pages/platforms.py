"""The site's registered LMSes, and how one course stands with its own."""

from django import forms
from django.contrib import messages
from django.db.models import Count, Max, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from courses.models import Membership
from courses.queries import students_of
from priorly import access
from priorly.controls import number_in
from priorly.downloads import address
from priorly.lti import LtiError, outbox, syncing
from priorly.lti.models import Connection, Delivery, Platform
from priorly.lti.registration import registration_token
from priorly.pages import Request, refusals_shown
from priorly.pages.launches import tool_addresses


class PlatformForm(forms.ModelForm[Platform]):
    class Meta:
        model = Platform
        fields = Platform.SETTINGS


@require_safe
@never_cache
def listed(request: Request) -> HttpResponse:
    access.require_administrator(request.user)
    context = {
        "platforms": Platform.objects.annotate(courses=Count("connections")).order_by("name"),
        "addresses": tool_addresses(request),
        "registration_link": address(request, "lti_register", registration_token()),
    }
    return render(request, "lti/platforms.html", context)


def edit(request: Request, platform_id: int | None = None) -> HttpResponse:
    access.require_administrator(request.user)
    platform = get_object_or_404(Platform, pk=platform_id) if platform_id else Platform()
    if "delete" in request.POST and platform.pk:
        platform.delete()
        return redirect("platforms")
    form = PlatformForm(request.POST or None, instance=platform)
    if form.is_valid():
        platform.keys, platform.keys_fetched_at = {}, None
        platform.save()
        messages.success(request, f"{platform} is registered.")
        return redirect("platforms")
    return render(request, "lti/platform.html", {"form": form})


@require_safe
def status(request: Request, course_id: int) -> HttpResponse:
    viewer = access.instructor(request.user, course_id)
    connections = viewer.course.connections.select_related("platform")
    context = {
        "course": viewer.course,
        "connections": [_standing(one) | _unconnected(one, viewer) for one in connections],
    }
    return render(request, "lti/status.html", context)


@require_POST
def act(request: Request, course_id: int) -> HttpResponse:
    connections = access.taught_course(request.user, course_id).connections
    connection = connections.filter(pk=number_in(request.POST.get("connection")) or 0).first()
    with refusals_shown(request):
        if connection and (news := _act(connection, request.POST.get("action"))):
            messages.success(request, news)
    return redirect("lms", course_id)


def _act(connection: Connection, action: str | None) -> str:
    match action:
        case "sync":
            if error := syncing.sync(connection):
                raise LtiError(error)
            return "The roster and the columns are up to date."
        case "columns":
            return f"Columns created: {syncing.create_columns(connection)}."
        case "resend":
            outbox.resend(connection)
            return "Every released grade will be sent again."
        case "disconnect":
            connection.delete()
            return "It is disconnected. Everyone's work is kept."
    return ""


def _standing(connection: Connection) -> dict[str, object]:
    columns = connection.columns.select_related("assignment").annotate(
        sent=Count("deliveries", filter=Q(deliveries__send_at=None)),
        waiting=Count("deliveries__send_at"),
        tried_at=Max("deliveries__tried_at"),
    )
    failing = Delivery.objects.filter(column__connection=connection, failures__gt=0)
    return {
        "connection": connection,
        "columns": columns.order_by("assignment"),
        "failing": failing.select_related("member__user", "column__assignment")[:20],
    }


def _unconnected(connection: Connection, viewer: Membership) -> dict[str, object]:
    students = students_of(viewer).exclude(user__identities__issuer=connection.platform.issuer)
    return {"unconnected": students}
