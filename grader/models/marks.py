from collections.abc import Iterable

from django.db import models

from courses.models import Membership
from courses.prepared import insert, store_again
from exercises.models import Assignment, Attempt, Item, Variant
from grader.fields import GainsField, RationalField
from grader.gains import Gain, rises
from grader.marking.results import Result
from grader.marking.scoring import answers_to


class Submission(models.Model):
    """Answers as they were typed. The rows not yet marked are the grader's queue."""

    variant = models.ForeignKey(Variant, models.CASCADE, related_name="submissions")
    answers = models.JSONField()
    worth = RationalField(default=1, help_text="What full marks earn, after the cost of hints.")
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
    def current_answers(self) -> dict[str, str]:
        """Without those to any blank that a correction has since taken away."""
        return answers_to(self.variant.problem, self.answers)

    @property
    def mark(self) -> Mark | None:
        """The one that counts."""
        return max(self.marks.all(), key=lambda mark: mark.pk, default=None)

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
    regrade = models.ForeignKey("Regrade", models.CASCADE, null=True, related_name="marks")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.score} for {self.submission}"

    @classmethod
    def of(cls, submission: Submission, result: Result, key: dict[str, str]) -> Mark:
        return cls(
            submission=submission, score=result.score, steps=result.as_json()["steps"], key=key
        )

    @property
    def result(self) -> Gain:
        return self.submission.received_at, self.score * self.submission.worth


class Score(models.Model):
    """The best mark for one problem of an attempt, over all its variants and tries."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="scores", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="scores")
    value = RationalField()
    gains = GainsField(default=tuple, help_text="What marking has given, whatever is set by hand.")
    gained_at = models.DateTimeField(null=True, help_text="Empty if the value was set by hand.")
    manual_reason = models.TextField(blank=True, help_text="If set, no marking changes the value.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "item"], name="one_score_each")]

    def __str__(self) -> str:
        return f"{self.value} for {self.item}"

    def keep(self, results: Iterable[Gain]) -> None:
        """Store the score that these results give."""
        self.gains = rises(results)
        if self.gains and not self.manual_reason:
            self.gained_at, self.value = self.gains[-1]
        if not (self.gains or self.manual_reason):
            Score.objects.filter(pk=self.pk).delete()
            self.pk = None
        elif self.pk:
            store_again([self], "value", "gains", "gained_at", "manual_reason")
        else:
            insert(self)


class Ruling(models.Model):
    """A student's score for a whole assignment, set by hand. With no score, they are excused."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="+")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    score = RationalField(null=True)
    reason = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "member"], name="one_ruling_each")
        ]

    def __str__(self) -> str:
        return self.reason
