"""All that a student may see of a problem. Pages and the API show this and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from django.utils import timezone

from engine.problems.explaining import hints, solution
from engine.problems.figures import Figure
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep, NumberType, NumericStep, Pick, SelectionStep, Step
from engine.rationals import Q
from exercises.models import Variant
from exercises.releases import released
from exercises.timeline import terms_in
from grader.marking import scoring
from grader.marking.feedback import numbered
from grader.marking.product_reading import Factors
from grader.marking.reading import Reading, Unreadable
from grader.marking.scoring import answers_to, read_answers
from grader.marking.selections import Picks
from grader.models import Mark, Submission
from grader.queries import marked_submissions_to

Status = Literal["open", "marking", "delayed", "stopped", "closed"]


@dataclass(frozen=True, slots=True)
class Preview:
    """How the text in a blank is read: a value, or the reason that it has none."""

    value: str = ""
    error: str = ""
    picked: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Feedback:
    """`is_current` is false once the blank has been changed since it was marked."""

    verdict: str
    credit: str
    mistakes: list[str]
    message: str
    is_current: bool


@dataclass(slots=True)
class Blank:
    """`uses` names the givens to light up, and is empty until the step's help is shown."""

    id: str
    number: int
    label: str
    about: str
    type: str
    final: bool
    options: dict[str, str]
    picks: Sequence[Pick]
    text: str = ""
    preview: Preview = Preview()
    feedback: Feedback | None = None
    hints: list[str] = field(default_factory=list)
    has_more_hints: bool = False
    uses: list[str] = field(default_factory=list)
    solution: str = ""
    right_option: str = ""


@dataclass(slots=True)
class Sheet:
    """A problem as it is first set, with no trace of its key."""

    title: str
    text: str
    figures: list[Figure]
    question: str
    rule: str
    steps: list[Blank]
    explanation: str = ""


@dataclass(slots=True)
class Worksheet:
    """A student's variant as it stands. `score` is that of its latest marks, if they are released.

    One that is `stopped` has run out of time, though an extension could open it again.
    """

    id: int
    problem: Sheet
    status: Status
    tries: int
    tries_used: int
    score: Q | None
    offers_new_numbers: bool
    revision: int
    worth: Q
    hint_cost: int
    shows_marks: bool
    shows_solution: bool
    ends_at: datetime | None
    submitted_at: datetime | None
    was_regraded: bool

    @property
    def tries_left(self) -> int:
        return max(self.tries - self.tries_used, 0)


def unsolved(problem: Problem) -> Sheet:
    steps = [
        Blank(
            step.id,
            number,
            step.label,
            step.about,
            str(step.type),
            step.final,
            options=_options(step),
            picks=step.picks if isinstance(step, SelectionStep) else (),
        )
        for number, step in enumerate(problem.steps.values(), 1)
    ]
    return Sheet(
        problem.title, problem.text, problem.figures, problem.question, _rule(problem), steps
    )


def solved(problem: Problem) -> Sheet:
    """The problem with its worked solution: for examples, authors and finished variants."""
    sheet = unsolved(problem)
    sheet.explanation = problem.explanation
    for blank, step in zip(sheet.steps, problem.steps.values(), strict=True):
        blank.solution, blank.uses = solution(problem, step), _givens_of(problem, step)
        blank.right_option = step.right_letter if isinstance(step, ChoiceStep) else ""
    return sheet


def previews(problem: Problem, answers: dict[str, str]) -> dict[str, Preview]:
    shown = dict.fromkeys(problem.steps, Preview())
    for step_id, read in read_answers(problem, answers).items():
        if isinstance(read, Unreadable):
            shown[step_id] = Preview(error=str(read))
        elif isinstance(read, Reading | Factors):
            shown[step_id] = Preview(value=str(read))
        elif isinstance(read, Picks):
            shown[step_id] = Preview(value=str(read), picked=read.keys)
    return shown


def worksheet(variant: Variant) -> Worksheet:
    attempt, problem = variant.attempt, variant.problem
    terms = terms_in(attempt)
    shows_marks, shows_solution = released(variant, terms)
    submissions = list({row.pk: row for row in marked_submissions_to(variant.pk)}.values())
    marked = [submission for submission in submissions if submission.marked_at]
    mark = marked[-1] if marked and shows_marks else None
    if marked:
        variant.closed_at = marked[-1].closed_at  # The grader may have just closed it.
    ends_at = terms.end_of(attempt)
    has_time = ends_at is None or timezone.now() <= ends_at
    status = _status(variant, submissions, has_time)

    sheet = solved(problem) if status == "closed" and shows_solution else unsolved(problem)
    answers = (
        answers_to(problem, submissions[-1].answers)
        if submissions and variant.closed_at
        else variant.draft
    )
    _fill_in(sheet, problem, answers)
    for blank in sheet.steps:
        if mark and blank.id in mark.steps:
            is_current = blank.text.strip() == mark.answers.get(blank.id, "").strip()
            blank.feedback = _feedback(mark.steps[blank.id], is_current)
        if status != "closed" and attempt.offers_hints:
            _add_hints(blank, problem, variant.hints_shown.get(blank.id, 0))
    return Worksheet(
        id=variant.pk,
        problem=sheet,
        status=status,
        tries=variant.tries,
        tries_used=len(marked),
        score=mark.score * mark.worth if mark else None,
        offers_new_numbers=variant.offers_new_numbers and has_time,
        revision=variant.revision,
        worth=variant.worth,
        hint_cost=attempt.hint_cost,
        shows_marks=shows_marks,
        shows_solution=shows_solution,
        ends_at=ends_at,
        submitted_at=submissions[-1].received_at if submissions else None,
        was_regraded=bool(mark and mark.regrade),
    )


def unreadable_in(attempt_id: int) -> list[int]:
    """The variants whose saved answers would lose marks because a blank cannot be read."""
    return [
        variant.pk
        for variant in Variant.objects.filter(attempt=attempt_id, closed_at=None)
        if any(preview.error for preview in previews(variant.problem, variant.draft).values())
    ]


def as_marked(problem: Problem, answers: dict[str, str], mark: Mark | None) -> Sheet:
    """The answers with their feedback, for staff."""
    sheet = unsolved(problem)
    _fill_in(sheet, problem, answers)
    for blank in sheet.steps:
        if mark and blank.id in mark.steps:
            blank.feedback = _feedback(mark.steps[blank.id], is_current=True)
    return sheet


def _fill_in(sheet: Sheet, problem: Problem, answers: dict[str, str]) -> None:
    read = previews(problem, answers)
    for blank in sheet.steps:
        blank.text, blank.preview = answers.get(blank.id, ""), read[blank.id]


def tried(problem: Problem, answers: dict[str, str]) -> tuple[Sheet, Q | None]:
    """The problem with these answers marked, for an author. Nothing is stored."""
    sheet = unsolved(problem)
    _fill_in(sheet, problem, answers)
    result = scoring.mark(problem, answers) if any(answers.values()) else None
    for blank in sheet.steps:
        if result:
            blank.feedback = _feedback(result.steps[blank.id].as_json(), is_current=True)
    return sheet, result.score if result else None


def _feedback(step: dict[str, Any], is_current: bool) -> Feedback:
    return Feedback(step["verdict"], step["credit"], step["mistakes"], step["message"], is_current)


def _status(variant: Variant, submissions: list[Submission], has_time: bool) -> Status:
    if submissions and submissions[-1].is_queued:
        return "marking"
    if variant.closed_at:
        return "closed"
    if not has_time:
        return "stopped"
    return "delayed" if submissions and not submissions[-1].marked_at else "open"


def _add_hints(blank: Blank, problem: Problem, shown: int) -> None:
    step = problem.steps[blank.id]
    blank.has_more_hints = isinstance(step, NumericStep) or bool(step.hint)
    if shown:
        available = hints(problem, step)
        blank.hints, blank.has_more_hints = available[:shown], shown < len(available)
        blank.uses = [] if blank.has_more_hints else _givens_of(problem, step)


def _options(step: Step) -> dict[str, str]:
    options = step.lettered if isinstance(step, ChoiceStep) else {}
    return {letter: option.text for letter, option in options.items()}


def _givens_of(problem: Problem, step: Step) -> list[str]:
    uses = step.uses if isinstance(step, NumericStep) else ()
    return [name for name in uses if name in problem.givens]


def _rule(problem: Problem) -> str:
    types, sentences = {type(step) for step in problem.steps.values()}, []
    if any(step.type != NumberType.COUNT for step in problem.numeric_steps):
        sentences.append(problem.precision.rule)
    if NumericStep in types and problem.arithmetic_allowed:
        sentences.append("You can type arithmetic, such as 3/4 \\* 1/7.")
    if SelectionStep in types:
        sentences.append("A wrong pick cancels a right one.")
    if len(problem.steps) > 1:
        sentences.append(_what_counts(problem))
    return " ".join(sentences)


def _what_counts(problem: Problem) -> str:
    finals = [step.id for step in problem.finals]
    if problem.working_required or len(finals) == len(problem.steps):
        return "Every step counts."
    right = "Right answers at {} earn" if finals[1:] else "A right answer at {} earns"
    where = numbered(problem, finals)
    return f"{right.format(where)} full marks. Short of that, working earns credit."
