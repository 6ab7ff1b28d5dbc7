"""Gives a student their problems."""

import json
import secrets
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.actions.accounts import lock_account
from courses.errors import Refused
from courses.models import User
from courses.prepared import Slot, insert, prepared
from engine.errors import UnsuitableNumbers
from engine.problems.explaining import final_answer
from engine.templates.template import Draw
from exercises.actions.working import close, lock, locked, require_time
from exercises.models import Assignment, Attempt, Item, TemplateVersion, Variant
from exercises.pools import Outline
from exercises.queries import has_a_sheet
from exercises.releases import Releases
from exercises.sittings import require_free_to_start, require_not_put_away
from exercises.timeline import Terms, terms_of

PRACTICE_TRIES = 3
_SEEDS_TRIED = 20
_PRACTICE_REMEMBERED = 10

type Answer = tuple[str, ...]


def open_problem(item: Item, student: User, terms: Terms | None = None) -> Variant:
    """The student's latest variant of a homework problem, drawn on their first visit."""
    assignment = item.assignment
    if assignment.is_test:
        raise Refused("A quiz or an exam draws its own questions. Start it from its page.")
    require_not_put_away(student.pk, item.pk, is_practice=False)
    if variant := _latest_graded(item, student):
        return variant
    terms = terms or terms_of(assignment, student.pk)
    if terms.phase(timezone.now()) == "closed":
        return practise(item, student)
    _require_open(terms)
    with _locked_attempt(assignment, student, 1) as attempt:
        if item.pool:
            started = set(attempt.variants.values_list("item", flat=True))
            if item not in Outline.of(assignment).homework_of(student.pk, started):
                raise Refused("You have been given another problem in place of this one.")
        return _latest_graded(item, student) or give_variant(attempt, item)


def practise(item: Item, student: User) -> Variant:
    """An ungraded variant: the one that is under way, or else a new one."""
    if not Releases([item.assignment]).allows_practice(item.assignment, item.template.version):
        raise Refused("This problem can be practised once its solutions have been released.")
    require_not_put_away(student.pk, item.pk, is_practice=True)
    with _locked_attempt(item.assignment, student, Attempt.PRACTICE) as attempt:
        under_way = attempt.variants.filter(item=item, closed_at=None).last()
        return under_way or give_variant(attempt, item)


def draw_new_numbers(variant: Variant) -> Variant:
    """Close the variant and give another. Asking twice gives the same new one."""
    if not variant.offers_new_numbers:
        raise Refused("This problem does not offer new numbers.")
    require_time(variant.attempt, timezone.now())
    with locked(variant.attempt_id):
        siblings = variant.attempt.variants.filter(item=variant.item_id)
        if newer := siblings.filter(pk__gt=variant.pk).last():
            return newer
        close(variant)
        if variant.attempt.is_practice:
            return practise(variant.item, variant.attempt.student)
        return give_variant(variant.attempt, variant.item)


def start_test(assignment: Assignment, student: User) -> Attempt:
    """The student's sitting that is under way, or else a new one with its questions drawn."""
    if not assignment.is_test:
        raise Refused("Homework needs no starting. Open one of its problems.")
    terms, outline = terms_of(assignment, student.pk), Outline.of(assignment)
    with transaction.atomic():
        lock_account(student.pk)
        earlier = list(student.attempts.filter(assignment=assignment, drawn__isnull=False))
        if running := next((attempt for attempt in earlier if attempt.is_running), None):
            return running
        _require_open(terms)
        require_free_to_start(student.pk)
        if has_a_sheet(student.pk, assignment):
            raise Refused("A sheet has been printed for you, so you sit this on paper.")
        if len(earlier) >= terms.attempts and not terms.is_staff:
            raise Refused("You have used every attempt.")
        seen = Counter(pk for attempt in earlier for pk in attempt.drawn or ())
        items = outline.draw_sitting(seen)
        attempt = student.attempts.create(
            assignment=assignment,
            number=len(earlier) + 1,
            drawn=[item.pk for item in items],
            is_running=True,
        )
        for item in items:
            give_variant(attempt, item)
        return attempt


def give_variant(attempt: Attempt, item: Item) -> Variant:
    version = item.template.version
    earlier = _variants_of(item.pk, attempt.student_id)
    graded = [variant for variant in earlier if not variant.attempt.is_practice]
    practised = [variant for variant in earlier if variant.attempt.is_practice]
    if not attempt.is_practice:
        barred = [] if attempt.is_sitting else graded
    elif Releases([attempt.assignment]).is_over(attempt.assignment):
        barred = []
    else:
        barred = [variant for variant in graded if not variant.closed_at]
    draw = draw_from(
        version, _answers(graded + practised[-_PRACTICE_REMEMBERED:]), _answers(barred)
    )
    tries = PRACTICE_TRIES if attempt.is_practice else attempt.assignment.tries
    tries = tries if final_answer(draw.problem) else 1  # Or a choice could be worked through.
    variant = Variant(attempt=attempt, item=item, version=version, tries=tries)
    variant.fix(json.dumps(draw.fixed), draw.problem)
    return insert(variant)


@contextmanager
def _locked_attempt(assignment: Assignment, student: User, number: int) -> Iterator[Attempt]:
    """It is made if it is new, in the same commit as the student's first variant."""
    with transaction.atomic():
        attempt = Attempt(assignment=assignment, student_id=student.pk, number=number)
        if not (found := _attempts(student.pk, assignment.pk, number)):
            insert(attempt, unless_there=True)
        if attempt.pk is None:
            [attempt] = found or _attempts(student.pk, assignment.pk, number)
            attempt.assignment = assignment
            lock(attempt.pk)
        yield attempt


def _latest_graded(item: Item, student: User) -> Variant | None:
    graded = (v for v in reversed(_variants_of(item.pk, student.pk)) if not v.attempt.is_practice)
    return next(graded, None)


@prepared
def _attempts(student: Slot, assignment: Slot, number: Slot) -> QuerySet[Attempt]:
    return Attempt.objects.filter(student=student, assignment=assignment, number=number)


@prepared
def _variants_of(item: Slot, student: Slot) -> QuerySet[Variant]:
    theirs = Attempt.objects.filter(student=student)  # A student has far fewer than an item has.
    found = Variant.objects.filter(item=item, attempt__in=theirs)
    return found.select_related("attempt", "version").defer("version__source")


def _answers(variants: list[Variant]) -> set[Answer]:
    return {final_answer(variant.problem) for variant in variants}


def draw_from(
    version: TemplateVersion, seen: Collection[Answer] = (), barred: Collection[Answer] = ()
) -> Draw:
    """One whose answer the student has not seen if possible, and is in no case barred."""
    draws = []
    for _ in range(_SEEDS_TRIED):
        with suppress(UnsuitableNumbers):
            draws.append(version.parsed.draw(secrets.randbits(64)))
            if final_answer(draws[-1].problem) not in seen:
                return draws[-1]
            if not version.varies:
                break
    if not draws:
        raise Refused("No numbers could be drawn for this problem. Please tell your instructor.")
    for draw in draws:
        if not version.varies or final_answer(draw.problem) not in barred:
            return draw
    raise Refused("You have seen every set of numbers that this problem has.")


def _require_open(terms: Terms) -> None:
    assignment = terms.assignment
    match terms.phase(timezone.now()), assignment.opens_at, terms.closes_at:
        case "upcoming", opens_at, _ if opens_at:
            raise Refused(f"This opens {assignment.course.when(opens_at)}.")
        case "closed", _, closes_at if closes_at:
            raise Refused(f"This closed {assignment.course.when(closes_at)}.")
