"""Simulated students at work. Their answers are back-dated, and then marked as any others are."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from courses.models import Membership
from courses.prepared import insert, store_again
from engine.problems.explaining import answer_key
from engine.problems.problem import Problem
from exercises.actions.drawing import give_variant
from exercises.models import Assignment, Attempt, Variant
from exercises.pools import Outline
from grader.models import Submission
from grader.recording import record_mark


def simulate(
    assignments: Sequence[Assignment],
    skills: Mapping[Membership, float],
    turnout: float,
    random: Random,
) -> None:
    """A skill is the chance of getting a problem right. The first student always turns up."""
    for assignment in assignments:
        outline = Outline.of(assignment)
        for place, (member, skill) in enumerate(skills.items()):
            if not place or random.random() < turnout:
                _work_through(outline, member, skill, random)


def _work_through(outline: Outline, member: Membership, skill: float, random: Random) -> None:
    assignment = outline.assignment
    items = random.sample(outline.items, outline.size)
    is_late = assignment.late_until and random.random() < 0.1
    deadline = (assignment.late_until if is_late else assignment.due_at) or timezone.now()
    moment = min(deadline, timezone.now()) - timedelta(hours=random.uniform(1, 20))
    drawn = sorted(item.pk for item in items) if assignment.is_test else None
    attempt = Attempt.objects.create(assignment=assignment, student=member.user, drawn=drawn)
    Attempt.objects.filter(pk=attempt.pk).update(started_at=moment)
    for item in items:
        variant = give_variant(attempt, item)
        for number in range(min(variant.tries, 2)):
            is_right = random.random() < skill
            moment += timedelta(minutes=random.uniform(1, 4))
            _submit(variant, _answers(variant.problem, is_right, random), moment)
            if is_right or (number == 0 and random.random() > skill):
                break


def _submit(variant: Variant, answers: dict[str, str], moment: datetime) -> None:
    if answers != variant.draft:
        variant.draft = answers
        store_again([variant], "draft")
        stored = {"answers": answers, "received_at": moment, "sweep_at": moment}
        record_mark(insert(Submission(variant=variant, **stored)))


def _answers(problem: Problem, is_right: bool, random: Random) -> dict[str, str]:
    """The key, or else sound work with one of the named mistakes in it."""
    key = answer_key(problem)
    mistakes = sorted({name for entry in key.values() for name in entry.mistakes})
    slip = "" if is_right or not mistakes else random.choice([*mistakes, mistakes[0]])
    return {step_id: entry.mistakes.get(slip, entry.answer) for step_id, entry in key.items()}
