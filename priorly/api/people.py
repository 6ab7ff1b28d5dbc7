"""Who is in a course: members, rosters, invitations, and one person's data."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import parser_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from courses.actions import enrolling
from courses.actions.accounts import post_letters
from courses.actions.rosters import import_roster
from courses.models import Membership, Role
from courses.queries import people_in, people_seen_by
from courses.rosters.columns import FIELDS, find_layout
from courses.rosters.planning import plan_import
from courses.rosters.reading import read_people
from courses.rosters.tables import read_table, table_in
from engine.files import content_of
from grader.actions.merging import merge_places
from grader.personal_data import erase_member
from priorly import access
from priorly.api import Request, change, endpoint, read
from priorly.api.fields import Shape, identifier, texts
from priorly.api.parsers import JSONParser
from priorly.downloads import data_file, password_link


class MemberSerializer(serializers.ModelSerializer[Membership]):
    name = serializers.CharField(source="user.name", read_only=True)
    username = serializers.CharField(source="user.username", read_only=True)
    email = serializers.CharField(source="user.email", read_only=True)
    has_signed_up = serializers.BooleanField(source="user.has_signed_up", read_only=True)
    limited_to = texts(required=False, help_text="An assistant's sections. Empty for all.")
    is_dropped = serializers.BooleanField(required=False)

    class Meta:
        model = Membership
        fields = ["id", "name", "username", "email", "has_signed_up", "is_dropped"]
        fields += Membership.SETTINGS


class NewPersonSerializer(Shape):
    username = serializers.CharField(help_text="If nobody has it, an account is made.")
    name = serializers.CharField(required=False)
    email = serializers.EmailField(required=False)
    role = serializers.ChoiceField(Role.choices)


class RosterSerializer(Shape):
    file = serializers.FileField(required=False, help_text="CSV, TSV or xlsx.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Or its text.")
    columns = texts(
        required=False, help_text=f"Each is FIELD=HEADING. Fields: {', '.join(FIELDS)}."
    )
    heading_row = serializers.IntegerField(required=False, min_value=0)
    apply = serializers.BooleanField(default=False, help_text="Otherwise it is only a preview.")
    drop_others = serializers.BooleanField(default=False, help_text="Drop the `absent`.")


class RosterChangeSerializer(Shape):
    member = MemberSerializer()
    outcome = serializers.CharField()
    details = texts()


class RosterPlanSerializer(Shape):
    changes = RosterChangeSerializer(many=True)
    absent = MemberSerializer(many=True, help_text="The students whom the roster leaves out.")


class InviteSerializer(Shape):
    by_email = serializers.BooleanField(default=False)


class MergeSerializer(Shape):
    into = identifier(help_text="The id of the place that they use.")


class LinkSerializer(Shape):
    username = serializers.CharField()
    link = serializers.CharField(
        allow_null=True, help_text="Null if emailed, or not yours to give."
    )


@extend_schema(methods=["GET"], responses=MemberSerializer(many=True))
@extend_schema(methods=["POST"], request=NewPersonSerializer, responses={201: MemberSerializer})
@endpoint("GET", "POST")
def people(request: Request, course_id: int) -> Response:
    """The course's people, dropped or not. An instructor can add one."""
    if request.method == "GET":
        seen = people_seen_by(access.staff(request.user, course_id))
        return Response(MemberSerializer(seen, many=True).data)
    course = access.taught_course(request.user, course_id)
    member = enrolling.add_person(course, request.user, **read(NewPersonSerializer, request))
    return Response(MemberSerializer(member).data, status.HTTP_201_CREATED)


@extend_schema(request=MemberSerializer, responses=MemberSerializer)
@endpoint("GET", "PATCH")
def person(request: Request, member_id: int) -> Response:
    """A person's role, section and extra time. Dropping them keeps their work."""
    if request.method == "GET":
        return Response(MemberSerializer(access.person(request.user, member_id)[0]).data)
    member = access.taught_person(request.user, member_id)
    change(member, read(MemberSerializer, request, partial=True))
    return Response(MemberSerializer(enrolling.save_member(member, request.user)).data)


@extend_schema(request=RosterSerializer, responses=RosterPlanSerializer)
@endpoint("POST")
@parser_classes([JSONParser, MultiPartParser])
def roster(request: Request, course_id: int) -> Response:
    """Preview a roster, or import it."""
    course = access.taught_course(request.user, course_id)
    body = read(RosterSerializer, request)
    file, text = body.get("file"), body.get("text", "")
    table = read_table(content_of(file)) if file else table_in(text)
    chosen = dict(one.partition("=")[::2] for one in body.get("columns", []))
    found = read_people(table, find_layout(table, body.get("heading_row"), chosen))
    if body["apply"]:
        plan = import_roster(course, found, request.user, drop_others=body["drop_others"])
    else:
        plan = plan_import(course, found, request.user)
    return Response(RosterPlanSerializer(plan).data)


@extend_schema(request=InviteSerializer, responses=LinkSerializer(many=True))
@endpoint("POST")
def invitations(request: Request, course_id: int) -> Response:
    """A link for everyone who has yet to choose a password."""
    course = access.taught_course(request.user, course_id)
    links: list[dict[str, Any]]
    if read(InviteSerializer, request)["by_email"]:
        waiting = [user for user in enrolling.not_yet_signed_up(course) if user.email]
        post_letters(waiting, course)
        links = [{"username": user.username, "link": None} for user in waiting]
    else:
        tokens = enrolling.issue_invitations(course, request.user).items()
        links = [
            {"username": u.username, "link": t and password_link(request, t)} for u, t in tokens
        ]
    return Response(LinkSerializer(links, many=True).data)


@extend_schema(request=None, responses=LinkSerializer)
@endpoint("POST")
def link(request: Request, member_id: int) -> Response:
    """A link with which the person can choose a new password."""
    member = access.taught_person(request.user, member_id)
    address = password_link(request, enrolling.issue_password_token(member, request.user))
    return Response(LinkSerializer({"username": member.user.username, "link": address}).data)


@extend_schema(request=MergeSerializer, responses=MemberSerializer)
@endpoint("POST")
def merge(request: Request, member_id: int) -> Response:
    """Give this place on the roster, which has no work, to a student who came in another way."""
    unused = access.taught_person(request.user, member_id)
    into = read(MergeSerializer, request)["into"]
    kept = get_object_or_404(people_in(unused.course), pk=into)
    merge_places(unused, kept, request.user)
    return Response(MemberSerializer(kept).data)


@extend_schema(methods=["GET"], responses=OpenApiTypes.OBJECT)
@extend_schema(methods=["DELETE"], responses={204: None})
@endpoint("GET", "DELETE")
def data(request: Request, member_id: int) -> HttpResponse:
    """All that the course holds about the person. Deleting it cannot be undone."""
    member = access.taught_person(request.user, member_id)
    if request.method == "GET":
        return data_file(member.user, [member], as_student=False)
    erase_member(member, request.user)
    return Response(status=status.HTTP_204_NO_CONTENT)
