"""Keeps the findings in step with the marks."""

from collections.abc import Sequence
from typing import Any

from courses.prepared import insert, insert_all, store_again
from engine.problems.problem import Problem
from grader.marking.feedback import alternatives
from grader.models import FirstTry, Mark, Slip

_SOUND = ("correct", "carried")


def note_findings(mark: Mark, *, may_be_first: bool) -> None:
    for slip in _slips(mark):
        insert(slip)
    if may_be_first and not mark.submission.variant.attempt.is_practice:
        insert(FirstTry(**_whose(mark), **_first_try(mark)), unless_there=True)


def replace_findings(marks: Sequence[Mark]) -> None:
    """For submissions that have been marked before."""
    latest = {mark.submission_id: mark for mark in marks}
    Slip.objects.filter(submission__in=latest).delete()
    insert_all([slip for mark in marks for slip in _slips(mark)])
    firsts = list(FirstTry.objects.filter(submission__in=latest))
    for first in firsts:
        vars(first).update(_first_try(latest[first.submission_id]))
    store_again(firsts, "score", "step", "label")


def _whose(mark: Mark) -> dict[str, int]:
    variant = mark.submission.variant
    return {
        "submission_id": mark.submission_id,
        "item_id": variant.item_id,
        "student_id": variant.attempt.student_id,
    }


def _slips(mark: Mark) -> list[Slip]:
    diagnoses = [step["mistakes"] for step in mark.steps.values()]
    is_graded = not mark.submission.variant.attempt.is_practice
    return [
        Slip(**_whose(mark), name=name, is_graded=is_graded, is_certain=[name] in diagnoses)
        for name in {name for names in diagnoses for name in names}
    ]


def _first_try(mark: Mark) -> dict[str, Any]:
    return {"score": float(mark.score), **_first_wrong_step(mark.submission.variant.problem, mark)}


def mistake_message(mark: Mark, name: str) -> str:
    having = [step for step in mark.steps.values() if name in step["mistakes"]]
    if not having:
        return ""
    step = min(having, key=lambda step: len(step["mistakes"]))
    names, messages = step["mistakes"], alternatives(step["message"])
    return str(messages[names.index(name)] if len(messages) == len(names) else step["message"])


def _first_wrong_step(problem: Problem, mark: Mark) -> dict[str, Any]:
    """Working is optional, so a blank counts only if nothing that was written is wrong."""
    verdicts = {name: mark.steps[name]["verdict"] for name in problem.steps if name in mark.steps}
    faulty = [name for name, verdict in verdicts.items() if verdict not in _SOUND]
    faulty.sort(key=lambda name: verdicts[name] == "blank")
    if mark.score == 1 or not faulty:
        return {"step": None, "label": ""}
    step = problem.steps[faulty[0]]
    return {"step": problem.number_of(step.id), "label": step.label}
