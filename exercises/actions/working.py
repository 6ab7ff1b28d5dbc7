import json
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from django.db import transaction
from django.utils import timezone

from courses.errors import Refused
from courses.models import User
from engine.errors import InputError, UnsuitableNumbers, unknown
from engine.formulas.parsing import LONGEST_TEXT
from engine.problems.explaining import final_answer, hints
from engine.templates.template import Draw
from exercises.models import Assignment, Attempt, Item, TemplateVersion, Variant

_SEEDS_TRIED = 20


@contextmanager
def locked(attempt_id: int) -> Iterator[None]:
    """A transaction in which no one else changes the attempt or anything under it."""
    with transaction.atomic():
        Attempt.objects.select_for_update().values("pk").get(pk=attempt_id)
        yield


def open_problem(item: Item, student: User) -> Variant:
    """The student's latest variant of a homework problem, drawn on their first visit."""
    if item.assignment.is_quiz:
        raise Refused("A quiz draws its own questions. Start it from its page.")
    mine = item.variants.filter(attempt__student=student)
    if variant := mine.last():
        return variant
    attempt, _ = Attempt.objects.get_or_create(assignment=item.assignment, student=student)
    with locked(attempt.pk):
        return mine.last() or give_variant(attempt, item)


def draw_new_numbers(variant: Variant) -> Variant:
    """Close the variant and give another. Asking twice gives the same new one."""
    if not variant.offers_new_numbers:
        raise Refused("This problem does not offer new numbers.")
    with locked(variant.attempt_id):
        siblings = variant.attempt.variants.filter(item=variant.item_id)
        if newer := siblings.filter(pk__gt=variant.pk).last():
            return newer
        close(variant)
        return give_variant(variant.attempt, variant.item)


def start_quiz(assignment: Assignment, student: User) -> Attempt:
    """The student's unfinished attempt, or else a new one with its questions drawn."""
    if not assignment.is_quiz:
        raise Refused("Homework needs no starting. Open one of its problems.")
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).values("pk").get(pk=student.pk)
        latest = student.attempts.filter(assignment=assignment).order_by("number").last()
        if latest and latest.variants.filter(closed_at=None).exists():
            return latest
        number = latest.number + 1 if latest else 1
        if number > assignment.attempts:
            raise Refused("You have used every attempt at this quiz.")
        items = _pick_questions(assignment, student)
        attempt = student.attempts.create(
            assignment=assignment, number=number, questions=len(items)
        )
        for item in items:
            give_variant(attempt, item)
        return attempt


def save_draft(variant: Variant, answers: Mapping[str, str]) -> None:
    """Keep what has been typed. A closed variant keeps what it had."""
    for step_id, text in answers.items():
        if step_id not in variant.problem.steps:
            raise InputError(unknown("step", step_id, variant.problem.steps))
        if len(text) > LONGEST_TEXT:
            raise InputError(f"An answer can have at most {LONGEST_TEXT} characters.")
    draft = {step_id: text.replace("\0", "") for step_id, text in answers.items() if text}
    if Variant.objects.filter(pk=variant.pk, closed_at=None).update(draft=draft):
        variant.draft = draft


def show_hint(variant: Variant, step_id: str) -> None:
    """Reveal the step's next hint, if it has another."""
    if not variant.attempt.assignment.offers_hints:
        raise Refused("This assignment does not offer hints.")
    problem = variant.problem
    if step_id not in problem.steps:
        raise InputError(unknown("step", step_id, problem.steps))
    with locked(variant.attempt_id):
        variant.refresh_from_db(fields=["hints_shown"])
        available = len(hints(problem, problem.steps[step_id]))
        variant.hints_shown[step_id] = min(variant.hints_shown.get(step_id, 0) + 1, available)
        variant.save(update_fields=["hints_shown"])


def close(variant: Variant) -> None:
    """End the variant's chance to earn more, which releases its solution."""
    now = timezone.now()
    Variant.objects.filter(pk=variant.pk, closed_at=None).update(closed_at=now)
    variant.closed_at = variant.closed_at or now


def give_up(variant: Variant) -> None:
    with locked(variant.attempt_id):
        close(variant)


def _pick_questions(assignment: Assignment, student: User) -> list[Item]:
    """Those that the student has met least, with both a concept and a calculation if possible."""
    met = Counter(
        Variant.objects.filter(
            attempt__student=student, attempt__assignment=assignment
        ).values_list("item", flat=True)
    )
    pool = list(assignment.items.select_related("template__current"))
    secrets.SystemRandom().shuffle(pool)
    pool.sort(key=lambda item: met[item.pk])
    first_of_each = {item.template.version.kind == "choice": item for item in reversed(pool)}
    required = [item for item in pool if item in first_of_each.values()]
    picked = list(dict.fromkeys([*required, *pool]))[: assignment.questions]
    return sorted(picked, key=lambda item: item.position)


def give_variant(attempt: Attempt, item: Item) -> Variant:
    version = item.template.version
    earlier = item.variants.filter(attempt__student=attempt.student_id).only("fixed", "item")
    draw = _draw(version, list(earlier), must_differ=not attempt.assignment.is_quiz)
    one_try = attempt.assignment.is_quiz or not final_answer(draw.problem)
    return Variant.objects.create(
        attempt=attempt,
        item=item,
        version=version,
        fixed=json.dumps(draw.fixed),
        tries=1 if one_try else attempt.assignment.tries,
    )


def _draw(version: TemplateVersion, earlier: list[Variant], *, must_differ: bool) -> Draw:
    """A variant whose answer was not in a solution that the student has already seen."""
    seen = {final_answer(variant.problem) for variant in earlier}
    draw = None
    for _ in range(_SEEDS_TRIED):
        with suppress(UnsuitableNumbers):
            draw = version.parsed.draw(secrets.randbits(64))
            if final_answer(draw.problem) not in seen:
                return draw
            if not version.varies:
                break
    if draw is None:
        raise Refused("No numbers could be drawn for this problem. Please tell your instructor.")
    if must_differ:
        raise Refused("You have seen every set of numbers that this problem has.")
    return draw
