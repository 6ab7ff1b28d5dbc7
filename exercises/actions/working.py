"""What a student does to a variant, short of submitting it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from courses.errors import Refused
from courses.prepared import Slot, prepared, prepared_update
from engine.errors import InputError, unknown
from engine.formulas.parsing import LONGEST_TEXT
from engine.problems.explaining import hints
from exercises.models import Attempt, Variant
from exercises.releases import released
from exercises.timeline import terms_in

_ANY_REVISION = 2**31 - 1


class Stopped(Refused):
    """The variant takes no more answers."""


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__("These answers were changed in another tab or on another device.")


@dataclass(frozen=True, slots=True)
class Tab:
    """The page that answers come from, and the revision of the draft that it was opened with.

    It counts its `edits`, because two of its own saves can arrive in the wrong order.
    """

    revision: int
    name: str = ""
    edits: int = 0

    @property
    def stamp(self) -> str:
        return self.name and f"{self.name}{self.edits:09}"


@contextmanager
def locked(attempt_id: int) -> Iterator[None]:
    """A transaction in which no one else changes the attempt or anything under it."""
    with transaction.atomic():
        lock(attempt_id)
        yield


def lock(attempt_id: int) -> None:
    if connection.features.has_select_for_update:  # SQLite has locked everything already.
        _lock(attempt_id)


def catch_up(variant: Variant) -> None:
    """Read again whatever another request, the grader or a regrade may have changed."""
    for name, value in _changeable(variant.pk)[0].items():
        setattr(variant, name, value)


def require_time(attempt: Attempt, now: datetime) -> None:
    ends_at = terms_in(attempt).end_of(attempt)
    if ends_at and now > ends_at:
        raise Stopped(f"Time was up {attempt.assignment.course.when(ends_at)}.")


def save_draft(
    variant: Variant,
    answers: Mapping[str, str],
    tab: Tab | None = None,
    received_at: datetime | None = None,
) -> None:
    """Keep what has been typed, unless it would overwrite something that the tab has not seen."""
    for step_id, text in answers.items():
        if step_id not in variant.problem.steps:
            raise InputError(unknown("step", step_id, variant.problem.steps))
        if len(text) > LONGEST_TEXT:
            raise InputError(f"An answer can have at most {LONGEST_TEXT} characters.")
    received_at = received_at or timezone.now()
    require_time(variant.attempt, received_at)
    draft = {step_id: text.replace("\0", "") for step_id, text in answers.items() if text}
    if draft == variant.draft and not variant.closed_at:
        return
    if not _store_draft(variant.pk, draft, received_at, *_credentials(tab)):
        catch_up(variant)
        if variant.closed_at:
            raise Stopped("This problem is finished, so it takes no more answers.")
        if draft != variant.draft:
            raise Stale
        return
    variant.draft, variant.revision = draft, variant.revision + 1


def show_hint(variant: Variant, step_id: str, seen: int | None = None) -> None:
    """Reveal the step's next hint. With the number already `seen`, a double click buys only one."""
    attempt, problem = variant.attempt, variant.problem
    if not attempt.offers_hints:
        raise Refused("This assignment does not offer hints.")
    if step_id not in problem.steps:
        raise InputError(unknown("step", step_id, problem.steps))
    require_time(attempt, timezone.now())
    with locked(attempt.pk):
        catch_up(variant)
        shown = variant.hints_shown.get(step_id, 0)
        if seen in (None, shown) and shown < len(hints(problem, problem.steps[step_id])):
            variant.hints_shown[step_id] = shown + 1
            variant.hints_cost += attempt.hint_cost
            variant.save(update_fields=["hints_shown", "hints_cost"])


def close(variant: Variant) -> None:
    """End the variant's chance to earn more. A sitting ends with its last variant."""
    now, attempt = timezone.now(), variant.attempt
    _close(variant.pk, now)
    variant.closed_at = variant.closed_at or now
    if attempt.is_sitting and not attempt.variants.filter(closed_at=None).exists():
        Attempt.objects.filter(pk=attempt.pk).update(is_running=False)


def give_up(variant: Variant) -> None:
    """Trade the remaining tries for the solution, or skip a question of a test."""
    attempt = variant.attempt
    if not attempt.is_marked_at_once:
        raise Refused("Leave a question blank to skip it.")
    if attempt.is_sitting:
        require_time(attempt, timezone.now())  # Or its saved answers would go unmarked.
    elif not all(released(variant, terms_in(attempt))):
        raise Refused("The solution has not been released yet.")
    with locked(attempt.pk):
        close(variant)


def _credentials(tab: Tab | None) -> tuple[int, str, str]:
    """The revision that it has seen, and the first and last stamp that are its own."""
    if tab is None:
        return _ANY_REVISION, "", ""
    return (tab.revision, tab.name, tab.stamp) if tab.name else (tab.revision, "z", "")


@prepared_update
def _store_draft(
    pk: Slot, draft: Slot, now: Slot, seen: Slot, first_stamp: Slot, stamp: Slot
) -> tuple[QuerySet[Variant], dict[str, Any]]:
    is_own = Q(saved_by__gte=first_stamp, saved_by__lte=stamp)
    has_seen = Q(revision__lte=seen) | is_own
    changes = {"draft": draft, "saved_at": now, "saved_by": stamp, "revision": F("revision") + 1}
    return Variant.objects.filter(has_seen, pk=pk, closed_at=None), changes


@prepared_update
def _close(pk: Slot, now: Slot) -> tuple[QuerySet[Variant], dict[str, Any]]:
    return Variant.objects.filter(pk=pk, closed_at=None), {"closed_at": now}


@prepared
def _lock(pk: Slot) -> QuerySet[Attempt, Any]:
    return Attempt.objects.select_for_update().filter(pk=pk).values("pk")


@prepared
def _changeable(pk: Slot) -> QuerySet[Variant, Any]:
    names = "closed_at", "draft", "revision", "hints_shown", "hints_cost", "version_id", "fixed"
    rows: QuerySet[Variant, Any] = Variant.objects.filter(pk=pk).values(*names)
    return rows
