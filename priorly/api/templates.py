from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.response import Response

from exercises.actions.authoring import save_template
from exercises.files import parse_template
from exercises.models import ProblemTemplate
from grader.worksheets import solved
from priorly import access
from priorly.api import Request, endpoint, read
from priorly.api.fields import Shape, texts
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
    warnings = texts(help_text="From the check, when it has just been saved.")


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


def _save_template(request: Request, template: ProblemTemplate) -> ProblemTemplate:
    body = read(NewTemplateSerializer, request)
    template.name = body.get("name", template.name)
    return save_template(template, body["source"], request.user)
