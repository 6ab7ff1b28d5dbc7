"""A course's settings, assignments, categories and extensions. A time with no offset is in the
course's zone."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.response import Response

from courses.actions.founding import save_course
from courses.models import Course
from exercises.actions import assigning
from exercises.actions.copying import copy_course
from exercises.actions.extending import grant_extension, withdraw_extension
from exercises.models import Assignment, Category, Extension, ProblemTemplate
from exercises.pools import in_order
from exercises.queries import extensions_seen_by
from priorly import access
from priorly.api import Request, change, endpoint, read
from priorly.api.fields import Shape, Timed


class CourseSettingsSerializer(serializers.ModelSerializer[Course]):
    time_zone = serializers.CharField(help_text="Such as `Europe/London`.")
    new_code = serializers.BooleanField(write_only=True, help_text="Replace the join code.")
    join_code = serializers.CharField(source="readable_join_code", read_only=True)

    class Meta:
        model = Course
        fields = ["id", *Course.SETTINGS, "join_code", "new_code"]


class CopySerializer(Shape):
    title = serializers.CharField()
    starts_on = serializers.DateField(default=None, help_text="Where the first date moves to.")


class AssignmentSerializer(Timed[Assignment]):
    templates = serializers.PrimaryKeyRelatedField(
        many=True, queryset=ProblemTemplate.objects.all(), pk_field=serializers.IntegerField()
    )
    problem_points = serializers.DictField(
        child=serializers.DecimalField(6, 2, allow_null=True),
        required=False,
        help_text="By template id, where they differ from `points`.",
    )
    pools = serializers.DictField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        help_text="By template id. A student gets one problem of each pool.",
    )

    class Meta:
        model = Assignment
        fields = ["id", *Assignment.SETTINGS, "templates", "problem_points", "pools"]


class CategorySerializer(serializers.ModelSerializer[Category]):
    class Meta:
        model = Category
        fields = ["id", *Category.SETTINGS]


class ExtensionSerializer(Timed[Extension]):
    member = serializers.IntegerField(source="member_id", read_only=True, allow_null=True)
    students = serializers.CharField(
        write_only=True, required=False, help_text="Names, usernames, IDs or email addresses."
    )

    class Meta:
        model = Extension
        fields = ["id", "member", "students", "section", *Extension.GRANTS, "reason"]


@extend_schema(request=CourseSettingsSerializer, responses=CourseSettingsSerializer)
@endpoint("GET", "PATCH")
def settings(request: Request, course_id: int) -> Response:
    """The course's title, time zone and join code."""
    course = access.taught_course(request.user, course_id)
    if request.method == "PATCH":
        body = read(CourseSettingsSerializer, request, partial=True)
        new_code = body.pop("new_code", False)
        change(course, body)
        save_course(course, request.user, new_code=new_code)
    return Response(CourseSettingsSerializer(course).data)


@extend_schema(request=CopySerializer, responses={201: CourseSettingsSerializer})
@endpoint("POST")
def copies(request: Request, course_id: int) -> Response:
    """Copy the course for another term, with its dates shifted and without its people."""
    course = access.taught_course(request.user, course_id)
    new = copy_course(course, request.user, **read(CopySerializer, request))
    return Response(CourseSettingsSerializer(new).data, status.HTTP_201_CREATED)


@extend_schema(methods=["GET"], responses=AssignmentSerializer(many=True))
@extend_schema(
    methods=["POST"], request=AssignmentSerializer, responses={201: AssignmentSerializer}
)
@endpoint("GET", "POST")
def assignments(request: Request, course_id: int) -> Response:
    """The course's assignments. A new one has its type's presets wherever nothing is given."""
    if request.method == "GET":
        listed = in_order(access.staff(request.user, course_id).course)
        listed = listed.prefetch_related("items__template")
        return Response(AssignmentSerializer(listed, many=True).data)
    saved = _save(request, access.taught_course(request.user, course_id), None)
    return Response(AssignmentSerializer(saved).data, status.HTTP_201_CREATED)


@extend_schema(methods=["DELETE"], responses={204: None})
@extend_schema(
    methods=["GET", "PATCH"], request=AssignmentSerializer, responses=AssignmentSerializer
)
@endpoint("GET", "PATCH", "DELETE")
def assignment(request: Request, assignment_id: int) -> Response:
    """An assignment's settings. One that no student has started can be deleted."""
    assignment = access.taught_assignment(request.user, assignment_id)
    if request.method == "DELETE":
        assigning.delete_assignment(assignment, request.user)
        return Response(status=status.HTTP_204_NO_CONTENT)
    if request.method == "PATCH":
        _save(request, assignment.course, assignment)
    return Response(AssignmentSerializer(assignment).data)


@extend_schema(methods=["GET"], responses=CategorySerializer(many=True))
@extend_schema(methods=["POST"], request=CategorySerializer, responses={201: CategorySerializer})
@endpoint("GET", "POST")
def categories(request: Request, course_id: int) -> Response:
    """The weighted categories that make up the total."""
    course = access.taught_course(request.user, course_id)
    if request.method == "GET":
        return Response(CategorySerializer(course.categories.all(), many=True).data)
    new = Category(course=course, **read(CategorySerializer, request))
    assigning.save_category(new, request.user)
    return Response(CategorySerializer(new).data, status.HTTP_201_CREATED)


@extend_schema(methods=["DELETE"], responses={204: None})
@extend_schema(methods=["PATCH"], request=CategorySerializer, responses=CategorySerializer)
@endpoint("PATCH", "DELETE")
def category(request: Request, category_id: int) -> Response:
    """Change a category, or delete an empty one."""
    category = access.taught_category(request.user, category_id)
    if request.method == "DELETE":
        assigning.delete_category(category, request.user)
        return Response(status=status.HTTP_204_NO_CONTENT)
    change(category, read(CategorySerializer, request, partial=True))
    return Response(CategorySerializer(assigning.save_category(category, request.user)).data)


@extend_schema(methods=["GET"], responses=ExtensionSerializer(many=True))
@extend_schema(
    methods=["POST"], request=ExtensionSerializer, responses={201: ExtensionSerializer(many=True)}
)
@endpoint("GET", "POST")
def extensions(request: Request, assignment_id: int) -> Response:
    """The assignment's extensions. Posting grants one to some students, or to a section."""
    assignment, staff = access.staffed_assignment(request.user, assignment_id)
    if request.method == "GET":
        return Response(ExtensionSerializer(extensions_seen_by(staff, assignment), many=True).data)
    with timezone.override(staff.course.zone):
        granted = grant_extension(assignment, staff, **read(ExtensionSerializer, request))
    return Response(ExtensionSerializer(granted, many=True).data, status.HTTP_201_CREATED)


@extend_schema(responses={204: None})
@endpoint("DELETE")
def extension(request: Request, extension_id: int) -> Response:
    """Withdraw an extension."""
    withdraw_extension(access.extension(request.user, extension_id), request.user)
    return Response(status=status.HTTP_204_NO_CONTENT)


def _save(request: Request, course: Course, assignment: Assignment | None) -> Assignment:
    with timezone.override(course.zone):
        body = read(AssignmentSerializer, request, partial=bool(assignment))
    templates = body.pop("templates", None)
    points, pools = (
        {int(pk): value for pk, value in body.pop(name, {}).items() if pk.isdecimal()}
        for name in ("problem_points", "pools")
    )
    assignment = assignment or Assignment.preset(body.get("type", "homework"), course=course)
    change(assignment, body)
    return assigning.save_assignment(
        assignment, templates, request.user, points=points, pools=pools
    )
