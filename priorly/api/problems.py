from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.response import Response

from exercises.actions import drawing, working
from exercises.actions.reporting import report_problem
from exercises.actions.working import Tab
from exercises.models import Variant
from exercises.releases import released
from exercises.timeline import terms_in
from grader.actions.submitting import submit_answers
from grader.models import Submission
from grader.worksheets import worksheet
from priorly import access
from priorly.api import Request, endpoint, read
from priorly.api.fields import Shape, rational, texts_by_name
from priorly.api.sheets import StepMarkSerializer, VariantSerializer


class AnswersSerializer(Shape):
    answers = texts_by_name(help_text="The text of each blank, by step id.")


class NewAnswersSerializer(AnswersSerializer):
    revision = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=2**31 - 1,
        help_text="The variant's, as you last saw it. If its draft has changed since, you get 409.",
    )


class HintSerializer(Shape):
    step = serializers.CharField()
    seen = serializers.IntegerField(default=None, help_text="How many of its hints you have had.")


class ReportSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    variant = serializers.IntegerField(source="variant_id", read_only=True)
    text = serializers.CharField()
    answers = texts_by_name(read_only=True, help_text="What had been typed at the time.")
    created_at = serializers.DateTimeField(read_only=True)
    reply = serializers.CharField(read_only=True)


class MarkSerializer(Shape):
    score = rational()
    steps = serializers.DictField(child=StepMarkSerializer())


class SubmissionSerializer(AnswersSerializer):
    id = serializers.IntegerField()
    variant = serializers.IntegerField(source="variant_id")
    received_at = serializers.DateTimeField()
    mark = MarkSerializer(allow_null=True, help_text="Null until it is marked and released.")


@extend_schema(request=None, responses=VariantSerializer)
@endpoint("POST")
def open_item(request: Request, item_id: int) -> Response:
    """Your latest variant of a homework problem, drawn now if you have none."""
    item, _ = access.item(request.user, item_id)
    return _shown(drawing.open_problem(item, request.user))


@extend_schema(responses=VariantSerializer)
@endpoint("GET")
def show(request: Request, variant_id: int) -> Response:
    """The problem, your draft, your latest marks, and the solution once it is released."""
    return _shown(access.variant(request.user, variant_id))


@extend_schema(request=NewAnswersSerializer, responses=VariantSerializer)
@endpoint("PUT")
def draft(request: Request, variant_id: int) -> Response:
    """Keep answers without using a try, and see how each is read."""
    variant = access.variant(request.user, variant_id)
    working.save_draft(variant, *_answers(request))
    return _shown(variant)


@extend_schema(
    request=NewAnswersSerializer, responses={201: SubmissionSerializer, 202: SubmissionSerializer}
)
@endpoint("POST")
def submit(request: Request, variant_id: int) -> Response:
    """Submit answers. 201 brings the marks; after 202, poll the submission for them."""
    variant = access.variant(request.user, variant_id)
    stored = submit_answers(variant, *_answers(request))
    body = _as_released(stored)
    return Response(body, status.HTTP_201_CREATED if body["mark"] else status.HTTP_202_ACCEPTED)


@extend_schema(responses=SubmissionSerializer)
@endpoint("GET")
def submission(request: Request, submission_id: int) -> Response:
    """One of your submissions, with its marks."""
    return Response(_as_released(access.submission(request.user, submission_id)))


@extend_schema(request=HintSerializer, responses=VariantSerializer)
@endpoint("POST")
def hint(request: Request, variant_id: int) -> Response:
    """Reveal a step's next hint."""
    variant = access.variant(request.user, variant_id)
    body = read(HintSerializer, request)
    working.show_hint(variant, body["step"], body["seen"])
    return _shown(variant)


@extend_schema(request=None, responses=VariantSerializer)
@endpoint("POST")
def new_numbers(request: Request, variant_id: int) -> Response:
    """Close this variant and get another. Your best score stays."""
    return _shown(drawing.draw_new_numbers(access.variant(request.user, variant_id)))


@extend_schema(request=None, responses=VariantSerializer)
@endpoint("POST")
def give_up(request: Request, variant_id: int) -> Response:
    """Give up the variant's remaining tries, and see its solution."""
    variant = access.variant(request.user, variant_id)
    working.give_up(variant)
    return _shown(variant)


@extend_schema(methods=["GET"], responses=ReportSerializer(many=True))
@extend_schema(methods=["POST"], request=ReportSerializer, responses={201: ReportSerializer})
@endpoint("GET", "POST")
def reports(request: Request, variant_id: int) -> Response:
    """Tell the staff that something is wrong with this problem, and read their replies."""
    variant = access.variant(request.user, variant_id)
    if request.method == "GET":
        return Response(ReportSerializer(variant.reports.all(), many=True).data)
    report = report_problem(variant, read(ReportSerializer, request)["text"])
    return Response(ReportSerializer(report).data, status.HTTP_201_CREATED)


def _answers(request: Request) -> tuple[dict[str, str], Tab | None]:
    body = read(NewAnswersSerializer, request)
    return body["answers"], Tab(body["revision"]) if "revision" in body else None


def _as_released(stored: Submission) -> dict[str, object]:
    attempt = stored.variant.attempt
    shows_marks, _ = released(stored.variant, terms_in(attempt))
    return {**SubmissionSerializer(stored).data, **({} if shows_marks else {"mark": None})}


def _shown(variant: Variant) -> Response:
    return Response(VariantSerializer(worksheet(variant)).data)
