"""How far a regrade has got, and whom it affects."""

from dataclasses import dataclass

from engine.rationals import ZERO, Q
from grader.models import Adjustment, Regrade


@dataclass(frozen=True, slots=True)
class Change:
    """`after` is what the regrade would give or, once it is applied, what it gave."""

    student: str
    assignment: str
    before: Q | None
    after: Q | None
    is_manual: bool
    saw_other_numbers: bool

    @property
    def direction(self) -> int:
        before, after = self.before or ZERO, self.after or ZERO
        return (after > before) - (after < before)


@dataclass(frozen=True, slots=True)
class RegradeReport:
    regrade: Regrade
    done: int
    total: int
    changes: list[Change]
    could_lower: bool = False

    @property
    def gains(self) -> int:
        return sum(change.direction > 0 for change in self.changes)

    @property
    def losses(self) -> int:
        return sum(change.direction < 0 for change in self.changes)

    @property
    def stranded(self) -> int:
        return sum(change.saw_other_numbers for change in self.changes)


def regrade_report(
    regrade: Regrade, remedy: str = Regrade.Remedy.REFUND, *, may_lower: bool = True
) -> RegradeReport:
    """A preview supposes that it will be applied with these choices."""
    total = regrade.adjustments.count()
    if regrade.is_running:
        return RegradeReport(
            regrade, regrade.adjustments.filter(done=regrade.stage).count(), total, []
        )
    is_preview = regrade.stage == Regrade.Stage.PREVIEWED
    found = regrade.adjustments.select_related("attempt__student", "attempt__assignment")
    adjustments = found.defer("replaced")
    changes = (
        _change(one, one.foreseen_under(remedy, may_lower) if is_preview else one.after)
        for one in adjustments
    )
    notable = [c for c in changes if c.direction or c.is_manual or c.saw_other_numbers]
    could_lower = is_preview and any(
        one.foreseen_under(Regrade.Remedy.LEAVE, True)
        != one.foreseen_under(Regrade.Remedy.LEAVE, False)
        for one in adjustments
    )
    notable.sort(key=lambda change: change.student)
    return RegradeReport(regrade, total, total, notable, could_lower)


def _change(adjustment: Adjustment, after: Q | None) -> Change:
    return Change(
        str(adjustment.attempt.student),
        str(adjustment.attempt.assignment),
        adjustment.before,
        after,
        adjustment.is_manual,
        adjustment.saw_other_numbers,
    )
