from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.response import Response

from exercises.actions.authoring import save_assignment, save_template
from exercises.files import parse_template
from exercises.models import Assignment, ProblemTemplate
from grader.progress import gradebook
from grader.worksheets import solved
from priorly import access
from priorly.api import Request, endpoint, read
from priorly.api.fields import Shape, rational
from priorly.api.sheets import ProblemSerializer


class SourceSerializer(Shape):
    yaml = serializers.CharField(source="source", trim_whitespace=False)


class DrawSerializer(SourceSerializer):
    seed = serializers.IntegerField(default=1, min_value=0, max_value=2**63 - 1)


class NewTemplateSerializer(SourceSerializer):
    name = serializers.CharField(required=False, allow_blank=True)


class TemplateSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.CharField(source="version.kind")
    version = serializers.IntegerField(source="version.number")
    yaml = serializers.CharField(source="version.source")


class AssignmentSerializer(serializers.ModelSerializer[Assignment]):
    templates = serializers.PrimaryKeyRelatedField(
        many=True, queryset=ProblemTemplate.objects.all()
    )

    class Meta:
        model = Assignment
        fields = ["id", *Assignment.SETTINGS, "templates"]


class AssignmentHeadingSerializer(Shape):
    id = serializers.IntegerField()
    title = serializers.CharField()


class StudentScoresSerializer(Shape):
    name = serializers.CharField(source="student.name")
    username = serializers.CharField(source="student.username")
    scores = serializers.ListField(child=rational(allow_null=True), help_text="One an assignment.")
    overall = rational(allow_null=True)


class GradebookSerializer(Shape):
    assignments = AssignmentHeadingSerializer(many=True)
    students = StudentScoresSerializer(source="rows", many=True)


@extend_schema(responses=GradebookSerializer)
@endpoint("GET")
def scores(request: Request, course_id: int) -> Response:
    """Every student's score for every assignment."""
    course = access.taught_course(request.user, course_id)
    return Response(GradebookSerializer(gradebook(course)).data)


@extend_schema(request=DrawSerializer, responses=ProblemSerializer)
@endpoint("POST")
def preview(request: Request, course_id: int) -> Response:
    """One variant of a template, solved. Nothing is saved."""
    access.taught_course(request.user, course_id)
    body = read(DrawSerializer, request)
    draw = parse_template(course_id, body["source"])[0].draw(body["seed"])
    return Response(ProblemSerializer(solved(draw.problem)).data)


@extend_schema(methods=["GET"], responses=TemplateSerializer(many=True))
@extend_schema(methods=["POST"], request=NewTemplateSerializer, responses={201: TemplateSerializer})
@endpoint("GET", "POST")
def templates(request: Request, course_id: int) -> Response:
    """The course's templates."""
    course = access.taught_course(request.user, course_id)
    if request.method == "GET":
        return Response(
            TemplateSerializer(course.templates.select_related("current"), many=True).data
        )
    saved = _save_template(request, ProblemTemplate(course=course))
    return Response(TemplateSerializer(saved).data, status.HTTP_201_CREATED)


@extend_schema(request=NewTemplateSerializer, responses=TemplateSerializer)
@endpoint("GET", "PUT")
def template(request: Request, template_id: int) -> Response:
    """A template. Changing it makes a new version; open work stays on its own."""
    template = access.taught_template(request.user, template_id)
    if request.method == "PUT":
        _save_template(request, template)
    return Response(TemplateSerializer(template).data)


@extend_schema(request=AssignmentSerializer, responses={201: AssignmentSerializer})
@endpoint("POST")
def assignments(request: Request, course_id: int) -> Response:
    """Assign templates as homework or as a quiz."""
    assignment = Assignment(course=access.taught_course(request.user, course_id))
    _save_assignment(request, assignment)
    return Response(AssignmentSerializer(assignment).data, status.HTTP_201_CREATED)


@extend_schema(request=AssignmentSerializer, responses=AssignmentSerializer)
@endpoint("GET", "PATCH")
def assignment(request: Request, assignment_id: int) -> Response:
    """An assignment's settings."""
    assignment = access.taught_assignment(request.user, assignment_id)
    if request.method == "PATCH":
        _save_assignment(request, assignment)
    return Response(AssignmentSerializer(assignment).data)


def _save_template(request: Request, template: ProblemTemplate) -> ProblemTemplate:
    body = read(NewTemplateSerializer, request)
    template.name = body.get("name", template.name)
    return save_template(template, body["source"], request.user)


def _save_assignment(request: Request, assignment: Assignment) -> None:
    body = read(AssignmentSerializer, request, partial=bool(assignment.pk))
    chosen = body.pop("templates") if "templates" in body else assignment.templates
    for setting, value in body.items():
        setattr(assignment, setting, value)
    save_assignment(assignment, chosen)
