from django.db import models

from courses.models import User
from engine.rationals import Q, from_fraction
from exercises.models import Attempt, Item, TemplateVersion
from grader.fields import GainsField, RationalField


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
        REFUND = (
            "refund",
            "Refund their tries. In an exam, or if it is too late, credit those who answered",
        )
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
    """What a regrade does to one student's problem. Each is changed in one transaction.

    Its scores are as they count in a grade, so after any late penalty.
    """

    FINDINGS = (
        "done",
        "before",
        "gains_before",
        "foreseen",
        "after",
        "is_manual",
        "saw_other_numbers",
        "replaced",
    )

    regrade = models.ForeignKey(Regrade, models.CASCADE, related_name="adjustments")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    done = models.CharField(max_length=20, blank=True, help_text="The last stage that it has had.")
    before = RationalField(null=True)
    gains_before = GainsField(default=tuple)
    foreseen = models.JSONField(default=dict, help_text="What each way to apply it would give.")
    after = RationalField(null=True)
    is_manual = models.BooleanField(default=False)
    saw_other_numbers = models.BooleanField(default=False)
    replaced = models.JSONField(default=dict, help_text="Each variant's earlier version and draws.")

    class Meta:
        indexes = [models.Index(fields=["regrade", "done"], name="adjustments_to_do")]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"

    def foresee(self, remedy: str, may_lower: bool, score: Q | None) -> None:
        self.foreseen[f"{remedy} {may_lower}"] = None if score is None else str(score)

    def foreseen_under(self, remedy: str, may_lower: bool) -> Q | None:
        score = self.foreseen[f"{remedy} {may_lower}"]
        return None if score is None else from_fraction(score)
