from django.db import models

from courses.models import User
from exercises.models import Attempt, Item, TemplateVersion, Variant
from grader.fields import RationalField
from grader.marking.scoring import answers_to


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
    def current_answers(self) -> dict[str, str]:
        """Without those to any blank that a correction has since taken away."""
        return answers_to(self.variant.problem, self.answers)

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


class Score(models.Model):
    """The best mark for one problem of an attempt, over all its variants and tries."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="scores")
    item = models.ForeignKey(Item, models.RESTRICT, related_name="scores")
    value = RationalField()
    manual_reason = models.TextField(blank=True, help_text="If set, no marking changes the value.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "item"], name="one_score_each")]

    def __str__(self) -> str:
        return f"{self.value} for {self.item}"


class Regrade(models.Model):
    """Marks a template's earlier work again under one version. It is previewed, then applied."""

    class Stage(models.TextChoices):
        PREVIEWING = "previewing", "Working out who would gain or lose"
        PREVIEWED = "previewed", "Previewed"
        APPLYING = "applying", "Changing marks"
        APPLIED = "applied", "Applied"
        UNDOING = "undoing", "Restoring marks"
        UNDONE = "undone", "Undone"

    class Remedy(models.TextChoices):
        REFUND = "refund", "Refund their tries, on the corrected problem"
        CREDIT = "credit", "Give full credit to those who answered, and refund the rest"
        LEAVE = "leave", "Leave their work as it is"

    version = models.ForeignKey(TemplateVersion, models.CASCADE, related_name="regrades")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.PREVIEWING)
    may_lower = models.BooleanField(default=False)
    remedy = models.CharField(max_length=20, choices=Remedy, default=Remedy.REFUND)
    sweep_at = models.DateTimeField(null=True, help_text="When the sweep takes up what is left.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Regrade under {self.version}"

    @property
    def is_running(self) -> bool:
        return self.stage in (self.Stage.PREVIEWING, self.Stage.APPLYING, self.Stage.UNDOING)


class Adjustment(models.Model):
    """What a regrade does to one student's problem. Each is changed in one transaction."""

    regrade = models.ForeignKey(Regrade, models.CASCADE, related_name="adjustments")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    done = models.CharField(max_length=20, blank=True, help_text="The last stage that it has had.")
    before = RationalField(null=True)
    remarked = RationalField(null=True, help_text="The best of its marks under the new version.")
    after = RationalField(null=True)
    is_manual = models.BooleanField(default=False)
    saw_other_numbers = models.BooleanField(default=False)
    replaced = models.JSONField(default=dict, help_text="Each variant's earlier version and draws.")

    class Meta:
        indexes = [models.Index(fields=["regrade", "done"], name="adjustments_to_do")]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"
