"""Problems and worksheets as JSON."""

from dataclasses import asdict
from typing import Any, get_args

from rest_framework import serializers

from grader.marking.results import Verdict
from grader.worksheets import Sheet, Status
from priorly.api.fields import Shape, rational, texts, texts_by_name


class PreviewSerializer(Shape):
    value = serializers.CharField(help_text="How the text is read.")
    error = serializers.CharField(help_text="Why it cannot be read.")


class PickSerializer(Shape):
    key = serializers.CharField(help_text="An answer lists these, with commas between.")
    text = serializers.CharField()
    group = serializers.CharField()
    target = serializers.CharField(help_text="The part of a figure that it stands for.")


class StepMarkSerializer(Shape):
    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict])
    credit = rational()
    mistakes = texts()
    message = serializers.CharField()


class FeedbackSerializer(StepMarkSerializer):
    is_current = serializers.BooleanField(help_text="False if the blank has changed since.")


class StepSerializer(Shape):
    id = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    about = serializers.CharField()
    type = serializers.CharField()
    final = serializers.BooleanField()
    options = texts_by_name(help_text="A choice's options, by the letter that picks each.")
    picks = PickSerializer(many=True, help_text="A selection's options.")
    text = serializers.CharField(help_text="What has been typed.")
    preview = PreviewSerializer()
    feedback = FeedbackSerializer(allow_null=True)
    hints = texts()
    has_more_hints = serializers.BooleanField()
    solution = serializers.CharField(help_text="Empty until the variant can earn no more.")


class ProblemSerializer(Shape):
    title = serializers.CharField()
    text = serializers.CharField()
    figures = serializers.SerializerMethodField()
    question = serializers.CharField()
    rule = serializers.CharField()
    steps = StepSerializer(many=True)
    explanation = serializers.CharField()

    def get_figures(self, sheet: Sheet) -> list[dict[str, Any]]:
        return [{"type": figure.type, **asdict(figure)} for figure in sheet.figures]


class VariantSerializer(Shape):
    id = serializers.IntegerField()
    problem = ProblemSerializer()
    status = serializers.ChoiceField(get_args(Status))
    tries = serializers.IntegerField()
    tries_used = serializers.IntegerField()
    score = rational(allow_null=True)
    offers_new_numbers = serializers.BooleanField()
    revision = serializers.IntegerField(help_text="How often the draft has changed.")
    worth = rational()
    hint_cost = serializers.IntegerField(help_text="The percentage that a hint takes off `worth`.")
    ends_at = serializers.DateTimeField(allow_null=True, help_text="When it stops taking answers.")
