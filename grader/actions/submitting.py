from collections.abc import Mapping

from django.utils import timezone

from courses.errors import Refused
from exercises.actions.working import locked, save_draft
from exercises.models import Variant
from grader.marking.reading import Unreadable
from grader.marking.scoring import read_answers
from grader.models import Submission
from grader.recording import SWEEP_DELAY
from grader.tasks import dispatch


class UnreadableAnswers(Refused):
    def __init__(self, problems: dict[str, str]) -> None:
        which = "One answer" if len(problems) == 1 else f"{len(problems)} answers"
        super().__init__(f"{which} could not be read. No try was used.")
        self.problems = problems


def submit_answers(variant: Variant, answers: Mapping[str, str]) -> Submission:
    """Store the answers and have them marked. Sending the same ones again uses no try."""
    received_at = timezone.now()
    with locked(variant.attempt_id):
        variant.refresh_from_db(fields=["closed_at"])
        save_draft(variant, answers)
        typed = _trimmed(answers)
        latest = variant.submissions.last()
        if latest and _trimmed(latest.answers) == typed:
            return latest
        # A refusal is raised after the commit, which keeps the draft.
        refusal = _refusal(variant, latest)
        if not refusal:
            submission = variant.submissions.create(
                answers=variant.draft, received_at=received_at, sweep_at=received_at + SWEEP_DELAY
            )
    if refusal:
        raise refusal
    dispatch(submission.pk)
    return submission


def _trimmed(answers: Mapping[str, str]) -> dict[str, str]:
    return {step_id: text.strip() for step_id, text in answers.items() if text.strip()}


def _refusal(variant: Variant, latest: Submission | None) -> Refused | None:
    if variant.closed_at:
        return Refused("This problem is finished, so these answers were not marked.")
    if latest and latest.is_queued:
        return Refused("Your last answers are still being marked. These are kept as a draft.")
    read = read_answers(variant.problem, variant.draft)
    if problems := {i: str(fault) for i, fault in read.items() if isinstance(fault, Unreadable)}:
        return UnreadableAnswers(problems)
    return None if read else Refused("Give an answer first. No try was used.")
