"""Answers that staff copy from a paper."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from courses.actions.accounts import lock_account
from courses.errors import Refused
from courses.log import log
from courses.models import Membership, User
from exercises.models import Attempt, Paper, Variant
from exercises.timeline import terms_of
from grader.marking.reading import Unreadable
from grader.marking.scoring import read_answers
from grader.models import Score, Submission
from grader.recording import SWEEP_DELAY
from grader.tasks import dispatch

type Answers = dict[str, str]


def enter_paper(
    paper: Paper, member: Membership, answers: Mapping[int, Answers], author: User
) -> Attempt:
    """`answers` are by item. Entering a paper again replaces what was mistyped, and logs it."""
    typed = {
        item: {step: text.replace("\0", "") for step, text in answers.get(item, {}).items() if text}
        for item in paper.variants
    }
    _check(paper, typed)
    with transaction.atomic():
        lock_account(member.user_id)
        paper = Paper.objects.select_for_update().get(pk=paper.pk)
        if paper.member_id not in (None, member.pk):
            raise Refused(f"This sheet is {paper.member}'s.")
        attempt = paper.attempt or _start(paper, member, author)
        changed = [v for v in attempt.variants.all() if v.draft != typed.get(v.item_id, {})]
        submissions = [_replace(v, typed.get(v.item_id, {}), member, author) for v in changed]
    for submission in filter(None, submissions):
        dispatch(submission)
    return attempt


def _check(paper: Paper, typed: Mapping[int, Answers]) -> None:
    """What cannot be read is more likely the typist's slip than the student's."""
    for number, (item, variant) in enumerate(paper.variants.items(), 1):
        for step, read in read_answers(variant.problem, typed[item]).items():
            if isinstance(read, Unreadable):
                place = f"Question {number}, step {variant.problem.number_of(step)}"
                raise ValidationError(
                    f"{place}: {read} If the sheet is no clearer, leave it empty."
                )


def _start(paper: Paper, member: Membership, author: User) -> Attempt:
    assignment, variants = paper.assignment, list(paper.variants.values())
    earlier = member.user.attempts.filter(assignment=assignment, drawn__isnull=False).count()
    if not variants:
        raise Refused("None of this sheet's problems is still in the assignment.")
    attempt = member.user.attempts.create(
        assignment=assignment, number=earlier + 1, drawn=[variant.item_id for variant in variants]
    )
    for variant in variants:
        variant.attempt, variant.closed_at = attempt, timezone.now()
    Variant.objects.bulk_create(variants)
    paper.member, paper.attempt = member, attempt
    paper.save()
    log(assignment.course, author, f"Typed in sheet {paper} for {assignment}.", member)
    return attempt


def _replace(
    variant: Variant, answers: Answers, member: Membership, author: User
) -> Submission | None:
    assignment, now = variant.attempt.assignment, timezone.now()
    if variant.submissions.all().delete()[0]:
        text = f"Retyped “{variant.item.template}” in {assignment}. It had: {variant.draft}"
        log(assignment.course, author, text, member)
        for score in Score.objects.filter(attempt=variant.attempt_id, item=variant.item_id):
            score.keep([])
    variant.draft = answers
    variant.save(update_fields=["draft"])
    # However long the typing takes, the student was on time.
    received_at = min(now, terms_of(assignment, member.user_id).due_at or now)
    stored = {"answers": answers, "received_at": received_at, "sweep_at": now + SWEEP_DELAY}
    return variant.submissions.create(**stored) if answers else None
