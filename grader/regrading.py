"""Works a regrade off, a batch of students at a time. It may be interrupted, or run twice at once.

A batch is marked with no lock held, so that live answers never wait for it. It is then stored in
one short transaction, without any student whose work has changed in the meantime.
"""

import json
from collections.abc import Callable
from itertools import pairwise, product
from random import randrange

from django.db import transaction
from django.db.models import QuerySet, prefetch_related_objects
from django.utils import timezone

from courses.prepared import insert_all, store_again
from engine.problems.problem import Problem
from engine.rationals import ZERO
from engine.templates.template import problem_from
from exercises.actions.drawing import give_variant
from exercises.actions.working import close
from exercises.models import Attempt, TemplateVersion, Variant
from grader.announcing import Change, announce
from grader.findings import replace_findings
from grader.marking.scoring import answers_to, mark
from grader.models import Adjustment, Mark, Regrade, Score, Submission
from grader.percentages import percentage
from grader.recording import SWEEP_DELAY, key_of
from grader.regrade_work import Work, load, still_current

Stage, Remedy = Regrade.Stage, Regrade.Remedy
BATCH = 60
_BATCHES_TO_CHOOSE_FROM = 50


def outdated(version: TemplateVersion) -> QuerySet[Variant]:
    """The graded variants of the template's earlier versions."""
    return Variant.objects.exclude(attempt__number=Attempt.PRACTICE).filter(
        version__template=version.template_id, version__number__lt=version.number
    )


def advance(regrade_id: int) -> bool:
    """Do one batch, and say whether there may be more."""
    regrade = Regrade.objects.select_related("version", "author").filter(pk=regrade_id).first()
    if regrade is None or not regrade.is_running:
        return False
    work_out, store, next_stage = _STAGES[regrade.stage]
    unchanged = Regrade.objects.filter(pk=regrade_id, stage=regrade.stage)
    waiting = regrade.adjustments.filter(done__in=[s for s in ["", *Stage] if s != regrade.stage])
    # Several processes can help, and seldom pick the same batch.
    ahead = list(waiting.values_list("pk", flat=True)[: BATCH * _BATCHES_TO_CHOOSE_FROM])
    if not ahead:
        unchanged.update(stage=next_stage, sweep_at=None)
        return False
    start = randrange(0, len(ahead), BATCH)
    chosen = regrade.adjustments.filter(pk__in=ahead[start : start + BATCH])
    batch = load(list(chosen))
    for work in batch:
        work_out(regrade, work)
    with transaction.atomic():
        attempts = Attempt.objects.filter(pk__in=[work.adjustment.attempt_id for work in batch])
        list(attempts.select_for_update().order_by("pk").values_list("pk"))
        if not unchanged.update(sweep_at=timezone.now() + SWEEP_DELAY):
            return False
        batch = still_current(
            batch, set(chosen.exclude(done=regrade.stage).values_list("pk", flat=True))
        )
        store(regrade, batch)
        for work in batch:
            work.adjustment.done = regrade.stage
        store_again([work.adjustment for work in batch], *Adjustment.FINDINGS)
    return len(batch) < len(ahead) or advance(regrade_id)


def _remark(regrade: Regrade, work: Work) -> None:
    version = regrade.version
    for variant, submissions in work.submissions.items():
        correction = None
        if variant.version.number < version.number:
            correction = variant.corrected_to(version)
            work.stranded += [] if correction else [variant]
        if correction is None:
            work.results += [s.mark.result for s in submissions if s.mark]
            continue
        fixed, problem = correction
        work.switches[variant] = version.pk, fixed, problem
        _mark_again(work, submissions, problem)


def _mark_again(work: Work, submissions: list[Submission], problem: Problem) -> None:
    key = key_of(problem)
    for submission in submissions:
        result = mark(problem, answers_to(problem, submission.answers))
        work.marks.append(Mark.of(submission, result, key))
        work.results.append(work.marks[-1].result)


def _note_standing(work: Work) -> None:
    adjustment, score = work.adjustment, work.score
    adjustment.gains_before = score.gains if score else ()
    adjustment.is_manual = bool(score and score.manual_reason)
    adjustment.saw_other_numbers = bool(work.stranded)


def _foresee(regrade: Regrade, batch: list[Work]) -> None:
    for work in batch:
        _note_standing(work)
        work.adjustment.before = work.counted(work.adjustment.gains_before)
        for remedy, may_lower in product(Remedy.values, (False, True)):
            value = work.counted(work.outcome(remedy, may_lower=may_lower))
            work.adjustment.foresee(remedy, may_lower, value)


def _apply(regrade: Regrade, batch: list[Work]) -> None:
    for work in batch:
        _note_standing(work)
        work.adjustment.replaced = {str(v.pk): [v.version_id, v.fixed] for v in work.switches}
        work.results = work.outcome(regrade.remedy, may_lower=regrade.may_lower)
        is_owed = work.latest in work.stranded and regrade.remedy != Remedy.LEAVE
        if is_owed and not work.credit(regrade.remedy) and work.can_retry:
            _refund(work)
    _store(regrade, batch, "has been corrected.")


def _refund(work: Work) -> None:
    attempt = work.attempt
    give_variant(attempt, work.latest.item)
    close(work.latest)
    Attempt.objects.filter(pk=attempt.pk).update(is_running=attempt.is_sitting)
    work.news.append("You have fresh tries at it, with corrected numbers.")


def _look_back(regrade: Regrade, work: Work) -> None:
    """The earlier marks come back as new rows, and later answers are marked as those were.

    Refunded tries stay. So does a later score that was shown at once, as its student stopped there.
    """
    work.results += work.adjustment.gains_before
    prefetch_related_objects([s for some in work.submissions.values() for s in some], "marks")
    for variant, submissions in work.submissions.items():
        replaced = work.adjustment.replaced.get(str(variant.pk))
        if replaced:
            work.switches[variant] = replaced[0], replaced[1], None
        for submission in submissions:
            if earlier := _mark_before(regrade, submission):
                work.marks.append(earlier)
                continue
            if submission.mark and (not replaced or variant.attempt.is_marked_at_once):
                work.results.append(submission.mark.result)
            if replaced:
                _mark_again(work, [submission], problem_from(json.loads(replaced[1])))


def _mark_before(regrade: Regrade, submission: Submission) -> Mark | None:
    pairs = pairwise(submission.marks.all())
    return next((old for old, new in pairs if new.regrade_id == regrade.pk), None)


def _undo(regrade: Regrade, batch: list[Work]) -> None:
    _store(regrade, batch, "has had its correction withdrawn.")


def _store(regrade: Regrade, batch: list[Work], what: str) -> None:
    changes = []
    for work in batch:
        for variant, (version_id, fixed, problem) in work.switches.items():
            variant.version_id = version_id
            variant.fix(fixed, problem)
            variant.draft = answers_to(variant.problem, variant.draft)
        for new in work.marks:
            new.regrade = regrade
        _keep_score(work)
        if work.news:
            news = f"{what} {' '.join(work.news)}"
            changes.append(Change(work.attempt.student_id, work.adjustment.item_id, news))
    marks = [new for work in batch for new in work.marks]
    store_again([v for work in batch for v in work.switches], "version", "fixed", "draft")
    insert_all(marks)
    replace_findings(marks)
    announce(changes, regrade.author)


def _keep_score(work: Work) -> None:
    adjustment = work.adjustment
    score = work.score or Score(attempt_id=adjustment.attempt_id, item_id=adjustment.item_id)
    adjustment.before, adjustment.after = work.counted(score.gains), work.counted(work.results)
    if score.pk or work.results:
        score.keep(work.results)
    before, after = adjustment.before or ZERO, adjustment.after or ZERO
    if before != after:
        work.news.insert(
            0, f"What it counts for went from {percentage(before)}% to {percentage(after)}%."
        )


_STAGES: dict[
    str, tuple[Callable[[Regrade, Work], None], Callable[[Regrade, list[Work]], None], str]
] = {
    Stage.PREVIEWING: (_remark, _foresee, Stage.PREVIEWED),
    Stage.APPLYING: (_remark, _apply, Stage.APPLIED),
    Stage.UNDOING: (_look_back, _undo, Stage.UNDONE),
}
