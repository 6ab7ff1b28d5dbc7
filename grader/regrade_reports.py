"""How far a regrade has got, and whom it affects."""

from dataclasses import dataclass

from engine.rationals import ONE, Q
from grader.models import Adjustment, Regrade


@dataclass(frozen=True, slots=True)
class Change:
    """`after` is what the new marks and remedy would give or, once applied, what was set."""

    student: str
    assignment: str
    before: Q | None
    after: Q | None
    is_manual: bool
    saw_other_numbers: bool

    @property
    def direction(self) -> int:
        if self.is_manual or self.before is None or self.after is None:
            return 0
        return (self.after > self.before) - (self.after < self.before)


@dataclass(frozen=True, slots=True)
class RegradeReport:
    regrade: Regrade
    done: int
    total: int
    changes: list[Change]

    @property
    def gains(self) -> int:
        return sum(change.direction > 0 for change in self.changes)

    @property
    def losses(self) -> int:
        return sum(change.direction < 0 for change in self.changes)

    @property
    def stranded(self) -> int:
        return sum(change.saw_other_numbers for change in self.changes)


def regrade_report(regrade: Regrade, remedy: str = Regrade.Remedy.REFUND) -> RegradeReport:
    """A preview supposes that `remedy` will be chosen."""
    total = regrade.adjustments.count()
    if regrade.is_running:
        return RegradeReport(
            regrade, regrade.adjustments.filter(done=regrade.stage).count(), total, []
        )
    adjustments = regrade.adjustments.select_related("attempt__student", "attempt__assignment")
    changes = (_change(regrade, adjustment, remedy) for adjustment in adjustments.defer("replaced"))
    notable = [c for c in changes if c.direction or c.is_manual or c.saw_other_numbers]
    return RegradeReport(regrade, total, total, sorted(notable, key=lambda change: change.student))


def _change(regrade: Regrade, adjustment: Adjustment, remedy: str) -> Change:
    is_preview = regrade.stage == Regrade.Stage.PREVIEWED and not adjustment.is_manual
    foreseen = ONE if remedy in adjustment.credited_under else adjustment.remarked
    return Change(
        str(adjustment.attempt.student),
        str(adjustment.attempt.assignment),
        adjustment.before,
        foreseen if is_preview else adjustment.after,
        adjustment.is_manual,
        adjustment.saw_other_numbers,
    )
