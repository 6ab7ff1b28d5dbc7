"""Works a regrade off, a batch of students at a time. It may be interrupted, or run twice at once.

A batch is marked with no lock held, so that live answers never wait for it. It is then stored in
one short transaction, without any student whose work has changed in the meantime.
"""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from random import randrange

from django.db import transaction
from django.db.models import Q as Where
from django.db.models import QuerySet, prefetch_related_objects
from django.utils import timezone

from courses.prepared import insert_all, store_again
from engine.problems.problem import Problem
from engine.rationals import ONE
from engine.templates.template import problem_from
from exercises.actions.drawing import give_variant
from exercises.actions.working import close
from exercises.models import Attempt, TemplateVersion, Variant
from exercises.timeline import terms_in
from grader.announcing import Change, announce
from grader.findings import replace_findings
from grader.gains import Gain
from grader.marking.scoring import answers_to, mark
from grader.models import Adjustment, Mark, Regrade, Score, Submission
from grader.percentages import percentage
from grader.recording import SWEEP_DELAY, key_of

Stage, Remedy = Regrade.Stage, Regrade.Remedy
BATCH = 60
_BATCHES_TO_CHOOSE_FROM = 50


@dataclass(slots=True)
class _Work:
    """One student's problem. `stranded` holds the variants whose numbers a correction changes."""

    adjustment: Adjustment
    submissions: dict[Variant, list[Submission]] = field(default_factory=dict)
    score: Score | None = None
    switches: dict[Variant, tuple[int, str, Problem | None]] = field(default_factory=dict)
    stranded: list[Variant] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    results: list[Gain] = field(default_factory=list)
    news: list[str] = field(default_factory=list)

    @property
    def latest(self) -> Variant:
        return next(reversed(self.submissions))

    @property
    def stranded_answers(self) -> list[Submission]:
        return [one for variant in self.stranded for one in self.submissions[variant]]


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
    batch = _load(list(chosen))
    for work in batch:
        work_out(regrade, work)
    with transaction.atomic():
        attempts = Attempt.objects.filter(pk__in=[work.adjustment.attempt_id for work in batch])
        list(attempts.select_for_update().order_by("pk").values_list("pk"))
        if not unchanged.update(sweep_at=timezone.now() + SWEEP_DELAY):
            return False
        batch = _still_current(
            batch, set(chosen.exclude(done=regrade.stage).values_list("pk", flat=True))
        )
        store(regrade, batch)
        for work in batch:
            work.adjustment.done = regrade.stage
        store_again([work.adjustment for work in batch], *Adjustment.FINDINGS)
    return len(batch) < len(ahead) or advance(regrade_id)


def _theirs(batch: list[_Work]) -> Where:
    adjustments = [work.adjustment for work in batch]
    return Where(
        attempt__in={a.attempt_id for a in adjustments}, item__in={a.item_id for a in adjustments}
    )


def _by_place(batch: list[_Work]) -> dict[tuple[int, int], _Work]:
    return {(work.adjustment.attempt_id, work.adjustment.item_id): work for work in batch}


def _load(adjustments: list[Adjustment]) -> list[_Work]:
    batch = [_Work(adjustment) for adjustment in adjustments]
    places, found = _by_place(batch), Variant.objects.filter(_theirs(batch))
    variants = {variant.pk: variant for variant in found.select_related("attempt")}
    prefetch_related_objects(list(variants.values()), "version")
    marked = defaultdict(list)
    for submission in Submission.objects.filter(variant__in=variants, marked_at__isnull=False):
        submission.variant = variants[submission.variant_id]
        marked[submission.variant_id].append(submission)
    for variant in variants.values():
        places[variant.attempt_id, variant.item_id].submissions[variant] = marked[variant.pk]
    return batch


def _still_current(batch: list[_Work], waiting: set[int]) -> list[_Work]:
    """Those with no new variant or mark since they were read. Scores and drafts are read afresh."""
    places = _by_place(batch)
    now: dict[tuple[int, int], set[tuple[int, object]]] = defaultdict(set)
    rows = Variant.objects.filter(_theirs(batch)).order_by()
    drafts = dict(rows.values_list("pk", "draft"))
    for attempt, item, pk, submission, marked_at in rows.values_list(
        "attempt", "item", "pk", "submissions", "submissions__marked_at"
    ):
        now[attempt, item] |= {(pk, None), (pk, marked_at and submission)}
    for score in Score.objects.filter(_theirs(batch)):
        places[score.attempt_id, score.item_id].score = score
    current = []
    for place, work in places.items():
        then = {
            (v.pk, pk)
            for v, some in work.submissions.items()
            for pk in [None, *(s.pk for s in some)]
        }
        if work.adjustment.pk in waiting and then == now[place]:
            current.append(work)
            for variant in work.submissions:
                variant.draft = drafts[variant.pk]
    return current


def _remark(regrade: Regrade, work: _Work) -> None:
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


def _mark_again(work: _Work, submissions: list[Submission], problem: Problem) -> None:
    key = key_of(problem)
    for submission in submissions:
        result = mark(problem, answers_to(problem, submission.answers))
        work.marks.append(Mark.of(submission, result, key))
        work.results.append(work.marks[-1].result)


def _note_outcomes(regrade: Regrade, batch: list[_Work]) -> None:
    for work in batch:
        adjustment, score = work.adjustment, work.score
        adjustment.before = adjustment.after = score.value if score else None
        adjustment.gains_before = score.gains if score else ()
        adjustment.remarked = max((value for _, value in work.results), default=None)
        adjustment.is_manual = bool(score and score.manual_reason)
        adjustment.saw_other_numbers = bool(work.stranded)
        adjustment.credited_under = _remedies_that_credit(work)


def _remedies_that_credit(work: _Work) -> list[str]:
    """A refund is no remedy if it cannot be used, or only under a penalty that was not due."""
    if not (answers := work.stranded_answers):
        return []
    attempt = work.latest.attempt
    due_at = terms_in(attempt).due_at
    would_turn_late = due_at and answers[0].received_at <= due_at < timezone.now()
    is_penalised = would_turn_late and attempt.assignment.late_penalty
    is_refundable = not is_penalised and _can_retry(attempt)
    return [Remedy.CREDIT] if is_refundable else [Remedy.CREDIT, Remedy.REFUND]


def _apply(regrade: Regrade, batch: list[_Work]) -> None:
    _note_outcomes(regrade, batch)
    for work in batch:
        work.adjustment.replaced = {str(v.pk): [v.version_id, v.fixed] for v in work.switches}
        work.results += [] if regrade.may_lower else work.adjustment.gains_before
        if work.stranded and regrade.remedy != Remedy.LEAVE:
            _remedy(regrade, work)
    _store(regrade, batch, "has been corrected.")


def _remedy(regrade: Regrade, work: _Work) -> None:
    latest = work.latest
    if regrade.remedy in work.adjustment.credited_under:
        work.results.append((work.stranded_answers[0].received_at, ONE))
    elif latest in work.stranded and _can_retry(latest.attempt):
        give_variant(latest.attempt, latest.item)
        close(latest)
        Attempt.objects.filter(pk=latest.attempt_id).update(is_running=latest.attempt.is_sitting)
        work.news.append("You have fresh tries at it, with corrected numbers.")


def _can_retry(attempt: Attempt) -> bool:
    attempt.refresh_from_db(fields=["is_running"])
    ends_at = terms_in(attempt).end_of(attempt)
    if ends_at and ends_at < timezone.now():
        return False
    if not attempt.is_sitting or attempt.is_running:
        return True
    theirs = attempt.student.attempts.filter(assignment=attempt.assignment)
    return attempt.is_marked_at_once and not theirs.filter(is_running=True).exists()


def _look_back(regrade: Regrade, work: _Work) -> None:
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


def _undo(regrade: Regrade, batch: list[_Work]) -> None:
    _store(regrade, batch, "has had its correction withdrawn.")


def _store(regrade: Regrade, batch: list[_Work], what: str) -> None:
    changes = []
    for work in batch:
        for variant, (version_id, fixed, problem) in work.switches.items():
            variant.version_id = version_id
            variant.fix(fixed, problem)
            variant.draft = answers_to(variant.problem, variant.draft)
        for new in work.marks:
            new.regrade = regrade
        if score := work.score:
            before = work.adjustment.before = score.value
            score.keep(work.results)
            work.adjustment.after = score.value
            if score.value != before:
                figures = f"{percentage(before)}% to {percentage(score.value)}%"
                work.news.insert(0, f"The score went from {figures}.")
        if work.news:
            student = work.latest.attempt.student_id
            changes.append(
                Change(student, work.adjustment.item_id, f"{what} {' '.join(work.news)}")
            )
    marks = [new for work in batch for new in work.marks]
    store_again([v for work in batch for v in work.switches], "version", "fixed", "draft")
    insert_all(marks)
    replace_findings(marks)
    announce(changes, regrade.author)


_STAGES: dict[
    str, tuple[Callable[[Regrade, _Work], None], Callable[[Regrade, list[_Work]], None], str]
] = {
    Stage.PREVIEWING: (_remark, _note_outcomes, Stage.PREVIEWED),
    Stage.APPLYING: (_remark, _apply, Stage.APPLIED),
    Stage.UNDOING: (_look_back, _undo, Stage.UNDONE),
}
