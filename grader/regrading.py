"""Works a regrade off, a student's problem at a time. It may be interrupted, or run twice."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from engine.rationals import ONE
from engine.templates.corrections import corrected
from engine.templates.template import Draw
from exercises.actions.drawing import give_variant
from exercises.actions.working import close, locked
from exercises.models import Attempt, TemplateVersion, Variant
from exercises.timeline import terms_in
from grader.announcing import announce
from grader.findings import replace_findings
from grader.gains import Gain
from grader.marking.scoring import answers_to, mark
from grader.models import Adjustment, Mark, Regrade, Score, Submission
from grader.percentages import percentage
from grader.recording import SWEEP_DELAY, new_mark

Stage = Regrade.Stage
BATCH_SECONDS = 0.3
_MOST_IN_A_BATCH = 200


def outdated(version: TemplateVersion) -> QuerySet[Variant]:
    """The graded variants of the template's earlier versions."""
    return Variant.objects.exclude(attempt__number=Attempt.PRACTICE).filter(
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


@dataclass
class _Outcome:
    """`stranded` holds the variants whose numbers the correction changes."""

    variants: list[Variant]
    corrections: dict[Variant, Draw]
    stranded: list[Variant]
    marks: list[Mark]
    results: list[Gain]
    score: Score | None


def _variants(adjustment: Adjustment) -> list[Variant]:
    marked = Submission.objects.exclude(marked_at=None).prefetch_related("marks")
    mine = Variant.objects.filter(attempt=adjustment.attempt_id, item=adjustment.item_id)
    return list(
        mine.select_related("version", "attempt").prefetch_related(Prefetch("submissions", marked))
    )


def _score(adjustment: Adjustment) -> Score | None:
    return Score.objects.filter(attempt=adjustment.attempt_id, item=adjustment.item_id).first()


def _preview(regrade: Regrade, adjustment: Adjustment) -> _Outcome:
    version = regrade.version
    outcome = _Outcome(_variants(adjustment), {}, [], [], [], _score(adjustment))
    for variant in outcome.variants:
        draw = None
        if variant.version.number < version.number:
            fixed = json.loads(variant.fixed)
            draw = corrected(fixed, variant.problem, variant.version.parsed, version.parsed)
            outcome.stranded += [] if draw else [variant]
        if draw is None:
            outcome.results += [list(s.marks.all())[-1].result for s in variant.submissions.all()]
            continue
        outcome.corrections[variant] = draw
        for submission in variant.submissions.all():
            result = mark(draw.problem, answers_to(draw.problem, submission.answers))
            outcome.marks.append(new_mark(submission, draw.problem, result))
            outcome.results.append(outcome.marks[-1].result)
    adjustment.before = adjustment.after = outcome.score.value if outcome.score else None
    adjustment.gains_before = outcome.score.gains if outcome.score else ()
    adjustment.remarked = max((score for _, score in outcome.results), default=None)
    adjustment.is_manual = bool(outcome.score and outcome.score.manual_reason)
    adjustment.saw_other_numbers = bool(outcome.stranded)
    return outcome


def _apply(regrade: Regrade, adjustment: Adjustment) -> None:
    """Works it all out afresh, since answers may have come in since the preview."""
    outcome = _preview(regrade, adjustment)
    for variant, draw in outcome.corrections.items():
        adjustment.replaced[str(variant.pk)] = [variant.version_id, variant.fixed]
        _switch(variant, regrade.version_id, json.dumps(draw.fixed))
    _append(outcome.marks, regrade)

    results = [*outcome.results, *([] if regrade.may_lower else adjustment.gains_before)]
    answered = [s.received_at for variant in outcome.stranded for s in variant.submissions.all()]
    can_retry = _can_retry(adjustment.attempt) if outcome.stranded else False
    is_remedied, news = regrade.remedy != Regrade.Remedy.LEAVE, []
    if is_remedied and answered and (regrade.remedy == Regrade.Remedy.CREDIT or not can_retry):
        results.append((answered[0], ONE))
    elif is_remedied and can_retry and outcome.variants[-1] in outcome.stranded:
        _refund(outcome.variants[-1])
        news.append("You have fresh tries at it, with corrected numbers.")
    news = [*_set_score(outcome.score, results), *news]
    adjustment.after = outcome.score.value if outcome.score else None
    if news:
        _announce(regrade, adjustment, "has been corrected.", news)


def _can_retry(attempt: Attempt) -> bool:
    ends_at = terms_in(attempt).end_of(attempt)
    if ends_at and ends_at < timezone.now():
        return False
    if not attempt.is_sitting or attempt.is_running:
        return True
    theirs = attempt.student.attempts.filter(assignment=attempt.assignment)
    return attempt.is_marked_at_once and not theirs.filter(is_running=True).exists()


def _refund(variant: Variant) -> None:
    attempt = variant.attempt
    give_variant(attempt, variant.item)
    close(variant)
    Attempt.objects.filter(pk=attempt.pk).update(is_running=attempt.is_sitting)


def _undo(regrade: Regrade, adjustment: Adjustment) -> None:
    """Puts back the earlier marks, as new rows. Refunded tries and later work both stay."""
    results, copies = list(adjustment.gains_before), []
    for variant in _variants(adjustment):
        if replaced := adjustment.replaced.get(str(variant.pk)):
            _switch(variant, *replaced)
        for submission in variant.submissions.all():
            marks = list(submission.marks.all())
            own = next((i for i, m in enumerate(marks) if m.regrade_id == regrade.pk), None)
            if own is not None:
                copies.append(earlier := marks[own - 1])
                earlier.pk = None
            else:
                results.append(marks[-1].result)
    _append(copies, regrade)
    if news := _set_score(_score(adjustment), results):
        _announce(regrade, adjustment, "has had its correction withdrawn.", news)


def _append(marks: list[Mark], regrade: Regrade) -> None:
    for new in marks:
        new.regrade = regrade
    replace_findings(marks)
    Mark.objects.bulk_create(marks)


def _announce(regrade: Regrade, adjustment: Adjustment, what: str, news: list[str]) -> None:
    announce(adjustment.attempt, adjustment.item, regrade.author, what, " ".join(news))


def _switch(variant: Variant, version_id: int, fixed: str) -> None:
    variant.version_id, variant.fixed = version_id, fixed
    variant.draft = answers_to(variant.problem, variant.draft)
    variant.save(update_fields=["version", "fixed", "draft"])


def _set_score(score: Score | None, results: list[Gain]) -> list[str]:
    if score is None:
        return []
    before = score.value
    score.keep(results)
    news = f"The score went from {percentage(before)}% to {percentage(score.value)}%."
    return [] if score.value == before else [news]


_STAGES: dict[str, tuple[Callable[[Regrade, Adjustment], object], str]] = {
    Stage.PREVIEWING: (_preview, Stage.PREVIEWED),
    Stage.APPLYING: (_apply, Stage.APPLIED),
    Stage.UNDOING: (_undo, Stage.UNDONE),
}
