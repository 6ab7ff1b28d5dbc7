"""Marks set by hand. Each needs a reason, which the student sees with the mark."""

from django.core.exceptions import ValidationError
from django.db import transaction

from courses.log import log
from courses.models import Membership, Notice, User
from engine.rationals import Q
from exercises.actions.working import locked
from exercises.models import Assignment, Variant
from exercises.releases import Releases
from grader.announcing import Change, announce
from grader.models import Ruling, Score
from grader.percentages import as_percent


def override_score(variant: Variant, value: Q | None, reason: str, author: User) -> None:
    """Set a student's score for a problem, whatever later marking says. None withdraws it."""
    _check(value, reason)
    if variant.attempt.is_practice:
        raise ValidationError("This is practice, which has no score.")
    whose = {"attempt": variant.attempt, "item": variant.item}
    with locked(variant.attempt_id):
        score = Score.objects.filter(**whose).first() or Score(**whose)
        before = score.value if score.pk else None
        if value is not None:
            score.value, score.manual_reason, score.gained_at = value, reason.strip(), None
            score.save()
        elif not score.manual_reason:
            return
        else:
            score.manual_reason = ""
            score.keep(score.gains)
        after = score.value if score.pk else None
        what = "was marked by hand" if value is not None else "is no longer marked by hand"
        change = f"{as_percent(before)} → {as_percent(after)}. {reason.strip()}"
        announce([Change(variant.attempt.student_id, variant.item_id, f"{what}: {change}")], author)


@transaction.atomic
def rule_on(
    assignment: Assignment,
    member: Membership,
    author: User,
    *,
    reason: str,
    score: Q | None = None,
    is_excused: bool = False,
) -> None:
    """Excuse a student, or set their score for a whole assignment. With neither, withdraw that."""
    _check(score, reason)
    if is_excused or score is not None:
        values = {"score": None if is_excused else score, "reason": reason.strip()}
        Ruling.objects.update_or_create(values, assignment=assignment, member=member)
        what = "is excused" if is_excused else f"is set to {as_percent(score)} by hand"
    elif Ruling.objects.filter(assignment=assignment, member=member).delete()[0]:
        what = "counts as it was marked again"
    else:
        return
    text = f"{assignment} {what}. {reason.strip()}"
    log(assignment.course, author, text, member)
    if not assignment.is_hidden and Releases([assignment]).shows_marks(assignment):
        Notice.objects.create(course=assignment.course, user=member.user, text=text)


def _check(score: Q | None, reason: str) -> None:
    if not reason.strip():
        raise ValidationError({"reason": "Give a reason. The student will see it."})
    if score is not None and not 0 <= score <= 1:
        raise ValidationError({"percent": "Give a percentage from 0 to 100."})
