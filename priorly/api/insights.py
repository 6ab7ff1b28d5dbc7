"""What the class finds hard, what one student should practise, and reports of problems."""

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response

from courses.queries import students_of
from exercises.actions.drawing import practise
from exercises.actions.reporting import reply_to
from exercises.queries import reports_seen_by
from grader.actions.practising import practise_next
from grader.insights import assignments_in_view, insights, submissions_behind
from grader.topics import RecentMistake, Study
from grader.worksheets import worksheet
from priorly import access
from priorly.api import Request, endpoint, page_of, read, read_query
from priorly.api.fields import PageQuery, SectionQuery, Shape, identifier, rational, texts
from priorly.api.problems import ReportSerializer, SubmissionSerializer
from priorly.api.sheets import VariantSerializer
from priorly.markup import anchor_of


class ScopeQuery(SectionQuery):
    assignment = identifier(default=None, help_text="Otherwise all that have opened.")


class BehindQuery(ScopeQuery, PageQuery):
    mistake = serializers.CharField(default="", help_text="A mistake's name.")
    item = identifier(default=None, help_text="Or else a problem, for its first tries.")
    step = identifier(default=None, help_text="Only those that first went wrong at this step.")


class MistakeSerializer(Shape):
    name = serializers.CharField()
    message = serializers.CharField()


class CommonMistakeSerializer(MistakeSerializer):
    students = serializers.IntegerField()


class StumbleSerializer(Shape):
    step = serializers.IntegerField()
    label = serializers.CharField()  # type: ignore[assignment]
    students = serializers.IntegerField()


class ProblemInsightSerializer(Shape):
    item = serializers.IntegerField(source="item.pk")
    name = serializers.CharField(source="item.template.name")
    students = serializers.IntegerField()
    difficulty = serializers.FloatField(allow_null=True, help_text="The share lost at first tries.")
    discrimination = serializers.FloatField(allow_null=True)
    stumbles = StumbleSerializer(many=True)


class TurnoutSerializer(Shape):
    assignment = serializers.IntegerField(source="assignment.pk")
    started = serializers.IntegerField()
    not_started = texts(source="usernames", help_text="Their usernames.")


class InsightsSerializer(Shape):
    students = serializers.IntegerField()
    mistakes = CommonMistakeSerializer(many=True)
    problems = ProblemInsightSerializer(many=True)
    turnout = TurnoutSerializer(many=True)


class TopicSerializer(Shape):
    chapter = serializers.IntegerField(source="chapter.pk", allow_null=True)
    title = serializers.CharField()
    strength = rational(allow_null=True)


class RecentMistakeSerializer(MistakeSerializer):
    item = serializers.IntegerField(source="item.pk")
    passage = serializers.SerializerMethodField(help_text="The address of the page to read.")

    def get_passage(self, mistake: RecentMistake) -> str | None:
        found = mistake.reference
        return (
            f"{reverse('chapter', args=[found.chapter.pk])}#{anchor_of(found.heading)}"
            if found
            else None
        )


class StudySerializer(Shape):
    topics = TopicSerializer(many=True)
    mistakes = RecentMistakeSerializer(many=True)


class TopicChoiceSerializer(Shape):
    chapter = identifier(default=None, help_text="Otherwise the weakest.")


class StaffReportSerializer(ReportSerializer):
    student = serializers.CharField(source="variant.attempt.student.username")


class ReplySerializer(Shape):
    reply = serializers.CharField()


@extend_schema(parameters=[ScopeQuery], responses=InsightsSerializer)
@endpoint("GET")
def overview(request: Request, course_id: int) -> Response:
    """The commonest mistakes, each problem's difficulty, and who has not started."""
    staff, query = access.staff(request.user, course_id), read_query(ScopeQuery, request)
    assignments = assignments_in_view(staff.course, query["assignment"])
    found = insights(staff.course, students_of(staff, query["section"]), assignments)
    return Response(InsightsSerializer(found).data)


@extend_schema(parameters=[BehindQuery], responses=SubmissionSerializer(many=True))
@endpoint("GET")
def submissions(request: Request, course_id: int) -> Response:
    """The submissions behind one of the insights."""
    staff, query = access.staff(request.user, course_id), read_query(BehindQuery, request)
    students, page = students_of(staff, query.pop("section")), query.pop("page")
    assignments = assignments_in_view(staff.course, query.pop("assignment"))
    found = page_of(submissions_behind(students, assignments, **query), page)
    return Response(SubmissionSerializer(found, many=True).data)


@extend_schema(methods=["GET"], responses=StudySerializer)
@extend_schema(methods=["POST"], request=TopicChoiceSerializer, responses=VariantSerializer)
@endpoint("GET", "POST")
def practice(request: Request, course_id: int) -> Response:
    """Your progress by topic. Posting gives the ungraded problem that you need most."""
    member = access.membership(request.user, course_id)
    if request.method == "GET":
        return Response(StudySerializer(Study(member)).data)
    variant, _ = practise_next(member, read(TopicChoiceSerializer, request)["chapter"])
    return Response(VariantSerializer(worksheet(variant)).data)


@extend_schema(request=None, responses=VariantSerializer)
@endpoint("POST")
def practise_item(request: Request, item_id: int) -> Response:
    """An ungraded variant of this problem."""
    item, _ = access.item(request.user, item_id)
    return Response(VariantSerializer(worksheet(practise(item, request.user))).data)


@extend_schema(parameters=[PageQuery], responses=StaffReportSerializer(many=True))
@endpoint("GET")
def reports(request: Request, course_id: int) -> Response:
    """Students' reports, those that wait for a reply first."""
    listed = reports_seen_by(access.staff(request.user, course_id))
    page = page_of(listed, read_query(PageQuery, request)["page"])
    return Response(StaffReportSerializer(page, many=True).data)


@extend_schema(request=ReplySerializer, responses=StaffReportSerializer)
@endpoint("PUT")
def reply(request: Request, report_id: int) -> Response:
    """Reply to a report. The student is told."""
    report = access.report(request.user, report_id)
    reply_to(report, read(ReplySerializer, request)["reply"], request.user)
    return Response(StaffReportSerializer(report).data)
