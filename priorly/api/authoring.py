"""Checks, versions, regrades, chapters, files and whole courses."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import authentication_classes, parser_classes, permission_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from courses.models import Chapter
from engine.files import content_of
from engine.templates.checking import check
from engine.templates.schema import template_schema
from exercises.actions.chapters import delete_chapter, move_chapter, save_chapter
from exercises.actions.uploading import save_file
from exercises.content.exporting import export_course
from exercises.content.importing import import_course
from exercises.content.packing import read_zip, write_zip
from exercises.files import parse_template
from exercises.history import history
from grader.actions import repairing
from grader.models import Regrade
from grader.regrade_reports import regrade_report
from priorly import access
from priorly.api import Request, change, endpoint, read
from priorly.api.fields import Shape, rational, texts
from priorly.api.templates import SourceSerializer
from priorly.downloads import download


class FindingSerializer(Shape):
    severity = serializers.ChoiceField(["fault", "warning"])
    code = serializers.CharField()
    message = serializers.CharField()
    seed = serializers.IntegerField()
    example = serializers.JSONField(allow_null=True)


class BarSerializer(Shape):
    low = serializers.CharField()
    high = serializers.CharField()
    count = serializers.IntegerField()


class CheckSerializer(Shape):
    variants = serializers.IntegerField()
    answers = serializers.IntegerField(help_text="How many different ones the variants have.")
    findings = FindingSerializer(many=True)
    histogram = BarSerializer(many=True)


class RevisionSerializer(Shape):
    number = serializers.IntegerField(source="version.number")
    created_at = serializers.DateTimeField(source="version.created_at")
    yaml = serializers.CharField(source="version.source")
    difference = texts()


class ChangeSerializer(Shape):
    student = serializers.CharField()
    assignment = serializers.CharField()
    before = rational(allow_null=True)
    after = rational(allow_null=True)
    is_manual = serializers.BooleanField()
    saw_other_numbers = serializers.BooleanField()


class RegradeSerializer(Shape):
    id = serializers.IntegerField(source="regrade.pk")
    stage = serializers.ChoiceField(Regrade.Stage.choices, source="regrade.stage")
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    changes = ChangeSerializer(many=True)


class ApplySerializer(Shape):
    may_lower = serializers.BooleanField(default=False)
    remedy = serializers.ChoiceField(Regrade.Remedy.choices, default=Regrade.Remedy.REFUND)


class ChapterSourceSerializer(serializers.ModelSerializer[Chapter]):
    number = serializers.IntegerField(required=False, min_value=1, max_value=10_000)

    class Meta:
        model = Chapter
        fields = ["id", "number", "title", "summary", "body"]


class UploadSerializer(Shape):
    file = serializers.FileField()


class FileSerializer(Shape):
    name = serializers.CharField(help_text="What templates and chapters call it.")


@extend_schema(responses=OpenApiTypes.OBJECT)
@endpoint("GET")
@authentication_classes([])
@permission_classes([])
def schema(request: Request) -> Response:
    """The JSON Schema of templates."""
    return Response(template_schema())


@extend_schema(request=SourceSerializer, responses=CheckSerializer)
@endpoint("POST")
def checks(request: Request, course_id: int) -> Response:
    """Check a template over many variants. Nothing is saved."""
    course = access.taught_course(request.user, course_id)
    template, _ = parse_template(course.pk, read(SourceSerializer, request)["source"])
    return Response(CheckSerializer(check(template)).data)


@extend_schema(responses=RevisionSerializer(many=True))
@endpoint("GET")
def versions(request: Request, template_id: int) -> Response:
    """A template's versions, newest first."""
    template = access.taught_template(request.user, template_id)
    return Response(RevisionSerializer(history(template), many=True).data)


@extend_schema(request=None, responses={201: RegradeSerializer})
@endpoint("POST")
def regrades(request: Request, template_id: int) -> Response:
    """Start the preview of a regrade under the current version."""
    template = access.taught_template(request.user, template_id)
    return _reported(repairing.preview_regrade(template, request.user), status.HTTP_201_CREATED)


@extend_schema(responses=RegradeSerializer)
@endpoint("GET")
def regrade(request: Request, regrade_id: int) -> Response:
    """Its progress, then whom it affects. A preview supposes `may_lower` and a refund."""
    return _reported(access.regrade(request.user, regrade_id))


@extend_schema(request=ApplySerializer, responses=RegradeSerializer)
@endpoint("POST")
def apply_regrade(request: Request, regrade_id: int) -> Response:
    """Apply a regrade that has been previewed."""
    found = access.regrade(request.user, regrade_id)
    repairing.apply_regrade(found, **read(ApplySerializer, request))
    return _reported(found)


@extend_schema(request=None, responses=RegradeSerializer)
@endpoint("POST")
def undo_regrade(request: Request, regrade_id: int) -> Response:
    """Restore the marks and scores from before a regrade."""
    found = access.regrade(request.user, regrade_id)
    repairing.undo_regrade(found)
    return _reported(found)


@extend_schema(request=ChapterSourceSerializer, responses={201: ChapterSourceSerializer})
@endpoint("POST")
def chapters(request: Request, course_id: int) -> Response:
    """Add a chapter."""
    chapter = Chapter(course=access.taught_course(request.user, course_id))
    return Response(_saved(request, chapter), status.HTTP_201_CREATED)


@extend_schema(request=ChapterSourceSerializer, responses=ChapterSourceSerializer)
@endpoint("GET", "PATCH", "DELETE")
def chapter_source(request: Request, chapter_id: int) -> Response:
    """A chapter's Markdown. Changing its number moves it."""
    chapter = access.taught_chapter(request.user, chapter_id)
    if request.method == "DELETE":
        delete_chapter(chapter)
        return Response(status=status.HTTP_204_NO_CONTENT)
    is_change = request.method == "PATCH"
    return Response(
        _saved(request, chapter) if is_change else ChapterSourceSerializer(chapter).data
    )


@extend_schema(request=UploadSerializer, responses={201: FileSerializer})
@endpoint("POST")
@parser_classes([MultiPartParser])
def files(request: Request, course_id: int) -> Response:
    """Upload a network or a picture."""
    course = access.taught_course(request.user, course_id)
    file = read(UploadSerializer, request)["file"]
    saved = save_file(course, file.name, content_of(file))
    return Response(FileSerializer(saved).data, status.HTTP_201_CREATED)


@extend_schema(methods=["GET"], responses={(200, "application/zip"): OpenApiTypes.BINARY})
@extend_schema(methods=["POST"], request=UploadSerializer, responses={204: None})
@endpoint("GET", "POST")
@parser_classes([MultiPartParser])
def content(request: Request, course_id: int) -> HttpResponse:
    """The course's content as a zip. Posting one imports it."""
    course = access.taught_course(request.user, course_id)
    if request.method == "GET":
        return download(write_zip(export_course(course)), course.title, "zip")
    import_course(course, read_zip(read(UploadSerializer, request)["file"]), request.user)
    return Response(status=status.HTTP_204_NO_CONTENT)


def _reported(found: Regrade, code: int = status.HTTP_200_OK) -> Response:
    found.refresh_from_db()
    return Response(RegradeSerializer(regrade_report(found)).data, code)


def _saved(request: Request, chapter: Chapter) -> object:
    body = read(ChapterSourceSerializer, request, partial=bool(chapter.pk))
    number = body.pop("number", None)
    change(chapter, body)
    save_chapter(chapter)
    if number:
        move_chapter(chapter, number)
    return ChapterSourceSerializer(chapter).data
