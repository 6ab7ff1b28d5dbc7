from collections.abc import Mapping
from datetime import datetime

from django.utils import timezone

from courses.errors import Refused
from courses.prepared import insert
from exercises.actions.working import Stopped, Tab, catch_up, locked, save_draft
from exercises.models import Attempt, Variant
from grader.broker import broker
from grader.marking.reading import Unreadable
from grader.marking.scoring import read_answers
from grader.models import Submission
from grader.queries import submissions_to
from grader.recording import SWEEP_DELAY
from grader.tasks import dispatch


class UnreadableAnswers(Refused):
    def __init__(self, problems: dict[str, str]) -> None:
        which = "One answer needs" if len(problems) == 1 else f"{len(problems)} answers need"
        super().__init__(f"{which} another look before marking. No try was used.")
        self.problems = problems


def submit_answers(
    variant: Variant, answers: Mapping[str, str], tab: Tab | None = None
) -> Submission:
    """Store the answers and have them marked. Sending the same ones again uses no try."""
    received_at = timezone.now()
    with locked(variant.attempt_id):
        catch_up(variant)
        earlier = submissions_to(variant.pk)
        is_repeat = earlier and _trimmed(earlier[-1].answers) == _trimmed(answers)
        try:
            save_draft(variant, answers, tab, received_at)
        except Stopped:
            if not is_repeat:
                raise
        if is_repeat:
            return earlier[-1]
        # A refusal is raised after the commit, which keeps the draft.
        if not (refusal := _refusal(variant, earlier)):
            submission = insert(_submission(variant, received_at))
    if refusal:
        raise refusal
    dispatch(submission)
    broker.await_marks(submission.pk)
    return submission


def hand_in(attempt: Attempt) -> None:
    """End a sitting, and have its saved answers marked as they stand. Only the first call acts."""
    if not attempt.is_sitting:
        raise Refused("Only a quiz or an exam is handed in.")
    with locked(attempt.pk):
        attempt.is_running = False
        if not Attempt.objects.filter(pk=attempt.pk, is_running=True).update(is_running=False):
            return
        unfinished = list(attempt.variants.filter(closed_at=None).values_list("pk", flat=True))
        variants = attempt.variants.filter(pk__in=unfinished)
        variants.update(closed_at=timezone.now())  # Before reading, so that no save slips between.
        submissions = Submission.objects.bulk_create(
            _submission(variant, variant.saved_at or attempt.started_at)
            for variant in variants.prefetch_related("submissions")
            if _has_unmarked_draft(variant)
        )
    for submission in submissions:
        dispatch(submission)


def _submission(variant: Variant, received_at: datetime) -> Submission:
    return Submission(
        variant=variant,
        answers=variant.draft,
        worth=variant.worth,
        received_at=received_at,
        sweep_at=timezone.now() + SWEEP_DELAY,
    )


def _has_unmarked_draft(variant: Variant) -> bool:
    earlier = [_trimmed(submission.answers) for submission in variant.submissions.all()]
    return len(earlier) < variant.tries and _trimmed(variant.draft) not in [{}, *earlier]


def _trimmed(answers: Mapping[str, str]) -> dict[str, str]:
    return {step_id: text.strip() for step_id, text in answers.items() if text.strip()}


def _refusal(variant: Variant, earlier: list[Submission]) -> Refused | None:
    if not variant.attempt.is_marked_at_once:
        return Refused("Your answers are saved. They are marked together, once you hand in.")
    if earlier and earlier[-1].is_queued:
        return Refused("Your last answers are still being marked. These are kept as a draft.")
    if any(_trimmed(one.answers) == _trimmed(variant.draft) for one in earlier):
        return Refused("You have submitted these very answers before. No try was used.")
    read = read_answers(variant.problem, variant.draft)
    if problems := {i: str(fault) for i, fault in read.items() if isinstance(fault, Unreadable)}:
        return UnreadableAnswers(problems)
    return None if read else Refused("Give an answer first. No try was used.")
