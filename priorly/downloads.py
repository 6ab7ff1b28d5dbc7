"""Files and links that both a page and the API hand over."""

import json
from collections.abc import Sequence
from typing import IO

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from courses.models import Course, Membership, User
from courses.queries import students_of
from courses.rosters.tables import read_table
from engine.files import content_of
from grader.exports import Export, export_grades
from grader.gradebook import gradebook
from grader.personal_data import data_of

_MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "xml": "application/xml",
    "zip": "application/zip",
}


def download(content: bytes, name: str, extension: str) -> HttpResponse:
    saved_as = f"{slugify(name, allow_unicode=True) or 'priorly'}.{extension}"
    headers = {
        "Content-Type": _MEDIA_TYPES[extension],
        "Content-Disposition": content_disposition_header(True, saved_as),
        "Cache-Control": "no-store",
    }
    return HttpResponse(content, headers=headers)


def exported_grades(staff: Membership, format: str, section: str, own: IO[bytes] | None) -> Export:
    """`own` is the LMS's download, if there is one to fill in."""
    book = gradebook(staff.course, list(students_of(staff, section)))
    return export_grades(book, format, read_table(content_of(own)) if own else None)


def grades_file(export: Export, course: Course, format: str, section: str) -> HttpResponse:
    extension = "xlsx" if format == "xlsx" else "csv"
    name = f"{course} {section} grades {format if format != extension else ''}"
    return download(export.content, name, extension)


def data_file(user: User, memberships: Sequence[Membership], *, as_student: bool) -> HttpResponse:
    data = data_of(user, list(memberships), as_student=as_student)
    data["account"]["lms_identities"] = list(user.identities.values("issuer", "subject"))
    signed_on = SocialAccount.objects.filter(user=user)
    data["account"]["single_sign_on"] = list(signed_on.values_list("extra_data", flat=True))
    text = json.dumps(data, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
    return download(text.encode(), user.name, "json")


def address(request: HttpRequest, name: str, *args: object) -> str:
    """A route's whole address, as the rest of the world knows it."""
    path = reverse(name, args=args)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def password_link(request: HttpRequest, token: str) -> str:
    return address(request, "choose_password", token)
