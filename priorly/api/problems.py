from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.response import Response

from exercises.actions import working
from exercises.models import Variant
from grader.actions.submitting import submit_answers
from grader.worksheets import worksheet
from priorly import access
from priorly.api import Request, endpoint, read
from priorly.api.fields import Shape, rational, texts_by_name
from priorly.api.sheets import StepMarkSerializer, VariantSerializer


class AnswersSerializer(Shape):
    answers = texts_by_name(help_text="The text of each blank, by step id.")


class HintSerializer(Shape):
    step = serializers.CharField()


class MarkSerializer(Shape):
    score = rational()
    steps = serializers.DictField(child=StepMarkSerializer())


class SubmissionSerializer(AnswersSerializer):
    id = serializers.IntegerField()
    variant = serializers.IntegerField(source="variant_id")
    received_at = serializers.DateTimeField()
    mark = MarkSerializer(source="marks.last", allow_null=True, help_text="Null until marked.")


@extend_schema(request=None, responses=VariantSerializer)
@endpoint("POST")
def open_item(request: Request, item_id: int) -> Response:
    """Your latest variant of a homework problem, drawn now if you have none."""
    return _shown(working.open_problem(access.item(request.user, item_id), request.user))


@extend_schema(responses=VariantSerializer)
@endpoint("GET")
def show(request: Request, variant_id: int) -> Response:
    """The problem, your draft, your latest marks, and the solution once it is released."""
    return _shown(access.variant(request.user, variant_id))


@extend_schema(request=AnswersSerializer, responses=VariantSerializer)
@endpoint("PUT")
def draft(request: Request, variant_id: int) -> Response:
    """Keep answers without using a try, and see how each is read."""
    variant = access.variant(request.user, variant_id)
    working.save_draft(variant, read(AnswersSerializer, request)["answers"])
    return _shown(variant)


@extend_schema(
    request=AnswersSerializer, responses={201: SubmissionSerializer, 202: SubmissionSerializer}
)
@endpoint("POST")
def submit(request: Request, variant_id: int) -> Response:
    """Submit answers. 201 brings the marks; after 202, poll the submission for them."""
    variant = access.variant(request.user, variant_id)
    stored = submit_answers(variant, read(AnswersSerializer, request)["answers"])
    body = SubmissionSerializer(stored).data
    return Response(body, status.HTTP_201_CREATED if body["mark"] else status.HTTP_202_ACCEPTED)


@extend_schema(responses=SubmissionSerializer)
@endpoint("GET")
def submission(request: Request, submission_id: int) -> Response:
    """One of your submissions, with its marks."""
    return Response(SubmissionSerializer(access.submission(request.user, submission_id)).data)


@extend_schema(request=HintSerializer, responses=VariantSerializer)
@endpoint("POST")
def hint(request: Request, variant_id: int) -> Response:
    """Reveal a step's next hint."""
    variant = access.variant(request.user, variant_id)
    working.show_hint(variant, read(HintSerializer, request)["step"])
    return _shown(variant)


@extend_schema(request=None, responses=VariantSerializer)
@endpoint("POST")
def new_numbers(request: Request, variant_id: int) -> Response:
    """Close this variant and get another. Your best score stays."""
    return _shown(working.draw_new_numbers(access.variant(request.user, variant_id)))


@extend_schema(request=None, responses=VariantSerializer)
@endpoint("POST")
def give_up(request: Request, variant_id: int) -> Response:
    """Give up the variant's remaining tries, and see its solution."""
    variant = access.variant(request.user, variant_id)
    working.give_up(variant)
    return _shown(variant)


def _shown(variant: Variant) -> Response:
    return Response(VariantSerializer(worksheet(variant)).data)
