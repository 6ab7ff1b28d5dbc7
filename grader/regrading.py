"""Works a regrade off, a student's problem at a time. It may be interrupted, or run twice."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from courses.models import Notice
from engine.rationals import ONE, Q
from engine.templates.corrections import corrected
from engine.templates.template import Draw
from exercises.actions.working import close, give_variant, locked
from exercises.models import Attempt, Item, TemplateVersion, Variant
from grader.marking.scoring import answers_to, mark
from grader.models import Adjustment, Mark, Regrade, Score, Submission
from grader.progress import percentage
from grader.recording import SWEEP_DELAY, new_mark

Stage = Regrade.Stage
BATCH_SECONDS = 0.3
_MOST_IN_A_BATCH = 200


def outdated(version: TemplateVersion) -> QuerySet[Variant]:
    """The variants of the template's earlier versions."""
    return Variant.objects.filter(
        version__template=version.template_id, version__number__lt=version.number
    )


def advance(regrade_id: int) -> bool:
    """Do one batch, and say whether there may be more."""
    regrade = Regrade.objects.select_related("version").filter(pk=regrade_id).first()
    if regrade is None or not regrade.is_running:
        return False
    work, next_stage = _STAGES[regrade.stage]
    unchanged = Regrade.objects.filter(pk=regrade_id, stage=regrade.stage)
    waiting = regrade.adjustments.exclude(done=regrade.stage)
    deadline = time.monotonic() + BATCH_SECONDS
    for pk, attempt_id in waiting.order_by("pk").values_list("pk", "attempt")[:_MOST_IN_A_BATCH]:
        with locked(attempt_id):
            # A second worker may have done this one, or even finished the stage, in the meantime.
            if adjustment := waiting.filter(pk=pk, regrade__stage=regrade.stage).first():
                work(regrade, adjustment)
                adjustment.done = regrade.stage
                adjustment.save()
        if time.monotonic() > deadline:
            break
    if waiting.exists():
        return bool(unchanged.update(sweep_at=timezone.now() + SWEEP_DELAY))
    unchanged.update(stage=next_stage, sweep_at=None)
    return False


def tell(attempt: Attempt, item: Item, news: str) -> None:
    text = f"“{item.template}” in {attempt.assignment} {news}"
    Notice.objects.create(
        course_id=attempt.assignment.course_id, user_id=attempt.student_id, text=text
    )


@dataclass
class _Outcome:
    """`stranded` holds the variants whose numbers the correction changes."""

    variants: list[Variant]
    corrections: dict[Variant, Draw]
    stranded: list[Variant]
    marks: list[Mark]
    score: Score | None


def _variants(adjustment: Adjustment) -> list[Variant]:
    marked = Submission.objects.exclude(marked_at=None).prefetch_related("marks")
    mine = Variant.objects.filter(attempt=adjustment.attempt_id, item=adjustment.item_id)
    return list(mine.select_related("version").prefetch_related(Prefetch("submissions", marked)))


def _score(adjustment: Adjustment) -> Score | None:
    return Score.objects.filter(attempt=adjustment.attempt_id, item=adjustment.item_id).first()


def _preview(regrade: Regrade, adjustment: Adjustment) -> _Outcome:
    version = regrade.version
    outcome = _Outcome(_variants(adjustment), {}, [], [], _score(adjustment))
    scores = []
    for variant in outcome.variants:
        draw = None
        if variant.version.number < version.number:
            fixed = json.loads(variant.fixed)
            draw = corrected(fixed, variant.problem, variant.version.parsed, version.parsed)
            outcome.stranded += [] if draw else [variant]
        if draw is None:
            scores += [list(s.marks.all())[-1].score for s in variant.submissions.all()]
            continue
        outcome.corrections[variant] = draw
        for submission in variant.submissions.all():
            result = mark(draw.problem, answers_to(draw.problem, submission.answers))
            outcome.marks.append(new_mark(submission, draw.problem, result))
            scores.append(result.score)
    adjustment.before = adjustment.after = outcome.score.value if outcome.score else None
    adjustment.remarked = max(scores, default=None)
    adjustment.is_manual = bool(outcome.score and outcome.score.manual_reason)
    adjustment.saw_other_numbers = bool(outcome.stranded)
    return outcome


def _apply(regrade: Regrade, adjustment: Adjustment) -> None:
    """Works it all out afresh, since answers may have come in since the preview."""
    outcome = _preview(regrade, adjustment)
    for variant, draw in outcome.corrections.items():
        adjustment.replaced[str(variant.pk)] = [variant.version_id, variant.fixed]
        _switch(variant, regrade.version_id, json.dumps(draw.fixed))
    for new in outcome.marks:
        new.regrade = regrade
    Mark.objects.bulk_create(outcome.marks)

    after, news = adjustment.before, []
    if after is not None and adjustment.remarked is not None and not adjustment.is_manual:
        after = adjustment.remarked if regrade.may_lower else max(after, adjustment.remarked)
    answered = any(variant.submissions.all() for variant in outcome.stranded)
    if regrade.remedy == Regrade.Remedy.CREDIT and answered:
        after = after if adjustment.is_manual else ONE
    elif regrade.remedy != Regrade.Remedy.LEAVE and outcome.variants[-1] in outcome.stranded:
        close(outcome.variants[-1])
        give_variant(adjustment.attempt, adjustment.item)
        news.append("You have fresh tries at it, with corrected numbers.")
    adjustment.after = after
    news = [*_set_score(outcome.score, after), *news]
    if news:
        tell(adjustment.attempt, adjustment.item, f"has been corrected. {' '.join(news)}")


def _undo(regrade: Regrade, adjustment: Adjustment) -> None:
    """Puts back the earlier marks, as new rows. Refunded tries and later work both stay."""
    scores, copies = [adjustment.before], []
    for variant in _variants(adjustment):
        if replaced := adjustment.replaced.get(str(variant.pk)):
            _switch(variant, *replaced)
        for submission in variant.submissions.all():
            marks = list(submission.marks.all())
            own = next((i for i, m in enumerate(marks) if m.regrade_id == regrade.pk), None)
            if own is not None:
                copies.append(earlier := marks[own - 1])
                earlier.pk, earlier.regrade = None, regrade
            else:
                scores.append(marks[-1].score)
    Mark.objects.bulk_create(copies)
    score = _score(adjustment)
    restored = max((value for value in scores if value is not None), default=None)
    if score and not score.manual_reason and (news := _set_score(score, restored)):
        tell(adjustment.attempt, adjustment.item, f"has had its correction withdrawn. {news[0]}")


def _switch(variant: Variant, version_id: int, fixed: str) -> None:
    variant.version_id, variant.fixed = version_id, fixed
    variant.draft = answers_to(variant.problem, variant.draft)
    variant.save(update_fields=["version", "fixed", "draft"])


def _set_score(score: Score | None, value: Q | None) -> list[str]:
    if score is None or value is None or score.value == value:
        return []
    news = f"Your score went from {percentage(score.value)}% to {percentage(value)}%."
    score.value = value
    score.save(update_fields=["value"])
    return [news]


_STAGES: dict[str, tuple[Callable[[Regrade, Adjustment], object], str]] = {
    Stage.PREVIEWING: (_preview, Stage.PREVIEWED),
    Stage.APPLYING: (_apply, Stage.APPLIED),
    Stage.UNDOING: (_undo, Stage.UNDONE),
}
