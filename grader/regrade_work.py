"""The students' work that a regrade takes in one batch, and what it would count for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.db.models import Q as Where
from django.db.models import prefetch_related_objects
from django.utils import timezone

from engine.problems.problem import Problem
from engine.rationals import ONE, Q
from exercises.models import Attempt, Variant
from exercises.timeline import Terms, terms_in
from grader.gains import Gain, best_by, penalised, rises
from grader.models import Adjustment, Mark, Regrade, Score, Submission


@dataclass
class Work:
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
    def attempt(self) -> Attempt:
        return self.latest.attempt

    @cached_property
    def can_retry(self) -> bool:
        attempt = self.attempt
        attempt.refresh_from_db(fields=["is_running"])
        ends_at = self._terms.end_of(attempt)
        if ends_at and ends_at < timezone.now():
            return False
        if not attempt.is_sitting or attempt.is_running:
            return True
        theirs = attempt.student.attempts.filter(assignment=attempt.assignment)
        return attempt.is_marked_at_once and not theirs.filter(is_running=True).exists()

    def credit(self, remedy: str) -> list[Gain]:
        """Full marks as of their answer to the old numbers, if the remedy gives those."""
        if remedy == Regrade.Remedy.LEAVE or not (answered_at := self._answered_at):
            return []
        is_refunded = remedy == Regrade.Remedy.REFUND and self._is_refund_fair(answered_at)
        return [] if is_refunded else [(answered_at, ONE)]

    def outcome(self, remedy: str, *, may_lower: bool) -> list[Gain]:
        kept = () if may_lower else self.adjustment.gains_before
        return [*self.results, *kept, *self.credit(remedy)]

    def counted(self, results: Iterable[Gain]) -> Q | None:
        """What these results add to a grade, once any late penalty is taken off."""
        if self.score and self.score.manual_reason:
            manual: Q = self.score.value
            return manual
        if not (gains := rises(results)):
            return None
        assignment, (gained_at, best) = self.attempt.assignment, gains[-1]
        # Their own date is never before the class's, and takes queries to find.
        due_at = assignment.due_at and gained_at > assignment.due_at and self._terms.due_at
        if not due_at:
            return best
        return penalised(best, best - best_by(gains, due_at), assignment.late_penalty)

    @cached_property
    def _terms(self) -> Terms:
        return terms_in(self.attempt)

    @property
    def _answered_at(self) -> datetime | None:
        """Where answers are marked together at the end, a saved one is as good as handed in."""
        times = [one.received_at for variant in self.stranded for one in self.submissions[variant]]
        if not self.attempt.is_marked_at_once:
            times += [v.saved_at for v in self.stranded if v.draft and v.saved_at]
        return min(times, default=None)

    def _is_refund_fair(self, answered_at: datetime) -> bool:
        """Not in an exam, whose questions nobody expects back, nor if it would make them late."""
        due_at = self._terms.due_at
        would_turn_late = due_at and answered_at <= due_at < timezone.now()
        is_penalised = would_turn_late and self.attempt.assignment.late_penalty
        return self.attempt.is_marked_at_once and not is_penalised and self.can_retry


def _theirs(batch: list[Work]) -> Where:
    adjustments = [work.adjustment for work in batch]
    return Where(
        attempt__in={a.attempt_id for a in adjustments}, item__in={a.item_id for a in adjustments}
    )


def _by_place(batch: list[Work]) -> dict[tuple[int, int], Work]:
    return {(work.adjustment.attempt_id, work.adjustment.item_id): work for work in batch}


def load(adjustments: list[Adjustment]) -> list[Work]:
    batch = [Work(adjustment) for adjustment in adjustments]
    places, found = _by_place(batch), Variant.objects.filter(_theirs(batch))
    variants = {variant.pk: variant for variant in found.select_related("attempt")}
    prefetch_related_objects(list(variants.values()), "version", "attempt__assignment")
    marked = defaultdict(list)
    for submission in Submission.objects.filter(variant__in=variants, marked_at__isnull=False):
        submission.variant = variants[submission.variant_id]
        marked[submission.variant_id].append(submission)
    for variant in variants.values():
        places[variant.attempt_id, variant.item_id].submissions[variant] = marked[variant.pk]
    return batch


def still_current(batch: list[Work], waiting: set[int]) -> list[Work]:
    """Those with no new variant or mark since they were read. Scores and drafts are read afresh."""
    places = _by_place(batch)
    now: dict[tuple[int, int], set[tuple[int, object]]] = defaultdict(set)
    rows = Variant.objects.filter(_theirs(batch)).order_by()
    drafts = {pk: saved for pk, *saved in rows.values_list("pk", "draft", "saved_at")}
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
                variant.draft, variant.saved_at = drafts[variant.pk]
    return current
