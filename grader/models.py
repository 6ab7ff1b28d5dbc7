from django.db import models

from exercises.models import Attempt, Item, Variant
from grader.fields import RationalField


class Submission(models.Model):
    """Answers as they were typed. The rows not yet marked are the grader's queue."""

    variant = models.ForeignKey(Variant, models.CASCADE, related_name="submissions")
    answers = models.JSONField()
    received_at = models.DateTimeField()
    marked_at = models.DateTimeField(null=True)
    sweep_at = models.DateTimeField(help_text="When the sweep marks this, if nothing else has.")
    faults = models.PositiveIntegerField(default=0, help_text="How often marking it has failed.")

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["sweep_at"], condition=models.Q(marked_at=None), name="unmarked")
        ]

    def __str__(self) -> str:
        return f"Submission {self.pk}"

    @property
    def is_queued(self) -> bool:
        """Whether marks are on their way. One that met a fault holds nobody up."""
        return self.marked_at is None and not self.faults


class Mark(models.Model):
    """Appended and never changed. It keeps its key, so that it can be explained at any time."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="marks")
    score = RationalField()
    steps = models.JSONField(help_text="Each step's verdict, credit and feedback.")
    key = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.score} for {self.submission}"


class Score(models.Model):
    """The best mark for one problem of an attempt, over all its variants and tries."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="scores")
    item = models.ForeignKey(Item, models.RESTRICT, related_name="scores")
    value = RationalField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "item"], name="one_score_each")]

    def __str__(self) -> str:
        return f"{self.value} for {self.item}"
