from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.response import Response

from courses.models import Membership
from courses.queries import memberships_of
from exercises.actions.drawing import start_test
from exercises.content.importing import start_course
from exercises.models import Attempt
from exercises.passages import Passage, passages
from exercises.playthings import Plaything
from exercises.timeline import terms_in, terms_of
from grader.actions.submitting import hand_in
from grader.grades import STATUSES
from grader.progress import attempt_of, attempts_at, course_progress
from grader.worksheets import solved
from priorly import access
from priorly.api import Request, endpoint, read
from priorly.api.fields import Shape, rational, texts
from priorly.api.sheets import ProblemSerializer


class NewCourseSerializer(Shape):
    title = serializers.CharField()
    time_zone = serializers.CharField(default="UTC", help_text="Such as `Europe/London`.")
    built_in = serializers.BooleanField(default=True, help_text="Start with the built-in content.")


class CourseSerializer(Shape):
    id = serializers.IntegerField(source="course.pk")
    title = serializers.CharField(source="course.title")
    time_zone = serializers.CharField(source="course.time_zone")
    role = serializers.CharField()
    join_code = serializers.SerializerMethodField(help_text="For instructors only.")

    def get_join_code(self, member: Membership) -> str | None:
        return member.course.readable_join_code if member.teaches else None


class ChapterHeadingSerializer(Shape):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    title = serializers.CharField()
    summary = serializers.CharField()


class GradeSerializer(Shape):
    assignment = serializers.IntegerField(source="outline.assignment.pk")
    points = rational(source="outline.points")
    status = serializers.ChoiceField(STATUSES)
    score = rational(allow_null=True)
    explanation = serializers.CharField()


class TermsSerializer(Shape):
    opens_at = serializers.DateTimeField(source="assignment.opens_at", allow_null=True)
    due_at = serializers.DateTimeField(allow_null=True)
    late_until = serializers.DateTimeField(allow_null=True)
    minutes = serializers.IntegerField(allow_null=True)
    attempts = serializers.IntegerField()


class AssignmentProgressSerializer(Shape):
    id = serializers.IntegerField(source="assignment.pk")
    title = serializers.CharField(source="assignment.title")
    type = serializers.CharField(source="assignment.type")
    size = serializers.IntegerField(source="grade.outline.size", help_text="How many problems.")
    phase = serializers.CharField(help_text="upcoming, open, late or closed.")
    terms = TermsSerializer(help_text="Your own, with any extension.")
    grade = GradeSerializer()


class ChapterProgressSerializer(Shape):
    chapter = ChapterHeadingSerializer(allow_null=True)
    assignments = AssignmentProgressSerializer(many=True)


class ContentsSerializer(Shape):
    course = CourseSerializer()
    chapters = ChapterProgressSerializer(many=True)
    notices = texts(help_text="What you have been told, such as of a regrade.")


class PassageSerializer(Shape):
    text = serializers.CharField(required=False)
    example = ProblemSerializer(required=False)
    plaything = serializers.CharField(required=False, help_text="The address of its page.")


class ChapterSerializer(Shape):
    chapter = ChapterHeadingSerializer()
    passages = PassageSerializer(many=True)


class ProblemProgressSerializer(Shape):
    name = serializers.CharField()
    problem = serializers.IntegerField(source="item")
    variant = serializers.IntegerField(allow_null=True, help_text="The latest, once one is drawn.")
    score = rational(allow_null=True)
    points = rational()
    is_finished = serializers.BooleanField()
    manual_reason = serializers.CharField()


class AttemptSerializer(Shape):
    id = serializers.IntegerField(allow_null=True)
    number = serializers.IntegerField()
    score = rational(allow_null=True)
    is_running = serializers.BooleanField()
    ends_at = serializers.DateTimeField(allow_null=True)
    problems = ProblemProgressSerializer(many=True)


@extend_schema(methods=["GET"], operation_id="courses_list", responses=CourseSerializer(many=True))
@extend_schema(methods=["POST"], request=NewCourseSerializer, responses={201: CourseSerializer})
@endpoint("GET", "POST")
def courses(request: Request) -> Response:
    """Your courses. An instructor can create another."""
    if request.method == "GET":
        return Response(CourseSerializer(memberships_of(request.user), many=True).data)
    access.require_teacher(request.user)
    course = start_course(instructor=request.user, **read(NewCourseSerializer, request))
    member = access.membership(request.user, course.pk)
    return Response(CourseSerializer(member).data, status.HTTP_201_CREATED)


@extend_schema(responses=ContentsSerializer)
@endpoint("GET")
def course(request: Request, course_id: int) -> Response:
    """The course's chapters and assignments, with your scores."""
    member = access.membership(request.user, course_id)
    chapters = course_progress(member)
    notices = request.user.notices.filter(course=course_id)
    return Response(
        ContentsSerializer({"course": member, "chapters": chapters, "notices": notices}).data
    )


@extend_schema(responses=ChapterSerializer)
@endpoint("GET")
def chapter(request: Request, chapter_id: int) -> Response:
    """A chapter's prose and worked examples, in order."""
    chapter, _ = access.chapter(request.user, chapter_id)
    parts = list(map(_named, passages(chapter.body)))
    return Response(ChapterSerializer({"chapter": chapter, "passages": parts}).data)


def _named(passage: Passage) -> dict[str, object]:
    if isinstance(passage, Plaything):
        return {"plaything": reverse("play", args=[passage.name])}
    return {"text": passage} if isinstance(passage, str) else {"example": solved(passage)}


@extend_schema(responses=AttemptSerializer(many=True))
@endpoint("GET")
def progress(request: Request, assignment_id: int) -> Response:
    """A homework's problems, or each of your attempts at a test. Empty until it opens."""
    assignment, member = access.assignment(request.user, assignment_id)
    attempts = attempts_at(terms_of(assignment, member.user_id), member.user_id)
    return Response(AttemptSerializer(attempts, many=True).data)


@extend_schema(request=None, responses=AttemptSerializer)
@endpoint("POST")
def start(request: Request, assignment_id: int) -> Response:
    """Start a quiz or an exam, or get back the attempt that is under way."""
    assignment, _ = access.assignment(request.user, assignment_id)
    return _shown(start_test(assignment, request.user))


@extend_schema(request=None, responses=AttemptSerializer)
@endpoint("POST")
def finish(request: Request, attempt_id: int) -> Response:
    """Hand in a quiz or an exam. Its saved answers are marked as they stand."""
    attempt = access.attempt(request.user, attempt_id)
    hand_in(attempt)
    return _shown(attempt)


def _shown(attempt: Attempt) -> Response:
    terms = terms_in(attempt)
    return Response(AttemptSerializer(attempt_of(attempt, terms)).data)
