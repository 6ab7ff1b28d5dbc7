"""What the latest marks say about a class, in rows that the database can count."""

from django.db import models

from courses.models import User
from exercises.models import Item
from grader.models.marks import Submission


class FirstTry(models.Model):
    """A student's first graded submission at a problem, and the step where it first went wrong."""

    submission = models.OneToOneField(Submission, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+", db_index=False)
    student = models.ForeignKey(User, models.CASCADE, related_name="+")
    score = models.FloatField(help_text="For statistics only. No grade is made from it.")
    step = models.PositiveSmallIntegerField(null=True, help_text="Its number, if there is one.")
    label = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "student"], name="one_first_try")]

    def __str__(self) -> str:
        return f"First try at {self.item}"


class Slip(models.Model):
    """A named mistake in a submission."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    student = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.TextField()
    is_graded = models.BooleanField()
    is_certain = models.BooleanField(help_text="No other mistake gives the same answer.")

    def __str__(self) -> str:
        return self.name
