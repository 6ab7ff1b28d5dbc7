from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.response import Response

from courses.models import Membership
from courses.queries import memberships_of
from exercises.actions.working import start_quiz
from exercises.content.importing import start_course
from exercises.passages import Passage, passages
from exercises.playthings import Plaything
from grader.progress import attempt_of, attempts_at, course_progress
from grader.worksheets import solved
from priorly import access
from priorly.api import Request, endpoint, read
from priorly.api.fields import Shape, rational, texts
from priorly.api.sheets import ProblemSerializer


class NewCourseSerializer(Shape):
    title = serializers.CharField()
    built_in = serializers.BooleanField(default=True, help_text="Start with the built-in content.")


class CourseSerializer(Shape):
    id = serializers.IntegerField(source="course.pk")
    title = serializers.CharField(source="course.title")
    role = serializers.CharField()
    join_code = serializers.SerializerMethodField(help_text="For instructors only.")

    def get_join_code(self, member: Membership) -> str | None:
        return member.course.readable_join_code if member.teaches else None


class ChapterHeadingSerializer(Shape):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    title = serializers.CharField()
    summary = serializers.CharField()


class AssignmentProgressSerializer(Shape):
    id = serializers.IntegerField(source="assignment.pk")
    title = serializers.CharField(source="assignment.title")
    type = serializers.CharField(source="assignment.type")
    size = serializers.IntegerField(help_text="How many problems it asks.")
    score = rational(allow_null=True)


class ChapterProgressSerializer(Shape):
    chapter = ChapterHeadingSerializer(allow_null=True)
    assignments = AssignmentProgressSerializer(many=True)
    score = rational(allow_null=True)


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
    is_finished = serializers.BooleanField()


class AttemptSerializer(Shape):
    number = serializers.IntegerField()
    score = rational(allow_null=True)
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
    chapters = course_progress(member.course, request.user)
    notices = request.user.notices.filter(course=course_id)
    return Response(
        ContentsSerializer({"course": member, "chapters": chapters, "notices": notices}).data
    )


@extend_schema(responses=ChapterSerializer)
@endpoint("GET")
def chapter(request: Request, chapter_id: int) -> Response:
    """A chapter's prose and worked examples, in order."""
    chapter = access.chapter(request.user, chapter_id)
    parts = list(map(_named, passages(chapter.body)))
    return Response(ChapterSerializer({"chapter": chapter, "passages": parts}).data)


def _named(passage: Passage) -> dict[str, object]:
    if isinstance(passage, Plaything):
        return {"plaything": reverse("play", args=[passage.name])}
    return {"text": passage} if isinstance(passage, str) else {"example": solved(passage)}


@extend_schema(responses=AttemptSerializer(many=True))
@endpoint("GET")
def progress(request: Request, assignment_id: int) -> Response:
    """A homework's problems, or each of your attempts at a quiz."""
    assignment = access.assignment(request.user, assignment_id)
    return Response(AttemptSerializer(attempts_at(assignment, request.user), many=True).data)


@extend_schema(request=None, responses=AttemptSerializer)
@endpoint("POST")
def start(request: Request, assignment_id: int) -> Response:
    """Start a quiz, or get back the attempt that is under way."""
    attempt = start_quiz(access.assignment(request.user, assignment_id), request.user)
    return Response(AttemptSerializer(attempt_of(attempt)).data)
