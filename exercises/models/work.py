import json
from functools import cached_property

from django.db import models

from courses.codes import new_code, readable_code
from courses.models import Membership, User
from engine.problems.problem import Problem
from engine.rationals import ONE, ZERO, Q
from engine.templates.corrections import corrected
from engine.templates.template import problem_from
from exercises.models.assignments import Assignment, Item
from exercises.models.templates import TemplateVersion
lazy from exercises.timeline import Terms

_PROBLEMS_REMEMBERED = 256
_problems: dict[str, Problem] = {}


class Attempt(models.Model):
    """One student's run at an assignment. Homework has one, and a test one for each sitting."""

    PRACTICE = 0
    """The number of the attempt that holds ungraded work."""

    terms: Terms | None = None
    """Set for the length of a request, so that they are looked up once."""

    assignment = models.ForeignKey(Assignment, models.RESTRICT, related_name="+")
    student = models.ForeignKey(User, models.CASCADE, related_name="attempts")
    number = models.PositiveSmallIntegerField(default=1)
    drawn = models.JSONField(null=True, help_text="The ids of a sitting's items.")
    is_running = models.BooleanField(default=False, help_text="A sitting not yet handed in.")
    started_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["student", "assignment", "number"], name="one_attempt_of_a_number"
            )
        ]
        indexes = [
            models.Index(fields=["assignment"], condition=models.Q(is_running=True), name="running")
        ]

    def __str__(self) -> str:
        return f"{self.student} at {self.assignment}"

    @property
    def is_practice(self) -> bool:
        return self.number == Attempt.PRACTICE

    @property
    def is_sitting(self) -> bool:
        return self.drawn is not None

    @property
    def is_marked_at_once(self) -> bool:
        return self.is_practice or self.assignment.is_marked_at_once

    @property
    def offers_hints(self) -> bool:
        return self.is_practice or self.assignment.hints

    @property
    def hint_cost(self) -> int:
        return 0 if self.is_practice else self.assignment.hint_cost


class Variant(models.Model):
    """The problem that one student was given, and their unsubmitted work on it."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="variants", db_index=False)
    item = models.ForeignKey(Item, models.RESTRICT, related_name="variants")
    version = models.ForeignKey(TemplateVersion, models.RESTRICT, related_name="variants")
    # JSON as text, because PostgreSQL's own type would reorder a table's variables.
    fixed = models.TextField(help_text="The template with every draw filled in.")
    # Copied here, so that a later change to the assignment cannot reopen a revealed problem.
    tries = models.PositiveSmallIntegerField()
    draft = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0, help_text="How often the draft has changed.")
    saved_by = models.CharField(max_length=40, blank=True, help_text="The page that saved it last.")
    saved_at = models.DateTimeField(null=True)
    hints_shown = models.JSONField(default=dict, help_text="How many, for each step.")
    hints_cost = models.PositiveIntegerField(default=0, help_text="As a percentage, so far.")
    drawn_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(
        null=True, help_text="From then on it can earn no more. No solution is shown before."
    )

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["attempt", "item"], name="variants_of_a_problem")]

    def __str__(self) -> str:
        return f"Variant {self.pk}"

    @property
    def problem(self) -> Problem:
        if (known := _problems.get(self.fixed)) is None:
            known = _remember(self.fixed, problem_from(json.loads(self.fixed)))
        return known

    def fix(self, fixed: str, problem: Problem | None) -> None:
        """The problem, if it is at hand, need not be built again."""
        self.fixed = fixed
        if problem:
            _remember(fixed, problem)

    def corrected_to(self, version: TemplateVersion) -> tuple[str, Problem] | None:
        """What to `fix` it as under that version, unless its student saw other numbers."""
        found = corrected(json.loads(self.fixed), self.problem, self.version.parsed, version.parsed)
        return (json.dumps(found[0]), found[1]) if found else None

    @property
    def worth(self) -> Q:
        """The most that its next try can earn."""
        return max(ONE - Q(self.hints_cost, 100), ZERO)

    @property
    def offers_new_numbers(self) -> bool:
        attempt = self.attempt
        is_allowed = attempt.is_practice or attempt.assignment.new_numbers
        return is_allowed and not attempt.is_sitting and self.version.varies


class Paper(models.Model):
    """A printed sheet. It becomes an attempt only when its answers are typed in."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="papers")
    member = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    code = models.CharField(max_length=8, unique=True, default=new_code)
    problems = models.JSONField(help_text="Each one's item, version and fixed template.")
    attempt = models.OneToOneField(Attempt, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return readable_code(self.code)

    @cached_property
    def variants(self) -> dict[int, Variant]:
        """By item. They are not stored until the attempt is, and until then follow corrections."""
        if self.attempt:
            return {variant.item_id: variant for variant in self.attempt.variants.all()}
        items = {item.pk: item for item in self.assignment.items.all()}
        printed = (
            Variant(item=items[item], version_id=version, fixed=fixed, tries=1)
            for item, version, fixed in self.problems
            if item in items
        )
        return {variant.item_id: _up_to_date(variant) for variant in printed}


class Report(models.Model):
    """A student's word that something is wrong with a problem, and the staff's reply."""

    variant = models.ForeignKey(Variant, models.CASCADE, related_name="reports")
    text = models.TextField(max_length=5000)
    answers = models.JSONField(help_text="What had been typed at the time.")
    created_at = models.DateTimeField(auto_now_add=True)
    reply = models.TextField(max_length=5000, blank=True)
    replied_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


def _up_to_date(variant: Variant) -> Variant:
    template = variant.item.template
    if variant.version_id != template.current_id and (
        correction := variant.corrected_to(template.version)
    ):
        variant.version = template.version
        variant.fix(*correction)
    return variant


def _remember(fixed: str, problem: Problem) -> Problem:
    """Building a problem takes longer than marking it, and a student comes back to theirs."""
    if len(_problems) >= _PROBLEMS_REMEMBERED:
        for oldest in list(_problems)[: _PROBLEMS_REMEMBERED // 8]:
            _problems.pop(oldest, None)
    _problems[fixed] = problem
    return problem
