"""The gradebook, one student's work, marks set by hand, and the log."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.decorators import parser_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from courses.queries import log_seen_by, students_of
from grader import sweep
from grader.actions.overriding import override_score, rule_on
from grader.exports import FORMATS
from grader.gradebook import Gradebook, gradebook, standing_of
from grader.percentages import exact, from_percent
from grader.reviews import review_of, work_of
from priorly import access
from priorly.api import Request, endpoint, page_of, read, read_query
from priorly.api.fields import PageQuery, SectionQuery, Shape, rational, texts, texts_by_name
from priorly.api.learning import AttemptSerializer, GradeSerializer, TermsSerializer
from priorly.api.parsers import JSONParser
from priorly.api.problems import MarkSerializer, ReportSerializer
from priorly.api.sheets import ProblemSerializer
from priorly.downloads import exported_grades, grades_file


class SubtotalSerializer(Shape):
    category = serializers.CharField()
    grades = GradeSerializer(many=True)
    dropped = GradeSerializer(many=True)
    earned = rational()
    possible = rational()
    share = rational()


class StandingSerializer(Shape):
    total = rational(allow_null=True)
    subtotals = SubtotalSerializer(many=True, help_text="Each adds share × earned / possible.")


class ColumnSerializer(Shape):
    id = serializers.IntegerField(source="assignment.pk")
    title = serializers.CharField(source="assignment.title")
    points = rational()


class GradebookRowSerializer(Shape):
    member = serializers.IntegerField()
    name = serializers.CharField()
    username = serializers.CharField()
    total = rational(allow_null=True)
    scores = serializers.ListField(child=rational(allow_null=True), help_text="One an assignment.")
    statuses = texts()


class GradebookSerializer(Shape):
    assignments = ColumnSerializer(source="outlines", many=True)
    students = serializers.SerializerMethodField()

    @extend_schema_field(GradebookRowSerializer(many=True))
    def get_students(self, book: Gradebook) -> list[dict[str, object]]:
        """Built by hand, since a serializer takes seconds over a large class's cells."""
        return [
            {
                "member": standing.member.pk,
                "name": standing.member.user.name,
                "username": standing.member.user.username,
                "total": exact(standing.total),
                "scores": [exact(grade.score) for grade in standing.grades],
                "statuses": [grade.status for grade in standing.grades],
            }
            for standing in book.standings
        ]


class ExportSerializer(Shape):
    format = serializers.ChoiceField(list(FORMATS))
    section = serializers.CharField(default="")
    download = serializers.FileField(default=None, help_text="The LMS's own gradebook, to fill in.")


class StaffTermsSerializer(TermsSerializer):
    reasons = texts()


class WorkSerializer(Shape):
    grade = GradeSerializer()
    terms = StaffTermsSerializer()
    attempts = AttemptSerializer(many=True)


class ManualMarkSerializer(Shape):
    percent = serializers.DecimalField(
        5, 2, min_value=0, max_value=100, default=None, allow_null=True, help_text="Null withdraws."
    )
    reason = serializers.CharField(max_length=1000)


class RulingSerializer(ManualMarkSerializer):
    is_excused = serializers.BooleanField(default=False)


class KeyedMarkSerializer(MarkSerializer):
    key = texts_by_name()
    created_at = serializers.DateTimeField()


class TrySerializer(Shape):
    answers = texts_by_name(source="submission.answers")
    received_at = serializers.DateTimeField(source="submission.received_at")
    worth = rational(source="submission.worth")
    is_late = serializers.BooleanField()
    marks = KeyedMarkSerializer(many=True, help_text="A regrade adds one. The last counts.")


class ReviewSerializer(Shape):
    problem = ProblemSerializer()
    draft = texts_by_name(source="variant.draft")
    tries = TrySerializer(many=True)
    score = rational(source="value", allow_null=True)
    siblings = serializers.ListField(child=serializers.IntegerField())
    reports = ReportSerializer(many=True)


class QueueSerializer(Shape):
    depth = serializers.IntegerField()
    oldest_seconds = serializers.IntegerField()
    faulty = serializers.IntegerField(
        help_text="Those that the grader has failed on, and will retry."
    )


class LogEntrySerializer(Shape):
    created_at = serializers.DateTimeField()
    author = serializers.CharField(allow_null=True)
    about = serializers.IntegerField(source="about_id", allow_null=True)
    text = serializers.CharField()


@extend_schema(parameters=[SectionQuery], responses=GradebookSerializer)
@endpoint("GET")
def book(request: Request, course_id: int) -> Response:
    """Every student's score for every assignment, and their total."""
    staff = access.staff(request.user, course_id)
    students = list(students_of(staff, **read_query(SectionQuery, request)))
    return Response(GradebookSerializer(gradebook(staff.course, students)).data)


@extend_schema(request=ExportSerializer, responses={(200, "*/*"): OpenApiTypes.BINARY})
@endpoint("POST")
@parser_classes([JSONParser, MultiPartParser])
def export(request: Request, course_id: int) -> HttpResponse:
    """The gradebook as a spreadsheet, or as a file for an LMS.

    The header `Students-Left-Out` counts those who are not in the LMS's own download.
    """
    staff, body = access.staff(request.user, course_id), read(ExportSerializer, request)
    made = exported_grades(staff, body["format"], body["section"], body["download"])
    file = grades_file(made, staff.course, body["format"], body["section"])
    file["Students-Left-Out"] = len(made.left_out)
    return file


@extend_schema(responses=StandingSerializer)
@endpoint("GET")
def own_standing(request: Request, course_id: int) -> Response:
    """Your total, line by line."""
    member = access.membership(request.user, course_id)
    return Response(StandingSerializer(standing_of(member, as_student=True)).data)


@extend_schema(responses=StandingSerializer)
@endpoint("GET")
def standing(request: Request, member_id: int) -> Response:
    """A student's total, line by line, with marks that are not yet released."""
    member, _ = access.person(request.user, member_id)
    return Response(StandingSerializer(standing_of(member, as_student=False)).data)


@extend_schema(request=RulingSerializer, responses=WorkSerializer)
@endpoint("GET", "PUT")
def work(request: Request, member_id: int, assignment_id: int) -> Response:
    """A student's work and deadline for one assignment. PUT excuses them, or sets the score."""
    member, assignment = access.work(request.user, member_id, assignment_id)
    if request.method == "PUT":
        body = read(RulingSerializer, request)
        rule_on(assignment, member, request.user, score=from_percent(body.pop("percent")), **body)
    return Response(WorkSerializer(work_of(member, assignment)).data)


@extend_schema(responses=ReviewSerializer)
@endpoint("GET")
def review(request: Request, variant_id: int) -> Response:
    """A student's exact problem, with its solution and every submission."""
    variant, _ = access.reviewed_variant(request.user, variant_id)
    return Response(ReviewSerializer(review_of(variant)).data)


@extend_schema(request=ManualMarkSerializer, responses={204: None})
@endpoint("PUT")
def manual_mark(request: Request, variant_id: int) -> Response:
    """Set by hand the student's score for this variant's problem."""
    variant, _ = access.reviewed_variant(request.user, variant_id)
    body = read(ManualMarkSerializer, request)
    override_score(variant, from_percent(body["percent"]), body["reason"], request.user)
    return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(parameters=[PageQuery], responses=LogEntrySerializer(many=True))
@endpoint("GET")
def log(request: Request, course_id: int) -> Response:
    """Every change to a grade, a deadline or the roster, newest first."""
    entries = log_seen_by(access.staff(request.user, course_id))
    page = page_of(entries, read_query(PageQuery, request)["page"])
    return Response(LogEntrySerializer(page, many=True).data)


@extend_schema(responses=QueueSerializer)
@endpoint("GET")
def queue(request: Request, course_id: int) -> Response:
    """The whole site's submissions that are yet to be marked."""
    access.staff(request.user, course_id)
    return Response(QueueSerializer(sweep.queue()).data)
