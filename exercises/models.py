import json
from functools import lru_cache

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from courses.models import Chapter, Course, User
from engine.files import decode
from engine.formats import parse_network
from engine.networks import Network
from engine.problems.problem import Problem
from engine.templates.template import Template, problem_from

_ONE_TO_TWENTY = [MinValueValidator(1), MaxValueValidator(20)]


class CourseFile(models.Model):
    """An uploaded network or picture. Written once: of those with one name, the newest counts."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="files")
    name = models.CharField(max_length=100)
    content = models.BinaryField()
    media_type = models.CharField(max_length=40, blank=True, help_text="Empty for a network.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class ProblemTemplate(models.Model):
    """A template's identity. Its content is in its versions."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="templates")
    name = models.CharField(max_length=200)
    current = models.OneToOneField("TemplateVersion", models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def version(self) -> "TemplateVersion":
        assert self.current, "a template is saved together with its first version"
        return self.current


class TemplateVersion(models.Model):
    """Written once: an edit makes a new version, and open work stays on its own."""

    template = models.ForeignKey(ProblemTemplate, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    source = models.TextField()
    network_file = models.ForeignKey(CourseFile, models.RESTRICT, null=True, related_name="+")
    kind = models.CharField(max_length=40)
    varies = models.BooleanField(help_text="Whether new numbers give a new answer.")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["template", "number"], name="one_version_of_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.template}, version {self.number}"

    @property
    def parsed(self) -> Template:
        return _template(self.source, self.network_file_id)


class Draft(models.Model):
    """One author's unpublished text. `base` is the version that it was started from."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="drafts")
    author = models.ForeignKey(User, models.CASCADE, related_name="drafts")
    base = models.ForeignKey(TemplateVersion, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=200, blank=True)
    source = models.TextField()
    revision = models.PositiveIntegerField(default=0)
    saved_by = models.CharField(max_length=40, blank=True, help_text="The page that saved it last.")
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.name or "Untitled"


class Assignment(models.Model):
    class Type(models.TextChoices):
        HOMEWORK = "homework", "Homework"
        QUIZ = "quiz", "Mini-quiz"

    SETTINGS = (
        "title",
        "type",
        "chapter",
        "tries",
        "new_numbers",
        "hints",
        "questions",
        "attempts",
    )

    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    chapter = models.ForeignKey(
        Chapter, models.SET_NULL, null=True, blank=True, related_name="assignments"
    )
    title = models.CharField(max_length=200)
    type = models.CharField(max_length=20, choices=Type, default=Type.HOMEWORK)
    tries = models.PositiveSmallIntegerField(
        default=3, validators=_ONE_TO_TWENTY, help_text="Tries at each set of numbers."
    )
    new_numbers = models.BooleanField(
        default=True, help_text="Students may start a problem afresh. Their best score counts."
    )
    hints = models.BooleanField(default=True, help_text="Students may ask for hints.")
    questions = models.PositiveSmallIntegerField(
        default=4, validators=_ONE_TO_TWENTY, help_text="Questions drawn for each attempt."
    )
    attempts = models.PositiveSmallIntegerField(
        default=3,
        validators=_ONE_TO_TWENTY,
        help_text="Times that it may be taken. The best counts.",
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

    @property
    def templates(self) -> list[ProblemTemplate]:
        return [item.template for item in self.items.select_related("template")]

    @property
    def is_quiz(self) -> bool:
        return self.type == Assignment.Type.QUIZ

    @property
    def offers_hints(self) -> bool:
        return self.hints and not self.is_quiz


class Item(models.Model):
    """A template's place in an assignment. A quiz's items are the pool that it draws from."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="items")
    template = models.ForeignKey(ProblemTemplate, models.RESTRICT, related_name="items")
    position = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["assignment", "template"], name="one_item_a_template")
        ]

    def __str__(self) -> str:
        return f"{self.template} in {self.assignment}"


class Attempt(models.Model):
    """One student's run at an assignment. Homework has one; a quiz has one for each sitting."""

    assignment = models.ForeignKey(Assignment, models.RESTRICT, related_name="+")
    student = models.ForeignKey(User, models.CASCADE, related_name="attempts")
    number = models.PositiveSmallIntegerField(default=1)
    questions = models.PositiveSmallIntegerField(null=True, help_text="How many a quiz drew.")
    started_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["student", "assignment", "number"], name="one_attempt_of_a_number"
            )
        ]

    def __str__(self) -> str:
        return f"{self.student} at {self.assignment}"


class Variant(models.Model):
    """The problem that one student was given, and their unsubmitted work on it."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="variants")
    item = models.ForeignKey(Item, models.RESTRICT, related_name="variants")
    version = models.ForeignKey(TemplateVersion, models.RESTRICT, related_name="variants")
    # JSON as text, because PostgreSQL's own type would reorder a table's variables.
    fixed = models.TextField(help_text="The template with every draw filled in.")
    # Copied here, so that a later change to the assignment cannot reopen a revealed problem.
    tries = models.PositiveSmallIntegerField()
    draft = models.JSONField(default=dict)
    hints_shown = models.JSONField(default=dict, help_text="How many, for each step.")
    drawn_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(
        null=True, help_text="From then on it can earn no more, and its solution may be seen."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Variant {self.pk}"

    @property
    def problem(self) -> Problem:
        return _problem(self.fixed)

    @property
    def offers_new_numbers(self) -> bool:
        assignment = self.attempt.assignment
        return assignment.new_numbers and not assignment.is_quiz and self.version.varies


@lru_cache(maxsize=256)
def _template(source: str, file_id: int | None) -> Template:
    if file_id is None:
        return Template.from_yaml(source)
    return Template.from_yaml(source, lambda _: network_in(file_id))


def network_in(file_id: int) -> Network:
    return _network(bytes(CourseFile.objects.get(pk=file_id).content))


@lru_cache(maxsize=8)
def _network(content: bytes) -> Network:
    return parse_network(decode(content))


@lru_cache(maxsize=256)
def _problem(fixed: str) -> Problem:
    return problem_from(json.loads(fixed))
