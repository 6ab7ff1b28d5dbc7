from datetime import datetime
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from courses.models import Chapter, Course, Membership
from exercises.models.templates import ProblemTemplate

_ONE_TO_TWENTY = [MinValueValidator(1), MaxValueValidator(20)]
_PERCENTAGE = [MaxValueValidator(100)]
_A_WEEK_IN_MINUTES = MaxValueValidator(7 * 24 * 60)
_MOST_MINUTES_SEATED = 240


def _within_reason(moment: datetime) -> None:
    if not 2000 < moment.year < 2200:
        raise ValidationError(f"Check the year: it is {moment.year}.")


_MOMENT: dict[str, Any] = {"blank": True, "validators": [_within_reason]}


def _amount(**options: Any) -> models.DecimalField[Any, Any]:
    return models.DecimalField(
        max_digits=6, decimal_places=2, validators=[MinValueValidator(0)], **options
    )


class Category(models.Model):
    """A share of the course's total. Weights need not add up to 100."""

    SETTINGS = ("name", "weight", "drop_lowest")

    course = models.ForeignKey(Course, models.CASCADE, related_name="categories")
    name = models.CharField(max_length=100)
    weight = _amount()
    drop_lowest = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(100)])

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Assignment(models.Model):
    class Type(models.TextChoices):
        HOMEWORK = "homework", "Homework"
        QUIZ = "quiz", "Mini-quiz"
        EXAM = "exam", "Exam"

    class Feedback(models.TextChoices):
        AT_ONCE = "at_once", "After each answer"
        HANDED_IN = "handed_in", "When the student hands in"
        OVER = "over", "When everyone's time is up"
        HELD = "held", "Not until I change this"

    class Solutions(models.TextChoices):
        FINISHED = "finished", "As soon as a problem is finished"
        OWN = "own", "When finished, but shared answers wait for everyone"
        OVER = "over", "When everyone's time is up"
        HELD = "held", "Not until I change this"

    TIMELINE = ("opens_at", "due_at", "late_until")
    SCHEDULE = (*TIMELINE, "is_hidden")
    RULES = (
        "points",
        "late_penalty",
        "minutes",
        "questions",
        "attempts",
        "tries",
        "new_numbers",
        "hints",
        "hint_cost",
        "feedback",
        "solutions",
    )
    SETTINGS = ("title", "type", "chapter", "category", *SCHEDULE, *RULES)

    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    chapter = models.ForeignKey(
        Chapter, models.SET_NULL, null=True, blank=True, related_name="assignments"
    )
    category = models.ForeignKey(Category, models.RESTRICT, blank=True, related_name="assignments")
    title = models.CharField(max_length=200)
    type = models.CharField(max_length=20, choices=Type, default=Type.HOMEWORK)
    is_hidden = models.BooleanField("hidden from students", default=False)
    opens_at = models.DateTimeField("opens", null=True, **_MOMENT)
    due_at = models.DateTimeField("due", null=True, **_MOMENT)
    late_until = models.DateTimeField("late until", null=True, **_MOMENT)
    late_penalty = models.PositiveSmallIntegerField(
        default=20,
        validators=_PERCENTAGE,
        help_text="The percentage taken off what is gained late.",
    )
    points = _amount(verbose_name="points for each problem", default=Decimal(5))
    minutes = models.PositiveSmallIntegerField(
        "time limit",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), _A_WEEK_IN_MINUTES],
        help_text="In minutes. Leave it empty for none.",
    )
    questions = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="How many to draw for each attempt. Leave it empty to ask them all.",
    )
    attempts = models.PositiveSmallIntegerField(
        default=1,
        validators=_ONE_TO_TWENTY,
        help_text="Times that it may be taken. The best counts.",
    )
    tries = models.PositiveSmallIntegerField(
        default=3, validators=_ONE_TO_TWENTY, help_text="Tries at each set of numbers."
    )
    new_numbers = models.BooleanField(
        default=True, help_text="Students may start a problem afresh. Their best score counts."
    )
    hints = models.BooleanField(default=True, help_text="Students may ask for hints.")
    hint_cost = models.PositiveSmallIntegerField(
        default=0,
        validators=_PERCENTAGE,
        help_text="The percentage that each hint takes off later tries at those numbers.",
    )
    feedback = models.CharField(
        "marks appear", max_length=20, choices=Feedback, default=Feedback.AT_ONCE
    )
    solutions = models.CharField(
        "solutions appear", max_length=20, choices=Solutions, default=Solutions.OWN
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

    @classmethod
    def preset(cls, type: str = Type.HOMEWORK, **settings: Any) -> Assignment:
        """A new assignment, with what is usual for its type wherever nothing else is said."""
        return cls(type=type, **_PRESETS.get(type, {}) | settings)

    @property
    def templates(self) -> list[ProblemTemplate]:
        return [item.template for item in self.items.all()]

    @property
    def problem_points(self) -> dict[int, Decimal]:
        return {i.template_id: i.points for i in self.items.all() if i.points is not None}

    @property
    def pools(self) -> dict[int, str]:
        return {item.template_id: item.pool for item in self.items.all() if item.pool}

    @property
    def is_test(self) -> bool:
        """Whether it is taken in sittings, each with its own draw of questions."""
        return self.type != Assignment.Type.HOMEWORK

    @property
    def is_seated(self) -> bool:
        """An exam that bars all other work. A take-home one must not, as other deadlines pass."""
        return self.type == Assignment.Type.EXAM and 0 < (self.minutes or 0) <= _MOST_MINUTES_SEATED

    @property
    def is_marked_at_once(self) -> bool:
        return self.feedback == Assignment.Feedback.AT_ONCE

    @property
    def closes_at(self) -> datetime | None:
        return self.late_until or self.due_at

    def clean(self) -> None:
        faults = {}
        if self.opens_at and self.due_at and self.due_at <= self.opens_at:
            faults["due_at"] = "It must open before it is due."
        if self.late_until and (not self.due_at or self.late_until < self.due_at):
            faults["late_until"] = "This must come after a due date."
        if "over" in (self.feedback, self.solutions) and not (self.due_at or self.is_hidden):
            faults["due_at"] = "Give a due date, or nobody's time is ever up. Or keep it hidden."
        if self.type == self.Type.EXAM and not (self.opens_at or self.is_hidden):
            faults["opens_at"] = (
                "Say when it opens, or students could sit it now. Or keep it hidden."
            )
        if not self.is_test:
            only_in_tests = {
                "minutes": self.minutes,
                "questions": self.questions,
                "attempts": self.attempts != 1,
                "feedback": not self.is_marked_at_once,
            }
            message = "Only a quiz or an exam has this setting."
            faults |= {name: message for name, is_set in only_in_tests.items() if is_set}
        if faults:
            raise ValidationError(faults)


_TEST = {"tries": 1, "new_numbers": False, "hints": False}
_PRESETS: dict[str, dict[str, Any]] = {
    Assignment.Type.QUIZ: _TEST | {"points": Decimal(1), "questions": 4, "attempts": 3},
    Assignment.Type.EXAM: _TEST
    | {"points": Decimal(10), "minutes": 60, "feedback": "over", "solutions": "over"},
}


class Item(models.Model):
    """A template's place in an assignment. A student gets just one of the items in a pool."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="items")
    template = models.ForeignKey(ProblemTemplate, models.RESTRICT, related_name="items")
    position = models.PositiveSmallIntegerField()
    points = _amount(null=True, blank=True, help_text="Where it differs from the assignment's.")
    pool = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["assignment", "template"], name="one_item_a_template")
        ]

    def __str__(self) -> str:
        return f"{self.template} in {self.assignment}"


class Extension(models.Model):
    """More time for one student or one section. It never takes any away."""

    GRANTS = ("due_at", "extra_minutes", "extra_attempts")

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    member = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="extensions")
    section = models.CharField(max_length=200, blank=True)
    due_at = models.DateTimeField("new due date", null=True, **_MOMENT)
    extra_minutes = models.PositiveSmallIntegerField(default=0, validators=[_A_WEEK_IN_MINUTES])
    extra_attempts = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(20)])
    reason = models.CharField(max_length=300, blank=True, help_text="Only staff see this.")
    is_make_up = models.BooleanField(
        default=False, help_text="Granted once everyone's time was up."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        granted = [
            self.due_at and f"due {self.assignment.course.when(self.due_at)}",
            self.extra_minutes and _more(self.extra_minutes, "minute"),
            self.extra_attempts and _more(self.extra_attempts, "attempt"),
        ]
        return ", ".join(str(part) for part in granted if part)


def _more(count: int, noun: str) -> str:
    return f"{count} more {noun}{'s' * (count > 1)}"
