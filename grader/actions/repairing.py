from django.db import transaction
from django.utils import timezone

from courses.errors import Refused
from courses.models import User
from courses.prepared import insert_all
from exercises.models import ProblemTemplate
from grader.models import Adjustment, Regrade
from grader.recording import SWEEP_DELAY
from grader.regrading import outdated
from grader.tasks import dispatch_regrade

Stage = Regrade.Stage


def preview_regrade(template: ProblemTemplate, author: User) -> Regrade:
    """Start working out what the current version would do to earlier work. No mark changes."""
    with transaction.atomic():
        others = _locked_regrades(template)
        if any(other.is_running for other in others):
            raise Refused("A regrade of this problem is still running.")
        Regrade.objects.filter(version__template=template, stage=Stage.PREVIEWED).delete()
        regrade = Regrade.objects.create(
            version=template.version, author=author, sweep_at=timezone.now() + SWEEP_DELAY
        )
        if not _add_adjustments(regrade):
            raise Refused("No student has work on an earlier version.")
    dispatch_regrade(regrade.pk)
    return regrade


def apply_regrade(regrade: Regrade, *, may_lower: bool, remedy: str) -> None:
    with transaction.atomic():
        _locked_regrades(regrade.version.template)
        if not ProblemTemplate.objects.filter(current=regrade.version_id).exists():
            raise Refused("A newer version has been published. Preview the regrade again.")
        _move(regrade, Stage.PREVIEWED, Stage.APPLYING, may_lower=may_lower, remedy=remedy)
        _add_adjustments(regrade)
    dispatch_regrade(regrade.pk)


def undo_regrade(regrade: Regrade) -> None:
    with transaction.atomic():
        later = (r for r in _locked_regrades(regrade.version.template) if r.pk > regrade.pk)
        if any(other.is_running or other.stage == Stage.APPLIED for other in later):
            raise Refused("A later regrade of this problem must be undone first.")
        _move(regrade, Stage.APPLIED, Stage.UNDOING)
    dispatch_regrade(regrade.pk)


def _locked_regrades(template: ProblemTemplate) -> list[Regrade]:
    ProblemTemplate.objects.select_for_update(no_key=True).values("pk").get(pk=template.pk)
    return list(Regrade.objects.filter(version__template=template))


def _move(regrade: Regrade, before: str, after: str, **choices: object) -> None:
    waiting = Regrade.objects.filter(pk=regrade.pk, stage=before)
    if not waiting.update(stage=after, sweep_at=timezone.now() + SWEEP_DELAY, **choices):
        raise Refused("This regrade has moved on since the page was shown.")


def _add_adjustments(regrade: Regrade) -> int:
    known = set(regrade.adjustments.values_list("attempt", "item"))
    work = set(outdated(regrade.version).values_list("attempt", "item")) - known
    made = [Adjustment(regrade=regrade, attempt_id=a, item_id=i) for a, i in sorted(work)]
    insert_all(made)
    return len(made)
