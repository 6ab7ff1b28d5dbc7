from django.db import models

from courses.models import User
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
            "Refund their tries. If it is too late to use them, credit those who answered",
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
    """What a regrade does to one student's problem. Each is changed in one transaction."""

    FINDINGS = (
        "done",
        "before",
        "gains_before",
        "remarked",
        "after",
        "is_manual",
        "saw_other_numbers",
        "credited_under",
        "replaced",
    )

    regrade = models.ForeignKey(Regrade, models.CASCADE, related_name="adjustments")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    done = models.CharField(max_length=20, blank=True, help_text="The last stage that it has had.")
    before = RationalField(null=True)
    gains_before = GainsField(default=tuple)
    remarked = RationalField(null=True, help_text="The best of its marks under the new version.")
    after = RationalField(null=True)
    is_manual = models.BooleanField(default=False)
    saw_other_numbers = models.BooleanField(default=False)
    credited_under = models.JSONField(default=list, help_text="The remedies that give full credit.")
    replaced = models.JSONField(default=dict, help_text="Each variant's earlier version and draws.")

    class Meta:
        indexes = [models.Index(fields=["regrade", "done"], name="adjustments_to_do")]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"
