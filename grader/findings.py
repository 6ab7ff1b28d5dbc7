"""Keeps the findings in step with the marks."""

from typing import Any

from engine.problems.problem import Problem
from grader.models import FirstTry, Mark, Slip

_SOUND = ("correct", "carried")


def note_findings(mark: Mark, *, replaces: bool = False) -> None:
    """`replaces` says that the submission has been marked before."""
    submission = mark.submission
    variant = submission.variant
    is_graded = not variant.attempt.is_practice
    whose = {
        "submission": submission,
        "item_id": variant.item_id,
        "student_id": variant.attempt.student_id,
    }
    if replaces:
        Slip.objects.filter(submission=submission).delete()
    diagnoses = [step["mistakes"] for step in mark.steps.values()]
    Slip.objects.bulk_create(
        Slip(**whose, name=name, is_graded=is_graded, is_certain=[name] in diagnoses)
        for name in {name for names in diagnoses for name in names}
    )
    result = {"score": float(mark.score), **_first_wrong_step(variant.problem, mark)}
    if replaces:
        FirstTry.objects.filter(submission=submission).update(**result)
    elif is_graded:
        FirstTry.objects.bulk_create([FirstTry(**whose, **result)], ignore_conflicts=True)


def mistake_message(mark: Mark, name: str) -> str:
    having = [step for step in mark.steps.values() if name in step["mistakes"]]
    return min(having, key=lambda step: len(step["mistakes"]))["message"] if having else ""


def _first_wrong_step(problem: Problem, mark: Mark) -> dict[str, Any]:
    """Working is optional, so a blank counts only if nothing that was written is wrong."""
    verdicts = {name: mark.steps[name]["verdict"] for name in problem.steps if name in mark.steps}
    faulty = [name for name, verdict in verdicts.items() if verdict not in _SOUND]
    faulty.sort(key=lambda name: verdicts[name] == "blank")
    if mark.score == 1 or not faulty:
        return {"step": None, "label": ""}
    step = problem.steps[faulty[0]]
    return {"step": problem.number_of(step.id), "label": step.label}
